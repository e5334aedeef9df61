/**
 * Scores on their way to the server: at most one letter a cell, kept on the device from the first keystroke until
 * the pad shows it. They are sent from any page. Storage is read afresh each time, since other tabs share it.
 */

import { tokensFor } from "../lib/access-tokens.js";
import { here } from "../lib/address.js";
import { api, commandId, Refused } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { keysLike, recall, redraw, remember } from "../lib/storage.js";
import { button, link } from "../ui/controls.js";
import { spokenCode } from "../ui/share.js";

const KEY = "outbox:";
const RETRY_MS = 2000;
const MOST_SUPERSEDED = 50;
/** Refusals that sending again would not mend. */
const FOR_A_PERSON = [401, 404, 409, 410, 413, 422];
const GONE = ["no_such_game", "damaged_game"];

/** @typedef {number | "absent" | null} Value What a cell shows. */
/** @typedef {{score?: string, tiles?: string, out?: true, not_out?: true, absent?: true, clear?: true}} Writing */
/** @typedef {{replaces: Value, supersedes: string[]}} Basis What the writer saw, and their own letters since. */
/** @typedef {{confirmed?: true, winners?: number[]}} Consent */
/**
 * @typedef {object} Letter
 * @property {{id: string, round: number, seat: number} & Writing & Basis & Consent} body
 * @property {string} shown
 * @property {boolean} [held] It is still being typed.
 * @property {boolean} [blank] It was typed and erased again, in a cell with no score.
 * @property {number} [version] The pad's version once it was saved.
 * @property {Problem} [problem] Why it waits for the scorekeeper.
 * @property {boolean} [delayed] The server could not be reached.
 * @property {{writing: Writing, shown: string}} [under] The unsent score that this flag covers.
 */

/** The pads that are being sent to now. @type {Set<string>} */
const sending = new Set();

export function startOutbox() {
  for (const code of padsWithLetters()) {
    // The page's first view will show those that were saved.
    const unsaved = onePerCell(lettersFor(code)).filter(({ version }) => !version);
    keep(code, unsaved.map(leftOver));
  }
  /** @param {(code: string) => unknown} act */
  const forEveryPad = (act) => () => padsWithLetters().map(act);
  setInterval(forEveryPad(flush), RETRY_MS);
  addEventListener("online", forEveryPad(flush));
  addEventListener("pagehide", forEveryPad(release));
  document.addEventListener("visibilitychange", forEveryPad(release));
  forEveryPad(flush)();
}

function padsWithLetters() {
  return keysLike(KEY).map((key) => key.slice(KEY.length));
}

/** @param {string} code @returns {Letter[]} */
function lettersFor(code) {
  return recall(KEY + code, []);
}

/** The letters that this view does not show yet. @param {PadView} pad */
export function pendingFor({ code, version }) {
  return lettersFor(code).filter((letter) => !letter.version || letter.version > version);
}

/** @param {PadView} pad */
export function forgetShown(pad) {
  const pending = pendingFor(pad);
  if (pending.length < lettersFor(pad.code).length) keep(pad.code, pending);
}

/** @param {PadView} pad @param {number} round @param {number} seat */
export function letterAt(pad, round, seat) {
  return pendingFor(pad).find(({ body }) => body.round === round && body.seat === seat);
}

/** @param {Entry | null} entry @returns {Value} */
export function valueIn(entry) {
  return entry && (entry.absent ? "absent" : entry.score);
}

/** @param {PadView} pad @param {number} round @param {number} seat @returns {Basis} */
export function basisAt(pad, round, seat) {
  const body = letterAt(pad, round, seat)?.body;
  if (!body) return { replaces: valueIn(pad.entries[round][seat]), supersedes: [] };
  return { replaces: body.replaces, supersedes: [...(body.supersedes ?? []), body.id] };
}

/**
 * Put a letter in place of the cell's last, and give the basis for the one after it.
 * @param {PadView} pad @param {number} round @param {number} seat @param {Writing} writing
 * @param {Omit<Letter, "body">} letter @param {Basis} [basis]
 * @returns {Basis}
 */
export function write(pad, round, seat, writing, letter, basis = basisAt(pad, round, seat)) {
  const last = letterAt(pad, round, seat);
  const id = last?.held ? last.body.id : commandId();
  const supersedes = basis.supersedes.filter((other) => other !== id).slice(-MOST_SUPERSEDED);
  const body = { ...writing, id, round, seat, replaces: basis.replaces, supersedes, winners: pad.winners };
  keep(pad.code, onePerCell([...lettersFor(pad.code), { ...letter, body }]));
  flush(pad.code);
  return { replaces: basis.replaces, supersedes: [...supersedes, id] };
}

