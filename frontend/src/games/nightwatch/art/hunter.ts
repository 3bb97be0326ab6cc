import type { Hunter } from "../scene.gen";
import { clamp, easeOut, turn, type Pen } from "../../shared/pen";
import { shade, type Tone } from "./themes";

const crimson: Tone = [354, 62, 44];
const coats: Tone[] = [crimson, [180, 52, 37], [36, 72, 48], [270, 42, 52], [95, 34, 40], [42, 24, 74]];
const coatOf = (hunter: Hunter) => coats[hunter.look] ?? crimson;

const sweep = 1.25;
/** The blade's angle from the facing: drawn back for an instant, then across at once. */
const swing = (progress: number) => -sweep + 2 * sweep * easeOut((progress - 0.12) / 0.4);
const sideOf = (facing: number) => (Math.cos(facing) < -0.01 ? -1 : 1);

function blade(p: Pen, { body, pose }: Hunter, coat: Tone) {
  const side = sideOf(body.facing);
  const attacking = pose === "attack";
  const angle = attacking ? body.facing + swing(body.progress) * side : Math.PI / 2 - side * 1.15;
  p.at(attacking ? 0 : side * 0.1, -0.52, () => {
    p.line(shade(coat, -8), 0.14, 0.05, 0, 0.26, 0);
    if (attacking) p.c.scale(1.35, 1.2);
    p.solid("#e6edf5", 0.3, -0.04, 0.85, -0.05, 1.02, 0.03, 0.3, 0.04);
    p.line("#d9ac55", 0.05, 0.3, -0.11, 0.3, 0.11);
  }, angle);
}

function figure(p: Pen, hunter: Hunter, time: number) {
  const coat = coatOf(hunter);
  const away = Math.sin(hunter.body.facing) < -0.5;
  const walking = hunter.pose === "walk";
  const step = walking ? Math.sin(time * 14) : 0;
  const tail = (walking || hunter.pose === "attack" ? 0.16 : 0) + Math.sin(time * (walking ? 12 : 2)) * 0.035;
  for (const leg of [-1, 1]) {
    const [x, y] = [leg * (0.09 + step * 0.15), -Math.max(0, leg * step) * 0.07];
    p.line("#221a20", 0.13, leg * 0.08, -0.35, x, y, x + 0.06, y);
  }
  p.c.translate(0, walking ? -Math.abs(step) * 0.05 : Math.sin(time * 2) * 0.012);
  p.solid(shade(coat), -0.18, -0.86, 0.18, -0.86, 0.22, -0.5, 0.29, -0.17, 0.06, -0.22, -0.1, -0.12, -0.2 - tail / 2, -0.2, -0.35 - tail, -0.14 - tail / 2, -0.23, -0.52);
  p.shape(shade(coat, -13), -0.18, -0.8, -0.05, -0.7, -0.1, -0.12, -0.2 - tail / 2, -0.2, -0.35 - tail, -0.14 - tail / 2);
  if (!away) p.shape("#2c2228", 0.03, -0.75, 0.11, -0.75, 0.16, -0.2, 0.02, -0.22);
  p.box("#2a1c16", -0.22, -0.5, 0.44, 0.06);
  if (!away) p.box("#e6bd62", 0.04, -0.51, 0.08, 0.08);
  p.solid(shade(coat, 9), -0.15, -0.93, 0.15, -0.93, 0.3, -0.68, 0.04, -0.62, -0.33 - tail / 2, -0.66);
  p.oval(away ? "#3c2b26" : "#f0cba6", 0.02, -1.02, 0.15);
  if (!away) {
    p.shape("#ddd3c2", -0.14, -0.97, 0.18, -0.97, 0.07, -0.78);
    for (const x of [0.01, 0.11]) p.box("#1a1218", x, -1.05, 0.04, 0.045);
  }
  p.solid("#3a3140", -0.15, -1.14, -0.11, -1.38, 0.12, -1.4, 0.17, -1.14);
  p.solid("#4a4050", -0.38, -1.2, -0.1, -1.18, 0.14, -1.18, 0.41, -1.2, 0.24, -1.09, -0.2, -1.08);
  p.box(shade(coat, 12), -0.14, -1.25, 0.29, 0.055);
  p.shape("#f2e7d5", -0.1, -1.24, -0.24, -1.45, -0.44 - tail / 2, -1.48, -0.28, -1.32);
  p.at(-0.28, -0.58, () => {
    p.solid("#ffe9ac", 0, 0.04, 0.08, 0.12, 0.07, 0.28, -0.07, 0.28, -0.08, 0.12);
    p.shape("#6b4a22", 0, 0, 0.1, 0.13, -0.1, 0.13);
  }, step * 0.35 + tail);
  if (hunter.pose === "heal") p.at(0.24, -0.95, () => p.solid("#ef3f3a", -0.04, 0, 0.2, -0.08, 0.2, 0.08), -hunter.body.progress);
}

