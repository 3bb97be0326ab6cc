import { Pen, sheet, turn, type Context } from "../../shared/pen";
import type { Thing } from "../scene.gen";
import { colourOf } from "./colours";
import { figures, reach } from "./figures";

/** Sprites are made again once they hold this many pixels, 64 MB. */
const mostPixels = 16e6;
const upright = new Set(["gem", "repair", "power", "bomb", "spit"]);
/** The least radius that a kind is drawn with, so that it can be seen. */
const least: Record<string, number> = { shot: 7, spit: 5, gem: 7, repair: 10, power: 10, bomb: 10 };

export type Look = "plain" | "flash" | "ghost";

/** Sprites draws each figure once for each direction, glow included, so that a frame only copies pixels. */
export class Sprites {
  readonly scale: number;
  #made = new Map<string, HTMLCanvasElement>();
  #pixels = 0;

  constructor(scale: number) {
    this.scale = scale;
  }

  /** x and y are in pixels, on a context with no transform. */
  draw(c: Context, thing: Pick<Thing, "kind" | "radius" | "facing" | "seat">, look: Look, x: number, y: number) {
    const { kind } = thing;
    const radius = Math.max(Math.round(thing.radius), least[kind] ?? 1);
    const steps = upright.has(kind) ? 1 : 48;
    const step = ((Math.round((thing.facing / turn) * steps) % steps) + steps) % steps;
    const colour = colourOf(kind, thing.seat);
    const key = `${kind} ${radius} ${step} ${colour} ${look}`;
    let sprite = this.#made.get(key);
    if (!sprite) {
      sprite = this.#make(kind, radius, (step * turn) / steps, colour, look);
      this.#pixels += sprite.width ** 2;
      if (this.#pixels > mostPixels) {
        this.#made.clear();
        this.#pixels = 0;
      }
      this.#made.set(key, sprite);
    }
    c.drawImage(sprite, Math.round(x - sprite.width / 2), Math.round(y - sprite.height / 2));
  }

  #make(kind: string, radius: number, angle: number, colour: string, look: Look): HTMLCanvasElement {
    const unit = radius * this.scale;
    const half = Math.ceil(unit * (kind === "rock" ? 1.15 : kind === "hive" ? 2 : reach));
    const c = sheet(2 * half, 2 * half);
    c.translate(half, half);
    c.rotate(angle);
    c.scale(unit, unit);
    figures[kind]?.(new Pen(c), colour, radius);
    if (look !== "plain") {
      c.globalCompositeOperation = look === "flash" ? "source-atop" : "source-in";
      c.fillStyle = look === "flash" ? "#ffffffb0" : colour + (kind === "ship" ? "90" : "50");
      c.fillRect(-2 * reach, -2 * reach, 4 * reach, 4 * reach);
    }
    return c.canvas;
  }
}
