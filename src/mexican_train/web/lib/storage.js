/**
 * State that outlives a component: what this device stores, and redrawing the page after a change. If the
 * browser forbids storage, values last until the page closes.
 */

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

/** The stored keys that begin so. @param {string} prefix */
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

// State that the whole page shares lives in modules, which call `redraw` after changing it.
let draw = () => {};

/** @param {() => void} action */
export function onRedraw(action) {
  draw = action;
}

export function redraw() {
  draw();
}
