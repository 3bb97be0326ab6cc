import type { Enemy } from "../scene.gen";
import { easeOut, type Pen } from "../../shared/pen";

/** Motion is a pose as numbers. raise is 1 at the top of a wind-up and -1 once the blow has landed. */
interface Motion {
  step: number;
  raise: number;
  time: number;
  enraged: boolean;
}

/** Each is drawn facing right, with its feet at the origin. */
interface Beast {
  draw: (p: Pen, motion: Motion) => void;
  height: number;
  eye: readonly [x: number, y: number, colour: string];
}

function legs(p: Pen, colour: string, width: number, apart: number, hip: number, step: number) {
  for (const leg of [-1, 1]) p.line(colour, width, leg * apart, -hip, leg * (apart + step * 0.1) + 0.06, -hip / 2, leg * (apart + step * 0.18), 0);
}

function husk(p: Pen, { step, raise }: Motion) {
  legs(p, "#4d4a40", 0.11, 0.09, 0.45, step);
  p.solid("#77775a", -0.26, -0.8, -0.05, -1.02, 0.22, -0.9, 0.24, -0.28, 0.12, -0.38, 0.03, -0.2, -0.1, -0.36, -0.2, -0.2, -0.32, -0.34);
  p.shape("#55543f", -0.26, -0.8, -0.08, -0.85, -0.1, -0.36, -0.2, -0.2, -0.32, -0.34);
  for (const y of [-0.74, -0.65, -0.56]) p.line("#cfcdb0", 0.035, 0.02, y, 0.18, y + 0.02);
  p.solid("#5e5d48", -0.04, -0.95, -0.06, -1.26, 0.24, -1.22, 0.4, -1.02, 0.3, -0.82);
  p.solid("#cfd2b4", 0.13, -1.1, 0.35, -1.08, 0.33, -0.82, 0.2, -0.82);
  p.box("#1a1012", 0.22, -0.93, 0.1, 0.08);
  p.at(0.02, -0.78, () => {
    p.line("#b4b89a", 0.09, 0, 0, 0.22, 0.07, 0.48, 0);
    p.solid("#a89a92", 0.45, -0.04, 0.9, -0.06, 0.92, 0.18, 0.55, 0.15);
    p.line("#8a2420", 0.05, 0.62, 0.14, 0.88, 0.16);
  }, raise > 0 ? 0.9 - raise * 3 : 0.9 + raise * 0.6 + step * 0.15);
}

function hound(p: Pen, { step, raise, time }: Motion) {
  const crouch = Math.max(0, raise) * 0.14;
  for (const x of [-0.36, 0.26]) p.at(x, 0, () => legs(p, "#4c3c3c", 0.08, 0.05, 0.4, raise < 0 ? x * 5 : step * Math.sign(x) * 1.3));
  p.c.translate(0, crouch);
  p.line("#6b5550", 0.07, -0.45, -0.5, -0.68, -0.55, -0.82, -0.72 + Math.sin(time * 7) * 0.08);
  p.solid("#7d625a", -0.52, -0.5, -0.36, -0.64, -0.26, -0.6, -0.18, -0.78, -0.08, -0.66, 0.02, -0.88, 0.1, -0.72, 0.22, -0.88, 0.4, -0.62, 0.34, -0.3, 0.05, -0.27, -0.22, -0.42, -0.46, -0.32);
  for (const x of [-0.06, 0.04, 0.14]) p.line("#c8b4a0", 0.03, x, -0.58, x - 0.03, -0.38);
  const gape = 0.05 + Math.abs(raise) * 0.16;
  p.solid("#6e1c22", 0.4, -0.52, 0.74, -0.5, 0.72, -0.42 + gape, 0.4, -0.38);
  p.solid("#94776c", 0.3, -0.5, 0.32, -0.92, 0.46, -0.72, 0.6, -0.68, 0.84, -0.56, 0.8, -0.48);
  p.shape("#fff6e0", 0.55, -0.49, 0.6, -0.38, 0.65, -0.49, 0.72, -0.37, 0.77, -0.49);
}

