/** What has just happened at the table, as movement and sound. Each is left out for those who ask. */

import { t } from "../lib/i18n.js";
import { useLayoutEffect, useRef } from "../lib/preact.js";
import { sound } from "../lib/sound.js";
import { isDouble, playsIn } from "../lib/tiles.js";
import * as motion from "./motion.js";
import { outInWords } from "./sentences.js";

/** Between the tiles of an opening, or the players of a run of passes. */
const STAGGER_MS = 100;
/** However much has happened, it has all begun by then. */
const LONGEST_MS = 1400;
const LANDING_MS = motion.FLIGHT_MS * motion.TOUCHDOWN;
/** From a round's last move until its scores may take the board's place. */
export const ROUND_END_MS = LANDING_MS + motion.GOING_OUT_MS;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {{sound: import("../lib/sound.js").Sound, at: number, show?: () => void}} Cue */
/** @typedef {Map<string | undefined, DOMRect | "drafted">} Hand Where each tile was. A drafted one was on the board already. */

/** @param {Round | null} round @param {import("./sentences.js").Audience} audience */
export function useMoments(round, audience) {
  const seen = useRef(round);
  const hand = useRef(/** @type {Hand} */ (new Map()));
  // Measured while rendering, when the laid tile is still in the hand on the page.
  if (round?.history.length !== seen.current?.history.length) {
    const tiles = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-hand-tile]"));
    hand.current = new Map(
      [...tiles].map((tile) => [
        tile.dataset.handTile,
        tile.matches(".drafted") ? "drafted" : tile.getBoundingClientRect(),
      ]),
    );
  }

  useLayoutEffect(() => {
    const before = seen.current;
    seen.current = round;
    if (!round || round.index !== before?.index || document.hidden) return;
    // Everything is measured before anything is started, so the page is laid out once.
    for (const cue of cuesOf(before, round, hand.current, audience)) {
      sound(cue.sound, cue.at);
      if (!stillness.matches) cue.show?.();
    }
  }, [round?.index, round?.history.length]);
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
    const passes = event.passed || (event.do === "draw" && !events[index + 1]?.passed);
    return [
      ...(event.do === "play" ? [tileCue(event, hand, at)] : []),
      ...(passes ? [wordCue(event, at)] : []),
      ...(event.marker === undefined ? [] : [markerCue(event, at + 2 * STAGGER_MS)]),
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
      show: board && (() => motion.goOut(board, outInWords(audience, out), at)),
    });
  }
  return cues;
}

/** @param {Play} play @param {Hand} hand @param {number} at @returns {Cue} */
function tileCue({ tile, seat, train }, hand, at) {
  const laid = onBoard(`[data-laid="${tile}"]`);
  const [to, from] = [laid?.getBoundingClientRect(), hand.get(tile) ?? plateOf(seat)];
  const ends = document.querySelectorAll(`.board [data-place="${train}/${tile}"] > *`);
  const stack = onBoard(`[data-plate="${train}"]`)?.closest("[role=group]")?.querySelector(".earlier");
  const double = isDouble(tile);
  function show() {
    if (from !== "drafted") for (const end of ends) motion.appear(end, at + LANDING_MS);
    const pressed = laid ?? stack;
    if (laid && to && from instanceof DOMRect) motion.land(laid, to, from, double, at);
    else if (pressed) motion.press(pressed, at + LANDING_MS - STAGGER_MS);
    if (double && to) motion.ripple(to, at + LANDING_MS);
  }
  return { sound: double ? "double" : "tile", at: at + (stillness.matches ? 0 : LANDING_MS), show };
}

/** @param {GameEvent} event @param {number} at @returns {Cue} */
function wordCue({ seat, passed }, at) {
  const plate = plateOf(seat);
  const show = plate && (() => motion.bubble(plate, t(passed ? "moment.pass" : "moment.draw"), at));
  return { sound: passed ? "pass" : "draw", at, show };
}

/** @param {GameEvent} event @param {number} at @returns {Cue} */
function markerCue({ seat, marker: goesOn }, at) {
  const [marker, plate] = [onBoard(`[data-plate="${seat}"] .locomotive`), plateOf(seat)];
  return goesOn
    ? { sound: "marker_on", at, show: () => marker && motion.rollIn(marker, at) }
    : { sound: "marker_off", at, show: () => plate && motion.rollAway(plate, at) };
}
