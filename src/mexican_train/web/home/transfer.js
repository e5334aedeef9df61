/**
 * Exporting this device's games to a file, and importing them from one. If both copies of a game have
 * changed, the player chooses which to keep.
 */

import { deviceGames, importSecret, ownerToken, restoreTokens, tokensFor } from "../lib/access-tokens.js";
import { api, download, explain, ownProblem, problemOf, Refused } from "../lib/api.js";
import { useAttempt, useRefreshing } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { myGames } from "../lib/my-games.js";
import { h, useState } from "../lib/preact.js";
import { redraw } from "../lib/render.js";
import { server } from "../lib/server.js";
import { button, choice, errorLine, iconButton, note } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { gameLabel, listedGame, resultLine } from "../ui/game-label.js";
import { spokenCode } from "../ui/share.js";
import { gameLink } from "./games.js";

const SHOWN_AT_ONCE = 50;
const EXPORT_MS = 600_000;
const MOST_BYTES = 150_000_000;
/** An import replays every round in the file, which may be years of play, on a phone. */
const IMPORT_MS = 3_600_000;
const OUTCOMES = ["new", "updated", "same", "earlier", "kept", "not_yours", "conflict"];

/** @param {string[]} codes */
function exportGames(codes) {
  const games = codes.map((code) => ({ code, tokens: tokensFor(code) }));
  return download("/export", { body: { games }, token: ownerToken(), timeout: EXPORT_MS });
}

/** @param {string} code @param {(work: () => Promise<unknown>) => unknown} attempt */
export function exportButton(code, attempt) {
  const label = t("transfer.export_one", { code: spokenCode(code) });
  return iconButton("download", label, () => attempt(() => exportGames([code])), { name: "export" });
}

/** An unfinished table's file shows every hand, so only the owner or a device with every person's seat may have it. @param {Summary} game */
function mayExport({ kind, finished, players, code }) {
  const people = players.filter((player) => !player.bot).length;
  return server?.owner || kind !== "table" || finished || tokensFor(code).length >= people;
}

/** @param {{close: () => void}} props */
export function TransferDialog({ close }) {
  const { answer, error: notLoaded } = useRefreshing(myGames, deviceGames().length);
  const { attempt, error } = useAttempt();
  const [shown, setShown] = useState(SHOWN_AT_ONCE);
  const games = answer ?? [];
  const codes = games.filter(mayExport).map(({ code }) => code);

  return h(
    Dialog,
    { title: t("transfer"), close },
    note(t("transfer.how")),
    h(Import, null),
    notLoaded && errorLine(t("games.not_loaded", { why: notLoaded })),
    games.length > 0 && h("h3", null, t("transfer.export")),
    errorLine(error),
    codes.length > 1 &&
      button(t("transfer.export_all", { count: codes.length }), () => attempt(() => exportGames(codes)), {
        icon: "download",
        name: "export-all",
      }),
    games
      .slice(0, shown)
      .map((game) =>
        listedGame(
          game.code,
          gameLink(game, !mayExport(game) && t("transfer.owner_only")),
          mayExport(game) && exportButton(game.code, attempt),
        ),
      ),
    games.length > shown && button(t("games.more"), () => setShown(shown + SHOWN_AT_ONCE)),
  );
}

/** @typedef {{id: string, keep: string, replaces: string}} Choice */
/** @typedef {{file: File, games: Wire.ImportedGame[], problem?: Problem}} Report */

function Import() {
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
      const report = await importFile(file).then(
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
    const now = await importFile(report.file, choices);
    const asked = new Set(report.games.filter(({ conflict }) => conflict).map(({ id }) => id));
    const games = report.games.map((game, place) =>
      game.conflict || asked.has(game.night ?? "") ? now[place] : game,
    );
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
  // A club night and its pads are one game, which is the same only if they all are.
  const changedPads = games.filter(({ night, outcome }) => night && outcome !== "same");
  const outcomes = games
    .filter(({ night }) => !night)
    .map(({ id, outcome }) =>
      outcome === "same" ? (changedPads.find(({ night }) => night === id)?.outcome ?? outcome) : outcome,
    );
  const said = OUTCOMES.flatMap((outcome) => {
    const count = outcomes.filter((each) => each === outcome).length;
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

/** Describes one copy, with the totals so far, which may be all that tells the two apart. @param {string} where @param {Summary} game */
function copyLabel(where, game) {
  const scores = game.ranks.map((place, seat) => ({
    name: game.players[seat].name,
    place,
    total: game.totals[seat],
  }));
  const totals = !game.finished && scores.length > 0 && resultLine(scores);
  return h(
    "div",
    { class: "big-link small" },
    gameLabel(game, totals, h("small", { class: "state" }, where)),
  );
}

/** @param {File} file @param {Choice[]} [choices] */
async function importFile(file, choices = []) {
  if (file.size > MOST_BYTES) throw new Refused(ownProblem("import_too_large"), 0);
  const importer = { tokens: deviceGames().flatMap(({ tokens }) => tokens), choices, secret: importSecret() };
  // The field goes in as text: a phone has too little memory to parse the largest files.
  const text = await textOf(file);
  const end = text.lastIndexOf("}");
  const body = new Blob([text.slice(0, end), `,"importer":${JSON.stringify(importer)}`, text.slice(end)]);
  /** @type {Wire.Imported} */
  const { games } = await api("/import", { body, token: ownerToken(), timeout: IMPORT_MS });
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
