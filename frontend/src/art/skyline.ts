/** One row of roofs: its outline, and the windows that are lit. Both are SVG paths. */
export interface Skyline {
  outline: string;
  windows: string;
}

export const width = 1600;
export const height = 900;

/** Draws a row of gables and spires. The same seed gives the same town. */
export function skyline(seed: number, eaves: number, scale: number): Skyline {
  let state = seed;
  const between = (low: number, high: number) => {
    state = (state * 48271) % 0x7fffffff;
    return Math.round((low + (state / 0x7fffffff) * (high - low)) * scale);
  };
  const chance = (percent: number) => between(0, 100) < percent * scale;

  let outline = `M0 ${height}`;
  let windows = "";
  for (let x = 0; x < width; ) {
    const tower = chance(24);
    const span = tower ? between(30, 44) : between(52, 96);
    const top = eaves - (tower ? between(90, 170) : between(0, 60));
    outline += `V${top}` + (tower ? spire(span, between(70, 130)) : gable(span, between(24, 48)));

    for (let y = top + 22 * scale; y < eaves + 90 * scale; y += 34 * scale) {
      for (let left = x + 12 * scale; left < x + span - 14 * scale; left += 19 * scale) {
        if (chance(11)) windows += `M${left} ${y}l${3 * scale} ${-4 * scale}l${3 * scale} ${4 * scale}v${10 * scale}H${left}z`;
      }
    }
    x += span;
  }
  return { outline: `${outline}V${height}z`, windows };
}

function spire(span: number, rise: number): string {
  const step = span / 8;
  const up = `l${step / 2} -22l${step / 2} 22l${3 * step} ${-rise}`;
  const down = `l${3 * step} ${rise}l${step / 2} -22l${step / 2} 22`;
  return up + down;
}

function gable(span: number, rise: number): string {
  const run = span / 8;
  const drop = rise / 4;
  const chimney = `v${-2 * drop}h${run}v${3 * drop}`;
  return `l${4 * run} ${-rise}l${2 * run} ${2 * drop}${chimney}l${run} ${drop}`;
}
