import type { Frame } from "./scene.gen";

/** whole fills in the lists that Go sends as null when they are empty. */
export function whole(frame: Frame): Frame {
  return {
    ...frame,
    level: { ...frame.level, rows: frame.level.rows ?? [] },
    hunters: frame.hunters ?? [],
    enemies: frame.enemies ?? [],
    shots: frame.shots ?? [],
    props: frame.props ?? [],
    effects: frame.effects ?? [],
    party: frame.party ?? [],
    items: frame.items ?? [],
    menu: frame.menu ?? [],
  };
}
