import type { Common, Controls, Layout } from "../shared/controls";
import type { Input, Point } from "./scene.gen";

export type Button = "fire" | "dash" | "bomb" | "ghosts" | "practice";

export const layout: Layout<Button> = {
  keys: {
    KeyJ: "fire", Space: "fire",
    KeyK: "dash", ShiftLeft: "dash", ShiftRight: "dash",
    KeyE: "bomb", KeyG: "ghosts", KeyP: "practice",
  },
  pad: { 0: "fire", 1: "dash", 2: "fire", 3: "bomb", 4: "dash", 5: "bomb", 6: "dash", 7: "fire", 8: "ghosts" },
  inMenu: { fire: "confirm", bomb: "confirm", dash: "back" },
};

/** Pilot turns the controls, and a mouse, into what a ship does. */
export class Pilot {
  /** From the ship to the pointer, while its button is down. */
  pointer?: () => Point;
  #counts = { dash: 0, bomb: 0 };
  /** Keeps a tap on the trigger that fell between two frames. */
  #tapped = false;

  press(button: Button | Common) {
    if (button === "dash" || button === "bomb") this.#counts[button]++;
    else if (button === "fire") this.#tapped = true;
  }

  read(controls: Controls<Button>, still: boolean): Omit<Input, "ghosts" | "delayMs" | "lossPct"> {
    const move = still ? { x: 0, y: 0 } : controls.direction();
    const aim = this.pointer?.() ?? controls.aim;
    const aiming = !still && (aim.x !== 0 || aim.y !== 0);
    const fire = aiming || (!still && (this.#tapped || controls.held("fire")));
    this.#tapped = false;
    return { ...this.#counts, moveX: move.x, moveY: move.y, fire, aiming, aim: Math.atan2(aim.y, aim.x) };
  }
}
