<!-- The earlier points of a world. -->
<script lang="ts">
  import { useLauncher } from "../lib/launcher.svelte";
  import { texts } from "../lib/texts";
  import type { Point, World } from "../lib/types.gen";
  import Dialog from "./Dialog.svelte";

  const { world, points, onclose }: { world: World; points: Point[]; onclose: () => void } = $props();
  const launcher = useLauncher();
  const words = texts.history;

  function restore(point: Point) {
    launcher.ask(words.ask(point), { worlds: { restore: { id: world.id, point: point.id } } });
    onclose();
  }
</script>

<Dialog title={words.title(world.name)} wide {onclose}>
  <p class="muted small">{words.now(world.progress)}</p>
  {#if points.length > 0}
    <ul>
      {#each points as point (point.id)}
        <li class="row">
          <div class="grow">
            <p><strong>{words.at(point.at)}</strong> <span class="muted small">{point.why}</span></p>
            <p class="muted small">{texts.worlds.progress(point.progress)}</p>
          </div>
          <button aria-label={words.restoreTo(point)} onclick={() => restore(point)}>{words.restore}</button>
        </li>
      {/each}
    </ul>
  {:else}
    <p>{words.empty}</p>
  {/if}
  <button onclick={onclose}>{texts.common.close}</button>
</Dialog>

<style>
  ul {
    max-height: 50vh;
    /* Room for a focus ring inside the scrolling box. */
    margin-inline: -5px;
    padding-inline: 5px;
    overflow-y: auto;
  }

  li {
    padding-block: 0.5rem;
    border-top: 1px solid var(--line);
  }

  p {
    font-variant-numeric: lining-nums;
  }
</style>
