<!-- What was done about damage to this PC's worlds. -->
<script lang="ts">
  import { useLauncher } from "../lib/launcher.svelte";
  import { texts } from "../lib/texts";
  import Warning from "./Warning.svelte";

  const { notices }: { notices: string[] } = $props();
  const launcher = useLauncher();
</script>

{#if notices.length > 0}
  <Warning title={texts.library.mended} detail={notices.join(" ")}>
    <button onclick={() => launcher.act({ dismissMended: {} })}>{texts.common.dismiss}</button>
  </Warning>
{/if}
