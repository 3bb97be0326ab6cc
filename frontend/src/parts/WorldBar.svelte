<!-- The world of the next hunt, and the way to the team's others. -->
<script lang="ts">
  import { texts } from "../lib/texts";
  import type { Team } from "../lib/types.gen";
  import Worlds from "./Worlds.svelte";
  import WorldSummary from "./WorldSummary.svelte";

  const { team }: { team: Team } = $props();
  const picked = $derived(team.worlds.find((world) => world.picked));
  let open = $state(false);
</script>

{#if picked}
  <section class="panel row" aria-label={texts.worlds.current}>
    <h2>{texts.worlds.current}</h2>
    <WorldSummary world={picked} />
    <button onclick={() => (open = true)}>{texts.worlds.open(team.worlds.length)}</button>
  </section>
{/if}
{#if open}<Worlds {team} onclose={() => (open = false)} />{/if}

<style>
  section.panel {
    gap: 1.1rem;
    padding-block: 0.5rem;
    box-shadow: none;
  }
</style>
