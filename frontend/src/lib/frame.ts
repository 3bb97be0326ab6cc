import type { Action, State } from "./types.gen";

/** Why the page has no fresh state: Lamplight stopped, or does not know this tab. */
export type Outage = "stopped" | "locked";

/** What shows the page and carries its state and actions: a window or a browser. */
export interface Frame {
  /** Reports every state from now on. A state ends an outage. */
  watch(onState: (state: State) => void, onOutage: (outage: Outage) => void): void;
  /** Rejects with an Error whose message is for the player. */
  send(action: Action): Promise<void>;
  copy(text: string): Promise<void>;
}
