<script lang="ts">
  import Banner from "../../shared/Banner.svelte";
  import Hints from "../../shared/Hints.svelte";
  import type { Frame } from "../scene.gen";
  import Crew from "./Crew.svelte";

  interface Props {
    frame: Frame | undefined;
    gamepad: boolean;
    ghosts: boolean;
    /** Describes the practice lag, if there is any. */
    practice: string;
    notice: string;
    onmenu: () => void;
  }
  let { frame, gamepad, ghosts, practice, notice, onmenu }: Props = $props();

  const keyHints = { Move: "WASD", Fire: "J", Dash: "K", Bomb: "E", Ghosts: "G" };
  const padHints = { Move: "Stick", Fire: "A", Dash: "B", Bomb: "Y", Ghosts: "Back" };

  const hints = $derived(gamepad ? padHints : { ...keyHints, ...(frame?.link.online && { Lag: "P" }) });
  const self = $derived(frame?.ships.find((ship) => ship.self));
  const wrecked = $derived(self?.hp === 0);
  const wave = $derived(frame && frame.wave + Number(frame.rest > 0));
  const counted = (count: number, noun: string) => `${count.toLocaleString("en-GB")} ${noun}${count === 1 ? "" : "s"}`;
</script>

<div class="hud">
  {#if !frame?.ready}
    <Banner title="Swarm" line={notice || "Starting the engines…"} />
  {:else}
    <div class="crew"><Crew ships={frame.ships} /></div>
    <div class="tally">
      <p class="score" role="group" aria-label="Score">{frame.score.toLocaleString("en-GB")}</p>
      <p role="status" aria-label="Wave">
        <strong>Wave {wave}</strong> · {frame.rest > 0 ? "coming" : `${counted(frame.hives.length, "hive")} left`}
      </p>
      {#if practice}<p class="small practice">{practice}</p>{/if}
      {#if ghosts}
        <ul class="small muted" aria-label="Ghosts">
          <li>Ghosts show the confirmed game</li>
          <li>You see {counted(frame.link.ahead, "tick")} ahead{frame.link.online ? `, at ${frame.link.pingMs} ms` : ""}</li>
          <li>{frame.predicted} of {counted(frame.objects, "object")} predicted</li>
        </ul>
      {/if}
    </div>
    {#if self && wrecked}
      <Banner title="Shot down" line="You fly again in {Math.ceil(self.respawn)}." grim />
    {:else if frame.rest > 0}
      <Banner title={frame.wave ? "Wave cleared" : "Get ready"} line="Wave {wave} comes in {Math.ceil(frame.rest)}." />
    {/if}
    {#if frame.rest === 0}
      <div class={["wave", { wrecked }]}>
        <Banner title="Wave {wave}" line={wave === 1 ? "Follow the red arrow, and destroy every hive." : ""} passing />
      </div>
    {/if}
    {#if notice}<p class="notice" role="status" aria-label="Notice">{notice}</p>{/if}
  {/if}
  <Hints {hints} {gamepad} {onmenu} />
</div>

<style>
  .hud {
    --bright: #dff6ff;
    --muted: #a9b7dd;
    --edge: #4a5c9e;
    --raised: #141a38;
    /* A banner must hide no bullet. */
    --band: transparent;

    position: absolute;
    inset: 0;
    color: var(--bright);
    font-variant-numeric: lining-nums tabular-nums;
    text-shadow: 0 1px #000;
    pointer-events: none;
  }

  .hud > * {
    position: absolute;
    top: 0.8rem;
  }

  .crew,
  .tally {
    padding: 0.35rem 0.6rem 0.5rem;
    border-radius: var(--radius);
    background: #060818a8;
  }

  .crew {
    left: 0.9rem;
  }

  .tally {
    right: 0.9rem;
    text-align: right;
  }

  .score {
    font-size: 2.4rem;
    font-weight: 700;
    letter-spacing: 0.04em;
    line-height: 1;
  }

  .wave {
    display: contents;
  }

  .wrecked {
    visibility: hidden;
  }

  .practice {
    color: var(--flame);
  }

  .notice {
    left: 50%;
    max-width: 46%;
    padding: 0.4rem 1rem;
    border: 1px solid var(--flame);
    border-radius: var(--radius);
    background: #0a0d22e6;
    text-align: center;
    text-wrap: balance;
    transform: translateX(-50%);
  }
</style>
