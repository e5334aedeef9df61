/** A seat's own link, to carry on from another device. Whoever opens it sees the hand, so on a shared device its owner asks for it. */

import { takeOffDevice } from "../../lib/device/games.js";
import { t } from "../../lib/i18n.js";
import { h, useState } from "../../lib/preact.js";
import { button, note, row } from "../../ui/controls.js";
import { ShareLink } from "../../ui/share.js";
import { seatsOf } from "./hand-over.js";

/** @param {{session: import("./session.js").Session}} props */
export function MoveSeat({ session }) {
  const { code, held, names } = session;
  const seats = seatsOf(session);
  const [chosen, choose] = useState(seats.length === 1 ? seats[0] : null);
  const token = chosen === null ? null : held.get(chosen);
  if (chosen === null || !token) {
    return [
      note(t("move.whose")),
      row(
        seats.map((seat) =>
          button(t("move.show", { name: names[seat] }), () => choose(seat), {
            icon: "person",
            name: "show-link",
          }),
        ),
      ),
    ];
  }
  const name = names[chosen];
  return [
    note(t("move.why", { name })),
    h(ShareLink, { path: `/t/${code}#token=${token}` }),
    session.hasMoved(chosen) &&
      h(
        "div",
        { class: "callout", role: "status" },
        h("p", null, t("handover.moved", { name })),
        button(t("move.take_off", { name }), () => takeOffDevice(token), { name: "take-off" }),
      ),
  ];
}
