import { createContext } from "svelte";
import type { Frame, Outage } from "./frame";
import { Portraits } from "./portraits.svelte";
import { texts } from "./texts";
import type { Action, State } from "./types.gen";

/** What the player is asked before an action that affects others. */
export interface Question {
  title: string;
  detail: string;
  confirm: string;
}

/** The page's one source of state, and its way to act. The rules are all in Go. */
export class Launcher {
  state = $state.raw<State>();
  outage = $state<Outage>();
  /** Why the last action failed, until it is dismissed or another is tried. */
  problem = $state("");
  asking = $state.raw<{ question: Question; action: Action }>();

  readonly portraits = new Portraits();
  readonly frame: Frame;

  constructor(frame: Frame) {
    this.frame = frame;
    frame.watch({
      onState: (state) => {
        // A question is about the screen that it was asked on.
        if (state.screen !== this.state?.screen) this.asking = undefined;
        this.portraits.follow(state);
        this.state = state;
        this.outage = undefined;
      },
      onPortraits: (portraits) => this.portraits.add(portraits),
      onOutage: (outage) => (this.outage = outage),
    });
  }

  /** Acts, and resolves to why that failed, or to "". For forms, which show it beside their field. */
  async attempt(action: Action): Promise<string> {
    this.problem = "";
    try {
      await this.frame.send(action);
      return "";
    } catch (cause) {
      return cause instanceof Error ? cause.message : texts.common.failed;
    }
  }

  /** Acts, and shows a failure over the page. */
  async act(action: Action): Promise<void> {
    this.problem = await this.attempt(action);
  }

  /** Acts once the player has confirmed. */
  ask(question: Question, action: Action): void {
    this.asking = { question, action };
  }
}

export const [useLauncher, provideLauncher] = createContext<Launcher>();
