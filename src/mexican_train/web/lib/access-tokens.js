/**
 * Every secret that this device holds. No other module reads or writes them in storage.
 *
 * Stored key      What it holds
 * games           the tokens of each game and season, by code
 * night-pad:CODE  the token of a club night's pad, which is no game of its own in lists or the backup
 * offer:CODE      the token of a request for a seat, until it is granted
 * passes:CODE     tokens from the match before, which open a rematch where newcomers must knock
 * one-user:CODE   whether only one person has used this device at the table
 * dropped         tokens taken off this device, until the backup cookie has dropped them too
 * owner           the token of the server's owner
 * import-secret   what the tokens of imported games are derived from
 *
 * They are separate keys so that two tabs which write at once do not undo each other's changes.
 */

import { here } from "./address.js";
import { redraw } from "./render.js";
import { keysLike, recall, remember, rememberAndRedraw } from "./storage.js";

/** A live view accepts twelve tokens, and one place is left for a request's. */
const MOST_TOKENS = 11;
const MOST_VISITS = 300;
const MOST_ENTRY_TOKENS = 12;
/** More than the backup cookie has room for. */
const GAMES_BACKED_UP = 120;

/** @returns {Record<string, string[]>} */
function storedGames() {
  return recall("games", {});
}

/** Each game's code and tokens, the one visited last first. Seasons come first, so that the backup never leaves one out. */
export function deviceGames() {
  const order = new Map(
    [...visits(), ...Object.keys(knownSeasons())].map((code, place) => [code, place + 1]),
  );
  return Object.entries(storedGames())
    .map(([code, tokens]) => ({ code, tokens }))
    .sort((one, other) => (order.get(other.code) ?? 0) - (order.get(one.code) ?? 0));
}

/** @param {string} code */
export function tokensFor(code) {
  return [...recall(`night-pad:${code}`, /** @type {string[]} */ ([])), ...(storedGames()[code] ?? [])];
}

/** @param {string} code @param {string} token */
export function saveNightPad(code, token) {
  remember(`night-pad:${code}`, [token]);
}

/** @param {string} code @param {string[]} tokens */
export function saveTokens(code, ...tokens) {
  if (tokens.every((token) => tokensFor(code).includes(token))) return;
  if (tokens.includes(requestToken(code) ?? "")) dropRequestToken(code);
  const all = [...new Set([...tokensFor(code), ...tokens])].slice(-MOST_TOKENS);
  remember("games", { ...storedGames(), [code]: all });
  remember(
    "dropped",
    droppedTokens().filter((token) => !tokens.includes(token)),
  );
  noteVisit(code);
  redraw();
}

/** @param {string} code @param {string[]} tokens */
export function dropTokens(code, ...tokens) {
  const { [code]: before = [], ...others } = storedGames();
  const remaining = before.filter((token) => !tokens.includes(token));
  remember("games", remaining.length ? { ...others, [code]: remaining } : others);
  remember("dropped", [...droppedTokens(), ...tokens]);
  remember(`one-user:${code}`, remaining.length ? "" : null);
  if (!remaining.length)
    for (const key of [`deleted:${code}`, ...keysLike(`rack:${code}:`)]) rememberAndRedraw(key, null);
}

/** A match and its rematches share a token. Remove it from them all, or `carryTokens` would copy it back. @param {string} token */
export function removeFromDevice(token) {
  for (const [code, tokens] of Object.entries(storedGames()))
    if (tokens.includes(token)) dropTokens(code, token);
  for (const key of keysLike("passes:"))
    remember(
      key,
      recall(key, /** @type {string[]} */ ([])).filter((other) => other !== token),
    );
}

/**
 * Copies a match's tokens to its rematch. That is done once, so that a seat taken off this device stays off,
 * and again only if a token has since been replaced.
 * @param {string} code @param {string} rematch @param {string[]} working The tokens that hold a seat at `code`.
 */
export function carryTokens(code, rematch, working) {
  const there = tokensFor(rematch);
  const replaced = there.some((token) => tokensFor(code).includes(token) && !working.includes(token));
  if (!there.length || replaced) saveTokens(rematch, ...working);
}

/** Whether one person uses this device here: it has only ever had one seat, or the last one's player has shown their hand. @param {string} code */
export function hasOneUser(code) {
  const tokens = tokensFor(code);
  return recall(`one-user:${code}`, tokens[0] ?? "") === tokens.join();
}

/** @param {string} code */
export function noteOneUser(code) {
  remember(`one-user:${code}`, tokensFor(code).join());
}

/** Tokens removed here, which the backup cookie must drop too. @returns {string[]} */
function droppedTokens() {
  return recall("dropped", []);
}

/**
 * Adds tokens from the backup cookie or an import. Tokens that are here already stay the newest.
 * @param {{code: string, tokens: string[]}[]} games The one visited last first.
 * @param {string[]} dropped Tokens that the backup has now dropped.
 */
