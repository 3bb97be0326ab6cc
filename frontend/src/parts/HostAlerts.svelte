<!-- What waits for the host's click: a firewall rule, a new build. -->
<script lang="ts">
  import { useLauncher } from "../lib/launcher.svelte";
  import { texts } from "../lib/texts";
  import type { Hosting, Update } from "../lib/types.gen";
  import Warning from "./Warning.svelte";

  const { hosting, update }: { hosting: Hosting; update: Update } = $props();
  const launcher = useLauncher();
  let allowing = $state(false);

  async function allow() {
    if (allowing) return;
    allowing = true;
    await launcher.act({ allowInFirewall: {} });
    allowing = false;
  }
</script>

{#if hosting.firewallBlocks}
  <Warning title={texts.firewall.title} detail={allowing ? texts.firewall.waiting : texts.firewall.hint}>
    <button class="primary" aria-busy={allowing} onclick={allow}>{texts.firewall.allow}</button>
  </Warning>
{/if}
{#if update.ready}
  <Warning calm title={texts.update.ready(update.ready)} detail={texts.update.readyHint}>
    <button onclick={() => launcher.ask(texts.update.ask, { updateNow: {} })}>{texts.update.now}</button>
  </Warning>
{/if}
