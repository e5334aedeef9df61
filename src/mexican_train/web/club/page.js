/** A club night on a phone: where everyone sits and the ranking, and for its organiser the controls. */

import { POCKET } from "../lib/address.js";
import { useAttempt, useStored } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { DetailsDialog, padDate } from "../pad/details.js";
import {
  button,
  card,
  columns,
  csvLink,
  errorLine,
  iconButton,
  link,
  note,
  row,
  select,
} from "../ui/controls.js";
import { confirmButton, Dialog, dialogButton } from "../ui/dialog.js";
import { InSeasons } from "../ui/in-seasons.js";
import { OfflineBar, Page, Waiting } from "../ui/page.js";
import { pictureButton } from "../ui/picture.js";
import { shareButton } from "../ui/share.js";
import { People } from "./people.js";
import { MoveDialog, PlanForm } from "./plan.js";
import { placingsOf, ranked, rankingCard, winnersLine } from "./ranking.js";
import {
  alphabetically,
  Clock,
  missingScores,
  openPad,
  roundsLine,
  sittingName,
  stillPlaying,
  titleOf,
  useNight,
  whereIs,
} from "./session.js";
import { TableCode } from "./slips.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {{code: string}} props */
export function NightPage({ code }) {
  const { session, problem } = useNight(code);
  const [me, choose] = useStored("night-me", "");
  if (!session) return h(Waiting, { problem });
  const { night, token, online } = session;
  const sitting = night.sittings.at(-1);
  const inPlay = night.finished ? undefined : sitting;
  const earlier = night.sittings.filter((other) => other !== inPlay);
  const settingUp = !sitting && !night.finished;

  return h(
    Page,
    { title: titleOf(night), wide: true },
    h(OfflineBar, { online }),
    h("p", { class: "night-date" }, padDate(night)),
    night.finished && h("p", { class: "callout verdict" }, winnersLine(night)),
    h(
      "div",
      { class: "stack no-print" },
      settingUp && (token ? setup(session) : note(t("night.not_drawn"))),
      !token && inPlay && findMe(night, me, choose),
      inPlay && h(InPlay, { session, sitting: inPlay }),
    ),
    columns(
      inPlay && h("div", { class: "no-print" }, h(Tables, { session, sitting: inPlay })),
      rankingCard(night, me),
    ),
    token && missingScores(night, earlier).map((text) => h("p", { class: "callout no-print" }, text)),
    earlier.map((past) =>
      h(
        "details",
        { key: past.id, class: "no-print" },
        h("summary", null, `${sittingName(night, past)} · ${roundsLine(past)}`),
        h(Tables, { session, sitting: past }),
      ),
    ),
    token && h(InSeasons, { code }),
    h(Tools, { session }),
  );
}

/** @param {Session} session */
function setup(session) {
  return columns(
    card(t("night.tables"), h(PlanForm, { session })),
    card(t("night.people"), h(People, { session })),
  );
}

/** @param {Wire.NightView} night @param {string} me @param {(name: string) => void} choose */
function findMe(night, me, choose) {
  const names = night.people.map(({ name }) => name).sort(alphabetically);
  const known = names.includes(me) ? me : "";
  /** @type {[string, string][]} */
  const options = names.map((name) => [name, name]);
  return h(
    "section",
    { class: "card stack" },
    select(t("night.find_me"), known, [["", "–"], ...options], choose),
    h("p", { class: "night-seat", role: "status" }, known && whereIs(night, known)),
  );
}

/** @param {{session: Session, sitting: Wire.SittingView}} props */
function InPlay({ session, sitting }) {
  const { night, token, send } = session;
  const { attempt, error } = useAttempt();
  const waiting = night.people
    .filter(({ name, present }) => present && !sitting.tables.some(({ names }) => names.includes(name)))
    .map(({ name }) => name);
  /** @param {string} action @param {string} label */
  const timerButton = (action, label) =>
    button(label, () => attempt(() => send("timer", { sitting: sitting.id, action })), { name: action });
  const allDone = sitting.tables.every(({ finished }) => finished);
  const moveKind = allDone && night.rounds_left ? "primary" : "";

  return h(
    "section",
    { class: "card stack" },
    h("div", { class: "night-heading" }, h("h2", null, sittingName(night, sitting)), h(Clock, { night })),
    h("p", { role: "status" }, `${roundsLine(sitting)}. ${stillPlaying(sitting)}`),
    !sitting.final && waiting.length > 0 && note(t("night.waiting.names", { names: waiting })),
    token && [
      night.timer &&
        row(
          night.timer.running
            ? timerButton("pause", t("night.timer.pause"))
            : timerButton("resume", t("night.timer.resume")),
          timerButton("add", t("night.timer.add")),
          !sitting.begun && timerButton("restart", t("night.timer.restart")),
        ),
      errorLine(error),
      row(
        !sitting.final &&
          dialogButton(t("night.move"), { kind: moveKind, icon: "next", name: "move" }, (close) =>
            h(MoveDialog, { session, close }),
          ),
        endButton(session, allDone && (sitting.final || !night.rounds_left)),
        dialogButton(t("night.people"), { icon: "people", name: "people" }, (close) =>
          h(Dialog, { title: t("night.people"), close }, h(People, { session })),
        ),
        link(t("night.slips"), `/night/${night.code}/slips`, { icon: "print" }),
      ),
    ],
  );
}

