import type { Tiles } from "./floor";
import type { Light } from "./light";
import { hash, type Pen } from "../../shared/pen";
import { shade, type Theme } from "./themes";

const closed = (kind: string) => kind === "#" || kind === " ";

/** paintTop draws a wall from above: slates, edged with stone. */
export function paintTop(p: Pen, theme: Theme, tiles: Tiles, x: number, y: number) {
  p.box(shade(theme.roof, -7), x, y, 1, 1);
  for (let i = 0; i < 9; i++) {
    const row = Math.floor(i / 3);
    p.box(shade(theme.roof, hash(x, y, i) * 6 - 3), x + (i % 3) / 3 + ((row + y) % 2) * 0.04, y + row / 3, 0.29, 0.28);
  }
  const edge = shade(theme.wall, -2);
  if (!closed(tiles(x, y - 1))) p.box(edge, x, y, 1, 0.15);
  if (!closed(tiles(x - 1, y))) p.box(edge, x, y, 0.15, 1);
  if (!closed(tiles(x + 1, y))) {
    p.box(edge, x + 0.85, y, 0.15, 1);
    p.box("#08061040", x + 1, y, 0.22, 1);
  }
}

/**
 * paintFace draws a wall's southern side within the wall's own tiles, so that
 * it never hides anyone. It returns the light of its window, if that has one.
 */
export function paintFace(p: Pen, theme: Theme, tiles: Tiles, x: number, y: number): Light | undefined {
  if (closed(tiles(x, y + 1))) return;
  const courses = closed(tiles(x, y - 1)) ? 7 : 3;
  const [foot, height] = [y + 1, courses / 4];
  p.box(shade(theme.wall, -22), x, foot - height, 1, height);
  for (let row = 0; row < courses; row++) {
    const bricks = row % 2 ? [[0, 0.47], [0.5, 0.47]] : [[0, 0.22], [0.25, 0.47], [0.75, 0.25]];
    bricks.forEach(([left = 0, width = 0], i) =>
      p.box(shade(theme.wall, hash(x, y, row * 3 + i) * 8 - 13 + row), x + left, foot - (row + 1) / 4, width, 0.22),
    );
  }
  p.box(shade(theme.wall, 10), x, foot - height - 0.1, 1, 0.14);
  p.box("#0006", x, foot - height + 0.04, 1, 0.08);
  p.box(shade(theme.wall, -18), x, foot - 0.14, 1, 0.14);
  for (const depth of [0.12, 0.26, 0.45]) p.box("#08061030", x, foot, 1, depth);
  if (courses < 7) return;

  const middle = x + 0.5;
  if (x % 4 === 0) {
    p.box("#0005", x + 0.3, foot - height, 0.5, height);
    p.box(shade(theme.wall, 2), x + 0.3, foot - height, 0.38, height);
    p.box(shade(theme.wall, -6), x + 0.24, foot - 0.35, 0.5, 0.37);
    p.shape(shade(theme.wall, 12), x + 0.24, foot - height, middle, foot - height - 0.3, x + 0.74, foot - height);
  }
  if (x % 4 !== 2) return;
  const glass = hash(x, y, 7) > 0.3 ? theme.glass : undefined;
  p.arch(shade(theme.wall, 12), middle, foot - 0.36, 0.34, 1.22);
  p.arch(glass ?? "#15141f", middle, foot - 0.44, 0.25, 1.04);
  if (!theme.glass) {
    p.oval("#cfcab4", middle, foot - 0.62, 0.13);
    for (const eye of [-0.05, 0.05]) p.oval("#15141f", middle + eye, foot - 0.62, 0.035);
    return;
  }
  if (glass) p.arch("#fff2cc90", middle, foot - 0.44, 0.15, 0.7);
  p.line("#241820", 0.04, middle, foot - 0.44, middle, foot - 1.45);
  p.line("#241820", 0.04, x + 0.25, foot - 0.95, x + 0.75, foot - 0.95);
  return glass ? { x: middle, y: foot - 0.6, reach: 2.8, colour: glass } : undefined;
}
