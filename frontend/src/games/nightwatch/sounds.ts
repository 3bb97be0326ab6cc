import { chime, type Sounds } from "../shared/sound";

export const sounds: Sounds = {
  attack: [["noise", 900, 3800, 0.14, 0.3]],
  dodge: [["noise", 700, 250, 0.22, 0.25]],
  hit: [["noise", 2600, 700, 0.1, 0.5], ["triangle", 190, 60, 0.13, 0.45]],
  hurt: [["sawtooth", 150, 45, 0.25, 0.22], ["noise", 700, 200, 0.2, 0.5]],
  kill: [["noise", 1200, 120, 0.45, 0.45], ["sine", 120, 35, 0.4, 0.45]],
  slam: [["sine", 90, 28, 0.55, 0.7], ["noise", 320, 70, 0.45, 0.6]],
  open: [["sawtooth", 55, 75, 0.5, 0.1], ["noise", 240, 150, 0.7, 0.4]],
  heal: chime(440, 554),
  revive: chime(330, 440, 660),
  pickup: chime(880, 1175),
  kindle: chime(294, 440, 587, 740),
  wiped: [["sine", 98, 96, 3, 0.4], ["sine", 233, 230, 2, 0.15]],
  won: chime(294, 370, 440, 587, 740, 880),
};
