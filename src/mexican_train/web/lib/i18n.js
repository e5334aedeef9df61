/** Texts in the player's language. `words/__init__.py` describes the forms that a text may hold. */

import { POCKET } from "./address.js";
import catalogues from "./catalogues.js";
import { prefs } from "./prefs.js";
import { redraw } from "./render.js";

const FIELD = /\{(\w+)(?::(and|or)|\|([^}]*))?\}/g;

/** The log lists tiles on every line of every render, and a formatter is slow to build. */
const listFormats = /** @type {Record<string, Intl.ListFormat>} */ ({});
const pluralRules = /** @type {Record<string, Intl.PluralRules>} */ ({});

/** The texts in use. After a change of language, the old ones serve until the new ones have come. */
let texts = catalogues[prefs.language];
let loading = "";
let failures = 0;

/** Fetches the chosen language's texts, and tries again until it has them. @returns {Promise<void>} */
export async function loadLanguage() {
  const wanted = prefs.language;
  loading = wanted;
  try {
    // A browser remembers a failed import, so each try has an address of its own.
    const loaded = await import(`../words/${wanted}.js${failures ? `?${failures}` : ""}`);
    if (wanted === prefs.language) texts = loaded.default;
    redraw();
  } catch {
    failures += 1;
    await new Promise((resume) => setTimeout(resume, 2000));
    return loadLanguage();
  }
}

/** @param {string} key @param {Record<string, unknown>} [values] @returns {string} */
export function t(key, values = {}) {
  if (loading !== prefs.language) loadLanguage();
  // A text that speaks of the server has another wording where there is none.
  const text = (POCKET && texts[`pocket.${key}`]) || texts[key];
  if (text === undefined) {
    console.error(`Missing message: ${key}`);
    return key;
  }
  return text.replace(FIELD, (_, name, joiner, forms) => {
    if (!(name in values)) console.error(`Message ${key} lacks the value ${name}`);
    const value = values[name];
    if (forms !== undefined) return plural(Number(value), forms.split("|"));
    if (joiner && Array.isArray(value)) return listOf(value, joiner === "or" ? "disjunction" : "conjunction");
    return shown(value);
  });
}

/** @param {Phrase} phrase */
export function say({ key, values }) {
  return t(key, values);
}

/** A phrase standing alone. The terminal puts some after a colon, so they have no capital or stop. @param {Phrase} phrase */
export function sentence(phrase) {
  const text = say(phrase);
  const beginsWithValue = texts[phrase.key]?.startsWith("{");
  const capitalised = beginsWithValue ? text : text.charAt(0).toLocaleUpperCase() + text.slice(1);
  return /[.?!…]$/.test(capitalised) ? capitalised : `${capitalised}.`;
}

/** @param {string} key */
export function hasMessage(key) {
  return key in texts;
}

/** The language with the browser's region for it, such as es-MX. */
export function locale() {
  const regional = navigator.languages.find((tag) => tag.startsWith(`${prefs.language}-`));
  return regional?.match(/^[a-z]{2}-(?:[A-Z]{2}|\d{3})\b/)?.[0] ?? document.documentElement.lang;
}

/** @param {number} seconds @param {"medium" | "long"} [dateStyle] */
export function dateOf(seconds, dateStyle = "medium") {
  return new Date(seconds * 1000).toLocaleDateString(locale(), { dateStyle });
}

/** Noon, in this device's time zone. @param {string} day As 2026-03-31. */
export function secondsAt(day) {
  return new Date(`${day}T12:00`).getTime() / 1000;
}

/** In this device's time zone, as 2026-03-31. @param {number} seconds */
export function dayOf(seconds) {
  const offset = new Date(seconds * 1000).getTimezoneOffset() * 60;
  return new Date((seconds - offset) * 1000).toISOString().slice(0, 10);
}

/** For a CSV: the language, and the decimal mark of the device's own locale, which its spreadsheet follows. */
export function spreadsheetLocale() {
  // Not `navigator.language`, which may be no language tag at all, such as "C".
  const comma = (0.5).toLocaleString().includes(",");
  return `${prefs.language}-x-${comma ? "comma" : "point"}`;
}

/** @param {unknown[]} items @param {"conjunction" | "disjunction"} [type] */
export function listOf(items, type = "conjunction") {
  const key = `${locale()} ${type}`;
  listFormats[key] ??= new Intl.ListFormat(locale(), { type });
  return listFormats[key].format(items.map(shown));
}

/** @param {number} count @param {string[]} forms */
function plural(count, forms) {
  const grammar = texts["language.grammar"];
  pluralRules[grammar] ??= new Intl.PluralRules(grammar);
  const kind = pluralRules[grammar].select(count);
  return forms[texts["language.plurals"].split(" ").indexOf(kind)] ?? forms[forms.length - 1];
}

/** @param {unknown} value @returns {string} */
function shown(value) {
  if (Array.isArray(value)) return value.map(shown).join(", ");
  if (value && typeof value === "object") return say(/** @type {Phrase} */ (value));
  // A right-to-left name must not reorder the sentence around it.
  return /[\u0590-\u08ff]/.test(String(value)) ? `\u2068${value}\u2069` : String(value);
}
