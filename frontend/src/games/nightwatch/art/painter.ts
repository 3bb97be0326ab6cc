import type { Frame, Prop } from "../scene.gen";
import type { Sound } from "../../shared/sound";
import { drawEmbers, drawFog, drawMotes, drawRipple } from "./air";
import { Camera } from "./camera";
import { Effects } from "./effects";
import { drawEnemy, drawEnemyGlow } from "./enemies";
import type { Tiles } from "./floor";
import { Ground, type Point } from "./ground";
import { drawHunter, drawHunterGlow } from "./hunter";
import { Darkness, type Light, type View } from "./light";
import { clamp, contextOf, fit, Pen, tile } from "../../shared/pen";
import { drawFlame, drawProp, drawPropGlow, lightOf } from "./props";
import { spriteBox } from "./scenery";
import { drawShot, drawThreat } from "./threats";

const hitStop = 0.055;
const dawn = "#f0c4a0";
const shakes: Record<string, number> = { hit: 0.08, kill: 0.15, hurt: 0.25, slam: 0.3 };

const sees = (view: View) => ({ x, y }: Point) =>
  x > view.left - 2 && x < view.left + view.width + 2 && y > view.top - 1 && y < view.top + view.height + 3;

/** To light, a closed door is a wall. */
function shutIn(frame: Frame, ground: Ground): Tiles {
  const doors = frame.props.filter(({ kind, on }) => kind === "door" && !on);
  return (x, y) => (doors.some((door) => Math.floor(door.x) === x && Math.floor(door.y) === y) ? "#" : ground.tiles(x, y));
}

/** Painter draws frames on a canvas, and keeps what lasts between them. */
export class Painter {
  #pen: Pen;
  #sound: Sound;
  #camera = new Camera();
  #darkness = new Darkness();
  #effects = new Effects();
  #ground?: Ground;
  #shown?: Frame;
  /** How far each gate has opened, from 0 to 1. */
  #gates = new Map<string, number>();
  #lastEffect = -1;
  #time = 0;
  #heldUntil = 0;
  #arrivedAt = 0;
  #hurtAt = -Infinity;

  constructor(canvas: HTMLCanvasElement, sound: Sound) {
    this.#pen = new Pen(contextOf(canvas, false));
    this.#sound = sound;
  }

