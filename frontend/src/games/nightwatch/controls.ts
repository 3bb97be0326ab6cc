import type { Common, Controls, Layout } from "../shared/controls";
import type { Input } from "./scene.gen";

type Button = "attack" | "dodge" | "use" | "heal";

export const layout: Layout<Button> = {
  keys: {
    KeyJ: "attack", Space: "attack",
    KeyK: "dodge", ShiftLeft: "dodge", ShiftRight: "dodge",
    KeyE: "use", KeyQ: "heal",
  },
  pad: { 0: "use", 1: "dodge", 2: "attack", 3: "heal", 4: "dodge", 5: "attack" },
  inMenu: { use: "confirm", attack: "confirm", dodge: "back" },
};

// The counts outlive a hunt, because the game takes any change for a press.
const counts = { attack: 0, dodge: 0, heal: 0, use: 0, choose: 0, choice: -1 };

export function press(button: Button | Common) {
  if (button === "attack" || button === "dodge" || button === "heal" || button === "use") counts[button]++;
}

export function choose(choice: number) {
  counts.choose++;
  counts.choice = choice;
}

export function read(controls: Controls<Button>, still: boolean): Input {
  if (still) return { ...counts, moveX: 0, moveY: 0, using: false };
  const { x, y } = controls.direction();
  return { ...counts, moveX: x, moveY: y, using: controls.held("use") };
}