/** Send what was being typed. @param {string} code */
export function release(code) {
  for (const letter of lettersFor(code).filter(({ held }) => held)) {
    if (letter.blank && !letter.body.supersedes.length) discard(code, letter);
    else amend(code, letter, { held: false });
  }
  flush(code);
}

/** Send it again with the scorekeeper's answer. @param {string} code @param {Letter} letter @param {Partial<Letter["body"]>} answer */
export function insist(code, letter, answer) {
  amend(code, letter, { body: { ...letter.body, ...answer }, problem: undefined, delayed: false });
  flush(code);
}

/** @param {string} code @param {Letter} letter */
export function discard(code, letter) {
  const others = lettersFor(code).filter((old) => old.body.id !== letter.body.id);
  keep(code, others);
}

/** @param {string} code */
async function flush(code) {
  if (sending.has(code)) return;
  sending.add(code);
  const next = () => lettersFor(code).find(({ held, version, problem }) => !(held || version || problem));
  try {
    for (let letter = next(); letter; letter = next()) amend(code, letter, await sent(code, letter));
  } catch {
    const unsent = lettersFor(code).filter(({ held, version, delayed }) => !(held || version || delayed));
    for (const letter of unsent) amend(code, letter, { ...late(letter), delayed: true });
  } finally {
    sending.delete(code);
  }
}

/** @param {string} code @param {Letter} letter @param {string[]} [tokens] @returns {Promise<Partial<Letter>>} */
async function sent(code, letter, tokens = tokensFor(code)) {
  try {
    return await api(`/pads/${code}/scores`, { body: letter.body, token: tokens.at(-1), keepalive: true });
  } catch (error) {
    if (!(error instanceof Refused && FOR_A_PERSON.includes(error.status))) throw error;
    if (error.status === 401 && tokens.length > 1) return sent(code, letter, tokens.slice(0, -1));
    return { problem: error.problem };
  }
}

/** Its writer may have gone home by the time it arrives, so it may no longer change a winner unasked. @param {Letter} letter */
function late(letter) {
  return { ...letter, body: { ...letter.body, winners: [] } };
}

/**
 * A letter from an earlier visit. Version 1.0 did not note what one replaces, so it is taken to fill an empty cell.
 * A doubt is asked again, since it may have passed.
 * @param {Letter} letter @returns {Letter}
 */
function leftOver(letter) {
  const { replaces = null, supersedes = [] } = letter.body;
  return late({ ...letter, held: false, problem: undefined, body: { ...letter.body, replaces, supersedes } });
}

/** Only each cell's last letter. @param {Letter[]} letters */
function onePerCell(letters) {
  return letters.flatMap((letter) => {
    const { round, seat } = letter.body;
    const same = letters.filter(({ body }) => body.round === round && body.seat === seat);
    if (letter !== same.at(-1)) return [];
    const { supersedes = same.slice(0, -1).map(({ body }) => body.id) } = letter.body;
    return [{ ...letter, body: { ...letter.body, supersedes } }];
  });
}

/** @param {string} code @param {Letter} letter @param {Partial<Letter>} changes */
function amend(code, letter, changes) {
  const amended = lettersFor(code).map((old) =>
    old.body.id === letter.body.id ? { ...old, ...changes } : old,
  );
  keep(code, amended);
}

/** @param {string} code @param {Letter[]} letters */
function keep(code, letters) {
  remember(KEY + code, letters.length ? letters : null);
  redraw();
}

export function WaitingScores() {
  const { section, code: open } = here();
  return padsWithLetters().map((code) => {
    const refused = lettersFor(code).filter(({ problem }) => problem);
    if (!refused.length || (section === "pad" && open === code)) return null;
    const gone = refused.some(({ problem }) => GONE.includes(problem?.code ?? ""));
    const values = { code: spokenCode(code), count: refused.length, scores: refused.map((it) => it.shown) };
    return h(
      "div",
      { key: code, class: "callout waiting-scores no-print", role: "status" },
      h("p", null, gone ? t("pad.waiting.gone", values) : t("pad.waiting", values)),
      gone
        ? button(t("close"), () => refused.map((letter) => discard(code, letter)))
        : link(t("pad.waiting.open"), `/pad/${code}`, { icon: "pencil" }),
    );
  });
}

/** A cell as this phone knows it. @param {PadView} pad @param {number} round @param {number} seat */
export function cellAt(pad, round, seat) {
  const [entry, letter] = [pad.entries[round][seat], letterAt(pad, round, seat)];
  const { out = false, absent = false } = letter?.body ?? entry ?? {};
  return { letter, out, absent, shown: letter?.shown ?? (entry && !absent ? `${entry.score}` : "") };
}