/** @param {Session} session @param {boolean} primary */
function endButton({ night, send }, primary) {
  const sitting = night.sittings.at(-1);
  const warnings = [sitting && stillPlaying(sitting), ...missingScores(night, night.sittings)];
  const text = [...warnings, t("night.end.sure")].join(" ");
  const act = () => send("end", { sitting: sitting?.id });
  const ending = { title: t("night.end"), text, kind: "primary", act };
  return confirmButton(ending, { kind: primary ? "primary" : "", icon: "flag", name: "end" });
}

/** @param {{session: Session, sitting: Wire.SittingView}} props */
function Tables({ session, sitting }) {
  const { night, token } = session;
  const [shown, show] = useState(0);
  const { attempt, error } = useAttempt();
  const over = night.finished || sitting !== night.sittings.at(-1);
  const hasCodes = token && !POCKET && sitting === night.sittings.at(-1);

  /** @param {Wire.SeatingView} table */
  function tableRow({ number, names, uncounted, code, rounds_played: played, finished }) {
    const { rounds } = sitting;
    const unfinished = over
      ? t("pad.rounds_counted", { count: played, rounds })
      : t("round.of", { round: played + 1, rounds });
    const stage = finished ? t("games.finished") : unfinished;
    return h(
      "li",
      { key: number, class: "inline-field listed-game", "data-table": number },
      h(
        "button",
        {
          type: "button",
          class: "big-link small",
          disabled: !code,
          "data-meaning": code,
          onClick: () => code && attempt(() => openPad(session, code)),
        },
        h(
          "span",
          null,
          h("strong", null, t("night.table", { number })),
          ` · ${code ? stage : t("night.pad_missing")}`,
          h("small", null, names.join(" · ")),
          uncounted.length > 0 && h("small", { class: "remark" }, t("night.uncounted", { names: uncounted })),
        ),
      ),
      hasCodes &&
        iconButton("share", t("night.table.code", { number }), () => show(number), { name: "table-code" }),
    );
  }

  return [
    errorLine(error),
    h("ul", { class: "night-tables" }, sitting.tables.map(tableRow)),
    shown > 0 && h(TableCode, { session, number: shown, close: () => show(0) }),
  ];
}

/** @param {{session: Session}} props */
function Tools({ session: { night, token, send } }) {
  const { code } = night;
  const { attempt, error } = useAttempt();
  const sitting = night.sittings.at(-1);
  const links = {
    watch: { path: `/night/${code}`, code },
    organise: { path: `/night/${code}#token=${token}` },
  };
  const act = () => send("undo", { sitting: sitting?.id });
  const undoing = { title: t("night.undo"), text: t("night.undo.sure"), act };
  const carryOn = () => attempt(() => send("end", { sitting: sitting?.id, ended: false }));

  return [
    errorLine(error),
    row(
      link(t("night.tv"), `/night/${code}/tv`, { icon: "tv", newTab: !POCKET }),
      shareButton({ kind: "night", links, mayChoose: Boolean(token) }),
      ranked(night).length > 0 && [
        button(t("night.print"), () => print(), { icon: "print" }),
        pictureButton({ title: titleOf(night), subtitle: padDate(night), rows: placingsOf(night) }),
        csvLink(`/nights/${code}/ranking.csv`),
      ],
      token && [
        dialogButton(t("pad.details"), { icon: "pencil", name: "details" }, (close) =>
          h(DetailsDialog, { game: night, send, close }),
        ),
        sitting &&
          !sitting.begun &&
          !night.finished &&
          confirmButton(undoing, { icon: "undo", name: "undo" }),
        night.finished && button(t("pad.carry_on"), carryOn, { icon: "play", name: "carry-on" }),
      ],
    ),
  ];
}
