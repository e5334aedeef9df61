/**
 * How things move on the board. Only transform and opacity are animated, so the browser's compositor
 * does the work. Delays are in milliseconds.
 */

import { h, render } from "../lib/preact.js";
import { range } from "../lib/tiles.js";
import { icon, seatShape } from "../ui/icons.js";
import { marker } from "./parts.js";

export const FLIGHT_MS = 420;
/** The share of a flight after which the tile touches the table. */
export const TOUCHDOWN = 0.8;
export const CARRY_MS = 380;
export const GOING_OUT_MS = 1500;

/** How long a player's word stays, once it has popped up. */
const WORD_MS = 1100;

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** What is shown over the page goes here, where ui/taps.js need not look at it. */
const stage = document.body.appendChild(document.createElement("div"));
stage.dataset.decoration = "";

/** @param {DOMRect} box */
function centreOf({ x, y, width, height }) {
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * A tile is carried over its place, dropped, and settles. A double is turned crosswise on the way.
 * @param {Element} laid @param {DOMRect} to @param {DOMRect} from @param {boolean} turned @param {number} delay
 */
export function land(laid, to, from, turned, delay) {
  const [start, end] = [centreOf(from), centreOf(to)];
  /** @param {number} x @param {number} y @param {number} size @param {number} angle */
  const pose = (x, y, size, angle) =>
    // In shares of its own size, since the table's pixels are scaled.
    `translate(${(100 * x) / to.width}%, ${(100 * y) / to.height}%) scale(${size}) rotate(${angle}deg)`;
  return laid.animate(
    [
      {
        transform: pose(start.x - end.x, start.y - end.y, 0.8, turned ? -90 : -10),
        opacity: 0,
        easing: "cubic-bezier(.2, .6, .4, 1)",
      },
      { opacity: 1, offset: 0.1 },
      { transform: pose(0, -7, turned ? 1.6 : 1.3, -3), offset: 0.62, easing: "cubic-bezier(.6, 0, 1, .6)" },
      { transform: pose(0, 1, 0.95, 0), offset: TOUCHDOWN, easing: "ease-out" },
      { transform: pose(0, 0, 1, 0), opacity: 1 },
    ],
    { duration: FLIGHT_MS, delay, fill: "backwards" },
  );
}

/** A tile goes face down from the rail yard to a player. @param {DOMRect} yard @param {DOMRect} plate @param {number} length @param {number} delay */
export function carry(yard, plate, length, delay) {
  const [start, end] = [centreOf(yard), centreOf(plate)];
  const pose = (/** @type {number} */ share) =>
    `translate(${share * (end.x - start.x)}px, ${share * (end.y - start.y)}px) rotate(${90 * share}deg)`;
  const frames = { transform: [pose(0), pose(1)], opacity: [1, 1, 1, 1, 0.3] };
  const back = h("i", { style: { fontSize: `${length}px` } });
  return flash("carried", back, start, frames, { duration: CARRY_MS, delay, easing: "ease-out" });
}

/** A drafted tile is pressed home, or a fold takes one more. @param {Element} element @param {number} delay */
export function press(element, delay) {
  element.animate({ transform: ["none", "scale(1.25)", "scale(.95)", "none"] }, { duration: 220, delay });
}

/** An open end that a tile has just made, or a rack just dealt. @param {Element} element @param {number} delay */
export function appear(element, delay) {
  return element.animate(
    { opacity: [0, 1], transform: ["scale(.5)", "none"] },
    { duration: 160, delay, easing: "ease-out", fill: "backwards" },
  );
}

/** A marker rolls on to its plate. @param {Element} element @param {number} delay */
export function rollIn(element, delay) {
  element.animate(
    [
      { transform: "translateX(-160%) scale(2.2)", opacity: 0, easing: "ease-out" },
      { transform: "translateX(20%) scale(2) rotate(-8deg)", opacity: 1, offset: 0.6, easing: "ease-in" },
      { transform: "none", opacity: 1 },
    ],
    { duration: 420, delay, fill: "backwards" },
  );
}

/** A marker steams away from its plate. @param {number} seat @param {DOMRect} plate @param {number} delay */
export function rollAway(seat, plate, delay) {
  const transform = ["none", "translateX(40%) scale(1.6)", "translateX(350%) scale(1.6)"];
  flash(
    "departing",
    marker(seat),
    centreOf(plate),
    { transform, opacity: [1, 1, 0] },
    { duration: 450, delay },
  );
}

/** Rings spread from a double. @param {DOMRect} tile @param {number} delay */
export function ripple(tile, delay) {
  const size = `${Math.max(tile.width, tile.height)}px`;
  const ring = h("i", { style: { width: size, height: size } });
  for (const later of [0, 70]) {
    const frames = { transform: ["scale(.5)", "scale(2.1)"], opacity: [1, 0] };
    flash("ripple", ring, centreOf(tile), frames, {
      duration: 300,
      delay: delay + later,
      easing: "ease-out",
    });
  }
}

/** A word from a player, over their plate's corner and clear of the ends. @param {DOMRect} plate @param {string} text @param {number} delay */
export function bubble(plate, text, delay) {
  const frames = { transform: ["scale(.4)", "scale(1.1)", "none"], opacity: [0, 1, 1] };
  const corner = { x: plate.right, y: plate.top - plate.height / 8 };
  flash("bubble", text, corner, frames, { duration: 200, delay }, WORD_MS);
}

/** A banner that says who went out crosses the board, through confetti. @param {DOMRect} board @param {number} seat @param {string} text @param {number} delay */
export function goOut(board, seat, text, delay) {
  const timing = { duration: GOING_OUT_MS, delay };
  const at = (/** @type {number} */ share) => `translateX(${share * board.width}px)`;
  for (const index of range(24)) {
    const [angle, reach] = [
      index * 2.4,
      (0.2 + (index % 5) * 0.07) * Math.min(board.width, 1.6 * board.height),
    ];
    /** @param {number} spread @param {number} fall */
    const thrown = (spread, fall) =>
      `translate(${Math.cos(angle) * reach * spread}px, ${(Math.sin(angle) * 0.7 + fall) * reach}px) rotate(${spread * spread * 90 * (index - 12)}deg)`;
    const transform = ["translate(0, 0) rotate(0deg)", thrown(1, -0.2), thrown(1.15, 0.3)];
    const frames = { transform, opacity: [1, 1, 0], easing: ["ease-out", "ease-in"] };
    flash(`confetti colour-${index % 4}`, null, centreOf(board), frames, timing);
  }
  const frames = {
    transform: [at(-0.6), at(-0.01), at(0.01), at(0.6)],
    opacity: [0, 1, 1, 0],
    offset: [0, 0.18, 0.86, 1],
    easing: ["ease-out", "linear", "ease-in"],
  };
  flash(
    "going-out",
    [seatShape(seat), h("strong", null, text), icon("flag")],
    centreOf(board),
    frames,
    timing,
  );
}

/**
 * Shows something over the page for one animation. Screen readers have the log instead.
 * @param {string} kind @param {Children} content @param {{x: number, y: number}} point
 * @param {PropertyIndexedKeyframes} frames @param {KeyframeAnimationOptions} timing @param {number} [stay] How long it then stays.
 */
function flash(kind, content, { x, y }, frames, timing, stay = 0) {
  const element = document.createElement("div");
  element.className = `flash ${kind}`;
  element.ariaHidden = "true";
  Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
  render(content, element);
  stage.append(element);
  if (stay) element.style.opacity = "1";
  const animation = element.animate(frames, { ...timing, fill: stay ? "backwards" : "none" });
  animation.onfinish = () => setTimeout(() => element.remove(), stay);
  return animation;
}
