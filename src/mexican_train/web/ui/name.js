/** A player's name in the width that its place gives it: never broken inside a word, never like another's. */

import { fittedName, shortName } from "../lib/names.js";
import { h, useLayoutEffect, useMemo, useRef, useState } from "../lib/preact.js";

const LONGEST_NAME = 24;

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/**
 * A name, shortened to fit. It fills a block, a grid cell or the spare room of a flex row. Screen readers get the whole name.
 * @param {{names: string[], seat: number, lines?: number}} props
 */
export function Name({ names, seat, lines = 1 }) {
  const { ref, fits, place } = useRoom(lines);
  const name = names[seat];
  const shown = useMemo(() => fittedName(names, seat, fits), [names.join("\n"), seat, lines, place]);
  return h("bdi", { ref, class: "name", title: shown === name ? undefined : name }, abridged(name, shown));
}

/**
 * A sentence whose names are shortened only as far as its place needs, and to no fewer than `least` letters.
 * @param {{names: string[], say: (names: string[]) => string, least: number, lines?: number}} props
 */
export function Sentence({ names, say, least, lines = 1 }) {
  const { ref, fits } = useRoom(lines);
  const whole = say(names);
  let shown = whole;
  for (let room = LONGEST_NAME - 2; room >= least && !fits(shown); room -= 2)
    shown = say(names.map((_, seat) => shortName(names, seat, room)));
  return h("span", { ref, class: "sentence" }, abridged(whole, shown));
}

/** Whether a text fits the element that is given `ref`. Until that is measured, everything does. @param {number} lines */
function useRoom(lines) {
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  const [place, setPlace] = useState("");
  // After every render, since a row that turns bold keeps its size.
  useLayoutEffect(measure);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);

  function measure() {
    if (!ref.current?.clientWidth) return;
    const { width, fontWeight, fontSize, fontFamily } = getComputedStyle(ref.current);
    setPlace(`${width}|${fontWeight} ${fontSize} ${fontFamily}`);
  }

  const [width, font] = place.split("|");
  return { ref, place, fits: (/** @type {string} */ text) => !font || linesOf(text, font, width) <= lines };
}

/** The short text for the eye, and the whole for screen readers. @param {string} whole @param {string} shown */
function abridged(whole, shown) {
  if (shown === whole) return whole;
  return [h("span", { "aria-hidden": "true" }, shown), h("span", { class: "unseen" }, whole)];
}

/** In pixels. @param {string} text @param {string} font */
export function widthOf(text, font) {
  ruler.font = font;
  return ruler.measureText(text).width;
}

/** How many lines a text takes, if each of its words fits on one. @param {string} text @param {string} font @param {string} width */
function linesOf(text, font, width) {
  const fits = (/** @type {string} */ line) => widthOf(line, font) <= Number.parseFloat(width) - 0.5;
  const words = text.split(" ");
  if (!words.every(fits)) return Number.POSITIVE_INFINITY;
  let [count, line] = [1, words[0]];
  for (const word of words.slice(1)) {
    if (fits(`${line} ${word}`)) line = `${line} ${word}`;
    else [count, line] = [count + 1, word];
  }
  return count;
}
