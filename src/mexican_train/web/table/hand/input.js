/** The ways to play other than tapping: dragging a tile, and the keyboard. */

import { useLayoutEffect, useRef } from "../../lib/preact.js";

const START_PX = 10;
/** A finger that strays no further than this has made a shaky tap, and no drag. */
const SHAKE_PX = 22;
const REACH_PX = 18;
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/**
 * @typedef {object} Handlers
 * @property {boolean} sidewaysOnly A finger that sets off up or down is scrolling.
 * @property {() => void} start
 * @property {() => void} tap
 * @property {(place: string) => void} toEnd
 * @property {(tile: string) => void} toRack
 * @property {() => void} toNowhere
 */

// A drag may or may not end in a click, which must not count as one more tap.
let justDropped = false;
addEventListener(
  "pointerdown",
  () => {
    justDropped = false;
  },
  true,
);
addEventListener("click", (event) => justDropped && event.detail > 0 && event.stopPropagation(), true);

/**
 * Drags a tile to an open end, or to another place in the rack.
 * @param {PointerEvent} down @param {Handlers} on
 */
export function beginDrag(down, on) {
  const source = /** @type {HTMLElement} */ (down.currentTarget);
  if (down.button !== 0 || !down.isPrimary) return;
  /** @type {HTMLElement | null} */
  let ghost = null;
  let furthest = 0;
  const listening = new AbortController();
  const options = { signal: listening.signal };

  /** @param {PointerEvent} event */
  function follow(event) {
    const [across, along] = [event.clientX - down.clientX, event.clientY - down.clientY].map(Math.abs);
    furthest = Math.max(furthest, Math.hypot(across, along));
    if (!ghost) {
      if (furthest < START_PX) return;
      if (on.sidewaysOnly && down.pointerType !== "mouse" && along >= across) return stop();
      ghost = document.createElement("div");
      ghost.className = "dragged";
      ghost.style.width = `${source.offsetWidth}px`;
      ghost.append(/** @type {Element} */ (source.querySelector(".tile")).cloneNode(true));
      document.body.append(ghost);
      on.start();
    }
    ghost.style.left = `${event.clientX}px`;
    ghost.style.top = `${event.clientY}px`;
  }

  /** @param {PointerEvent} event */
  function drop(event) {
    stop();
    if (!ghost) return;
    justDropped = true;
    if (furthest <= SHAKE_PX) return on.tap();
    const end = nearest(".end.fits", event, REACH_PX) ?? nearest("[data-place]", event, 0);
    const neighbour = nearest("[data-hand-tile]", event, 4);
    if (neighbour?.dataset.handTile) on.toRack(neighbour.dataset.handTile);
    else if (end?.dataset.place) on.toEnd(end.dataset.place);
    else on.toNowhere();
  }

  function cancel() {
    stop();
    if (ghost) on.toNowhere();
  }

  function stop() {
    listening.abort();
    ghost?.remove();
  }

  addEventListener("pointermove", follow, options);
  addEventListener("pointerup", drop, options);
  addEventListener("pointercancel", cancel, options);
}

/** @param {string} selector @param {PointerEvent} at @param {number} reach In pixels beyond its edge. */
function nearest(selector, { clientX: x, clientY: y }, reach) {
  /** @param {HTMLElement} element */
  function distance(element) {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
  }
  const found = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))];
  // What is scrolled out of its frame is not under the finger, wherever its box lies.
  const under = document.elementFromPoint(x, y);
  return found
    .filter((element) => distance(element) <= reach && element.closest(".hand, .board")?.contains(under))
    .sort((one, other) => distance(one) - distance(other))[0];
}

let byKeyboard = false;

/** The style sheet draws a tile's focus ring only for keyboard users. @param {boolean} used */
function noteKeyboard(used) {
  byKeyboard = used;
  document.documentElement.toggleAttribute("data-keyboard", used);
}

addEventListener("keydown", () => noteKeyboard(true));
// A screen reader sends no keys, only a click with no pointer behind it.
addEventListener("click", (event) => noteKeyboard(event.detail === 0));
addEventListener("pointerdown", () => noteKeyboard(false));

/** @param {string[]} selectors The first that matches gets the focus. */
function focusFirst(...selectors) {
  const found = selectors.map((selector) => document.querySelector(selector)).find(Boolean);
  if (found instanceof HTMLElement) found.focus({ preventScroll: !byKeyboard });
}

/** Gives the focus to a playable tile when the turn comes, and to Deal at a round's end. @param {Cue} cue */
function useCuedFocus(cue) {
  const answered = useRef(/** @type {Cue} */ (null));
  // After every render, since it waits for a sheet to close, and never takes the focus from someone typing.
  useLayoutEffect(() => {
    if (cue === answered.current) return;
    if (cue && (document.querySelector("dialog[open]") || document.activeElement?.matches("input, textarea")))
      return;
    answered.current = cue;
    if (cue === "deal") focusFirst("[data-action=deal]");
    else if (cue)
      focusFirst(
        ".hand-tile.playable[aria-pressed=true]",
        ".hand-tile.playable",
        ".toolbar > .primary:enabled",
      );
  });
}

/** @typedef {"turn" | "deal" | null} Cue What the table is waiting for from this player. */

/** @param {import("./player.js").Player} player @param {string} moment Changes whenever there is something new to do. @param {Cue} cue */
export function useKeyboard({ finger, reorder, sorting }, moment, cue) {
  const lastChosen = useRef(finger.tile);
  useLayoutEffect(() => {
    const justChosen = finger.tile !== null && finger.tile !== lastChosen.current;
    lastChosen.current = finger.tile;
    if (!byKeyboard || document.querySelector("dialog[open]")) return;
    const focused = document.activeElement;
    const lost = !focused || focused === document.body || focused.matches(":disabled");
    const idle = lost || focused.matches(".end:not(.fits), .hand-tile:not(.playable)");
    const next = [".hand-tile.playable", ".game .primary:enabled"];
    if (justChosen && !sorting) focusFirst(".end.fits");
    else if (lost) focusFirst(...next, ".hand-tile", ".tray .button", ".banner .button");
    else if (idle && !finger.tile) focusFirst(...next);
  }, [finger.tile, moment, sorting]);
  useCuedFocus(cue);

  /** @param {KeyboardEvent} event */
  return (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (target.closest("dialog")) return;
    if (event.key === "Escape" && finger.tile) {
      focusFirst(`[data-hand-tile="${finger.tile}"]`);
      finger.release();
    }
    const step = STEPS[event.key];
    const kind = [".hand-tile", ".end.fits"].find((selector) => target.matches(selector));
    if (!step || !kind || event.altKey || event.metaKey) return;
    event.preventDefault();
    const all = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(kind))];
    const place = all.indexOf(target) + step;
    if (event.shiftKey && target.dataset.handTile) {
      reorder(target.dataset.handTile, place);
      requestAnimationFrame(() => target.focus());
    } else {
      all[(place + all.length) % all.length].focus();
    }
  };
}
