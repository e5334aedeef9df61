/** A game in a list: who plays, how far it has got, and how it ended. */

import { dateOf, listOf, secondsAt, t } from "../lib/i18n.js";
import { roomFor, shortName } from "../lib/names.js";
import { isAlone, titleOf, withYou } from "../lib/players.js";
import { h } from "../lib/preact.js";
import { icon } from "./icons.js";
import { byPlace } from "./scores.js";
import { spokenCode } from "./share.js";

/** The letters that a list's line shares among a game's names, and the fewest that any name gets. */
const [LINE_ROOM, NAME_ROOM] = [96, 16];

/** @param {string[]} names */
export function shortNames(names) {
  const room = roomFor(Math.max(NAME_ROOM, LINE_ROOM / names.length));
  return names.map((_, seat) => shortName(names, seat, room));
}

/** @param {{name: string, place: number | null, total: number}[]} scores */
export function resultLine(scores) {
  const said = byPlace(scores).map((score) => t(score.place ? "games.score" : "games.score.unranked", score));
  const items = said.map((text, index) => [
    h("span", null, index + 1 < said.length ? `${text} ·` : text),
    " ",
  ]);
  return h("small", { class: "result" }, items);
}

/**
 * @param {import("./icons.js").IconName} symbol @param {string} title
 * @param {unknown[]} facts Those that are false are left out. @param {Children[]} more
 */
export function label(symbol, title, facts, ...more) {
  const said = h("small", null, facts.filter(Boolean).join(" · "));
  const lines = [h("strong", null, title), said, ...more].filter(Boolean);
  return [icon(symbol), h("span", null, ...lines.flatMap((line) => [line, " "]))];
}

/** @param {Summary} game @param {Children[]} more */
export function gameLabel(game, ...more) {
  const { kind, finished, ranks, totals } = game;
  const [when, code] = [
    dateOf(game.date ? secondsAt(game.date) : game.updated),
    spokenCode(game.code).replace(" ", "\u00a0"),
  ];
  if (kind === "damaged") return label("warning", t("games.damaged"), [when, code], ...more);
  if (kind === "season") return label("cup", game.name ?? "", [t("season"), code], ...more);
  if (kind === "night") {
    const people = t("night.people.count", { count: game.players.length });
    const facts = [game.name && t("night"), people, finished && stageOf(game), when, code];
    return label("people", game.name ?? t("night"), facts, ...more);
  }
  const titles = shortNames(game.players.map((player) => player.name)).map((short, seat) =>
    nameIn(game, seat) === game.players[seat].name ? short : nameIn(game, seat),
  );
  const names = withYou(titles, game.players, ownSeat(game));
  const scores = ranks.map((place, seat) => ({ name: names[seat], place, total: totals[seat] }));
  return label(
    kind === "pad" ? "pencil" : finished ? "flag" : "tile",
    game.name ?? listOf(names),
    [
      game.name && !finished && listOf(names),
      kind === "pad" && t("home.pad"),
      game.rematch_of && t("games.rematch"),
      stageOf(game),
      changeOf(game),
      when,
      code,
    ],
    finished && scores.length > 0 && resultLine(scores),
    ...more,
  );
}

/** This device's seat at a table, if the result is that one person's. @param {Summary} game */
function ownSeat(game) {
  const [seat] = game.held;
  return game.kind === "table" && seat !== undefined && nameIn(game, seat) === game.players[seat].name
    ? seat
    : null;
}

/** @param {Summary} game */
function changeOf({ kind, finished, first_rounds: was, rounds, rounds_played }) {
  if (kind === "table" && finished && rounds_played < rounds) return t("games.ended_early");
  return was !== null && was !== rounds && t("games.length", { was, rounds });
}

/** @param {Summary} game @param {number} seat */
export function nameIn({ titles, players }, seat) {
  return titles.length ? titleOf(titles[seat]) : players[seat].name;
}

/** @param {Summary} game */
function stageOf(game) {
  const { started, finished, winners, rounds_played, rounds } = game;
  if (!started) return t("games.lobby");
  if (!finished) return t("round.of", { round: rounds_played + 1, rounds });
  const me = ownSeat(game);
  if (winners.length === 1 && winners[0] === me && isAlone(game.players, me)) return t("games.won.you");
  const names = winners.map((seat) => nameIn(game, seat));
  return names.length ? t("games.won", { names, count: names.length }) : t("games.finished");
}

/** A game's link, with any buttons beside it. @param {string | number} key @param {Children[]} children */
export function listedGame(key, ...children) {
  return h("div", { key, class: "inline-field listed-game" }, ...children);
}
