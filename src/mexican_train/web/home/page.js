/** The home page: play now, play with people and keep score come first, and every other screen follows. */

import { dayPlayed, streak, today } from "../daily/days.js";
import { deviceGames } from "../lib/access-tokens.js";
import { href, POCKET } from "../lib/address.js";
import { api, mustKnock, ownProblem, problemOf, Refused } from "../lib/api.js";
import { readCode } from "../lib/code.js";
import { aboutGame } from "../lib/connection.js";
import { useAttempt, useTitle } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { go } from "../lib/router.js";
import { server, useFreshServer } from "../lib/server.js";
import { levelChoice, levelName, MixChoice, smallTableAdvice } from "../rules/chooser.js";
import { changed, usualMix } from "../rules/mix.js";
import { savedName } from "../rules/saved-rules.js";
import { isNewcomer } from "../table/solo/lesson.js";
import {
  choose,
  chooseRules,
  LevelSuggestion,
  lastChoice,
  playNow,
  roundsOf,
} from "../table/solo/play-now.js";
import {
  button,
  choice,
  errorLine,
  form,
  iconButton,
  inlineField,
  link,
  row,
  stepper,
  textField,
} from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { label } from "../ui/game-label.js";
import { locomotive } from "../ui/icons.js";
import { SettingsDialog } from "../ui/page.js";
import { homeScreenReminder, needsServer } from "../ui/status.js";
import { Tile } from "../ui/tile.js";
import { pathOf, useDeviceGames } from "./games.js";
import { OwnerPanel } from "./owner.js";
import { TransferDialog } from "./transfer.js";

/** @typedef {import("../table/solo/play-now.js").Choice} Choice */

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
    // Someone who has games here wants to see them, so the top of the page shrinks.
    { class: deviceGames().length ? "page home returning" : "page home" },
    h(
      "header",
      { class: "hero felt" },
      h(HomeSettings, null),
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
      h(
        "div",
        { class: "home-choices" },
        h(PlayNow, null),
        bigLink("/new", t("home.people"), t("home.new.text"), "people"),
        bigLink("/pad", t("home.score"), t("home.pad.text"), "pencil"),
      ),
      h(LevelSuggestion, { applies: ({ from }) => from === lastChoice().level }),
      games.current,
      POCKET ? needsServer() : h(CodeForm, null),
      h("h2", null, t("home.more")),
      h(MoreLinks, null),
      games.past,
      !makingRoom && ownerPanel,
    ),
  );
}

/** Here the settings also lead to what is done with saved games. */
function HomeSettings() {
  const [dialog, open] = useState("");
  const close = () => open("");
  return [
    iconButton("settings", t("settings"), () => open("settings"), { name: "settings" }),
    dialog === "settings" &&
      h(
        SettingsDialog,
        { close },
        row(
          link(t("review.open"), "/review", { icon: "search" }),
          button(t("transfer"), () => open("transfer"), { icon: "download", name: "transfer" }),
        ),
      ),
    dialog === "transfer" && h(TransferDialog, { close }),
  ];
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
    inlineField(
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

/** A newcomer finds the guided round first, and in gold. */
function MoreLinks() {
  const { attempt, error } = useAttempt();
  const otherLength = { ...lastChoice(), quick: !lastChoice().quick };
  const [newcomer, result, days] = [isNewcomer(), dayPlayed(today()).result, streak()];
  const state = result ? t("daily.score", { pips: result.pips, par: result.par }) : t("daily.text");
  const daily = days ? `${state} · ${t("daily.streak", { count: days })}` : state;
  const learn = { class: newcomer ? "big-link suggested" : "big-link", "data-action": "learn" };
  const links = [
    bigLink("/daily", t("daily"), daily, "tile", { "data-action": "daily" }),
    bigLink("/learn", t(newcomer ? "lesson.offer" : "lesson"), t("lesson.text"), "hint", learn),
  ];
  return [
    h(
      "div",
      { class: "big-links" },
      newcomer ? links.reverse() : links,
      bigLink("/night", t("night"), t("home.night.text"), "cup"),
    ),
    row(
      button(lengthName(otherLength), () => attempt(() => playNow({ quick: otherLength.quick })), {
        icon: "play",
        name: otherLength.quick ? "quick-match" : "full-match",
      }),
      link(t("how"), "/rules", { icon: "book" }),
    ),
    errorLine(error),
    bigLink("/helper", t("home.helper"), t("home.helper.text"), "wand"),
  ];
}

function PlayNow() {
  const { attempt, error } = useAttempt();
  const [choosing, setChoosing] = useState(false);
  const chosen = lastChoice();
  return h(
    "div",
    { class: "play-now" },
    h(
      "button",
      {
        type: "button",
        class: "big-link primary",
        "data-action": "play-now",
        "data-meaning": "play-now",
        "data-harmless": "",
        onClick: () => attempt(playNow),
      },
      label("play", t("home.play"), [inWords(chosen)]),
    ),
    iconButton("settings", t("solo.change"), () => setChoosing(true), {
      disabled: !server,
      name: "change-play-now",
    }),
    errorLine(error),
    choosing && server && h(Choices, { info: server, close: () => setChoosing(false) }),
  );
}

/** @param {Choice} chosen */
function inWords(chosen) {
  const { preset, mix } = chosen;
  const rounds = roundsOf(chosen);
  const savedAs = server && mix && savedName(server, mix);
  return [
    t("solo.bots", { count: chosen.players - 1 }),
    levelName(chosen.level),
    savedAs ?? t(preset ? `preset.${preset}` : "solo.own_rules"),
    rounds && t("solo.rounds", { count: rounds }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Choice} chosen */
function lengthName(chosen) {
  return chosen.quick ? t("solo.quick", { count: roundsOf(chosen) }) : t("solo.full");
}

/** @param {{info: ServerInfo, close: () => void}} props */
function Choices({ info, close }) {
  const { attempt, error } = useAttempt();
  const chosen = lastChoice();
  const mix = chosen.mix ?? usualMix(info);
  const play = button(t("solo.play"), () => attempt(playNow), {
    kind: "primary big",
    icon: "play",
    name: "play-chosen",
  });
  return h(
    Dialog,
    { title: t("home.play"), close, footer: [errorLine(error), play] },
    form(
      () => attempt(playNow),
      levelChoice(t("solo.level"), info.levels, chosen.level, (level) => choose({ level })),
      stepper(t("solo.players"), chosen.players, [2, 10], (players) => choose({ players })),
      smallTableAdvice(info, chosen.players, mix, (advice) => chooseRules(info, changed(mix, advice))),
      h(MixChoice, { info, mix, setMix: (next) => chooseRules(info, next) }),
      choice({
        name: "length",
        label: t("solo.length"),
        value: chosen.quick ? "quick" : "full",
        options: [true, false].map((quick) => [quick ? "quick" : "full", lengthName({ ...chosen, quick })]),
        change: (length) => choose({ quick: length === "quick" }),
      }),
    ),
  );
}

/** @param {string} path @param {string} name @param {string} text @param {import("../ui/icons.js").IconName} symbol */
function bigLink(path, name, text, symbol, attributes = {}) {
  return h(
    "a",
    { key: path, class: "big-link", href: href(path), ...attributes },
    label(symbol, name, [text]),
  );
}
