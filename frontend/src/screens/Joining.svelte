<script lang="ts">
  import { focus } from "../lib/focus";
  import { useLauncher } from "../lib/launcher.svelte";
  import { texts } from "../lib/texts";
  import type { Connection, Diagnosis } from "../lib/types.gen";
  import Findings from "../parts/Findings.svelte";
  import Vigil from "../parts/Vigil.svelte";

  const { connection, diagnosis }: { connection: Connection; diagnosis: Diagnosis | undefined } = $props();
  const launcher = useLauncher();
  const refused = $derived(connection.phase === "refused");
  const stuck = $derived(refused || connection.phase === "unanswered");

  const words = $derived.by(() => {
    const { phase, reason } = connection;
    const host = connection.host || texts.joining.unnamedHost;
    switch (phase) {
      case "refused":
        // The doctor may give the same words.
        return { title: texts.joining.refused, detail: diagnosis?.summary === reason ? "" : reason };
      case "knocking":
        return { title: texts.joining.knocking, detail: texts.joining.knockingHint(host) };
      case "unanswered":
        return { title: texts.joining.unanswered(host), detail: texts.joining.unansweredHint };
      default:
        return { title: texts.joining.connecting(host), detail: texts.joining.connectingHint };
    }
  });
  const disconnect = () => launcher.act({ disconnect: {} });
</script>

<Vigil {...words} lit={!refused} waiting={!refused} compact={stuck}>
  {#if stuck}<div class="panel"><Findings {diagnosis} /></div>{/if}
  {#if connection.phase === "knocking"}
    <output class="panel code" aria-label={texts.joining.code}>{connection.code}</output>
  {/if}
  <div class="row">
    {#if refused}
      <button onclick={disconnect}>{texts.joining.back}</button>
      <button class="primary" onclick={() => launcher.act({ retry: {} })} {@attach focus}>
        {texts.joining.retry}
      </button>
    {:else}
      <button onclick={disconnect}>{texts.common.cancel}</button>
    {/if}
  </div>
</Vigil>

<style>
  output.panel {
    padding: 0.5rem 2rem;
    border-color: var(--flame);
    font-size: 2.6rem;
  }
</style>
