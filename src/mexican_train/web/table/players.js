/**
 * Who is at the table: stand-ins for those who are away, coming late, leaving, and moving a seat to another
 * device.
 */

import { dropTokens, removeFromDevice } from "../lib/access-tokens.js";
import { useAttempt } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { go } from "../lib/router.js";
import { levelName } from "../rules/chooser.js";
import { button, errorLine, iconButton, note, row } from "../ui/controls.js";
import { confirmButton, NameDialog, useConfirm } from "../ui/dialog.js";
import { BotFace, icon } from "../ui/icons.js";
import { ShareLink } from "../ui/share.js";
import { seatHere } from "./join.js";
import { seatsOf } from "./session.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {Session} session @param {number} index */
export function seatLabel({ view, ownSeats, hasMoved }, index) {
  const seat = view.seats[index];
  const promised = view.claims.find(
    (claim) => claim.seat === index && claim.newcomer && claim.agreed.length > 0,
  );
  const facts = [
    seat.bot && t("seat.bot", { level: levelName(seat.bot) }),
    seat.program && t("seat.program"),
    ownSeats.has(index) &&
      t(hasMoved(index) ? "seat.other_device" : ownSeats.size > 1 ? "seat.this_device" : "seat.you"),
    index === view.host && t("seat.host"),
    !seat.present && t("seat.away"),
    seat.stand_in && t("seat.stand_in"),
    seat.since !== null && t(seat.bot ? "seat.left" : "seat.since", { round: seat.since + 1 }),
    promised && t("claim.waits.brief", { name: promised.newcomer }),
  ];
  return h(
    "span",
    { class: "seat-label" },
    seat.bot ? h(BotFace, { name: seat.name }) : icon(seat.program ? "bot" : "person"),
    h("span", null, h("bdi", null, seat.name), h("small", null, facts.filter(Boolean).join(" · "))),
  );
}

/** @param {Session} session @param {number} index */
export function seatStandIn({ view, ownSeats, send }, index) {
  return send("stand-in", { seat_id: view.seats[index].id }, ownSeats.get(index) ?? ownSeats.get(view.host));
}

/** @param {{session: Session}} props */
export function Players({ session }) {
  const { view, ownSeats } = session;
  const { attempt, error } = useAttempt();
  const [renaming, setRenaming] = useState(/** @type {number | null} */ (null));
  const [replacing, setReplacing] = useState(/** @type {Seat | null} */ (null));
  const people = view.seats.filter((seat) => !seat.bot).length;

  /** @param {Seat} seat @param {string} token */
  function leaving({ name }, token) {
    async function act() {
      await session.send("leave", {}, token);
      dropTokens(session.code, token);
      if (ownSeats.size === 1) go("/");
    }
    const text = t("seat.leave.sure", { name, pause: t("seat.let_bot_play") });
    return confirmButton({ title: t("seat.leave"), text, act }, { name: "leave" });
  }

  /** @param {Seat} seat @param {number} index */
  function seatAction(seat, index) {
    if (!ownSeats.size) return null;
    if (seat.bot) return button(t("late.here"), () => setReplacing(seat), { name: "seat-here" });
    if (seat.stand_in)
      return (
        ownSeats.has(index) &&
        button(t("seat.return"), () => attempt(() => session.send("return", {}, ownSeats.get(index))))
      );
    if (session.hasMoved(index)) return button(t("seat.play_here"), () => session.playHere(index));
    const mayChoose = view.slow ? ownSeats.has(view.first_host) || view.overdue === index : session.isHost;
    const allowed = ownSeats.has(index) || mayChoose || !seat.present;
    return allowed && button(t("seat.let_bot_play"), () => attempt(() => seatStandIn(session, index)));
  }

  return [
    h(
      "ol",
      { class: "seats" },
      view.seats.map((seat, index) =>
        h(
          "li",
          { key: seat.id },
          seatLabel(session, index),
          ownSeats.has(index) &&
            iconButton("pencil", t("rename", { name: seat.name }), () => setRenaming(index)),
          seatAction(seat, index),
          people > 1 && ownSeats.has(index) && leaving(seat, ownSeats.get(index) ?? ""),
        ),
      ),
    ),
    errorLine(error),
    note(t(view.turn_seconds ? "seat.stand_in.how.clock" : "seat.stand_in.how")),
    h(Visitors, { session }),
    replacing &&
      h(NameDialog, {
        title: t("late.here.title", { name: replacing.name }),
        save: (name) => seatHere(session, replacing, name),
        close: () => setReplacing(null),
      }),
    renaming !== null &&
      h(NameDialog, {
        title: t("rename", { name: session.names[renaming] }),
        initial: session.names[renaming],
        save: (name) => session.send("name", { name }, ownSeats.get(renaming)),
        close: () => setRenaming(null),
      }),
  ];
}

/** @param {{session: Session}} props */
export function Visitors({ session: { view, isHost, asHost } }) {
  const { confirm, confirmation } = useConfirm();

  /** @param {Wire.VisitorView} visitor */
  function visitorRow({ id, name }) {
    const title = t("knock.show_out", { name });
    const act = () => asHost("show-out", { guest_id: id });
    const ask = () => confirm({ title, text: t("knock.show_out.sure", { name }), act });
    return h(
      "li",
      { key: id },
      h("span", { class: "seat-label" }, icon("eye"), h("span", null, h("bdi", null, name))),
      isHost && iconButton("close", title, ask, { name: "show-out" }),
    );
  }

  return [
    view.guests.length > 0 && [
      h("h3", null, t("knock.guests")),
      h("ul", { class: "seats" }, view.guests.map(visitorRow)),
    ],
    confirmation,
  ];
}

/**
 * A seat's link, to carry on from another device. It reveals the hand, so a shared device asks whose first.
 * @param {{session: Session}} props
 */
export function MoveSeat({ session }) {
  const { code, ownSeats, names } = session;
  const seats = seatsOf(session);
  const [chosen, choose] = useState(seats.length === 1 ? seats[0] : null);
  const token = chosen === null ? null : ownSeats.get(chosen);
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
        button(t("move.take_off", { name }), () => removeFromDevice(token), { name: "take-off" }),
      ),
  ];
}