export function drawHunter(p: Pen, hunter: Hunter, time: number) {
  const { body, pose } = hunter;
  const side = sideOf(body.facing);
  p.at(body.x, body.y + 0.15, () => {
    p.oval("#0006", 0, 0, pose === "down" ? 0.7 : 0.36, 0.15);
    if (hunter.self) p.ring("#ffe0a3a0", 0.035, 0, 0, 0.45, 0.21);
    if (pose === "attack") {
      const lunge = Math.sin(body.progress * Math.PI) * 0.16;
      p.c.translate(Math.cos(body.facing) * lunge, Math.sin(body.facing) * lunge);
    }
    const armed = pose === "idle" || pose === "walk" || pose === "attack" || pose === "hurt";
    const behind = Math.sin(body.facing) < -0.5;
    if (armed && behind) blade(p, hunter, coatOf(hunter));
    p.at(0, 0, () => {
      p.c.scale(side, 1);
      if (pose === "down") p.c.transform(0, -0.85, 1, 0, 0.65, -0.1);
      else if (pose === "reviving") p.c.transform(1, 0, -0.2, 0.78, 0, 0);
      else if (pose === "hurt") p.c.rotate(-0.35 * (1 - body.progress));
      else if (pose === "walk") p.c.rotate(0.07);
      else if (pose === "dodge") {
        p.c.translate(0, -0.4);
        p.c.rotate(body.progress * turn);
        p.c.transform(1, 0, 0, 0.65, 0, 0.45);
      }
      figure(p, hunter, pose === "down" ? 0 : time + hunter.seat);
    });
    if (armed && !behind) blade(p, hunter, coatOf(hunter));
  });
}

/** drawHunterGlow is what shows above the darkness: the lantern, the slash and the name. */
export function drawHunterGlow(p: Pen, hunter: Hunter, time: number) {
  const { x, y, facing, progress } = hunter.body;
  const side = sideOf(facing);
  if (hunter.pose === "down") p.ring("#ff6a58", 0.05, x, y + 0.1, 0.85 + Math.sin(time * 4) * 0.07, 0.45);
  else p.glow("#ffc66e", x - side * 0.3, y - 0.22, 0.5, 0.7);
  if (hunter.pose === "reviving") {
    p.ring("#000a", 0.14, x, y - 1.9, 0.24);
    p.ring("#a9f0b0", 0.08, x, y - 1.9, 0.24, 0.24, -turn / 4, turn * (clamp(progress) - 0.25));
  }
  if (!hunter.self) p.text(hunter.name, shade([coatOf(hunter)[0], 60, 80]), x, y - (hunter.pose === "down" ? 0.6 : 1.42), 14);
  if (hunter.pose !== "attack" || progress < 0.14) return;
  p.at(x, y - 0.3, () => {
    p.c.scale(1, side);
    p.c.globalAlpha = clamp((0.9 - progress) * 2.6);
    const tip = swing(progress);
    for (const [colour, thickness] of [["#ffcf8060", 0.75], ["#fffaf0", 0.24]] as const) {
      const arc = (inset: number) => Array.from({ length: 13 }, (_, i) => {
        const [angle, radius] = [-sweep + ((tip + sweep) * i) / 12, 1.5 - inset * Math.sin((i / 12) ** 2 * 2.9)];
        return [Math.cos(angle) * radius, Math.sin(angle) * radius];
      });
      p.shape(colour, ...arc(0).flat(), ...arc(thickness).reverse().flat());
    }
  }, facing);
}
