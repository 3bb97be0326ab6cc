<script lang="ts">
  import { onMount } from "svelte";
  import { Painter } from "./art/painter";
  import { Controls, type Button } from "./controls";
  import { whole } from "./frame";
  import Hud from "./hud/Hud.svelte";
  import Menu from "./hud/Menu.svelte";
  import type { Frame, Input } from "./scene.gen";
  import { Sound } from "./sound";

  let { exchange, onleave }: { exchange: (input: Input) => Promise<Frame>; onleave: () => void } = $props();

  const retryMs = 250;

  let canvas: HTMLCanvasElement;
  let width = $state(0);
  let height = $state(0);
  let frame = $state.raw<Frame>();
  let menu = $state<Menu>();
  let escaped = $state(false);
  let muted = $state(false);
  let gamepad = $state(false);
  let failures = $state(0);

  const sound = new Sound();
  const controls = new Controls(intercept);

  function intercept(button: Button): boolean {
    sound.wake();
    if (button === "mute") mute();
    else if (menu) menu.press(button);
    else if (button === "menu") escaped = true;
    else return false;
    return true;
  }

  function mute() {
    muted = sound.muted = !muted;
    sound.wake();
  }

  function answer(choice: number) {
    if (choice === 1) mute();
    else if (choice === 2) onleave();
    else escaped = false;
  }

  onMount(() => {
    const painter = new Painter(canvas, sound);
    let waiting = false;
    let retryAt = 0;

    async function ask() {
      waiting = true;
      try {
        frame = whole(await exchange(controls.read(Boolean(menu))));
        failures = 0;
      } catch {
        failures++;
        retryAt = performance.now() + retryMs;
      }
      waiting = false;
    }

    let request = requestAnimationFrame(function tick(now) {
      request = requestAnimationFrame(tick);
      controls.pollGamepad();
      gamepad = controls.onGamepad;
      if (!waiting && now >= retryAt) void ask();
      if (frame && width && height) painter.paint(frame, now / 1000, width, height);
    });
    return () => {
      cancelAnimationFrame(request);
      sound.close();
    };
  });
</script>

<svelte:window
  onkeydown={(event) => controls.keyDown(event)}
  onkeyup={(event) => controls.keyUp(event)}
  onblur={() => controls.release()}
/>

<section aria-label="Nightwatch" bind:clientWidth={width} bind:clientHeight={height}>
  <canvas bind:this={canvas} aria-hidden="true"></canvas>
  <Hud {frame} {gamepad} stalled={failures > 3} onmenu={() => (escaped = true)} />
  {#if escaped}
    <Menu
      bind:this={menu}
      title="Nightwatch"
      note="The night goes on while this is open."
      choices={["Keep playing", muted ? "Turn sound on" : "Turn sound off", "Leave"]}
      onchoose={answer}
    />
  {:else if frame?.menu.length}
    <Menu
      bind:this={menu}
      title="The lamp"
      note="{gamepad ? 'B' : 'Esc'} steps away."
      choices={frame.menu}
      onchoose={(choice) => controls.choose(choice)}
    />
  {/if}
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
