<!-- Who the team waits for at the start of a hunt. -->
<script lang="ts">
  import { useLauncher } from "../lib/launcher.svelte";
  import { texts } from "../lib/texts";
  import type { Hunt } from "../lib/types.gen";

  const { hunt }: { hunt: Hunt } = $props();
  const launcher = useLauncher();
</script>

<div class="panel row">
  <p class="grow" role="status">
    <strong>{texts.hunt.waitingFor(hunt.waitingFor)}</strong>
    {#if hunt.canGoOn}<span class="muted">{texts.hunt.goOnHint}</span>{/if}
  </p>
  {#if hunt.canGoOn}
    <button class="primary" onclick={() => launcher.act({ goOn: {} })}>{texts.hunt.goOn}</button>
  {/if}
</div>

<style>
  div.panel {
    padding-block: 0.6rem;
    border-color: var(--flame);
    box-shadow: none;
    overflow-wrap: anywhere;
  }
</style>
