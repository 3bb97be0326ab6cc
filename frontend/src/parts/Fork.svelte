<!-- A world that was played on in two places. The leader chooses the side to go on with. -->
<script lang="ts">
  import { useLauncher } from "../lib/launcher.svelte";
  import { texts } from "../lib/texts";
  import type { Team } from "../lib/types.gen";

  const { team }: { team: Team } = $props();
  const launcher = useLauncher();
  const id = $props.id();
  const sides = $derived(team.worlds.filter((world) => world.picked || world.rival));
</script>

<section class="panel stack" aria-labelledby={id}>
  <h2 {id}>{texts.fork.title}</h2>
  <p class="small" role="status">{team.leading ? texts.fork.choose : texts.fork.waiting(team.leader)}</p>
  <ul>
    {#each sides as world (world.id)}
      <li class="row">
        <div class="grow" id="{id}-{world.id}">
          <strong class="clip" title={world.name}><bdi>{world.name}</bdi></strong>
          <p class="muted small">{texts.fork.played(world.played)}</p>
          <p class="small">{texts.worlds.progress(world.progress)}</p>
        </div>
        {#if team.leading}
          <button aria-describedby="{id}-{world.id}" onclick={() => launcher.act({ pickWorld: { id: world.id } })}>
            {texts.fork.pick}
          </button>
        {/if}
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
    gap: 0.4rem;
    padding: 0.35rem 0.6rem;
    border-radius: var(--radius);
    background: var(--raised);
  }
</style>
