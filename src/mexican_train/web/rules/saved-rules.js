/** House rules that outlast a form: mixes saved on this device, and mixes written into links. */

import { cookieBackup } from "../lib/api.js";
import { recall, remember, rememberAndRedraw } from "../lib/storage.js";
import { changed, sameMix, usualMix } from "./mix.js";

/** @typedef {import("./mix.js").Mix} Mix */
/** @typedef {{name: string, mix: Mix}} SavedMix */

export const LONGEST_NAME = 24;
export const MOST_ENGINES = 32;
/** The latest so many fit in one request, and in the cookie. */
const MIXES_SENT = 50;

/** A mix saved before a rule existed has that rule's default. @param {ServerInfo} info @returns {SavedMix[]} */
export function savedMixes(info) {
  return stored().map(({ name, mix }) => ({ name, mix: { ...usualMix(info), ...mix } }));
}

/** @param {ServerInfo} info @param {Mix} mix */
export function savedName(info, mix) {
  return savedMixes(info).find((saved) => sameMix(saved.mix, mix))?.name;
}

/** @param {string} one @param {string} other */
export function sameName(one, other) {
  return one.localeCompare(other, undefined, { sensitivity: "accent" }) === 0;
}

/** @param {string} name @param {Mix | null} mix Null forgets it. */
export function saveMix(name, mix) {
  const others = stored().filter((saved) => !sameName(saved.name, name));
  remember("mixes", mix ? [...others, { name, mix }] : others);
  const forgotten = droppedNames().filter((other) => !sameName(other, name));
  rememberAndRedraw("dropped-mixes", mix ? forgotten : [...forgotten, name].slice(-MIXES_SENT));
}

/** The names of deleted mixes, which the backup cookie must drop too. */
function droppedNames() {
  return recall("dropped-mixes", /** @type {string[]} */ ([]));
}

/** The mixes are backed up in a cookie, as the tokens are, and any that are missing here are restored. */
export const syncMixBackup = cookieBackup(
  "/device/mixes",
  () => ({ mixes: stored().slice(-MIXES_SENT), dropped: droppedNames() }),
  (/** @type {{mixes: SavedMix[]}} */ backup, sent) => {
    const known = [...stored().map(({ name }) => name), ...droppedNames()];
    const missing = backup.mixes.filter(({ name }) => !known.some((other) => sameName(other, name)));
    if (missing.length) remember("mixes", [...missing, ...stored()]);
    const pending = droppedNames().filter((name) => !sent.dropped.includes(name));
    remember("dropped-mixes", pending.length ? pending : null);
  },
);

function stored() {
  return recall("mixes", /** @type {SavedMix[]} */ ([]));
}

/**
 * A link's query. `m` has a digit for each rule, the place of its value: rules and values are only ever
 * added at the end, so old links keep their meaning. `e` has a digit for each engine.
 * @param {ServerInfo} info @param {Mix} mix @param {{name?: string, players?: number}} [about]
 */
export function queryFor(info, mix, { name, players } = {}) {
  const places = Object.entries(info.choices).map(([option, values]) =>
    values.indexOf(/** @type {string | number} */ (mix[/** @type {keyof Mix} */ (option)])),
  );
  const parts = { name, p: players, h: mix.hand, r: mix.rounds, e: mix.engines && digits(mix.engines) };
  const given = Object.entries(parts).flatMap(([key, value]) => (value ? [[key, `${value}`]] : []));
  // `m` goes last and begins with its own length, so that a link cut short anywhere is noticed.
  return `?${new URLSearchParams([...given, ["m", digits([places.length, ...places])]])}`;
}

/** What the page's own address asks for. A damaged link gives the usual rules, and says so. @param {ServerInfo} info */
export function linkedMix(info) {
  const query = new URLSearchParams(location.search);
  const linked = ["m", "name", "p", "h", "r", "e"].some((key) => query.has(key));
  const mix = linked ? readMix(info, query) : usualMix(info);
  return {
    mix: mix ?? usualMix(info),
    name: (mix && [...(query.get("name") ?? "").trim()].slice(0, LONGEST_NAME).join("")) || undefined,
    players: info.hands[12][query.get("p") ?? ""] ? Number(query.get("p")) : 4,
    linked,
    damaged: !mix,
  };
}

/** @param {ServerInfo} info @param {URLSearchParams} query @returns {Mix | null} */
function readMix(info, query) {
  // A link at the end of a sentence picks up its full stop.
  const [count, ...places] = numbers(query.get("m")?.replace(/\W+$/, "") ?? "");
  const rules = Object.entries(info.choices);
  const chosen = places.map((place, index) => [rules[index]?.[0], rules[index]?.[1][place]]);
  if (count !== places.length || chosen.some(([, value]) => value === undefined)) return null;
  /** @type {Mix} */
  const mix = { ...usualMix(info), ...Object.fromEntries(chosen) };
  const [hand, rounds] = ["h", "r"].map((key) => (query.has(key) ? Number(query.get(key)) : null));
  const engines = query.get("e") ? numbers(query.get("e") ?? "") : null;
  const counts = [hand, rounds].every(
    (number) => number === null || (Number.isInteger(number) && number > 0),
  );
  const inSet = !engines || (engines.length <= MOST_ENGINES && engines.every((number) => number <= mix.set));
  return counts && inSet ? changed(mix, { hand, rounds, engines }) : null;
}

/** @param {readonly number[]} values */
function digits(values) {
  return values.map((value) => value.toString(36)).join("");
}

/** @param {string} text */
function numbers(text) {
  return [...text].map((digit) => Number.parseInt(digit, 36));
}
