/** This player's own settings. */

import catalogues from "./catalogues.js";
import { redraw } from "./render.js";
import { recall, remember } from "./storage.js";

const defaults = {
  language: navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => code in catalogues) ?? "en",
  faces: Math.min(innerWidth, screen.height) < 700 ? "numerals" : "pips",
  tileSize: "normal",
  theme: "auto",
  sound: true,
  readAloud: false,
  vibration: true,
  tips: true,
  /** @type {string[]} */
  tipsSeen: [],
  name: "",
};

export const prefs = { ...defaults, ...recall("prefs", {}) };
if (!(prefs.language in catalogues)) prefs.language = defaults.language;

/** @param {Partial<typeof defaults>} changes */
export function setPrefs(changes) {
  Object.assign(prefs, changes);
  remember("prefs", { ...recall("prefs", {}), ...changes });
  applyPrefs();
  redraw();
}

const darkSystem = matchMedia("(prefers-color-scheme: dark)");

function applyPrefs() {
  const root = document.documentElement;
  const language = catalogues[prefs.language]["language.tag"];
  // Setting it restyles the whole page, even if it stays the same.
  if (root.lang !== language) root.lang = language;
  root.dataset.tileSize = prefs.tileSize;
  root.dataset.theme = prefs.theme === "auto" ? (darkSystem.matches ? "dark" : "light") : prefs.theme;
}

darkSystem.addEventListener("change", applyPrefs);
applyPrefs();
