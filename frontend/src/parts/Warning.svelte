<!-- A trouble that stays on screen for as long as it lasts. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    title: string;
    detail?: string;
    /** For news that is no trouble. */
    calm?: boolean;
    children?: Snippet;
  }
  const { title, detail = "", calm = false, children }: Props = $props();
</script>

<div class="panel row" style:--tone={calm ? "var(--flame)" : "var(--bad)"}>
  <p class="grow" role={calm ? "status" : "alert"}><strong>{title}</strong> {detail}</p>
  {@render children?.()}
</div>

<style>
  div.panel {
    flex: none;
    padding-block: 0.6rem;
    border-color: var(--tone);
    box-shadow: none;
    overflow-wrap: anywhere;
  }

  strong {
    color: var(--tone);
  }
</style>
