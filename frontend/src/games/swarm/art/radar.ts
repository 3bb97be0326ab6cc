import { sheet, type Context, type Pen } from "../../shared/pen";
import type { Frame, Minimap, Point } from "../scene.gen";
import { colourOf, seatColour } from "./colours";
import type { View } from "./view";

const margin = 14;

/** Radar shows what is off the screen: a map of the field, and arrows to the nearest hive and to teammates. */
export class Radar {
  #cells = "";
  #heat?: Context;

  paint(p: Pen, view: View, frame: Frame) {
    const away = ({ x, y }: Point) => Math.hypot(x - frame.cameraX, y - frame.cameraY);
    const [hive] = [...frame.hives].sort((a, b) => away(a) - away(b));
    if (hive) arrow(p, view, hive, colourOf("hive"), 13);
    for (const ship of frame.ships) arrow(p, view, ship, seatColour(ship.seat), 7);

    const scale = (190 * view.scale) / Math.max(frame.width, frame.height);
    const [width, height] = [Math.round(frame.width * scale), Math.round(frame.height * scale)];
    p.at(margin, view.height - margin - height, () => {
      p.box("#3d4f8f", -1, -1, width + 2, height + 2);
      p.c.drawImage(this.#heatOf(frame.minimap, width, height), 0, 0);
      for (const { x, y } of frame.hives) {
        p.oval(colourOf("hive"), x * scale, y * scale, 3.5);
        p.stroke("#ffe3ea", 1.2);
      }
      for (const { x, y, seat, self } of frame.ships) p.oval(seatColour(seat), x * scale, y * scale, self ? 3 : 2);
      const seen = scale / view.scale;
      p.c.beginPath();
      p.c.rect(0, 0, width, height);
      p.c.clip();
      p.c.beginPath();
      p.c.rect(view.left * scale, view.top * scale, view.width * seen, view.height * seen);
      p.stroke("#dfe9ff90", 1);
    });
  }

  #heatOf({ columns, rows, cells }: Minimap, width: number, height: number): HTMLCanvasElement {
    if (this.#heat?.canvas.width !== width) [this.#heat, this.#cells] = [sheet(width, height, false), ""];
    const c = this.#heat;
    if (cells === this.#cells) return c.canvas;
    this.#cells = cells;
    c.fillStyle = "#080a1c";
    c.fillRect(0, 0, width, height);
    c.fillStyle = colourOf("mote");
    for (let i = 0; i < cells.length; i++) {
      c.globalAlpha = Number(cells[i]) / 20;
      if (cells[i] !== "0") c.fillRect(((i % columns) * width) / columns, (Math.floor(i / columns) * height) / rows, width / columns, height / rows);
    }
    c.globalAlpha = 1;
    return c.canvas;
  }
}

function arrow(p: Pen, view: View, to: Point, colour: string, size: number) {
  if (view.sees(to)) return;
  const [x, y] = [view.width / 2, view.height / 2];
  const [dx, dy] = [view.x(to.x) - x, view.y(to.y) - y];
  // On an oval, which keeps clear of the corners' panels.
  const part = 0.8 / Math.hypot(dx / x, dy / y);
  p.at(x + dx * part, y + dy * part, () => {
    p.shape(colour, size, 0, -size, size * 0.8, -size * 0.4, 0, -size, -size * 0.8);
    p.c.closePath();
    p.stroke("#ffffff", 1);
  }, Math.atan2(dy, dx));
}
