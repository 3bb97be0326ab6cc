<!-- A trouble that stays on screen for as long as it lasts. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  const { title, detail = "", children }: { title: string; detail?: string; children?: Snippet } = $props();
</script>

<div class="panel row">
  <p class="grow" role="alert"><strong>{title}</strong> {detail}</p>
  {@render children?.()}
</div>

<style>
  div.panel {
    flex: none;
    padding-block: 0.6rem;
    border-color: var(--bad);
    box-shadow: none;
    overflow-wrap: anywhere;
  }

  strong {
    color: var(--bad);
  }
</style>
