/** A table's scores: what everyone held at a round's end, the sheet in full, and notes on who played and for how long. */

import { audienceAt, roundEndInWords } from "../../board/sentences.js";
import { useAfter } from "../../lib/hooks.js";
import { listOf, t } from "../../lib/i18n.js";
import { isYou, ownsResult, playerName, scoreNames, withYou } from "../../lib/players.js";
import { h, useState } from "../../lib/preact.js";
import { range } from "../../lib/tiles.js";
import { Chart } from "../../ui/chart.js";
import { columns, iconButton, note } from "../../ui/controls.js";
import { icon, seatShape } from "../../ui/icons.js";
import { Name } from "../../ui/name.js";
import { Ranking, ScoreSheet } from "../../ui/scores.js";
import { tileRow } from "../../ui/tile.js";

/** @typedef {import("../../board/sentences.js").Audience} Audience */

export const LAST_ROUND_MS = 8000;

/**
 * @param {object} props
 * @param {Audience} props.audience
 * @param {RoundEnd} props.end
 * @param {Standings} [props.standings] Adds places and totals, and sorts by them.
 * @param {number} [props.lines] For each name.
 */
export function Leftovers({ audience, end, standings, lines = 2 }) {
  const { names: given, me } = audienceAt(audience, end.index);
  const names = withYou(given, audience.seats, me);
  const out = (/** @type {number} */ seat) => end.gone_out.includes(seat);
  const place = (/** @type {number} */ seat) => standings?.ranks[seat] ?? (out(seat) ? -1 : end.scores[seat]);
  const order = range(names.length).sort((one, other) => place(one) - place(other));
  /** @param {string} key @param {string} [column] Its cells' class. Without one, the heading is for screen readers. */
  const heading = (key, column) =>
    h("th", { scope: "col", class: column }, h("span", { class: column ? "" : "unseen" }, t(key)));
  /** @param {number} seat */
  const row = (seat) =>
    h(
      "tr",
      { key: seat, class: seat === me ? "me" : "" },
      standings && h("td", null, h("span", { class: "rank" }, standings.ranks[seat])),
      h("th", { scope: "row" }, h("div", null, seatShape(seat), h(Name, { names, seat, lines }))),
      h(
        "td",
        { class: "tiles-left" },
        out(seat)
          ? h("span", { class: "went-out" }, icon("flag"), t("went_out"))
          : tileRow(end.leftovers[seat]),
      ),
      h("td", { class: "score" }, end.scores[seat] ? `+${end.scores[seat]}` : 0),
      standings && h("td", { class: "score" }, h("strong", null, standings.totals[seat])),
    );
  return h(
    "table",
    { class: "leftovers" },
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        standings && heading("scores.place"),
        heading("name"),
        heading("scores.leftovers", "tiles-left"),
        heading("scores.round", "score"),
        standings && heading("scores.total", "score"),
      ),
    ),
    h("tbody", null, order.map(row)),
  );
}

/** The scores that take the board's place at a round's end. @param {{view: TableView, audience: Audience, lines?: number}} props */
export function RoundScores({ view, audience, lines }) {
  const end = view.last_round;
  return end && [whyItEnded(audience, end), h(Leftovers, { audience, end, standings: view, lines })];
}

/** What is not plain from the leftovers: a block, or a first turn that never came. @param {Audience} audience @param {RoundEnd} end */
export function whyItEnded(audience, { index, gone_out: goneOut, missed_first_turn: missed }) {
  const { names, me } = audienceAt(audience, index);
  const others = missed?.seats.filter((seat) => seat !== me) ?? [];
  return [
    goneOut.length === 0 && h("p", { class: "note" }, t("round.blocked.why")),
    missed &&
      h(
        "p",
        { class: "callout", "data-missed-turn": "" },
        [
          others.length < missed.seats.length && t("round.missed.you"),
          others.length > 0 && t("round.missed", { names: others.map((seat) => names[seat]) }),
          missed.had_to_cover && t("round.missed.cover"),
          missed.lap_avoids_it && t("round.missed.remedy", { rule: t("rule.finish.lap") }),
        ]
          .filter(Boolean)
          .join(" "),
      ),
  ];
}

