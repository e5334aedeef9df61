/** Games in lists, and this device's own. */

import {
  deviceGames,
  forgetGame,
  knownSeasons,
  noteDeleted,
  tokensFor,
  wasDeleted,
} from "../lib/access-tokens.js";
import { href } from "../lib/address.js";
import { api, problemOf } from "../lib/api.js";
import { isFinal } from "../lib/connection.js";
import { useRefreshing } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { myGames } from "../lib/my-games.js";
import { isHomeScreenApp } from "../lib/pocket.js";
import { h, useState } from "../lib/preact.js";
import { button, errorLine, iconButton, link, note } from "../ui/controls.js";
import { gameLabel, label, listedGame, nameIn } from "../ui/game-label.js";
import { AddToSeason } from "../ui/in-seasons.js";
import { spokenCode } from "../ui/share.js";

const SHOWN_AT_FIRST = 3;

/** What became of the games that this device has no place in. @type {Map<string, Summary | Problem>} */
const lost = new Map();

/** @param {Summary} game */
export function pathOf({ kind, code }) {
  return `/${kind === "table" || kind === "damaged" ? "t" : kind}/${code}`;
}

/** @param {Summary} game */
function waitsForYou({ turn, held, stand_in }) {
  return turn !== null && held.includes(turn) && !stand_in;
}

/** @param {Summary} game */
function turnOf(game) {
  const { kind, started, finished, turn, held } = game;
  if (kind !== "table" || !started || finished) return null;
  if (turn === null) return t("games.to_deal");
  const name = nameIn(game, turn);
  if (waitsForYou(game)) return held.length > 1 ? t("turn.named", { name }) : t("turn.yours");
  return t(game.stand_in ? "games.stand_in" : "turn.of", { name });
}

/** @param {Summary} game @param {string | false} [remark] */
export function gameLink(game, remark) {
  const { code } = game;
  const turn = turnOf(game);
  const look = waitsForYou(game) ? "big-link small waits-for-you" : "big-link small";
  return h(
    "a",
    { key: code, class: look, href: href(pathOf(game)), "data-meaning": code },
    gameLabel(
      game,
      turn && h("small", { class: "state" }, turn),
      remark && h("small", { class: "remark" }, remark),
    ),
  );
}

/** @returns {Promise<{games: Summary[], gone: string[]}>} */
async function loadGames() {
  const asked = deviceGames().map(({ code }) => code);
  const games = await myGames();
  const found = new Set(games.map(({ code }) => code));
  const gone = asked.filter((code) => !found.has(code));
  // The server limits wrong codes as guesses, so each missing game is asked about once, and one at a time.
  const unknown = gone.find((code) => !lost.has(code) && !wasDeleted(code));
  if (unknown) await learnWhyLost(unknown);
  return { games, gone };
}

/** @param {string} code */
async function learnWhyLost(code) {
  try {
    lost.set(code, await api(`/games/${code}`));
  } catch (error) {
    const problem = problemOf(error);
    if (problem.code === "no_such_game") noteDeleted(code);
    else if (isFinal(problem) || problem.code === "knock_first") lost.set(code, problem);
  }
}

/** The list of games to carry on with; and those of seasons, and of games that are over. */
export function useDeviceGames() {
  const codes = deviceGames().map(({ code }) => code);
  const { answer, error } = useRefreshing(loadGames, codes.sort().join());
  const [adding, setAdding] = useState("");
  const { games = [], gone = [] } = answer ?? {};
  const going = games.filter((game) => game.kind !== "season" && !game.finished);
  const yours = going.filter(waitsForYou);

  /** @param {Summary} game */
  const own = (game) => gameLink(game, game.claims.length > 0 && t("games.request"));
  /** @param {Summary} game */
  function finishedRow(game) {
    const title = t("season.add_game", { code: spokenCode(game.code) });
    const add = iconButton("cup", title, () => setAdding(game.code), { name: "add-to-season" });
    return listedGame(game.code, own(game), add);
  }

  return {
    current: [
      !codes.length && isHomeScreenApp() && note(t("games.none_in_app")),
      error && errorLine(t("games.not_loaded", { why: error })),
      h(List, {
        title: t("games.continue"),
        rows: [...yours, ...going.filter((game) => !waitsForYou(game))].map(own),
        atFirst: Math.max(SHOWN_AT_FIRST, yours.length),
      }),
    ],
    past: [
      h(List, { title: t("games.past"), rows: games.filter((game) => game.finished).map(finishedRow) }),
      h(List, { title: t("season.list"), rows: seasonRows(games) }),
      link(t("season.new"), "/season", { icon: "cup" }),
      h(List, { title: t("games.lost"), rows: gone.filter((code) => codes.includes(code)).map(lostRow) }),
      adding && h(AddToSeason, { code: adding, close: () => setAdding("") }),
    ],
  };
}

/** The seasons that this device has a link to, and then those that it has only read. @param {Summary[]} games */
function seasonRows(games) {
  const read = Object.entries(knownSeasons()).filter(([code]) => !tokensFor(code).length);
  return [
    ...games.filter(({ kind }) => kind === "season").map((season) => gameLink(season)),
    ...read.map(([code, name]) =>
      h(
        "a",
        { key: code, class: "big-link small", href: href(`/season/${code}`), "data-meaning": code },
        label("cup", name, [t("season"), spokenCode(code)]),
      ),
    ),
  ];
}

/** @param {string} code */
function lostRow(code) {
  const fate = lost.get(code);
  const values = { code: spokenCode(code) };
  const damaged = fate && !("kind" in fate) && isFinal(fate);
  const said = damaged ? "games.damaged.code" : wasDeleted(code) ? "games.deleted" : "games.gone";
  return listedGame(
    code,
    fate && "kind" in fate
      ? gameLink(fate, t("games.no_seat"))
      : h("p", { class: "big-link small" }, t(said, values)),
    iconButton("close", t("games.forget", values), () => forgetGame(code), { name: "forget" }),
  );
}

/** @param {{title: string, rows: Children[], atFirst?: number}} props */
function List({ title, rows, atFirst = SHOWN_AT_FIRST }) {
  const [all, showAll] = useState(false);
  if (!rows.length) return null;
  return h(
    "section",
    { class: "stack" },
    h("h2", null, title),
    all ? rows : rows.slice(0, atFirst),
    !all && rows.length > atFirst && button(t("games.more"), () => showAll(true)),
  );
}
