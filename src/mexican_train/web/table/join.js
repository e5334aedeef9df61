/** Arriving at a table: knock, take a seat, take over from a bot, ask for a seat back, or watch. */

import { makeRequestToken, ownerToken, requestToken, saveTokens } from "../lib/access-tokens.js";
import { POCKET } from "../lib/address.js";
import { api, mustKnock } from "../lib/api.js";
import { useAfter, useAttempt } from "../lib/hooks.js";
import { listOf, t } from "../lib/i18n.js";
import { h, useRef, useState } from "../lib/preact.js";
import { prefs, setPrefs } from "../lib/prefs.js";
import { invited, server } from "../lib/server.js";
import { button, card, choice, errorLine, form, link, note, row, textField } from "../ui/controls.js";
import { useConfirm } from "../ui/dialog.js";
import { OfflineBar, Page, Waiting } from "../ui/page.js";
import { tableTitle } from "../ui/share.js";
import { LostSeats, Notices, useLostSeats } from "./notices.js";
import { ownRequest, takingSeatFrom, whyItWaits } from "./requests.js";

/** @typedef {import("./session.js").Session} Session */

/** Longer than the connection's retry, so that an answer from before the knock is not taken for a refusal. */
const REFUSED_MS = 3000;
/** An answer can arrive a moment before the view that shows it. */
const SETTLED_MS = 400;

/** What a table's address shows until there is a view. @param {{code: string, problem: Problem | null, tv?: boolean}} props */
export function Outside({ code, problem, tv }) {
  return problem && mustKnock(problem) ? h(KnockPage, { code, problem, tv }) : h(Waiting, { problem });
}

/**
 * A newcomer asks to be let in, and waits for the answer.
 * @param {{code: string, problem: Problem, tv?: boolean}} props
 */
function KnockPage({ code, problem, tv }) {
  const [name, setName] = useState(prefs.name);
  const [knocked, setKnocked] = useState(/** @type {number | null} */ (null));
  const [cancelled, setCancelled] = useState(/** @type {number | null} */ (null));
  const { attempt, error } = useAttempt();
  const { seats } = useLostSeats(code, [], problem);
  const pending = /** @type {number | null} */ (problem.details.request);
  if (pending !== null && pending !== cancelled && pending > (knocked ?? -1)) setKnocked(pending);
  const refused = useAfter(pending === knocked ? null : knocked, REFUSED_MS);

  async function knock() {
    const body = { name: tv ? t("knock.tv") : name, token: makeRequestToken(code) };
    /** @type {Wire.Asked} */
    const { request } = await api(`/tables/${code}/knocks`, { body });
    if (!tv) setPrefs({ name: name.trim() });
    setKnocked(request);
  }

  async function cancel() {
    await api(`/tables/${code}/knocks/${knocked}`, { body: { agree: false }, token: requestToken(code) });
    setCancelled(knocked);
    setKnocked(null);
  }

  return h(
    Page,
    { title: tableTitle(code) },
    h("div", { role: "status" }, h(LostSeats, { code, seats })),
    card(
      t("knock.title"),
      knocked !== null && !refused
        ? [
            ownRequest(knocked, t("knock.waiting")),
            button(t("join.claim.cancel"), () => attempt(cancel), { name: "cancel-request" }),
          ]
        : form(
            () => attempt(knock),
            refused && h("p", { class: "callout", role: "status" }, t("knock.refused")),
            note(t(tv ? "knock.how.tv" : "knock.how")),
            !tv && textField(t("your_name"), name, setName, { required: true, autocomplete: "given-name" }),
            button(t("knock.knock"), null, { kind: "primary big", name: "knock" }),
          ),
      errorLine(error),
    ),
  );
}

/** @param {Session} session @param {string} name */
export async function takeSeat({ code, send, ownSeats }, name) {
  // Another seat's token tells the server that the two share this device.
  const [beside = null] = ownSeats.values();
  /** @type {Admitted} */
  const { token } = await send("join", { name, token: makeRequestToken(code) }, beside);
  saveTokens(code, token);
}

