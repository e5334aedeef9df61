/**
 * Table talk: the messages received, saying something, nudging a slow player, muting, and the bubbles that show
 * the latest messages. Messages last until the page closes; who is muted is stored on the device.
 */

import { POCKET } from "../lib/address.js";
import { api, commandId, problemOf } from "../lib/api.js";
import { useAfter, useAttempt } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { roomFor, shortName } from "../lib/names.js";
import { h, useEffect, useLayoutEffect, useRef, useState } from "../lib/preact.js";
import { redraw } from "../lib/render.js";
import { buzz, sound } from "../lib/sound.js";
import { recall, rememberAndRedraw } from "../lib/storage.js";
import {
  button,
  choice,
  disclosure,
  errorLine,
  form,
  iconButton,
  inlineField,
  note,
  textField,
  toggle,
} from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { icon, locomotive } from "../ui/icons.js";
import { seatsOf } from "./session.js";
import { TellThem, waitedFor } from "./slow/tell.js";
import { notifyIfAway, TimeLeft } from "./turn-alerts.js";

/** @typedef {import("./session.js").Session} Session */

const MOST_CHARACTERS = 140;
const STALLED_MS = 15_000;
const SHOWN_MS = 5000;
const MS_A_CHARACTER = 50;
const SHOWN_AT_ONCE = 2;
const NAME_ROOM = 13;
const FACE = "M2 12a10 10 0 1 0 20 0 10 10 0 1 0-20 0";

// The screen that holds the button is made anew at every deal, which must not lose a half-typed message.
let open = false;
let lastRead = 0;

const MOST_MESSAGES = 1000;
const MOST_MUTES = 100;

/** @typedef {Wire.TalkMessage & {code: string, number: number, at: number}} Message */

/** @type {Message[]} */
let messages = [];
let lastNumber = 0;

/** A slow table's stored message can arrive twice: live, and when it is fetched. @param {string} code @param {Wire.TalkMessage} message */
export function receiveTalk(code, message) {
  if (message.kept !== null && messages.some((old) => old.code === code && old.kept === message.kept)) return;
  if (allMuted() || isMuted(code, message.seat_id)) return;
  messages = [...messages, { ...message, code, number: ++lastNumber, at: performance.now() }].slice(
    -MOST_MESSAGES,
  );
  redraw();
}

/** The oldest first. @param {string} code */
function talkAt(code) {
  return allMuted()
    ? []
    : messages.filter((message) => message.code === code && !isMuted(code, message.seat_id));
}

/** @returns {boolean} */
function allMuted() {
  return recall("talk-muted", false);
}

/** @param {boolean} muted */
function muteAll(muted) {
  rememberAndRedraw("talk-muted", muted);
}

/** @param {string} code @param {number} seatId */
function isMuted(code, seatId) {
  return mutes().includes(`${code} ${seatId}`);
}

/** @param {string} code @param {number} seatId @param {boolean} muted */
function mute(code, seatId, muted) {
  const who = `${code} ${seatId}`;
  const others = mutes().filter((other) => other !== who);
  rememberAndRedraw("muted", (muted ? [...others, who] : others).slice(-MOST_MUTES));
}

/** @returns {string[]} */
function mutes() {
  return recall("muted", []);
}

/** @param {boolean} wanted */
function setOpen(wanted) {
  open = wanted;
  redraw();
}

/** With `brief` it is only an icon, which turns into a bell while the table waits for a slow player. @param {{session: Session, brief?: boolean}} props */
export function TalkButton({ session, brief }) {
  const { code, view, ownSeats } = session;
  const waiting = ownSeats.size > 0 && waitedFor(session);
  const stalled = useAfter(waiting ? `${view.turn} ${view.round?.history.length}` : null, STALLED_MS);
  const received = talkAt(code);
  if (open) lastRead = received[received.length - 1]?.number ?? lastRead;
  const alone = view.seats.every((seat, index) => seat.bot || session.plays(index) || session.me === index);
  if (POCKET || (alone && !open && !received.length)) return null;

  const ours = seatsOf(session).map((seat) => view.seats[seat].id);
  const count = received.filter(
    (message) => message.number > lastRead && !ours.includes(message.seat_id),
  ).length;
  const label = count ? t("talk.unread", { count }) : t("talk");
  const look = { name: "talk", kind: count ? "unread" : "" };
  return brief
    ? iconButton(stalled ? "bell" : "talk", label, () => setOpen(true), look)
    : button(label, () => setOpen(true), { ...look, icon: "talk" });
}

/** What any `TalkButton` opens. @param {{session: Session}} props */
export function Talk({ session }) {
  const close = () => setOpen(false);
  useEffect(() => close, []);
  useUnreadTalk(session);
  return open && h(TalkDialog, { session, close });
}

