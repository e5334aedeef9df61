/** Saying sentences with the browser's own voice. */

import { locale } from "./i18n.js";
import { prefs } from "./prefs.js";

/** Bots can move faster than a voice talks. Beyond this many sentences, the oldest go unsaid. */
const MOST_WAITING = 4;

export const CAN_SPEAK = "speechSynthesis" in window;

/** @type {string[]} */
let waiting = [];
/** Held, since a browser may otherwise collect it and never report its end. @type {SpeechSynthesisUtterance | null} */
let current = null;

// iOS lets a page speak only once it has done so inside a tap.
addEventListener(
  "click",
  () => CAN_SPEAK && prefs.readAloud && speechSynthesis.speak(new SpeechSynthesisUtterance("")),
  { once: true },
);

/** @param {string[]} sentences */
export function speak(...sentences) {
  waiting = [...waiting, ...sentences].slice(-MOST_WAITING);
  if (CAN_SPEAK && !(current && (speechSynthesis.speaking || speechSynthesis.pending))) sayNext();
}

export function stopSpeaking() {
  waiting = [];
  speechSynthesis.cancel();
}

function sayNext() {
  const text = waiting.shift();
  // A voice may take the hyphen of a tile for "minus".
  current = text ? new SpeechSynthesisUtterance(text.replaceAll("\u2011", " ")) : null;
  if (!current) return;
  current.lang = locale();
  current.voice = localVoice(current.lang);
  current.onend = sayNext;
  current.onerror = sayNext;
  speechSynthesis.speak(current);
}

/** Some voices run on their maker's servers, so one on this device comes first. @param {string} tag */
function localVoice(tag) {
  const voices = speechSynthesis.getVoices().filter(({ localService }) => localService);
  const speaking = (/** @type {string} */ start) => voices.find(({ lang }) => lang.startsWith(start));
  return speaking(tag) ?? speaking(tag.slice(0, 2)) ?? null;
}
