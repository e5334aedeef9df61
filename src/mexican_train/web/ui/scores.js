/** The standings and the score sheet, for tables and pads alike. */

import { listOf, t } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { range } from "../lib/tiles.js";
import { icon } from "./icons.js";
import { Name } from "./name.js";

/** @typedef {Omit<Standings, "ranks"> & {ranks: (number | null)[]}} Scored A pad may leave a player unranked. */

/** @typedef {{place: number | null, name: string, figure: string | number, note?: string}} Placing A line of any ranking. */

/** More names than this, or a longer word, cannot stand side by side on a phone. */
const LEVEL_HEADINGS = { names: 4, letters: 8 };

/** @param {{names: string[], standings: Scored, me?: number | null, lines?: number, mark?: (seat: number) => Children}} props `lines` is for each name, and `mark` goes before it. */
export function Ranking({ names, standings: { ranks, totals, winners, sheet }, me, lines = 2, mark }) {
  const place = (/** @type {number} */ seat) => ranks[seat] ?? names.length + 1;
  const order = range(names.length).sort((one, other) => place(one) - place(other));
  return h(
    "ol",
    { class: "ranking" },
    order.map((seat) =>
      h(
        "li",
        { key: seat, class: `${seat === me ? "me" : ""} ${winners.includes(seat) ? "winner" : ""}` },
        h("span", { class: "rank" }, (sheet.length ? ranks[seat] : null) ?? "–"),
        mark?.(seat),
        h(Name, { names, seat, lines }),
        winners.includes(seat) && icon("cup"),
        h("strong", null, totals[seat]),
      ),
    ),
  );
}

/** The first place first. @param {string[]} names @param {Scored} standings @param {(seat: number) => string} [noteFor] @returns {Placing[]} */
export function placings(names, { ranks, totals, sheet }, noteFor) {
  const place = (/** @type {number} */ seat) => (sheet.length ? ranks[seat] : null);
  return byPlace(
    names.map((name, seat) => ({ place: place(seat), name, figure: totals[seat], note: noteFor?.(seat) })),
  );
}

/** The first place first, and those with none last. @template {{place: number | null}} Row @param {Row[]} rows */
export function byPlace(rows) {
  const last = Number.MAX_SAFE_INTEGER;
  return [...rows].sort((one, other) => (one.place ?? last) - (other.place ?? last));
}

/** A whole ranking, for paper only. A long one runs in columns. @param {{rows: Placing[]}} props */
export function PrintedRanking({ rows }) {
  return h(
    "ol",
    { class: `on-paper printed-ranking ${rows.length > 20 ? "" : "short"}` },
    rows.map(({ place, name, figure, note }) =>
      h(
        "li",
        null,
        h("span", null, place ?? "–"),
        h("bdi", null, name),
        h("small", null, note),
        h("strong", null, figure),
      ),
    ),
  );
}

/** A bonus or a penalty: −10, or +25. @param {number} points */
export function signed(points) {
  return `${points < 0 ? "−" : "+"}${Math.abs(points)}`;
}

/**
 * @param {object} props
 * @param {string[]} props.names
 * @param {Scored} props.standings
 * @param {(string | null)[]} [props.engines] Each round's engine, where it is known.
 * @param {(number | null)[][]} [props.rows] By default, the finished rounds.
 * @param {(round: number, seat: number) => boolean} [props.missed] Whether a player sat that round out.
 * @param {number[][]} [props.bonuses] The part of each score that is a bonus or a penalty.
 * @param {boolean} [props.blank] It is to be filled in by hand.
 * @param {number[]} [props.skipped] Rounds that nobody played.
 * @param {(round: number, seat: number) => void} [props.pick] Makes each score a button.
 */
