/** Arriving: take a seat with only a name, take over from a bot, ask for a seat back, or watch. */

import { keepTokens, offeredToken, offerToken, ownerToken } from "../../lib/device/games.js";
import { prefs, setPrefs } from "../../lib/device/prefs.js";
import { POCKET } from "../../lib/edition.js";
import { useAfter, useAttempt } from "../../lib/hooks.js";
import { listOf, t } from "../../lib/i18n.js";
import { invited, server } from "../../lib/net/server.js";
import { h, useRef, useState } from "../../lib/preact.js";
import { button, card, errorLine, form, link, note, row, textField } from "../../ui/controls.js";
import { useConfirm } from "../../ui/dialog.js";
import { OfflineBar, Page } from "../../ui/page.js";
import { tableTitle } from "../../ui/share.js";
import { TakeOver } from "../company/latecomer.js";
import { Notices } from "../seats/notices.js";
import { ownRequest, takingSeatFrom } from "../seats/requests.js";

/** @typedef {import("../seats/session.js").Session} Session */

/** An answer can arrive a moment before the view that shows it. */
const SETTLED_MS = 400;

/** @param {Session} session @param {string} name */
export async function takeSeat({ code, send }, name) {
  /** @type {Admitted} */
  const { token } = await send("join", { name, token: offerToken(code) }, null);
  keepTokens(code, token);
}

/** @param {{session: Session, watch: () => void}} props */
export function JoinPage({ session, watch }) {
  const { view, code } = session;
  const [name, setName] = useState(prefs.name);
  const { attempt, error } = useAttempt();
  const hasRoom = !view.round && view.seats.length < view.size;
  const unseated = useAfter((session.unseated && !view.claiming) || null, SETTLED_MS);

  async function join() {
    await takeSeat(session, name);
    setPrefs({ name: name.trim() });
  }

  return h(
    Page,
    { title: tableTitle(code) },
    h(OfflineBar, { online: session.online }),
    h(Notices, { session }),
    unseated && h("p", { class: "callout", role: "status" }, t("join.unseated")),
    card(
      t(hasRoom ? "join.title" : view.round ? "join.started" : "join.full"),
      h("p", null, t("join.who", { names: listOf(session.names) })),
      hasRoom &&
        form(
          () => attempt(join),
          textField(t("your_name"), name, setName, { required: true, autocomplete: "given-name" }),
          button(t("join"), null, { kind: "primary big", name: "join" }),
        ),
      errorLine(error),
      row(
        button(t("join.watch"), watch, { icon: "eye", name: "watch" }),
        !POCKET && link(t("menu.tv"), invited(`/t/${code}/tv`), { icon: "tv" }),
      ),
    ),
    h(AskForSeat, { session }),
  );
}

/** @param {{session: Session}} props */
export function AskForSeat({ session }) {
  const { view, code, names, send } = session;
  const { attempt, error } = useAttempt();
  const { confirm, confirmation } = useConfirm();
  const mine = view.claims.find(({ id }) => id === view.claim);
  const lastAsked = useRef({ id: -1, cancelled: false, late: false });
  if (mine && mine.id !== lastAsked.current.id)
    lastAsked.current = { id: mine.id, cancelled: false, late: false };
  // A latecomer's request lapses with the match, and nobody has refused it.
  if (mine?.newcomer) lastAsked.current.late = true;
  const lapsed = view.finished && lastAsked.current.late;
  const refused = !lapsed && !mine && lastAsked.current.id >= 0 && !lastAsked.current.cancelled;

  /** @param {Seat} seat */
  const ask = (seat) => send("claims", { seat_id: seat.id, token: offerToken(code) }, null);

  /** @param {NonNullable<typeof mine>} claim */
  function waiting({ id, seat, in_use, agreed }) {
    const name = names[seat];
    const agree = () => send(`claims/${id}`, { agree: true }, ownerToken());
    function cancel() {
      lastAsked.current.cancelled = true;
      return send(`claims/${id}`, { agree: false }, offeredToken(code));
    }
    return [
      ownRequest(
        id,
        agreed.length && !in_use
          ? t("claim.waits", { by: agreed.map((other) => names[other]) })
          : t(in_use ? "join.claim.waiting_for" : "join.claim.waiting", { name }),
      ),
      row(
        button(t("join.claim.cancel"), () => attempt(cancel), { name: "cancel-request" }),
        server?.owner &&
          button(
            t("join.claim.as_owner"),
            () => (in_use ? confirm(takingSeatFrom(name, agree)) : attempt(agree)),
            {
              name: "agree-as-owner",
            },
          ),
      ),
    ];
  }

  const asking = () => [
    note(t("join.claim.how")),
    row(
      view.seats
        .filter((seat) => !seat.bot)
        .map((seat) =>
          button(t("join.i_am", { name: seat.name }), () => attempt(() => ask(seat)), { icon: "person" }),
        ),
    ),
  ];

  // In the pocket edition there is no other device to agree.
  if (POCKET && !server?.owner) return null;
  return [
    refused && h("p", { class: "callout", role: "status" }, t("join.claim.refused")),
    !mine && h(TakeOver, { session }),
    card(
      t(mine?.newcomer ? "late.title" : "join.claim"),
      mine ? waiting(mine) : asking(),
      errorLine(error),
      confirmation,
    ),
  ];
}
