/** The home page. */

import { href } from "../lib/address.js";
import { readCode } from "../lib/code.js";
import { POCKET } from "../lib/edition.js";
import { useAttempt, useTitle } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { api, ownProblem, problemOf, Refused } from "../lib/net/api.js";
import { aboutGame } from "../lib/net/live.js";
import { mustKnock } from "../lib/net/passes.js";
import { server, useFreshServer } from "../lib/net/server.js";
import { h, useState } from "../lib/preact.js";
import { go } from "../lib/router.js";
import { button, errorLine, form, link, row, textField } from "../ui/controls.js";
import { locomotive } from "../ui/icons.js";
import { SettingsButton } from "../ui/page.js";
import { languageChoice } from "../ui/settings.js";
import { needsServer } from "../ui/status/needs-server.js";
import { homeScreenReminder } from "../ui/status/pocket-status.js";
import { Tile } from "../ui/tile.js";
import { doorWords } from "./door.js";
import { pathOf, useDeviceGames } from "./games.js";
import { OwnerPanel } from "./owner.js";
import { PlayNow } from "./play-now.js";
import { SoloDoors } from "./solo-doors.js";
import { Transfer } from "./transfer.js";

/** @type {[number, number][]} */
const PARADE = [
  [3, 5],
  [5, 9],
  [9, 12],
];

export function HomePage() {
  useTitle(null);
  useFreshServer();
  const games = useDeviceGames();
  const ownerPanel = server?.owner && h(OwnerPanel, { key: "owner" });
  const makingRoom = server?.trouble?.code === "disk_full";

  return h(
    "div",
    { class: "page" },
    h(
      "header",
      { class: "hero felt" },
      h(SettingsButton, null),
      h(
        "div",
        { class: "parade" },
        PARADE.map((numbers) => h(Tile, { numbers })),
        locomotive(),
      ),
      h("h1", null, t("app.name")),
      h("p", null, POCKET ? t("pocket.tagline") : t("app.tagline")),
    ),
    h(
      "main",
      { class: "content stack" },
      makingRoom && ownerPanel,
      homeScreenReminder(),
      games.current,
      h(
        "div",
        { class: "doors" },
        h(PlayNow, null),
        h("a", { class: "door", href: href("/new") }, doorWords(t("home.new"), t("home.new.text"), "people")),
      ),
      h(SoloDoors, null),
      POCKET ? needsServer() : h(CodeForm, null),
      games.past,
      h("h2", null, t("home.real_tiles")),
      h(
        "div",
        { class: "doors" },
        h("a", { class: "door", href: href("/pad") }, doorWords(t("home.pad"), t("home.pad.text"), "pencil")),
        h(
          "a",
          { class: "door", href: href("/helper") },
          doorWords(t("home.helper"), t("home.helper.text"), "wand"),
        ),
      ),
      row(
        link(t("how"), "/rules", { icon: "book" }),
        link(t("review.open"), "/review", { icon: "search" }),
        h(Transfer, null),
      ),
      languageChoice("home-language"),
      !makingRoom && ownerPanel,
    ),
  );
}

function CodeForm() {
  const [typed, setTyped] = useState("");
  const { attempt, error } = useAttempt();
  async function find() {
    const found = readCode(typed);
    if ("path" in found) return go(found.path);
    const [code, ...others] = found.codes;
    if (!code) throw new Refused(ownProblem("no_code"), 0);
    if (others.length) throw new Refused(ownProblem("several_codes"), 0);
    try {
      go(pathOf(await api(`/games/${code}`)));
    } catch (error) {
      if (mustKnock(problemOf(error))) return go(`/t/${code}`);
      throw new Refused(aboutGame(code, problemOf(error)), 0);
    }
  }
  return form(
    () => attempt(find),
    h(
      "div",
      { class: "inline-field" },
      textField(t("home.code"), typed, setTyped, {
        required: true,
        inputMode: "numeric",
        placeholder: "123 456",
      }),
      button(t("join"), null, { icon: "next", name: "find" }),
    ),
    errorLine(error),
  );
}
