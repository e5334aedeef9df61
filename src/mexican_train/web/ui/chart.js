/** Scores over the rounds. Each line ends at its player's name, so colour is never needed to read it. */

import { t } from "../lib/i18n.js";
import { fittedName } from "../lib/names.js";
import { h } from "../lib/preact.js";
import { range } from "../lib/tiles.js";
import { widthOf } from "./name.js";

const [WIDTH, LEFT, TOP, BOTTOM] = [360, 42, 12, 186];
/** The names get the width that the longest needs, up to this. */
const WIDEST_LABEL = 150;
const LABEL_GAP = 15;
const TICK_GAP = 16;
const COLOURS = 10;
const DASHES = ["none", "7 3", "2 3"];

/** @param {{names: string[], sheet: number[][], rounds?: number[]}} props `rounds` is the index of each row, if some are missing. */
export function Chart({ names, sheet, rounds = range(sheet.length) }) {
  return sheet.length ? lineChart(t("scores.chart"), names, runningTotals(names, sheet), rounds) : null;
}

/** How far each player trails after each round, so that the leader runs along the top. @param {{names: string[], sheet: number[][]}} props */
export function Race({ names, sheet }) {
  const totals = runningTotals(names, sheet);
  const gaps = totals.map((line) => line.map((total, at) => total - Math.min(...totals.map((it) => it[at]))));
  return lineChart(t("story.race"), names, gaps, range(sheet.length), { zeroOnTop: true });
}

/** A line for each player, from 0 before the first round. @param {string[]} names @param {number[][]} sheet */
function runningTotals(names, sheet) {
  return names.map((_, seat) => {
    let total = 0;
    return [0, ...sheet.map((scores) => (total += scores[seat]))];
  });
}

/** @param {string} title @param {string[]} names @param {number[][]} lines @param {number[]} rounds */
function lineChart(title, names, lines, rounds, { zeroOnTop = false } = {}) {
  const bottom = Math.max(BOTTOM, TOP + LABEL_GAP * (names.length - 1));
  const [least, most] = zeroOnTop ? [TOP, bottom] : [bottom, TOP];
  const font = `600 12px ${getComputedStyle(document.body).fontFamily}`;
  const fits = (/** @type {string} */ name) => widthOf(name, font) <= WIDEST_LABEL;
  const shown = names.map((_, seat) => fittedName(names, seat, fits));
  const right = WIDTH - 20 - Math.ceil(Math.max(...shown.map((name) => widthOf(name, font))));
  const last = lines[0].length - 1;
  const highest = Math.max(1, ...lines.flat());
  // A pad's bonuses can take a total below zero.
  const lowest = Math.min(0, ...lines.flat());
  const step =
    [5, 10, 25, 50, 100, 200, 500, 1000, 5000].find((size) => (highest - lowest) / size <= 5) ?? 50_000;
  const floor = Math.floor(lowest / step) * step;
  const steps = Math.ceil((highest - floor) / step);
  /** @param {number} round */
  const x = (round) => LEFT + ((right - LEFT) * round) / last;
  /** @param {number} total */
  const y = (total) => least + ((most - least) * (total - floor)) / (steps * step);
  const labels = spreadOut(
    lines.map((line) => y(line[last])),
    bottom,
  );
  const stride = Math.ceil((last * TICK_GAP) / (right - LEFT));
  const ticks = range(last).filter((round) => (last - 1 - round) % stride === 0);

  return h(
    "figure",
    { class: "chart" },
    h("figcaption", null, title),
    h(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${bottom + 22}`, role: "img", "aria-label": title },
      range(steps + 1)
        .map((index) => floor + index * step)
        .map((total) => [
          h("path", { class: "grid", d: `M${LEFT} ${y(total)}H${right}` }),
          h("text", { class: "axis", x: LEFT - 5, y: y(total) + 4, "text-anchor": "end" }, total),
        ]),
      ticks.map((round) =>
        h(
          "text",
          { class: "axis", x: x(round + 1), y: bottom + 16, "text-anchor": "middle" },
          rounds[round] + 1,
        ),
      ),
      lines.map((line, seat) =>
        h(
          "g",
          { class: `series s${seat % COLOURS}` },
          h("polyline", {
            points: line.map((total, round) => `${x(round)},${y(total)}`).join(" "),
            "stroke-dasharray": DASHES[seat % 3],
          }),
          h("path", {
            class: "leader",
            d: `M${right} ${y(line[last])}L${right + 14} ${labels[seat]}`,
          }),
          h("circle", { cx: right, cy: y(line[last]), r: 3 }),
          h("text", { x: right + 17, y: labels[seat] + 4 }, shown[seat]),
        ),
      ),
    ),
  );
}

/** Heights moved apart just enough for a label each. @param {number[]} heights @param {number} [bottom] */
export function spreadOut(heights, bottom = BOTTOM) {
  const order = range(heights.length).sort((one, other) => heights[one] - heights[other]);
  const spread = [...heights];
  order.forEach((seat, place) => {
    const above = place ? spread[order[place - 1]] + LABEL_GAP : TOP;
    spread[seat] = Math.min(Math.max(heights[seat], above), bottom - LABEL_GAP * (order.length - 1 - place));
  });
  return spread;
}
