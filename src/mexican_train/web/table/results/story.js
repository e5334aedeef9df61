/** What a finished match came down to: the race, its best moments, and luck apart from play. */

import { api, explain, problemOf } from "../../lib/api.js";
import { t } from "../../lib/i18n.js";
import { playerAt, playerName } from "../../lib/players.js";
import { h, useEffect, useState } from "../../lib/preact.js";
import { range } from "../../lib/tiles.js";
import { Race } from "../../ui/chart.js";
import { button, card, errorLine, note } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";

/** A phone that replays every round by itself takes far longer than a server. */
const TIMEOUT_MS = 120_000;

/** @type {Record<Wire.MomentView["kind"], import("../../ui/icons.js").IconName>} */
const ICONS = {
  long_opening: "tile",
  out_in_one_turn: "wand",
  heavy_hand: "warning",
  went_out: "flag",
  comeback: "up",
  led_throughout: "cup",
  close_win: "cup",
};

/** The children, which are the scores, are drawn between the moments and the card on luck. @param {{view: TableView, names: string[], online: boolean, children?: Children}} props */
export function Story({ view, names, online, children }) {
  const { story, problem, again } = useStory(view.code, online, view.sheet.length > 0);
  if (!view.sheet.length) return children;
  const told = (story?.moments ?? []).flatMap((moment) => {
    const name = heroOf(moment, view.seats[moment.seat], names[moment.seat]);
    return name ? [{ ...moment, name }] : [];
  });
  return [
    h(
      "div",
      { class: "story columns no-print" },
      view.sheet.length > 1 && h("div", { class: "card" }, h(Race, { names, sheet: view.sheet })),
      told.length > 0 && moments(told),
    ),
    children,
    h(
      "div",
      { class: "no-print", "data-story": story ? "told" : "waiting" },
      card(
        t("story.merits"),
        story ? merits(story.merits, names, view) : !problem && note(t("story.working")),
        problem && [errorLine(explain(problem)), button(t("story.again"), again)],
      ),
    ),
  ];
}

/**
 * Whom to name for a moment. Null, to leave it out, if several people played the seat then or nobody knows who.
 * @param {Wire.MomentView} moment @param {Seat} seat @param {string} title
 */
function heroOf({ kind, round }, { spells }, title) {
  const ofOneRound = round !== null && kind !== "comeback";
  if (!ofOneRound && (kind === "close_win" || spells.length === 1)) return title;
  const involved = spells.filter(({ rounds }) => (ofOneRound ? rounds.includes(round) : rounds.length > 0));
  const [name, ...others] = new Set(involved.map(playerName));
  if (others.length || involved.some(({ known }) => !known)) return null;
  if (!ofOneRound) return name;
  const sure = playerAt({ spells }, round, 0).known && !involved[0].stood_in.includes(round);
  return sure ? name : null;
}

/** It is asked for again when the connection comes back. @param {string} code @param {boolean} online @param {boolean} wanted */
function useStory(code, online, wanted) {
  const [story, setStory] = useState(/** @type {Wire.StoryView | null} */ (null));
  const [problem, setProblem] = useState(/** @type {Problem | null} */ (null));
  const [tries, setTries] = useState(0);
  useEffect(() => {
    if (story || !wanted) return;
    const leaving = new AbortController();
    setProblem(null);
    api(`/tables/${code}/story`, { body: {}, timeout: TIMEOUT_MS, signal: leaving.signal }).then(
      setStory,
      (error) => leaving.signal.aborted || setProblem(problemOf(error)),
    );
    return () => leaving.abort();
  }, [code, online, tries]);
  return { story, problem, again: () => setTries(tries + 1) };
}

/** @param {(Wire.MomentView & {name: string})[]} told */
function moments(told) {
  const items = told.map(({ kind, name, number, round }) =>
    h(
      "li",
      { key: kind },
      icon(ICONS[kind]),
      h("span", null, t(`story.moment.${kind}`, { name, number, round: (round ?? 0) + 1 })),
    ),
  );
  return card(t("story.moments"), h("ul", { class: "moments" }, items));
}

/** @param {Wire.MeritView[]} figures @param {string[]} names @param {TableView} view */
function merits(figures, names, view) {
  const widest = Math.max(1, ...figures.flatMap(({ luck, play }) => [Math.abs(luck), Math.abs(play)]));
  /** @param {string} label @param {number} saved */
  const figure = (label, saved) =>
    h(
      "div",
      { class: saved < 0 ? "cost" : "saved", style: { "--share": `${Math.abs(saved) / widest}` } },
      h("dt", null, label),
      h(
        "dd",
        null,
        saved ? t(saved < 0 ? "story.cost" : "story.saved", { points: Math.abs(saved) }) : t("story.even"),
      ),
    );
  const players = range(names.length)
    .sort((one, other) => view.ranks[one] - view.ranks[other])
    .map((seat) =>
      h(
        "li",
        { key: seat },
        h("h3", null, h("bdi", null, names[seat])),
        view.seats[seat].spells.filter(({ rounds }) => rounds.length).length > 1 &&
          note(t("story.shared_seat")),
        h(
          "dl",
          null,
          figure(t("story.luck"), figures[seat].luck),
          figure(t("story.play"), figures[seat].play),
        ),
      ),
    );
  return [
    note(t("story.merits.scale")),
    h("ol", { class: "merits" }, players),
    note(t("story.merits.method", { level: t("level.medium") })),
  ];
}
