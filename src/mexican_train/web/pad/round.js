/** One round of a pad: a row for each player, to type, tap or mark their score. */

import { t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { halves } from "../lib/tiles.js";
import { button, iconButton, note, typedIn } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { Tile } from "../ui/tile.js";
import { pickedTiles, TilePicker } from "../ui/tile-picker.js";

/** @typedef {{pad: PadView, round: number, outbox: import("./outbox.js").Outbox}} Props */

/** @param {Props & {turnTo: (round: number) => void}} props */
export function PadRound({ pad, round, outbox, turnTo }) {
  const entries = pad.entries[round];
  const engine = pad.engines[round];
  const missing = entries.filter((entry, seat) => !entry && !outbox.at(round, seat)).length;
  const last = round === pad.entries.length - 1;
  const blocked = entries.every((entry) => entry && !entry.out);
  return h(
    "section",
    { class: "card stack pad-round no-print" },
    h(
      "div",
      { class: "round-picker" },
      iconButton("back", t("pad.previous"), () => turnTo(round - 1), { disabled: round === 0 }),
      h("h2", { "aria-live": "polite" }, t("round.of", { round: round + 1, rounds: pad.entries.length })),
      iconButton("next", t("pad.next"), () => turnTo(round + 1), { disabled: last }),
    ),
    h(
      "p",
      { class: "figure felt" },
      h(Tile, { numbers: halves(engine) }),
      h(
        "span",
        null,
        t("round.engine", { tile: engine }),
        h("br", null),
        t("pad.deal", { count: pad.rules.hand }),
      ),
    ),
    pad.can_write && note(t("pad.how")),
    h(
      "ul",
      { class: "pad-rows" },
      pad.names.map((_, seat) => h(ScoreRow, { key: `${round} ${seat}`, pad, round, outbox, seat })),
    ),
    h(
      "p",
      { role: "status", class: "note" },
      missing ? t("pad.missing", { count: missing }) : blocked ? t("pad.blocked") : t("pad.complete"),
    ),
    !missing &&
      !last &&
      button(t("pad.next"), () => turnTo(round + 1), {
        kind: "primary big",
        icon: "next",
        name: "next-round",
      }),
  );
}

/** @param {Props & {seat: number}} props */
function ScoreRow({ pad, round, outbox, seat }) {
  const [typing, setTyping] = useState(/** @type {string | null} */ (null));
  const [counting, setCounting] = useState(false);
  const name = pad.names[seat];
  const entry = pad.entries[round][seat];
  const letter = outbox.at(round, seat);
  const shown = letter?.shown ?? String(entry?.score ?? "");
  const out = letter ? Boolean(letter.body.out) : Boolean(entry?.out);
  const state = letter?.problem
    ? "questioned"
    : letter?.delayed && !letter.version
      ? "unsent"
      : out
        ? "out"
        : "";
  /** @param {import("./outbox.js").Writing} writing @param {string} text */
  const write = (writing, text) => outbox.write(round, seat, writing, text);

  /** @param {Event} event */
  function save(event) {
    const text = typedIn(event).trim();
    if (typing !== null && text !== shown) write(text ? { score: text } : { clear: true }, text);
    setTyping(null);
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.key !== "Enter") return;
    const field = /** @type {HTMLInputElement} */ (event.currentTarget);
    const next = field.closest("li")?.nextElementSibling?.querySelector("input");
    if (next) next.focus();
    else field.blur();
  }

  const label = h(
    "span",
    { class: "pad-name" },
    h("bdi", null, name),
    state && h("small", { class: state }, t(state === "out" ? "went_out" : `pad.${state}`)),
  );
  if (!pad.can_write) return h("li", null, label, h("strong", null, shown || "–"));
  return h(
    "li",
    { "data-seat": seat },
    label,
    h("input", {
      value: typing ?? shown,
      // The telephone keypad is the only one with both digits and a plus.
      inputMode: "tel",
      enterKeyHint: "next",
      autocomplete: "off",
      "aria-label": t("pad.score_of", { name }),
      "aria-invalid": Boolean(letter?.problem),
      onFocus: (/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.currentTarget).select(),
      onInput: (/** @type {Event} */ event) => setTyping(typedIn(event)),
      onBlur: save,
      onKeyDown,
    }),
    iconButton("tile", t("pad.count_for", { name }), () => setCounting(true), { name: "count" }),
    iconButton(
      "flag",
      t("pad.out_for", { name }),
      () => (out ? unflag(pad, outbox, round, seat) : write({ out: true }, "0")),
      { pressed: out, name: "out" },
    ),
    counting &&
      h(Counter, {
        pad,
        name,
        initial: letter?.body.tiles?.split(" ") ?? entry?.tiles ?? [],
        write,
        close: () => setCounting(false),
      }),
  );
}

/** Take the flag away, and put back any score that it replaced. @param {PadView} pad @param {Props["outbox"]} outbox @param {number} round @param {number} seat */
export function unflag(pad, outbox, round, seat) {
  const last = pad.corrections.filter((it) => it.round === round && it.seat === seat && !it.undone).pop();
  if (!last?.after?.out) return outbox.write(round, seat, { clear: true }, "");
  const { score, tiles } = last.before;
  outbox.write(
    round,
    seat,
    { ...(tiles.length ? { tiles: tiles.join(" ") } : { score: `${score}` }), confirmed: true },
    `${score}`,
  );
}

/** @param {{pad: PadView, name: string, initial: string[], write: (writing: {tiles: string}, shown: string) => void, close: () => void}} props */
function Counter({ pad, name, initial, write, close }) {
  const [tiles, setTiles] = useState(initial);
  const total = tiles.reduce((sum, tile) => sum + pad.tile_scores[tile], 0);
  function save() {
    write({ tiles: tiles.join(" ") }, String(total));
    close();
  }
  return h(
    Dialog,
    { title: t("pad.count_for", { name }), close },
    h(TilePicker, { highest: pad.rules.set, tiles, change: setTiles }),
    pickedTiles(tiles, setTiles),
    button(t("pad.save_points", { count: total }), save, {
      kind: "primary big",
      disabled: !tiles.length,
      name: "save-tiles",
    }),
  );
}
