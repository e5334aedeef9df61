/** Importing files of games: what became of each, and the choice where both copies of a game have moved on. */

import { deviceGames, importSecret, ownerToken, restoreTokens } from "../lib/device/games.js";
import { useAttempt } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { api, explain, ownProblem, problemOf, Refused } from "../lib/net/api.js";
import { h, useState } from "../lib/preact.js";
import { redraw } from "../lib/redraw.js";
import { button, choice, errorLine } from "../ui/controls.js";
import { gameLabel, resultLine } from "../ui/results/game-label.js";

const MOST_BYTES = 150_000_000;
/** Every round of ten years' play is replayed, perhaps on a phone. */
const PATIENCE_MS = 3_600_000;
const OUTCOMES = ["new", "updated", "same", "earlier", "kept", "not_yours", "conflict"];

/** @typedef {{id: string, keep: string, replaces: string}} Choice */
/** @typedef {{file: File, games: Wire.ImportedGame[], problem?: Problem}} Report */

export function Import() {
  const [reports, setReports] = useState(/** @type {Report[]} */ ([]));
  const [busy, setBusy] = useState(false);

  /** @param {Event} event */
  async function onChange(event) {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    const files = [...(input.files ?? [])];
    setReports([]);
    setBusy(true);
    for (const file of files) {
      /** @type {Report} */
      const report = await bringIn(file).then(
        (games) => ({ file, games }),
        (error) => ({ file, games: [], problem: problemOf(error) }),
      );
      setReports((earlier) => [...earlier, report]);
    }
    setBusy(false);
    input.value = "";
  }

  /** @param {Report} report @param {Choice[]} choices */
  async function settle(report, choices) {
    const now = await bringIn(report.file, choices);
    const games = report.games.map((game, place) => (game.conflict ? now[place] : game));
    setReports((all) => all.map((each) => (each === report ? { ...report, games } : each)));
  }

  return [
    h("h3", null, t("transfer.import")),
    h("input", {
      type: "file",
      multiple: true,
      disabled: busy,
      "aria-label": t("transfer.import"),
      onChange,
    }),
    h(
      "div",
      { role: "status", class: "stack imported" },
      reports.map(reportLine),
      busy && h("p", null, t("transfer.importing")),
    ),
    reports.map((report, key) => h(Conflicts, { key, report, settle })),
  ];
}

/** @param {Report} report */
function reportLine({ file, games, problem }) {
  if (problem) return errorLine(t("transfer.file", { name: file.name, what: explain(problem) }));
  const said = OUTCOMES.flatMap((outcome) => {
    const count = games.filter((game) => game.outcome === outcome).length;
    return count ? [t(`transfer.outcome.${outcome}`, { count })] : [];
  });
  return h("p", null, t("transfer.file", { name: file.name, what: said.join(" ") }));
}

/** @param {{report: Report, settle: (report: Report, choices: Choice[]) => Promise<void>}} props */
function Conflicts({ report, settle }) {
  const [chosen, setChosen] = useState(/** @type {Record<string, string>} */ ({}));
  const { attempt, error } = useAttempt();
  const conflicts = report.games.flatMap(({ id, conflict }) => (conflict ? [{ id, ...conflict }] : []));
  if (!conflicts.length) return null;
  const choices = conflicts.flatMap(({ id, digest }) =>
    chosen[id + digest] ? [{ id, keep: chosen[id + digest], replaces: digest }] : [],
  );
  return h(
    "section",
    { class: "stack" },
    conflicts.map(({ id, digest, here, file }) =>
      h(
        "div",
        { key: id, class: "stack" },
        h("p", { class: "callout" }, t("transfer.conflict")),
        copyLabel(t("transfer.copy.here"), here),
        copyLabel(t("transfer.copy.file"), file),
        choice({
          name: `keep-${id}`,
          label: t("transfer.keep"),
          value: chosen[id + digest] ?? "",
          options: ["here", "file", "both"].map((keep) => [keep, t(`transfer.keep.${keep}`)]),
          change: (keep) => setChosen({ ...chosen, [id + digest]: keep }),
          look: "sentences",
        }),
      ),
    ),
    errorLine(error),
    button(t("transfer.settle"), () => attempt(() => settle(report, choices)), {
      kind: "primary",
      name: "settle",
      disabled: !choices.length,
    }),
  );
}

/** With the totals so far, which may be all that tells the two apart. @param {string} where @param {Summary} game */
function copyLabel(where, game) {
  const scores = game.ranks.map((place, seat) => ({
    name: game.players[seat].name,
    place,
    total: game.totals[seat],
  }));
  const totals = !game.finished && scores.length > 0 && resultLine(scores);
  return h("div", { class: "door small" }, gameLabel(game, totals, h("small", { class: "state" }, where)));
}

/** @param {File} file @param {Choice[]} [choices] */
async function bringIn(file, choices = []) {
  if (file.size > MOST_BYTES) throw new Refused(ownProblem("import_too_large"), 0);
  const importer = { tokens: deviceGames().flatMap(({ tokens }) => tokens), choices, secret: importSecret() };
  // The field goes in as text: a phone has too little memory to parse the largest files.
  const text = await textOf(file);
  const end = text.lastIndexOf("}");
  const body = new Blob([text.slice(0, end), `,"importer":${JSON.stringify(importer)}`, text.slice(end)]);
  /** @type {Wire.Imported} */
  const { games } = await api("/import", { body, token: ownerToken(), patience: PATIENCE_MS });
  restoreTokens(
    games.flatMap(({ code, tokens }) => (code ? [{ code, tokens }] : [])),
    [],
  );
  redraw();
  return games;
}

/** Notepad may have saved it as UTF-16. @param {File} file */
async function textOf(file) {
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refused(ownProblem("import_unreadable"), 0);
  });
  const [first] = new Uint8Array(bytes);
  return new TextDecoder({ 255: "utf-16le", 254: "utf-16be" }[first] ?? "utf-8").decode(bytes);
}