export function restoreTokens(games, dropped) {
  const unwanted = droppedTokens();
  const stored = storedGames();
  for (const { code, tokens } of games) {
    const mine = stored[code] ?? [];
    const all = [...tokens.filter((token) => !mine.includes(token) && !unwanted.includes(token)), ...mine];
    if (all.length) stored[code] = all.slice(-MOST_TOKENS);
  }
  const visited = new Set(visits());
  const unvisited = games.map(({ code }) => code).filter((code) => !visited.has(code));
  remember("games", stored);
  remember("visits", [...unvisited.reverse(), ...visits()].slice(-MOST_VISITS));
  remember(
    "dropped",
    unwanted.filter((token) => !dropped.includes(token)),
  );
}

/**
 * The token with which this device asks for a seat. It is made here and stored before it is sent,
 * so that neither a lost answer nor a reload loses the seat. @param {string} code
 */
export function makeRequestToken(code) {
  const token = requestToken(code) ?? randomToken();
  rememberAndRedraw(`offer:${code}`, token);
  return token;
}

/** @param {string} code */
export function dropRequestToken(code) {
  remember(`offer:${code}`, null);
}

/** @param {string} code @returns {string | null} */
export function requestToken(code) {
  return recall(`offer:${code}`, null);
}

/** The tokens that may open a table where newcomers must knock. @param {string} code @returns {string[]} */
export function entryTokens(code) {
  const owner = ownerToken();
  return [...ownEntryTokens(code), ...(owner ? [owner] : [])];
}

/** Whoever was let in to a match is let in to its rematch. @param {string} code @param {string} rematch */
export function carryEntryTokens(code, rematch) {
  remember(`passes:${rematch}`, ownEntryTokens(code).slice(0, MOST_ENTRY_TOKENS));
}

/** @param {string} code @returns {string[]} */
function ownEntryTokens(code) {
  const all = [...tokensFor(code), requestToken(code), ...recall(`passes:${code}`, [])];
  return [...new Set(all.filter((token) => token !== null))];
}

/** The seed of imported games' tokens. It is stored, so that an import whose answer was lost can be tried again. */
export function importSecret() {
  const secret = recall("import-secret", randomToken());
  remember("import-secret", secret);
  return secret;
}

function randomToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_");
}

/** @returns {string | null} */
export function ownerToken() {
  return recall("owner", null);
}

/** What the backup cookie should hold. */
export function tokensToBackUp() {
  return {
    games: deviceGames().slice(0, GAMES_BACKED_UP),
    owner: ownerToken(),
    dropped: droppedTokens().slice(-GAMES_BACKED_UP),
  };
}

/** @param {Wire.SpareTokens} backup @param {ReturnType<typeof tokensToBackUp>} sent */
export function restoreBackup(backup, sent) {
  restoreTokens(backup.games, sent.dropped);
  if (backup.owner && ownerToken() === sent.owner) remember("owner", backup.owner);
}

/** Take any secret out of the address, so that it is not shared along with the link. */
export function takeTokensFromLink() {
  const secrets = new URLSearchParams(location.hash.slice(1));
  const [owner, token] = ["owner", "token"].map((name) => secrets.get(name)?.match(/[\w-]+/)?.[0]);
  const { code } = here();
  if (owner) remember("owner", owner);
  if (token && code) saveTokens(code, token);
  if (owner || token) history.replaceState(null, "", location.pathname + location.search);
}

// The games that this device has visited. Lists and the backup are sorted by these visits.

/** @returns {string[]} */
function visits() {
  return recall("visits", []);
}

/** @param {string} code */
export function noteVisit(code) {
  if (visits().pop() === code) return;
  remember("visits", [...visits().filter((other) => other !== code), code].slice(-MOST_VISITS));
}

/** Whether this device has seen the game, and so the code was not mistyped. @param {string} code */
export function hasSeen(code) {
  return visits().includes(code) || code in storedGames();
}

/** The seasons that this device has opened, with a link or without: each one's name, by code. @returns {Record<string, string>} */
export function knownSeasons() {
  return recall("seasons", {});
}

/** @param {string} code @param {string} name */
export function noteSeason(code, name) {
  if (knownSeasons()[code] !== name) remember("seasons", { ...knownSeasons(), [code]: name });
}

/** A deleted game's tokens stay until the player removes the game, since the owner may yet restore a backup. @param {string} code */
export function noteDeleted(code) {
  remember(`deleted:${code}`, true);
}

/** @param {string} code */
export function wasDeleted(code) {
  return recall(`deleted:${code}`, false);
}

/** @param {string} code */
export function forgetGame(code) {
  const { [code]: _, ...seasons } = knownSeasons();
  remember("seasons", seasons);
  dropTokens(code, ...tokensFor(code));
}
