/** This device's results against the bots, and when they call for another level. docs/playing.md states the method. */

import { recall, rememberAndRedraw } from "../../lib/storage.js";

/** @typedef {{code: string, level: string, rounds: number, lean: number}} Outcome `lean` is 1 for a clear win, -1 for a clear loss, and otherwise 0. */

/** A result is clear if the winning side has at most this share of the other's points. The bots count by their mean. */
const CLEAR_SHARE = 0.75;
const ROUNDS_NEEDED = 6;
const MOST_OUTCOMES = 200;

/** @returns {Outcome[]} */
function outcomes() {
  return recall("ladder", []);
}

/** Null unless it was a whole match of one person against bots of one level. @param {TableView} view @returns {Outcome | null} */
function outcomeOf(view) {
  const { code, seat, seats, totals, winners, sheet } = view;
  if (seat === null || view.guided || sheet.length < view.rules.rounds) return null;
  if (seats.some(({ spells }) => spells.length > 1)) return null;
  const others = (/** @type {unknown} */ _, /** @type {number} */ index) => index !== seat;
  const [level, ...more] = new Set(seats.filter(others).map(({ bot }) => bot));
  if (!level || more.length) return null;

  const [own, theirs] = [totals[seat], totals.filter(others)];
  const mean = theirs.reduce((sum, total) => sum + total, 0) / theirs.length;
  const helped =
    view.take_backs > 0 ||
    seats[seat].spells[0].stood_in.length > 0 ||
    view.notices.some(({ kind }) => kind === "stand_in");
  const won = winners.length === 1 && winners[0] === seat && own <= CLEAR_SHARE * mean && !helped;
  const lost = theirs.every((total) => total < own) && mean <= CLEAR_SHARE * own;
  return { code, level, rounds: sheet.length, lean: Number(won) - Number(lost) };
}

/** A match counts once, however often its result is opened. @param {TableView} view */
export function noteResult(view) {
  const outcome = outcomeOf(view);
  if (!outcome || outcomes().some(({ code }) => code === outcome.code)) return;
  rememberAndRedraw("ladder", [...outcomes(), outcome].slice(-MOST_OUTCOMES));
}

/** The level to suggest after a run of clear wins or clear losses. @param {string[]} levels Weakest first. */
export function suggestedStep(levels) {
  const [last, ...earlier] = outcomes().reverse();
  if (!last?.lean || !levels.includes(last.level)) return null;
  let rounds = last.rounds;
  for (const outcome of earlier) {
    if (outcome.level !== last.level || outcome.lean !== last.lean) break;
    rounds += outcome.rounds;
  }
  const to = levels[levels.indexOf(last.level) + last.lean];
  return to && rounds >= ROUNDS_NEEDED ? { after: last.code, from: last.level, to, up: last.lean > 0 } : null;
}

/** Ends the run of results, so the player is not asked after every match. */
export function declineStep() {
  const all = outcomes();
  all[all.length - 1].lean = 0;
  rememberAndRedraw("ladder", all);
}
