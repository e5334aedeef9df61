/** The whole page of a private server, until it lets this browser in. The server loads it in place of main.js. */

import { deviceGames, ownerToken, takeTokensFromLink, tokensFor } from "../lib/access-tokens.js";
import { here, href } from "../lib/address.js";
import { api, problemOf } from "../lib/api.js";
import { readCode } from "../lib/code.js";
import { useAttempt, useTitle } from "../lib/hooks.js";
import { loadLanguage, t } from "../lib/i18n.js";
import { syncTokenBackup } from "../lib/my-games.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { mount } from "../lib/render.js";
import { button, errorLine, form, note, textField } from "../ui/controls.js";
import { SettingsButton } from "../ui/page.js";

const GAMES_SENT = 100;

/** The secret in a link, or the secret alone. @param {string} text */
function secretIn(text) {
  return text.match(/\binvite=(\w+)/)?.[1] ?? text;
}

/** Loads the same address again, so an invitation or a seat's link goes on from there. @param {object} options */
async function enter(options) {
  await api("/passphrase", options);
  try {
    await api("/server");
  } catch (error) {
    // The browser did not keep the cookie.
    if (problemOf(error).code === "passphrase_needed") return false;
    throw error;
  }
  location.reload();
  return true;
}

/** @param {{byInvitation: boolean, given: string}} props `given` is the secret in the address. */
function PassphrasePage({ byInvitation, given }) {
  const [typed, setTyped] = useState("");
  const [noCookies, setNoCookies] = useState(false);
  const { attempt, error } = useAttempt();
  useTitle(t("passphrase.title"));
  /** @param {string} passphrase */
  const give = (passphrase) => attempt(async () => setNoCookies(!(await enter({ body: { passphrase } }))));
  /** A pasted link goes on to its game, as it would if it had been opened. */
  function givePasted() {
    const found = readCode(typed);
    if ("path" in found) history.replaceState(null, "", href(found.path));
    takeTokensFromLink();
    attempt(async () => setNoCookies(!(await enter(credentials(secretIn(typed))))));
  }
  // The link's secret was refused. Sending it again shows the reason.
  useEffect(() => void (byInvitation && given && give(given)), []);
  return h(
    "div",
    { class: "page" },
    h("header", { class: "top-bar" }, h("h1", null, t("passphrase.title")), h(SettingsButton, null)),
    h(
      "main",
      { class: "content stack" },
      form(
        byInvitation ? givePasted : () => give(typed),
        note(t(byInvitation ? "passphrase.invitation.why" : "passphrase.why")),
        textField(t(byInvitation ? "passphrase.invitation.label" : "passphrase.label"), typed, setTyped, {
          required: true,
          maxLength: 500,
          autofocus: true,
          autocapitalize: "none",
          spellcheck: false,
        }),
        errorLine(noCookies ? t("passphrase.no_cookies") : error),
        button(t("passphrase.enter"), null, { kind: "primary", name: "give-passphrase" }),
      ),
    ),
  );
}

async function wantsInvitation() {
  try {
    await api("/server");
    return false;
  } catch (error) {
    return Boolean(problemOf(error).details.invitation);
  }
}

/** All that this device can show without asking anyone: the link's secret, its seats and the owner's token. @param {string} passphrase */
function credentials(passphrase) {
  const { code } = here();
  const games = [{ code, tokens: tokensFor(code) }, ...deviceGames()].filter(({ tokens }) => tokens.length);
  return { body: { passphrase, games: games.slice(0, GAMES_SENT) }, token: ownerToken() };
}

async function start() {
  const given = location.hash.match(/\binvite=(\w+)/)?.[1] ?? "";
  takeTokensFromLink();
  const byInvitation = await wantsInvitation();
  // Safari may have cleared the seats from this page's storage.
  if (byInvitation) await syncTokenBackup();
  if ((byInvitation || ownerToken()) && (await enter(credentials(given)).catch(() => false))) return;
  // A link that differs only after the # does not load the page again.
  addEventListener("hashchange", () => location.reload());
  await loadLanguage();
  mount(() => h(PassphrasePage, { byInvitation, given }));
}

start();
