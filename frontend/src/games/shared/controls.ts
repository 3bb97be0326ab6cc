/** Common is the buttons that every game has. */
export type Common = "up" | "down" | "left" | "right" | "menu" | "mute";

export type MenuButton = "up" | "down" | "confirm" | "back";

/** Layout names a game's own buttons. */
export interface Layout<Button extends string> {
  /** By KeyboardEvent.code. */
  keys: Record<string, Button>;
  /** By index in the standard mapping: A, B, X, Y, the bumpers, the triggers. */
  pad: Record<number, Button>;
  /** What they mean while a menu is open. */
  inMenu: Partial<Record<Button, MenuButton>>;
}

const keys: Record<string, Common> = {
  KeyW: "up", ArrowUp: "up",
  KeyS: "down", ArrowDown: "down",
  KeyA: "left", ArrowLeft: "left",
  KeyD: "right", ArrowRight: "right",
  Escape: "menu", KeyM: "mute",
};
const pad: Record<number, Common> = { 9: "menu", 12: "up", 13: "down", 14: "left", 15: "right" };
const inMenu: Partial<Record<string, MenuButton>> = { up: "up", down: "down", menu: "back" };

const deadZone = 0.22;
const centred = { x: 0, y: 0 };

/** Controls reads the keyboard and a gamepad as one. */
export class Controls<Button extends string> {
  /** Whether a gamepad was touched more recently than the keyboard. */
  onGamepad = false;
  /** The gamepad's right stick. */
  aim = centred;
  #layout: Layout<Button>;
  #keys = new Map<string, Button | Common>();
  #pad = new Set<Button | Common>();
  #stick = centred;
  #onPress: (button: Button | Common) => void;

  constructor(layout: Layout<Button>, onPress: (button: Button | Common) => void) {
    this.#layout = layout;
    this.#onPress = onPress;
  }

  keyDown(event: KeyboardEvent) {
    const button = this.#layout.keys[event.code] ?? keys[event.code];
    if (!button || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof Element && event.target.closest("input, textarea, dialog")) return;
    event.preventDefault();
    this.onGamepad = false;
    this.#keys.set(event.code, button);
    if (!event.repeat) this.#onPress(button);
  }

  keyUp(event: KeyboardEvent) {
    this.#keys.delete(event.code);
  }

  release() {
    this.#keys.clear();
  }

  /** Call once a frame: a gamepad sends no events. */
  pollGamepad() {
    const held = new Set<Button | Common>();
    this.#stick = this.aim = centred;
    for (const gamepad of document.hasFocus() ? (navigator.getGamepads?.() ?? []) : []) {
      if (!gamepad) continue;
      gamepad.buttons.forEach(({ pressed }, index) => {
        const button = this.#layout.pad[index] ?? pad[index];
        if (pressed && button) held.add(button);
      });
      const [x = 0, y = 0, aimX = 0, aimY = 0] = gamepad.axes;
      if (Math.hypot(x, y) > deadZone) this.#stick = { x, y };
      if (Math.hypot(aimX, aimY) > 2 * deadZone && gamepad.mapping === "standard") this.aim = { x: aimX, y: aimY };
      if (Math.abs(y) > 0.6) held.add(y < 0 ? "up" : "down");
    }
    const before = this.#pad;
    this.#pad = held;
    for (const button of held) {
      if (before.has(button)) continue;
      this.onGamepad = true;
      this.#onPress(button);
    }
  }

  /** Where the player steers, with a length of 1 at most. */
  direction(): { x: number; y: number } {
    let { x, y } = this.#stick;
    if (x === 0 && y === 0) {
      x = Number(this.held("right")) - Number(this.held("left"));
      y = Number(this.held("down")) - Number(this.held("up"));
    }
    const length = Math.max(1, Math.hypot(x, y));
    return { x: x / length, y: y / length };
  }

  held(button: Button | Common): boolean {
    return this.#pad.has(button) || [...this.#keys.values()].includes(button);
  }

  inMenu(button: Button | Common): MenuButton | undefined {
    return inMenu[button] ?? this.#layout.inMenu[button as Button];
  }
}
