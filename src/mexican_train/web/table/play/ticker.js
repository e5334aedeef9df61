/** The line under the board: a warning, a refusal, a hint or a tip if there is one, and otherwise the latest move. */

import { inText, lastTurnEnded, latestInWords, logOf, refusalInWords } from "../../board/sentences.js";
import { t } from "../../lib/i18n.js";
import { h, useEffect, useRef } from "../../lib/preact.js";
import { prefs, setPrefs } from "../../lib/prefs.js";
import { isDouble, playsIn } from "../../lib/tiles.js";
import { button, iconButton } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { seatStandIn } from "../players.js";
import { onlyOwnTrain } from "./banner.js";

/** @typedef {import("../session.js").Session} Session */

/** @param {{session: Session, round: Round, player: import("../hand/player.js").Player, covered: boolean, open: (dialog: string) => void}} props */
export function Ticker({ session, round, player, covered, open }) {
  const { view, names } = session;
  // While others move, this line shows their moves and no tips.
  const quiet = view.turn === view.seat || !round.history.length;
  const { tip, dismiss } = useTip(view, round, view.seat !== null && quiet && !covered);
  const { turn } = view;
  const { feedback, opening } = player;
  const warning = player.options.warnings.map((code) => t(`warning.${code}`)).join(" ");

  const missed = splitLog(session, round).fresh.filter(({ key }) => key !== "deal").length;
  const toLog = logButton(missed, () => open("log"));
  const toMissed = missed > 0 && toLog;

  /** @param {string} kind @param {import("../../ui/icons.js").IconName} symbol @param {string} text @param {Children} action */
  const line = (kind, symbol, text, action) =>
    h(
      "div",
      { key: kind, class: `ticker ${kind}` },
      icon(symbol),
      h("p", { role: kind === "refusal" ? "alert" : kind === "news" ? undefined : "status" }, text),
      action,
    );

  // A warning about a tile that the player has picked up comes before advice about another.
  const ownChoice = warning && player.finger.tile && player.finger.doing !== "hinted";
  if (feedback.current && !(ownChoice && feedback.current.kind === "hint")) {
    const { kind, words, accept } = feedback.current;
    return line(kind, kind === "hint" ? "hint" : "warning", words(), [
      accept && button(t("coach.use"), accept, { name: "use-hint" }),
      iconButton("close", t("close"), feedback.dismiss),
    ]);
  }
  if (opening.current && opening.draft?.refused) {
    const why = refusalInWords(names, view.seat, opening.draft.refused);
    const from = inText(player.rack.current().opening[opening.draft.plays.length]?.tile ?? "");
    const accept = () => feedback.trying(() => opening.cutTo());
    return line(
      "warning",
      "warning",
      t("draft.cut", { from, why }),
      iconButton("check", t("tip.got_it"), accept),
    );
  }
  if (warning) return line("warning", "warning", warning, null);
  if (!covered && view.guide?.opening_waits && opening.plays().length)
    return line("hint", "tile", t("draft.waits"), toMissed);
  if (turn !== null && session.ownSeats.size && !view.seats[turn].present && !view.seats[turn].stand_in) {
    const seatBot = () => feedback.trying(() => seatStandIn(session, turn));
    return line("away", "away", t("seat.is_away", { name: names[turn] }), [
      button(t("seat.let_bot_play"), seatBot, { name: "stand-in" }),
      toMissed,
    ]);
  }
  if (tip)
    return line("tip", "book", t(`tip.${tip}`), [
      iconButton("check", t("tip.got_it"), dismiss, { name: "got-it" }),
      toMissed,
    ]);
  return line("news", "tile", latestInWords(session, round, view.notices), toLog);
}

