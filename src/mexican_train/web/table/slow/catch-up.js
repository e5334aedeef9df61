/** Coming back to a slow table: what was missed is played out on the board, with each round's scores. */

import { Board, roundAt } from "../../board/board.js";
import { ROUND_END_MS, useMoments } from "../../board/moments.js";
import { latestInWords, roundEndInWords } from "../../board/sentences.js";
import { api } from "../../lib/api.js";
import { useListener, useRequest, useTitle } from "../../lib/hooks.js";
import { t } from "../../lib/i18n.js";
import { h, useEffect, useLayoutEffect, useRef, useState } from "../../lib/preact.js";
import { redraw } from "../../lib/render.js";
import { recall, remember } from "../../lib/storage.js";
import { playsIn } from "../../lib/tiles.js";
import { button, errorLine } from "../../ui/controls.js";
import { roundOf } from "../play/banner.js";
import { Leftovers, scoresPanel, whyItEnded } from "../results/round-end.js";

/** @typedef {import("../session.js").Session} Session */
/** @typedef {number[]} Position A round, and how many of its actions had been made. */

/** After coming back, the page may take this long to learn that its view is old. */
const SETTLING_MS = 3000;
const TABLES_REMEMBERED = 50;
const TURN_MS = 1100;
const ACTION_MS = 450;

/** @param {Position} one @param {Position} other */
function compare(one, other) {
  return one[0] - other[0] || one[1] - other[1];
}

/** @returns {[string, Position][]} */
function positionsSeen() {
  return recall("positions-seen", []);
}

/** @param {string} code @param {Position} position */
function noteSeen(code, position) {
  const others = positionsSeen().filter(([other]) => other !== code);
  remember("positions-seen", [...others, [code, position]].slice(-TABLES_REMEMBERED));
}

/** Whether the page has been in sight and connected for a while, so that it shows moves as they are made. @param {boolean} online */
function useWatching(online) {
  const [hidden, setHidden] = useState(document.hidden);
  const [watching, setWatching] = useState(false);
  useListener(document, "visibilitychange", () => setHidden(document.hidden));
  useLayoutEffect(() => {
    setWatching(false);
    if (hidden || !online) return;
    const watch = () => setWatching(true);
    const timer = setTimeout(watch, SETTLING_MS);
    addEventListener("click", watch);
    return () => {
      clearTimeout(timer);
      removeEventListener("click", watch);
    };
  }, [hidden, online]);
  return { hidden, watching };
}

/** `from` is where the player stopped watching, until `caughtUp` is called. @param {Session} session */
export function useMissed({ code, view, online }) {
  const { hidden, watching } = useWatching(online);
  const from = useRef(/** @type {Position | null} */ (null));
  const now = view.seen && view.round && [view.round.index, view.round.history.length];

  if (!from.current && view.seen && now && !hidden) {
    // The server knows of their last move, on any device; this device knows what it has shown since.
    const here = positionsSeen().find(([other]) => other === code)?.[1] ?? [0, 0];
    const seen = compare(here, [...view.seen]) > 0 ? here : [...view.seen];
    if (!watching && compare(seen, now) < 0) from.current = seen;
    else if (compare(here, now)) noteSeen(code, now);
  }

  function caughtUp() {
    if (now) noteSeen(code, now);
    from.current = null;
    redraw();
  }
  return { from: from.current, hidden, caughtUp };
}

/** @param {{session: Session, from: Position, hidden: boolean, caughtUp: () => void}} props */
export function CatchUp({ session, from, hidden, caughtUp }) {
  const { code, view, ownSeats } = session;
  const [[index, since], setStart] = useState(from);
  const [token] = ownSeats.values();
  /** @type {() => Promise<Wire.PlayedRound>} */
  const load = () => api(`/tables/${code}/rounds/${index}?since=${since}`, { token });
  const { answer: played, problem, retry } = useRequest(load, [index]);
  useListener(window, "reconnected", retry);
  useTitle(t("missed"));

  function next() {
    if (!played?.end || index >= (view.round?.index ?? 0)) return caughtUp();
    noteSeen(code, [index + 1, 0]);
    setStart([index + 1, 0]);
  }

  const shown = played?.round.index === index ? played : null;
  return h(
    "div",
    { class: "game catch-up" },
    h(
      "header",
      { class: "banner" },
      h("div", null, h("h1", null, t("missed")), shown && h("p", null, roundOf(shown.round, view.rules))),
      button(t("missed.skip"), caughtUp, { name: "skip-missed" }),
    ),
    h(
      "main",
      null,
      errorLine(problem),
      shown && h(Replay, { key: index, session, played: shown, hidden, next }),
    ),
  );
}

/** Replays one round. Its scores stay until the player goes on. @param {{session: Session, played: Wire.PlayedRound, hidden: boolean, next: () => void}} props */
function Replay({ session, played, hidden, next }) {
  const { frames, end } = played;
  const [at, setAt] = useState(0);
  const frame = frames[Math.min(at, frames.length - 1)];
  const round = roundAt(played.round, frame);
  const scores = at === frames.length && end;
  useMoments(round, session);
  useEffect(() => {
    if (hidden || scores) return;
    const last = at === frames.length - 1;
    const turnEnded = at === 0 || round.history[frame.step - 1].ends_turn;
    const wait = last && end ? ROUND_END_MS : last || turnEnded ? TURN_MS : ACTION_MS;
    const timer = setTimeout(() => (last && !end ? next() : setAt(at + 1)), wait);
    return () => clearTimeout(timer);
  }, [at, hidden]);

  const scene = {
    round,
    seats: session.view.seats,
    turn: frame.turn,
    me: session.me,
    fresh: new Set(playsIn(round.history.slice(frames[0].step)).map((play) => play.tile)),
  };
  return [
    scores
      ? scoresPanel(
          whyItEnded(session, scores),
          h(Leftovers, { audience: session, end: scores, standings: played }),
        )
      : h(Board, { scene }),
    h(
      "div",
      { class: "tray" },
      h(
        "p",
        { role: "status" },
        scores ? roundEndInWords(session, scores) : latestInWords(session, round, []),
      ),
      scores
        ? button(t("missed.go_on"), next, { kind: "primary", name: "go-on" })
        : [
            h("progress", { value: at, max: frames.length - 1 || 1, "aria-label": t("missed") }),
            end && button(t("missed.to_scores"), () => setAt(frames.length), { name: "to-scores" }),
          ],
    ),
  ];
}