export function ScoreSheet({
  names,
  standings,
  engines,
  rows = standings.sheet,
  missed,
  bonuses,
  blank,
  skipped,
  pick,
}) {
  /** @param {number | null} points @param {number} round @param {number} seat */
  function cell(points, round, seat) {
    const bonus = bonuses?.[round][seat] ?? 0;
    const score = points === null ? null : points - bonus;
    const apart = bonus ? ` ${signed(bonus)}` : "";
    const mark = apart && h("small", { class: "bonus" }, apart);
    const absent = missed?.(round, seat);
    const text = absent ? `(${score ?? "–"})` : (score ?? (blank ? "" : "–"));
    const whose = t("scores.cell", { name: names[seat], round: round + 1 });
    const label = `${text}${apart}: ${whose}${absent ? `, ${t("scores.missed")}` : ""}`;
    const shown = pick
      ? h("button", { type: "button", "aria-label": label, onClick: () => pick(round, seat) }, text, mark)
      : [text, mark, absent && h("span", { class: "unseen" }, t("scores.missed"))];
    return h("td", { class: absent ? "missed" : score === 0 ? "zero" : "" }, shown);
  }

  /** @param {(number | null)[]} scores @param {number} round */
  function roundRow(scores, round) {
    const lacking = scores.some((score, seat) => score === null && !missed?.(round, seat));
    return h(
      "tr",
      { class: lacking ? "not-counted" : "" },
      h("th", { scope: "row" }, round + 1, engines?.[round] && h("small", null, ` ${engines[round]}`)),
      skipped?.includes(round)
        ? h("td", { colSpan: names.length }, t("scores.skipped"))
        : scores.map((score, seat) => cell(score, round, seat)),
    );
  }

  /** @param {string} heading @param {(number | null)[]} values */
  const footRow = (heading, values) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, heading),
      values.map((value) => h("td", null, blank ? "" : (value ?? "–"))),
    );
  const words = names.flatMap((name) => name.split(" "));
  const style = {
    "--players": `${names.length}`,
    "--rows": `${rows.length + 2}`,
    "--letters": `${Math.max(...words.map((word) => word.length))}`,
  };
  const looks = [
    (names.length > LEVEL_HEADINGS.names || words.some((word) => word.length > LEVEL_HEADINGS.letters)) &&
      "turned",
    names.length > LEVEL_HEADINGS.names && "crowded",
    names.length > 7 && Math.max(...standings.totals) > 999 && "four-digits",
    rows.length > 16 && "long",
    names.length > 8 && "packed",
    names.length > 10 && "wide",
  ];
  return h(
    "div",
    { class: "sheet-frame", tabIndex: 0, role: "group", "aria-label": t("scores.sheet") },
    h(
      "table",
      { class: ["sheet", ...looks.filter(Boolean)].join(" "), style },
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          h("th", { scope: "col" }, h("span", null, t("scores.round"))),
          names.map((name) => h("th", { scope: "col" }, h("bdi", null, name))),
        ),
      ),
      h("tbody", null, rows.map(roundRow)),
      h(
        "tfoot",
        null,
        footRow(t("scores.total"), standings.totals),
        standings.sheet.length > 0 && footRow(t("scores.place"), standings.ranks),
      ),
    ),
  );
}

/** @param {{names: string[], standings: Scored, me?: number | null, children?: Children}} props `me` is the only person playing. */
export function WinnerCard({ names, standings: { winners, totals }, me = null, children }) {
  const who = listOf(winners.filter((seat) => seat !== me).map((seat) => names[seat]));
  const yours = winners.length > 1 ? "scores.winner.you.shared" : "scores.winner.you";
  const headline = me !== null && winners.includes(me) ? yours : "scores.winner";
  const longestWord = Math.max(...who.split(" ").map((word) => word.length), 1);
  return h(
    "section",
    { class: "winner-card felt", role: "status" },
    icon("cup"),
    h(
      "h2",
      { style: { "--letters": `${longestWord}` } },
      winners.length ? t(headline, { names: who, count: winners.length }) : t("scores.no_winner"),
    ),
    winners.length > 0 && h("p", null, t("scores.with_points", { count: totals[winners[0]] })),
    children,
  );
}
