/**
 * Scores on their way to the server, at most one for each cell. Each is stored on the device from the first
 * keystroke until the pad shows it, and is sent from any page. Storage is read afresh each time, since other
 * tabs share it.
 */

import { tokensFor } from "../lib/access-tokens.js";
import { here } from "../lib/address.js";
import { api, commandId, Refused } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { keysLike, recall, rememberAndRedraw } from "../lib/storage.js";
import { button, link } from "../ui/controls.js";
import { spokenCode } from "../ui/share.js";

const KEY = "outbox:";
const RETRY_MS = 2000;
const MOST_SUPERSEDED = 50;
/** The statuses of refusals that a person must answer, since sending again would not help. */
const NOT_RETRIED = [401, 404, 409, 410, 413, 422];
const GONE = ["no_such_game", "damaged_game"];

/** @typedef {number | "absent" | null} Value What a cell shows. */
/** @typedef {{score?: string, tiles?: string, out?: true, not_out?: true, absent?: true, clear?: true} & Bonus} Writing */
/** @typedef {{bonus?: number, replaces_bonus?: number}} Bonus */
/** @typedef {{replaces: Value, supersedes: string[]}} Basis The value that the writer saw in the cell, and the ids of their own earlier scores for it. */
/** @typedef {{confirmed?: true, winners?: number[]}} Consent */
/**
 * @typedef {object} PendingScore
 * @property {{id: string, round: number, seat: number} & Writing & Basis & Consent} body
 * @property {string} shown
 * @property {boolean} [editing] It is still being typed.
 * @property {boolean} [blank] It was typed and erased again, in a cell with no score.
 * @property {number} [version] The pad's version once it was saved.
 * @property {Problem} [problem] Why the server refused it.
 * @property {boolean} [delayed] The server could not be reached.
 * @property {{writing: Writing, shown: string}} [under] The unsent score that the "went out" flag replaced.
 */

/** The pads that are being sent to now. @type {Set<string>} */
const sending = new Set();

export function startOutbox() {
  for (const code of padsWithOutbox()) {
    // The page's first view will show those that were saved.
    const unsaved = onePerCell(outboxOf(code)).filter(({ version }) => !version);
    store(code, unsaved.map(fromEarlierVisit));
  }
  /** @param {(code: string) => unknown} act */
  const forEveryPad = (act) => () => padsWithOutbox().map(act);
  setInterval(forEveryPad(flush), RETRY_MS);
  addEventListener("online", forEveryPad(flush));
  addEventListener("pagehide", forEveryPad(finishEditing));
  document.addEventListener("visibilitychange", forEveryPad(finishEditing));
  forEveryPad(flush)();
}

function padsWithOutbox() {
  return keysLike(KEY).map((key) => key.slice(KEY.length));
}

/** @param {string} code @returns {PendingScore[]} */
function outboxOf(code) {
  return recall(KEY + code, []);
}

/** The pending scores that this view does not show yet. @param {PadView} pad */
export function pendingFor({ code, version }) {
  return outboxOf(code).filter((pending) => !pending.version || pending.version > version);
}

/** @param {PadView} pad */
export function forgetShown(pad) {
  const unshown = pendingFor(pad);
  if (unshown.length < outboxOf(pad.code).length) store(pad.code, unshown);
}

/** @param {PadView} pad @param {number} round @param {number} seat */
export function pendingAt(pad, round, seat) {
  return pendingFor(pad).find(({ body }) => body.round === round && body.seat === seat);
}

/** @param {Entry | null} entry @returns {Value} */
export function valueIn(entry) {
  return entry && (entry.absent ? "absent" : entry.score);
}

/** @param {PadView} pad @param {number} round @param {number} seat @returns {Basis} */
export function basisAt(pad, round, seat) {
  const body = pendingAt(pad, round, seat)?.body;
  if (!body) return { replaces: valueIn(pad.entries[round][seat]), supersedes: [] };
  return { replaces: body.replaces, supersedes: [...(body.supersedes ?? []), body.id] };
}

/**
 * Queues a score, in place of any that is pending for the cell. Returns the basis for the cell's next score.
 * @param {PadView} pad @param {number} round @param {number} seat @param {Writing} writing
 * @param {Omit<PendingScore, "body">} pending @param {Basis} [basis]
 * @returns {Basis}
 */
export function write(pad, round, seat, writing, pending, basis = basisAt(pad, round, seat)) {
  const last = pendingAt(pad, round, seat);
  const id = last?.editing ? last.body.id : commandId();
  const supersedes = basis.supersedes.filter((other) => other !== id).slice(-MOST_SUPERSEDED);
  // A bonus that is still on its way goes with the score that takes its place.
  const { bonus, replaces_bonus } = last?.body ?? {};
  const body = {
    bonus,
    replaces_bonus,
    ...writing,
    id,
    round,
    seat,
    replaces: basis.replaces,
    supersedes,
    winners: pad.winners,
  };
  store(pad.code, onePerCell([...outboxOf(pad.code), { ...pending, body }]));
  flush(pad.code);
  return { replaces: basis.replaces, supersedes: [...supersedes, id] };
}

/** @param {PadView} pad @param {number} round @param {number} seat @param {number} bonus @param {number} seen The one that it replaces. */
export function writeBonus(pad, round, seat, bonus, seen) {
  const { pending, shown } = cellAt(pad, round, seat);
  const { score, tiles, out, not_out, replaces_bonus = seen } = pending?.body ?? {};
  const writing = { score, tiles, out, not_out, bonus, replaces_bonus };
  write(pad, round, seat, writing, { shown, under: pending?.under });
}

