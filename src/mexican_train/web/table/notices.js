/**
 * What shows above any screen of a table: news of seats, requests to answer, and seats that this device has
 * lost.
 */

import { noticeInWords } from "../board/sentences.js";
import { tokensFor } from "../lib/access-tokens.js";
import { api } from "../lib/api.js";
import { useAttempt, useRequest } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { server } from "../lib/server.js";
import { button, errorLine, iconButton } from "../ui/controls.js";
import { KnockRequest, SeatRequest } from "./requests.js";
import { PushPrompt } from "./slow/push.js";
import { Bubbles } from "./talk.js";

/** @param {{session: import("./session.js").Session}} props */
export function Notices({ session }) {
  const { code, view, ownSeats, names } = session;
  const { notice, dismiss } = session.news;
  const mayAnswer = ownSeats.size > 0 || server?.owner;
  const [anySeat] = ownSeats.values();
  const answersAsOwner =
    server?.owner && (view.turn !== null || view.claims.some((claim) => claim.needs_two));
  const requests = mayAnswer
    ? view.claims.filter(({ id, agreed }) => id !== view.claim || (ownSeats.size > 0 && agreed.length > 0))
    : [];

  /** @param {Wire.ClaimView} claim */
  function request(claim) {
    const { id, seat, in_use, agreed } = claim;
    const inUse = in_use && !ownSeats.has(seat);
    return h(SeatRequest, {
      key: id,
      code,
      claim,
      claims: view.claims,
      name: names[seat],
      inUse,
      token: ownSeats.get(seat) ?? (answersAsOwner || (inUse && server?.owner) ? undefined : anySeat),
      agreedBy: agreed.map((other) => names[other]),
      hasAgreed: !answersAsOwner && !ownSeats.has(seat) && agreed.some((other) => ownSeats.has(other)),
    });
  }

  const notices = h(
    "div",
    { class: "notices no-print", role: "status" },
    h(PushPrompt, { session }),
    h(LostSeats, {
      code,
      working: [...ownSeats.values()],
      moment: `${view.notices.at(-1)?.id} ${view.turn === null}`,
    }),
    requests.map(request),
    mayAnswer && view.knocks.map((knock) => h(KnockRequest, { key: knock.id, code, knock, token: anySeat })),
    notice &&
      h(
        "div",
        { key: "notice", class: "callout" },
        h("p", null, noticeInWords(notice, session)),
        iconButton("close", t("close"), dismiss),
      ),
  );
  return [notices, h(Bubbles, { view, ownSeats })];
}

/**
 * @param {object} props
 * @param {string} props.code
 * @param {string[]} props.working This device's tokens that hold a seat.
 * @param {unknown} props.moment The server is asked again whenever this changes.
 */
export function LostSeats({ code, working, moment }) {
  const tokens = tokensFor(code).filter((token) => !working.includes(token));
  const [read, setRead] = useState(/** @type {string[]} */ ([]));
  const { attempt, error } = useAttempt();
  /** @type {(signal: AbortSignal) => Promise<Wire.LostSeats> | null} */
  const load = (signal) =>
    tokens.length ? api(`/tables/${code}/lost-seats`, { body: { tokens }, signal }) : null;
  const { answer } = useRequest(load, [code, tokens.join(), moment]);

  /** @param {Wire.LostSeatView} lost */
  function callout({ token, name, by, final, waits }) {
    const reclaim = () => attempt(() => api(`/tables/${code}/reclaim`, { body: {}, token }));
    const said = [
      t(by.length ? "lost.moved" : "lost.by_owner", { name, by }),
      !final && waits && t("error.hand_in_play"),
    ];
    return h(
      "div",
      { key: token, class: "callout", "data-lost-seat": "" },
      h("p", null, said.filter(Boolean).join(" ")),
      !final && !waits && button(t("lost.reclaim", { name }), reclaim, { kind: "primary", name: "reclaim" }),
      working.length > 0 && iconButton("close", t("close"), () => setRead([...read, token])),
      errorLine(error),
    );
  }

  // A device that still has a seat is not told about one that it cannot take back.
  const matters = (/** @type {Wire.LostSeatView} */ { token, final }) =>
    tokens.includes(token) && !read.includes(token) && !(final && working.length);
  return answer?.seats.filter(matters).map(callout);
}
