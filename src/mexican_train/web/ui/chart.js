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
const GRID_STEPS = [1, 2, 5, 10, 25, 50, 100, 200, 500, 1000, 5000];
/** As near to each seat's colour on the board as one saturation allows. */
const HUES = [207, 29, 339, 90, 258, 173, 52, 228, 300, 10];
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
  const shown = labelsFor(names, WIDEST_LABEL);
  const right = WIDTH - 20 - Math.ceil(Math.max(...shown.map(labelWidth)));
  const last = lines[0].length - 1;
  const stride = Math.ceil((last * TICK_GAP) / (right - LEFT));
  const ticks = range(last)
    .filter((round) => (last - 1 - round) % stride === 0)
    .map((round) => [(round + 1) / last, rounds[round] + 1]);
  const points = lines.map((line) => line.map((total, round) => [round / last, total]));
  return h(
    "figure",
    { class: "chart" },
    h("figcaption", null, title),
    plot(title, shown, points, { right, ticks, leastStep: 5, dots: true, zeroOnTop }),
  );
}

/** @param {string} text */
function labelWidth(text) {
  return widthOf(text, `600 12px ${getComputedStyle(document.body).fontFamily}`);
}

/** The names, shortened to fit. @param {string[]} names @param {number} width */
export function labelsFor(names, width) {
  return names.map((_, seat) => fittedName(names, seat, (name) => labelWidth(name) <= width));
}

/**
 * Lines that end at `right`, each beside its label. A point or a tick is a share of the way across, and a value.
 * @param {string} title @param {string[]} labels @param {number[][][]} lines
 * @param {{right: number, ticks?: number[][], leastStep?: number, dots?: boolean, zeroOnTop?: boolean}} options
 */
export function plot(title, labels, lines, { right, ticks = [], leastStep = 1, dots, zeroOnTop }) {
  const bottom = Math.max(BOTTOM, TOP + LABEL_GAP * (labels.length - 1));
  const [least, most] = zeroOnTop ? [TOP, bottom] : [bottom, TOP];
  const values = lines.flat().map(([, value]) => value);
  const [lowest, highest] = [Math.min(...values), Math.max(...values)];
  const step = GRID_STEPS.find((size) => size >= leastStep && (highest - lowest) / size <= 5) ?? 50_000;
  const floor = Math.floor(lowest / step) * step;
  const steps = Math.max(1, Math.ceil((highest - floor) / step));
  const x = (/** @type {number} */ share) => LEFT + (right - LEFT) * share;
  const y = (/** @type {number} */ value) => least + ((most - least) * (value - floor)) / (steps * step);
  const ends = lines.map((line) => y(line[line.length - 1][1]));
  const heights = spreadOut(ends, bottom);

  return h(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${bottom + (ticks.length ? 22 : 8)}`, role: "img", "aria-label": title },
    range(steps + 1)
      .map((index) => floor + index * step)
      .map((value) => [
        h("path", { class: "grid", d: `M${LEFT} ${y(value)}H${right}` }),
        h("text", { class: "axis", x: LEFT - 5, y: y(value) + 4, "text-anchor": "end" }, value),
      ]),
    ticks.map(([share, value]) =>
      h("text", { class: "axis", x: x(share), y: bottom + 16, "text-anchor": "middle" }, value),
    ),
    lines.map((line, index) =>
      h(
        "g",
        { class: "series", style: { "--hue": `${HUES[index % HUES.length]}` } },
        h("polyline", {
          points: line.map(([share, value]) => `${x(share)},${y(value)}`).join(" "),
          "stroke-dasharray": DASHES[index % DASHES.length],
        }),
        h("path", { class: "leader", d: `M${right} ${ends[index]}L${right + 14} ${heights[index]}` }),
        dots && h("circle", { cx: right, cy: ends[index], r: 3 }),
        h("text", { x: right + 17, y: heights[index] + 4 }, labels[index]),
      ),
    ),
  );
}

/** Heights moved apart just enough for a label each. @param {number[]} heights @param {number} bottom */
function spreadOut(heights, bottom) {
  const order = range(heights.length).sort((one, other) => heights[one] - heights[other]);
  const spread = [...heights];
  order.forEach((seat, place) => {
    const above = place ? spread[order[place - 1]] + LABEL_GAP : TOP;
    spread[seat] = Math.min(Math.max(heights[seat], above), bottom - LABEL_GAP * (order.length - 1 - place));
  });
  return spread;
}
