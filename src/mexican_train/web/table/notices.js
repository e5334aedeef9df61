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
import { button, errorLine, iconButton, row } from "../ui/controls.js";
import { KnockRequest, SeatRequest } from "./requests.js";
import { PushPrompt } from "./slow/push.js";
import { Bubbles } from "./talk.js";

/** @param {{session: import("./session.js").Session, unseated?: boolean}} props With `unseated`, it always says that the seat is gone. */
export function Notices({ session, unseated }) {
  const { code, view, ownSeats, names } = session;
  const { notice, dismiss } = session.news;
  const lost = useLostSeats(code, [...ownSeats.values()], `${view.notices.at(-1)?.id} ${view.turn === null}`);
  // The device that lost a seat is told once, by the callout that says most.
  const seatMoved = notice?.kind === "seat_moved" || notice?.kind === "reclaimed";
  const toldAlready = seatMoved && (lost.loading || lost.seats.some(({ name }) => name === notice.name));
  const unexplained = unseated && !lost.loading && !lost.seats.length;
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
    h(LostSeats, { code, seats: lost.seats, seated: ownSeats.size > 0 }),
    unexplained && h("p", { class: "callout" }, t("join.unseated")),
    requests.map(request),
    mayAnswer && view.knocks.map((knock) => h(KnockRequest, { key: knock.id, code, knock, token: anySeat })),
    notice &&
      !toldAlready &&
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
 * The seats that this device had, and that were given to another.
 * @param {string} code @param {string[]} working Its tokens that still hold a seat.
 * @param {unknown} moment The server is asked again whenever this changes.
 */
export function useLostSeats(code, working, moment) {
  const tokens = tokensFor(code).filter((token) => !working.includes(token));
  const asked = tokens.join();
  /** @param {AbortSignal} signal */
  async function load(signal) {
    /** @type {Wire.LostSeats} */
    const { seats } = await api(`/tables/${code}/lost-seats`, { body: { tokens }, signal });
    return { asked, seats };
  }
  const { answer, problem } = useRequest((signal) => (asked ? load(signal) : null), [code, asked, moment]);
  // A device that still has a seat is not told about one that it cannot take back.
  const seats = answer?.seats.filter(
    ({ token, final }) => tokens.includes(token) && !(final && working.length),
  );
  return { seats: seats ?? [], loading: asked !== "" && asked !== answer?.asked && !problem };
}

/** @param {{code: string, seats: Wire.LostSeatView[], seated?: boolean}} props `seated` if this device has another seat. */
export function LostSeats({ code, seats, seated }) {
  const [read, setRead] = useState(/** @type {string[]} */ ([]));
  const { attempt, error } = useAttempt();

  /** @param {Wire.LostSeatView} lost */
  function callout({ token, name, by, final, waits }) {
    const reclaim = () => attempt(() => api(`/tables/${code}/reclaim`, { body: {}, token }));
    const said = [
      t(by.length ? "lost.moved" : "lost.by_owner", { name, by }),
      !seated && t("lost.no_seat"),
      !final && waits && t("error.hand_in_play"),
    ];
    return h(
      "div",
      { key: token, class: "callout", "data-lost-seat": "" },
      h("p", null, said.filter(Boolean).join(" ")),
      !final &&
        !waits &&
        row(button(t("lost.reclaim", { name }), reclaim, { kind: "primary", name: "reclaim" })),
      seated && iconButton("close", t("close"), () => setRead([...read, token])),
      errorLine(error),
    );
  }

  return seats.filter(({ token }) => !read.includes(token)).map(callout);
}
