/** Counts that watchers have sent. Accepting one writes it like any score, so the pad still asks about its doubts. */

import { useAttempt } from "../../lib/hooks.js";
import { t } from "../../lib/i18n.js";
import { h } from "../../lib/preact.js";
import { button, errorLine, note, row } from "../../ui/controls.js";
import { tileRow } from "../../ui/tile.js";
import { letterAt, write } from "../outbox.js";

/** @param {{pad: PadView, send: import("../commands.js").Send}} props */
export function Offers({ pad, send }) {
  const { attempt, error } = useAttempt();

  /** @param {Wire.OfferView} offer */
  function shown({ round, seat, entry: { score, tiles } }) {
    const now = pad.entries[round][seat];
    const text = t("pad.offer.from", { name: pad.names[seat], round: round + 1, count: score });
    const writing = tiles.length ? { tiles: tiles.join(" ") } : { score: `${score}` };
    const accept = () => write(pad, round, seat, writing, { shown: `${score}` });
    const dismiss = () => attempt(() => send("dismiss", { round, seat, score }));
    return h(
      "div",
      { key: `${round} ${seat}`, class: "offer stack", role: "group", "aria-label": text },
      h("strong", null, text),
      tiles.length > 0 && tileRow(tiles),
      now && !now.absent && note(t("pad.offer.replaces", { count: now.score })),
      row(
        button(t("pad.offer.accept"), accept, {
          kind: "primary",
          name: "accept-offer",
          meaning: `${score} ${now?.score}`,
        }),
        button(t("pad.offer.dismiss"), dismiss, { name: "dismiss-offer" }),
      ),
    );
  }

  const open = pad.offers.filter(({ round, seat }) => !letterAt(pad, round, seat));
  return h(
    "div",
    { class: "offers stack no-print", "aria-live": "polite" },
    open.map(shown),
    errorLine(error),
  );
}
