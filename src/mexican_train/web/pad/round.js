/** Entering one round of a pad: its engine, its deal, and a row for each player's score. */

import { useAttempt } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useEffect, useLayoutEffect, useRef, useState } from "../lib/preact.js";
import { halves } from "../lib/tiles.js";
import { button, errorLine, iconButton, note, row, typedIn } from "../ui/controls.js";
import { signed } from "../ui/scores.js";
import { Tile } from "../ui/tile.js";
import { Question } from "./commands.js";
import { missingIn, openRound } from "./current-round.js";
import { whoStarts } from "./details.js";
import { basisAt, cellAt, finishEditing, pendingAt, pendingFor, valueIn, write } from "./outbox.js";

/**
 * @param {object} props
 * @param {PadView} props.pad
 * @param {number} props.round
 * @param {(round: number) => void} props.turnTo
 * @param {() => void} props.stay Keeps the page on this round.
 * @param {(round: number, seat: number) => void} props.fix
 * @param {import("./commands.js").Send} props.send
 * @param {() => void} props.openPlayers
 * @param {() => void} props.openBonus
 * @param {ReturnType<typeof import("./counter.js").useCounter>} props.counting
 */
export function PadRound({ pad, round, turnTo, stay, fix, send, openPlayers, openBonus, counting }) {
  const { attempt, error } = useAttempt();
  const { startCounting, photograph } = counting;
  const skipped = pad.skipped.includes(round);
  const untouched = pad.entries[round].every((entry) => !entry || entry.absent);
  const next = missingIn(pad, round).length ? undefined : openRound(pad, round);
  const rounds = pad.entries.length;

  /** @param {number} seat */
  function scoreRow(seat) {
    const count = () => startCounting(round, seat);
    const camera = photograph && (() => photograph(round, seat));
    return h(ScoreRow, { key: `${round} ${seat}`, pad, round, seat, stay, count, camera, fix });
  }

  function toggleSkipped() {
    stay();
    attempt(() => send("skip", { round, skipped: !skipped }));
  }

  return h(
    "section",
    { class: "card stack pad-round no-print" },
    h(
      "div",
      { class: "round-picker" },
      iconButton("back", t("pad.previous"), () => turnTo(round - 1), { disabled: round === 0 }),
      h("h2", { "aria-live": "polite" }, t("round.of", { round: round + 1, rounds })),
      iconButton("next", t("pad.next"), () => turnTo(round + 1), { disabled: round === rounds - 1 }),
    ),
    engineAndDeal(pad, round),
    pad.can_write && !skipped && note(pad.rules.finish === "lap" ? t("pad.how.lap") : t("pad.how")),
    !skipped &&
      h(
        "ul",
        { class: "pad-rows" },
        pad.names.map((_, seat) => scoreRow(seat)),
      ),
    h("p", { role: "status", class: "note" }, progress(pad, round)),
    next !== undefined &&
      button(wayTo(next, round), () => turnTo(next), {
        kind: "primary big",
        icon: next > round ? "next" : "back",
        name: "next-round",
      }),
    pad.can_write &&
      row(
        !skipped && button(t("pad.players"), openPlayers, { icon: "people", name: "players" }),
        !skipped && button(t("pad.bonus"), openBonus, { icon: "plus", name: "bonus" }),
        untouched && button(skipped ? t("pad.unskip") : t("pad.skip"), toggleSkipped, { name: "skip" }),
      ),
    errorLine(error),
  );
}

/** @param {number} next @param {number} round */
function wayTo(next, round) {
  if (next === round + 1) return t("pad.next");
  return t(next > round ? "pad.on_to" : "pad.back_to", { round: next + 1 });
}

/** @param {PadView} pad @param {number} round */
function engineAndDeal(pad, round) {
  const { engines, deals, skipped } = pad;
  const engine = engines[round];
  return h(
    "p",
    { class: "figure felt" },
    engine && h(Tile, { numbers: halves(engine) }),
    h(
      "span",
      null,
      engine ? t("round.engine", { tile: engine }) : t("pad.engine_highest"),
      !skipped.includes(round) && [
        h("br", null),
        t("pad.deal", { count: deals[round] }),
        h("br", null),
        whoStarts(pad, round),
      ],
    ),
  );
}

/** @param {PadView} pad @param {number} round */
function progress(pad, round) {
  if (pad.skipped.includes(round)) return t("pad.is_skipped");
  const missing = missingIn(pad, round).length;
  if (missing) return t("pad.missing", { count: missing });
  if (pendingFor(pad).some(({ body }) => body.round === round)) return t("pad.not_all_saved");
  if (pad.entries[round].some((entry) => entry?.out)) return t("pad.complete");
  return t(pad.can_write ? "pad.no_flag.how" : "pad.no_flag");
}

