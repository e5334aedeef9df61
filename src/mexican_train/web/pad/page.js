/** A score pad, live on every phone that has its link: standings, sheet, corrections and watchers' counts. */

import { tokensFor } from "../lib/access-tokens.js";
import { isFinal, useLive } from "../lib/connection.js";
import { useAttempt } from "../lib/hooks.js";
import { say, t } from "../lib/i18n.js";
import { h, useEffect, useLayoutEffect, useState } from "../lib/preact.js";
import { Chart } from "../ui/chart.js";
import { button, card, columns, errorLine, note, row } from "../ui/controls.js";
import { InSeasons } from "../ui/in-seasons.js";
import { OfflineBar, Page, Waiting } from "../ui/page.js";
import { Ranking, ScoreSheet, signed, WinnerCard } from "../ui/scores.js";
import { tileRow } from "../ui/tile.js";
import { Question, useCommands } from "./commands.js";
import { useCounter } from "./counter.js";
import { lastBegun, uncountedRounds, useShownRound } from "./current-round.js";
import { BonusDialog, PadDetails, padTitle } from "./details.js";
import { forgetShown, pendingAt, pendingFor, valueIn, write } from "./outbox.js";
import { PadRound } from "./round.js";
import { MissedChoice, PadTools, PlayAgain, PlayersDialog } from "./tools.js";

/** @typedef {(props: {code: string, pad: PadView, send: import("./commands.js").Send}) => Children} Banner */

/** `NightBanner` heads a pad that is part of a club night. @param {{code: string, NightBanner: Banner}} props */
export function PadPage({ code, NightBanner }) {
  const tokens = tokensFor(code);
  /** @type {import("../lib/connection.js").Live<PadView>} */
  const { view, ownSeats, online, problem } = useLive(`/pads/${code}`, tokens);
  if (!view || isFinal(problem)) return h(Waiting, { problem });
  const token = ownSeats.get(0);
  return h(OpenPad, { pad: { ...view, can_write: Boolean(token) }, token, online, NightBanner });
}

/** @param {{pad: PadView, token: string | undefined, online: boolean, NightBanner: Banner}} props */
function OpenPad({ pad, token, online, NightBanner }) {
  const { code, names } = pad;
  const { round, turnTo, stay, follow, working } = useShownRound(pad);
  const { send, clash } = useCommands(pad, token);
  const counting = useCounter(pad, follow);
  const [fixing, setFixing] = useState(/** @type {{seat: number} | null} */ (null));
  const [playersOf, showPlayersOf] = useState(/** @type {number | null} */ (null));
  const [bonusOf, showBonusOf] = useState(/** @type {number | null} */ (null));
  useEffect(() => forgetShown(pad));
  useLayoutEffect(() => {
    const field = fixing && document.querySelector(`[data-seat="${fixing.seat}"] input`);
    if (field instanceof HTMLElement) field.focus();
  }, [fixing]);

  /** @param {number} index @param {number} seat */
  function fix(index, seat) {
    turnTo(index);
    if (pendingAt(pad, index, seat)?.body.tiles) counting.startCounting(index, seat);
    else setFixing({ seat });
  }

  const outbox = pendingFor(pad);
  const unsent = outbox.filter(({ delayed, version, problem }) => delayed && !version && !problem).length;
  const showsRound = !pad.finished || fixing !== null || working;
  const rowsShown = showsRound && pad.can_write && !pad.skipped.includes(round);
  const askedElsewhere = outbox.filter(
    ({ problem, body }) => problem && !(rowsShown && body.round === round),
  );
  const uncounted = uncountedRounds(pad, pad.ended_early);
  return h(
    Page,
    { title: padTitle(pad), wide: true },
    h(OfflineBar, { online }),
    pad.night ? h(NightBanner, { code: pad.night, pad, send }) : h(PadDetails, { pad, send }),
    h(
      "div",
      { role: "status", class: "stack" },
      unsent > 0 && h("p", { class: "callout" }, t("pad.unsent.count", { count: unsent })),
      uncounted.map((text) => h("p", { class: "callout" }, text)),
    ),
    askedElsewhere.map((pending) => h(Question, { key: pending.body.id, pad, pending, fix })),
    pad.finished && h(WinnerCard, { names, standings: pad }, aboutTheResult(pad)),
    pad.finished && !pad.night && h(PlayAgain, { pad, token }),
    columns(
      showsRound &&
        h(PadRound, {
          pad,
          round,
          turnTo,
          stay,
          fix,
          send,
          counting,
          openPlayers: () => showPlayersOf(round),
          openBonus: () => {
            stay();
            showBonusOf(round);
          },
        }),
      h(
        "div",
        { class: "stack no-print" },
        card(
          t("scores.standings"),
          h(Ranking, { names, standings: pad }),
          uncounted.map(note),
          pad.explanations.map((phrase) => note(say(phrase))),
          token && pad.explanations.length > 0 && playersOf === null && h(MissedChoice, { pad, send }),
          !token && showsRound && note(t("pad.read_only")),
        ),
      ),
      h(PadSheet, { pad, fix }),
      pad.corrections.length > 0 && h(Corrections, { pad, send }),
    ),
    !pad.night && h(InSeasons, { code }),
    h(PadTools, { pad, token, send }),
    token && h(Offers, { pad, send }),
    playersOf !== null && h(PlayersDialog, { pad, round: playersOf, send, close: () => showPlayersOf(null) }),
    bonusOf !== null && h(BonusDialog, { pad, round: bonusOf, close: () => showBonusOf(null) }),
    counting.counter,
    clash,
  );
}

