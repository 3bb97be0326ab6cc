import { chime, type Sounds } from "../shared/sound";

export const sounds: Sounds = {
  hit: [["square", 520, 260, 0.04, 0.04]],
  kill: [["noise", 1800, 250, 0.16, 0.3], ["triangle", 240, 70, 0.12, 0.2]],
  boom: [["noise", 700, 60, 0.7, 0.7], ["sine", 110, 28, 0.6, 0.6]],
  hurt: [["sawtooth", 260, 60, 0.25, 0.22], ["noise", 900, 200, 0.2, 0.4]],
  dash: [["noise", 500, 2800, 0.2, 0.25]],
  gem: [["sine", 1320, 1760, 0.09, 0.08]],
  pickup: chime(660, 880, 1320),
  wave: [["sawtooth", 110, 165, 0.5, 0.1], ["sawtooth", 110, 165, 0.5, 0.1, 0.55]],
  cleared: chime(392, 494, 587, 784, 988),
};
