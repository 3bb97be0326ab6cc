import { easeOut, turn, type Pen } from "../../shared/pen";
import type { Point } from "../scene.gen";
import type { View } from "./view";

// However much explodes, a frame draws no more than this.
const most = { sparks: 360, flashes: 28, scores: 10 };

interface Fading extends Point {
  colour: string;
  age: number;
  life: number;
}
type Spark = Fading & { dx: number; dy: number };
type Flash = Fading & { radius: number };
type Score = Fading & { text: string };

/** Sparks is the explosions and exhausts, which exist only on this screen. */
export class Sparks {
  #sparks: Spark[] = [];
  #flashes: Flash[] = [];
  #scores: Score[] = [];

  /** Throws sparks all round, or within spread of an angle. */
  burst({ x, y }: Point, colour: string, count: number, speed: number, angle = 0, spread = turn) {
    for (let i = 0; i < count; i++) {
      const way = angle + (Math.random() - 0.5) * spread;
      const pace = speed * (0.3 + Math.random());
      this.#sparks.push({ x, y, colour, age: 0, life: 0.25 + Math.random() * 0.4, dx: Math.cos(way) * pace, dy: Math.sin(way) * pace });
    }
  }

  flash({ x, y }: Point, colour: string, radius: number) {
    this.#flashes.push({ x, y, colour, radius, age: 0, life: 0.28 + radius / 900 });
  }

  score({ x, y }: Point, points: number) {
    this.#scores.push({ x, y, colour: "#fff3b0", text: `+${points}`, age: 0, life: 0.8 });
  }

  paint(p: Pen, view: View, dt: number) {
    const { c } = p;
    const alive = <T extends Fading>(list: T[], limit: number) => list.filter((one) => (one.age += dt) < one.life).slice(-limit);
    this.#sparks = alive(this.#sparks, most.sparks);
    this.#flashes = alive(this.#flashes, most.flashes);
    this.#scores = alive(this.#scores, most.scores);

    c.globalCompositeOperation = "lighter";
    for (const { x, y, colour, radius, age, life } of this.#flashes) {
      const size = radius * view.scale * (0.3 + 0.7 * easeOut(age / life));
      c.globalAlpha = 1 - age / life;
      p.glow(colour, view.x(x), view.y(y), Math.min(size * 1.3, 150));
      p.glow("#ffffff", view.x(x), view.y(y), Math.min(size * 0.6, 70));
      p.ring(colour, 1 + size / 40, view.x(x), view.y(y), size);
    }
    const drag = Math.exp(-3.5 * dt);
    for (const spark of this.#sparks) {
      spark.x += (spark.dx *= drag) * dt;
      spark.y += (spark.dy *= drag) * dt;
      const left = 1 - spark.age / spark.life;
      const size = (1.2 + 2.4 * left) * view.scale;
      c.globalAlpha = Math.min(1, left * 1.6);
      p.box(spark.colour, view.x(spark.x) - size / 2, view.y(spark.y) - size / 2, size, size);
    }
    c.globalCompositeOperation = "source-over";
    for (const { x, y, colour, text, age, life } of this.#scores) {
      c.globalAlpha = Math.min(1, 2 - (2 * age) / life);
      label(p, text, colour, view.x(x), view.y(y) - 12 - 26 * easeOut(age / life));
    }
    c.globalAlpha = 1;
  }
}

export function label({ c }: Pen, text: string, colour: string, x: number, y: number) {
  c.font = '700 14px "Alegreya Sans", sans-serif';
  c.textAlign = "center";
  c.fillStyle = colour;
  c.fillText(text, Math.round(x), Math.round(y));
}
