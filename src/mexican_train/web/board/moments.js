/** The deal and each move, as movement and sound. A player can turn either off. */

import { useAfter } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useEffect, useLayoutEffect, useRef, useState } from "../lib/preact.js";
import { sound } from "../lib/sound.js";
import { isDouble, playsIn, range } from "../lib/tiles.js";
import * as motion from "./motion.js";
import { dealInWords, outInWords } from "./sentences.js";

/** Between the tiles of an opening, or the players of a run of passes. */
const STAGGER_MS = 100;
/** However much has happened, it has all begun by then. */
const LONGEST_MS = 1400;
const LANDING_MS = motion.FLIGHT_MS * motion.TOUCHDOWN;
/** From a round's last move until its scores may take the board's place. */
export const ROUND_END_MS = LANDING_MS + motion.GOING_OUT_MS;

/** @typedef {{sound?: import("../lib/sound.js").Sound, at: number, show?: () => void}} Cue */
/** @typedef {Map<string, DOMRect | "drafted">} Hand Where each tile was. A drafted one was on the board already. */

const CAPTION_MS = 3500;
/** The tiles shown on their way to each player. They stand for the whole hand, and for a longer search. */
const [MOST_DEALT, MOST_DRAWN] = [3, 2];
const DEALING_MS = 420;
const DRAW_MS = 330;

/** @param {Round | null} round @param {import("./sentences.js").Audience} audience */
export function useMoments(round, audience) {
  const seen = useRef(round);
  const hand = useRef(/** @type {Hand} */ (new Map()));
  const rendered = useRef(round?.history.length);
  // Measured while rendering, when the laid tile is still in the hand on the page.
  if (round?.history.length !== rendered.current) {
    hand.current = new Map();
    for (const { tile } of playsIn(round?.history.slice(rendered.current) ?? [])) {
      const inHand = document.querySelector(`[data-hand-tile="${tile}"]`);
      if (inHand)
        hand.current.set(tile, inHand.matches(".drafted") ? "drafted" : inHand.getBoundingClientRect());
    }
    rendered.current = round?.history.length;
  }

  // A move is drawn first, with its tiles unseen, and set going once that is painted: drawing it takes a slow
  // phone several frames, which would show as a stutter.
  const waiting = useRef(/** @type {HTMLElement[]} */ ([]));
  useLayoutEffect(() => {
    if (!round || round.index !== seen.current?.index || motion.reducedMotion.matches) return;
    const arriving = round.history.slice(seen.current.history.length).flatMap(arrivalsOf);
    waiting.current = arriving.filter(({ dataset }) => hand.current.get(dataset.laid ?? "") !== "drafted");
    for (const element of waiting.current) element.style.opacity = "0";
    // A tile flies over the other trains.
    for (const lane of document.querySelectorAll(".board .lane"))
      lane.toggleAttribute(
        "data-lifted",
        arriving.some((element) => lane.contains(element)),
      );
  }, [round?.index, round?.history.length]);

  useEffect(() => {
    const before = seen.current;
    seen.current = round;
    const unseen = waiting.current.splice(0);
    const cues =
      round && round.index === before?.index && !document.hidden
        ? cuesOf(before, round, hand.current, audience)
        : [];
    for (const element of unseen) element.style.opacity = "";
    // Everything is measured before anything is started, so the page is laid out once.
    for (const cue of cues) {
      // Each sound is made when it is due: a whole opening's at once would hold up its first frame.
      if (cue.sound) setTimeout(sound, cue.at, cue.sound);
      if (!motion.reducedMotion.matches) cue.show?.();
    }
  }, [round?.index, round?.history.length]);
}

/** What an event has put on the board. @param {GameEvent} event @returns {HTMLElement[]} */
function arrivalsOf(event) {
  const laid = event.do === "play" && onBoard(`[data-laid="${event.tile}"]`);
  const marker = event.marker && onBoard(`[data-plate="${event.seat}"] .marker`);
  return [laid || [], marker || []].flat();
}

/** @param {string} selector @returns {HTMLElement | null} */
function onBoard(selector) {
  return document.querySelector(`.board ${selector}`);
}

/** @param {number} seat */
function plateOf(seat) {
  return onBoard(`[data-plate="${seat}"]`)?.getBoundingClientRect();
}

/**
 * @param {Round} before @param {Round} round @param {Hand} hand
 * @param {import("./sentences.js").Audience} audience
 * @returns {Cue[]}
 */
function cuesOf(before, round, hand, audience) {
  const events = round.history.slice(before.history.length);
  const gap = Math.min(STAGGER_MS, LONGEST_MS / events.length);
  const cues = events.flatMap((event, index) => {
    const at = index * gap;
    const announced = event.passed || (event.do === "draw" && !events[index + 1]?.passed);
    return [
      ...(event.do === "play" ? [tileCue(event, hand, at)] : []),
      ...(event.do === "draw" ? [drawCue(event, at)] : []),
      ...(announced ? [wordCue(event, at)] : []),
      ...(event.marker === undefined ? [] : [markerCue(event, at + STAGGER_MS)]),
    ];
  });
  const landed = (events.length - 1) * gap + LANDING_MS;
  if (playsIn(events).some(({ seat }) => round.hand_sizes[seat] === 1) && !round.over)
    cues.push({ sound: "last_tile", at: landed + STAGGER_MS });
  const [out] = round.gone_out.slice(before.gone_out.length);
  const board = document.querySelector(".board")?.getBoundingClientRect();
  if (out !== undefined) {
    const at = Math.min(landed, 2 * LANDING_MS);
    cues.push({
      sound: "out",
      at,
      show: board && (() => motion.goOut(board, out, outInWords(audience, out), at)),
    });
  }
  return cues;
}

