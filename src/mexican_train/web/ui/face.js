/** What tells players apart: each seat's colour and shape, and a face for each of the bots' names. */

import { h } from "../lib/preact.js";

/** A shape for each seat, on a 24-unit grid: disc, triangle, square, diamond, star, heart, cross, moon, bolt and hourglass. */
const SHAPES = [
  "M2.5 12a9.5 9.5 0 1 0 19 0 9.5 9.5 0 1 0-19 0",
  "M12 2l11 19H1z",
  "M3.5 3.5h17v17h-17z",
  "M12 .5L22 12 12 23.5 2 12z",
  "M12 1l3.3 7.3 8 .9-6 5.4 1.7 7.9-7-4-7 4 1.7-7.9-6-5.4 8-.9z",
  "M12 22C-7 10 6-4 12 6c6-10 19 4 0 16z",
  "M8.5 2h7v6.5H22v7h-6.5V22h-7v-6.5H2v-7h6.5z",
  "M21.5 16A10.5 10.5 0 1 1 11 1.5 9 9 0 0 0 21.5 16z",
  "M16 .5L3 14h7l-2.5 9.5L21 9.5h-7z",
  "M3 2h18l-6.5 10L21 22H3l6.5-10z",
];

/** The class that sets `--seat`, a train's colour. @param {TrainName} owner */
export function colourOf(owner) {
  return `seat-${owner}`;
}

/** A seat's shape in its colour. The shape tells it apart in greyscale. @param {number} seat */
export function seatShape(seat) {
  return h(
    "svg",
    { class: `seat-shape ${colourOf(seat)}`, viewBox: "0 0 24 24", "aria-hidden": "true" },
    h("path", { d: SHAPES[seat] }),
  );
}

const INK = "#20282a";
const METAL = "#f3efe4";

/** What a bot wears on its head. It tells bots apart in greyscale too. */
const HATS = {
  cap: "M8 11V7q8-5 16 0v4zM6 11.5h20",
  bow: "M16 8l-6-4v7zM16 8l6-4v7z",
  aerial: "M16 11V7M13.5 5a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0",
  buns: "M5 10a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0M20 10a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0",
  sombrero: "M12 9l2-6h4l2 6zM3.5 8.5h25q-2 4-12.5 4T3.5 8.5z",
  ears: "M7 13V5l7 6zM25 13V5l-7 6z",
  topper: "M11 11V3.5h10V11zM7 11.5h18",
  crown: "M9 11L8 5l4.5 3L16 3l3.5 5L24 5l-1 6z",
  propeller: "M10 11q6-7 12 0zM16 7.5v-3M10.5 3.5l11 2v-2l-11 2z",
  feather: "M15 11q-4-8 8-8 0 7-8 8z",
  spikes: "M8 11l2.5-5 3 4L16 3.5l2.5 6.5 3-4 2.5 5z",
};
const EYES = {
  dots: "M12 17v1.5M20 17v1.5",
  wink: "M12 17v1.5M18.5 18h3",
  glad: "M10.5 18.5q1.5-3 3 0M18.5 18.5q1.5-3 3 0",
  glasses: "M9.5 15.5h5v4h-5zM17.5 15.5h5v4h-5zM14.5 17h3",
};
const MOUTHS = {
  smile: "M12.5 22.5q3.5 3 7 0",
  grin: "M12.5 22h7q-3.5 5-7 0z",
  moustache: "M11 23q2.5 1.5 5-1 2.5 2.5 5 1",
};

/** @type {Record<string, [string, string, string, string]>} By the names in rooms/table/lobby.py: its colour, hat, eyes and mouth, on a 32-unit grid. */
const FACES = {
  Tito: ["#4f9be0", HATS.cap, EYES.dots, MOUTHS.smile],
  Lola: ["#ee6f9c", HATS.bow, EYES.glad, MOUTHS.grin],
  Zeca: ["#f0a032", HATS.aerial, EYES.wink, MOUTHS.grin],
  Nina: ["#a883e6", HATS.buns, EYES.glasses, MOUTHS.smile],
  Pepe: ["#e8c83e", HATS.sombrero, EYES.dots, MOUTHS.moustache],
  Luna: ["#8196f0", HATS.ears, EYES.glad, MOUTHS.smile],
  Beto: ["#9fb0b5", HATS.topper, EYES.glasses, MOUTHS.moustache],
  Rita: ["#ee6a55", HATS.crown, EYES.wink, MOUTHS.smile],
  Gugu: ["#4cc7c0", HATS.propeller, EYES.dots, MOUTHS.grin],
  Fifi: ["#dd85dc", HATS.feather, EYES.dots, MOUTHS.smile],
  Dino: ["#72c257", HATS.spikes, EYES.glad, MOUTHS.grin],
};

/**
 * It is decoration beside the name, as large as `--face`. Any other name borrows one of the faces.
 * @param {{name: string}} props
 */
export function BotFace({ name }) {
  const all = Object.entries(FACES);
  const borrowed = [...name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % all.length;
  const [, [colour, hat, eyes, mouth]] = all.find(([own]) => own === name) ?? all[borrowed];
  return h(
    "svg",
    { class: "face", viewBox: "0 0 32 32", stroke: INK, "aria-hidden": "true" },
    h("circle", { cx: 16, cy: 16, r: 16, fill: colour, stroke: "none" }),
    h("rect", { x: 6.5, y: 11, width: 19, height: 16.5, rx: 6, fill: METAL }),
    h("path", { d: hat, fill: INK, "fill-opacity": 0.55 }),
    h("path", { d: eyes + mouth, fill: "none", "stroke-width": 1.5 }),
  );
}
