/** One player's row in a round: type their score, tap in their tiles, or mark that they went out. */

import { t } from "../../lib/i18n.js";
import { h } from "../../lib/preact.js";
import { iconButton } from "../../ui/controls.js";
import { letterAt, write } from "../outbox.js";
import { Question } from "./question.js";
import { ScoreField } from "./score-field.js";

/** A cell as this phone knows it. @param {PadView} pad @param {number} round @param {number} seat */
export function cellAt(pad, round, seat) {
  const [entry, letter] = [pad.entries[round][seat], letterAt(pad, round, seat)];
  const { out = false, absent = false } = letter?.body ?? entry ?? {};
  return { letter, out, absent, shown: letter?.shown ?? (entry && !absent ? `${entry.score}` : "") };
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
export function ScoreRow({ pad, round, seat, stay, count, camera, fix }) {
  const name = pad.names[seat];
  const { letter, out, absent, shown } = cellAt(pad, round, seat);
  const offer = pad.offers.find((it) => it.round === round && it.seat === seat);
  const states = [
    letter?.problem && h("small", { class: "questioned" }, t("pad.questioned")),
    letter?.delayed && !letter.version && h("small", { class: "unsent" }, t("pad.unsent")),
    offer && !letter && h("small", null, t("pad.offer.waiting", { count: offer.entry.score })),
    out && h("small", null, t("went_out")),
    absent && h("small", null, t("scores.missed")),
  ];
  const label = h("span", { class: "pad-name" }, h("bdi", null, name), states.find(Boolean));

  /** On iOS a tap on a button leaves the focus in the box. @param {() => void} action */
  const afterTyping = (action) => () => {
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    // A watcher's count carries its own round, and their page goes on following the game.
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
      const { score, tiles } = letter?.body ?? {};
      const under = score || tiles ? { writing: { score, tiles }, shown } : undefined;
      write(pad, round, seat, { out: true }, { shown: "0", under });
    } else if (letter?.under) {
      write(pad, round, seat, letter.under.writing, { shown: letter.under.shown });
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
    letter?.problem && h(Question, { key: letter.body.id, pad, letter, fix }),
  );
}

/** What to show until the server has put it back. @param {PadView} pad @param {number} round @param {number} seat */
function beforeTheFlag(pad, round, seat) {
  const last = pad.corrections.filter((it) => it.round === round && it.seat === seat && !it.undone).pop();
  const now = pad.entries[round][seat];
  const before = now?.out ? last?.after?.out && last.before : now;
  return before && !before.absent ? `${before.score}` : "";
}
