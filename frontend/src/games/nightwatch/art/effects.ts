import type { Effect } from "../scene.gen";
import type { Ground, Point } from "./ground";
import type { Light } from "./light";
import { clamp, easeOut, turn, type Pen } from "../../shared/pen";

interface Spark extends Point {
  vx: number;
  vy: number;
  fall: number;
  life: number;
  colour: string;
}

const mostSparks = 400;
const lifetime = 0.9;
const flashSeconds = 0.1;

/** The colour and radius of the ring that an effect sends out. */
const rings: Record<string, [string, number]> = {
  kill: ["#ffb070", 1.4], slam: ["#ffd0a0", 3], heal: ["#90f0a0", 1], revive: ["#d0ffd8", 2],
  pickup: ["#b8dcff", 1.1], kindle: ["#ffd080", 4.5], open: ["#d8c8a8", 1.5],
};

/** Effects plays what happened once: sparks, rings, numbers and flashes. */
export class Effects {
  #sparks: Spark[] = [];
  #playing: (Effect & { age: number })[] = [];

  start(effect: Effect, ground: Ground) {
    this.#playing.push({ ...effect, age: 0 });
    const burst = (count: number, colour: string, speed: number, spread: number, fall: number) => {
      for (let i = 0; i < count && this.#sparks.length < mostSparks; i++) {
        const angle = effect.facing + (Math.random() - 0.5) * spread;
        const pace = speed * (0.3 + Math.random());
        const life = (fall < 0 ? 0.6 : 0.2) + Math.random() * 0.35;
        this.#sparks.push({ x: effect.x, y: effect.y - 0.45, vx: Math.cos(angle) * pace, vy: Math.sin(angle) * pace, fall, life, colour });
      }
    };
    if (effect.kind === "hit" || effect.kind === "hurt") {
      if (effect.kind === "hit") burst(10, "#ffe6a0", 11, 1.7, 4);
      burst(12, "#d8242c", 6, 2.2, 12);
      ground.stain(effect, 0.45);
    } else if (effect.kind === "kill") {
      burst(24, "#c81c28", 8, turn, 10);
      burst(22, "#ffb060", 4, turn, -7);
      ground.stain(effect, 0.95);
    } else if (effect.kind === "slam") burst(34, "#d8c0a0", 12, turn, 5);
    else burst(22, rings[effect.kind]?.[0] ?? "#ffffff", 3.5, turn, -6);
  }

  /** Whether an enemy ("hit") or a hunter ("hurt") was struck an instant ago. */
  struck(kind: "hit" | "hurt", target: number): boolean {
    return this.#playing.some((e) => e.kind === kind && e.target === target && e.age < flashSeconds);
  }

  lights(): Light[] {
    return this.#playing.filter((e) => e.age < 0.25).map(({ x, y, age }) => ({ x, y: y - 0.4, reach: 3 - age * 9, colour: "#ffe8c8" }));
  }

  step(dt: number) {
    const drag = Math.exp(-5 * dt);
    for (const spark of this.#sparks) {
      spark.x += spark.vx * dt;
      spark.y += spark.vy * dt;
      spark.vx *= drag;
      spark.vy = spark.vy * drag + spark.fall * dt;
      spark.life -= dt;
    }
    for (const effect of this.#playing) effect.age += dt;
    this.#sparks = this.#sparks.filter((spark) => spark.life > 0);
    this.#playing = this.#playing.filter((effect) => effect.age < lifetime);
  }

  draw(p: Pen) {
    for (const { x, y, vx, vy, life, colour } of this.#sparks) {
      p.line(colour, Math.min(0.07, life * 0.3), x, y, x - vx * 0.035, y - vy * 0.035);
    }
    for (const { kind, x, y, facing, age, amount, mine } of this.#playing) {
      const ring = rings[kind];
      if (ring && age < 0.5) {
        p.c.globalAlpha = 1 - age * 2;
        p.ring(ring[0], 0.18 - age * 0.3, x, y, ring[1] * easeOut(age * 2), ring[1] * easeOut(age * 2) * 0.8);
      }
      p.c.globalAlpha = 1;
      if (kind === "hit" && age < 0.14) {
        p.glow("#fff0c8", x, y - 0.5, 0.8, 0.8 - age * 5);
        p.at(x, y - 0.5, () => p.shape("#fff", -1, 0, 0, -0.08 + age / 2, 1, 0, 0, 0.08 - age / 2), facing + 1);
      }
      if (amount > 0 && (kind === "hit" || kind === "hurt" || kind === "heal")) {
        const colour = { hit: mine ? "#ffe9a8" : "#d4ccc0", hurt: "#ff6a58", heal: "#a9f0a0" }[kind];
        p.c.globalAlpha = clamp((lifetime - age) * 4);
        const size = (mine ? 22 : 16) + (age < flashSeconds ? 7 : 0);
        p.text(`${kind === "heal" ? "+" : ""}${amount}`, colour, x + Math.cos(facing) * age * 0.7, y - 1.2 - easeOut(age * 1.6) * 0.8, size, "Cinzel");
        p.c.globalAlpha = 1;
      }
    }
  }
}
