/** A pad's title and date, and its bonuses and penalties. */

import { POCKET } from "../lib/address.js";
import { dateOf, dayOf, secondsAt, t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { range } from "../lib/tiles.js";
import { button, choice, form, iconButton, note, select, textField } from "../ui/controls.js";
import { Dialog, FormDialog } from "../ui/dialog.js";
import { signed } from "../ui/scores.js";
import { spokenCode } from "../ui/share.js";
import { MOST_BONUS, outBonusField } from "./new-pad.js";
import { cellAt, writeBonus } from "./outbox.js";

/** @param {PadView} pad */
export function padTitle({ title, code }) {
  return title || (POCKET ? t("home.pad") : t("pad.title", { code: spokenCode(code) }));
}

/** @param {{date: string, created: number}} pad Or a club night. */
export function padDate({ date, created }) {
  return dateOf(date ? secondsAt(date) : created);
}

/** Who starts a round, in words. @param {PadView} pad @param {number} round */
export function whoStarts({ starters, names }, round) {
  const seat = starters[round];
  return seat === null ? t("pad.holder_starts") : t("pad.starts", { name: names[seat] });
}

/** The date, and the way to change it and the title. @param {{pad: PadView, send: import("./commands.js").Send}} props */
export function PadDetails({ pad, send }) {
  const [open, setOpen] = useState(false);
  const facts = [padDate(pad), pad.out_bonus && t("pad.out_bonus.is", { bonus: signed(pad.out_bonus) })];
  return h(
    "div",
    { class: "pad-details" },
    h("p", null, facts.filter(Boolean).join(" · ")),
    pad.can_write && iconButton("pencil", t("pad.details"), () => setOpen(true), { name: "details" }),
    open && h(DetailsDialog, { game: pad, send, close: () => setOpen(false) }),
  );
}

/**
 * For a club night too, which has no `out_bonus` to change.
 * @param {object} props
 * @param {{title: string, date: string, created: number, out_bonus?: number}} props.game
 * @param {(command: string, body: object) => Promise<unknown>} props.send
 * @param {() => void} props.close
 */
export function DetailsDialog({ game, send, close }) {
  const [replaces] = useState({ title: game.title, date: game.date, out_bonus: game.out_bonus });
  const [details, setDetails] = useState(replaces);
  /** @param {Partial<typeof details>} changes */
  const change = (changes) => setDetails({ ...details, ...changes });
  const [date, setDate] = useState(game.date || dayOf(game.created));
  const given = { ...details, date: date === dayOf(game.created) && !replaces.date ? "" : date };
  const save = () => send("details", { ...given, replaces });
  return h(
    FormDialog,
    { title: t("pad.details"), name: "save-details", save, close },
    textField(t("pad.details.title"), details.title, (title) => change({ title }), { name: "title" }),
    textField(t("csv.date"), date, setDate, { type: "date", min: "1970-01-01", max: "2099-12-31" }),
    details.out_bonus !== undefined &&
      outBonusField(details.out_bonus, (bonus) => change({ out_bonus: bonus })),
    details.out_bonus !== replaces.out_bonus && note(t("pad.out_bonus.every_round")),
  );
}

/** @param {{pad: PadView, round: number, close: () => void}} props */
export function BonusDialog({ pad, round, close }) {
  const scored = range(pad.names.length).filter((seat) => cellAt(pad, round, seat).shown);
  /** @param {number} seat */
  function formFor(seat) {
    const { bonus } = cellAt(pad, round, seat);
    return { seat, seen: bonus, sign: bonus > 0 ? 1 : -1, points: bonus ? `${Math.abs(bonus)}` : "" };
  }
  const [asked, setAsked] = useState(() => (scored.length ? formFor(scored[0]) : null));
  const title = t("pad.bonus.title", { round: round + 1 });
  if (!asked || asked.seat >= pad.names.length) return h(Dialog, { title, close }, note(t("error.no_score")));

  const { seat, seen, sign, points } = asked;
  /** @param {number} bonus */
  function save(bonus) {
    writeBonus(pad, round, seat, bonus, seen);
    close();
  }
  /** @type {[number, string][]} */
  const players = scored.map((each) => [each, `${pad.names[each]}: ${cellAt(pad, round, each).shown}`]);
  // The typed points carry over to the next player chosen, unless either player already has a bonus.
  const choose = (/** @type {number} */ next) =>
    setAsked(seen || formFor(next).seen ? formFor(next) : { ...asked, seat: next });
  const bounds = { type: "number", inputMode: "numeric", min: 0, max: MOST_BONUS, required: true };
  return h(
    Dialog,
    { title, close },
    form(
      () => save(sign * Number(points)),
      select(t("csv.player"), seat, players, choose),
      scored.length < pad.names.length && note(t("pad.bonus.scored")),
      choice({
        name: "sign",
        label: t("pad.bonus"),
        value: sign,
        options: [
          [-1, t("pad.bonus.off")],
          [1, t("pad.bonus.on")],
        ],
        change: (chosen) => setAsked({ ...asked, sign: chosen }),
        look: "sentences",
      }),
      textField(t("csv.points"), points, (text) => setAsked({ ...asked, points: text }), bounds),
      pad.out_bonus !== 0 &&
        cellAt(pad, round, seat).out &&
        note(t("pad.bonus.besides", { bonus: signed(pad.out_bonus) })),
      button(t("save"), null, { kind: "primary", name: "save-bonus" }),
      seen !== 0 && button(t("photo.remove"), () => save(0), { icon: "trash", name: "remove-bonus" }),
    ),
  );
}
