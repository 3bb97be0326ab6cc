import { hash, type Pen } from "../../shared/pen";
import { shade, type Theme } from "./themes";

/** Tiles gives the character at a place, and ' ' beyond the map. */
export type Tiles = (x: number, y: number) => string;

const sides = [[0, -1], [1, 0], [0, 1], [-1, 0]] as const;

/** floorAt is the kind of floor at a tile. Things stand on whatever is around them. */
export function floorAt(tiles: Tiles, x: number, y: number): string {
  const own = tiles(x, y);
  if (".,=~# ".includes(own)) return own;
  const around = sides.map(([dx, dy]) => tiles(x + dx, y + dy));
  const count = (kind: string) => around.filter((other) => other === kind).length;
  return count(",") >= count(".") && (count(",") > 0 || "tg".includes(own)) ? "," : ".";
}

function slab(p: Pen, theme: Theme, x: number, y: number, w: number, h: number, lighter: number) {
  p.box(shade(theme.stone, lighter + 6), x + 0.02, y + 0.02, w - 0.04, h - 0.04);
  p.box(shade(theme.stone, lighter), x + 0.04, y + 0.05, w - 0.06, h - 0.07);
}

function paving(p: Pen, theme: Theme, x: number, y: number) {
  const vary = (salt: number) => hash(x, y, salt) * 10 - 5;
  p.box(shade(theme.paving === "broken" ? theme.earth : theme.stone, theme.paving === "broken" ? -6 : -17), x, y, 1, 1);
  if (theme.paving === "chequer") {
    slab(p, theme, x, y, 1, 1, ((x + y) % 2 ? -8 : 4) + vary(0) / 3);
    p.shape(shade(theme.stone, (x + y) % 2 ? -4 : 0), x + 0.5, y + 0.25, x + 0.75, y + 0.5, x + 0.5, y + 0.75, x + 0.25, y + 0.5);
  } else if (theme.paving === "cobbles") {
    for (let i = 0; i < 12; i++) {
      const row = Math.floor(i / 3);
      const [cx, cy] = [x + ((i % 3) + (row % 2 ? 0 : 0.5)) / 3, y + (row + 0.5) / 4];
      p.oval(shade(theme.stone, vary(i) - 3), cx, cy, 0.16, 0.115, vary(i + 20) / 25);
      p.oval(shade(theme.stone, vary(i) + 2), cx - 0.02, cy - 0.025, 0.11, 0.065);
    }
  } else {
    for (const row of [0, 0.5]) {
      const cut = 0.3 + hash(x, y + row, 1) * 0.4;
      slab(p, theme, x, y + row, cut, 0.5, vary(2 + row * 2));
      if (theme.paving === "flags" || hash(x, y + row, 4) > 0.18) slab(p, theme, x + cut, y + row, 1 - cut, 0.5, vary(5 + row * 2));
    }
  }
  if (vary(30) > 3.5) p.line("#0005", 0.02, x + 0.2, y + 0.1, x + 0.4, y + 0.4, x + 0.35, y + 0.6, x + 0.5 + vary(31) / 15, y + 0.9);
}

function covering(p: Pen, theme: Theme, tiles: Tiles, x: number, y: number) {
  const { carpet } = theme;
  if (!carpet) {
    p.box("#2c1f18", x, y, 1, 1);
    for (let i = 0; i < 4; i++) p.box(shade([27, 32, 35], hash(x >> 1, y, i) * 10), x, y + i / 4, (x + i) % 2 ? 0.97 : 1, 0.22);
    return;
  }
  p.box(shade(carpet), x, y, 1, 1);
  p.at(x + 0.5, y + 0.5, () => {
    p.shape(shade(carpet, -6), 0, -0.4, 0.4, 0, 0, 0.4, -0.4, 0);
    p.shape("#c9994a70", 0, -0.1, 0.1, 0, 0, 0.1, -0.1, 0);
    for (const [dx, dy] of sides) {
      if (tiles(x + dx, y + dy) !== "=") {
        p.box(shade(carpet, -12), -0.5, -0.5, 1, 0.12);
        p.box("#c9994a", -0.5, -0.42, 1, 0.04);
      }
      p.c.rotate(Math.PI / 2);
    }
  });
}

function water(p: Pen, theme: Theme, tiles: Tiles, x: number, y: number) {
  p.box("#1f4560", x, y, 1, 1);
  if (tiles(x, y - 1) !== "~") {
    p.box("#122a3e", x, y, 1, 0.55);
    p.box(shade(theme.wall, -18), x, y, 1, 0.32);
  }
  sides.forEach(([dx, dy], i) => {
    if (tiles(x + dx, y + dy) !== "~") p.at(x + 0.5, y + 0.5, () => p.box(shade(theme.stone, 5), -0.5, -0.5, 0.97, 0.1), (i * Math.PI) / 2);
  });
}

export function paintFloor(p: Pen, theme: Theme, tiles: Tiles, x: number, y: number) {
  const kind = floorAt(tiles, x, y);
  if (kind === ".") paving(p, theme, x, y);
  else if (kind === ",") p.box(shade(theme.earth), x, y, 1, 1);
  else if (kind === "=") covering(p, theme, tiles, x, y);
  else if (kind === "~") water(p, theme, tiles, x, y);
}

/** paintLitter spills over tiles' edges, which hides the grid. */
export function paintLitter(p: Pen, theme: Theme, tiles: Tiles, x: number, y: number) {
  const kind = floorAt(tiles, x, y);
  if (kind !== "." && kind !== ",") return;
  const spot = (salt: number) => [x + hash(x, y, salt), y + hash(y, x, salt + 50)] as const;
  const luck = hash(x, y, 40);
  if (kind === ",") {
    for (let i = 0; i < 3; i++) p.oval(shade(theme.earth, hash(x, y, i + 9) * 5 - 3), ...spot(i), 0.28, 0.16);
    for (let i = 3; i < 8; i++) {
      const [gx, gy] = spot(i);
      p.line(shade(theme.earth, i % 2 ? 10 : -8), 0.025, gx - 0.07, gy - 0.1, gx, gy, gx, gy - 0.16, gx + 0.02, gy, gx + 0.09, gy - 0.11);
    }
    if (luck > 0.85) for (let i = 8; i < 11; i++) p.oval("#e6e2d4", ...spot(i), 0.035);
  } else if (luck > 0.95 && theme.paving === "cobbles") {
    p.oval("#33435ecc", ...spot(1), 0.55, 0.24);
    p.oval("#8fa6cc55", ...spot(1), 0.3, 0.04);
  } else if (luck > 0.8) {
    for (let i = 0; i < 3; i++) p.oval(shade(theme.leaves ?? theme.earth, i * 4), ...spot(i), 0.07, 0.035, i * 2);
  }
  if (luck < 0.2) p.glow("#0c0a12", ...spot(12), 1.3, 0.3, 0.7);
}
