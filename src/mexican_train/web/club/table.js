/** A night at one table: its QR code opening the pad, and the banner on that pad. */

import { dropTokens, saveNightPad, saveTokens, tokensFor } from "../lib/access-tokens.js";
import { api, onRefusal } from "../lib/api.js";
import { useAttempt, useRefreshing } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { redirect } from "../lib/router.js";
import { button, errorLine, link, note, row } from "../ui/controls.js";
import { Page } from "../ui/page.js";
import { winnersLine } from "./ranking.js";
import { Clock, openPad, sittingName, useNight, useTimeLeft, whereIs } from "./session.js";

/** Where a table's QR code leads. It keeps trying while the network is down. @param {{code: string}} props */
export function OpenTablePage({ code }) {
  const [token = ""] = useState(tokensFor(code).at(-1));

  async function open() {
    // The table's token is dropped, since after a move it would open the next sitting's pad.
    const unused = onRefusal("table_not_in_use", () => dropTokens(code, token));
    /** @type {Wire.TablePad} */
    const pad = await api(`/nights/${code}/table`, { body: {}, token }).catch(unused);
    dropTokens(code, token);
    saveNightPad(pad.code, pad.token);
    if (!tokensFor(code).length) saveTokens(code, pad.reader_token);
    redirect(`/pad/${pad.code}`);
  }

  const { error } = useRefreshing(open, code);
  return h(
    Page,
    { title: t("night") },
    error
      ? [errorLine(error), link(t("night.see"), `/night/${code}`)]
      : h("p", { role: "status" }, t("connecting")),
  );
}

/** @param {{code: string, pad: PadView, send: import("../pad/commands.js").Send}} props */
export function NightBanner({ code, pad, send }) {
  const { session } = useNight(code);
  const sitting = session?.night.sittings.find(({ tables }) => tables.some((it) => it.code === pad.code));
  return h(
    "section",
    { class: "card stack night-banner" },
    session && sitting && h(Banner, { session, sitting, pad, send }),
  );
}

/** @param {{session: import("./session.js").Session, sitting: Wire.SittingView, pad: PadView, send: import("../pad/commands.js").Send}} props */
function Banner({ session, sitting, pad, send }) {
  const { night, token } = session;
  const { attempt, error } = useAttempt();
  const index = sitting.tables.findIndex(({ code }) => code === pad.code);
  const [table, next] = sitting.tables.slice(index);
  const current = sitting === night.sittings.at(-1) && !night.finished;
  const timeUp = useTimeLeft(night) === 0 && current && !pad.finished;
  const finish = () => attempt(() => send("end", { replaces: pad.totals }));
  const nextPad = token && next?.code;

  /** @param {string} name */
  const move = (name) =>
    h("li", { key: name }, h("bdi", null, name), h("strong", null, whereIs(night, name)));
  return [
    h(
      "div",
      { class: "night-heading" },
      h("h2", null, `${t("night.table", { number: table.number })} · ${sittingName(night, sitting)}`),
      current && h(Clock, { night }),
    ),
    h(
      "div",
      { class: "stack no-print", role: "status" },
      night.finished && h("p", { class: "callout" }, winnersLine(night)),
      timeUp && h("p", null, t("night.finish_round")),
      current && pad.finished && !token && note(t("night.wait_to_move")),
      !current &&
        !night.finished && [
          h("h3", null, t("night.who_goes_where")),
          h("ul", { class: "night-moves" }, table.names.map(move)),
          !token && note(t("night.scan_next")),
        ],
    ),
    errorLine(error),
    row(
      timeUp &&
        pad.can_write &&
        button(t("night.we_finished"), finish, {
          kind: "primary",
          name: "finished",
          disabled: table.lacks_scores,
        }),
      link(t("night.see"), `/night/${night.code}`, { icon: "cup" }),
      nextPad &&
        button(t("night.table", { number: next.number }), () => attempt(() => openPad(session, nextPad)), {
          icon: "next",
          name: "next-table",
        }),
    ),
  ];
}
