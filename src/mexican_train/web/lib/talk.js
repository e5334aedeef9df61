/** What has been said at the open table. Only this page remembers it; who is muted, the device does. */

import { recall, redraw, remember } from "./storage.js";

const LINES_KEPT = 1000;
const MUTES_KEPT = 100;

/** @typedef {Wire.TalkMessage & {code: string, number: number, at: number}} Said */

/** @type {Said[]} */
let lines = [];
let count = 0;

/** A line that a slow table keeps can come both live and on request. @param {string} code @param {Wire.TalkMessage} message */
export function receiveTalk(code, message) {
  if (message.kept !== null && lines.some((said) => said.code === code && said.kept === message.kept)) return;
  if (allMuted() || isMuted(code, message.seat_id)) return;
  lines = [...lines, { ...message, code, number: ++count, at: performance.now() }].slice(-LINES_KEPT);
  redraw();
}

/** The oldest first. @param {string} code */
export function talkAt(code) {
  return allMuted() ? [] : lines.filter((said) => said.code === code && !isMuted(code, said.seat_id));
}

/** @returns {boolean} */
export function allMuted() {
  return recall("talk-muted", false);
}

/** @param {boolean} muted */
export function muteAll(muted) {
  remember("talk-muted", muted);
  redraw();
}

/** @param {string} code @param {number} seatId */
export function isMuted(code, seatId) {
  return mutes().includes(`${code} ${seatId}`);
}

/** @param {string} code @param {number} seatId @param {boolean} muted */
export function mute(code, seatId, muted) {
  const who = `${code} ${seatId}`;
  const others = mutes().filter((other) => other !== who);
  remember("muted", (muted ? [...others, who] : others).slice(-MUTES_KEPT));
  redraw();
}

/** @returns {string[]} */
function mutes() {
  return recall("muted", []);
}
