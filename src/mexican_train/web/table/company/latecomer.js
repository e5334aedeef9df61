/** Taking over a bot's seat, from a device of one's own or on one that is at the table. */

import { keepTokens, offerToken, ownerToken } from "../../lib/device/games.js";
import { prefs, setPrefs } from "../../lib/device/prefs.js";
import { useAttempt } from "../../lib/hooks.js";
import { t } from "../../lib/i18n.js";
import { server } from "../../lib/net/server.js";
import { useState } from "../../lib/preact.js";
import { button, card, choice, errorLine, form, note, textField } from "../../ui/controls.js";

/** @typedef {import("../seats/session.js").Session} Session */

/** @param {Session} session @param {number | undefined} seatId @param {string} name @returns {Promise<Wire.Asked>} */
function askForSeat({ code, send }, seatId, name) {
  return send("take-over", { seat_id: seatId, name, token: offerToken(code) }, null);
}

/** Whoever hands over their own device has agreed. @param {Session} session @param {Seat} seat @param {string} name */
export async function seatHere(session, seat, name) {
  const { request, token } = await askForSeat(session, seat.id, name);
  const asOwner = server?.owner && session.view.turn !== null;
  if (request !== null)
    await session.send(`claims/${request}`, { agree: true }, asOwner ? ownerToken() : undefined);
  keepTokens(session.code, token);
}

/** @param {{session: Session}} props */
export function TakeOver({ session }) {
  const { seats, totals, sheet, round, size, finished } = session.view;
  const bots = seats.filter((seat) => seat.bot);
  const [name, setName] = useState(prefs.name);
  const [chosen, choose] = useState(/** @type {number | null} */ (null));
  const { attempt, error } = useAttempt();
  if (!bots.length || finished || (!round && seats.length < size)) return null;

  const seatId = chosen ?? bots[0].id;
  const ask = () => askForSeat(session, seatId, name).then(() => setPrefs({ name: name.trim() }));
  /** @param {Seat} bot */
  const label = (bot) =>
    sheet.length ? t("late.seat", { name: bot.name, count: totals[seats.indexOf(bot)] }) : bot.name;
  return card(
    t("late.title"),
    note(t(round ? "late.how" : "late.how.lobby")),
    form(
      () => attempt(ask),
      textField(t("your_name"), name, setName, { required: true, autocomplete: "given-name" }),
      choice({
        name: "bot",
        label: t("late.whose"),
        value: seatId,
        options: bots.map((bot) => [bot.id, label(bot)]),
        change: choose,
        look: "sentences",
      }),
      errorLine(error),
      button(t("late.ask"), null, { kind: "primary big", name: "take-over" }),
    ),
  );
}
