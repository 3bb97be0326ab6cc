// Cool colours are friends and warm ones hurt, so that a crowded screen can be read at a glance.
const seats = ["#4de1ff", "#7dffa8", "#8fa2ff", "#f4fbff", "#2fd6c3", "#c4f56b", "#4da3ff", "#d3b8ff"];

const kinds: Record<string, string> = {
  mote: "#ff4f9a", dart: "#ffa53d", spitter: "#c862ff", brute: "#ff5340", hive: "#ff3d71", spit: "#ff7a2e",
  rock: "#7f8bb0", gem: "#ffe666", repair: "#6dff9c", power: "#66e0ff", bomb: "#ffffff",
};

export const seatColour = (seat: number) => seats[seat % seats.length] ?? "#ffffff";

export const colourOf = (kind: string, seat = 0) => kinds[kind] ?? seatColour(seat);