  /** time is in seconds, and width and height are the canvas's size on the page. */
  paint(latest: Frame, time: number, width: number, height: number) {
    const p = this.#pen;
    const size = fit(p.c.canvas, width, height);
    const dt = clamp(time - this.#time, 0, 0.1);
    this.#time = time;
    p.c.resetTransform();
    p.box("#0c0a12", 0, 0, size.width, size.height);
    if (latest.phase === "loading" || !latest.level.rows.length) {
      this.#ground = this.#shown = undefined;
      this.#lastEffect = -1;
      return;
    }

    const ground = this.#ground?.id === latest.level.id ? this.#ground : this.#arrive(latest);
    // In a hit-stop the figures hold still for an instant, while the game goes on.
    const frame = time < this.#heldUntil && this.#shown ? this.#shown : latest;
    this.#effects.step(dt);
    this.#react(frame, ground);
    this.#shown = frame;

    const self = frame.hunters.find((hunter) => hunter.self)?.body;
    const view = this.#camera.follow(self, ground, size.width / tile, size.height / tile, dt);
    const [left, top] = [Math.round(-view.left * tile), Math.round(-view.top * tile)];
    p.c.drawImage(ground.pen.c.canvas, left, top);
    p.c.setTransform(tile, 0, 0, tile, left, top);
    for (const spot of ground.water.filter(sees(view))) drawRipple(p, spot, time);
    this.#figures(frame, ground, view, self, dt);
    this.#darkness.paint(p.c, shutIn(frame, ground), view, this.#lights(frame, ground), frame.phase === "won" ? dawn : ground.theme.night, time);
    this.#glows(frame, ground, view);

    const veil = (colour: string, alpha: number) => {
      if (alpha > 0) p.box(`rgb(${colour} / ${alpha.toFixed(3)})`, view.left, view.top, view.width, view.height);
    };
    veil("170 10 10", 0.22 - (time - this.#hurtAt) * 0.8);
    veil("6 4 9", frame.phase === "wiped" ? 0.5 : 1 - (time - this.#arrivedAt) * 2.5);
  }

  #arrive(frame: Frame): Ground {
    this.#camera.cut();
    this.#gates.clear();
    this.#effects = new Effects();
    this.#arrivedAt = this.#time;
    this.#heldUntil = 0;
    return (this.#ground = new Ground(frame.level));
  }

  /** Starts the sights and sounds of whatever is new in a frame. */
  #react(frame: Frame, ground: Ground) {
    const self = frame.hunters.find((hunter) => hunter.self);
    const before = this.#shown?.hunters.find((hunter) => hunter.self);
    if (frame.phase !== this.#shown?.phase) this.#sound.play(frame.phase);
    const begun = self && (self.pose !== before?.pose || self.body.progress < before.body.progress);
    if (begun && (self.pose === "attack" || self.pose === "dodge")) this.#sound.play(self.pose);

    for (const effect of frame.effects.filter(({ id }) => id > this.#lastEffect)) {
      this.#lastEffect = Math.max(this.#lastEffect, effect.id);
      this.#effects.start(effect, ground);
      const slain = effect.kind === "kill" && this.#shown?.enemies.find(({ id }) => id === effect.target);
      if (slain && slain.kind === "boss") for (const kind of ["slam", "kindle"]) this.#effects.start({ ...effect, kind }, ground);
      const near = self ? clamp(1 - Math.hypot(effect.x - self.body.x, effect.y - self.body.y) / 14) : 0;
      this.#sound.play(effect.kind, effect.mine ? 1 : near * 0.7);
      if (effect.mine || effect.kind === "slam") this.#camera.shake((shakes[effect.kind] ?? 0) * near);
      if (effect.mine && (effect.kind === "hit" || effect.kind === "kill")) this.#heldUntil = this.#time + hitStop;
      if (effect.mine && effect.kind === "hurt") this.#hurtAt = this.#time;
    }
  }

  #opening({ id, on }: Prop, dt: number): number {
    const open = clamp((this.#gates.get(id) ?? Number(on)) + (on ? dt : -dt) * 1.5);
    this.#gates.set(id, open);
    return open;
  }

  /** Draws all that stands up, from back to front. */
  #figures(frame: Frame, ground: Ground, view: View, self: Point | undefined, dt: number) {
    const [p, time] = [this.#pen, this.#time];
    const queue: (Point & { draw: () => void })[] = [];
    const add = ({ x, y }: Point, draw: () => void) => queue.push({ x, y, draw });
    const hides = ({ x, y }: Point, half: number, height: number) =>
      self && Math.abs(self.x - x) < half && self.y < y && self.y > y - height;
    for (const thing of ground.scenery.filter(sees(view))) {
      const { x, y, sprite } = thing;
      add(thing, () => {
        p.c.globalAlpha = hides(thing, 0.7, 1.8) ? 0.6 : 1;
        p.c.drawImage(sprite, x + spriteBox.left, y + spriteBox.top, spriteBox.width, spriteBox.height);
        p.c.globalAlpha = 1;
      });
    }
    for (const prop of frame.props) {
      const open = this.#opening(prop, dt);
      add(prop, () => drawProp(p, prop, ground.tiles, open, time));
    }
    for (const enemy of frame.enemies) {
      add(enemy.body, () => {
        p.c.globalAlpha = enemy.kind === "boss" && hides(enemy.body, 1, 2.6) ? 0.55 : 1;
        drawEnemy(p, enemy, time, this.#effects.struck("hit", enemy.id));
        p.c.globalAlpha = 1;
      });
    }
    for (const hunter of frame.hunters) {
      // Everyone arrives on one spot, where a teammate must not hide the player.
      add({ ...hunter.body, y: hunter.body.y + (hunter.self ? 0.05 : 0) }, () => {
        p.flash = this.#effects.struck("hurt", hunter.seat) ? "#ff6a58" : "";
        drawHunter(p, hunter, time);
        p.flash = "";
      });
    }
    for (const { draw } of queue.filter(sees(view)).sort((a, b) => a.y - b.y)) draw();
  }

  #lights(frame: Frame, ground: Ground): Light[] {
    return [
      ...ground.windows,
      ...ground.braziers.map((at) => ({ ...at, reach: 5.5, colour: "#ffa450", flame: true })),
      ...frame.props.flatMap(lightOf),
      ...frame.hunters.map(({ body: { x, y }, pose }) => ({ x, y, reach: pose === "down" ? 3 : 7, colour: "#ffb862", flame: true })),
      // No enemy is ever wholly in the dark, or in a shadow.
      ...frame.enemies.map(({ body: { x, y }, kind }) =>
        kind === "boss"
          ? { x, y: y - 1.5, reach: 4.5, colour: "#e8c8b0" }
          : { x, y: y - 0.6, reach: kind === "wisp" ? 3 : 1.6, colour: kind === "wisp" ? "#70d0f0" : "#8c8088" },
      ),
      ...frame.shots.map(({ x, y }) => ({ x, y, reach: 1.8, colour: "#58c0f0" })),
      ...this.#effects.lights(),
    ];
  }

  /** Draws what the darkness does not dim. */
  #glows(frame: Frame, ground: Ground, view: View) {
    const [p, time, seen] = [this.#pen, this.#time, sees(view)];
    drawFog(p, ground.theme, view, time);
    for (const enemy of frame.enemies) drawThreat(p, enemy);
    for (const { x, y, colour } of ground.windows.filter(seen)) p.glow(colour, x, y - 0.3, 0.8, 0.4);
    for (const brazier of ground.braziers.filter(seen)) {
      drawFlame(p, brazier.x, brazier.y - 0.47, 0.66, time);
      drawEmbers(p, brazier, time);
    }
    const named = new Set<string>();
    for (const prop of frame.props.filter(seen)) {
      drawPropGlow(p, prop, time);
      // An exit may be several tiles wide.
      if (!prop.label || prop.kind === "item" || named.has(prop.label)) continue;
      named.add(prop.label);
      p.text(prop.label, prop.kind === "exit" ? "#d8e8ff" : "#f2e7d5", prop.x, prop.y + (prop.kind === "exit" ? -1 : 0.62), 15);
    }
    for (const enemy of frame.enemies) if (seen(enemy.body)) drawEnemyGlow(p, enemy, time);
    for (const hunter of frame.hunters) drawHunterGlow(p, hunter, time);
    for (const shot of frame.shots) drawShot(p, shot);
    this.#effects.draw(p);
    drawMotes(p, ground.theme, view, time);
  }
}
