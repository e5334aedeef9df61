/** One domino, as pips or numerals. */

import { t } from "../lib/i18n.js";
import { h, useMemo } from "../lib/preact.js";
import { prefs } from "../lib/prefs.js";
import { halves } from "../lib/tiles.js";

const HALF = 40;

// Rows of a half, top first: "o" is a pip.
const PIPS = [
  "",
  "... .o. ...",
  "..o ... o..",
  "..o .o. o..",
  "o.o ... o.o",
  "o.o .o. o.o",
  "o.o o.o o.o",
  "o.o ooo o.o",
  "ooo o.o ooo",
  "ooo ooo ooo",
  "ooo o.o o.o ooo",
  "oooo ooo oooo",
  "ooo ooo ooo ooo",
  "ooo oo ooo oo ooo",
  "oooo ooo ooo oooo",
  "oooo oooo ooo oooo",
  "oooo oooo oooo oooo",
  "oooo ooo ooo ooo oooo",
  "oooo ooo oooo ooo oooo",
];

/** An SVG path of a half's pips. @param {number} number @param {number} left @param {number} top */
function pips(number, left, top) {
  const rows = PIPS[number].split(" ");
  const radius = number > 16 ? 2.6 : number > 12 ? 2.9 : number > 9 ? 3.3 : 4;
  /** @param {number} index @param {number} count */
  const spread = (index, count) =>
    HALF / 2 + (index - (count - 1) / 2) * (count > 3 ? 25 / (count - 1) : 10.6);
  const circle = `m${-radius} 0a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
  return rows
    .flatMap((row, y) =>
      [...row].map((mark, x) =>
        mark === "o" ? `M${left + spread(x, row.length)} ${top + spread(y, rows.length)}${circle}` : "",
      ),
    )
    .join("");
}

/** One half of a tile. It avoids SVG transforms, since each one on the page costs time in every frame. @param {number} number @param {number} left @param {number} top */
function face(number, left, top) {
  const props = { class: `n${number}` };
  if (prefs.faces === "pips") return h("path", { ...props, d: pips(number, left, top) });
  return h("text", { ...props, x: left + HALF / 2, y: top + 30, "font-size": number > 9 ? 26 : 29 }, number);
}

/**
 * @param {object} props
 * @param {[number, number]} props.numbers Left then right, or top then bottom.
 * @param {boolean} [props.upright]
 * @param {string} [props.label] Without one, screen readers skip it.
 */
export function Tile({ numbers, upright, label }) {
  // A table has a hundred tiles, and a move changes one.
  return useMemo(() => drawTile(numbers, upright, label), [...numbers, upright, label, prefs.faces]);
}

/** @param {[number, number]} numbers @param {boolean} [upright] @param {string} [label] */
function drawTile([first, second], upright, label) {
  const [width, height] = upright ? [HALF, 2 * HALF] : [2 * HALF, HALF];
  const naming = label
    ? { role: /** @type {const} */ ("img"), "aria-label": label }
    : { "aria-hidden": true };
  return h(
    "svg",
    { class: upright ? "tile upright" : "tile", viewBox: `0 0 ${width} ${height}`, ...naming },
    h("rect", { class: "edge", x: 0.5, y: 1.5, width: width - 1, height: height - 1.7, rx: 7 }),
    h("rect", { class: "ivory", x: 0.5, y: 0.3, width: width - 1, height: height - 2.3, rx: 7 }),
    h("path", { class: "bar", d: upright ? "M6 39.5h28" : "M40 6v27" }),
    face(first, 0, -0.7),
    upright ? face(second, 0, HALF - 1) : face(second, HALF, -0.7),
  );
}

/** A tile that screen readers name. @param {string} tile */
export function namedTile(tile) {
  return h(Tile, { key: tile, numbers: halves(tile), label: tileName(tile) });
}

/** @param {string} tile */
export function tileName(tile) {
  const [high, low] = halves(tile);
  return high === low ? t("tile.double", { number: high }) : t("tile.plain", { high, low });
}

/** @param {string[]} tiles */
export function tileRow(tiles) {
  return h("div", { class: "tile-row" }, tiles.map(namedTile));
}
