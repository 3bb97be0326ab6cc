<!-- A world that was played on in two places. The leader chooses the side to go on with. -->
<script lang="ts">
  import { useLauncher } from "../lib/launcher.svelte";
  import { texts } from "../lib/texts";
  import type { Team } from "../lib/types.gen";

  const { team }: { team: Team } = $props();
  const launcher = useLauncher();
  const id = $props.id();
  const sides = $derived(team.worlds.filter((world) => world.rival));
</script>

<section class="panel stack" aria-labelledby={id}>
  <h2 {id}>{texts.fork.title}</h2>
  <p class="small" role="status">{team.leading ? texts.fork.choose : texts.fork.waiting(team.leader)}</p>
  <ul>
    {#each sides as world (world.id)}
      <li>
        <div id="{id}-{world.id}-name">
          <strong class="clip" title={world.name}><bdi>{world.name}</bdi></strong>
          <p class="muted small">{texts.fork.played(world.played)}</p>
        </div>
        {#if team.leading}
          <button
            aria-describedby="{id}-{world.id}-name {id}-{world.id}-progress"
            onclick={() => launcher.act({ pickWorld: { id: world.id } })}
          >
            {texts.fork.pick}
          </button>
        {/if}
        <p id="{id}-{world.id}-progress" class="progress">{texts.worlds.progress(world.progress)}</p>
      </li>
    {/each}
  </ul>
</section>

<style>
  section.panel {
    gap: 0.35rem;
    padding-block: 0.7rem;
    border-color: var(--flame);
    box-shadow: none;
  }

  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(16rem, 1fr));
    gap: 0.7rem;
    font-variant-numeric: lining-nums;
  }

  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    padding: 0.35rem 0.6rem;
    border-radius: var(--radius);
    background: var(--raised);
  }

  .progress {
    grid-column: 1 / -1;
  }
</style>
