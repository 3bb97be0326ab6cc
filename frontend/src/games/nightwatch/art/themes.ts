/** Hue, saturation and lightness. */
export type Tone = readonly [number, number, number];

export const shade = ([h, s, l]: Tone, lighter = 0) => `hsl(${h} ${s}% ${l + lighter}%)`;

/** Theme colours are as seen in full light. */
export interface Theme {
  paving: "flags" | "cobbles" | "broken" | "chequer";
  stone: Tone;
  earth: Tone;
  wall: Tone;
  roof: Tone;
  /** Without one, '=' is boards. */
  carpet?: Tone;
  /** Without any, trees are bare. */
  leaves?: Tone;
  /** Without any, walls have niches for windows. */
  glass?: string;
  /** The light where no flame reaches. */
  night: string;
  fog: string;
  mote: string;
}

const refuge: Theme = {
  paving: "flags", stone: [34, 13, 54], earth: [105, 22, 35], wall: [30, 15, 52], roof: [265, 12, 27],
  carpet: [345, 42, 29], leaves: [18, 58, 42], glass: "#ffc266", night: "#5a5478", fog: "#b9a0c8", mote: "#ffd98a",
};

const themes: Record<string, Theme> = {
  refuge,
  streets: {
    paving: "cobbles", stone: [30, 7, 52], earth: [28, 18, 34], wall: [12, 28, 44], roof: [225, 16, 36],
    glass: "#ffab45", night: "#424a70", fog: "#8c9cc8", mote: "#ff9440",
  },
  graveyard: {
    paving: "broken", stone: [150, 6, 53], earth: [140, 14, 37], wall: [165, 9, 46], roof: [190, 10, 28],
    night: "#486278", fog: "#96d6c4", mote: "#b0ffc8",
  },
  belfry: {
    paving: "chequer", stone: [255, 8, 50], earth: [270, 8, 34], wall: [255, 11, 49], roof: [275, 13, 29],
    carpet: [222, 40, 33], glass: "#ff5a6e", night: "#524068", fog: "#c080a8", mote: "#ff7a60",
  },
};

export const themeOf = (name: string) => themes[name] ?? refuge;