/**
 * @param {object} props
 * @param {PadView} props.pad
 * @param {number} props.round
 * @param {number} props.seat
 * @param {() => void} props.stay Keeps the page on this round.
 * @param {() => void} props.count
 * @param {(() => void) | null} props.camera
 * @param {(round: number, seat: number) => void} props.fix
 */
function ScoreRow({ pad, round, seat, stay, count, camera, fix }) {
  const name = pad.names[seat];
  const { pending, out, absent, shown, bonus } = cellAt(pad, round, seat);
  const besides = bonus + (out ? pad.out_bonus : 0);
  const offer = pad.offers.find((it) => it.round === round && it.seat === seat);
  const states = [
    pending?.problem && h("small", { class: "questioned" }, t("pad.questioned")),
    pending?.delayed && !pending.version && h("small", { class: "unsent" }, t("pad.unsent")),
    offer && !pending && h("small", null, t("pad.offer.waiting", { count: offer.entry.score })),
    out && h("small", null, t("went_out")),
    absent && h("small", null, t("scores.missed")),
  ];
  const label = h(
    "span",
    { class: "pad-name" },
    h("bdi", null, name),
    states.find(Boolean),
    besides !== 0 &&
      h(
        "small",
        { class: "pad-bonus" },
        t(besides < 0 ? "pad.is_bonus" : "pad.is_penalty", { bonus: signed(besides) }),
      ),
  );

  /** On iOS a tap on a button leaves the focus in the box. @param {() => void} action */
  const afterTyping = (action) => () => {
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    // A watcher's count names its own round, so their page need not stay on this one.
    if (pad.can_write) stay();
    action();
  };

  const counting = [
    camera && iconButton("camera", t("pad.photo_for", { name }), afterTyping(camera), { name: "photo" }),
    iconButton("tile", t("pad.count_for", { name }), afterTyping(count), { name: "count" }),
  ];
  if (!pad.can_write) {
    const controls = h("div", { class: "pad-controls" }, counting);
    return h("li", { "data-seat": seat }, label, h("strong", null, shown || "–"), controls);
  }

  function toggleFlag() {
    if (!out) {
      const { score, tiles } = pending?.body ?? {};
      const under = score || tiles ? { writing: { score, tiles }, shown } : undefined;
      write(pad, round, seat, { out: true }, { shown: "0", under });
    } else if (pending?.under) {
      write(pad, round, seat, pending.under.writing, { shown: pending.under.shown });
    } else {
      write(pad, round, seat, { not_out: true }, { shown: beforeTheFlag(pad, round, seat) });
    }
  }

  return h(
    "li",
    { "data-seat": seat, class: absent ? "absent" : "" },
    label,
    h(
      "div",
      { class: "pad-controls" },
      h(ScoreField, { pad, round, seat, shown, absent, stay }),
      counting,
      iconButton("flag", t("pad.out_for", { name }), afterTyping(toggleFlag), { pressed: out, name: "out" }),
    ),
    pending?.problem && h(Question, { key: pending.body.id, pad, pending, fix }),
  );
}

/** The score that the "went out" flag replaced, to show until the server has restored it. @param {PadView} pad @param {number} round @param {number} seat */
function beforeTheFlag(pad, round, seat) {
  const last = pad.corrections.filter((it) => it.round === round && it.seat === seat && !it.undone).pop();
  const now = pad.entries[round][seat];
  const before = now?.out ? last?.after?.out && last.before : now;
  return before && !before.absent ? `${before.score}` : "";
}

/**
 * The box for a score. Every keystroke is stored on the device, and leaving the box sends it.
 * @param {{pad: PadView, round: number, seat: number, shown: string, absent: boolean, stay: () => void}} props
 */
function ScoreField({ pad, round, seat, shown, absent, stay }) {
  const [typing, setTyping] = useState(/** @type {string | null} */ (null));
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  // What the cell held when the box got the focus. The typist has not seen a score that arrives later.
  const basis = useRef(basisAt(pad, round, seat));
  const focusingClick = useRef(false);
  const focused = () => document.activeElement === field.current;

  useEffect(() => () => finishEditing(pad.code), []);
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
    basis.current = write(pad, round, seat, writing, { shown: text, editing: true, blank }, basis.current);
  }

  function onBlur() {
    setTyping(null);
    finishEditing(pad.code);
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
    "aria-invalid": Boolean(pendingAt(pad, round, seat)?.problem),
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
