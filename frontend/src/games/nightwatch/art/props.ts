import type { Prop } from "../scene.gen";
import type { Tiles } from "./floor";
import type { Light } from "./light";
import type { Pen } from "../../shared/pen";

/** drawFlame draws a fire standing on x, y. */
export function drawFlame(p: Pen, x: number, y: number, size: number, time: number) {
  const sway = (phase: number) => Math.sin(time * 9 + x * 3 + phase) * 0.1 + Math.sin(time * 15 + phase * 2) * 0.05;
  p.glow("#ff9a3c", x, y - size * 0.4, size * 1.9, 0.55);
  p.at(x, y, () => {
    p.c.scale(size, size);
    for (const colour of ["#f0561e", "#ffae38", "#fff4c4"]) {
      p.shape(colour, -0.25, 0.05, -0.42, -0.2, -0.3 + sway(1), -0.7, -0.14, -0.48, sway(0), -1.1 + sway(3), 0.16, -0.52, 0.32 + sway(2), -0.76, 0.42, -0.2, 0.25, 0.05);
      p.c.scale(0.66, 0.66);
    }
  });
}

function lamp(p: Pen, on: boolean) {
  p.oval("#4c4650", 0, 0.2, 0.56, 0.28);
  p.oval("#8c8488", 0, 0.12, 0.5, 0.24);
  p.solid("#3c343c", -0.2, 0.14, -0.06, -0.15, -0.05, -1.05, 0.05, -1.05, 0.06, -0.15, 0.2, 0.14);
  for (const side of [-1, 1]) p.ring("#b08c48", 0.035, side * 0.14, -0.88, 0.09);
  p.solid(on ? "#ffd888" : "#566680", -0.15, -1.05, -0.25, -1.55, 0.25, -1.55, 0.15, -1.05);
  p.solid("#a07c3c", -0.33, -1.55, -0.06, -1.76, 0, -1.95, 0.06, -1.76, 0.33, -1.55);
  for (const x of [-0.36, 0.3, 0.4]) p.box("#f0e6d0", x, x / 5 - 0.06, 0.06, 0.18);
}

function lever(p: Pen, on: boolean) {
  p.at(0, 0, () => {
    p.line("#b4b0b8", 0.08, 0, 0, 0, -0.75);
    p.oval(on ? "#8fd080" : "#e8483a", 0, -0.78, 0.12);
  }, on ? 0.75 : -0.75);
  p.oval("#b8903c", 0, 0, 0.22);
  p.solid("#726c78", -0.38, 0.3, -0.3, -0.02, 0.3, -0.02, 0.38, 0.3);
}

/** open runs from 0 to 1 as the bars sink. A gate in a north-south wall is seen at a slant. */
function gate(p: Pen, { kind, x, y }: Prop, tiles: Tiles, open: number) {
  const isWall = (dy: number) => tiles(Math.floor(x), Math.floor(y) + dy) === "#";
  const metal = kind === "door" ? "#c09a52" : "#9296a4";
  const height = 1.35 * (1 - open) + 0.05;
  if (isWall(-1) || isWall(1)) p.c.transform(0.8, 0.7, 0, 1, 0, -0.15);
  p.box("#1c1820", -0.5, 0.22, 1, 0.16);
  if (kind === "door") p.box("#54341e", -0.5, 0.3 - height * 0.85, 1, height * 0.85);
  for (const bar of [-0.4, -0.2, 0, 0.2, 0.4]) p.solid(metal, bar - 0.035, 0.3, bar - 0.035, 0.3 - height, bar, 0.18 - height, bar + 0.035, 0.3 - height, bar + 0.035, 0.3);
  for (const part of [0.25, 0.75]) p.box(metal, -0.5, 0.3 - height * part, 1, 0.07);
}