/** Fetches the messages that a slow table has stored for this player. They count as read once the talk is open and in sight. @param {Session} session */
function useUnreadTalk({ code, view, ownSeats, online, send }) {
  const unread = view.unread_talk ?? [];
  const here = talkAt(code).flatMap(({ kept }) => (kept !== null && unread.includes(kept) ? [kept] : []));
  const token = view.seat === null ? null : ownSeats.get(view.seat);
  useEffect(() => {
    if (!online || here.length === unread.length) return;
    /** @param {Wire.UnreadTalk} answer */
    function receive({ lines }) {
      for (const message of lines) receiveTalk(code, message);
    }
    api(`/tables/${code}/talk`, { token }).then(receive, problemOf);
  }, [online, unread.join(), open, allMuted()]);
  useEffect(() => {
    if (!online || !open || document.hidden || !here.length) return;
    for (const reader of ownSeats.values()) send("talk/read", { kept: here }, reader).catch(problemOf);
  }, [online, open, here.join(), document.hidden]);
}

/** @param {{session: Session, close: () => void}} props */
function TalkDialog({ session, close }) {
  const { code, view, ownSeats } = session;
  const received = talkAt(code);
  const history = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => {
    history.current?.scrollTo(0, history.current.scrollHeight);
  }, [received[received.length - 1]]);
  const others = view.seats.filter((seat, index) => !seat.bot && !ownSeats.has(index));

  return h(
    Dialog,
    { title: t("talk"), close },
    allMuted()
      ? toggle(t("talk.mute_all"), true, muteAll)
      : h(
          "div",
          { ref: history, class: "talk-history", role: "log", "aria-label": t("talk"), tabIndex: 0 },
          received.length
            ? received.map((message) => messageLine(view, message))
            : note(t(view.slow ? "talk.none.slow" : "talk.none")),
        ),
    view.slow && note(t("talk.kept")),
    ownSeats.size > 0 && h(Speak, { session, close }),
    !allMuted() &&
      disclosure(
        t("talk.muting"),
        toggle(t("talk.mute_all"), false, muteAll),
        others.map(({ id, name }) =>
          toggle(t("talk.mute", { name }), isMuted(code, id), (muted) => mute(code, id, muted)),
        ),
      ),
  );
}

/** @param {{session: Session, close: () => void}} props */
function Speak({ session, close }) {
  const slow = waitedFor(session);
  const { view, ownSeats, names, send } = session;
  const seats = seatsOf(session).filter((seat) => !session.hasMoved(seat));
  const [chosen, choose] = useState(view.seat);
  const speaker = chosen !== null && seats.includes(chosen) ? chosen : seats[0];
  // The id stays with the text, so that sending it again after a lost answer says it once.
  const [draft, setDraft] = useState({ text: "", id: "" });
  const { attempt, error } = useAttempt();
  /** @param {string} path @param {object} body @param {() => void} then */
  const say = (path, body, then) => attempt(() => send(path, body, ownSeats.get(speaker)).then(then));
  const [unreached, setUnreached] = useState({ turn: view.turn, text: "" });

  /** @param {Seat} player */
  async function nudge({ id, name }) {
    /** @type {Wire.Nudged} */
    const { reached, notified } = await send("nudge", { seat_id: id }, ownSeats.get(speaker));
    if (reached) close();
    else
      setUnreached({
        turn: view.turn,
        text: t(notified ? "talk.nudge.notified" : "talk.nudge.unreached", { name }),
      });
  }
  const clear = () => setDraft((now) => (now.id === draft.id ? { text: "", id: "" } : now));

  return [
    seats.length > 1 &&
      choice({
        name: "speaker",
        label: t("talk.who"),
        value: speaker,
        options: seats.map((seat) => [seat, names[seat]]),
        change: choose,
      }),
    form(
      () => say("talk", draft, clear),
      inlineField(
        textField(t("talk.write"), draft.text, (text) => setDraft({ text, id: commandId() }), {
          required: true,
          maxLength: MOST_CHARACTERS,
          enterKeyHint: "send",
        }),
        button(t("talk.send"), null, { kind: "primary", name: "send" }),
      ),
    ),
    errorLine(error),
    // The button keeps its place when nobody can be nudged, so that the sayings do not move under a finger.
    view.round &&
      !view.finished &&
      button(
        slow ? t("talk.nudge", { name: slow.name }) : t("talk.nudge.nobody"),
        () => slow && attempt(() => nudge(slow)),
        { icon: "bell", name: "nudge", disabled: !slow },
      ),
    unreached.text &&
      unreached.turn === view.turn &&
      h("div", { class: "callout", role: "status" }, h("p", null, unreached.text), h(TellThem, { session })),
    h(
      "div",
      { class: "sayings" },
      /** @type {Saying[]} */ (Object.keys(SAYINGS)).map((saying) =>
        button(sayingInWords(saying), () => say("talk", { saying }, close), { name: `say-${saying}` }),
      ),
    ),
  ];
}

