/** The games that this device takes part in, and its tokens for them. */

import { here } from "./address.js";
import { keysLike, recall, redraw, remember } from "./storage.js";

/** A live view takes twelve, and one is kept for the token on offer. */
const MOST_TOKENS = 11;
const VISITS_KEPT = 300;
const MOST_CARRIED = 12;

/** @returns {Record<string, string[]>} */
function storedGames() {
  return recall("games", {});
}

/** Each game's code and tokens, the one visited last first. Seasons lead, so that the spare copy never drops one. */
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
  return storedGames()[code] ?? [];
}

/** @param {string} code @param {string[]} tokens */
export function keepTokens(code, ...tokens) {
  if (tokens.every((token) => tokensFor(code).includes(token))) return;
  if (tokens.includes(offeredToken(code) ?? "")) remember(`offer:${code}`, null);
  const kept = [...new Set([...tokensFor(code), ...tokens])].slice(-MOST_TOKENS);
  remember("games", { ...storedGames(), [code]: kept });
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
  const kept = before.filter((token) => !tokens.includes(token));
  remember("games", kept.length ? { ...others, [code]: kept } : others);
  remember("dropped", [...droppedTokens(), ...tokens]);
  remember(`one-user:${code}`, kept.length ? "" : null);
  if (!kept.length) for (const key of [`deleted:${code}`, ...keysLike(`rack:${code}:`)]) remember(key, null);
  redraw();
}

/** A match and its rematches share a token, so it goes from them all, or one would bring it back. @param {string} token */
export function takeOffDevice(token) {
  for (const [code, tokens] of Object.entries(storedGames()))
    if (tokens.includes(token)) dropTokens(code, token);
  for (const key of keysLike("passes:"))
    remember(
      key,
      recall(key, /** @type {string[]} */ ([])).filter((pass) => pass !== token),
    );
}

/**
 * Seats follow a match to its rematch, but not once this device has had them there: one that is missing was
 * taken off. A token that has since been replaced is the exception.
 * @param {string} code @param {string} rematch @param {string[]} working The tokens that hold a seat at `code`.
 */
export function carryTokens(code, rematch, working) {
  const there = tokensFor(rematch);
  const replaced = there.some((token) => tokensFor(code).includes(token) && !working.includes(token));
  if (!there.length || replaced) keepTokens(rematch, ...working);
}

/** @param {string} code */
export function forgetGame(code) {
  const { [code]: _, ...seasons } = knownSeasons();
  remember("seasons", seasons);
  dropTokens(code, ...tokensFor(code));
}

/** The seasons that this device has opened, with a link or without: each one's name, by code. @returns {Record<string, string>} */
export function knownSeasons() {
  return recall("seasons", {});
}

/** @param {string} code @param {string} name */
export function noteSeason(code, name) {
  if (knownSeasons()[code] !== name) remember("seasons", { ...knownSeasons(), [code]: name });
}

/** Its tokens stay until the player says, since the owner may yet restore a backup. @param {string} code */
export function noteDeleted(code) {
  remember(`deleted:${code}`, true);
}

/** @param {string} code */
export function wasDeleted(code) {
  return recall(`deleted:${code}`, false);
}

/** Whether only one person has had a seat here, or has since said that the one left is theirs. @param {string} code */
export function hasOneUser(code) {
  const tokens = tokensFor(code);
  return recall(`one-user:${code}`, tokens[0] ?? "") === tokens.join();
}

/** @param {string} code */
export function noteOneUser(code) {
  remember(`one-user:${code}`, tokensFor(code).join());
}

/** Those that the spare copy must drop too. @returns {string[]} */
export function droppedTokens() {
  return recall("dropped", []);
}

/**
 * Takes in what the spare copy holds. Tokens that are here already stay the newest.
 * @param {{code: string, tokens: string[]}[]} games The one visited last first.
 * @param {string[]} dropped What the spare copy has now dropped.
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
  remember("visits", [...unvisited.reverse(), ...visits()].slice(-VISITS_KEPT));
  remember(
    "dropped",
    unwanted.filter((token) => !dropped.includes(token)),
  );
}

/**
 * The token with which this device asks for a seat. It is made here and kept before it is sent,
 * so that neither a lost answer nor a reload loses the seat. @param {string} code
 */
export function offerToken(code) {
  const token = offeredToken(code) ?? randomToken();
  remember(`offer:${code}`, token);
  redraw();
  return token;
}

/** @param {string} code @returns {string | null} */
export function offeredToken(code) {
  return recall(`offer:${code}`, null);
}

/** Imported games' tokens are made from it, so an import whose answer was lost can be tried again. */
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

/** @returns {string[]} */
function visits() {
  return recall("visits", []);
}

/** @param {string} code */
export function noteVisit(code) {
  if (visits().pop() === code) return;
  remember("visits", [...visits().filter((other) => other !== code), code].slice(-VISITS_KEPT));
}

/** Whether this device has seen the game, so that its absence is no slip of the finger. @param {string} code */
export function hasSeen(code) {
  return visits().includes(code) || code in storedGames();
}

/** @returns {string | null} */
export function ownerToken() {
  return recall("owner", null);
}

/** @param {string} token */
export function keepOwnerToken(token) {
  remember("owner", token);
}

/** Take any secret out of the address, so that it is not shared along with the link. */
export function keepSecretsFromLink() {
  const secrets = new URLSearchParams(location.hash.slice(1));
  const [owner, token] = ["owner", "token"].map((name) => secrets.get(name)?.match(/[\w-]+/)?.[0]);
  const { code } = here();
  if (owner) keepOwnerToken(owner);
  if (token && code) keepTokens(code, token);
  if (owner || token) history.replaceState(null, "", location.pathname + location.search);
}

/** @param {string} code @returns {string[]} */
export function passesFor(code) {
  const owner = ownerToken();
  return [...ownPasses(code), ...(owner ? [owner] : [])];
}

/** Whoever was let in to a match is let in to its rematch. @param {string} code @param {string} rematch */
export function carryPasses(code, rematch) {
  remember(`passes:${rematch}`, ownPasses(code).slice(0, MOST_CARRIED));
}

/** @param {string} code @returns {string[]} */
function ownPasses(code) {
  const all = [...tokensFor(code), offeredToken(code), ...recall(`passes:${code}`, [])];
  return [...new Set(all.filter((token) => token !== null))];
}
