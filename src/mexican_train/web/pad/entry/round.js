/** One round of a pad: its engine, its deal, and a row for each player. */

import { useAttempt } from "../../lib/hooks.js";
import { t } from "../../lib/i18n.js";
import { h } from "../../lib/preact.js";
import { halves } from "../../lib/tiles.js";
import { button, errorLine, iconButton, note, row } from "../../ui/controls.js";
import { Tile } from "../../ui/tile.js";
import { missingIn, openRound } from "../following.js";
import { pendingFor } from "../outbox.js";
import { ScoreRow } from "./score-row.js";

/**
 * @param {object} props
 * @param {PadView} props.pad
 * @param {number} props.round
 * @param {(round: number) => void} props.turnTo
 * @param {() => void} props.stay Keeps the page on this round.
 * @param {(round: number, seat: number) => void} props.fix
 * @param {import("../commands.js").Send} props.send
 * @param {() => void} props.openPlayers
 * @param {ReturnType<typeof import("./counter.js").useCounter>} props.counting
 */
export function PadRound({ pad, round, turnTo, stay, fix, send, openPlayers, counting }) {
  const { attempt, error } = useAttempt();
  const { startCounting, photograph } = counting;
  const skipped = pad.skipped.includes(round);
  const untouched = pad.entries[round].every((entry) => !entry || entry.absent);
  const next = missingIn(pad, round).length ? undefined : openRound(pad, round);
  const rounds = pad.entries.length;

  /** @param {number} seat */
  function scoreRow(seat) {
    const count = () => startCounting(round, seat);
    const camera = photograph && (() => photograph(round, seat));
    return h(ScoreRow, { key: `${round} ${seat}`, pad, round, seat, stay, count, camera, fix });
  }

  function toggleSkipped() {
    stay();
    attempt(() => send("skip", { round, skipped: !skipped }));
  }

  return h(
    "section",
    { class: "card stack pad-round no-print" },
    h(
      "div",
      { class: "round-picker" },
      iconButton("back", t("pad.previous"), () => turnTo(round - 1), { disabled: round === 0 }),
      h("h2", { "aria-live": "polite" }, t("round.of", { round: round + 1, rounds })),
      iconButton("next", t("pad.next"), () => turnTo(round + 1), { disabled: round === rounds - 1 }),
    ),
    engineAndDeal(pad, round),
    pad.can_write && !skipped && note(pad.rules.finish === "lap" ? t("pad.how.lap") : t("pad.how")),
    !skipped &&
      h(
        "ul",
        { class: "pad-rows" },
        pad.names.map((_, seat) => scoreRow(seat)),
      ),
    h("p", { role: "status", class: "note" }, progress(pad, round)),
    next !== undefined &&
      button(wayTo(next, round), () => turnTo(next), {
        kind: "primary big",
        icon: next > round ? "next" : "back",
        name: "next-round",
      }),
    pad.can_write &&
      row(
        !skipped && button(t("pad.players"), openPlayers, { icon: "people", name: "players" }),
        untouched && button(skipped ? t("pad.unskip") : t("pad.skip"), toggleSkipped, { name: "skip" }),
      ),
    errorLine(error),
  );
}

/** @param {number} next @param {number} round */
function wayTo(next, round) {
  if (next === round + 1) return t("pad.next");
  return t(next > round ? "pad.on_to" : "pad.back_to", { round: next + 1 });
}

/** @param {PadView} pad @param {number} round */
function engineAndDeal({ engines, deals, skipped }, round) {
  const engine = engines[round];
  return h(
    "p",
    { class: "figure felt" },
    engine && h(Tile, { numbers: halves(engine) }),
    h(
      "span",
      null,
      engine ? t("round.engine", { tile: engine }) : t("pad.engine_highest"),
      !skipped.includes(round) && [h("br", null), t("pad.deal", { count: deals[round] })],
    ),
  );
}

/** @param {PadView} pad @param {number} round */
function progress(pad, round) {
  if (pad.skipped.includes(round)) return t("pad.is_skipped");
  const missing = missingIn(pad, round).length;
  if (missing) return t("pad.missing", { count: missing });
  if (pendingFor(pad).some(({ body }) => body.round === round)) return t("pad.not_all_saved");
  if (pad.entries[round].some((entry) => entry?.out)) return t("pad.complete");
  return t(pad.can_write ? "pad.no_flag.how" : "pad.no_flag");
}
