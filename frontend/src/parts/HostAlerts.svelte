<!-- What waits for the host's click: a firewall rule, a new build. -->
<script lang="ts">
  import { useLauncher } from "../lib/launcher.svelte";
  import type { Hosting, Update } from "../lib/types.gen";
  import { say, sayAll } from "../lib/words";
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

{#if hosting.noNetwork}
  <Warning title={say("page.no_network.title")} detail={say("page.no_network.hint")} />
{/if}
{#if hosting.firewallBlocks}
  <Warning title={say("page.firewall.title")} detail={allowing ? say("page.firewall.waiting") : say("page.firewall.hint")}>
    <button class="primary" aria-busy={allowing} onclick={allow}>{say("page.firewall.allow")}</button>
  </Warning>
{/if}
{#if update.ready}
  <Warning calm title={say("page.update.ready", { build: update.ready })} detail={say("page.update.ready_hint")}>
    <button onclick={() => launcher.ask(sayAll("page.update.ask"), { updateNow: {} })}>{say("page.update.now")}</button>
  </Warning>
{/if}
