import type { Input } from "./scene.gen";

/** Button is what a key or a gamepad's button means. */
export type Button =
  | "up" | "down" | "left" | "right"
  | "attack" | "dodge" | "use" | "heal"
  | "menu" | "mute";

const keys: Record<string, Button> = {
  KeyW: "up", ArrowUp: "up",
  KeyS: "down", ArrowDown: "down",
  KeyA: "left", ArrowLeft: "left",
  KeyD: "right", ArrowRight: "right",
  KeyJ: "attack", Space: "attack",
  KeyK: "dodge", ShiftLeft: "dodge", ShiftRight: "dodge",
  KeyE: "use", KeyQ: "heal",
  Escape: "menu", KeyM: "mute",
};

/** By index in the standard mapping: A, B, X, Y, the bumpers, Start and the pad. */
const padButtons: Record<number, Button> = {
  0: "use", 1: "dodge", 2: "attack", 3: "heal", 4: "dodge", 5: "attack",
  9: "menu", 12: "up", 13: "down", 14: "left", 15: "right",
};

const deadZone = 0.22;

// The counts outlive a hunt, because the game takes any change for a press.
const counts = { attack: 0, dodge: 0, heal: 0, use: 0, choose: 0, choice: -1 };

/** Controls turns the keyboard and a gamepad into the game's Input. */
export class Controls {
  /** Whether a gamepad was touched more recently than the keyboard. */
  onGamepad = false;
  #keys = new Set<string>();
  #pad = new Set<Button>();
  #stick = { x: 0, y: 0 };
  #intercept: (button: Button) => boolean;

  /** intercept sees each press first, and returns true to keep it from the game. */
  constructor(intercept: (button: Button) => boolean) {
    this.#intercept = intercept;
  }

  keyDown(event: KeyboardEvent) {
    const button = keys[event.code];
    if (!button || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof Element && event.target.closest("input, textarea, dialog")) return;
    event.preventDefault();
    this.onGamepad = false;
    this.#keys.add(event.code);
    if (!event.repeat) this.#press(button);
  }

  keyUp(event: KeyboardEvent) {
    this.#keys.delete(event.code);
  }

  release() {
    this.#keys.clear();
  }

  choose(choice: number) {
    counts.choose++;
    counts.choice = choice;
  }

  /** Call once a frame: a gamepad sends no events. */
  pollGamepad() {
    const held = new Set<Button>();
    this.#stick = { x: 0, y: 0 };
    for (const pad of document.hasFocus() ? (navigator.getGamepads?.() ?? []) : []) {
      if (!pad) continue;
      pad.buttons.forEach(({ pressed }, index) => {
        const button = padButtons[index];
        if (pressed && button) held.add(button);
      });
      const [x = 0, y = 0] = pad.axes;
      if (Math.hypot(x, y) > deadZone) this.#stick = { x, y };
      if (Math.abs(y) > 0.6) held.add(y < 0 ? "up" : "down");
    }
    const before = this.#pad;
    this.#pad = held;
    for (const button of held) {
      if (before.has(button)) continue;
      this.onGamepad = true;
      this.#press(button);
    }
  }

  /** A hunter stands still while a menu has the controls. */
  read(still: boolean): Input {
    if (still) return { ...counts, moveX: 0, moveY: 0, using: false };
    let { x, y } = this.#stick;
    if (x === 0 && y === 0) {
      x = this.#held("right") - this.#held("left");
      y = this.#held("down") - this.#held("up");
    }
    const length = Math.max(1, Math.hypot(x, y));
    return { ...counts, moveX: x / length, moveY: y / length, using: this.#held("use") > 0 };
  }

  #held(button: Button): number {
    return Number(this.#pad.has(button) || [...this.#keys].some((code) => keys[code] === button));
  }

  #press(button: Button) {
    if (this.#intercept(button)) return;
    if (button === "attack" || button === "dodge" || button === "heal" || button === "use") counts[button]++;
  }
}
