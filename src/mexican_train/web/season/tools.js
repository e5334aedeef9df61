/** Under a season: sharing, exporting, and its keeper's changes. */

import { forgetGame } from "../lib/device/games.js";
import { POCKET } from "../lib/edition.js";
import { useAttempt } from "../lib/hooks.js";
import { spreadsheetLocale, t } from "../lib/i18n.js";
import { api, download, problemOf } from "../lib/net/api.js";
import { h, useState } from "../lib/preact.js";
import { redirect } from "../lib/router.js";
import { button, choice, errorLine, note, row } from "../ui/controls.js";
import { Dialog, NameDialog, useConfirm } from "../ui/dialog.js";
import { ShareLink } from "../ui/share.js";
import { PeopleDialog } from "./people.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {{session: Session}} props */
export function SeasonTools({ session }) {
  const { season, token, send } = session;
  const { code, name } = season;
  const [dialog, setDialog] = useState("");
  const [replaces, setReplaces] = useState(name);
  const { attempt, error } = useAttempt();
  const { confirm, confirmation } = useConfirm();
  const close = () => setDialog("");

  /** @param {string} file */
  const save = (file) => attempt(() => download(`/seasons/${code}/${file}`, { token }));
  const standings = () => save(`standings.csv?lang=${spreadsheetLocale()}`);
  const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone);
  const results = () => save(`results.csv?lang=${spreadsheetLocale()}&time_zone=${zone}`);

  function rename() {
    setReplaces(name);
    setDialog("name");
  }
  /** The refusal says what someone else has called it, so saving again replaces that. @param {unknown} error */
  function knowingTheNewName(error) {
    const { code, details } = problemOf(error);
    if (code === "season_renamed") setReplaces(String(details.name));
    throw error;
  }
  function leave() {
    forgetGame(code);
    redirect("/");
  }
  const remove = () => api(`/seasons/${code}`, { method: "DELETE", token }).then(leave);
  const ending = season.keeper
    ? { title: t("season.delete"), text: t("season.delete.sure", { name }), act: remove }
    : { title: t("season.leave"), text: t("season.leave.sure", { name }), act: leave };

  return h(
    "div",
    { class: "stack no-print" },
    errorLine(error),
    !season.keeper && note(t("season.read_only")),
    row(
      !POCKET && button(t("pad.share"), () => setDialog("share"), { icon: "share", name: "share" }),
      season.keeper && [
        button(t("season.people"), () => setDialog("people"), { icon: "people", name: "people" }),
        button(t("season.rename"), rename, { icon: "pencil", name: "rename" }),
      ],
      season.matches > 0 && [
        button(t("season.csv.standings"), standings, { icon: "scores", name: "standings-csv" }),
        button(t("season.csv.results"), results, { icon: "scores", name: "results-csv" }),
        button(t("export.print"), () => print(), { icon: "print" }),
      ],
      button(ending.title, () => confirm(ending), { icon: "trash", name: "delete" }),
    ),
    dialog === "share" && h(Sharing, { session, close }),
    dialog === "people" && h(PeopleDialog, { session, close }),
    dialog === "name" &&
      h(NameDialog, {
        title: t("season.rename"),
        initial: replaces,
        save: (typed) => send("name", { name: typed, replaces }).catch(knowingTheNewName),
        close,
      }),
    confirmation,
  );
}

/** @param {{session: Session, close: () => void}} props */
function Sharing({ session: { season, token }, close }) {
  const [who, change] = useState("read");
  const { code } = season;
  const path = `/season/${code}`;
  const links = /** @type {Record<string, {path: string, code?: string}>} */ ({
    read: { path, code },
    private: { path: `${path}#token=${season.reader_token}` },
    keep: { path: `${path}#token=${token}` },
  });
  const options = Object.keys(links).map(
    (name) => /** @type {[string, string]} */ ([name, t(`season.share.${name}`)]),
  );
  return h(
    Dialog,
    { title: t("pad.share"), close },
    season.keeper &&
      choice({ name: "who", label: t("pad.share.who"), value: who, options, change, look: "sentences" }),
    h(ShareLink, links[who]),
  );
}
