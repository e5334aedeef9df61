/** The game for the ear: moves read aloud, and what a screen reader is told. */

import { inText, logOf, onTrain, roundEndInWords } from "../../board/sentences.js";
import { listOf, t } from "../../lib/i18n.js";
import { h, useLayoutEffect, useRef } from "../../lib/preact.js";
import { prefs } from "../../lib/prefs.js";
import { speak } from "../../lib/sound.js";
import { playsIn } from "../../lib/tiles.js";

/** @typedef {import("../../board/sentences.js").Audience} Audience */
/** @typedef {import("../session.js").Session} Session */

/**
 * Reads out what happens from now on, if the player has asked for that.
 * @param {TableView | null} view @param {Audience} audience
 * @param {string | null} [call] Spoken after a move that hands the turn to this device.
 */
export function useReadAloud(view, audience, call) {
  const heard = useRef(view);
  // A hidden tab is never painted, so this does not wait for a frame.
  useLayoutEffect(() => {
    const before = heard.current;
    heard.current = view;
    if (!prefs.readAloud || !view?.round || !before || before.code !== view.code) return;
    // Without the seats, the names are the present ones, whatever the step.
    const news = newsSince(before, view, view.round, { names: audience.names, me: audience.me });
    const { history } = view.round;
    if (news.length && call && (history[history.length - 1]?.ends_turn ?? true)) news.push(call);
    speak(...news);
  }, [view]);
}

/** @param {TableView} before @param {TableView} view @param {Round} round @param {Audience} audience */
function newsSince(before, { last_round: end }, round, audience) {
  const sameRound = before.round?.index === round.index;
  const history = round.history.slice(sameRound ? before.round?.history.length : 0);
  // The log begins with the deal.
  const moves = logOf(audience, { ...round, history })
    .slice(sameRound ? 1 : 0)
    .map((line) => line.brief);
  if (!end || end.index === before.last_round?.index) return moves;
  const ending = `${roundEndInWords(audience, end)}.`;
  return end.index === round.index ? [...moves, ending] : [ending, ...moves];
}

/** Tells screen readers of each move, and then in one sentence where the player's tiles may go. @param {{session: Session, round: Round, covered: boolean}} props */
export function Announcer({ session, round, covered }) {
  const lines = logOf(session, round, session.view.notices).slice(-12);
  return [
    h(
      "div",
      { class: "unseen", role: "log", "aria-label": t("log") },
      lines.map(({ key, text }) => h("p", { key: `${round.index} ${key}` }, text)),
    ),
    h(
      "p",
      { id: "legal-moves", class: "unseen", "aria-live": "polite", "aria-atomic": "true" },
      !covered && legalMovesInWords(session),
    ),
  ];
}

/** "You can play 5-3 or 5-1 on your train; 12-9 on the Mexican train." @param {Session} session */
function legalMovesInWords({ view, names }) {
  const plays = playsIn(view.legal ?? []);
  const moves = [...new Set(plays.map(({ train }) => train))].map((train) => {
    const tiles = new Set(plays.filter((play) => play.train === train).map(({ tile }) => inText(tile)));
    return `${listOf([...tiles], "disjunction")} ${onTrain(names, train, view.seat)}`;
  });
  return moves.length > 0 && t("hand.legal", { moves: moves.join("; ") });
}
