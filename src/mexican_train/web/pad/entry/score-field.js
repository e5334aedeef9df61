/** The box in which a score is typed. Every keystroke is kept on the device, and leaving the box sends it. */

import { t } from "../../lib/i18n.js";
import { h, useEffect, useLayoutEffect, useRef, useState } from "../../lib/preact.js";
import { typedIn } from "../../ui/controls.js";
import { basisAt, letterAt, release, valueIn, write } from "../outbox.js";

/** @param {{pad: PadView, round: number, seat: number, shown: string, absent: boolean, stay: () => void}} props */
export function ScoreField({ pad, round, seat, shown, absent, stay }) {
  const [typing, setTyping] = useState(/** @type {string | null} */ (null));
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  // From when the box was chosen: a score that arrives while the eyes are on the keys has not been seen.
  const basis = useRef(basisAt(pad, round, seat));
  const focusingClick = useRef(false);
  const focused = () => document.activeElement === field.current;

  useEffect(() => () => release(pad.code), []);
  useLayoutEffect(() => {
    if (typing === null && focused()) field.current?.select();
  }, [shown]);

  function begin() {
    if (typing === null) basis.current = basisAt(pad, round, seat);
    stay();
  }

  /** @param {Event} event */
  function onInput(event) {
    setTyping(typedIn(event));
    const text = typedIn(event).trim();
    const writing = text ? { score: text } : { clear: /** @type {const} */ (true) };
    const blank = !text && typeof valueIn(pad.entries[round][seat]) !== "number";
    basis.current = write(pad, round, seat, writing, { shown: text, held: true, blank }, basis.current);
  }

  function onBlur() {
    setTyping(null);
    release(pad.code);
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    const fields = [...(field.current?.closest("ul")?.querySelectorAll("input") ?? [])];
    const later = fields.slice(fields.indexOf(/** @type {HTMLInputElement} */ (field.current)) + 1);
    const next = later.find((other) => !other.closest(".absent"));
    if (next) next.focus();
    else field.current?.blur();
  }

  /** WebKit ends the click that focuses a box by undoing its selection. @param {MouseEvent} event */
  function onMouseUp(event) {
    if (!focusingClick.current) return;
    focusingClick.current = false;
    event.preventDefault();
    field.current?.select();
  }

  return h("input", {
    ref: field,
    value: typing ?? shown,
    placeholder: absent ? "–" : undefined,
    // The telephone keypad is the only one with both digits and a plus.
    inputMode: "tel",
    enterKeyHint: "next",
    autocomplete: "off",
    "data-meaning": `${round} ${seat}`,
    "aria-label": t("pad.score_of", { name: pad.names[seat] }),
    "aria-invalid": Boolean(letterAt(pad, round, seat)?.problem),
    onMouseDown() {
      focusingClick.current = !focused();
      begin();
    },
    onFocus() {
      field.current?.select();
      begin();
    },
    onMouseUp,
    onInput,
    onBlur,
    onKeyDown,
  });
}
