/** Tells a device who gave its seat away, and lets it take the seat back. */

import { tokensFor } from "../../lib/device/games.js";
import { useAttempt } from "../../lib/hooks.js";
import { t } from "../../lib/i18n.js";
import { api, problemOf } from "../../lib/net/api.js";
import { h, useEffect, useState } from "../../lib/preact.js";
import { button, errorLine, iconButton } from "../../ui/controls.js";

/**
 * @param {object} props
 * @param {string} props.code
 * @param {string[]} props.working This device's tokens that hold a seat.
 * @param {unknown} props.moment It asks again whenever this changes.
 */
export function LostSeats({ code, working, moment }) {
  const tokens = tokensFor(code).filter((token) => !working.includes(token));
  const [seats, setSeats] = useState(/** @type {Wire.LostSeatView[]} */ ([]));
  const [read, setRead] = useState(/** @type {string[]} */ ([]));
  const { attempt, error } = useAttempt();
  useEffect(() => {
    if (!tokens.length) return;
    const leaving = new AbortController();
    api(`/tables/${code}/lost-seats`, { body: { tokens }, signal: leaving.signal }).then(
      (/** @type {Wire.LostSeats} */ answer) => setSeats(answer.seats),
      problemOf,
    );
    return () => leaving.abort();
  }, [code, tokens.join(), moment]);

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

  // A device that has a seat has no need to hear again of one that is gone for good.
  const matters = (/** @type {Wire.LostSeatView} */ { token, final }) =>
    tokens.includes(token) && !read.includes(token) && !(final && working.length);
  return seats.filter(matters).map(callout);
}
