/** What everyone must be told about seats, the requests to be answered, and the latest talk. */

import { noticeInWords } from "../../board/sentences.js";
import { t } from "../../lib/i18n.js";
import { server } from "../../lib/net/server.js";
import { h } from "../../lib/preact.js";
import { iconButton } from "../../ui/controls.js";
import { Bubbles } from "../company/bubbles.js";
import { LostSeats } from "./lost-seats.js";
import { KnockRequest, SeatRequest } from "./requests.js";

/** @param {{session: import("./session.js").Session}} props */
export function Notices({ session }) {
  const { code, view, held, names } = session;
  const { notice, dismiss } = session.news;
  const mayAnswer = held.size > 0 || server?.owner;
  const [anySeat] = held.values();
  const ownersWord = server?.owner && view.turn !== null;
  const requests = mayAnswer
    ? view.claims.filter(({ id, agreed }) => id !== view.claim || (held.size > 0 && agreed.length > 0))
    : [];

  /** @param {TableView["claims"][number]} claim */
  function request({ id, seat, in_use, newcomer, agreed }) {
    const inUse = in_use && !held.has(seat);
    return h(SeatRequest, {
      key: id,
      code,
      id,
      name: names[seat],
      newcomer,
      inUse,
      rivals: view.claims.some((other) => other.seat === seat && other.id !== id),
      token: held.get(seat) ?? (ownersWord || (inUse && server?.owner) ? undefined : anySeat),
      agreedBy: agreed.map((other) => names[other]),
      hasAgreed: !ownersWord && !held.has(seat) && agreed.some((other) => held.has(other)),
    });
  }

  const notices = h(
    "div",
    { class: "notices no-print", role: "status" },
    h(LostSeats, {
      code,
      working: [...held.values()],
      moment: `${view.notices.at(-1)?.id} ${view.turn === null}`,
    }),
    requests.map(request),
    mayAnswer && view.knocks.map((knock) => h(KnockRequest, { key: knock.id, code, knock, token: anySeat })),
    notice &&
      h(
        "div",
        { key: "notice", class: "callout" },
        h("p", null, noticeInWords(notice)),
        iconButton("close", t("close"), dismiss),
      ),
  );
  return [notices, h(Bubbles, { view, held })];
}
