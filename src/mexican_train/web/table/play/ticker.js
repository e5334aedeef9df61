/** The line under the board: a warning, a refusal, a hint or a tip if there is one, and otherwise the latest move. */

import { inText, lastTurnEnded, latestInWords, logOf, refusalInWords } from "../../board/sentences.js";
import { t } from "../../lib/i18n.js";
import { h } from "../../lib/preact.js";
import { button, iconButton } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { seatStandIn } from "../seats/players.js";
import { useTip } from "./tips.js";

/** @typedef {import("../seats/session.js").Session} Session */

/** @param {{session: Session, round: Round, player: import("../hand/player.js").Player, covered: boolean, open: (dialog: string) => void}} props */
export function Ticker({ session, round, player, covered, open }) {
  const { view, names } = session;
  // While others move, this line belongs to what they do.
  const quiet = view.turn === view.seat || !round.history.length;
  const { tip, dismiss } = useTip(view, round, view.seat !== null && quiet && !covered);
  const { turn } = view;
  const { remarks, opening } = player;
  const warning = player.offers.warnings.map((code) => t(`warning.${code}`)).join(" ");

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
  const ownChoice = warning && player.finger.tile && player.finger.doing !== "following";
  if (remarks.current && !(ownChoice && remarks.current.kind === "hint")) {
    const { kind, words, accept } = remarks.current;
    return line(kind, kind === "hint" ? "hint" : "warning", words(), [
      accept && button(t("coach.use"), accept, { name: "use-hint" }),
      iconButton("close", t("close"), remarks.dismiss),
    ]);
  }
  if (opening.current && opening.draft?.refused) {
    const why = refusalInWords(names, view.seat, opening.draft.refused);
    const from = inText(player.rack.current().opening[opening.draft.plays.length]?.tile ?? "");
    const accept = () => remarks.trying(() => opening.cutTo());
    return line(
      "warning",
      "warning",
      t("draft.cut", { from, why }),
      iconButton("check", t("tip.got_it"), accept),
    );
  }
  if (warning) return line("warning", "warning", warning, null);
  if (!covered && view.guide?.opening_waits && opening.plays().length)
    return line("hint", "tile", t("draft.waits"), null);
  if (turn !== null && session.held.size && !view.seats[turn].present && !view.seats[turn].stand_in) {
    const seatBot = () => remarks.trying(() => seatStandIn(session, turn));
    return line(
      "away",
      "away",
      t("seat.is_away", { name: names[turn] }),
      button(t("seat.let_bot_play"), seatBot, { name: "stand-in" }),
    );
  }
  if (tip)
    return line(
      "tip",
      "book",
      t(`tip.${tip}`),
      iconButton("check", t("tip.got_it"), dismiss, { name: "got-it" }),
    );
  const latest = latestInWords(session, round, view.notices);
  return line(
    "news",
    "tile",
    latest,
    iconButton("log", t("log"), () => open("log"), { name: "log" }),
  );
}

/** Newest first, with what has happened since the viewer's last turn marked. @param {{session: Session, round: Round}} props */
export function Log({ session, round }) {
  const { view } = session;
  const since = lastTurnEnded(round, view.seat);
  const lines = logOf(session, round, view.notices).reverse();
  const isFresh = (/** @type {{step: number}} */ line) => view.seat !== null && line.step > since - 1;
  /** @param {string} title @param {typeof lines} some @param {string} kind */
  const part = (title, some, kind) =>
    some.length > 0 && [
      h("h3", null, title),
      h(
        "ul",
        { class: `log ${kind}` },
        some.map(({ key, text }) => h("li", { key }, text)),
      ),
    ];
  return [
    part(t("log.since"), lines.filter(isFresh), "fresh"),
    part(
      t("log.earlier"),
      lines.filter((line) => !isFresh(line)),
      "",
    ),
  ];
}

/** Says each move to screen readers. @param {{session: Session, round: Round}} props */
export function Announcer({ session, round }) {
  const lines = logOf(session, round, session.view.notices).slice(-12);
  return h(
    "div",
    { class: "unseen", role: "log", "aria-label": t("log") },
    lines.map(({ key, text }) => h("p", { key: `${round.index} ${key}` }, text)),
  );
}