/** @param {PadView} pad */
function aboutTheResult({ names, entries, counted, winners, former_winners: former, explanations }) {
  const missedRounds = counted.filter((round) => winners.some((seat) => entries[round][seat]?.absent)).length;
  return [
    missedRounds > 0 && t("pad.winner_missed", { count: missedRounds }),
    counted.length < entries.length &&
      t("pad.rounds_counted", { count: counted.length, rounds: entries.length }),
    !winners.length && explanations.length > 0 && t("pad.nobody_ranked"),
    former.length > 0 && t("pad.overturned", { names: former.map((seat) => names[seat]) }),
  ].map((text) => text && h("p", null, text));
}

/** @param {{pad: PadView, fix: (round: number, seat: number) => void}} props */
function PadSheet({ pad, fix }) {
  const { names, entries, skipped } = pad;
  let rounds = lastBegun(pad) + 1;
  if (!rounds)
    return h(
      "div",
      { class: "on-paper" },
      h(ScoreSheet, { names, standings: pad, engines: pad.engines, rows: pad.points, blank: true }),
    );
  while (skipped.includes(rounds)) rounds++;
  return card(
    t("scores.sheet"),
    h(ScoreSheet, {
      names,
      standings: pad,
      engines: pad.engines,
      rows: pad.points.slice(0, rounds),
      missed: (round, seat) => Boolean(entries[round][seat]?.absent),
      bonuses: pad.bonuses,
      skipped,
      pick: pad.can_write ? fix : undefined,
    }),
    pad.explanations.length > 0 &&
      note([t("pad.brackets"), h("span", { class: "on-paper" }, ` ${pad.explanations.map(say).join(" ")}`)]),
    pad.bonuses.flat().some(Boolean) && note(t("pad.bonuses.shown")),
    pad.can_write && h("p", { class: "note no-print" }, t("pad.tap_to_correct")),
    h(Chart, { names, sheet: pad.sheet, rounds: pad.counted }),
  );
}

/**
 * Every score that was overwritten, newest first, each with its Undo.
 * @param {{pad: PadView, send: import("./commands.js").Send}} props
 */
function Corrections({ pad, send }) {
  const { attempt, error } = useAttempt();
  const items = pad.corrections.map(({ round, seat, before, after, undone, can_undo: canUndo }, index) => {
    const values = {
      name: pad.names[seat],
      round: round + 1,
      before: inWords(before),
      after: inWords(after),
    };
    const text = t("pad.correction", values);
    const undo = () => attempt(() => send("undo", { correction: index, replaces: valueIn(after) }));
    return h(
      "li",
      { key: index },
      h("span", null, undone ? [h("s", null, text), ` (${t("pad.undone")})`] : text),
      pad.can_write && canUndo && button(t("tool.undo"), undo, { icon: "undo", name: "undo" }),
    );
  });
  return h(
    "div",
    { class: "no-print" },
    card(t("pad.corrections"), errorLine(error), h("ul", { class: "corrections" }, items.reverse())),
  );
}

/** @param {Entry | null} entry */
function inWords(entry) {
  if (entry?.absent) return `“${t("scores.missed")}”`;
  const pips = entry?.out ? t("pad.zero_out") : (entry?.score ?? "–");
  return entry?.bonus ? t("pad.with_bonus", { pips, bonus: signed(entry.bonus) }) : pips;
}

/**
 * Counts that watchers have sent. An accepted one is written, and checked, like any other score.
 * @param {{pad: PadView, send: import("./commands.js").Send}} props
 */
function Offers({ pad, send }) {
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

  const open = pad.offers.filter(({ round, seat }) => !pendingAt(pad, round, seat));
  return h(
    "div",
    { class: "offers stack no-print", "aria-live": "polite" },
    open.map(shown),
    errorLine(error),
  );
}
