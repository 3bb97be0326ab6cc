import { clamp, contextOf, fit, Pen, turn } from "../../shared/pen";
import type { Sound } from "../../shared/sound";
import type { Effect, Frame, Point, Ship, Thing } from "../scene.gen";
import { colourOf, seatColour } from "./colours";
import { Radar } from "./radar";
import { Sky } from "./sky";
import { label, Sparks } from "./sparks";
import { Sprites, type Look } from "./sprites";
import { View } from "./view";

const shipRadius = 14;
/** The least time between two of one sound, in seconds. */
const soundGap = 0.07;
const onTop = new Set(["shot", "spit"]);

/** Painter draws frames on a canvas, and keeps what lasts between them. */
export class Painter {
  #pen: Pen;
  #sound: Sound;
  #sky = new Sky();
  #radar = new Radar();
  #sparks = new Sparks();
  #sprites = new Sprites(1);
  #calm = matchMedia("(prefers-reduced-motion: reduce)");
  #shown?: Frame;
  #soundedAt = new Map<string, number>();
  #time = 0;
  #shake = 0;
  #hurtAt = -Infinity;

  constructor(canvas: HTMLCanvasElement, sound: Sound) {
    this.#pen = new Pen(contextOf(canvas, false));
    this.#sound = sound;
  }

  paint(frame: Frame, time: number, pageWidth: number, pageHeight: number) {
    const p = this.#pen;
    const { width, height } = fit(p.c.canvas, pageWidth, pageHeight);
    const dt = clamp(time - this.#time, 0, 0.1);
    this.#time = time;
    if (!frame.ready) {
      const drifting = { ...frame, width: 1e6, height: 1e6, cameraX: 5e5 + (this.#calm.matches ? 0 : (time % 3600) * 30), cameraY: 5e5 };
      this.#sky.paint(p, new View(drifting, width, height), drifting);
      this.#shown = undefined;
      return;
    }
    if (this.#shown && frame !== this.#shown) this.#notice(frame, this.#shown);
    this.#shown = frame;
    this.#shake *= Math.exp(-9 * dt);
    const view = new View(frame, width, height, this.#calm.matches ? 0 : this.#shake);
    if (this.#sprites.scale !== view.scale) this.#sprites = new Sprites(view.scale);

    this.#sky.paint(p, view, frame);
    for (const ghost of frame.ghosts) this.#thing(ghost, view, "ghost");
    for (const thing of frame.things) if (!onTop.has(thing.kind)) this.#thing(thing, view);
    this.#sparks.paint(p, view, dt);
    for (const ship of frame.ships) this.#ship(ship, view);
    for (const thing of frame.things) if (onTop.has(thing.kind)) this.#thing(thing, view);
    const hurt = 0.13 - (time - this.#hurtAt) * 0.6;
    if (hurt > 0) p.box(`rgb(255 40 60 / ${hurt.toFixed(3)})`, 0, 0, width, height);
    this.#radar.paint(p, view, frame);
  }

  #thing(thing: Thing, view: View, look: Look = thing.flash ? "flash" : "plain") {
    const p = this.#pen;
    const [x, y] = [view.x(thing.x), view.y(thing.y)];
    this.#sprites.draw(p.c, thing, look, x, y);
    if (look === "ghost" || thing.health >= 1 || (thing.kind !== "hive" && thing.kind !== "brute")) return;
    const half = thing.radius * view.scale;
    p.box("#2a0d1c", x - half, y - half * 1.5, 2 * half, 4);
    p.box(colourOf(thing.kind), x - half, y - half * 1.5, 2 * half * thing.health, 4);
  }

  #ship(ship: Ship, view: View) {
    const p = this.#pen;
    const [x, y, radius, colour] = [view.x(ship.x), view.y(ship.y), shipRadius * view.scale, seatColour(ship.seat)];
    const figure = { kind: "ship", radius: shipRadius, facing: ship.facing, seat: ship.seat };
    this.#sprites.draw(p.c, figure, ship.hp <= 0 ? "ghost" : ship.dashing ? "flash" : "plain", x, y);
    if (ship.hp > 0 && ship.shielded) p.ring(colour, 2, x, y, radius * 1.9);
    else if (ship.self && ship.hp > 0) p.ring(colour + "66", 1.5, x, y, radius * 1.9, radius * 1.9, -turn / 4, turn * (ship.charge - 0.25));
    if (!ship.self) label(p, ship.name, colour, x, y - radius * 2.1);
  }

  /** Starts the sights and sounds of whatever is new in a frame. */
  #notice(frame: Frame, before: Frame) {
    const known = new Set(before.effects.map(({ id }) => id));
    for (const effect of frame.effects) if (!known.has(effect.id)) this.#effect(effect);
    for (const ship of frame.ships) {
      const was = before.ships.find(({ seat }) => seat === ship.seat);
      if (!was || !ship.moving || ship.hp <= 0) continue;
      const back = Math.atan2(was.y - ship.y, was.x - ship.x);
      const tail: Point = { x: ship.x + Math.cos(back) * shipRadius, y: ship.y + Math.sin(back) * shipRadius };
      this.#sparks.burst(tail, seatColour(ship.seat), ship.dashing ? 5 : 1, 70, back, 0.9);
      if (ship.self && ship.dashing && !was.dashing) this.#play("dash");
    }
  }

  #effect(effect: Effect) {
    const { kind, of, radius, mine, points } = effect;
    const sparks = this.#sparks;
    const colour = colourOf(of);
    const volume = mine ? 1 : 0.4;
    if (mine && points > 0) sparks.score(effect, points);
    if (kind === "hit") {
      sparks.burst(effect, "#ffffff", 3, 170);
      if (mine) this.#play(kind);
    } else if (kind === "kill") {
      sparks.burst(effect, colour, Math.min(6 + radius, 70), 150 + radius * 6);
      sparks.flash(effect, colour, radius * 3.2);
      if (of === "hive") this.#shake = 14;
      this.#play(of === "hive" ? "boom" : kind, volume);
    } else if (kind === "hurt") {
      sparks.burst(effect, "#ffb3a0", 14, 260);
      if (!mine) return;
      [this.#shake, this.#hurtAt] = [8, this.#time];
      this.#play(kind);
    } else if (kind === "wreck" || kind === "blast") {
      sparks.burst(effect, "#bff3ff", 70, kind === "blast" ? 900 : 380);
      sparks.flash(effect, "#66e0ff", Math.max(radius, 110));
      this.#shake = mine ? 16 : 6;
      this.#play("boom", volume);
    } else if (kind === "spawn") {
      sparks.flash(effect, "#66e0ff", 60);
    } else if (kind === "pickup") {
      sparks.burst(effect, colour, 5, 110);
      if (mine) this.#play(of === "gem" ? of : kind);
    } else {
      this.#play(kind);
    }
  }

  #play(name: string, volume = 1) {
    if (this.#time - (this.#soundedAt.get(name) ?? -Infinity) < soundGap) return;
    this.#soundedAt.set(name, this.#time);
    this.#sound.play(name, volume);
  }
}
