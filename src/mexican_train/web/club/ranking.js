/** A night's ranking, and the rule that makes it fair. */

import { locale, t } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { card, note } from "../ui/controls.js";
import { PrintedRanking } from "../ui/scores.js";

/** @typedef {import("./session.js").Night} Night */

/** @param {Night} night */
export function ranked(night) {
  return night.ranking.standings.filter(({ place }) => place);
}

/** For the big screen, paper and the picture. @param {Night} night @returns {import("../ui/scores.js").Placing[]} */
export function placingsOf(night) {
  return ranked(night).map((standing) => ({
    place: standing.place,
    name: standing.name,
    figure: standing.points,
    note: standing.final === null ? adjustment(night, standing) : `${t("night.final")} ${standing.final}`,
  }));
}

/** The total on the pads, for someone whose points the fairness rule has adjusted. @param {Night} night @param {Wire.StandingView} standing */
function adjustment(night, { written, points, rounds }) {
  const adjusted = written !== points || rounds < night.ranking.rounds;
  return adjusted ? t("night.adjusted", { written, count: rounds }) : undefined;
}

/** @param {Night} night */
export function winnersLine(night) {
  const names = night.ranking.standings.filter(({ place }) => place === 1).map(({ name }) => name);
  return names.length ? t("games.won", { names, count: names.length }) : t("games.finished");
}

/** The rule, and the figures that it comes to tonight. @param {Night} night */
export function ruleLines(night) {
  const { usual_size: size, average, scales, rounds } = night.ranking;
  const shown = (/** @type {number} */ number) => number.toLocaleString(locale());
  return [
    t("night.rule", { size }),
    ...scales.map(({ players, factor }) => t("night.rule.scale", { players, factor: shown(factor) })),
    ranked(night).some((it) => it.rounds < rounds) && t("night.rule.missed", { average: shown(average) }),
    ranked(night).some((it) => it.final !== null) && t("night.rule.final"),
    night.rules.ties === "zero-rounds" && t("rule.ties.zero-rounds"),
  ].filter(Boolean);
}

/** `me` is marked. @param {Night} night @param {string} me */
export function rankingCard(night, me) {
  const standings = ranked(night);
  if (!standings.length) return null;
  const hasFinal = standings.some(({ final }) => final !== null);
  const headings = [t("csv.place"), t("csv.player"), hasFinal && t("night.final"), t("night.points")];

  /** @param {Wire.StandingView} standing */
  function line(standing) {
    const { name, place, points, final } = standing;
    return h(
      "tr",
      { key: name, "aria-current": name === me || undefined },
      h("td", null, place),
      h("th", { scope: "row" }, h("bdi", null, name), h("small", null, adjustment(night, standing))),
      hasFinal && h("td", null, final),
      h("td", null, h("strong", null, points)),
    );
  }

  return card(
    t("night.ranking", { count: night.ranking.rounds }),
    h(
      "table",
      { class: "night-ranking no-print" },
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          headings.filter(Boolean).map((text) => h("th", { scope: "col" }, text)),
        ),
      ),
      h("tbody", null, standings.map(line)),
    ),
    h(PrintedRanking, { rows: placingsOf(night) }),
    note(ruleLines(night).join(" ")),
  );
}
