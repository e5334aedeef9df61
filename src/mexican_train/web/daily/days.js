/** The days played on this device, and the streak that they make. docs/playing.md states how it is counted. */

import { keysLike, recall, remember } from "../lib/storage.js";

/** @typedef {{pips: number, par: number, at: number, zone: number}} Result `zone` is as `getTimezoneOffset` gives it. */
/** @typedef {{tiles: Laid[], result?: Result}} Day */

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
const PREFIX = "daily:";

/** The date on the player's own calendar. */
export function today() {
  return new Date(dayAt(Date.now(), zoneNow()) * DAY).toISOString().slice(0, 10);
}

/** @param {string} date @returns {Day} */
export function dayPlayed(date) {
  return recall(PREFIX + date, { tiles: [] });
}

/** A day's first result stands, whatever another tab does later. @param {string} date @param {Laid[]} tiles @param {{pips: number, par: number}} [score] */
export function saveDay(date, tiles, score) {
  if (dayPlayed(date).result) return;
  remember(PREFIX + date, { tiles, result: score && { ...score, at: Date.now(), zone: zoneNow() } });
}

/** Days in a row with a train handed in, up to today or yesterday. */
export function streak() {
  const now = Date.now();
  let later = { day: dayAt(now, zoneNow()), at: now };
  let count = 0;
  for (const { day, at, zone } of daysThatCount(now)) {
    // Flying west over the date line skips a date. A day counts as missed only if it was missed in both zones.
    if (Math.min(later.day, dayAt(later.at, zone)) - day > 1) break;
    later = { day, at };
    count += 1;
  }
  return count;
}

/** The latest first. Not those handed in over an hour after their midnight, nor under a clock that ran ahead. @param {number} now */
function daysThatCount(now) {
  return keysLike(PREFIX)
    .flatMap((key) => {
      const date = key.slice(PREFIX.length);
      const { result } = dayPlayed(date);
      return result ? [{ ...result, day: Date.parse(date) / DAY }] : [];
    })
    .filter(({ day, at, zone }) => dayAt(at - HOUR, zone) <= day && at <= now + HOUR)
    .sort((one, other) => other.day - one.day);
}

/** Whole days since 1970, by the calendar of a zone. @param {number} time @param {number} zone */
function dayAt(time, zone) {
  return Math.floor((time - zone * MINUTE) / DAY);
}

function zoneNow() {
  return new Date().getTimezoneOffset();
}