/** @param {{session: Session, watch: () => void}} props */
export function JoinPage({ session, watch }) {
  const { view, code } = session;
  const [name, setName] = useState(prefs.name);
  const { attempt, error } = useAttempt();
  const hasRoom = !view.round && view.seats.length < view.size;
  const unseated = useAfter((session.unseated && view.claim === null) || null, SETTLED_MS);

  async function join() {
    await takeSeat(session, name);
    setPrefs({ name: name.trim() });
  }

  return h(
    Page,
    { title: tableTitle(code) },
    h(OfflineBar, { online: session.online }),
    h(Notices, { session, unseated }),
    card(
      t(hasRoom ? "join.title" : view.round ? "join.started" : "join.full"),
      h("p", null, t("join.who", { names: listOf(session.names) })),
      hasRoom &&
        form(
          () => attempt(join),
          textField(t("your_name"), name, setName, { required: true, autocomplete: "given-name" }),
          button(t("join"), null, { kind: "primary big", name: "join" }),
        ),
      errorLine(error),
      row(
        button(t("join.watch"), watch, { icon: "eye", name: "watch" }),
        !POCKET && link(t("menu.tv"), invited(`/t/${code}/tv`), { icon: "tv" }),
      ),
    ),
    h(AskForSeat, { session }),
  );
}

/** @param {{session: Session}} props */
export function AskForSeat({ session }) {
  const { view, code, names, send } = session;
  const { attempt, error } = useAttempt();
  const { confirm, confirmation } = useConfirm();
  const mine = view.claims.find(({ id }) => id === view.claim);
  const lastAsked = useRef({ id: -1, cancelled: false, late: false });
  if (mine && mine.id !== lastAsked.current.id)
    lastAsked.current = { id: mine.id, cancelled: false, late: false };
  // A latecomer's request lapses with the match, and nobody has refused it.
  if (mine?.newcomer) lastAsked.current.late = true;
  const lapsed = view.finished && lastAsked.current.late;
  const refused = !lapsed && !mine && lastAsked.current.id >= 0 && !lastAsked.current.cancelled;

  /** @param {Seat} seat */
  const ask = (seat) => send("claims", { seat_id: seat.id, token: makeRequestToken(code) }, null);

  /** @param {NonNullable<typeof mine>} claim */
  function waiting({ id, seat, in_use, agreed, needs_two }) {
    const name = names[seat];
    const agree = () => send(`claims/${id}`, { agree: true }, ownerToken());
    function cancel() {
      lastAsked.current.cancelled = true;
      return send(`claims/${id}`, { agree: false }, requestToken(code));
    }
    return [
      ownRequest(
        id,
        agreed.length && !in_use
          ? whyItWaits(
              agreed.map((other) => names[other]),
              needs_two,
            )
          : t(in_use ? "join.claim.waiting_for" : "join.claim.waiting", { name }),
      ),
      row(
        button(t("join.claim.cancel"), () => attempt(cancel), { name: "cancel-request" }),
        server?.owner &&
          button(
            t("join.claim.as_owner"),
            () => (in_use ? confirm(takingSeatFrom(name, agree)) : attempt(agree)),
            {
              name: "agree-as-owner",
            },
          ),
      ),
    ];
  }

  const asking = () => [
    note(t("join.claim.how")),
    row(
      view.seats
        .filter((seat) => !seat.bot)
        .map((seat) =>
          button(t("join.i_am", { name: seat.name }), () => attempt(() => ask(seat)), { icon: "person" }),
        ),
    ),
  ];

  // In the pocket edition there is no other device to agree.
  if (POCKET && !server?.owner) return null;
  return [
    refused && h("p", { class: "callout", role: "status" }, t("join.claim.refused")),
    !mine && h(TakeOver, { session }),
    card(
      t(mine?.newcomer ? "late.title" : "join.claim"),
      mine ? waiting(mine) : asking(),
      errorLine(error),
      confirmation,
    ),
  ];
}

/** @param {Session} session @param {number | undefined} seatId @param {string} name @returns {Promise<Wire.Asked>} */
function askForSeat({ code, send }, seatId, name) {
  return send("take-over", { seat_id: seatId, name, token: makeRequestToken(code) }, null);
}

/** Gives a bot's seat to someone at this device. Handing over the device counts as agreeing to it. @param {Session} session @param {Seat} seat @param {string} name */
export async function seatHere(session, seat, name) {
  const { request, token } = await askForSeat(session, seat.id, name);
  const asOwner = server?.owner && session.view.turn !== null;
  if (request !== null)
    await session.send(`claims/${request}`, { agree: true }, asOwner ? ownerToken() : undefined);
  saveTokens(session.code, token);
}

/**
 * A latecomer asks for a bot's seat.
 * @param {{session: Session}} props
 */
function TakeOver({ session }) {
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
