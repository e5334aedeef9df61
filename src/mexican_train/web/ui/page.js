/** The frame of every screen but the table in play, and the player's own settings, which it opens. */

import { href } from "../lib/address.js";
import catalogues from "../lib/catalogues.js";
import { useAfter, useMedia, useTitle } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { prefs, setPrefs } from "../lib/prefs.js";
import { server, useFreshServer } from "../lib/server.js";
import { CAN_SPEAK, sound, speak, stopSpeaking } from "../lib/sound.js";
import { choice, errorLine, iconButton, link, toggle } from "./controls.js";
import { Dialog } from "./dialog.js";
import { icon } from "./icons.js";
import { tileRow } from "./tile.js";

const SLOW_MS = 6000;

/** @param {{title: string, wide?: boolean, children?: Children}} props */
export function Page({ title, wide, children }) {
  useTitle(title);
  useFreshServer();
  return h(
    "div",
    { class: "page" },
    h(
      "header",
      { class: "top-bar" },
      h("a", { href: href("/"), class: "button icon-only", "aria-label": t("home") }, icon("home")),
      h("h1", null, title),
      h(SettingsButton, null),
    ),
    h("main", { class: wide ? "content wide stack" : "content stack" }, children),
  );
}

export function SettingsButton() {
  const [open, setOpen] = useState(false);
  return [
    iconButton("settings", t("settings"), () => setOpen(true), { name: "settings" }),
    open && h(SettingsDialog, { close: () => setOpen(false) }),
  ];
}

/** A far-away player gets other words, since the tunnel may come back at another address. */
function reconnecting() {
  return t(server?.far ? "far.reconnecting" : "reconnecting");
}

/** Shown until a game's first view arrives, or when it is gone. @param {{problem: Problem | null}} props */
export function Waiting({ problem }) {
  const slow = useAfter(true, SLOW_MS);
  return h(
    Page,
    { title: t("app.name") },
    problem ? errorLine(problem) : h("p", { role: "status" }, slow ? reconnecting() : t("connecting")),
    problem && link(t("home"), "/", { icon: "home" }),
  );
}

/** The bar shows only after a second offline, so that a brief drop causes no warning. @param {{online: boolean}} props */
export function OfflineBar({ online }) {
  const shown = useAfter(online ? null : true, 1000);
  return h("div", { role: "status", class: "offline" }, shown && h("p", null, reconnecting()));
}

function languageChoice() {
  return choice({
    name: "language",
    label: t("settings.language"),
    value: prefs.language,
    options: Object.entries(catalogues).map(([code, texts]) => [
      code,
      h("span", { lang: texts["language.tag"] }, texts["language.name"]),
    ]),
    change: (language) => setPrefs({ language }),
  });
}

/** @param {boolean} on */
function setSound(on) {
  setPrefs({ sound: on });
  sound("tile");
}

/** The sample tells the player whether the device has a voice. @param {boolean} on */
function setReadAloud(on) {
  setPrefs({ readAloud: on });
  if (on) speak(t("settings.read_aloud.on"));
  else stopSpeaking();
}

export function soundToggle() {
  return toggle(t("settings.sound"), prefs.sound, setSound);
}

/** Only on wide screens. A phone has the switch in its menu. */
export function MuteButton() {
  if (!useMedia("(min-width: 44em)")) return null;
  const look = { kind: "mute", name: "mute", pressed: !prefs.sound };
  return iconButton(prefs.sound ? "sound" : "mute", t("mute"), () => setSound(!prefs.sound), look);
}

/** @param {{close: () => void, children?: Children}} props The children are what one screen adds. */
export function SettingsDialog({ close, children }) {
  /** @param {"faces" | "tileSize" | "theme"} name @param {string} label @param {Record<string, string>} options */
  const setting = (name, label, options) =>
    choice({
      name,
      label,
      value: prefs[name],
      options: Object.entries(options),
      change: (value) => setPrefs({ [name]: value }),
    });
  return h(
    Dialog,
    { title: t("settings"), close },
    languageChoice(),
    children,
    setting("faces", t("settings.faces"), {
      numerals: t("settings.faces.numerals"),
      pips: t("settings.faces.pips"),
    }),
    tileRow(["12-5", "9-3", "6-6"]),
    setting("tileSize", t("settings.size"), {
      small: t("settings.size.small"),
      normal: t("settings.size.normal"),
      large: t("settings.size.large"),
      huge: t("settings.size.huge"),
    }),
    setting("theme", t("settings.theme"), {
      auto: t("settings.theme.auto"),
      light: t("settings.theme.light"),
      dark: t("settings.theme.dark"),
    }),
    h(
      "div",
      null,
      soundToggle(),
      CAN_SPEAK && toggle(t("settings.read_aloud"), prefs.readAloud, setReadAloud),
      "vibrate" in navigator &&
        toggle(t("settings.vibration"), prefs.vibration, (vibration) => setPrefs({ vibration })),
      toggle(t("settings.tips"), prefs.tips, (tips) => setPrefs({ tips, tipsSeen: [] })),
    ),
  );
}