function wisp(p: Pen, { raise, time }: Motion) {
  const sway = (phase: number) => Math.sin(time * 5 + phase) * 0.08;
  p.c.translate(0, Math.sin(time * 2.5) * 0.05);
  p.shape("#7fdcf070", -0.3, -0.95, 0.3, -0.95, 0.32, -0.4, 0.14 + sway(0), -0.15, 0.02, -0.38, -0.2 + sway(1), -0.02, -0.22, -0.4, -0.55 + sway(2), -0.25);
  p.shape("#c8f6ffc0", -0.2, -0.95, 0.22, -0.95, 0.14, -0.5, -0.16 + sway(1), -0.25);
  p.arch("#dcfaff", 0.02, -0.8, 0.25, 0.6);
  p.oval("#10283c", 0.08, -1.02, 0.15, 0.18);
  for (const arm of [-1, 1]) p.line("#dcfaff", 0.05, arm * 0.2, -0.8, arm * 0.4, -0.68 - raise * 0.25, arm * 0.48, -0.75 - raise * 0.5);
  if (raise > 0) p.glow("#b8f4ff", 0, -1.55, 0.15 + raise * 0.45);
}

function brute(p: Pen, { step, raise }: Motion) {
  legs(p, "#3c3034", 0.25, 0.22, 0.55, step * 0.7);
  p.line("#9c7c6c", 0.24, -0.5, -1.25, -0.7, -0.9, -0.62, -0.55);
  p.solid("#b08e7c", -0.62, -1.3, -0.3, -1.62, 0.3, -1.6, 0.6, -1.25, 0.52, -0.7, 0.38, -0.42, -0.4, -0.42, -0.52, -0.8);
  p.solid("#5e4030", -0.22, -1.15, 0.36, -1.15, 0.48, -0.3, -0.34, -0.3);
  p.oval("#7c1c1c", 0.14, -0.68, 0.14, 0.2, 0.5);
  p.line("#32262a", 0.08, -0.42, -1.48, 0.46, -0.8);
  p.solid("#6c6c78", -0.7, -1.22, -0.62, -1.52, -0.66, -1.78, -0.46, -1.6, -0.36, -1.82, -0.24, -1.55, -0.26, -1.25);
  p.solid("#80808c", -0.04, -1.35, -0.04, -1.75, 0.18, -1.9, 0.42, -1.75, 0.42, -1.3);
  p.box("#140c10", 0.06, -1.66, 0.36, 0.11);
  p.at(0.35, -1.15, () => {
    p.line("#5a4028", 0.1, 0.3, 0, 1.15, 0);
    p.line("#b8957f", 0.24, 0, 0, 0.45, 0);
    p.solid("#8a8a94", 0.92, -0.32, 1.34, -0.32, 1.34, 0.32, 0.92, 0.32);
    p.box("#0004", 0.92, 0.12, 0.42, 0.2);
  }, raise > 0 ? 0.75 - raise * 2.2 : 0.75 + step * 0.08);
}

function boss(p: Pen, { step, raise, time, enraged }: Motion) {
  const hem = Array.from({ length: 11 }, (_, i) => [1.05 - i * 0.22 + Math.sin(time * 3 + i) * 0.05, i % 2 ? -0.22 : 0.08]).flat();
  p.ring(enraged ? "#ff6a3c" : "#c9a04e", 0.06, 0.1, -2.6, 0.68);
  p.line("#b8ae9c", 0.13, -0.7, -2, -1.2, -1.5, -1.12, -0.9 + step * 0.1);
  for (const claw of [-0.14, 0, 0.14]) p.line("#e0d8c4", 0.05, -1.12, -0.9 + step * 0.1, -1.1 + claw, -0.55 + step * 0.1);
  p.solid("#43304e", -0.8, -2.1, -0.3, -2.45, 0.45, -2.45, 0.8, -2.05, 0.7, -1.1, ...hem, -0.75, -1.1);
  p.shape("#8e1e30", -0.12, -2.2, 0.36, -2.2, 0.52, -0.1, 0.15, 0.05, -0.26, -0.1);
  for (const x of [-0.19, 0.44]) p.line("#c9a04e", 0.04, x * 0.7, -2.1, x * 1.2, -0.1);
  p.oval("#1a1018", 0.12, -1.5, 0.27, 0.36);
  p.glow(enraged ? "#ff5a2a" : "#ffb050", 0.12, -1.5, 0.45);
  for (const y of [-1.7, -1.53, -1.36]) p.line("#e0d8c4", 0.055, -0.14, y - 0.05, 0.12, y + 0.04, 0.38, y - 0.05);
  p.solid("#2c2234", -1.1, -1.85, -0.85, -2.15, -1.05, -2.5, -0.6, -2.4, -0.5, -2.7, 0.1, -2.4, 0.65, -2.7, 0.72, -2.38, 1.1, -2.42, 0.92, -2.1, 1.05, -1.82, 0.55, -1.95, 0.12, -1.82, -0.5, -1.95);
  for (const side of [-1, 1]) {
    p.line("#d6ccb4", 0.08, 0.14 + side * 0.18, -2.8, 0.14 + side * 0.5, -3.05, 0.14 + side * 0.58, -3.5);
    p.line("#d6ccb4", 0.055, 0.14 + side * 0.26, -3.3, 0.14 + side * 0.4, -2.98, 0.14 + side * 0.86, -3.18);
  }
  p.solid("#ece4d0", -0.14, -2.78, 0.14, -2.92, 0.42, -2.78, 0.42, -2.48, 0.2, -2, -0.1, -2.48);
  for (const x of [0.03, 0.28]) p.oval("#14080c", x, -2.6, 0.09, 0.11);
  p.at(0.7, -1.95, () => {
    p.line("#b8ae9c", 0.14, 0, 0, 0.4, 0.1, 0.75, 0);
    for (const x of [0.82, 0.96]) p.ring("#8c8490", 0.04, x, 0, 0.09, 0.05);
    p.solid("#b8883c", 1.04, -0.14, 1.2, -0.32, 1.65, -0.38, 1.9, -0.58, 1.9, 0.58, 1.65, 0.38, 1.2, 0.32, 1.04, 0.14);
    p.line("#f0cc7c", 0.07, 1.22, -0.2, 1.62, -0.26, 1.8, -0.4);
    p.line("#6a4820", 0.05, 1.68, -0.36, 1.68, 0.36);
    p.oval("#3a2814", 1.9, 0, 0.1, 0.55);
  }, raise > 0 ? 1.1 - raise * 2.3 : 1.1 + raise * 0.3 + Math.sin(time * 2) * 0.07);
}

