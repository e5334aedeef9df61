/**
 * What may need saying on any screen: the server cannot save, sockets are blocked, a download failed, or the
 * pocket edition is loading, cannot save or has a new version.
 */

import { deviceGames } from "../lib/access-tokens.js";
import { here, POCKET } from "../lib/address.js";
import { download, explain, fetchCounter, problemOf } from "../lib/api.js";
import { socketsBlocked } from "../lib/connection.js";
import { useAttempt, useListener } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import {
  askToPersist,
  erasedAfterAWeek,
  offline,
  pocket,
  takeUpdate,
  takeWaitingUpdate,
} from "../lib/pocket.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { redraw } from "../lib/render.js";
import { server, useFreshServer } from "../lib/server.js";
import { recall, remember } from "../lib/storage.js";
import { button, errorLine, iconButton, link, note } from "./controls.js";
import { Dialog } from "./dialog.js";
import { farAwayAlert } from "./far-away.js";

/** @type {Problem | null} */
let failedDownload = null;

/** @param {Problem | null} problem */
function setFailedDownload(problem) {
  failedDownload = problem;
  redraw();
}

/** @param {string} path */
export function saveFile(path) {
  setFailedDownload(null);
  download(path).catch((error) => setFailedDownload(problemOf(error)));
}

/** @param {string} text @param {Children} [remedy] */
function alarm(text, remedy) {
  return h("div", { class: "error", role: "alert" }, h("span", null, text), remedy);
}

export function Alerts() {
  const [blockRead, setBlockRead] = useState(false);
  useListener(window, "reconnected", () => failedDownload?.code === "offline" && setFailedDownload(null));
  return h(
    "div",
    { class: "alerts no-print" },
    server?.trouble && h(Trouble, { trouble: server.trouble }),
    farAwayAlert(),
    failedDownload &&
      alarm(
        t("download.failed", { why: explain(failedDownload) }),
        iconButton("close", t("close"), () => setFailedDownload(null)),
      ),
    socketsBlocked &&
      !blockRead &&
      h(
        "div",
        { class: "callout", role: "status" },
        h("p", null, t("sockets_blocked")),
        iconButton("close", t("close"), () => setBlockRead(true)),
      ),
  );
}

/** @param {{trouble: Problem}} props */
function Trouble({ trouble }) {
  useFreshServer();
  const full = trouble.code === "disk_full";
  const canMakeRoom = full && server?.owner;
  const paused = t(full ? "bulletin.disk_full" : "bulletin.cannot_save");
  const remedy = canMakeRoom ? t("trouble.make_room") : server?.owner ? explain(trouble) : t("trouble.wait");
  return h(
    "div",
    { class: "error", role: "alert", "data-trouble": trouble.code },
    h("span", null, trouble.code === "storage_damaged" ? t("bulletin.damage") : `${paused} ${remedy}`),
    canMakeRoom && here().section && link(t("trouble.see_games"), "/", { icon: "trash" }),
  );
}

/** The pocket edition's loading bar and alerts, on every screen. */
export function PocketStatus() {
  const [putOff, setPutOff] = useState(false);
  const { stage, percent, storage } = pocket;
  const hasSaved = storage === "saved";
  useEffect(() => void (POCKET && takeWaitingUpdate()), []);
  useEffect(() => void (hasSaved && askToPersist()), [hasSaved]);
  if (!POCKET) return null;

  const reload = button(t("pocket.try_again"), () => location.reload(), { name: "reload" });
  const loading = percent < 100 ? t("pocket.fetching") : t("pocket.starting");
  return [
    erasedAfterAWeek() && h(HomeScreenFirst, null),
    stage === "loading" &&
      h(
        "label",
        { class: "pocket-loading no-print" },
        h("span", { role: "status" }, loading),
        h("progress", { max: 100, value: percent < 100 ? percent : undefined }),
      ),
    h(
      "div",
      {
        class: "alerts no-print",
        "data-pocket": stage,
        "data-storage": storage,
        "data-offline": offline.copy,
      },
      stage === "failed" && alarm(t("pocket.failed"), reload),
      stage === "too_old" && alarm(t("pocket.too_old")),
      storage === "refused" && alarm(t("pocket.refused")),
      storage === "failed" && alarm(t("error.browser_cannot_save"), reload),
      storage === "full" &&
        alarm(t("error.browser_full"), link(t("trouble.see_games"), "/", { icon: "trash" })),
      offline.update &&
        !putOff &&
        h(
          "div",
          { class: "callout", role: "status" },
          h("p", null, t("pocket.new_version")),
          button(t("pocket.update"), takeUpdate, { name: "update" }),
          iconButton("close", t("close"), () => setPutOff(true)),
        ),
    ),
  ];
}

/** Suggests adding the app to the home screen before the first game, since the app cannot see the browser's games. */
function HomeScreenFirst() {
  const [open, setOpen] = useState(!recall("stays-in-browser", false));
  if (!open) return null;
  function stay() {
    remember("stays-in-browser", true);
    setOpen(false);
  }
  return h(
    Dialog,
    { title: t("pocket.home_screen"), close: () => setOpen(false) },
    homeScreenSteps(),
    button(t("pocket.home_screen.stay"), stay, { name: "stay-in-browser" }),
  );
}

/** Shown on Home while Safari may erase the games. */
export function homeScreenReminder() {
  if (!POCKET || !erasedAfterAWeek()) return null;
  return h(
    "details",
    { class: "home-screen" },
    h("summary", null, t("pocket.home_screen")),
    homeScreenSteps(),
  );
}

function homeScreenSteps() {
  const hasGames = deviceGames().length > 0;
  const steps = [
    hasGames && t("pocket.home_screen.export"),
    t("pocket.home_screen.share"),
    t("pocket.home_screen.open"),
    hasGames && t("pocket.home_screen.import"),
  ];
  return [
    h("p", null, t("pocket.home_screen.why")),
    h(
      "ol",
      { class: "home-screen-steps" },
      steps.filter(Boolean).map((step) => h("li", null, step)),
    ),
  ];
}

/** How safe the games are here, and whether the edition works with no network. */
export function storageNotes() {
  return [
    note(t(offline.gamesPersist && !erasedAfterAWeek() ? "pocket.kept" : "pocket.may_be_cleared")),
    offline.copy !== "coming" && note(t(offline.copy === "kept" ? "pocket.offline" : "pocket.online_only")),
    offline.copy === "kept" && h(OfflineCounter, null),
  ];
}

/** Lets the player download the photo models ahead of time, for use with no network. */
function OfflineCounter() {
  const { attempt, error } = useAttempt();
  if (!pocket.counter) return null;
  const { cached, percent, megabytes } = pocket.counter;
  if (cached)
    return h("p", { class: "note", role: "status", "data-counter": "kept" }, t("pocket.counter.kept"));
  if (percent !== null)
    return h(
      "label",
      { class: "note stack" },
      t("photo.fetching", { percent }),
      h("progress", { max: 100, value: percent }),
    );
  const fetchIt = () => attempt(fetchCounter);
  return [
    button(t("pocket.counter.fetch", { megabytes }), fetchIt, { icon: "camera", name: "fetch-counter" }),
    errorLine(error),
  ];
}

/** In the pocket edition, a note on the features that need a server. */
export function needsServer() {
  return POCKET && note(t("pocket.needs_server"));
}
