/** Small drawings: line icons, the locomotive, each seat's shape, and a face for each of the bots' names. */

import { h } from "../lib/preact.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  close: "M6 6l12 12M18 6L6 18",
  check: "M4 13l5 5L20 7",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  menu: "M4 6h16M4 12h16M4 18h16",
  home: "M3 11l9-8 9 8M5 10v10h5v-6h4v6h5V10",
  settings: "M4 7h9M19 7h1M4 17h1M11 17h9M16 4v6M8 14v6",
  scores: "M4 4h16v16H4zM4 9h16M10 4v16M4 14.5h16",
  log: "M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5",
  play: "M7 4l13 8-13 8z",
  people: "M5 8a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0M2 20c0-7 13-7 13 0M16 5c4 0 4 6 0 6M18 15c3 1 4 3 4 5",
  person: "M8 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M4 21c0-8 16-8 16 0",
  bot: "M5 8h14v11H5zM12 8V4M9 12v2M15 12v2M2 12v3M22 12v3",
  away: "M20 14A8.5 8.5 0 1 1 10 4a7 7 0 0 0 10 10z",
  tile: "M3 7h18v10H3zM12 7v10M7.5 12h.01M16.5 12h.01",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  wand: "M4 20L15 9M14 3v3M21 10h-3M19.5 4.5l-2 2M19 14v2M8 5h2",
  undo: "M8 4L3 9l5 5M3 9h11a6 6 0 0 1 0 12h-4",
  flip: "M16 3l4 4-4 4M20 7H5M8 13l-4 4 4 4M4 17h15",
  sort: "M7 20V4M3 8l4-4 4 4M17 4v16M13 16l4 4 4-4",
  group: "M3 7h5v10H3zM16 7h5v10h-5zM12 3v18",
  book: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14",
  tv: "M3 5h18v12H3zM8 21h8M12 17v4",
  phone: "M7 2h10v20H7zM11 18h2",
  share: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h4v4h-6",
  copy: "M9 9h11v11H9zM15 5V4H4v11h1",
  download: "M12 3v12M7 10l5 5 5-5M4 20h16",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  picture: "M3 4h18v16H3zM3 17l5-5 4 4 3-3 6 5M15.5 8.5h.01",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 3 1 5 4 5M17 6h4c0 3-1 5-4 5M12 15v5M8 20h8",
  search: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M15.5 15.5L21 21",
  expand: "M4 10V4h6M20 14v6h-6M4 4l6 6M20 20l-6-6",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM9.5 12a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0",
  camera: "M3 7h4l2-3h6l2 3h4v13H3zM8.5 13a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0",
  skip: "M4 6l7 6-7 6zM13 6l7 6-7 6z",
  sound: "M3 9h4l5-4v14l-5-4H3zM16 9q2 3 0 6M19 6q4 6 0 12",
  mute: "M3 9h4l5-4v14l-5-4H3zM16 9l6 6M22 9l-6 6",
  talk: "M4 4h16v12H10l-4 4v-4H4z",
  muted: "M4 4h16v12H10l-4 4v-4H4zM9.5 7.5l5 5M14.5 7.5l-5 5",
  bell: "M4 17c2-2 2-4 2-7a6 6 0 0 1 12 0c0 3 0 5 2 7zM10 21h4",
  clock: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 7v5l3 2",
  warning: "M12 3l10 18H2zM12 10v5M12 18h.01",
};

/** @typedef {keyof typeof PATHS} IconName */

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

/** @param {IconName} name */
export function icon(name) {
  return h(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    h("path", { d: PATHS[name] }),
  );
}

const LOCOMOTIVE =
  "M1 1h13v2.5h-1.5V8H15V6.5a2 2 0 0 1 4 0V8h2L19.5 1.5h7L25 8h1a3 3 0 0 1 3 3v4l3 6h-5l-1.5-4.5H2.5V3.5H1z" +
  "M5 4v4h5V4z";
const WHEELS =
  "M3 18.5a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0M13 20a3 3 0 1 0 6 0 3 3 0 1 0-6 0M20 20a3 3 0 1 0 6 0 3 3 0 1 0-6 0";

export function locomotive() {
  return h(
    "svg",
    { class: "locomotive", viewBox: "0 0 33 24", "aria-hidden": "true" },
    h("path", { d: LOCOMOTIVE, "fill-rule": "evenodd" }),
    h("path", { d: WHEELS }),
  );
}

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
 * A bot's face, as large as `--face`. A name that is not in `FACES` gets one of them by its hash.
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
