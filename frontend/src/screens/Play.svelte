<!-- A bundled game, over the whole window. A friend who knocks is still seen. -->
<script lang="ts">
  import Nightwatch from "../games/nightwatch/Nightwatch.svelte";
  import Swarm from "../games/swarm/Swarm.svelte";
  import { useLauncher } from "../lib/launcher.svelte";
  import type { State } from "../lib/types.gen";
  import Notices from "../parts/Notices.svelte";
  import SlowLink from "../parts/SlowLink.svelte";

  const { view, game }: { view: State; game: string } = $props();
  const launcher = useLauncher();
  const { exchange } = launcher.frame;
  const onleave = () => void launcher.act({ play: { leave: {} } });
</script>

<main>
  {#if game === "nightwatch"}
    <Nightwatch {exchange} {onleave} />
  {:else if game === "swarm"}
    <Swarm {exchange} {onleave} />
  {/if}
  <div class="knocks stack"><Notices knocks={view.knocks} invitations={[]} /><SlowLink passing /></div>
</main>

<style>
  main {
    position: fixed;
    inset: 0;
  }

  .knocks {
    position: absolute;
    z-index: 10;
    top: 4.5rem;
    left: 50%;
    width: min(40rem, 90vw);
    translate: -50%;
  }
</style>
