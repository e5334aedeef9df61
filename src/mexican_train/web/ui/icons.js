/** Line icons on a 24-unit grid, and the locomotive. */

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