/** Send what was being typed. @param {string} code */
export function finishEditing(code) {
  for (const pending of outboxOf(code).filter(({ editing }) => editing)) {
    if (pending.blank && !pending.body.supersedes.length) discard(code, pending);
    else update(code, pending, { editing: false });
  }
  flush(code);
}

/** Send it again with the scorekeeper's answer. @param {string} code @param {PendingScore} pending @param {Partial<PendingScore["body"]>} answer */
export function resendWith(code, pending, answer) {
  update(code, pending, { body: { ...pending.body, ...answer }, problem: undefined, delayed: false });
  flush(code);
}

/** @param {string} code @param {PendingScore} pending */
export function discard(code, pending) {
  const others = outboxOf(code).filter((old) => old.body.id !== pending.body.id);
  store(code, others);
}

/** @param {string} code */
async function flush(code) {
  if (sending.has(code)) return;
  sending.add(code);
  const next = () => outboxOf(code).find(({ editing, version, problem }) => !(editing || version || problem));
  try {
    for (let pending = next(); pending; pending = next())
      update(code, pending, await sendScore(code, pending));
  } catch {
    const unsent = outboxOf(code).filter(({ editing, version, delayed }) => !(editing || version || delayed));
    for (const pending of unsent) update(code, pending, { ...withoutWinners(pending), delayed: true });
  } finally {
    sending.delete(code);
  }
}

/** @param {string} code @param {PendingScore} pending @param {string[]} [tokens] @returns {Promise<Partial<PendingScore>>} */
async function sendScore(code, pending, tokens = tokensFor(code)) {
  try {
    return await api(`/pads/${code}/scores`, { body: pending.body, token: tokens.at(-1), keepalive: true });
  } catch (error) {
    if (!(error instanceof Refused && NOT_RETRIED.includes(error.status))) throw error;
    if (error.status === 401 && tokens.length > 1) return sendScore(code, pending, tokens.slice(0, -1));
    return { problem: error.problem };
  }
}

/** A delayed score may arrive when nobody is looking, so it must ask before it changes the winner. @param {PendingScore} pending */
function withoutWinners(pending) {
  return { ...pending, body: { ...pending.body, winners: [] } };
}

/**
 * Readies a score left from an earlier visit. One stored without `replaces` is taken to fill an empty cell.
 * A refused one is sent again, since the reason may have passed.
 * @param {PendingScore} pending @returns {PendingScore}
 */
function fromEarlierVisit(pending) {
  const { replaces = null, supersedes = [] } = pending.body;
  return withoutWinners({
    ...pending,
    editing: false,
    problem: undefined,
    body: { ...pending.body, replaces, supersedes },
  });
}

/** Keeps only each cell's last pending score. @param {PendingScore[]} outbox */
function onePerCell(outbox) {
  return outbox.flatMap((pending) => {
    const { round, seat } = pending.body;
    const same = outbox.filter(({ body }) => body.round === round && body.seat === seat);
    if (pending !== same.at(-1)) return [];
    const { supersedes = same.slice(0, -1).map(({ body }) => body.id) } = pending.body;
    return [{ ...pending, body: { ...pending.body, supersedes } }];
  });
}

/** @param {string} code @param {PendingScore} pending @param {Partial<PendingScore>} changes */
function update(code, pending, changes) {
  const amended = outboxOf(code).map((old) =>
    old.body.id === pending.body.id ? { ...old, ...changes } : old,
  );
  store(code, amended);
}

/** @param {string} code @param {PendingScore[]} outbox */
function store(code, outbox) {
  rememberAndRedraw(KEY + code, outbox.length ? outbox : null);
}

/** Says on any other page that a score from this device was refused, and needs an answer on its pad. */
export function WaitingScores() {
  const { section, code: open } = here();
  return padsWithOutbox().map((code) => {
    const refused = outboxOf(code).filter(({ problem }) => problem);
    if (!refused.length || (section === "pad" && open === code)) return null;
    const gone = refused.some(({ problem }) => GONE.includes(problem?.code ?? ""));
    const values = { code: spokenCode(code), count: refused.length, scores: refused.map((it) => it.shown) };
    return h(
      "div",
      { key: code, class: "callout waiting-scores no-print", role: "status" },
      h("p", null, gone ? t("pad.waiting.gone", values) : t("pad.waiting", values)),
      gone
        ? button(t("close"), () => refused.map((pending) => discard(code, pending)))
        : link(t("pad.waiting.open"), `/pad/${code}`, { icon: "pencil" }),
    );
  });
}

/** A cell as this phone knows it. @param {PadView} pad @param {number} round @param {number} seat */
export function cellAt(pad, round, seat) {
  const [entry, pending] = [pad.entries[round][seat], pendingAt(pad, round, seat)];
  const { score, tiles, out: flagged, not_out, absent: away, clear } = pending?.body ?? {};
  const rewritten = score || tiles || flagged || not_out || away || clear;
  const { out = false, absent = false } = (rewritten ? pending?.body : entry) ?? {};
  const shown = pending?.shown ?? (entry && !absent ? `${entry.score}` : "");
  return { pending, out, absent, shown, bonus: shown ? (pending?.body.bonus ?? entry?.bonus ?? 0) : 0 };
}