const common: Beast = { draw: husk, height: 1.3, eye: [0.25, -1.02, "#ffc040"] };
const beasts: Record<string, Beast> = {
  husk: common,
  hound: { draw: hound, height: 0.95, eye: [0.54, -0.62, "#ff4a30"] },
  wisp: { draw: wisp, height: 1.45, eye: [0.08, -1.03, "#8cf0ff"] },
  brute: { draw: brute, height: 1.95, eye: [0.26, -1.6, "#ff7a30"] },
  boss: { draw: boss, height: 3.5, eye: [0.155, -2.6, "#ff4030"] },
};

function raiseOf({ pose, body }: Enemy): number {
  if (pose === "windup") return easeOut(body.progress);
  if (pose === "strike") return 1 - 2 * easeOut(body.progress * 3);
  return pose === "recover" ? body.progress - 1 : 0;
}

/** Places and leans the figure, the same for its body and its eyes. */
function posed(p: Pen, enemy: Enemy, time: number, draw: () => void) {
  const { x, y, facing, progress } = enemy.body;
  p.at(x, y + 0.15, () => {
    p.c.scale(Math.cos(facing) < 0 ? -1 : 1, 1 + Math.sin(time * 2.4 + enemy.id) * 0.018);
    p.c.rotate(enemy.pose === "stagger" ? -0.35 * (1 - progress) : raiseOf(enemy) * -0.14);
    draw();
  });
}

export function drawEnemy(p: Pen, enemy: Enemy, time: number, struck: boolean) {
  const { body, kind } = enemy;
  p.oval("#0006", body.x, body.y + 0.15, enemy.radius * 1.15, enemy.radius * 0.45);
  const step = enemy.pose === "walk" ? Math.sin(time * (kind === "hound" ? 18 : 8) + enemy.id) : 0;
  const motion = { step, raise: raiseOf(enemy), time: time + (enemy.id % 7), enraged: body.hp * 2 < body.maxHp };
  p.flash = struck ? "#ffffff" : "";
  posed(p, enemy, time, () => (beasts[kind] ?? common).draw(p, motion));
  p.flash = "";
}

/** drawEnemyGlow is what shows above the darkness: the eyes, and a bar once it is hurt. */
export function drawEnemyGlow(p: Pen, enemy: Enemy, time: number) {
  const { body, kind } = enemy;
  const { height, eye: [x, y, colour] } = beasts[kind] ?? common;
  const size = kind === "boss" ? 2.2 : 1;
  posed(p, enemy, time, () => {
    p.glow(colour, x, y, size * (enemy.pose === "windup" ? 0.42 : 0.24), 0.7);
    for (const side of [-1, 1]) p.oval("#fff0d0", x + side * 0.056 * size, y, 0.024 * size);
  });
  if (kind === "boss" || body.hp >= body.maxHp) return;
  p.box("#0a070c", body.x - 0.48, body.y - height - 0.12, 0.96, 0.13);
  p.box("#e4573f", body.x - 0.45, body.y - height - 0.09, (0.9 * body.hp) / body.maxHp, 0.07);
}
