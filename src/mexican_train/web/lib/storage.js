/** What this device stores. If the browser forbids storage, values last until the page closes. */

import { redraw } from "./render.js";

const PREFIX = "mexican-train:";

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @returns {T}
 */
export function recall(key, fallback) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} key @param {unknown} value Null forgets it. */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value));
  }
}

/** For a value that the page shows. @param {string} key @param {unknown} value */
export function rememberAndRedraw(key, value) {
  remember(key, value);
  redraw();
}

/** The stored keys with this prefix. @param {string} prefix */
export function keysLike(prefix) {
  const keys = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage))
      if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
  } catch {
    // Forbidden storage holds nothing.
  }
  return [...keys].filter((key) => key.startsWith(prefix));
}

// Another tab has taken a seat, or given one up.
addEventListener("storage", ({ key }) => key === `${PREFIX}games` && redraw());
