<script lang="ts">
  import { untrack } from "svelte";
  import Backdrop from "./art/Backdrop.svelte";
  import { provideLauncher, type Launcher } from "./lib/launcher.svelte";
  import { texts } from "./lib/texts";
  import Confirm from "./parts/Confirm.svelte";
  import Header from "./parts/Header.svelte";
  import Problem from "./parts/Problem.svelte";
  import Vigil from "./parts/Vigil.svelte";
  import Connected from "./screens/Connected.svelte";
  import FirstStart from "./screens/FirstStart.svelte";
  import Home from "./screens/Home.svelte";
  import Joining from "./screens/Joining.svelte";

  const { launcher }: { launcher: Launcher } = $props();
  provideLauncher(untrack(() => launcher));

  const view = $derived(launcher.outage ? undefined : launcher.state);
</script>

<Backdrop />
<div class="page">
  <Header {view} />
  <main>
    {#if launcher.outage}
      {const outage = $derived(texts.outage[launcher.outage])}
      <Vigil title={outage.title} detail={outage.advice} lit={false} />
    {:else if !view}
      <Vigil title={texts.common.starting} />
    {:else if view.screen === "name"}
      <FirstStart />
    {:else if !view.connection}
      <Home {view} />
    {:else if view.screen === "joining"}
      <Joining connection={view.connection} />
    {:else}
      <Connected {view} connection={view.connection} />
    {/if}
  </main>
</div>
<Problem />
<Confirm />

<style>
  .page {
    position: relative;
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    height: 100vh;
    overflow: hidden auto;
  }

  main {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    width: min(100%, 82rem);
    margin-inline: auto;
    padding: 0.4rem 1.6rem 1.4rem;
  }
</style>
