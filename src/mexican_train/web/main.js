/** Chooses the screen for the address. */

import { HomePage } from "./home/home.js";
import { here } from "./lib/address.js";
import { ownerToken } from "./lib/device/games.js";
import { recall } from "./lib/device/storage.js";
import { POCKET } from "./lib/edition.js";
import { loadLanguage } from "./lib/i18n.js";
import { refreshServer } from "./lib/net/server.js";
import { syncSpareTokens } from "./lib/net/spare-tokens.js";
import { Fragment, h, render, useEffect, useState } from "./lib/preact.js";
import { onRedraw } from "./lib/redraw.js";
import { startRouter } from "./lib/router.js";
import { surviveTranslation } from "./lib/translated.js";
import { startOutbox } from "./pad/outbox.js";
import { WaitingScores } from "./pad/waiting.js";
import { syncSpareMixes } from "./rules/kept.js";
import { Alerts, saveFile } from "./ui/status/alerts.js";
import { fetched, fetchScreen } from "./ui/status/fetched.js";
import { PocketStatus } from "./ui/status/pocket-status.js";

const RESTORE_MS = 2000;

/** Each but Home is fetched when it is first shown, so that the first load stays small. */
const SCREENS = {
  table: async () => (await import("./table/page.js")).TablePage,
  tv: async () => (await import("./table/tv/tv.js")).TvPage,
  review: async () => (await import("./review/page.js")).ReviewPage,
  pad: async () => (await import("./pad/page.js")).PadPage,
  newPad: async () => (await import("./pad/new-pad.js")).NewPadPage,
  season: async () => (await import("./season/page.js")).SeasonPage,
  newSeason: async () => (await import("./season/new-season.js")).NewSeasonPage,
  newTable: async () => (await import("./table/lobby/new-table.js")).NewTablePage,
  learn: async () => (await import("./table/solo/learn.js")).LearnPage,
  daily: async () => (await import("./daily/page.js")).DailyPage,
  helper: async () => (await import("./helper/page.js")).HelperPage,
  rules: async () => (await import("./rules/page.js")).RulesPage,
};

function screen() {
  const { section, code, part } = here();
  if (section === "t" && code) {
    if (part === "tv" && !POCKET) return fetched(SCREENS.tv, { code });
    return part === "review" ? fetched(SCREENS.review, { code }) : fetched(SCREENS.table, { code });
  }
  if (section === "pad") return code ? fetched(SCREENS.pad, { code }) : fetched(SCREENS.newPad, {});
  if (section === "season") return code ? fetched(SCREENS.season, { code }) : fetched(SCREENS.newSeason, {});
  if (section === "new") return fetched(SCREENS.newTable, {});
  if (section === "learn") return fetched(SCREENS.learn, {});
  if (section === "daily") return fetched(SCREENS.daily, {});
  if (section === "helper") return fetched(SCREENS.helper, {});
  if (section === "rules") return fetched(SCREENS.rules, {});
  if (section === "review") return fetched(SCREENS.review, { code: null });
  return h(HomePage, null);
}

function App() {
  const [, setDrawn] = useState(0);
  onRedraw(() => setDrawn((count) => count + 1));
  // Whatever changes this device's tokens or mixes redraws the page.
  useEffect(() => void syncSpareTokens());
  useEffect(() => void syncSpareMixes());
  useEffect(() => void refreshServer(), [ownerToken()]);
  const key = Object.values(here()).join("/");
  return [h(PocketStatus, null), h(Alerts, null), h(WaitingScores, null), h(Fragment, { key }, screen())];
}

async function start() {
  // Storage that was wiped is restored first, or a player would be met as a stranger.
  // The pocket edition's spare copy needs Python, for which no screen waits.
  const wiped = !POCKET && !recall("visits", null);
  startRouter(saveFile);
  const patience = new Promise((done) => setTimeout(done, RESTORE_MS));
  await Promise.all([loadLanguage(), wiped && Promise.race([syncSpareTokens(), patience])]);
  startOutbox();
  const root = /** @type {HTMLElement} */ (document.getElementById("app"));
  render(h(App, null), root);
  surviveTranslation(root);
  // While Python loads, there is time for the screen most likely to come next.
  if (POCKET) fetchScreen(SCREENS.table);
}

start();
