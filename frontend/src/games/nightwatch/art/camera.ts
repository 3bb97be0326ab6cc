import type { Ground, Point } from "./ground";
import type { View } from "./light";
import { clamp, tile } from "../../shared/pen";

/** Camera trails a hunter, stays near the map and shakes. */
export class Camera {
  #at?: Point;
  #shake = 0;
  #calm = matchMedia("(prefers-reduced-motion: reduce)");

  /** cut makes the next view start at its target. */
  cut() {
    this.#at = undefined;
  }

  shake(tiles: number) {
    if (!this.#calm.matches) this.#shake = Math.max(this.#shake, tiles);
  }

  follow(target: Point | undefined, ground: Ground, width: number, height: number, dt: number): View {
    // The margin keeps a hunter at the map's edge from under the party list and the boss's bar.
    const within = (value: number, seen: number, size: number) =>
      size + 4 < seen ? size / 2 : clamp(value, seen / 2 - 2, size - seen / 2 + 2);
    const aim = target ?? this.#at ?? { x: ground.width / 2, y: ground.height / 2 };
    const goal = { x: within(aim.x, width, ground.width), y: within(aim.y - (target ? 0.5 : 0), height, ground.height) };
    const at = (this.#at ??= goal);
    const pull = 1 - Math.exp(-7 * dt);
    at.x += (goal.x - at.x) * pull;
    at.y += (goal.y - at.y) * pull;
    this.#shake *= Math.exp(-12 * dt);
    // On whole pixels the ground is copied, not resampled.
    const settle = (value: number) => Math.round((value + (Math.random() * 2 - 1) * this.#shake) * tile) / tile;
    return { left: settle(at.x - width / 2), top: settle(at.y - height / 2), width, height };
  }
}
