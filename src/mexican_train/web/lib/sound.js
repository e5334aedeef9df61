/** What a player hears and feels: synthesised sounds, the browser's own voice, and the buzz that says "your turn". */

import { locale } from "./i18n.js";
import { prefs } from "./prefs.js";

/** @type {AudioContext | null} */
let audio = null;
/** @type {AudioBuffer | undefined} */
let hiss;
let touched = false;

/** Bots can move faster than a voice talks. Beyond this many sentences, the oldest go unsaid. */
const MOST_WAITING = 4;

export const CAN_SPEAK = "speechSynthesis" in window;

/** @type {string[]} */
let waiting = [];
/** Without this reference, a browser may garbage-collect the utterance and never report its end. @type {SpeechSynthesisUtterance | null} */
let current = null;

// Browsers allow sound and vibration only after a tap, and iOS only if the context wakes inside one.
addEventListener("click", () => {
  touched = true;
  wake();
});

function wake() {
  if (!prefs.sound || !touched || !("AudioContext" in window)) return null;
  audio ??= new AudioContext();
  // Made now, so that the first tile's sound does not cost a frame.
  noise(audio);
  audio.resume().catch(() => {});
  return audio;
}

/**
 * A note that swells for `attack` seconds and dies away by `length`. With no `wave`, it is noise around its pitch.
 * @typedef {{at?: number, pitch: number, length: number, level: number, attack?: number, wave?: OscillatorType}} Note
 */

/** The crack of two hard faces, and the table's thud under it. @param {number} at @param {number} weight @returns {Note[]} */
function click(at, weight) {
  const pitch = (2400 + 500 * Math.random()) / weight;
  return [
    { at, pitch, length: 0.05, level: 0.7 },
    { at, pitch: pitch / 2, length: 0.035, level: 0.1, wave: "sine" },
    { at, pitch: 190 / weight, length: 0.09 * weight, level: 0.25 * weight, wave: "sine" },
  ];
}

/** @param {number} at @param {number} length @param {number[]} chord @returns {Note[]} */
function whistle(at, length, chord) {
  return chord.map((pitch) => ({ at, pitch, length, level: 0.07, attack: 0.04, wave: "triangle" }));
}

/** @satisfies {Record<string, () => Note[]>} */
const SOUNDS = {
  tile: () => click(0, 1),
  double: () => [...click(0, 1.5), ...click(0.07, 1.1), ...whistle(0.05, 0.6, [784, 1175])],
  draw: () => [{ pitch: 1400, length: 0.22, level: 0.18, attack: 0.1 }],
  // Two knocks on the table, as players pass.
  pass: () =>
    [0, 0.13].flatMap((at) => [
      { at, pitch: 150, length: 0.1, level: 0.35, wave: /** @type {const} */ ("sine") },
      { at, pitch: 520, length: 0.06, level: 0.6 },
    ]),
  marker_on: () => [...whistle(0, 0.25, [440, 554]), ...whistle(0.16, 0.45, [370, 466])],
  marker_off: () =>
    [0, 0.12, 0.22, 0.3].map((at) => ({ at, pitch: 900, length: 0.12, level: 0.3, attack: 0.02 })),
  last_tile: () => [0, 0.16].flatMap((at) => whistle(at, 0.6, [1568, 2349])),
  out: () => [
    ...[523, 659, 784].flatMap((pitch, index) => whistle(0.12 * index, 0.3, [pitch, 2 * pitch])),
    ...whistle(0.38, 1.4, [523, 659, 784, 1047]),
  ],
  turn: () => [...whistle(0, 0.25, [587, 740, 880]), ...whistle(0.2, 0.8, [587, 740, 880])],
};

/** @typedef {keyof typeof SOUNDS} Sound */

/** @param {Sound} name @param {number} [delay] In milliseconds. */
export function sound(name, delay = 0) {
  const context = wake();
  if (!context) return;
  for (const note of SOUNDS[name]()) play(context, note, context.currentTime + delay / 1000);
}

/** @param {AudioContext} context @param {Note} note @param {number} from */
function play(context, { at = 0, pitch, length, level, attack = 0.002, wave }, from) {
  const start = from + at;
  const volume = new GainNode(context, { gain: 0 });
  volume.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(level, start + attack)
    .exponentialRampToValueAtTime(level / 200, start + length);
  const source = wave
    ? new OscillatorNode(context, { frequency: pitch, type: wave })
    : new AudioBufferSourceNode(context, { buffer: noise(context) });
  const shaped = wave
    ? source
    : source.connect(new BiquadFilterNode(context, { type: "bandpass", frequency: pitch }));
  shaped.connect(volume).connect(context.destination);
  source.start(start);
  source.stop(start + length);
}

/** @param {AudioContext} context */
function noise({ sampleRate }) {
  if (!hiss) {
    hiss = new AudioBuffer({ length: Math.round(sampleRate / 4), sampleRate });
    hiss.copyToChannel(
      Float32Array.from({ length: hiss.length }, () => 2 * Math.random() - 1),
      0,
    );
  }
  return hiss;
}

export function buzz() {
  if (prefs.vibration && touched && "vibrate" in navigator) navigator.vibrate([90, 60, 90]);
}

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