function npc(p: Pen, time: number) {
  p.oval("#0006", 0, 0.18, 0.45, 0.17);
  p.line("#7a5a36", 0.06, 0.42, 0.18, 0.44, -1.3, 0.56, -1.42, 0.66, -1.28);
  p.solid("#ffe9ac", 0.58, -1.24, 0.74, -1.24, 0.72, -1.02, 0.6, -1.02);
  p.c.scale(1, 1 + Math.sin(time * 1.6) * 0.015);
  p.solid("#4c5c94", -0.2, -0.8, 0.2, -0.8, 0.42, -0.5, 0.27, -0.4, 0.36, 0.18, -0.4, 0.18);
  p.solid("#d8d0c4", -0.32, -0.58, -0.16, -0.86, 0.16, -0.86, 0.3, -0.58, 0, -0.36);
  p.arch("#5c6ca8", 0, -0.7, 0.23, 0.56);
  p.oval("#1c1828", 0.02, -0.9, 0.15, 0.17);
  p.oval("#ecd0b4", 0.03, -0.86, 0.11, 0.12);
}

export function drawProp(p: Pen, prop: Prop, tiles: Tiles, open: number, time: number) {
  p.at(prop.x, prop.y, () => {
    if (prop.kind === "lamp") lamp(p, prop.on);
    else if (prop.kind === "lever") lever(p, prop.on);
    else if (prop.kind === "door" || prop.kind === "shortcut") gate(p, prop, tiles, open);
    else if (prop.kind === "npc") npc(p, time);
    else if (prop.kind === "item") p.solid("#9c7444", -0.22, 0.2, -0.26, 0, -0.07, -0.15, -0.13, -0.27, 0.13, -0.27, 0.07, -0.15, 0.26, 0, 0.22, 0.2);
  });
}

function sparkle(p: Pen, colour: string, x: number, y: number, size: number) {
  const waist = size / 5;
  p.glow(colour, x, y, size * 2.2, 0.7);
  p.at(x, y, () => p.shape("#fffdf0", 0, -size, waist, -waist, size, 0, waist, waist, 0, size, -waist, waist, -size, 0, -waist, -waist));
}

/** drawPropGlow is what shows above the darkness. */
export function drawPropGlow(p: Pen, { kind, x, y, on }: Prop, time: number) {
  const pulse = Math.sin(time * 3 + x);
  if (kind === "lamp" && on) {
    p.glow("#ffd080", x, y - 1.3, 1.3, 0.55);
    drawFlame(p, x, y - 1.12, 0.34, time);
  } else if (kind === "lamp") p.glow("#9cc0ff", x, y - 1.3, 0.5, 0.5 + pulse * 0.2);
  else if (kind === "item") sparkle(p, "#b8dcff", x, y - 0.4 + pulse * 0.05, 0.24 + pulse * 0.04);
  else if (kind === "lever" && !on) p.glow("#ff7050", x - 0.53, y - 0.57, 0.4, 0.6 + pulse * 0.2);
  else if (kind === "npc") {
    p.glow("#ffc66e", x + 0.66, y - 1.12, 0.5, 0.8);
    if (on) sparkle(p, "#ffd070", x, y - 1.6 + pulse * 0.06, 0.17);
  } else if (kind === "exit") {
    p.glow("#a8c8ff", x, y, 1.1, 0.5);
    for (const phase of [0, 0.33, 0.66]) {
      const rise = (time * 0.4 + phase) % 1;
      p.c.globalAlpha = (1 - rise) * 0.8;
      p.ring("#d8e8ff", 0.035, x, y + 0.1 - rise * 0.9, 0.48 - rise * 0.12, 0.2);
    }
    p.c.globalAlpha = 1;
  }
}

export function lightOf({ kind, x, y, on }: Prop): Light[] {
  if (kind === "lamp" && on) return [{ x, y, reach: 7.5, colour: "#ffcf8a", flame: true }];
  if (kind === "npc") return [{ x, y: y - 0.4, reach: 3, colour: "#ffc880" }];
  return [{ x, y: y - 0.3, reach: kind === "exit" ? 3 : 1.9, colour: "#8098c8" }];
}
