export type Context = CanvasRenderingContext2D;

/** Pixels to a tile, for a game that draws in tiles on a context scaled by this. */
export const tile = 48;
export const turn = Math.PI * 2;

export const clamp = (value: number, low = 0, high = 1) => Math.min(high, Math.max(low, value));
export const easeOut = (part: number) => 1 - (1 - clamp(part)) ** 3;

/** hash gives a number from 0 to 1 that is the same on every PC. */
export function hash(x: number, y: number, salt = 0): number {
  let h = Math.imul(x * 64, 374761393) ^ Math.imul(y * 64, 668265263) ^ Math.imul(salt + 1, 1442695041);
  h = Math.imul(h ^ (h >>> 13), 1274126177);
  h = Math.imul(h ^ (h >>> 16), 2246822519);
  return ((h ^ (h >>> 15)) >>> 0) / 2 ** 32;
}

/** sheet makes a canvas that is not on the page. */
export function sheet(width: number, height: number, alpha = true): Context {
  return contextOf(Object.assign(document.createElement("canvas"), { width, height }), alpha);
}

export function contextOf(canvas: HTMLCanvasElement, alpha = true): Context {
  const context = canvas.getContext("2d", { alpha });
  if (!context) throw new Error("This window cannot draw on a canvas.");
  return context;
}

// A larger window stretches the picture, so that a frame costs no more.
const mostPixels = 1200 * 760;

/** fit sizes a canvas for its size on the page. */
export function fit(canvas: HTMLCanvasElement, width: number, height: number): { width: number; height: number } {
  const shrink = Math.min(1, Math.sqrt(mostPixels / (width * height)));
  const size = { width: Math.round(width * shrink), height: Math.round(height * shrink) };
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  return size;
}

const glows = new Map<string, HTMLCanvasElement>();

/** A soft disc, made once for each #rrggbb: far cheaper than a blur. */
function glowOf(colour: string): HTMLCanvasElement {
  let glow = glows.get(colour);
  if (!glow) {
    const c = sheet(64, 64);
    const fade = c.createRadialGradient(32, 32, 0, 32, 32, 32);
    ["ff", "90", "40", "14", "00"].forEach((alpha, i) => fade.addColorStop(i / 4, colour + alpha));
    c.fillStyle = fade;
    c.fillRect(0, 0, 64, 64);
    glows.set(colour, (glow = c.canvas));
  }
  return glow;
}

/** Pen draws plain shapes. Points are listed flat: x, y, x, y. */
export class Pen {
  readonly c: Context;
  /** While set, replaces every colour, which is how a struck figure flashes. */
  flash = "";

  constructor(context: Context) {
    this.c = context;
  }

  box(colour: string, x: number, y: number, width: number, height: number) {
    this.c.fillStyle = this.flash || colour;
    this.c.fillRect(x, y, width, height);
  }

  oval(colour: string, x: number, y: number, rx: number, ry = rx, tilt = 0) {
    this.c.beginPath();
    this.c.ellipse(x, y, rx, ry, tilt, 0, turn);
    this.#fill(colour);
  }

  ring(colour: string, width: number, x: number, y: number, rx: number, ry = rx, from = 0, to = turn) {
    this.c.beginPath();
    this.c.ellipse(x, y, rx, ry, 0, from, to);
    this.stroke(colour, width);
  }

  shape(colour: string, ...points: number[]) {
    this.#trace(points);
    this.#fill(colour);
  }

  /** solid is a shape with a dark outline, to stand out from the ground. */
  solid(colour: string, ...points: number[]) {
    this.#trace(points);
    this.c.closePath();
    this.stroke("#0d0a12", 0.06);
    this.#fill(colour);
  }

  line(colour: string, width: number, ...points: number[]) {
    this.#trace(points);
    this.stroke(colour, width);
  }

  /** arch is a pointed arch standing on x, y. */
  arch(colour: string, x: number, y: number, half: number, height: number) {
    const { c } = this;
    c.beginPath();
    c.moveTo(x - half, y);
    c.lineTo(x - half, y - height * 0.55);
    c.quadraticCurveTo(x - half, y - height * 0.85, x, y - height);
    c.quadraticCurveTo(x + half, y - height * 0.85, x + half, y - height * 0.55);
    c.lineTo(x + half, y);
    this.#fill(colour);
  }

  glow(colour: string, x: number, y: number, radius: number, alpha = 1, squash = 1) {
    const before = this.c.globalAlpha;
    this.c.globalAlpha = before * clamp(alpha);
    this.c.drawImage(glowOf(colour), x - radius, y - radius * squash, radius * 2, radius * 2 * squash);
    this.c.globalAlpha = before;
  }

  /** text's size is in pixels, because tiny fonts scaled up are badly spaced. */
  text(words: string, colour: string, x: number, y: number, size: number, font = '"Alegreya Sans"') {
    this.at(x, y, () => {
      const { c } = this;
      c.scale(1 / tile, 1 / tile);
      c.font = `700 ${size}px ${font}, serif`;
      c.textAlign = "center";
      c.lineJoin = "round";
      c.lineWidth = 3;
      c.strokeStyle = "#0a070c";
      c.strokeText(words, 0, 0);
      c.fillStyle = colour;
      c.fillText(words, 0, 0);
    });
  }

  /** at draws with the origin moved and turned, and undoes whatever draw sets. */
  at(x: number, y: number, draw: () => void, angle = 0) {
    this.c.save();
    this.c.translate(x, y);
    if (angle) this.c.rotate(angle);
    draw();
    this.c.restore();
  }

  stroke(colour: string, width: number) {
    this.c.strokeStyle = this.flash || colour;
    this.c.lineWidth = width;
    this.c.lineJoin = this.c.lineCap = "round";
    this.c.stroke();
  }

  #fill(colour: string) {
    this.c.fillStyle = this.flash || colour;
    this.c.fill();
  }

  #trace(points: number[]) {
    this.c.beginPath();
    for (let i = 0; i < points.length; i += 2) this.c.lineTo(points[i] ?? 0, points[i + 1] ?? 0);
  }
}
