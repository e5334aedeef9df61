/** Counting a hand, by taps or from a photograph. The tiles and the photograph outlive a reload. A watcher's count is an offer. */

import { api, problemOf } from "../lib/api.js";
import { useAttempt, useStored } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useRef, useState } from "../lib/preact.js";
import { button, errorLine, form, row, textField } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { useCamera } from "../ui/photo.js";
import { forgetPhoto, TileCounter } from "../ui/tile-counter.js";
import { readingButton } from "./commands.js";
import { basisAt, cellAt, pendingAt, write } from "./outbox.js";

/** @typedef {{round: number, seat: number, tiles: string[], basis: import("./outbox.js").Basis}} Count */

/** Render `counter`. @param {PadView} pad @param {() => void} offered A watcher has sent a count. */
export function useCounter(pad, offered) {
  const [count, setCount] = useStored(`counting:${pad.code}`, /** @type {Count | null} */ (null));
  const [taken, setTaken] = useState(/** @type {File | null} */ (null));
  /** @param {number} round @param {number} seat @returns {Count} */
  const blank = (round, seat) => ({ round, seat, tiles: [], basis: basisAt(pad, round, seat) });
  // The cell is noted when the camera opens, since the pad may reach another round meanwhile.
  const aimedAt = useRef(blank(0, 0));
  const camera = useCamera((file) => {
    setTaken(file);
    change(aimedAt.current);
  }, pad.rules.set);

  /** @param {Count | null} next */
  function change(next) {
    setCount(next);
    if (next) return;
    setTaken(null);
    forgetPhoto(photoKey(pad.code));
  }
  /** @param {number} round @param {number} seat */
  function startCounting(round, seat) {
    const pending = pendingAt(pad, round, seat);
    const tiles = (pending ? pending.body.tiles?.split(" ") : pad.entries[round][seat]?.tiles) ?? [];
    change({ ...blank(round, seat), tiles });
  }
  /** @param {number} round @param {number} seat */
  function photograph(round, seat) {
    aimedAt.current = blank(round, seat);
    camera.open?.();
  }
  // Its player has been taken off the pad.
  if (count && count.seat >= pad.names.length) change(null);
  return {
    startCounting,
    photograph: camera.open && photograph,
    counter: [
      camera.input,
      count && count.seat < pad.names.length && h(Counter, { pad, count, change, taken, offered }),
    ],
  };
}

/**
 * @param {object} props
 * @param {PadView} props.pad
 * @param {Count} props.count
 * @param {(count: Count | null) => void} props.change
 * @param {File | null} props.taken
 * @param {() => void} props.offered
 */
function Counter({ pad, count, change, taken, offered }) {
  const { round, seat, tiles, basis } = count;
  const { attempt, error } = useAttempt();
  const [typed, setTyped] = useState("");
  const [readings, setReadings] = useState(/** @type {import("./commands.js").Reading[]} */ ([]));
  const total = tiles.reduce((sum, tile) => sum + pad.tile_scores[tile], 0);
  const close = () => change(null);

  /** @param {import("./outbox.js").Writing} writing */
  const offer = (writing) =>
    attempt(async () => {
      try {
        await api(`/pads/${pad.code}/offers`, { body: { round, seat, ...writing } });
      } catch (refusal) {
        setReadings(/** @type {typeof readings} */ (problemOf(refusal).details.readings ?? []));
        throw refusal;
      }
      close();
      offered();
    });

  function confirm() {
    if (!pad.can_write) return offer({ tiles: tiles.join(" ") });
    write(pad, round, seat, { tiles: tiles.join(" ") }, { shown: `${total}` }, basis);
    close();
  }

  /** @param {string} text */
  function retype(text) {
    setTyped(text);
    setReadings([]);
  }

  const typing = !pad.can_write && !tiles.length;
  const footer = typing
    ? form(
        () => offer({ score: typed }),
        textField(t("pad.offer.type"), typed, retype, { inputMode: "tel", required: true }),
        errorLine(error),
        readings.length
          ? row(readings.map((reading) => readingButton(reading, offer)))
          : button(t("pad.offer.send"), null, { kind: "primary big", name: "send-offer" }),
      )
    : [
        errorLine(error),
        button(t(pad.can_write ? "pad.save_points" : "pad.offer.send_points", { count: total }), confirm, {
          kind: "primary big",
          disabled: !tiles.length,
          name: "save-tiles",
          meaning: "save",
        }),
      ];
  return h(
    Dialog,
    { title: t("pad.count_for", { name: pad.names[seat] }), subtitle: target(pad, count), footer, close },
    h(TileCounter, {
      highest: pad.rules.set,
      tiles,
      change: (picked) => change({ ...count, tiles: picked }),
      taken,
      storageKey: photoKey(pad.code),
    }),
  );
}

/** @param {string} code */
function photoKey(code) {
  return `photo:${code}`;
}

/** The round that a count is for, and what it would replace. @param {PadView} pad @param {Count} count */
function target(pad, { round, seat }) {
  const { shown, absent } = cellAt(pad, round, seat);
  const waiting = !pad.can_write && pad.offers.find((it) => it.round === round && it.seat === seat);
  const values = { round: round + 1, score: waiting ? waiting.entry.score : shown };
  if (waiting) return t("pad.count.replaces_offer", values);
  if (absent) return t("pad.count.missed", values);
  return t(shown ? "pad.count.replaces" : "pad.count.first", values);
}
