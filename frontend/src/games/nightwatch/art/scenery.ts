import { hash, Pen, sheet, tile } from "../../shared/pen";
import { shade, type Theme } from "./themes";

type Draw = (p: Pen, theme: Theme, variant: number) => void;

const pillar: Draw = (p, { wall }) => {
  p.solid(shade(wall, -6), -0.44, 0.38, 0.44, 0.38, 0.44, 0, -0.44, 0);
  p.solid(shade(wall, 2), -0.3, 0.1, 0.3, 0.1, 0.27, -1.35, -0.27, -1.35);
  p.box("#0004", 0.1, -1.35, 0.19, 1.45);
  for (const x of [-0.17, -0.03]) p.line("#fff3", 0.04, x, 0, x, -1.25);
  p.solid(shade(wall, -3), -0.3, -1.25, 0.3, -1.25, 0.42, -1.45, -0.42, -1.45);
  p.solid(shade(wall, 12), -0.42, -1.45, 0.42, -1.45, 0.38, -1.75, -0.38, -1.75);
};

const tree: Draw = (p, { leaves }, variant) => {
  const branch = (x: number, y: number, angle: number, depth: number, salt: number) => {
    const length = 0.2 + depth * 0.11;
    const [ex, ey] = [x + Math.sin(angle) * length, y - Math.cos(angle) * length];
    p.line(depth > 2 ? "#54433a" : "#6a584c", 0.025 + depth * depth * 0.015, x, y, ex, ey);
    if (depth > 0) for (const side of [0, 1]) branch(ex, ey, angle + (side * 2 - 1) * (0.2 + hash(variant, salt, side) * 0.5), depth - 1, salt * 2 + side);
    if (!leaves || depth > 1) return;
    for (let i = 0; i < 7; i++) p.oval(shade(leaves, i * 3 - 10), ex + hash(salt, i) * 0.44 - 0.22, ey + 0.2 - i * 0.05, 0.15, 0.09, i);
  };
  p.solid("#463730", -0.42, 0.3, -0.14, -0.1, 0.14, -0.1, 0.42, 0.32, 0, 0.22);
  branch(0, 0.1, variant * 0.08 - 0.12, 4, 1);
};

const grave: Draw = (p, { stone, earth }, variant) => {
  p.oval(shade(earth, -10), 0, 0.28, 0.36, 0.2);
  p.c.rotate(variant * 0.07 - 0.1);
  if (variant % 2) {
    p.solid(shade(stone, 10), -0.1, 0.2, -0.1, -0.4, -0.33, -0.4, -0.33, -0.58, -0.1, -0.58, -0.1, -0.85, 0.1, -0.85, 0.1, -0.58, 0.33, -0.58, 0.33, -0.4, 0.1, -0.4, 0.1, 0.2);
    p.ring(shade(stone, 2), 0.05, 0, -0.49, 0.21);
  } else {
    p.arch(shade(stone, -24), 0.05, 0.2, 0.33, 0.95);
    p.arch(shade(stone, 8), 0, 0.2, 0.3, 0.92);
    for (const y of [-0.34, -0.22, -0.1]) p.line(shade(stone, -16), 0.035, -0.14, y, 0.14, y);
  }
  p.solid(shade(stone, -8), -0.35, 0.12, 0.35, 0.12, 0.35, 0.25, -0.35, 0.25);
};

const crates: Draw = (p, _, variant) => {
  const crate = () => {
    p.solid("#7a5734", -0.44, 0.42, 0.44, 0.42, 0.44, -0.55, -0.44, -0.55);
    p.box("#a67c4c", -0.44, -0.55, 0.88, 0.36);
    for (const x of [-0.22, 0, 0.22]) p.line("#0004", 0.02, x, -0.55, x, 0.42);
    p.line("#956c40", 0.08, -0.38, 0.36, 0.38, -0.13, -0.38, -0.13, -0.38, 0.36, 0.38, 0.36, 0.38, -0.13);
  };
  crate();
  if (variant % 2) return;
  p.c.transform(0.6, 0.04, 0, 0.6, 0.06, -0.55);
  crate();
};

const brazier: Draw = (p) => {
  for (const x of [-0.3, 0, 0.3]) p.line("#2e2830", 0.07, x / 3, -0.2, x, x ? 0.26 : 0.36);
  p.solid("#4c4146", -0.4, -0.45, 0.4, -0.45, 0.22, -0.1, -0.22, -0.1);
  p.oval("#ff7a2a", 0, -0.45, 0.35, 0.11);
};

const kinds: Record<string, Draw> = { o: pillar, t: tree, g: grave, c: crates, "*": brazier };

/** A sprite's extent in tiles around the middle of its tile. */
export const spriteBox = { left: -1.5, top: -2.5, width: 3, height: 3.25 };

/** sceneryOf draws what stands on a kind of tile, if anything does. */
export function sceneryOf(kind: string, theme: Theme, variant: number): HTMLCanvasElement | undefined {
  const draw = kinds[kind];
  if (!draw) return;
  const p = new Pen(sheet(spriteBox.width * tile, spriteBox.height * tile));
  p.c.scale(tile, tile);
  p.c.translate(-spriteBox.left, -spriteBox.top);
  p.glow("#05040a", 0.05, 0.3, 0.85, 0.9, 0.5);
  draw(p, theme, variant);
  return p.c.canvas;
}
