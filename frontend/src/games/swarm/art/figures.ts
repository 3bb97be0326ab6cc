import { hash, turn, type Pen } from "../../shared/pen";

/** A figure faces right, and has a radius of 1. It may reach as far as `reach`. */
type Figure = (p: Pen, colour: string, radius: number) => void;

export const reach = 2.6;

const hull = "#120c22";

function neon(p: Pen, colour: string, width: number, ...points: number[]) {
  p.shape(hull, ...points);
  p.c.closePath();
  p.shape(colour + "38", ...points);
  p.c.closePath();
  p.stroke(colour, width);
}

const star = (count: number, far: (corner: number) => number) =>
  Array.from({ length: count }, (_, i) => [Math.cos((i * turn) / count) * far(i), Math.sin((i * turn) / count) * far(i)]).flat();

/** Draws one half, and its mirror image. */
function twice(p: Pen, draw: () => void) {
  draw();
  p.at(0, 0, () => {
    p.c.scale(1, -1);
    draw();
  });
}

function eye(p: Pen, colour: string, x: number, radius: number) {
  p.glow(colour, x, 0, radius * 3);
  p.oval("#fff3f6", x, 0, radius);
}

const capsule = (mark: (p: Pen, colour: string) => void): Figure => (p, colour) => {
  p.glow(colour, 0, 0, 2.5, 0.7);
  p.oval("#0a1424", 0, 0, 1.15);
  p.ring(colour, 0.16, 0, 0, 1.15);
  mark(p, colour);
};

export const figures: Record<string, Figure> = {
  ship(p, colour) {
    p.glow(colour, 0, 0, 2.5, 0.55);
    twice(p, () => neon(p, colour, 0.12, 0.45, 0.3, -0.35, 1.2, -1.05, 1.3, -0.6, 0.3));
    p.shape("#e9f6ff", 1.6, 0, 0.1, 0.48, -0.85, 0.36, -0.6, 0, -0.85, -0.36, 0.1, -0.48);
    p.shape(colour, 1.6, 0, 0.1, 0.48, -0.85, 0.36, -0.6, 0);
    p.oval("#0b1a33", 0.3, 0, 0.42, 0.19);
  },
  mote(p, colour) {
    p.glow(colour, 0, 0, 2.3, 0.45);
    twice(p, () => neon(p, colour, 0.13, 0.3, 0.2, -0.4, 1.2, -1.1, 0.9, -0.45, 0.15));
    neon(p, colour, 0.16, 1.15, 0, 0, 0.55, -0.9, 0, 0, -0.55);
    eye(p, colour, 0.3, 0.2);
  },
  dart(p, colour) {
    p.glow(colour, 0, 0, 2.2, 0.5);
    neon(p, colour, 0.15, 1.6, 0, -1.1, 0.95, -0.45, 0, -1.1, -0.95);
    p.line("#fff0d6", 0.12, 0.9, 0, 0, 0);
  },
  spitter(p, colour) {
    p.glow(colour, 0, 0, 2.1, 0.5);
    neon(p, colour, 0.11, ...star(12, (i) => (i % 2 ? 0.75 : 1.08)));
    neon(p, colour, 0.11, 0.2, 0.24, 1.4, 0.3, 1.4, -0.3, 0.2, -0.24);
    eye(p, "#ff7a2e", 0, 0.26);
  },
  brute(p, colour) {
    p.glow(colour, 0, 0, 1.9, 0.5);
    twice(p, () => neon(p, colour, 0.07, 0.2, 0.85, 1.05, 0.8, 1.4, 0.2, 0.7, 0.4));
    neon(p, colour, 0.09, ...star(6, () => 1));
    twice(p, () => p.line(colour, 0.05, -0.5, 0.86, -0.25, 0.4, -0.5, 0, -1, 0));
    eye(p, colour, 0.25, 0.2);
  },
  hive(p, colour) {
    p.glow(colour, 0, 0, 2, 0.55);
    neon(p, colour, 0.035, ...star(24, (i) => (i % 2 ? 0.85 : i % 4 ? 1.05 : 1.3)));
    neon(p, colour, 0.04, ...star(6, () => 0.85));
    for (let i = 0; i < 6; i++) {
      p.at(0, 0, () => p.at(0.48, 0, () => neon(p, "#ff9ab5", 0.02, ...star(6, () => 0.17))), ((i + 0.5) * turn) / 6);
    }
    eye(p, "#ffb03d", 0, 0.2);
  },
  rock(p, colour, radius) {
    const outline = star(11, (i) => 0.86 + 0.22 * hash(i, radius));
    p.shape("#1b2038", ...outline);
    p.c.closePath();
    p.stroke("#4c567d", 1.6 / radius);
    p.shape(colour + "26", ...outline.slice(10), -0.1, -0.15);
    for (let i = 0; i < 4; i++) p.oval("#11152a", hash(i, radius, 1) - 0.5, hash(i, radius, 2) - 0.5, 0.07 + 0.12 * hash(i, radius, 3));
  },
  shot(p, colour) {
    p.glow(colour, 0, 0, 2.6, 1, 0.5);
    p.shape(colour, 1.3, 0, 0.6, 0.36, -2.5, 0, 0.6, -0.36);
    p.oval("#ffffff", 0.45, 0, 0.75, 0.19);
  },
  spit(p, colour) {
    p.glow(colour, 0, 0, 2.6);
    p.oval("#2a0600", 0, 0, 1.3);
    p.oval(colour, 0, 0, 1.08);
    p.oval("#fff8e0", 0, 0, 0.62);
  },
  gem(p, colour) {
    p.glow(colour, 0, 0, 1.8, 0.5);
    p.shape(colour, 0, -0.9, 0.6, 0, 0, 0.9, -0.6, 0);
    p.shape("#fffbe0", 0, -0.9, 0, 0.1, -0.6, 0);
  },
  repair: capsule((p, colour) => {
    p.line(colour, 0.34, -0.5, 0, 0.5, 0);
    p.line(colour, 0.34, 0, -0.5, 0, 0.5);
  }),
  power: capsule((p, colour) => p.shape(colour, 0.25, -0.8, -0.5, 0.15, -0.05, 0.15, -0.25, 0.8, 0.5, -0.15, 0.05, -0.15)),
  bomb: capsule((p, colour) => p.shape(colour, ...star(16, (i) => (i % 2 ? 0.36 : 0.8)))),
};
