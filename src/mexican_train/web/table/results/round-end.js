/** The two ends of a round: the deal, shown briefly, and everyone's leftover tiles. */

import { audienceAt, dealInWords, roundEndInWords } from "../../board/sentences.js";
import { useAfter } from "../../lib/hooks.js";
import { t } from "../../lib/i18n.js";
import { ownsResult, scoreNames } from "../../lib/players.js";
import { h, useEffect, useState } from "../../lib/preact.js";
import { halves, range } from "../../lib/tiles.js";
import { Chart } from "../../ui/chart.js";
import { iconButton } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { Name } from "../../ui/name.js";
import { Ranking, ScoreSheet } from "../../ui/scores.js";
import { Tile, tileRow } from "../../ui/tile.js";
import { lengthNotes, whoPlayed } from "./history.js";

/** @typedef {import("../../board/sentences.js").Audience} Audience */

const DEAL_MS = 3500;
export const LAST_ROUND_MS = 8000;

/** It lets taps through, and the first one clears it. @param {{view: TableView, round: Round, audience: Audience}} props */
export function DealCard({ view, round, audience }) {
  const timeUp = useAfter(round.index, DEAL_MS);
  const [touchedIn, setTouchedIn] = useState(-1);
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["pointerdown", "keydown"])
      addEventListener(type, () => setTouchedIn(round.index), { signal: listening.signal });
    return () => listening.abort();
  }, [round.index]);
  if (timeUp || touchedIn === round.index || round.history.length || round.over) return null;
  return h(
    "div",
    { class: "deal-card", "aria-hidden": "true" },
    h("strong", null, t("round.of", { round: round.index + 1, rounds: view.rules.rounds })),
    h(Tile, { numbers: halves(round.engine) }),
    h("p", null, t("round.dealt", { count: view.rules.hand })),
    h("p", null, dealInWords(audience, round)),
  );
}

/** @param {{audience: Audience, end: RoundEnd, lines?: number}} props `lines` is for each name. */
export function Leftovers({ audience, end, lines = 2 }) {
  const { names, me } = audienceAt(audience, end.index);
  const out = (/** @type {number} */ seat) => end.gone_out.includes(seat);
  const order = range(names.length).sort(
    (one, other) => Number(out(other)) - Number(out(one)) || end.scores[one] - end.scores[other],
  );
  return h(
    "ul",
    { class: "leftovers" },
    order.map((seat) =>
      h(
        "li",
        { key: seat, class: seat === me ? "me" : "" },
        h(Name, { names, seat, lines }),
        out(seat)
          ? h("span", { class: "went-out" }, icon("flag"), t("went_out"))
          : tileRow(end.leftovers[seat]),
        h("strong", null, end.scores[seat] ? `+${end.scores[seat]}` : 0),
      ),
    ),
  );
}

/** What is not plain from the leftovers: a block, or a first turn that never came. @param {Audience} audience @param {RoundEnd} end */
export function whyItEnded(audience, { index, gone_out: goneOut, missed_first_turn: missed }) {
  const { names } = audienceAt(audience, index);
  return [
    goneOut.length === 0 && h("p", { class: "note" }, t("round.blocked.why")),
    missed &&
      h(
        "p",
        { class: "callout", "data-missed-turn": "" },
        [
          t("round.missed", { names: missed.seats.map((seat) => names[seat]) }),
          missed.had_to_cover && t("round.missed.cover"),
          missed.lap_avoids_it && t("round.missed.remedy", { rule: t("rule.finish.lap") }),
        ]
          .filter(Boolean)
          .join(" "),
      ),
  ];
}

/** At the instant pace the next round is dealt at once, so a round's end is shown over it. @param {TableView} view */
export function endPassedOver({ pace, round, last_round: end }) {
  return pace === "instant" && end && round && round.index > end.index ? end : null;
}

/** It stays until it is closed or play goes on here, and holds nothing up. @param {{session: import("../session.js").Session, round: Round}} props */
export function LastRound({ session, round }) {
  const { view, held } = session;
  const [closed, close] = useState(false);
  const end = endPassedOver(view);
  const watched = useAfter(held.size ? null : round.index, LAST_ROUND_MS);
  const playedOn = round.history.some((event) => held.has(event.seat) && event.do !== "end");
  if (!end || closed || watched || playedOn) return null;
  const title = roundEndInWords(session, end);
  return h(
    "section",
    { class: "last-round", "aria-label": title, tabIndex: 0 },
    h(
      "div",
      { class: "dialog-head" },
      h("h2", null, title),
      iconButton("close", t("close"), () => close(true)),
    ),
    whyItEnded(session, end),
    h(Leftovers, { audience: session, end, lines: 1 }),
  );
}

/** The standings, the sheet, the chart and the last round's leftovers. @param {{view: TableView, audience: Audience, leftoversFirst?: boolean}} props */
export function Scores({ view, audience, leftoversFirst }) {
  const { me: mine } = audience;
  const me = mine !== null && (!view.finished || ownsResult(view.seats[mine])) ? mine : null;
  const names = scoreNames(view);
  const { last_round: end } = view;
  if (!end) return h("p", null, t("scores.none"));
  const leftovers = h(
    "section",
    { class: "stack no-print" },
    h("h2", null, leftoversFirst ? t("scores.leftovers") : roundEndInWords(audience, end)),
    whyItEnded(audience, end),
    h(Leftovers, { audience, end }),
  );
  return h(
    "div",
    { class: "columns" },
    leftoversFirst && leftovers,
    h(
      "section",
      { class: "stack no-print" },
      h("h2", null, t("scores.standings")),
      h(Ranking, { names, standings: view, me }),
    ),
    h(
      "section",
      { class: "stack" },
      h("h2", null, t("scores.sheet")),
      h(ScoreSheet, { names, standings: view, engines: view.engines }),
      whoPlayed(view),
      !view.finished && lengthNotes(view),
    ),
    view.sheet.length > 1 && h(Chart, { names, sheet: view.sheet }),
    !leftoversFirst && leftovers,
  );
}
