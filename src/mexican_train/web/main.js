/** Starts the client, and draws the screen for the address. */

import { ownerToken } from "./lib/access-tokens.js";
import { here, POCKET } from "./lib/address.js";
import { useWakeLock } from "./lib/hooks.js";
import { loadLanguage } from "./lib/i18n.js";
import { syncTokenBackup } from "./lib/my-games.js";
import { Fragment, h, useEffect } from "./lib/preact.js";
import { mount } from "./lib/render.js";
import { startRouter } from "./lib/router.js";
import { refreshServer } from "./lib/server.js";
import { recall } from "./lib/storage.js";
import { startOutbox, WaitingScores } from "./pad/outbox.js";
import { syncMixBackup } from "./rules/saved-rules.js";
import { currentScreen, fetchScreen } from "./screens.js";
import { FarAway } from "./ui/far-away.js";
import { Alerts, PocketStatus, saveFile } from "./ui/status.js";

const RESTORE_MS = 2000;

function App() {
  // Whatever changes this device's tokens or mixes redraws the page.
  useEffect(() => void syncTokenBackup());
  useEffect(() => void (POCKET || syncMixBackup()));
  useEffect(() => void refreshServer(), [ownerToken()]);
  useWakeLock(here().part === "tv");
  const key = Object.values(here()).join("/");
  return [
    h(PocketStatus, null),
    h(Alerts, null),
    h(WaitingScores, null),
    h(Fragment, { key }, currentScreen()),
    h(FarAway, null),
  ];
}

async function start() {
  // If storage was wiped, the tokens are restored first, so that players find their seats.
  // The pocket edition does not wait for that, since its backup needs Python to have loaded.
  const wiped = !POCKET && !recall("visits", null);
  startRouter(saveFile);
  // The passphrase has changed, or the links were voided. The server asks for it at this same address.
  addEventListener("passphrase-needed", () => location.reload());
  const timeout = new Promise((done) => setTimeout(done, RESTORE_MS));
  await Promise.all([loadLanguage(), wiped && Promise.race([syncTokenBackup(), timeout])]);
  startOutbox();
  mount(App);
  // While Python loads, there is time for the screen most likely to come next.
  if (POCKET) fetchScreen("/t/{code}");
}

start();
