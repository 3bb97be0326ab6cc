<!-- Says that the link has fallen back to TCP. Once dismissed it stays so, over the lobby and the game alike. -->
<script lang="ts">
  import { useLauncher } from "../lib/launcher.svelte";
  import { texts } from "../lib/texts";
  import Warning from "./Warning.svelte";

  const launcher = useLauncher();
  const port = $derived(launcher.state?.connection?.blockedPort);
</script>

{#if port && !launcher.knowsSlowLink}
  <Warning calm title={texts.connection.slow} detail={texts.connection.slowHint(port)}>
    <button class="quiet" onclick={() => (launcher.knowsSlowLink = true)}>{texts.common.dismiss}</button>
  </Warning>
{/if}
