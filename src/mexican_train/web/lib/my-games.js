/** Asking the server about this device's games and seasons, and backing up their tokens. */

import {
  deviceGames,
  knownSeasons,
  noteSeason,
  restoreBackup,
  saveTokens,
  tokensFor,
  tokensToBackUp,
} from "./access-tokens.js";
import { api, cookieBackup } from "./api.js";
import { go } from "./router.js";

/** Few enough for one request's body, even with several tokens a game. */
const TOKENS_AT_ONCE = 200;
const OLD_GAMES_MS = 60_000;

/** The answers for all but the games visited last, which seldom change. */
let older = { asked: "", at: 0, games: /** @type {Summary[]} */ ([]) };

/** Every game and season, the most recently played first. @returns {Promise<Summary[]>} */
export async function myGames() {
  const [latest, ...rest] = inBatches(deviceGames());
  const fresh = latest.length ? await summariesOf(latest) : [];
  const asked = JSON.stringify(rest);
  if (older.asked !== asked || Date.now() - older.at > OLD_GAMES_MS) {
    const games = [];
    for (const batch of rest) games.push(...(await summariesOf(batch)));
    older = { asked, at: Date.now(), games };
  }
  const games = new Map([...fresh, ...older.games, ...fresh].map((game) => [game.code, game]));
  for (const { code, kind, name, rematch } of games.values()) {
    if (kind === "season" && name) noteSeason(code, name);
    if (rematch && games.has(rematch) && !tokensFor(rematch).length) saveTokens(rematch, ...tokensFor(code));
  }
  return [...games.values()].sort((one, other) => other.updated - one.updated);
}

/**
 * Those of these seasons that this device has a link to.
 * @param {string[]} [codes] @param {string[]} [wanted] The codes of games to look for in them.
 */
export async function mySeasons(codes = Object.keys(knownSeasons()), wanted = []) {
  const games = codes
    .map((code) => ({ code, tokens: tokensFor(code) }))
    .filter(({ tokens }) => tokens.length);
  if (!games.length) return [];
  /** @type {Wire.SeasonList} */
  const { seasons } = await api("/device/seasons", { body: { games, wanted } });
  return seasons;
}

/** Makes a game, and opens its page. @param {string} route @param {object} body @param {"t" | "pad"} section */
export async function startGame(route, body, section) {
  /** @type {Admitted} */
  const { code, token } = await api(route, { body });
  saveTokens(code, token);
  go(`/${section}/${code}`);
}

/** @param {string} name @returns {Promise<Admitted>} */
export async function makeSeason(name) {
  /** @type {Admitted} */
  const made = await api("/seasons", { body: { name } });
  noteSeason(made.code, name);
  saveTokens(made.code, made.token);
  return made;
}

/** @param {{code: string, token: string}} season @param {string} code The game's. */
export function addToSeason(season, code) {
  return api(`/seasons/${season.code}/games`, {
    token: season.token,
    body: { code, tokens: tokensFor(code) },
  });
}

/** @param {ReturnType<typeof deviceGames>} games */
function inBatches(games) {
  const batches = /** @type {(typeof games)[]} */ ([[]]);
  let tokens = 0;
  for (const game of games) {
    tokens += game.tokens.length;
    if (tokens > TOKENS_AT_ONCE) {
      batches.push([]);
      tokens = game.tokens.length;
    }
    batches[batches.length - 1].push(game);
  }
  return batches;
}

/** @param {ReturnType<typeof deviceGames>} games */
async function summariesOf(games) {
  /** @type {Wire.Summaries} */
  const answer = await api("/device/games", { body: { games } });
  return answer.games;
}

/**
 * Safari clears what scripts store after seven days without a visit, and a home-screen app starts with the
 * browser's cookies and nothing else. So the server keeps a copy of the tokens in a cookie.
 */
export const syncTokenBackup = cookieBackup("/device/tokens", tokensToBackUp, restoreBackup);
