/** Skipping ahead over the bots' pauses. The table does it only once every person has asked. */

import { t } from "../../lib/i18n.js";
import { button } from "../../ui/controls.js";
import { isSecondTap } from "../../ui/taps.js";

/** @typedef {import("../seats/session.js").Session} Session */

/** On a shared device, one person's tap would speak for the others. @param {Session} session */
function offered({ view, held }) {
  return Boolean(view.can_skip) && held.size === 1 && view.pace !== "instant" && !view.guided;
}

/** If the request is lost, the table only goes on at its pace. @param {Session} session */
function skip({ send }) {
  send("skip").catch(() => {});
}

/** @param {Session} session */
export function skipButton(session) {
  return (
    offered(session) && button(t("skip"), () => skip(session), { icon: "skip", kind: "main", name: "skip" })
  );
}

/** For someone alone with bots, a tap on the bare table does it too. @param {Session} session */
export function skipOnTap(session) {
  return (/** @type {MouseEvent} */ { target }) => {
    const bare =
      target instanceof Element &&
      target.closest(".board") &&
      !target.closest("button, .tail, .earlier, dialog");
    // As a turn ends, the table grows over the place where its button was.
    if (bare && !isSecondTap() && session.view.alone && offered(session)) skip(session);
  };
}