/** @param {Play} play @param {Hand} hand @param {number} at @returns {Cue} */
function tileCue({ tile, seat, train }, hand, at) {
  const laid = onBoard(`[data-laid="${tile}"]`);
  const [to, from] = [laid?.getBoundingClientRect(), hand.get(tile) ?? plateOf(seat)];
  const ends = document.querySelectorAll(`.board [data-place="${train}/${tile}"] > *`);
  const stack = onBoard(`[data-folded~="${tile}"]`);
  const double = isDouble(tile);
  function show() {
    if (from !== "drafted") for (const end of ends) motion.appear(end, at + LANDING_MS);
    const pressed = laid ?? stack;
    if (laid && to && from instanceof DOMRect) motion.land(laid, to, from, double, at);
    else if (pressed) motion.press(pressed, at + LANDING_MS - STAGGER_MS);
    if (double && to) motion.ripple(to, at + LANDING_MS);
  }
  return {
    sound: double ? "double" : "tile",
    at: at + (motion.reducedMotion.matches ? 0 : LANDING_MS),
    show,
  };
}

/** @param {GameEvent} event @param {number} at @returns {Cue} */
function drawCue({ seat }, at) {
  const [yard, plate] = [onBoard(".pile")?.getBoundingClientRect(), plateOf(seat)];
  return { at, show: yard && plate && (() => motion.carry(yard, plate, 0.7 * plate.height, at)) };
}

/** @param {GameEvent} event @param {number} at @returns {Cue} */
function wordCue({ seat, passed }, at) {
  const plate = plateOf(seat);
  const show = plate && (() => motion.bubble(plate, t(passed ? "moment.pass" : "moment.draw"), at));
  return { sound: passed ? "pass" : "draw", at, show };
}

/** @param {GameEvent} event @param {number} at @returns {Cue} */
function markerCue({ seat, marker: goesOn }, at) {
  const [marker, plate] = [onBoard(`[data-plate="${seat}"] .marker`), plateOf(seat)];
  return goesOn
    ? { sound: "marker_on", at, show: () => marker && motion.rollIn(marker, at) }
    : { sound: "marker_off", at, show: () => plate && motion.rollAway(seat, plate, at) };
}

/** The deal, the search for the engine and its laying. A tap or a move cuts it short. @param {{round: Round, rules: Rules, audience: import("./sentences.js").Audience}} props */
export function Deal({ round, rules, audience }) {
  const timeUp = useAfter(round.index, CAPTION_MS);
  const [touchedIn, setTouchedIn] = useState(-1);
  const shown = !timeUp && touchedIn !== round.index && !round.history.length && !round.over;
  useEffect(() => {
    if (!shown) return;
    const listening = new AbortController();
    for (const type of ["pointerdown", "keydown"])
      addEventListener(type, () => setTouchedIn(round.index), { signal: listening.signal });
    const animations = motion.reducedMotion.matches || document.hidden ? [] : deal(round, rules.hand);
    return () => {
      listening.abort();
      for (const animation of animations) animation.finish();
    };
  }, [round.index, shown]);
  return (
    shown &&
    h(
      "p",
      { class: "deal-card", "aria-hidden": "true" },
      h("strong", null, t("round.of", { round: round.index + 1, rounds: rules.rounds })),
      ` ${t("round.dealt", { count: rules.hand })} ${dealInWords(audience, round)}`,
    )
  );
}

/** @param {Round} round @param {number} hand @returns {Animation[]} */
function deal({ searched, starter, engine_rule: engineRule }, hand) {
  const find = (/** @type {string} */ selector) => document.querySelector(`.board ${selector}`);
  const [yard, engine] = [find(".pile")?.getBoundingClientRect(), find("[data-engine]")];
  const plates = searched.flatMap((_, seat) => find(`[data-plate="${seat}"]`)?.getBoundingClientRect() ?? []);
  if (!yard || !engine || plates.length < searched.length) return [];
  const station = engine.getBoundingClientRect();
  const size = Math.max(station.width / 2, 30);

  // An engine that was set aside is laid before the deal.
  const laidFirst = engineRule === "set-aside";
  const start = laidFirst ? motion.FLIGHT_MS / 2 : 0;
  const dealt = Math.min(hand, MOST_DEALT) * plates.length;
  const searchAt = start + DEALING_MS + motion.CARRY_MS;
  const laps = Math.min(Math.max(...searched), MOST_DRAWN);
  const engineAt = laidFirst ? 0 : searchAt + laps * DRAW_MS;
  return [
    motion.land(engine, station, laidFirst ? yard : plates[starter], true, engineAt),
    ...range(dealt).map((index) =>
      motion.carry(yard, plates[index % plates.length], size, start + (index * DEALING_MS) / dealt),
    ),
    ...[...document.querySelectorAll(".board .count")].map((rack) =>
      motion.appear(rack, start + motion.CARRY_MS),
    ),
    // Everyone draws at the same moment.
    ...range(laps).flatMap((lap) =>
      plates.flatMap((plate, seat) =>
        searched[seat] > lap ? motion.carry(yard, plate, size, searchAt + lap * DRAW_MS) : [],
      ),
    ),
    ...[...document.querySelectorAll(".board .end-face")].map((end) =>
      motion.appear(end, engineAt + motion.FLIGHT_MS),
    ),
  ];
}
