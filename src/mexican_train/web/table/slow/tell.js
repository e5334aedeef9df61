/** Telling a player of their turn through any app on the phone, for when no notification can reach them. */

import { POCKET } from "../../lib/address.js";
import { t } from "../../lib/i18n.js";
import { h, useState } from "../../lib/preact.js";
import { invited, reachableOrigins } from "../../lib/server.js";
import { button, note } from "../../ui/controls.js";
import { Dialog } from "../../ui/dialog.js";
import { useCopyButton } from "../../ui/share.js";

/** @typedef {import("../session.js").Session} Session */

/** The person on another device whose turn it is. @param {Session} session */
export function waitedFor({ view: { turn, seats }, plays }) {
  return turn === null || seats[turn].played_by || plays(turn) ? null : seats[turn];
}

/** Plain HTTP and many computers have no share sheet, so there the message is shown to be copied. @param {{session: Session}} props */
export function TellThem({ session }) {
  const [toCopy, setToCopy] = useState("");
  const player = waitedFor(session);

  /** @param {string} name */
  async function tell(name) {
    const [origin] = reachableOrigins();
    const link = origin ? invited(`${origin}/t/${session.code}`) : "";
    const text = `${t("tell.message", { name })} ${link}`.trim();
    if (!navigator.share) return setToCopy(text);
    await navigator.share({ text }).catch((error) => error.name === "AbortError" || setToCopy(text));
  }

  return [
    !POCKET &&
      player &&
      !player.program &&
      session.held.size > 0 &&
      button(t("tell"), () => tell(player.name), { icon: "phone", name: "tell", kind: "tell" }),
    toCopy && h(CopyDialog, { text: toCopy, close: () => setToCopy("") }),
  ];
}

/** @param {{text: string, close: () => void}} props */
function CopyDialog({ text, close }) {
  const { field, copyButton } = useCopyButton(text);
  return h(
    Dialog,
    { title: t("tell"), close },
    note(t("tell.copy")),
    h("textarea", { ref: field, readOnly: true, rows: 4, value: text, "aria-label": t("tell") }),
    copyButton,
  );
}
