/** A score pad, live on every phone that has its link. */

import { tokensFor } from "../lib/device/games.js";
import { POCKET } from "../lib/edition.js";
import { say, t } from "../lib/i18n.js";
import { isFinal, useLive } from "../lib/net/live.js";
import { h, useEffect, useLayoutEffect, useState } from "../lib/preact.js";
import { card, note } from "../ui/controls.js";
import { OfflineBar, Page, Waiting } from "../ui/page.js";
import { InSeasons } from "../ui/results/in-seasons.js";
import { Ranking, WinnerCard } from "../ui/results/scores.js";
import { spokenCode } from "../ui/share.js";
import { useCommands } from "./commands.js";
import { Corrections } from "./corrections.js";
import { useCounter } from "./entry/counter.js";
import { Offers } from "./entry/offers.js";
import { Question } from "./entry/question.js";
import { PadRound } from "./entry/round.js";
import { uncountedRounds, useShownRound } from "./following.js";
import { forgetShown, letterAt, pendingFor } from "./outbox.js";
import { MissedChoice, PlayersDialog } from "./players.js";
import { PadSheet } from "./sheet.js";
import { PadTools } from "./tools.js";

/** @param {{code: string}} props */
export function PadPage({ code }) {
  const tokens = tokensFor(code);
  /** @type {import("../lib/net/live.js").Live<PadView>} */
  const { view, held, online, problem } = useLive(`/pads/${code}`, tokens, null);
  if (!view || isFinal(problem)) return h(Waiting, { problem });
  const token = held.get(0);
  return h(OpenPad, { pad: { ...view, can_write: Boolean(token) }, token, online });
}

/** @param {{pad: PadView, token: string | undefined, online: boolean}} props */
function OpenPad({ pad, token, online }) {
  const { code, names } = pad;
  const { round, turnTo, stay, follow, working } = useShownRound(pad);
  const { send, clash } = useCommands(pad, token);
  const counting = useCounter(pad, follow);
  const [fixing, setFixing] = useState(/** @type {{seat: number} | null} */ (null));
  const [playersOf, showPlayersOf] = useState(/** @type {number | null} */ (null));
  useEffect(() => forgetShown(pad));
  useLayoutEffect(() => {
    const field = fixing && document.querySelector(`[data-seat="${fixing.seat}"] input`);
    if (field instanceof HTMLElement) field.focus();
  }, [fixing]);

  /** @param {number} index @param {number} seat */
  function fix(index, seat) {
    turnTo(index);
    if (letterAt(pad, index, seat)?.body.tiles) counting.startCounting(index, seat);
    else setFixing({ seat });
  }

  const letters = pendingFor(pad);
  const unsent = letters.filter(({ delayed, version, problem }) => delayed && !version && !problem).length;
  const showsRound = !pad.finished || fixing !== null || working;
  const rowsShown = showsRound && pad.can_write && !pad.skipped.includes(round);
  const askedElsewhere = letters.filter(
    ({ problem, body }) => problem && !(rowsShown && body.round === round),
  );
  const uncounted = uncountedRounds(pad, pad.ended_early);
  return h(
    Page,
    { title: POCKET ? t("home.pad") : t("pad.title", { code: spokenCode(code) }), wide: true },
    h(OfflineBar, { online }),
    h(
      "div",
      { role: "status", class: "stack" },
      unsent > 0 && h("p", { class: "callout" }, t("pad.unsent.count", { count: unsent })),
      uncounted.map((text) => h("p", { class: "callout" }, text)),
    ),
    askedElsewhere.map((letter) => h(Question, { key: letter.body.id, pad, letter, fix })),
    pad.finished && h(WinnerCard, { names, standings: pad }, aboutTheResult(pad)),
    h(
      "div",
      { class: "columns" },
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
    h(InSeasons, { code }),
    h(PadTools, { pad, token, send }),
    token && h(Offers, { pad, send }),
    playersOf !== null && h(PlayersDialog, { pad, round: playersOf, send, close: () => showPlayersOf(null) }),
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
