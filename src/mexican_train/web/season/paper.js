/** Entering a game that was kept on paper, by its date and totals. */

import { api } from "../lib/api.js";
import { useAttempt } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { button, errorLine, form, stepper, textField } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { USUAL_ROUNDS } from "./importing.js";

const MOST_PEOPLE = 200;
const BLANK = { name: "", total: "" };

/** @param {{session: import("./page.js").Session, close: () => void}} props */
export function PaperDialog({ session: { season, token, refresh }, close }) {
  const [date, setDate] = useState(today);
  const [rounds, setRounds] = useState(USUAL_ROUNDS);
  const [rows, setRows] = useState([BLANK, BLANK, BLANK, BLANK]);
  const [known, setKnown] = useState(false);
  const { attempt, error } = useAttempt();

  /** There is always an empty row for the next person. @param {number} index @param {Partial<typeof BLANK>} typed */
  function change(index, typed) {
    const changed = rows.map((row, at) => (at === index ? { ...row, ...typed } : row));
    setRows(index === rows.length - 1 && rows.length < MOST_PEOPLE ? [...changed, BLANK] : changed);
  }

  async function save() {
    setKnown(false);
    const body = { date, rounds, scores: rows.filter(isBegun) };
    /** @type {Wire.AddedResults} */
    const { added } = await api(`/seasons/${season.code}/paper`, { body, token }).finally(refresh);
    if (added) close();
    else setKnown(true);
  }

  /** @param {typeof BLANK} row @param {number} index */
  function fields(row, index) {
    const required = isBegun(row) || index < 2;
    return h(
      "div",
      { class: "paper-row" },
      textField(t("season.paper.name", { number: index + 1 }), row.name, (name) => change(index, { name }), {
        required,
        list: "season-roster",
        autocapitalize: "words",
      }),
      // With no `inputMode`, a phone's keyboard keeps the minus sign for bonuses.
      textField(t("csv.total"), row.total, (total) => change(index, { total }), {
        required,
        type: "number",
        min: -999_999,
        max: 999_999,
      }),
    );
  }

  return h(
    Dialog,
    { title: t("season.paper"), close },
    form(
      () => attempt(save),
      textField(t("csv.date"), date, setDate, {
        type: "date",
        min: "1970-01-01",
        max: today(),
        required: true,
      }),
      stepper(t("csv.rounds_played"), rounds, [1, 99], setRounds),
      rows.map(fields),
      h(
        "datalist",
        { id: "season-roster" },
        season.roster.map((value) => h("option", { key: value, value })),
      ),
      errorLine(error ?? (known ? t("season.paper.known") : null)),
      button(t("save"), null, { kind: "primary", name: "save-paper" }),
    ),
  );
}

/** @param {typeof BLANK} row */
function isBegun({ name, total }) {
  return Boolean(name.trim() || total);
}

/** As a date field writes it, in the device's own time zone. */
function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
