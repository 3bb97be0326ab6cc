<!-- A guest on the way to one build with the host. -->
<script lang="ts">
  import { focus } from "../lib/focus";
  import { useLauncher } from "../lib/launcher.svelte";
  import { texts } from "../lib/texts";
  import type { BuildMatch, State } from "../lib/types.gen";
  import Findings from "../parts/Findings.svelte";
  import Vigil from "../parts/Vigil.svelte";

  const { view, match, host }: { view: State; match: BuildMatch; host: string } = $props();
  const launcher = useLauncher();
  const failed = $derived(match.step === "failed");
  const words = $derived(texts.match[match.step]({ host, theirs: match.hostBuild, ours: view.build }));
</script>

<Vigil {...words} lit={!failed} waiting={!failed} compact={match.problem !== ""}>
  {#if match.step === "fetching"}
    <progress max="100" value={view.update.percent} aria-label={texts.match.progress}></progress>
  {/if}
  {#if match.problem}
    <div class="panel stack">
      <p role="alert">{match.problem}</p>
      {#if view.diagnosis}<Findings diagnosis={view.diagnosis} brief />{/if}
    </div>
  {/if}
  <div class="row">
    {#if match.step !== "restarting"}
      <button onclick={() => launcher.act({ disconnect: {} })}>
        {failed ? texts.joining.back : texts.common.cancel}
      </button>
    {/if}
    {#if failed}
      <button class="primary" onclick={() => launcher.act({ retry: {} })} {@attach focus}>{texts.joining.retry}</button>
    {/if}
  </div>
</Vigil>

<style>
  progress {
    width: 20rem;
    accent-color: var(--flame);
  }

  .panel {
    overflow-wrap: anywhere;
  }
</style>
