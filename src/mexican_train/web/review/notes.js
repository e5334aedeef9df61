/** The coach's notes on one player: their opening beside the best one, and their costliest decisions. */

import { TrainDrawing } from "../board/drawing.js";
import { choiceInWords, inText } from "../board/sentences.js";
import { api } from "../lib/api.js";
import { useRequest } from "../lib/hooks.js";
import { locale, t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { pipsOf, playsIn, range } from "../lib/tiles.js";
import { button, card, choice, columns, errorLine, note } from "../ui/controls.js";

/** @typedef {Wire.ReviewView} Review */

/** @param {{record: Blob, replay: Wire.ReplayView, seat: number, goTo: (round: number, step: number) => void}} props */
export function CoachNotes({ record, replay, seat, goTo }) {
  const [reviews, setReviews] = useState(/** @type {Record<number, Review>} */ ({}));
  const [scope, setScope] = useState(/** @type {"round" | "match"} */ ("round"));
  const { index } = replay.round;
  const rounds = scope === "round" ? [index] : range(replay.sheet.length);
  const next = [index, ...rounds].find((round) => !reviews[round]);

  /** @param {AbortSignal} signal */
  async function reviewNext(signal) {
    if (next === undefined) return;
    /** @type {Review} */
    const review = await api(`/records/review?round=${next}&seat=${seat}`, {
      body: record,
      timeout: 300_000,
      signal,
    });
    setReviews((old) => ({ ...old, [next]: review }));
  }
  const { problem } = useRequest(reviewNext, [next]);

  const done = rounds.filter((round) => reviews[round]);
  const mistakes = done.flatMap((round) => reviews[round].mistakes.map((mistake) => ({ ...mistake, round })));
  const decisions = done.reduce((count, round) => count + reviews[round].decisions, 0);
  /** @param {number} value */
  const points = (value) =>
    value.toLocaleString(locale(), { minimumFractionDigits: 1, maximumFractionDigits: 1 });

  /** @param {Wire.MistakeView & {round: number}} mistake */
  function mistakeItem({ round, step, made, better, loss, margin }) {
    /** @param {string} key @param {Action[]} actions */
    const described = (key, actions) => [
      h("p", null, t(key, { choice: placedChoice(replay.players, actions) })),
      playsIn(actions).length > 3 && drawn(actions),
    ];
    return h(
      "li",
      { key: `${round} ${step}`, class: "stack" },
      h("strong", null, t("review.loss", { round: round + 1, loss: points(loss), margin: points(margin) })),
      described("review.made", made),
      described("review.better", better),
      button(t("review.show"), () => goTo(round, step), { icon: "eye" }),
    );
  }

  return columns(
    card(
      t("review.opening"),
      reviews[index] ? openings(reviews[index]) : !problem && note(t("coach.thinking")),
    ),
    card(
      t("review.costliest"),
      replay.sheet.length > 1 &&
        choice({
          name: "scope",
          label: t("review.scope"),
          value: scope,
          options: [
            ["round", t("review.scope.round")],
            ["match", t("review.scope.match")],
          ],
          change: setScope,
        }),
      errorLine(problem),
      h(
        "p",
        { role: "status", "data-reviewed": done.length === rounds.length },
        done.length < rounds.length
          ? !problem && t("review.working", { done: done.length, rounds: rounds.length })
          : t(mistakes.length ? "review.found" : "review.none", { decisions, count: mistakes.length }),
      ),
      h("ol", { class: "mistakes" }, mistakes.sort((one, other) => other.loss - one.loss).map(mistakeItem)),
      note(t(reviews[index]?.light ? "review.method.light" : "review.method")),
    ),
  );
}

/** A train may have two ends that a tile fits, so the tile beside it is named. @param {string[]} names @param {Action[]} actions */
function placedChoice(names, actions) {
  const [first] = playsIn(actions);
  const choice = choiceInWords(names, actions, null);
  return first ? t("review.next_to", { choice, on: inText(first.on) }) : choice;
}

/** @param {Action[]} actions */
function drawn(actions) {
  return h(TrainDrawing, { train: { tiles: playsIn(actions), ends: [] } });
}

/** @param {Review} review */
function openings({ opening }) {
  if (!opening) return note(t("review.no_opening"));
  /** Points are told too where the double blank makes them differ from pips. @param {Action[]} actions @param {number} points */
  function size(actions, points) {
    const tiles = playsIn(actions).map((play) => play.tile);
    const pips = pipsOf(tiles);
    return t(points === pips ? "review.size" : "review.size.points", { tiles: tiles.length, pips, points });
  }
  return [
    h("h3", null, t("review.laid", { size: size(opening.laid, opening.laid_points) })),
    drawn(opening.laid),
    h("h3", null, t("review.best", { size: size(opening.best, opening.best_points) })),
    drawn(opening.best),
    note(t(opening.was_best ? "review.was_best" : "review.best.means")),
  ];
}
