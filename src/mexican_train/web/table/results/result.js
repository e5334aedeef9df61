/** The end of a match, and the host's dialog that makes it come sooner or later. */

import { carryTokens } from "../../lib/access-tokens.js";
import { onRefusal } from "../../lib/api.js";
import { useAttempt, useListener } from "../../lib/hooks.js";
import { t } from "../../lib/i18n.js";
import { ownsResult, scoreNames, withYou } from "../../lib/players.js";
import { h, useEffect, useRef, useState } from "../../lib/preact.js";
import { go } from "../../lib/router.js";
import { Race } from "../../ui/chart.js";
import { button, csvLink, errorLine, link, note, row, stack, stepper } from "../../ui/controls.js";
import { Dialog } from "../../ui/dialog.js";
import { InSeasons } from "../../ui/in-seasons.js";
import { OfflineBar, Page } from "../../ui/page.js";
import { pictureButton } from "../../ui/picture.js";
import { placings, Ranking, WinnerCard } from "../../ui/scores.js";
import { AskForSeat } from "../join.js";
import { Notices } from "../notices.js";
import { noteResult } from "../solo/ladder.js";
import { AfterLesson } from "../solo/lesson.js";
import { LevelSuggestion } from "../solo/play-now.js";
import { TalkButton } from "../talk.js";
import { lengthNotes, Scores } from "./round-end.js";
import { Story } from "./story.js";

/** @typedef {import("../session.js").Session} Session */

/** @param {TableView} view */
export function downloads({ code, coach, sheet }) {
  return row(
    coach && sheet.length > 0 && link(t("review"), `/t/${code}/review`, { icon: "search" }),
    link(t("export.record"), `/api/tables/${code}/record`, { icon: "download", download: true }),
    csvLink(`/tables/${code}/scores.csv`),
  );
}

/** @param {{session: Session}} props */
export function Result({ session }) {
  const { view, ownSeats } = session;
  const me = view.alone && view.seat !== null && ownsResult(view.seats[view.seat]) ? view.seat : null;
  const names = withYou(scoreNames(view), view.seats, me);
  const { attempt, error } = useAttempt();

  async function rematch() {
    /** @type {{code: string}} */
    const { code } = await session.send("rematch");
    carryTokens(view.code, code, [...ownSeats.values()]);
    go(`/t/${code}`);
  }

  const again = ownSeats.size
    ? button(t(view.rematch ? "match.join_rematch" : "match.rematch"), () => attempt(rematch), {
        kind: "primary big",
        icon: "play",
        name: "rematch",
      })
    : view.rematch && link(t("match.watch_rematch"), `/t/${view.rematch}`, { kind: "primary big" });
  return h(
    Page,
    { title: t("match.final"), wide: true },
    h("div", { class: "no-print" }, h(OfflineBar, { online: session.online }), h(Notices, { session })),
    h(
      "div",
      { class: "columns result-lead" },
      h(WinnerCard, { names, standings: view, me }),
      view.sheet.length > 0 &&
        h(
          "div",
          { class: "card no-print" },
          // One round makes no race.
          view.sheet.length > 1
            ? h(Race, { names, sheet: view.sheet })
            : h(Ranking, { names, standings: view, me }),
        ),
    ),
    lengthNotes(view, session),
    view.take_backs > 0 && note(t("match.take_backs", { count: view.take_backs })),
    h(
      "div",
      { class: "stack no-print" },
      h(WhatNext, { session }),
      !view.guided && again,
      errorLine(error),
      !ownSeats.size && h(AskForSeat, { session }),
    ),
    h("div", { class: "no-print" }, row(h(MatchLength, { session }), h(TalkButton, { session }))),
    view.sheet.length > 0 && [
      h(
        Unfolds,
        { part: "scores", title: t("match.scores"), prints: true },
        h(Scores, { view, audience: session }),
      ),
      h(
        Unfolds,
        { part: "story", title: t("match.story") },
        h(Story, { key: view.sheet.length, view, names, me, online: session.online }),
      ),
    ],
    h(
      Unfolds,
      { part: "keep", title: t("match.keep") },
      view.sheet.length > 0 && h(InSeasons, { code: view.code }),
      downloads(view),
      row(
        button(t("export.print"), () => print(), { icon: "print" }),
        view.sheet.length > 0 && pictureButton(pictured(view)),
      ),
    ),
  );
}

/** The result for a shared picture. Others will see it, so it calls nobody "You". @param {TableView} view */
function pictured(view) {
  const subtitle = t("picture.after", { count: view.sheet.length });
  return { title: t("match.final"), subtitle, rows: placings(scoreNames(view), view) };
}

/** A part of the result that opens on a tap. @param {{part: string, title: string, prints?: boolean, children?: Children}} props */
function Unfolds({ part, title, prints, children }) {
  const ref = useRef(/** @type {HTMLDetailsElement | null} */ (null));
  // A browser prints nothing of a closed part.
  useListener(window, "beforeprint", () => prints && ref.current?.setAttribute("open", ""));
  return h(
    "details",
    { ref, class: prints ? "unfolds" : "unfolds no-print" },
    h("summary", { class: "no-print", "data-action": `unfold-${part}` }, title),
    stack(children),
  );
}

/** @param {{session: Session}} props */
function WhatNext({ session: { view } }) {
  useEffect(() => noteResult(view), [view.code, view.seat]);
  if (view.guided) return h(AfterLesson, { lesson: view.lesson, preset: view.preset });
  return h(LevelSuggestion, { applies: ({ after }) => after === view.code });
}

/** @param {{session: Session}} props */
export function MatchLength({ session }) {
  const { lengths, finished, rules } = session.view;
  if (!session.isHost || !lengths || (finished && lengths.most === rules.rounds)) return null;
  return row(
    button(t(finished ? "length.more" : "length.change"), () => session.chooseLength(true), {
      name: "length",
    }),
  );
}

/** The dialog stays open if the next round is dealt meanwhile, to say why the length can no longer change. @param {{session: Session}} props */
export function LengthDialog({ session: { view, asHost, chooseLength } }) {
  const { lengths } = view;
  const close = () => chooseLength(false);
  const [was, setWas] = useState(view.rules.rounds);
  const [rounds, setRounds] = useState(view.finished ? was + 1 : was);
  const { attempt, error } = useAttempt();
  const count = rounds - view.sheet.length;

  const noteTheirs = onRefusal("length_changed", (details) => setWas(Number(details.rounds)));
  const change = () => asHost("length", { rounds, was }).then(close, noteTheirs);

  if (!lengths) {
    const why = view.finished ? t("match.over") : `${t("length.too_late")} ${t("error.only_between_rounds")}`;
    return h(Dialog, { title: t("length.change"), close }, h("p", { role: "alert" }, why));
  }
  return h(
    Dialog,
    { title: t("length.change"), close },
    stepper(t("length.rounds"), rounds, [lengths.least, lengths.most], setRounds),
    h("p", { role: "status" }, count > 0 ? t("length.left", { count }) : t("length.ends")),
    errorLine(error),
    button(rounds === was ? t("save") : t("length.apply", { was, rounds }), () => attempt(change), {
      kind: "primary",
      name: "confirm",
      disabled: rounds === was,
    }),
  );
}
