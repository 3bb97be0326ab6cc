import type { Tiles } from "./floor";
import { sheet, tile, turn, type Context } from "../../shared/pen";

export interface Light {
  x: number;
  y: number;
  reach: number;
  /** As #rrggbb. */
  colour: string;
  /** A flame flickers, and walls and scenery cast its shadows. */
  flame?: boolean;
}

/** View is the part of the map on screen, in tiles. */
export interface View {
  left: number;
  top: number;
  width: number;
  height: number;
}

// Light is worked out at a sixth of the resolution, which also softens the shadows.
const coarse = 6;
const rays = 200;
const girth: Record<string, number> = { o: 0.34, t: 0.2, g: 0.22, c: 0.42 };

/** cast is how far a ray gets. It sinks into the wall that stops it, to light that wall. */
function cast(tiles: Tiles, { x, y, reach }: Light, dx: number, dy: number): number {
  let [column, row] = [Math.floor(x), Math.floor(y)];
  let nextX = dx ? (column + Number(dx > 0) - x) / dx : Infinity;
  let nextY = dy ? (row + Number(dy > 0) - y) / dy : Infinity;
  for (;;) {
    const far = Math.min(nextX, nextY);
    if (far >= reach) return reach;
    const sideways = nextX < nextY;
    if (sideways) [column, nextX] = [column + Math.sign(dx), nextX + 1 / Math.abs(dx)];
    else [row, nextY] = [row + Math.sign(dy), nextY + 1 / Math.abs(dy)];
    const kind = tiles(column, row);
    if (kind === "#") {
      if (sideways || dy > 0) return far + 0.3;
      const face = "# ".includes(tiles(column, row - 1)) ? 1.8 : 0.85;
      return Math.min(reach, far + Math.min(3, face / -dy));
    }
    const [ox, oy] = [column + 0.5 - x, row + 0.5 - y];
    if (Math.abs(ox * dy - oy * dx) < (girth[kind] ?? 0)) return ox * dx + oy * dy + 0.45;
  }
}

/** Darkness dims whatever no light reaches. */
export class Darkness {
  #layer = sheet(1, 1);

  paint(onto: Context, tiles: Tiles, view: View, lights: Light[], night: string, time: number) {
    const c = this.#layer;
    const scale = tile / coarse;
    const [width, height] = [Math.ceil(view.width * scale), Math.ceil(view.height * scale)];
    if (c.canvas.width !== width || c.canvas.height !== height) Object.assign(c.canvas, { width, height });
    c.resetTransform();
    c.globalCompositeOperation = "source-over";
    c.fillStyle = night;
    c.fillRect(0, 0, width, height);

    c.setTransform(scale, 0, 0, scale, -view.left * scale, -view.top * scale);
    c.globalCompositeOperation = "screen";
    lights.forEach((light, index) => {
      const { x, y, colour, flame } = light;
      if (x + light.reach < view.left || x - light.reach > view.left + view.width) return;
      if (y + light.reach < view.top || y - light.reach > view.top + view.height) return;
      const flicker = flame ? 0.02 * Math.sin(time * 9 + index * 2) + 0.015 * Math.sin(time * 17 + index) : 0;
      const fade = c.createRadialGradient(x, y, 0, x, y, light.reach * (0.96 + flicker));
      ["ff", "e0", "90", "38", "00"].forEach((alpha, i) => fade.addColorStop(i / 4, colour + alpha));
      c.fillStyle = fade;
      c.beginPath();
      if (!flame) c.arc(x, y, light.reach, 0, turn);
      for (let i = 0; flame && i < rays; i++) {
        const [dx, dy] = [Math.cos((i * turn) / rays), Math.sin((i * turn) / rays)];
        const far = cast(tiles, light, dx, dy);
        c.lineTo(x + dx * far, y + dy * far);
      }
      c.fill();
    });

    c.resetTransform();
    c.globalCompositeOperation = "source-over";
    const corner = Math.hypot(width, height) / 2;
    const vignette = c.createRadialGradient(width / 2, height / 2, corner * 0.45, width / 2, height / 2, corner);
    vignette.addColorStop(0, "#04030a00");
    vignette.addColorStop(1, "#04030aa8");
    c.fillStyle = vignette;
    c.fillRect(0, 0, width, height);

    onto.globalCompositeOperation = "multiply";
    onto.drawImage(c.canvas, view.left, view.top, width / scale, height / scale);
    onto.globalCompositeOperation = "source-over";
  }
}
