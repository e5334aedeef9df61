/** What a finished match came down to: its best moments, and luck apart from play. */

import { api } from "../../lib/api.js";
import { useRequest } from "../../lib/hooks.js";
import { t } from "../../lib/i18n.js";
import { playerAt, playerName, titleOf } from "../../lib/players.js";
import { h } from "../../lib/preact.js";
import { range } from "../../lib/tiles.js";
import { levelName } from "../../rules/chooser.js";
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

/** @param {{view: TableView, names: string[], me: number | null, online: boolean}} props `me` is the only person playing. */
export function Story({ view, names, me, online }) {
  /** @type {(signal: AbortSignal) => Promise<Wire.StoryView> | null} */
  const load = (signal) =>
    story ? null : api(`/tables/${view.code}/story`, { body: {}, timeout: TIMEOUT_MS, signal });
  const { answer: story, problem, retry } = useRequest(load, [view.code, online]);
  const told = (story?.moments ?? []).flatMap((moment) => {
    const seat = view.seats[moment.seat];
    const name = heroOf(moment, seat, titleOf(seat.title));
    return name ? [{ ...moment, name, yours: moment.seat === me && name === titleOf(seat.title) }] : [];
  });
  return h(
    "div",
    { class: "columns", "data-story": story ? "told" : "waiting" },
    told.length > 0 && moments(told),
    card(
      t("story.merits"),
      story ? merits(story.merits, names, view) : !problem && note(t("story.working")),
      problem && [errorLine(problem), button(t("story.again"), retry)],
    ),
  );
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

/** @param {(Wire.MomentView & {name: string, yours: boolean})[]} told */
function moments(told) {
  const items = told.map(({ kind, name, yours, number, round }) =>
    h(
      "li",
      { key: kind },
      icon(ICONS[kind]),
      h(
        "span",
        null,
        t(`story.moment.${kind}${yours ? ".you" : ""}`, { name, number, round: (round ?? 0) + 1 }),
      ),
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
    note(t("story.merits.method", { level: levelName("medium") })),
  ];
}