/** The log, split at the last turn of whoever is at this device. @param {Session} session @param {Round} round */
function splitLog(session, round) {
  const { view } = session;
  const reader = session.plays(view.turn) ? view.turn : view.seat;
  const since = reader === null ? Number.POSITIVE_INFINITY : lastTurnEnded(round, reader);
  const lines = logOf(session, round, view.notices);
  // Before a first turn, the deal is news too.
  const isFresh = (/** @type {{step: number}} */ { step }) => since === 0 || step > since - 1;
  return { fresh: lines.filter(isFresh), earlier: lines.filter((line) => !isFresh(line)) };
}

/** @param {number} count How much has happened since the player's last turn. @param {() => void} open */
function logButton(count, open) {
  const label = count ? t("log.since.count", { count }) : t("log");
  return h(
    "button",
    {
      type: "button",
      class: "button icon-only to-log",
      "aria-label": label,
      title: label,
      "data-action": "log",
      "data-meaning": "log",
      "data-count": count || undefined,
      onClick: open,
    },
    icon("log"),
  );
}

/** What has happened since the player's last turn, in order, and then the rest of the round. @param {{session: Session, round: Round}} props */
export function Log({ session, round }) {
  const { fresh, earlier } = splitLog(session, round);
  /** @param {string} title @param {typeof fresh} some @param {string} kind */
  const part = (title, some, kind) =>
    some.length > 0 && [
      h("h3", null, title),
      h(
        "ul",
        { class: `log ${kind}` },
        some.map(({ key, text }) => h("li", { key }, text)),
      ),
    ];
  return [part(t("log.since"), fresh, "fresh"), part(t("log.earlier"), earlier.reverse(), "")];
}

/**
 * On a first game, a short tip is shown when each rule first matters.
 * @param {TableView} view @param {Round} round @returns {string[]}
 */
function relevantTips(view, round) {
  const { seat, duty, legal = [], hand = [], guide, rules, can_open: canOpen } = view;
  const plays = playsIn(legal);
  const draws = Boolean(guide?.stuck) && legal[0].do === "draw";
  const closedBy = (/** @type {string} */ code) => guide?.closed.some(({ reason }) => reason.code === code);
  const lastLap = round.gone_out.length > 0 && !round.over;
  const tips = {
    last_lap: lastLap,
    opening: canOpen,
    own_first_turn: closedBy("own_train_in_first_turn"),
    own_until_started: closedBy("own_train_not_started"),
    cover: round.to_cover,
    waiting: round.waiting.length > 0 && !round.to_cover && !round.gone_out.length,
    draw: draws && rules.draw === "one",
    draw_until: draws && rules.draw === "until",
    own_first: duty === "own_train" && !canOpen && onlyOwnTrain(view),
    marker: seat !== null && round.trains[seat].marked,
    open_train: plays.some((play) => play.train !== seat) && duty === "any_open_train" && !canOpen,
    double: hand.length > 1 && plays.some((play) => isDouble(play.tile)),
    reserved: closedBy("end_reserved"),
    last_tile: !lastLap && round.hand_sizes.some((size, other) => size === 1 && other !== seat),
  };
  return Object.entries(tips).flatMap(([name, matters]) => (matters ? [name] : []));
}

/** A tip stays until it is dismissed, or the player has finished a turn under it. @param {TableView} view @param {Round} round @param {boolean} wanted */
function useTip(view, round, wanted) {
  const tip =
    wanted && prefs.tips && !view.guided
      ? relevantTips(view, round).find((name) => !prefs.tipsSeen.includes(name))
      : undefined;
  /** @param {string | undefined} name */
  const retire = (name) => name && setPrefs({ tipsSeen: [...prefs.tipsSeen, name] });

  const turnsTaken = round.history.filter((event) => event.seat === view.seat && event.ends_turn).length;
  const shown = useRef({ tip, turnsTaken });
  useEffect(() => {
    if (turnsTaken > shown.current.turnsTaken) retire(shown.current.tip);
    shown.current = { tip, turnsTaken };
  }, [tip, turnsTaken]);
  return { tip, dismiss: () => retire(tip) };
}
