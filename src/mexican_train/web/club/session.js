/** A night as one device follows it: the live view, the organiser's commands, the timer, and who sits where. */

import { saveNightPad, tokensFor } from "../lib/access-tokens.js";
import { api, commandId } from "../lib/api.js";
import { isFinal, useLive } from "../lib/connection.js";
import { t } from "../lib/i18n.js";
import { h, useEffect, useRef, useState } from "../lib/preact.js";
import { go } from "../lib/router.js";

/** @typedef {Wire.NightView} Night */
/**
 * @typedef {object} Session
 * @property {Night} night
 * @property {string | undefined} token The organiser's, if this device has it.
 * @property {boolean} online
 * @property {(command: string, body?: object) => Promise<unknown>} send
 */

/** When each view's timer reached this device. @type {WeakMap<Wire.TimerView, number>} */
const receivedAt = new WeakMap();

/** @param {string} code @returns {{session: Session | null, problem: Problem | null}} */
export function useNight(code) {
  /** @type {import("../lib/connection.js").Live<Night>} */
  const { view: night, ownSeats, online, problem } = useLive(`/nights/${code}`, tokensFor(code));
  const unanswered = useRef({ request: "", id: "" });
  const token = ownSeats.get(0);

  /** A command whose answer was lost keeps its id, so a retry cannot act twice. @param {string} command */
  async function send(command, body = {}) {
    const request = JSON.stringify([command, body]);
    if (unanswered.current.request !== request) unanswered.current = { request, id: commandId() };
    await api(`/nights/${code}/${command}`, { body: { ...body, id: unanswered.current.id }, token });
    unanswered.current = { request: "", id: "" };
  }
  return { session: night && !isFinal(problem) ? { night, token, online, send } : null, problem };
}

/** @param {Session} session @returns {Promise<Wire.NightTokens>} */
export function nightTokens({ night, token }) {
  return api(`/nights/${night.code}/tokens`, { token });
}

/** Opens a table's pad: for writing if this is the organiser, and otherwise for reading. @param {Session} session @param {string} code */
export async function openPad(session, code) {
  if (session.token) saveNightPad(code, (await nightTokens(session)).pads[code]);
  go(`/pad/${code}`);
}

/** @param {Night} night */
export function titleOf(night) {
  return night.title || t("night");
}

/** @param {Night} night @param {Wire.SittingView} sitting */
export function sittingName(night, sitting) {
  return sitting.final
    ? t("night.final")
    : t("night.sitting", { number: night.sittings.indexOf(sitting) + 1 });
}

/** @param {Wire.SittingView} sitting */
export function roundsLine({ rounds, engines }) {
  if (!engines.length) return t("night.rounds.count", { count: rounds });
  return t("night.engines", { count: rounds, engines: engines.map((number) => `${number}\u2011${number}`) });
}

/** Where someone sits now, in words. @param {Night} night @param {string} name */
export function whereIs(night, name) {
  const sitting = night.sittings.at(-1);
  const table = sitting?.tables.find(({ names }) => names.includes(name));
  if (table) return t("night.table", { number: table.number });
  if (!night.people.find((person) => person.name === name)?.present) return t("night.left");
  return sitting?.final ? t("night.not_in_final") : t("night.waiting");
}

/** @param {Wire.SittingView} sitting */
export function stillPlaying(sitting) {
  const numbers = sitting.tables.filter(({ finished }) => !finished).map(({ number }) => number);
  if (!numbers.length) return t("night.all_finished");
  if (numbers.length > 1 && numbers.length === sitting.tables.length) return t("night.all_playing");
  return t("night.still_playing", { count: numbers.length, numbers });
}

/** In words, the tables of these sittings whose slip is not typed in, or not all of it. @param {Night} night @param {Wire.SittingView[]} sittings */
export function missingScores(night, sittings) {
  return sittings.flatMap((sitting) => {
    const numbers = sitting.tables.filter((table) => table.lacks_scores).map(({ number }) => number);
    const values = { sitting: sittingName(night, sitting), count: numbers.length, numbers };
    return numbers.length ? [t("night.scores_missing", values)] : [];
  });
}

/** @param {string} one @param {string} other */
export function alphabetically(one, other) {
  return one.localeCompare(other, document.documentElement.lang);
}

/** Seconds, or null with no timer. It counts from the view's arrival, since a device's clock may be wrong. @param {Night} night */
export function useTimeLeft({ timer }) {
  const [, setNow] = useState(0);
  useEffect(() => {
    if (!timer?.running) return;
    const ticking = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(ticking);
  }, [timer]);
  if (!timer?.running) return timer?.left ?? null;
  const since = receivedAt.get(timer) ?? Date.now();
  receivedAt.set(timer, since);
  return Math.max(0, timer.left - Math.round((Date.now() - since) / 1000));
}

/** @param {{night: Night}} props */
export function Clock({ night }) {
  const left = useTimeLeft(night);
  if (left === null) return null;
  const time = `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}`;
  const text = !left ? t("night.time_up") : night.timer?.running ? time : t("night.paused", { time });
  return h(
    "strong",
    { class: `night-clock ${left ? "" : "over"} ${text === time ? "" : "words"}`, role: "timer" },
    text,
  );
}
