/** Requests for a seat or to come in, and the answers to them. Each has a number, which the asker's own screen shows too. */

import { ownerToken, tokensFor } from "../lib/access-tokens.js";
import { api } from "../lib/api.js";
import { useAttempt } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { button, errorLine, row } from "../ui/controls.js";
import { useConfirm } from "../ui/dialog.js";

/**
 * @param {object} props
 * @param {string} props.code
 * @param {Wire.ClaimView} props.claim
 * @param {Wire.ClaimView[]} props.claims All of the table's.
 * @param {string} props.name Whose seat is asked for.
 * @param {boolean} props.inUse The seat is open on another device.
 * @param {string[]} [props.agreedBy] Who has agreed so far. Unless it needs two, the seat then changes hands at the next deal.
 * @param {boolean} [props.hasAgreed] Someone at this device has agreed.
 * @param {string} [props.token] The seat that answers; without one, the server's owner does.
 * @param {() => unknown} [props.answered]
 */
export function SeatRequest({ code, claim, claims, name, inUse, agreedBy = [], hasAgreed, token, answered }) {
  const { id, seat, newcomer, needs_two: needsTwo } = claim;
  const rivals = claims.some((other) => other.seat === seat && other.id !== id);
  const [read, setRead] = useState(false);
  const theirsToAnswer = Boolean(inUse && token);
  const asks = newcomer
    ? t("late.asks", { name, newcomer })
    : t(theirsToAnswer ? "claim.in_use" : "claim.asks", { name });
  const waits = agreedBy.length > 0 && whyItWaits(agreedBy, needsTwo);
  const next = agreedBy.length > 1 ? waits : !newcomer && t("claim.waits.stand_in");
  const told = needsTwo ? [waits] : [t("claim.waits.brief", { name: newcomer ?? name }), next];
  const promised = hasAgreed && !inUse;
  if (promised && read) return null;
  return h(Request, {
    id,
    question: (promised ? told : [asks, rivals && t("claim.rivals"), !inUse && waits])
      .filter(Boolean)
      .join(" "),
    close: promised ? () => setRead(true) : undefined,
    answer: (agree) =>
      answerAt(`/tables/${code}/claims/${id}`, { agree, tokens: tokensFor(code) }, token).then(answered),
    onlyRefuse: theirsToAnswer || promised,
    takenFrom: inUse ? name : null,
  });
}

/** Why a request that has been agreed to has not moved the seat. @param {string[]} by @param {boolean} [needsTwo] */
export function whyItWaits(by, needsTwo) {
  if (by.length > 1) return t("claim.as_one", { by });
  return t(needsTwo ? "claim.needs_two" : "claim.waits", { by });
}

/** @param {{code: string, knock: Wire.VisitorView, token?: string}} props */
export function KnockRequest({ code, knock: { id, name }, token }) {
  return h(Request, {
    id,
    question: t("knock.asks", { name }),
    answer: (agree) => answerAt(`/tables/${code}/knocks/${id}`, { agree }, token),
  });
}

/** @param {string} path @param {object} body @param {string} [token] */
function answerAt(path, body, token) {
  return api(path, { body, token: token ?? ownerToken() });
}

/** @param {{id: number, question: string, answer: (agree: boolean) => Promise<unknown>, onlyRefuse?: boolean, takenFrom?: string | null, close?: () => void}} props */
function Request({ id, question, answer, onlyRefuse, takenFrom, close }) {
  const { attempt, error } = useAttempt();
  const { confirm, confirmation } = useConfirm();
  const agree = () =>
    takenFrom ? confirm(takingSeatFrom(takenFrom, () => answer(true))) : attempt(() => answer(true));
  const meaning = `request ${id}`;
  return h(
    "div",
    { class: "callout", "data-request": id },
    numbered(id, question),
    row(
      button(t(close ? "claim.withdraw" : "claim.refuse"), () => attempt(() => answer(false)), {
        name: "refuse",
        meaning,
      }),
      !onlyRefuse && button(t("claim.agree"), agree, { kind: "primary", name: "agree", meaning }),
      close && button(t("close"), close, { name: "close-request", meaning }),
    ),
    errorLine(error),
    confirmation,
  );
}

/** A request as its own sender sees it. @param {number} id @param {string} text */
export function ownRequest(id, text) {
  return h("div", { role: "status", class: "callout", "data-request": id }, numbered(id, text));
}

/** @param {number} id @param {string} text */
function numbered(id, text) {
  return h("p", null, h("strong", null, t("claim.number", { number: id })), " ", text);
}

/** What the owner is asked before a seat leaves the device that has it. @param {string} name @param {() => unknown} act */
export function takingSeatFrom(name, act) {
  return { title: t("claim.move", { name }), text: t("claim.move.sure", { name }), act };
}
