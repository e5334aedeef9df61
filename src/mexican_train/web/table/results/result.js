/** The end of a match. */

import { carryTokens } from "../../lib/device/games.js";
import { useAttempt } from "../../lib/hooks.js";
import { spreadsheetLocale, t } from "../../lib/i18n.js";
import { ownsResult, scoreNames } from "../../lib/players.js";
import { h } from "../../lib/preact.js";
import { go } from "../../lib/router.js";
import { button, errorLine, link, note, row } from "../../ui/controls.js";
import { OfflineBar, Page } from "../../ui/page.js";
import { InSeasons } from "../../ui/results/in-seasons.js";
import { WinnerCard } from "../../ui/results/scores.js";
import { AfterMatch } from "../company/tools.js";
import { AskForSeat } from "../lobby/join.js";
import { Notices } from "../seats/notices.js";
import { WhatNext } from "../solo/what-next.js";
import { lengthNotes } from "./history.js";
import { Scores } from "./round-end.js";
import { Story } from "./story.js";

/** @param {TableView} view */
export function downloads({ code, coach, sheet }) {
  return row(
    coach && sheet.length > 0 && link(t("review"), `/t/${code}/review`, { icon: "search" }),
    link(t("export.record"), `/api/tables/${code}/record`, { icon: "download", download: true }),
    link(t("export.csv"), `/api/tables/${code}/scores.csv?lang=${spreadsheetLocale()}`, {
      icon: "scores",
      download: true,
    }),
  );
}

/** @param {{session: import("../seats/session.js").Session}} props */
export function Result({ session }) {
  const { view, held } = session;
  const names = scoreNames(view);
  const me = view.alone && view.seat !== null && ownsResult(view.seats[view.seat]) ? view.seat : null;
  const { attempt, error } = useAttempt();

  async function rematch() {
    /** @type {{code: string}} */
    const { code } = await session.send("rematch");
    carryTokens(view.code, code, [...held.values()]);
    go(`/t/${code}`);
  }

  const again = held.size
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
    h(WinnerCard, { names, standings: view, me }),
    lengthNotes(view),
    view.take_backs > 0 && note(t("match.take_backs", { count: view.take_backs })),
    h(
      "div",
      { class: "stack no-print" },
      h(WhatNext, { session }),
      !view.guided && again,
      errorLine(error),
      !held.size && h(AskForSeat, { session }),
    ),
    h("div", { class: "no-print" }, h(AfterMatch, { session })),
    h(
      Story,
      { key: view.sheet.length, view, names, online: session.online },
      h(Scores, { view, audience: session }),
    ),
    view.sheet.length > 0 && h(InSeasons, { code: view.code }),
    downloads(view),
    row(button(t("export.print"), () => print(), { icon: "print" })),
  );
}
