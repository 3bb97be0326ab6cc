import { hash, Pen, sheet } from "../../shared/pen";
import type { Frame } from "../scene.gen";
import type { View } from "./view";

const side = 1400;
const gridEvery = 160;
const clouds = ["#27207a", "#0d4a70", "#4a1668", "#142a78"];
/** Stars nearer than the nebula: how fast they pass, how many there are, their size and their colour. */
const layers = [[0.25, 90, 1, "#8fa3d9"], [0.5, 36, 2, "#7f96d6"]] as const;

const wrap = (value: number, size: number) => ((value % size) + size) % size;

/** Sky is all that lies behind the game. Each layer passes at its own speed. */
export class Sky {
  #nebula = nebula();
  #planet = planet();

  paint(p: Pen, view: View, frame: Frame) {
    const [left, top] = [view.left * view.scale, view.top * view.scale];
    for (let x = -Math.round(wrap(left * 0.08, side)); x < view.width; x += side) {
      for (let y = -Math.round(wrap(top * 0.08, side)); y < view.height; y += side) p.c.drawImage(this.#nebula, x, y);
    }
    const past = (camera: number, size: number) => (camera - size / 2) * view.scale * 0.14;
    const x = view.width * 0.74 - past(frame.cameraX, frame.width) - this.#planet.width / 2;
    const y = view.height * 0.36 - past(frame.cameraY, frame.height) - this.#planet.height / 2;
    p.c.drawImage(this.#planet, Math.round(x), Math.round(y));
    for (const [speed, count, size, colour] of layers) {
      p.c.fillStyle = colour;
      for (let i = 0; i < count; i++) {
        p.c.fillRect(wrap(hash(i, size) * side - left * speed, side), wrap(hash(i, size, 1) * side - top * speed, side), size, size);
      }
    }
    field(p, view, frame);
  }
}

/** The grid gives a sense of speed, and a fence marks where the field ends. */
function field(p: Pen, view: View, frame: Frame) {
  const step = gridEvery * view.scale;
  for (let x = wrap(view.x(0), step); x < view.width; x += step) p.box("#6f8cff14", Math.round(x), 0, 1, view.height);
  for (let y = wrap(view.y(0), step); y < view.height; y += step) p.box("#6f8cff14", 0, Math.round(y), view.width, 1);
  for (const [colour, width] of [["#4de1ff18", 22], ["#4de1ff40", 8], ["#bff3ff", 2]] as const) {
    for (const x of [0, frame.width]) p.box(colour, view.x(x) - width / 2, view.y(0), width, frame.height * view.scale);
    for (const y of [0, frame.height]) p.box(colour, view.x(0), view.y(y) - width / 2, frame.width * view.scale, width);
  }
}

/** A square that meets itself at every edge. Its clouds are drawn small and stretched, which is quicker. */
function nebula(): HTMLCanvasElement {
  const small = side / 4;
  const mist = new Pen(sheet(small, small));
  mist.box("#050612", 0, 0, small, small);
  for (let i = 0; i < 70; i++) {
    const radius = 14 + 85 * hash(i, 2) ** 2;
    for (const dx of [-small, 0, small]) {
      for (const dy of [-small, 0, small]) {
        mist.glow(clouds[i % clouds.length] ?? "", hash(i, 0) * small + dx, hash(i, 1) * small + dy, radius, 0.42, 0.7);
      }
    }
  }
  const p = new Pen(sheet(side, side, false));
  p.c.drawImage(mist.c.canvas, 0, 0, side, side);
  for (let i = 0; i < 900; i++) {
    p.c.globalAlpha = 0.15 + 0.6 * hash(i, 5) ** 3;
    p.box(i % 5 ? "#c9d6ff" : "#ffd9b8", Math.floor(hash(i, 3) * side), Math.floor(hash(i, 4) * side), 1, 1);
  }
  return p.c.canvas;
}

function planet(): HTMLCanvasElement {
  const p = new Pen(sheet(460, 300));
  const { c } = p;
  const rings = (from: number) => {
    for (let i = 0; i < 5; i++) p.ring(i % 2 ? "#6a7cc433" : "#6a7cc41c", 6, 0, 0, 160 + i * 12, 32 + i * 3.5, from, from + Math.PI);
  };
  c.translate(230, 150);
  c.rotate(-0.3);
  p.glow("#2f6fd0", -8, -8, 140, 0.9);
  rings(Math.PI);
  p.at(0, 0, () => {
    p.oval("#1f3b78", 0, 0, 100);
    c.clip();
    for (let i = 0; i < 16; i++) p.oval(i % 2 ? "#3c6bb030" : "#14204f50", 0, hash(i, 7) * 200 - 100, 130, 2 + hash(i, 8) * 9);
    const night = c.createRadialGradient(-45, -50, 20, -25, -25, 135);
    night.addColorStop(0, "#06071600");
    night.addColorStop(1, "#060716f5");
    c.fillStyle = night;
    c.fillRect(-100, -100, 200, 200);
  });
  rings(0);
  return c.canvas;
}
