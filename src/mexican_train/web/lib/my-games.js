/** Asking the server about this device's games and seasons, and backing up their tokens. */

import {
  deviceGames,
  droppedTokens,
  keepOwnerToken,
  keepTokens,
  knownSeasons,
  noteSeason,
  ownerToken,
  restoreTokens,
  tokensFor,
} from "./access-tokens.js";
import { api, problemOf } from "./api.js";
import { redraw } from "./storage.js";

/** Few enough for one request's body, even with several tokens a game. */
const TOKENS_AT_ONCE = 200;
const OLD_GAMES_MS = 60_000;
const RETRY_MS = 5000;
/** More than the cookie has room for. */
const GAMES_SENT = 120;

/** The answers for all but the games visited last, which seldom change. */
let older = { asked: "", at: 0, games: /** @type {Summary[]} */ ([]) };

/** Every game and season, the most recently played first. @returns {Promise<Summary[]>} */
export async function heldGames() {
  const [latest, ...rest] = inBatches(deviceGames());
  const fresh = latest.length ? await summariesOf(latest) : [];
  const asked = JSON.stringify(rest);
  if (older.asked !== asked || Date.now() - older.at > OLD_GAMES_MS) {
    const games = [];
    for (const batch of rest) games.push(...(await summariesOf(batch)));
    older = { asked, at: Date.now(), games };
  }
  const games = new Map([...fresh, ...older.games, ...fresh].map((game) => [game.code, game]));
  for (const { code, name, rematch } of games.values()) {
    if (name) noteSeason(code, name);
    if (rematch && games.has(rematch) && !tokensFor(rematch).length) keepTokens(rematch, ...tokensFor(code));
  }
  return [...games.values()].sort((one, other) => other.updated - one.updated);
}

/**
 * Those of these seasons that this device has a link to.
 * @param {string[]} [codes] @param {string[]} [wanted] The codes of games to look for in them.
 */
export async function heldSeasons(codes = Object.keys(knownSeasons()), wanted = []) {
  const games = codes
    .map((code) => ({ code, tokens: tokensFor(code) }))
    .filter(({ tokens }) => tokens.length);
  if (!games.length) return [];
  /** @type {Wire.SeasonList} */
  const { seasons } = await api("/device/seasons", { body: { games, wanted } });
  return seasons;
}

/** @param {string} name @returns {Promise<Admitted>} */
export async function makeSeason(name) {
  /** @type {Admitted} */
  const made = await api("/seasons", { body: { name } });
  noteSeason(made.code, name);
  keepTokens(made.code, made.token);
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

/** What the server last heard from this page. */
let told = "";
let asking = false;

function tokensHere() {
  return {
    games: deviceGames().slice(0, GAMES_SENT),
    owner: ownerToken(),
    dropped: droppedTokens().slice(-GAMES_SENT),
  };
}

/** Renews the copy, and takes from it whatever is missing here. Does nothing if nothing has changed. */
export async function syncSpareTokens() {
  const body = tokensHere();
  if (asking || JSON.stringify(body) === told) return;
  asking = true;
  try {
    /** @type {Wire.SpareTokens} */
    const spare = await api("/device/tokens", { body, keepalive: true });
    restoreTokens(spare.games, body.dropped);
    if (spare.owner && ownerToken() === body.owner) keepOwnerToken(spare.owner);
    told = JSON.stringify(body);
    asking = false;
    redraw();
  } catch (error) {
    problemOf(error);
    setTimeout(() => {
      asking = false;
      syncSpareTokens();
    }, RETRY_MS);
  }
}