/** @typedef {NonNullable<Message["saying"]>} Saying */

/** Every saying, with its picture if it is a reaction: drawn, since a TV may have no emoji. @type {Record<Saying, string>} */
const SAYINGS = {
  applause: "M3 10h4v11H3zM7 11l4-8c3 0 3 3 2 6h6c2 0 2 2 2 3l-2 7c0 1-1 2-2 2H7",
  laugh: `${FACE}M7 13h10c-1 7-9 7-10 0zM7 9.5l1.5-2 1.5 2M14 9.5l1.5-2 1.5 2`,
  wow: `${FACE}M8.5 8v1.5M15.5 8v1.5M9.5 15.5a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0`,
  ouch: `${FACE}M7 8l3 1.5L7 11M17 8l-3 1.5 3 1.5M8 17c2-3 6-3 8 0`,
  love: "M12 21C-4 11 6-2 12 7c6-9 16 4 0 14z",
  toot: "",
  hello: "",
  "good-luck": "",
  "well-played": "",
  thanks: "",
  sorry: "",
  thinking: "",
  "right-back": "",
  "good-game": "",
};

/** @param {Saying} saying */
function sayingInWords(saying) {
  const d = SAYINGS[saying];
  const picture =
    d && h("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d }));
  return [saying === "toot" ? locomotive() : picture, t(`saying.${saying}`)];
}

/** @param {TableView} view @param {Message} message */
function messageLine(view, { number, seat_id, name, saying, text, nudged }) {
  const words = saying ? sayingInWords(saying) : (text ?? [icon("bell"), nudgeInWords(view, nudged)]);
  return h(
    "p",
    { key: number, class: "said", "data-said": saying ?? (text ? "text" : "nudge") },
    h("strong", null, h("bdi", null, briefName(view, seat_id) ?? name)),
    " ",
    h("bdi", null, words),
  );
}

/** @param {TableView} view @param {number | null} seatId */
function nudgeInWords(view, seatId) {
  const name = briefName(view, seatId);
  return name ? t("talk.nudged", { name }) : "";
}

/** Null for someone who has left. @param {TableView} view @param {number | null} seatId */
function briefName({ seats }, seatId) {
  const names = seats.map(({ name }) => name);
  const seat = seats.findIndex(({ id }) => id === seatId);
  return seat < 0 ? null : shortName(names, seat, roomFor(NAME_ROOM));
}

/** The latest messages, floating over the page. Any tap clears them, so that they never hide a train. @param {{view: TableView, ownSeats?: Map<number, string>}} props */
export function Bubbles({ view, ownSeats }) {
  const [, tick] = useState(0);
  const now = performance.now();
  const [clearedAt, clear] = useState(0);
  const msLeft = (/** @type {Message} */ { at, text }) =>
    at + SHOWN_MS + (text?.length ?? 0) * MS_A_CHARACTER - now;
  const waitedFor = view.turn === null ? null : view.seats[view.turn].id;
  const fresh = talkAt(view.code).filter(
    (message) =>
      message.at > clearedAt &&
      msLeft(message) > 0 &&
      (message.nudged === null || message.nudged === waitedFor),
  );
  useEffect(() => {
    if (!fresh.length) return;
    const timer = setTimeout(() => tick(now), Math.min(...fresh.map(msLeft)) + 10);
    const tapped = () => clear(performance.now());
    addEventListener("pointerdown", tapped);
    return () => {
      clearTimeout(timer);
      removeEventListener("pointerdown", tapped);
    };
  });

  const nudge =
    view.turn !== null && ownSeats?.has(view.turn) ? fresh.find((message) => message.nudged !== null) : null;
  useLayoutEffect(() => {
    if (!nudge) return;
    sound("turn");
    buzz();
    notifyIfAway(nudgeInWords(view, nudge.nudged));
  }, [nudge?.number]);

  return h(
    "div",
    { class: "bubbles no-print", "aria-live": "polite" },
    fresh.slice(-SHOWN_AT_ONCE).map((message) => messageLine(view, message)),
  );
}

/** @param {{view: TableView, online: boolean}} props */
export function TvTools({ view, online }) {
  const muted = allMuted();
  return [
    h(TimeLeft, { view, online }),
    iconButton(muted ? "muted" : "talk", t("talk.mute_all"), () => muteAll(!muted), {
      pressed: muted,
      name: "mute-talk",
    }),
    h(Bubbles, { view }),
  ];
}
