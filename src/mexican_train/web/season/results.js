/** A season's standings, head-to-head, records and chart. */

import { dateOf, locale, t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { labelsFor, plot } from "../ui/chart.js";
import { button, card, choice, disclosure, note, select } from "../ui/controls.js";

/** Where the chart's lines end, and the width left for their names. */
const [RIGHT, LABEL_WIDTH] = [250, 93];
const MOST_LINES = 10;
const FIRST_ROWS = 20;
const MOST_HOLDERS = 5;

/** @param {number} value */
function rounded(value) {
  return value.toLocaleString(locale(), { maximumFractionDigits: 2 });
}

/** What a person is ranked by, as it is shown. @param {Wire.SeasonView["order"]} order @param {number | null} figure */
export function figureOf(order, figure) {
  if (figure === null) return "–";
  const minimumFractionDigits = order === "average" ? 2 : 0;
  return figure.toLocaleString(locale(), { minimumFractionDigits, useGrouping: false });
}

/** @param {string} label @param {Wire.SeasonPerson[]} people @param {string} value @param {(name: string) => void} change */
export function personField(label, people, value, change) {
  /** @type {[string, string][]} */
  const options = people.map(({ name }) => [name, name]);
  options.sort(([one], [other]) => one.localeCompare(other));
  return select(label, value, value ? options : [["", "–"], ...options], change, { required: true });
}

/** A long list shows its first rows until asked for the rest. On paper it is whole. @param {{tag: "ol" | "ul", kind: string, rows: Children[]}} props */
function Lines({ tag, kind, rows }) {
  const [whole, showWhole] = useState(false);
  const long = rows.length > 1.5 * FIRST_ROWS;
  const label = whole ? t("season.show_fewer") : t("season.show_all", { count: rows.length });
  return [
    h(tag, { class: `season-lines ${kind} ${long && !whole ? "shortened" : ""}` }, rows),
    long && button(label, () => showWhole(!whole), { kind: "no-print", name: "show-all" }),
  ];
}

/** @param {Children} before @param {string} title @param {Children} details @param {Children} figure */
export function line(before, title, details, figure) {
  return h(
    "li",
    { key: title },
    before,
    h("span", { class: "who" }, h("bdi", null, title), " ", h("small", null, details)),
    " ",
    h("strong", null, figure),
  );
}

/** @param {Wire.SeasonView} season @param {Children} [control] */
export function standings({ people, matches, order, attendance }, control) {
  /** @param {Wire.SeasonPerson} person */
  function standing({ name, place, figure, rating, played, wins, average }) {
    const career =
      order === "average"
        ? t("season.career.rating", { wins, played, rating: rating ?? "–" })
        : t("season.career", { wins, played, average: rounded(average) });
    return line(
      h("span", { class: place === 1 ? "rank first" : "rank" }, place ?? "–"),
      name,
      place ? career : `${career} · ${t("season.needs", { count: attendance - played })}`,
      [h("span", { class: "unseen" }, `${t(`season.order.${order}`)} `), figureOf(order, figure)],
    );
  }
  const said = [
    t(`season.after.${order}`, { count: matches }),
    attendance > 1 && t("season.attendance.said", { count: attendance }),
  ];
  return card(
    t("scores.standings"),
    note(said.filter(Boolean).join(" ")),
    control,
    h(Lines, { tag: "ol", kind: "season-standings", rows: people.map(standing) }),
    order === "rating" && people.some(({ rating }) => rating === null) && note(t("season.unrated")),
    disclosure(t("season.rating.how"), h("p", null, t("season.rating.text"))),
  );
}

/** A large season is sent one person's meetings at a time. @param {{session: import("./page.js").Session}} props */
export function HeadToHead({ session: { season, compared, compare } }) {
  const first = season.people.find(({ against }) => against.length);
  const person = season.people.find(({ name }) => name === compared) ?? first;
  if (!person) return null;

  /** @param {Wire.Meetings} meetings */
  function rival({ name, ahead, behind, level }) {
    const said = t(level ? "season.meetings.level" : "season.meetings", { ahead, behind, level });
    return line(null, name, said, h("span", { "aria-hidden": "true" }, `${ahead}–${behind}`));
  }
  return card(
    t("season.head_to_head"),
    personField(t("season.head_to_head.who"), season.people, person.name, compare),
    h(Lines, { tag: "ul", kind: "season-rivals", rows: person.against.map(rival) }),
  );
}

/** @param {Wire.SeasonView} season */
export function records(season) {
  /** @param {Wire.RecordView} record */
  function recordLine({ kind, value, holders }) {
    const by = holders.map(({ name, began }) => t("season.holder", { name, date: dateOf(began) }));
    const others = by.splice(MOST_HOLDERS).length;
    if (others) by.push(t("season.others", { count: others }));
    return line(null, t(`season.record.${kind}`), by.join(" · "), rounded(value));
  }
  return (
    season.records.length > 0 &&
    card(
      t("season.records"),
      h("ul", { class: "season-lines season-records" }, season.records.map(recordLine)),
    )
  );
}

const MEASURES = {
  ratings: { start: 1000, label: () => t("csv.rating") },
  wins_so_far: { start: 0, label: () => t("csv.wins") },
};

/** @typedef {keyof typeof MEASURES} Measure */

/** @param {{season: Wire.SeasonView}} props */
export function SeasonChart({ season }) {
  const [chosen, choose] = useState(/** @type {Measure} */ ("ratings"));
  const rated = season.people.some(({ rating }) => rating !== null);
  const measure = rated ? chosen : "wins_so_far";
  const all = season.people.filter((person) => person[measure].some((value) => value !== null));
  const people = [...all].sort((one, other) => other.played - one.played).slice(0, MOST_LINES);
  const measures = /** @type {Measure[]} */ (Object.keys(MEASURES));
  return card(
    t("season.chart"),
    rated &&
      choice({
        name: "measure",
        label: t("season.chart.of"),
        value: measure,
        options: measures.map((name) => [name, MEASURES[name].label()]),
        change: choose,
      }),
    lines(people, measure, season.moments),
    all.length > people.length && note(t("season.chart.most", { count: people.length })),
  );
}

/** @param {Wire.SeasonPerson[]} people @param {Measure} measure @param {Wire.Moment[]} moments */
function lines(people, measure, moments) {
  const { start, label } = MEASURES[measure];
  const last = moments[moments.length - 1];

  /** From the start value, at the moment before their first. @param {(number | null)[]} history */
  function points(history) {
    const first = history.findIndex((value) => value !== null);
    const drawn = moments.map(({ matches }, index) => [matches / last.matches, history[index] ?? start]);
    return [[0, start], ...drawn].slice(first);
  }

  const names = people.map(({ name }) => name);
  const latest = people.map((person) => person[measure][moments.length - 1] ?? start);
  const said = `${label()}: ${names.map((name, index) => `${name} ${latest[index]}`).join(", ")}`;
  const dates = [...new Set([moments[0], last].map(({ began }) => dateOf(began)))].join(" – ");

  const series = people.map((person) => points(person[measure]));
  return h(
    "figure",
    { class: "chart" },
    plot(said, labelsFor(names, LABEL_WIDTH), series, { right: RIGHT }),
    note(t("season.chart.axis", { what: label(), dates })),
  );
}
