/**
 * A control that has just taken another's place ignores taps for a moment, on every screen.
 *
 * A control counts as new if its element or its meaning has changed. Its meaning is its `data-meaning`, or else
 * its words. A new control is "settling": it has `pointer-events: none`, so a test driver waits for it too. A
 * harmless control settles only if it appears right under a tap. Keys and scripts are never blocked.
 */

const SETTLE_MS = 500;
const DOUBLE_TAP_PIXELS = 80;
const CONTROLS = "button, a[href], summary, label, [role=button], input[data-meaning]";
/** A stray tap on these costs nothing. */
const HARMLESS = "header, [data-harmless]";
/** A second tap lands near the first, not on it. These are offsets in pixels, beginning with the tap itself. */
const AROUND = [0, -14, 14].flatMap((across) => [0, -14, 14].map((down) => [across, down]));

/** @typedef {{control: Element, meaning: string}} Snapshot */

/** Each settling control, with the timer that unblocks it. @type {Map<Element, number>} */
const settling = new Map();
/** Where each control was after the last change to the page. @type {(Snapshot & {box: DOMRect})[]} */
let layout = [];
/** The last tap that counted, and what lay around it. @type {{x: number, y: number, saw: (Snapshot | null)[]} | null} */
let tap = null;
let actedAt = Number.NEGATIVE_INFINITY;
let pressIgnored = false;
let secondTap = false;

/** @param {Element} control @returns {Snapshot} */
function snapshot(control) {
  const words = () => ["data-action", "href", "aria-label"].map((name) => control.getAttribute(name));
  const text = control instanceof HTMLDialogElement ? "" : control.textContent;
  return { control, meaning: control.getAttribute("data-meaning") ?? [...words(), text].join() };
}

/** @param {Snapshot | null} one @param {Snapshot | null} other */
function same(one, other) {
  return one?.control === other?.control && one?.meaning === other?.meaning;
}

/** Whether a tap on it does anything. One on a text field's label only focuses the field. @param {Element} element */
function acts(element) {
  return !(element instanceof HTMLLabelElement) || element.control?.matches("[type=radio], [type=checkbox]");
}

/** The control at a point, settling or not. A dialog's backdrop is one: it closes the dialog. @param {number} x @param {number} y */
function controlAt(x, y) {
  for (const control of settling.keys()) control.removeAttribute("data-settling");
  const top = document.elementFromPoint(x, y);
  for (const control of settling.keys()) control.setAttribute("data-settling", "");
  const control = top instanceof HTMLDialogElement ? top : top?.closest(CONTROLS);
  return control && acts(control) ? snapshot(control) : null;
}

/** @param {{x: number, y: number}} point */
function controlsAround({ x, y }) {
  return AROUND.map(([across, down]) => controlAt(x + across, y + down));
}

/** @param {Element} control */
function block(control) {
  unblock(control);
  control.setAttribute("data-settling", "");
  settling.set(control, setTimeout(unblock, SETTLE_MS, control));
}

/** @param {Element} control */
function unblock(control) {
  clearTimeout(settling.get(control));
  settling.delete(control);
  control.removeAttribute("data-settling");
}

function measure() {
  const controls = [...document.querySelectorAll(CONTROLS)].filter(acts);
  layout = controls.map((control) => ({ ...snapshot(control), box: control.getBoundingClientRect() }));
}

/** @param {DOMRect} box @param {DOMRect} other */
function holdsCentreOf(box, other) {
  const [x, y] = [other.x + other.width / 2, other.y + other.height / 2];
  return box.left < x && x < box.right && box.top < y && y < box.bottom;
}

function justActed() {
  return performance.now() - actedAt < SETTLE_MS;
}

/** After the player's own tap, only the controls that appear under the finger are guarded. */
function guardUnderFinger() {
  if (!tap || !justActed() || same(controlAt(tap.x, tap.y), tap.saw[0])) return;
  const before = tap.saw;
  tap.saw = controlsAround(tap);
  tap.saw.forEach((now, index) => {
    if (now && !same(now, before[index])) block(now.control);
  });
}

/** When the page changes by itself, any control that replaces another is guarded, as a tap may be on its way. */
function guardReplacements() {
  const before = layout;
  measure();
  if (justActed()) return;
  for (const now of layout.filter(({ control }) => !control.closest(HARMLESS))) {
    const replaced = before.filter(({ box }) => holdsCentreOf(box, now.box) || holdsCentreOf(now.box, box));
    if (replaced.length && !replaced.some((old) => same(old, now))) block(now.control);
  }
}

/** Stops a tap on a settling control, which flashes to show that the tap was ignored. @param {MouseEvent} event */
function refused(event) {
  const control = settling.size ? controlAt(event.clientX, event.clientY)?.control : undefined;
  if (!control || !settling.has(control)) return false;
  if (!(control instanceof HTMLDialogElement)) control.animate({ opacity: [0.4, 1] }, 200);
  return true;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {PointerEvent} event */
function onPress(event) {
  pressIgnored = event.isTrusted && refused(event);
  if (pressIgnored) return swallow(event);
  for (const control of settling.keys()) unblock(control);
  const point = { x: event.clientX, y: event.clientY };
  const near = tap && Math.hypot(point.x - tap.x, point.y - tap.y) < DOUBLE_TAP_PIXELS;
  secondTap = Boolean(near && justActed() && (tap?.saw[0] || secondTap));
  tap = { ...point, saw: controlsAround(point) };
  actedAt = performance.now();
}

/** Whether this tap is the second of a double tap on a control. For surfaces, such as the board, that are not guarded. */
export function isSecondTap() {
  return secondTap;
}

/** @param {MouseEvent} event */
function onClick(event) {
  const byPointer = event.isTrusted && event.detail > 0;
  if (byPointer && (pressIgnored || refused(event))) swallow(event);
  else actedAt = performance.now();
}

function onKey() {
  tap = null;
  actedAt = performance.now();
}

addEventListener("pointerdown", onPress, true);
addEventListener("mousedown", (event) => pressIgnored && swallow(event), true);
addEventListener("click", onClick, true);
addEventListener("keydown", onKey, true);
addEventListener("scroll", guardUnderFinger, true);
for (const type of ["scroll", "resize"]) addEventListener(type, measure, true);
addEventListener(
  "transitionend",
  ({ target }) =>
    target instanceof Element && (target.matches(CONTROLS) || target.querySelector(CONTROLS)) && measure(),
  true,
);
new MutationObserver((changes) => {
  // Measuring every control takes most of a slow phone's frame, and decoration moves none.
  if (changes.every(({ target }) => target instanceof Element && target.closest("[data-decoration]"))) return;
  guardUnderFinger();
  guardReplacements();
}).observe(document.body, {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["aria-label", "class", "data-action", "data-meaning", "hidden", "href", "open"],
});
