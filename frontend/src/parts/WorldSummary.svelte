<!-- A world's name, its last evening and how far the team has come in it. -->
<script lang="ts">
  import { texts } from "../lib/texts";
  import type { World } from "../lib/types.gen";

  const { world }: { world: World } = $props();
</script>

<div class="grow">
  <p class="row">
    <strong class="clip" title={world.name}><bdi>{world.name}</bdi></strong>
    <span class="muted small">{texts.worlds.played(world.played)}</span>
  </p>
  <p class="muted small">{world.fresh ? texts.worlds.fresh : texts.worlds.progress(world.progress)}</p>
</div>

<style>
  div {
    font-variant-numeric: lining-nums;
  }

  span {
    flex: none;
  }
</style>
