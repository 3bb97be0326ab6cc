import type { Enemy, Shot, Threat } from "../scene.gen";
import { clamp, turn, type Pen } from "../../shared/pen";

function trace({ c }: Pen, { shape, reach, spread }: Threat, part: number) {
  c.beginPath();
  if (shape === "line") c.rect(0, -spread / 2, reach * part, spread);
  else if (shape === "circle") c.arc(0, 0, reach * part, 0, turn);
  else {
    c.moveTo(0, 0);
    c.arc(0, 0, reach * part, -spread / 2, spread / 2);
    c.closePath();
  }
}

/** drawThreat outlines where a blow will land. It lands when the area is full. */
export function drawThreat(p: Pen, { threat, pose, body }: Enemy) {
  if (!threat) return;
  const progress = clamp(body.progress);
  const striking = pose === "strike";
  p.at(threat.x, threat.y, () => {
    if (striking) p.c.globalAlpha = 1 - progress * 0.8;
    trace(p, threat, 1);
    p.c.fillStyle = striking ? "#ffdcb090" : "#e0201826";
    p.c.fill();
    p.stroke(striking || progress > 0.8 ? "#ffe6c8" : "#ff5a40", 0.045);
    if (striking) return;
    trace(p, threat, progress);
    p.c.fillStyle = "#ff38204a";
    p.c.fill();
    p.stroke("#ff9060a0", 0.03);
  }, threat.facing);
}

export function drawShot(p: Pen, shot: Shot) {
  p.at(shot.x, shot.y - 0.2, () => {
    p.glow("#58d0ff", 0, 0, 0.65);
    p.shape("#8ce4ffa0", 0, -0.15, 0, 0.15, -0.95, 0);
    p.oval("#f2feff", 0, 0, 0.17, 0.13);
  }, shot.facing);
}
