/** The menu of a table in play, and the sheets that it opens. */

import { POCKET } from "../../lib/address.js";
import { useAttempt } from "../../lib/hooks.js";
import { t } from "../../lib/i18n.js";
import { h, useState } from "../../lib/preact.js";
import { invited } from "../../lib/server.js";
import { HowToPlay } from "../../rules/how-to-play.js";
import { button, errorLine, link, note, toggle } from "../../ui/controls.js";
import { Confirm, Dialog } from "../../ui/dialog.js";
import { SettingsDialog, soundToggle } from "../../ui/page.js";
import { ShareLink } from "../../ui/share.js";
import { needsServer } from "../../ui/status.js";
import { clockChoice, knockChoice, paceChoice, slowChoice } from "../new-table.js";
import { MoveSeat, Players } from "../players.js";
import { downloads, MatchLength } from "../results/result.js";
import { Scores } from "../results/round-end.js";
import { PushChoice, pushIsOn } from "../slow/push.js";
import { TurnAlertsChoice } from "../turn-alerts.js";
import { Log } from "./ticker.js";

/** @typedef {{session: import("../session.js").Session, open: (dialog: string) => void, join: () => void}} Props */

/** @param {Props & {name: string, round: Round}} props */
export function GameDialog({ name, session, round, open, join }) {
  const { view, code } = session;
  const close = () => open("");
  if (name === "settings") return h(SettingsDialog, { close });
  if (name === "end")
    return h(Confirm, {
      title: t("menu.end"),
      text: t("menu.end.sure"),
      act: () => session.asHost("end"),
      close,
    });

  /** @type {Record<string, () => Children>} */
  const contents = {
    menu: () => h(Menu, { session, open, join }),
    scores: () => [h(Scores, { view, audience: session }), view.sheet.length > 0 && downloads(view)],
    log: () => h(Log, { session, round }),
    how: () => h(HowToPlay, { rules: view.rules, name: view.rules_name, players: view.seats.length }),
    players: () => h(Players, { session }),
    invite: () => [
      note(t(view.knock ? "invite.why.knock" : "invite.why")),
      h(ShareLink, { path: `/t/${code}`, code }),
    ],
    move: () => h(MoveSeat, { session }),
  };
  return name in contents ? h(Dialog, { key: name, title: t(name), close }, contents[name]()) : null;
}

/** @param {Props} props */
function Menu({ session, open, join }) {
  const { view, code, isHost } = session;
  const { attempt, error } = useAttempt();
  // Alone with bots, nobody is kept waiting or let in. What is on already can still be turned off.
  const [was] = useState(view);
  const withPeople = !view.alone;
  /** @param {string} name @param {import("../../ui/icons.js").IconName} icon */
  const entry = (name, icon) => button(t(name), () => open(name), { icon, name });
  /** @param {object} changes */
  const set = (changes) => attempt(() => session.asHost("settings", changes));
  return [
    h(
      "div",
      { class: "menu" },
      entry("how", "book"),
      entry("log", "log"),
      entry("settings", "settings"),
      entry("players", "people"),
      !POCKET && [
        entry("invite", "share"),
        view.seat === null ? button(t("join.title"), join, { icon: "person" }) : entry("move", "phone"),
        link(t("menu.tv"), invited(`/t/${code}/tv`), { icon: "tv", newTab: true }),
      ],
      link(t("home"), "/", { icon: "home" }),
    ),
    soundToggle(),
    note(t("menu.saved")),
    withPeople &&
      session.ownSeats.size > 0 && [h(PushChoice, { session }), !pushIsOn() && h(TurnAlertsChoice, null)],
    needsServer(),
    isHost && [
      withPeople && h("h3", null, t("menu.host")),
      paceChoice(view.pace, (pace) => set({ pace })),
      toggle(t("form.coach"), view.coach, (coach) => set({ coach })),
      (withPeople || was.knock) && knockChoice(view.knock, (knock) => set({ knock })),
      (withPeople || was.slow) && slowChoice(view.slow, (slow) => set({ slow })),
      (withPeople || was.turn_seconds > 0) &&
        clockChoice(view.turn_seconds, view.slow, (seconds) => set({ turn_seconds: seconds })),
      errorLine(error),
      view.lengths ? h(MatchLength, { session }) : note(t("error.only_between_rounds")),
      button(t("menu.end"), () => open("end"), { icon: "flag", name: "end" }),
    ],
  ];
}
