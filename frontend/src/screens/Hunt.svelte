<script lang="ts">
  import Lantern from "../art/Lantern.svelte";
  import { useLauncher } from "../lib/launcher.svelte";
  import { texts } from "../lib/texts";
  import type { Hunt, Team } from "../lib/types.gen";
  import Mismatches from "../parts/Mismatches.svelte";
  import Place from "../parts/Place.svelte";
  import TeamHeading from "../parts/TeamHeading.svelte";

  const { team, hunt }: { team: Team; hunt: Hunt } = $props();
  const launcher = useLauncher();
  const seated = (seats: number[]) => team.members.filter((member) => seats.includes(member.seat));
</script>

<section class="stack grow">
  <TeamHeading title={texts.hunt.title} {team}>
    {#if team.leading}
      <button onclick={() => launcher.ask(texts.hunt.askEnd, { endHunt: {} })}>{texts.hunt.end}</button>
    {/if}
  </TeamHeading>
  <Mismatches members={team.members} />
  <div class="places stack">
    {#each hunt.maps as { id, name, seats, enemyOwner } (id)}
      <Place title={name || texts.hunt.unnamedMap(id)} members={seated(seats)} {enemyOwner} isMap />
    {:else}
      <div class="panel row nobody">
        <div class="lamp"><Lantern /></div>
        <div class="grow">
          <h2>{texts.hunt.nobody}</h2>
          <p class="muted">{texts.hunt.nobodyHint(team.game.name)}</p>
        </div>
      </div>
    {/each}
    <Place title={texts.hunt.loading} members={seated(hunt.loading)} />
    <Place title={texts.hunt.outside} members={seated(hunt.outside)} />
  </div>
</section>

<style>
  section {
    min-height: 0;
  }

  .places {
    overflow-y: auto;
  }

  div.nobody {
    flex: none;
    gap: 1.5rem;
    padding: 1.5rem;
    overflow: hidden;
    box-shadow: none;
  }

  .lamp {
    height: 5.5rem;
  }

  h2 {
    margin-bottom: 0.3rem;
    font-size: 1.2rem;
  }
</style>
