<!-- A game's canvas, with whatever the game lays over it. -->
<script lang="ts" generics="Frame, Button extends string">
  import { onMount, type Snippet } from "svelte";
  import type { Shell } from "./shell.svelte";

  let { name, shell, children }: { name: string; shell: Shell<Frame, Button>; children: Snippet } = $props();
  let canvas: HTMLCanvasElement;

  onMount(() => shell.run(canvas));
</script>

<svelte:window
  onkeydown={(event) => shell.controls.keyDown(event)}
  onkeyup={(event) => shell.controls.keyUp(event)}
  onblur={() => shell.controls.release()}
/>

<section aria-label={name} bind:clientWidth={shell.width} bind:clientHeight={shell.height}>
  <canvas bind:this={canvas} aria-hidden="true"></canvas>
  {@render children()}
</section>

<style>
  section {
    position: relative;
    width: 100%;
    height: 100%;
    overflow: hidden;
    background: #060509;
    user-select: none;
    -webkit-user-select: none;
  }

  canvas {
    position: absolute;
    width: 100%;
    height: 100%;
  }
</style>
