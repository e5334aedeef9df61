/** Who played a seat, and when. The server keeps the history; this puts names to it. */

import catalogues from "./catalogues.js";
import { t } from "./i18n.js";

/** @param {Wire.PlayerView} player */
export function playerName({ name, kind }) {
  if (!name) return t("history.unknown");
  return kind === "bot_for" ? t("history.bot_for", { name }) : name;
}

/** The name under which a seat's result is listed, such as "Ana + Bia". @param {Wire.PlayerView[]} title */
export function titleOf(title) {
  return title.map(playerName).join(" + ");
}

/** @param {Pick<Seat, "spells">} seat */
export function presentPlayer({ spells }) {
  return spells[spells.length - 1];
}

/** The names for scores: each seat's player, and once the match is over everyone who shares its result. @param {TableView} view */
export function scoreNames({ seats, finished }) {
  return seats.map((seat) => (finished ? titleOf(seat.title) : playerName(presentPlayer(seat))));
}

/** Whether the seat's result is its present player's alone. @param {Seat} seat */
export function ownsResult(seat) {
  return titleOf(seat.title) === playerName(presentPlayer(seat));
}

/**
 * Someone alone with bots may never have given a name, so their scores say "You", as the board does.
 * @param {string[]} names @param {{bot: unknown}[] | undefined} seats @param {number | null} me
 */
export function withYou(names, seats, me) {
  return names.map((name, seat) => (seat === me && isAlone(seats, me) ? t("you") : name));
}

/** Whether a name is the viewer's own, at a table where it may never have been given. @param {string} name @param {{me: number | null, names: string[], seats?: {bot: unknown}[]}} audience */
export function isYou(name, { me, names, seats }) {
  return me !== null && name === names[me] && isAlone(seats, me);
}

/**
 * The seat of someone who is alone with bots and never gave a name, or null. Play now gave them a stock name,
 * in their own device's language.
 * @param {TableView} view
 */
export function namelessSeat(view) {
  const stock = Object.values(catalogues).map((texts) => texts["language.default_name"]);
  const seat = scoreNames(view).findIndex(
    (name, index) => stock.includes(name) && isAlone(view.seats, index),
  );
  return seat < 0 ? null : seat;
}

/** Whether every other seat is a bot's. @param {{bot: unknown}[] | undefined} seats @param {number | null} me */
export function isAlone(seats, me) {
  return Boolean(seats?.every(({ bot }, seat) => Boolean(bot) === (seat !== me)));
}

/** Who had the seat for a round's action number `step`; by default, at its end. @param {Pick<Seat, "spells">} seat @param {number} round */
export function playerAt(seat, round, step = Number.POSITIVE_INFINITY) {
  const lasted = (/** @type {Wire.SpellView} */ { ended_at: end }) =>
    !end || round < end[0] || (round === end[0] && step < end[1]);
  return seat.spells.find(lasted) ?? presentPlayer(seat);
}
