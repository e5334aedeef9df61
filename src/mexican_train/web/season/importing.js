/** Adding past results to a season: a spreadsheet, with its questions and preview, or one game typed in from paper. */

import { api, explain, onRefusal, problemOf } from "../lib/api.js";
import { useAttempt, useRequest } from "../lib/hooks.js";
import { dateOf, dayOf, listOf, say, secondsAt, sentence, t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import {
  button,
  errorLine,
  field,
  form,
  inlineField,
  note,
  row,
  stepper,
  textField,
} from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { byPlace } from "../ui/scores.js";
import { line } from "./results.js";

/** @typedef {import("./page.js").Session} Session */
/** @typedef {{dates?: string, decimal?: string, year?: string, rounds?: number}} Answers */
/** @typedef {{source: Blob, answers: Answers}} Request */

const USUAL_ROUNDS = 13;
const TIMEOUT_MS = 120_000;
const GAMES_AT_ONCE = 20;
const LIMITS = { megabytes: 5, rows: 200_000, cells: 2_000_000 };
const OUTCOMES = ["corrected", "new", "known"];

const MOST_PEOPLE = 200;
const BLANK = { name: "", total: "" };

/** @param {{session: Session, close: () => void}} props */
export function ImportDialog({ session: { season, token, refresh }, close }) {
  const [pasted, setPasted] = useState("");
  const [request, setRequest] = useState(/** @type {Request | null} */ (null));
  const [saved, setSaved] = useState(/** @type {Wire.AddedResults | null} */ (null));
  const { attempt, error } = useAttempt();

  /** @param {Request} request @param {object} more @returns {Promise<Wire.AddedResults>} */
  function send({ source, answers }, more) {
    const query = new URLSearchParams(
      Object.entries({ ...answers, ...more }).map(([name, value]) => [name, String(value)]),
    );
    return api(`/seasons/${season.code}/results?${query}`, { body: source, token, timeout: TIMEOUT_MS });
  }
  const { preview, problem, fresh } = usePreview(request, (each) => send(each, { preview: 1 }));

  /** @param {Answers} more */
  const answer = (more) => request && setRequest({ ...request, answers: { ...request.answers, ...more } });

  async function save() {
    if (!request || !preview) return;
    const previewAgain = onRefusal("season_changed", () => answer({}));
    await send(request, { replaces: preview.version }).then(setSaved, previewAgain).finally(refresh);
  }

  const title = t("import.title");
  if (saved) {
    const said = h("p", { role: "status" }, `${t("import.saved")} ${counts(saved)}`);
    return h(Dialog, { title, close }, said, button(t("close"), close, { kind: "primary", name: "done" }));
  }
  if (!request) {
    const choose = (/** @type {Blob} */ source) => setRequest({ source, answers: {} });
    return h(Dialog, { title, close }, h(Source, { pasted, setPasted, choose }));
  }
  const changes = preview ? preview.added + preview.corrected : 0;
  const footer = [
    errorLine(error),
    row(
      button(t("import.other"), () => setRequest(null), { icon: "back", name: "other-file" }),
      problem?.code === "offline" && button(t("import.again"), () => answer({}), { kind: "primary" }),
      changes > 0 &&
        button(t("save"), () => attempt(save), { kind: "primary", name: "save-results", disabled: !fresh }),
    ),
  ];
  return h(
    Dialog,
    { title, close, footer, subtitle: t(fresh ? "import.not_saved" : "import.reading") },
    h(
      "div",
      { class: "stack import-preview", "data-unsaved": true },
      problem && h(Question, { key: problem.code, problem, answer }),
      preview && h(Preview, { preview, rounds: request.answers.rounds ?? USUAL_ROUNDS, answer }),
    ),
  );
}

/**
 * The last preview of this file stays while the next is on its way, and is then not `fresh`.
 * @param {Request | null} request @param {(request: Request) => Promise<Wire.AddedResults>} load
 */
function usePreview(request, load) {
  /** @param {Request} request @returns {Promise<{request: Request, preview?: Wire.AddedResults, problem?: Problem}>} */
  const outcomeOf = (request) =>
    load(request).then(
      (preview) => ({ request, preview }),
      (error) => ({ request, problem: problemOf(error) }),
    );
  const { answer: read } = useRequest(() => request && outcomeOf(request), [request]);
  const { preview, problem } = (read?.request.source === request?.source && read) || {};
  const fresh = read?.request === request;
  return { preview, problem: fresh ? problem : undefined, fresh };
}

/** @param {{pasted: string, setPasted: (text: string) => void, choose: (source: Blob) => void}} props */
function Source({ pasted, setPasted, choose }) {
  const [error, setError] = useState(/** @type {string | null} */ (null));

  /** @param {Event} event */
  async function onChange({ currentTarget }) {
    const file = /** @type {HTMLInputElement} */ (currentTarget).files?.[0];
    if (!file) return;
    if (file.size > LIMITS.megabytes * 1e6) return setError(t("error.spreadsheet_too_large", LIMITS));
    try {
      // A copy, so that what is saved is what was previewed, even if the file is edited meanwhile.
      choose(new Blob([await file.arrayBuffer()]));
    } catch {
      setError(t("error.not_a_spreadsheet"));
    }
  }
  const box = { rows: 6, required: true, wrap: "off", spellcheck: false };
  return [
    h("p", null, t("import.how")),
    field(t("import.file"), h("input", { type: "file", onChange })),
    errorLine(error),
    form(
      () => choose(new Blob([pasted])),
      textField(t("import.paste"), pasted, setPasted, box),
      button(t("import.preview"), null, { kind: "primary", name: "preview" }),
    ),
  ];
}

/** What the file leaves open, or what is wrong with it. @param {{problem: Problem, answer: (more: Answers) => void}} props */
function Question({ problem, answer }) {
  const [year, setYear] = useState("");
  const readings = /** @type {string[]} */ (problem.details.readings);
  const asked = h("p", { class: "callout", role: "alert" }, explain(problem));
  if (problem.code === "ambiguous_date") {
    const options = ["day_first", "month_first"].map((dates, index) =>
      button(dateOf(secondsAt(readings[index]), "long"), () => answer({ dates }), { name: dates }),
    );
    return [asked, row(options)];
  }
  if (problem.code === "ambiguous_number") {
    const options = ["point", "comma"].map((decimal, index) =>
      button(readings[index], () => answer({ decimal }), { name: decimal }),
    );
    return [asked, row(options)];
  }
  if (problem.code === "missing_year") {
    const box = textField(t("import.year"), year, setYear, {
      type: "number",
      min: 1970,
      max: 2099,
      required: true,
    });
    const submit = button(t("import.preview"), null, { kind: "primary" });
    return [asked, form(() => answer({ year }), inlineField(box, submit))];
  }
  const rows = /** @type {Phrase[]} */ (problem.details.rows ?? [problem.phrase]);
  const more = Number(problem.details.count ?? 0) - rows.length;
  return [
    rows.map((each) => errorLine(sentence(each))),
    more > 0 && note(t("import.more_faults", { count: more })),
  ];
}

/** @param {{preview: Wire.AddedResults, rounds: number, answer: (more: Answers) => void}} props */
function Preview({ preview, rounds, answer }) {
  const [shown, show] = useState(GAMES_AT_ONCE);
  const { newcomers, left_out } = preview;
  const games = OUTCOMES.flatMap((outcome) => preview.games.filter((game) => game.outcome === outcome));
  return [
    h("p", null, h("strong", null, counts(preview))),
    preview.rounds_assumed && [
      note(t("import.rounds_assumed")),
      stepper(t("import.rounds"), rounds, [1, 99], (count) => answer({ rounds: count })),
    ],
    newcomers.length > 0 &&
      h(
        "details",
        { open: newcomers.length <= GAMES_AT_ONCE },
        h("summary", null, t("import.newcomers", { count: newcomers.length })),
        h("p", null, listOf(newcomers)),
        note(t("import.newcomers.note")),
      ),
    left_out.length > 0 && h("p", { class: "callout" }, t("import.left_out", { parts: left_out.map(say) })),
    h("div", null, games.slice(0, shown).map(gameDetails)),
    games.length > shown && button(t("season.show_all", { count: games.length }), () => show(games.length)),
  ];
}

/** @param {Wire.ReadGame} game @param {number} index */
function gameDetails({ date, outcome, shares_day, rounds, scores }, index) {
  const facts = [
    t(`import.outcome.${outcome}`),
    t("season.game.people", { count: scores.length }),
    t("season.game.rounds", { count: rounds }),
    shares_day && t("import.shares_day"),
  ];

  const changed = scores.filter(({ total, was }) => total !== was);
  const lines = byPlace(changed.length ? changed : scores).map(({ name, place, total, was }) => {
    const before = was !== null && was !== total && t("import.was", { total: was });
    return line(h("span", { class: "rank" }, place ?? "–"), name, before, total);
  });
  return h(
    "details",
    { open: index === 0 || outcome === "corrected" },
    h("summary", null, dateOf(secondsAt(date)), " ", h("small", null, facts.filter(Boolean).join(" · "))),
    h("ol", { class: "season-lines" }, lines),
  );
}

/** @param {Wire.AddedResults} results */
function counts({ added, corrected, known }) {
  const said = [
    added ? t("import.count.added", { count: added }) : !corrected && t("import.nothing_new"),
    corrected && t("import.count.corrected", { count: corrected }),
    known && t("import.count.known", { count: known }),
  ];
  return said.filter(Boolean).join(" ");
}

/** @param {{session: Session, close: () => void}} props */
export function PaperDialog({ session: { season, token, refresh }, close }) {
  const today = dayOf(Date.now() / 1000);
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
        max: today,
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
