/** Whose turn it is, and what they should do. */

import { inText, reasonValues, roundEndInWords } from "../../board/sentences.js";
import { listOf, t } from "../../lib/i18n.js";
import { h } from "../../lib/preact.js";
import { halves } from "../../lib/tiles.js";

/** @typedef {import("../hand/player.js").Player} Player */

/** @param {TableView} view @param {import("../../board/sentences.js").Audience} audience */
export function turnHeadline(view, audience) {
  if (view.turn !== null) return t("turn.of", { name: audience.names[view.turn] });
  return view.finished || !view.last_round ? t("match.over") : roundEndInWords(audience, view.last_round);
}

/** Whether the player can only pass. The server then passes for them. @param {TableView} view */
export function mustPass({ guide, legal }) {
  return Boolean(guide?.stuck) && legal?.[0].do === "end";
}

/** @param {import("../session.js").Session} session @param {Round} round @param {Player} player */
export function instruction({ view, names }, round, player) {
  const { seat, legal = [], guide } = view;
  if (view.turn === null) return "";
  if (seat === null) return t("do.watch");
  if (view.seats[seat].stand_in) return t("do.stand_in");
  if (round.gone_out.includes(seat)) return t("do.out");
  if (player.sorting) return t("do.sort");
  if (view.duty === "after_last_double") return t("do.draw_after_double");
  if (guide?.stuck) {
    const why = t(`stuck.${guide.stuck.code}`, reasonValues(names, seat, guide.stuck));
    return t(mustPass(view) ? "do.pass" : "do.draw", { why });
  }
  const onTurn = legal.length > 0;
  const next = withTile(player, onTurn) ?? withOpening(player, onTurn);
  if (!onTurn && !view.alone && view.skipping.includes(seat)) return t("do.skipping");
  if (next || !onTurn) return next ?? t("do.wait");
  if (round.to_cover) return t("do.cover", { double: inText(round.to_cover.double) });
  const last = round.history[round.history.length - 1];
  if (last?.seat === seat && last.do === "play" && !last.ends_turn) return t("do.again");
  return t(onlyOwnTrain(view) ? "do.own_train" : "do.any_train");
}

/** @param {TableView} view */
export function onlyOwnTrain({ legal = [], seat }) {
  return legal.every((action) => action.do === "play" && action.train === seat);
}

/** @param {Player} player @param {boolean} onTurn */
function withTile({ finger, opening, tapLays, options: { lit, needed } }, onTurn) {
  if (lit.size) return t(tapLays ? "do.tap_again" : "do.tap_end");
  const drafted = opening.draft?.plays.some((play) => play.tile === finger.tile);
  if (!onTurn || !finger.tile || drafted || !needed.length) return null;
  // A tile may show the number and still be forbidden by another rule.
  const hasNumber = halves(finger.tile).some((number) => needed.includes(number));
  if (hasNumber || needed.length > 3) return t("do.other_tile");
  return t("do.need", { numbers: listOf(needed.map(String), "disjunction") });
}

/** @param {Player} player @param {boolean} onTurn */
function withOpening({ opening: { draft } }, onTurn) {
  if (!draft) return null;
  if (!draft.plays.length) return draft.follows.length ? t(onTurn ? "do.opening" : "do.opening.early") : null;
  if (!draft.batch.length) return t("do.follow_double");
  if (!onTurn) return t("do.opening.wait");
  return t(draft.follows.length ? "do.opening.more" : "do.opening.lay");
}

/** @param {Round} round @param {Rules} rules */
export function roundOf(round, rules) {
  return t("round.of", { round: round.index + 1, rounds: rules.rounds });
}

/** How far the match has got, for screens that show no board. @param {Round} round @param {TableView} view */
export function roundFacts(round, { finished, rules }) {
  return h("p", { class: "round-facts" }, finished ? t("match.final") : roundOf(round, rules));
}
