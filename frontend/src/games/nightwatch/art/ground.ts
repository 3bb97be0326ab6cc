import type { Level } from "../scene.gen";
import { paintFloor, paintLitter, type Tiles } from "./floor";
import type { Light } from "./light";
import { hash, Pen, sheet, tile } from "../../shared/pen";
import { sceneryOf } from "./scenery";
import { themeOf, type Theme } from "./themes";
import { paintFace, paintTop } from "./walls";

export interface Point {
  x: number;
  y: number;
}

/** Ground is all of a level that never moves, drawn once. */
export class Ground {
  readonly id: number;
  readonly theme: Theme;
  readonly width: number;
  readonly height: number;
  readonly tiles: Tiles;
  /** Draws on the ground's picture, in tiles. */
  readonly pen: Pen;
  readonly scenery: (Point & { sprite: HTMLCanvasElement })[] = [];
  readonly windows: Light[] = [];
  readonly braziers: Point[] = [];
  readonly water: Point[] = [];

  constructor({ id, rows, theme: name }: Level) {
    const theme = (this.theme = themeOf(name));
    const tiles = (this.tiles = (x, y) => rows[y]?.[x] ?? " ");
    this.id = id;
    this.width = Math.max(1, ...rows.map((row) => row.length));
    this.height = rows.length;
    const p = (this.pen = new Pen(sheet(this.width * tile, this.height * tile)));
    p.c.scale(tile, tile);

    const each = (visit: (x: number, y: number, kind: string) => void) =>
      rows.forEach((row, y) => [...row].forEach((kind, x) => visit(x, y, kind)));
    const sprites = new Map<string, HTMLCanvasElement | undefined>();
    each((x, y) => paintFloor(p, theme, tiles, x, y));
    each((x, y) => paintLitter(p, theme, tiles, x, y));
    each((x, y, kind) => kind === "#" && paintTop(p, theme, tiles, x, y));
    each((x, y, kind) => {
      const middle = { x: x + 0.5, y: y + 0.5 };
      const light = kind === "#" && paintFace(p, theme, tiles, x, y);
      if (light) this.windows.push(light);
      if (kind === "*") this.braziers.push(middle);
      if (kind === "~" && tiles(x, y - 1) === "~") this.water.push(middle);
      const variant = Math.floor(hash(x, y) * 4);
      if (!sprites.has(kind + variant)) sprites.set(kind + variant, sceneryOf(kind, theme, variant));
      const sprite = sprites.get(kind + variant);
      if (sprite) this.scenery.push({ ...middle, sprite });
    });
    this.#fadeEdges();
  }

  /** The roofs sink into the night, where they would end at a line. */
  #fadeEdges() {
    const { pen, width, height } = this;
    pen.c.globalCompositeOperation = "destination-out";
    pen.c.lineJoin = "miter";
    pen.c.strokeStyle = "#00000048";
    for (let i = 1; i <= 8; i++) {
      pen.c.lineWidth = i / 4;
      pen.c.strokeRect(0, 0, width, height);
    }
    pen.c.globalCompositeOperation = "source-over";
  }

  /** stain leaves blood until the map is left. */
  stain({ x, y }: Point, size: number) {
    for (let i = 0; i < 6; i++) {
      const [sx, sy] = [x + (Math.random() - 0.5) * size * 2, y + (Math.random() - 0.5) * size * 1.4];
      const radius = size * (0.06 + Math.random() * 0.22);
      if (".,=".includes(this.tiles(Math.floor(sx), Math.floor(sy)))) this.pen.oval("#640e1670", sx, sy, radius, radius * 0.6);
    }
  }
}