/** At the instant pace or a slow table the next round is dealt at once, so a round's end is shown over it. @param {TableView} view */
export function skippedRoundEnd({ pace, slow, round, last_round: end }) {
  return (pace === "instant" || slow) && end && round && round.index > end.index ? end : null;
}

/** The last round's scores, above the next round's board. They go when closed, or at this device's next move. @param {{session: import("../session.js").Session, round: Round}} props */
export function LastRound({ session, round }) {
  const { view, ownSeats } = session;
  const [closed, close] = useState(false);
  const end = skippedRoundEnd(view);
  const watched = useAfter(ownSeats.size ? null : round.index, LAST_ROUND_MS);
  const playedOn = round.history.some((event) => ownSeats.has(event.seat) && event.do !== "end");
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

/** The standings, the sheet, the chart and the last round's leftovers. @param {{view: TableView, audience: Audience}} props */
export function Scores({ view, audience }) {
  const { me: mine } = audience;
  const me = mine !== null && (!view.finished || ownsResult(view.seats[mine])) ? mine : null;
  const names = withYou(scoreNames(view), view.seats, me);
  const { last_round: end } = view;
  if (!end) return h("p", null, t("scores.none"));
  const leftovers = h(
    "section",
    { class: "stack no-print" },
    h("h2", null, roundEndInWords(audience, end)),
    whyItEnded(audience, end),
    h(Leftovers, { audience, end }),
  );
  return columns(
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
      !view.finished && lengthNotes(view, audience),
    ),
    view.sheet.length > 1 && h(Chart, { names, sheet: view.sheet }),
    leftovers,
  );
}

/** @param {TableView} view @param {Audience} audience */
export function lengthNotes({ length_changes: changes, finished, sheet, rules }, audience) {
  return [
    changes.map(({ by, was, rounds, after }) =>
      note(
        t(isYou(by, audience) ? "history.length.you" : "history.length", {
          name: by,
          was,
          rounds,
          played: after,
        }),
      ),
    ),
    finished && sheet.length < rules.rounds && note(t("match.ended_early", { count: sheet.length })),
  ];
}

/** @param {TableView} view */
export function whoPlayed({ seats }) {
  const lines = seats.flatMap(({ spells }) => {
    const told = spells.filter(({ known, kind, rounds }) => known && (rounds.length || kind === "person"));
    const stoodIn = spells.filter((spell) => spell.stood_in.length > 0);
    return [
      spells.length > 1 && told.map(spellInWords).join(" · "),
      ...stoodIn.map(({ name, stood_in: rounds }) => t("history.stood_in", { name, ...inRuns(rounds) })),
    ].filter(Boolean);
  });
  return (
    lines.length > 0 &&
    h(
      "div",
      { "data-who-played": "" },
      h("h3", null, t("history.title")),
      lines.map((line) => h("p", { class: "note" }, line)),
    )
  );
}

/** @param {Wire.SpellView} spell */
function spellInWords(spell) {
  const name = spell.kind === "bot_for" ? t("history.bot") : playerName(spell);
  return t(spell.rounds.length ? "history.spell" : "history.spell.none", { name, ...inRuns(spell.rounds) });
}

/** "1–3 and 5". @param {number[]} indices In order. */
function inRuns(indices) {
  const firsts = indices.filter((index) => !indices.includes(index - 1));
  const lasts = indices.filter((index) => !indices.includes(index + 1));
  const runs = firsts.map((first, at) =>
    first === lasts[at] ? `${first + 1}` : `${first + 1}–${lasts[at] + 1}`,
  );
  return { count: indices.length, rounds: listOf(runs) };
}

/** The scrolling panel that takes the board's place. @param {Children[]} children */
export function scoresPanel(...children) {
  return h(
    "div",
    { class: "round-scores", tabIndex: 0, role: "group", "aria-label": t("scores") },
    ...children,
  );
}
