/** Exporting this device's games to a file, and importing them from one. */

import { deviceGames, ownerToken, tokensFor } from "../lib/device/games.js";
import { useAttempt } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { download } from "../lib/net/api.js";
import { heldGames } from "../lib/net/held.js";
import { useRefreshing } from "../lib/net/refreshing.js";
import { server } from "../lib/net/server.js";
import { h, useState } from "../lib/preact.js";
import { button, errorLine, iconButton, note } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { spokenCode } from "../ui/share.js";
import { gameLink } from "./games.js";
import { Import } from "./import.js";

const SHOWN_AT_ONCE = 50;
const PATIENCE_MS = 600_000;

/** @param {string[]} codes */
function exportGames(codes) {
  const games = codes.map((code) => ({ code, tokens: tokensFor(code) }));
  return download("/export", { body: { games }, token: ownerToken(), patience: PATIENCE_MS });
}

/** @param {string} code @param {(work: () => Promise<unknown>) => unknown} attempt */
export function exportButton(code, attempt) {
  const label = t("transfer.export_one", { code: spokenCode(code) });
  return iconButton("download", label, () => attempt(() => exportGames([code])), { name: "export" });
}

/** The file of a table in play holds every hand. @param {Summary} game */
function mayExport({ kind, finished, players, code }) {
  const people = players.filter((player) => !player.bot).length;
  return server?.owner || kind !== "table" || finished || tokensFor(code).length >= people;
}

export function Transfer() {
  const [open, setOpen] = useState(false);
  return [
    button(t("transfer"), () => setOpen(true), { icon: "download", name: "transfer" }),
    open && h(TransferDialog, { close: () => setOpen(false) }),
  ];
}

/** @param {{close: () => void}} props */
function TransferDialog({ close }) {
  const { answer, error: notLoaded } = useRefreshing(heldGames, deviceGames().length);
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
        h(
          "div",
          { key: game.code, class: "inline-field listed-game" },
          gameLink(game, !mayExport(game) && t("transfer.owner_only")),
          mayExport(game) && exportButton(game.code, attempt),
        ),
      ),
    games.length > shown && button(t("games.more"), () => setShown(shown + SHOWN_AT_ONCE)),
  );
}
