/** Several people at one device: a hand is uncovered only by its player's tap, and each tap uncovers it once. */

import { hasOneUser, noteOneUser } from "../../lib/access-tokens.js";
import { useAttempt, useListener } from "../../lib/hooks.js";
import { t } from "../../lib/i18n.js";
import { h, useLayoutEffect, useRef } from "../../lib/preact.js";
import { redraw } from "../../lib/render.js";
import { button, errorLine, row } from "../../ui/controls.js";
import { Sentence } from "../../ui/name.js";
import { seatsOf } from "../session.js";

const NAME_ROOM = 12;

/** @typedef {import("../session.js").Session} Session */
/** @typedef {{seat: number, seats: string, round: number, step: number}} Tap How things stood at the tap. */

/** @param {Session} session @param {Round} round */
export function useHandOver(session, round) {
  const { code, view, ownSeats } = session;
  const tap = useRef(/** @type {Tap | null} */ (null));
  /** @param {Tap | null} next */
  function setTap(next) {
    tap.current = next;
    redraw();
  }
  const hide = () => setTap(null);
  // The hand is covered when the screen locks, since someone else may unlock it.
  useListener(document, "visibilitychange", hide);

  // The tap is cleared, and not just ignored, so that taking a move back cannot uncover the hand again.
  if (tap.current && !stillCounts(tap.current, session, round)) tap.current = null;
  if (tap.current) tap.current.step = Math.min(tap.current.step, round.history.length);

  const shared = ownSeats.size > 1 || (ownSeats.size === 1 && !hasOneUser(code));
  return {
    shared,
    covered: shared && tap.current?.seat !== view.seat,
    hide,
    /** @param {number} seat */
    reveal(seat) {
      if (ownSeats.size === 1) noteOneUser(code);
      session.show(seat);
      setTap({ seat, seats: seatsOf(session).join(), round: round.index, step: round.history.length });
    },
  };
}

/** @param {Tap} tap @param {Session} session @param {Round} round */
function stillCounts(tap, session, round) {
  const { view, plays } = session;
  return (
    tap.seats === seatsOf(session).join() &&
    tap.round === round.index &&
    !round.over &&
    !round.history.slice(tap.step).some((event) => event.ends_turn && plays(event.seat)) &&
    plays(tap.seat) &&
    (view.turn === tap.seat || !plays(view.turn))
  );
}

/** The cover. Each person's button has a fixed place, so that a late tap cannot show someone else's hand. @param {{session: Session, reveal: (seat: number) => void, takeBack: () => void}} props */
export function HandOver({ session, reveal, takeBack }) {
  const { view, names, ownSeats, plays } = session;
  const next = plays(view.turn) ? view.turn : null;
  const { attempt, error } = useAttempt();
  const places = useRef(/** @type {HTMLUListElement | null} */ (null));
  useLayoutEffect(() => {
    const place = places.current?.querySelector(".primary")?.parentElement;
    if (place) places.current?.scrollTo(0, place.offsetTop);
  }, [next]);

  /** @param {number} seat */
  function place(seat) {
    /** @param {string} key Empty for the name alone. */
    function naming(key) {
      const say = (/** @type {string[]} */ shown) => (key ? t(key, { name: shown[seat] }) : shown[seat]);
      return h(Sentence, { names, say, least: NAME_ROOM, lines: 2 });
    }
    if (view.seats[seat].stand_in) {
      const comeBack = () => attempt(() => session.send("return", {}, ownSeats.get(seat)));
      return button(naming("handover.return"), comeBack, { icon: "bot", name: "return" });
    }
    if (!plays(seat)) return h("p", null, naming("handover.moved"));
    if (next !== null && next !== seat) return h("p", null, naming(""));
    const look = { kind: seat === next ? "primary" : "", name: "show-hand" };
    return button(naming("handover.show"), () => reveal(seat), look);
  }

  return h(
    "section",
    { class: "hand-over stack", "aria-label": t("hand") },
    h("h2", null, next === null ? t("handover.hidden") : t("handover.pass", { name: names[next] })),
    h(
      "ul",
      { ref: places, class: "places" },
      seatsOf(session).map((seat) => h("li", { key: seat }, place(seat))),
    ),
    errorLine(error),
    view.can_take_back && row(button(t("take_back"), takeBack, { icon: "undo", name: "take-back" })),
  );
}
