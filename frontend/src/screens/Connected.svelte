<!-- What surrounds the lobby and the hunt alike: friends can knock and be invited during both. -->
<script lang="ts">
  import { texts } from "../lib/texts";
  import type { Connection, State } from "../lib/types.gen";
  import InviteLink from "../parts/InviteLink.svelte";
  import Notices from "../parts/Notices.svelte";
  import Players from "../parts/Players.svelte";
  import Warning from "../parts/Warning.svelte";
  import Hunt from "./Hunt.svelte";
  import NoTeam from "./NoTeam.svelte";
  import Team from "./Team.svelte";

  const { view, connection }: { view: State; connection: Connection } = $props();
  const lost = $derived(connection.phase === "reconnecting");
</script>

<div class="stack">
  {#if lost}
    <Warning title={texts.connection.reconnectingHint} />
  {:else if connection.savingProblem}
    <Warning title={connection.savingProblem} />
  {/if}
  <div class="columns grow" inert={lost}>
    <div class="stage">
      <Notices knocks={view.knocks} invitations={view.invitations} />
      {#if view.team && view.hunt}
        <Hunt team={view.team} hunt={view.hunt} />
      {:else if view.team}
        <Team team={view.team} />
      {:else}
        <NoTeam games={view.games} />
      {/if}
    </div>
    <aside class="stack">
      {#if connection.link}<InviteLink link={connection.link} />{/if}
      <Players players={view.players} team={view.team} />
    </aside>
  </div>
</div>

<style>
  .columns {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) 17rem;
    gap: 1.2rem;
    min-height: 0;
  }

  .columns[inert] {
    opacity: 0.45;
  }

  .stage {
    display: flex;
    flex-direction: column;
  }

  @media (width < 800px) {
    .columns {
      flex: none;
      grid-template: auto / minmax(0, 1fr);
    }
  }
</style>
