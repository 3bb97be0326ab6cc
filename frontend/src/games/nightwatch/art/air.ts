import type { Point } from "./ground";
import type { View } from "./light";
import { hash, type Pen } from "../../shared/pen";
import type { Theme } from "./themes";

/** drift places the nth of many things that blow across the map and wrap around the view. */
function drift(view: View, n: number, dx: number, dy: number, margin: number): [number, number] {
  const wrap = (value: number, from: number, span: number) => from + ((((value - from) % span) + span) % span);
  return [
    wrap(hash(n, 1) * 90 + dx, view.left - margin, view.width + 2 * margin),
    wrap(hash(n, 2) * 90 + dy, view.top - margin, view.height + 2 * margin),
  ];
}

export function drawFog(p: Pen, theme: Theme, view: View, time: number) {
  // Smoothing costs much in software, and fog has no edges to smooth.
  p.c.imageSmoothingEnabled = false;
  for (let n = 0; n < 9; n++) p.glow(theme.fog, ...drift(view, n, time * (0.15 + n * 0.03), Math.sin(time * 0.2 + n), 4), 4, 0.15, 0.35);
  p.c.imageSmoothingEnabled = true;
}

export function drawMotes(p: Pen, theme: Theme, view: View, time: number) {
  for (let n = 10; n < 44; n++) {
    const [x, y] = drift(view, n, time * 0.3 + Math.sin(time * 0.8 + n) * 0.4, -time * (0.15 + hash(n, 3) * 0.4), 0.5);
    p.glow(theme.mote, x, y, 0.1, 0.55 + Math.sin(time * 2 + n) * 0.45);
  }
}

export function drawEmbers(p: Pen, { x, y }: Point, time: number) {
  for (let n = 0; n < 4; n++) {
    const rise = (time * 0.55 + hash(x, y, n)) % 1;
    p.oval("#ffc060", x + Math.sin(rise * 6 + n * 2) * 0.28 * rise, y - 0.9 - rise * 1.4, 0.04 * (1 - rise));
  }
}

export function drawRipple(p: Pen, { x, y }: Point, time: number) {
  const swell = Math.sin(time * 1.3 + hash(x, y) * 9);
  p.box("#9cc8e860", x - 0.25 + swell * 0.1, y + hash(y, x) * 0.6 - 0.35, 0.28 + swell * 0.18, 0.03);
}
