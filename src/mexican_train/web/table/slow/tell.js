/** Telling a player of their turn through any app on the phone, for when no notification can reach them. */

import { POCKET } from "../../lib/address.js";
import { api } from "../../lib/api.js";
import { useRefreshing } from "../../lib/hooks.js";
import { t } from "../../lib/i18n.js";
import { h, useState } from "../../lib/preact.js";
import { invited, reachableOrigins, server } from "../../lib/server.js";
import { button, note } from "../../ui/controls.js";
import { Dialog } from "../../ui/dialog.js";
import { farAwayButton, TextToCopy } from "../../ui/share.js";

/** @typedef {import("../session.js").Session} Session */

/** The person on another device whose turn it is. @param {Session} session */
export function waitedFor({ view: { turn, seats }, plays }) {
  return turn === null || seats[turn].played_by || plays(turn) ? null : seats[turn];
}

/** @param {{session: Session}} props */
export function TellThem({ session }) {
  const player = waitedFor(session);
  const canTell = !POCKET && player && !player.program && session.ownSeats.size > 0;
  return canTell && h(TellButton, { key: player.id, session, player });
}

/** Plain HTTP and many computers have no share sheet, so there the message is shown to be copied. @param {{session: Session, player: Seat}} props */
function TellButton({ session: { code, ownSeats }, player: { id, name } }) {
  const [open, setOpen] = useState(false);
  const [token] = ownSeats.values();
  /** @type {() => Promise<Wire.SeatAddress>} */
  const load = () => api(`/tables/${code}/seats/${id}/address`, { token });
  // The address is fetched beforehand, since Safari opens the share sheet only straight from a tap.
  const { answer } = useRefreshing(load, token);
  const path = `/t/${code}`;
  const text = `${t("tell.message", { name })} ${linkFor(answer, path)}`.trim();
  const needsLink = answer?.far && !answer.url;

  async function tell() {
    if (needsLink || !navigator.share) return setOpen(true);
    await navigator.share({ text }).catch((error) => error.name === "AbortError" || setOpen(true));
  }

  return [
    button(t("tell"), tell, { icon: "phone", name: "tell", kind: "tell" }),
    open &&
      h(
        Dialog,
        { title: t("tell"), close: () => setOpen(false) },
        needsLink
          ? [h("p", null, t("tell.needs_link", { name })), farAwayButton(path)]
          : [note(t("tell.copy")), h(TextToCopy, { text, label: t("tell"), rows: 4 })],
      ),
  ];
}

/** A browser stores tokens by address, so only the player's own address has their seat. If it is unknown, there is no link. @param {Wire.SeatAddress | null} address @param {string} path */
function linkFor(address, path) {
  if (address?.url) return invited(address.url + path, server?.invitation ?? server?.tunnel?.invitation);
  const [origin] = reachableOrigins();
  return origin && address && !address.far && !server?.far ? invited(origin + path) : "";
}
