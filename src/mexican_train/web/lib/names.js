/** Names for tight places. A short form is used only if it could stand for nobody else at the table. */

import { range } from "./tiles.js";

const graphemes = "Segmenter" in Intl ? new Intl.Segmenter() : null;
/** The forms of the names last asked about: a page shows the same few, many times. */
let known = { names: "", forms: /** @type {string[][]} */ ([]) };

/** @param {string} text */
function lettersOf(text) {
  return graphemes ? Array.from(graphemes.segment(text), ({ segment }) => segment) : [...text];
}

/** "da" or "of": no short form begins or ends with one. @param {string} word */
function isParticle(word) {
  return /^\p{Ll}{1,3}$/u.test(word);
}

/** "Rosalin…", "Rosali…" and so on. @param {string} word @param {number} least */
function cuts(word, least) {
  const letters = lettersOf(word);
  return range(Math.max(0, letters.length - least))
    .map((extra) => `${letters.slice(0, least + extra).join("")}…`)
    .reverse();
}

/** "Maxi…iano", "Max…ano" and so on. @param {string} word */
function bothEnds(word) {
  const letters = lettersOf(word);
  return range(Math.max(0, letters.length - 3))
    .map((extra) => {
      const tail = 1 + Math.ceil(extra / 2);
      return `${letters.slice(0, 2 + extra - tail).join("")}…${letters.slice(-tail).join("")}`;
    })
    .reverse();
}

/** Every way to shorten a name, the most recognisable first. @param {string} name */
function shortenings(name) {
  const words = name.split(" ");
  const [initial] = lettersOf(name);
  const fromWords = words.flatMap((word, start) => {
    if (start > 0 && isParticle(word)) return [];
    const runs = range(words.length - start)
      .map((dropped) => words.slice(start, words.length - dropped))
      .filter((run) => run.length === 1 || !isParticle(run[run.length - 1]))
      .map((run) => run.join(" "));
    return [...runs.flatMap((run) => (start ? [`${initial}. ${run}`, run] : run)), ...cuts(word, 3)];
  });
  return [...fromWords, ...words.flatMap(bothEnds), ...bothEnds(words.join("")), ...cuts(words[0], 1)];
}

/** @param {string[]} names @returns {string[][]} */
function distinctForms(names) {
  const all = names.map(shortenings);
  const lower = (/** @type {string} */ text) => text.toLowerCase();
  return names.map((name, seat) => {
    const taken = new Set(all.flatMap((forms, other) => (other === seat ? [] : forms.map(lower))));
    const own = all[seat].filter(
      (form) => !taken.has(lower(form)) && !taken.has(lower(form).replace(/…$/, "")),
    );
    // Names that are nearly the same are told apart by their seats.
    const numbered = [...cuts(name, 1).map((cut) => `${cut}#${seat + 1}`), `#${seat + 1}`];
    return [name, ...own, ...numbered];
  });
}

/**
 * The name, or its best short form that fits: "G. Rosa" for "Grandma Rosa" beside "Grandma Rita".
 * @param {string[]} names @param {number} seat @param {(form: string) => boolean} fits
 */
export function fittedName(names, seat, fits) {
  const key = JSON.stringify(names);
  if (known.names !== key) known = { names: key, forms: distinctForms(names) };
  const forms = known.forms[seat];
  return forms.find(fits) ?? forms[forms.length - 1];
}

/** For plain text, which cannot be measured. @param {string[]} names @param {number} seat @param {number} room In letters. */
export function shortName(names, seat, room) {
  return fittedName(names, seat, (form) => lettersOf(form).length <= room);
}

/** How many letters of a name to show where only a phone is short of room. @param {number} onPhone */
export function roomFor(onPhone) {
  return matchMedia("(max-width: 44em)").matches ? onPhone : Number.POSITIVE_INFINITY;
}
