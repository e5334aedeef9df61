/** What the organiser hands to each table: a QR code that opens its pad, and a slip to keep score on paper. */

import { POCKET } from "../lib/address.js";
import { useRefreshing } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { invited, reachableOrigins, server } from "../lib/server.js";
import { range } from "../lib/tiles.js";
import { padDate } from "../pad/details.js";
import { forPads } from "../pad/new-pad.js";
import { filledIn } from "../rules/mix.js";
import { button, errorLine, link, note, row } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { Page, Waiting } from "../ui/page.js";
import { InvitePhones, QrCode, ShareLink } from "../ui/share.js";
import { nightTokens, sittingName, titleOf, useNight } from "./session.js";

/** @typedef {import("./session.js").Session} Session */

/** More names than this would not fit across a slip. */
const NAMES_ACROSS = 6;

/** The path in each table's QR code, once it is known. @param {Session} session */
function useTablePaths(session) {
  const { code, sittings } = session.night;
  const { answer, error } = useRefreshing(() => nightTokens(session), sittings.at(-1)?.id);
  /** @param {number} number */
  const pathOf = (number) => answer?.tables[number] && `/night/${code}/table#token=${answer.tables[number]}`;
  return { pathOf, error };
}

/** @param {{session: Session, number: number, close: () => void}} props */
export function TableCode({ session, number, close }) {
  const { pathOf, error } = useTablePaths(session);
  const path = pathOf(number);
  return h(
    Dialog,
    { title: t("night.table", { number }), close },
    note(t("night.scan")),
    errorLine(error),
    path && h(ShareLink, { path }),
  );
}

/** @param {{code: string}} props */
export function SlipsPage({ code }) {
  const { session, problem } = useNight(code);
  if (!session) return h(Waiting, { problem });
  const sitting = session.night.sittings.at(-1);
  return h(
    Page,
    { title: t("night.slips"), wide: true },
    row(
      link(titleOf(session.night), `/night/${code}`, { icon: "back" }),
      session.token &&
        sitting &&
        button(t("export.print"), () => print(), { kind: "primary", icon: "print" }),
    ),
    !session.token && note(t("night.slips.organiser")),
    session.token && (sitting ? h(Slips, { session, sitting }) : note(t("night.not_drawn"))),
  );
}

/** @param {{session: Session, sitting: Wire.SittingView}} props */
function Slips({ session, sitting }) {
  const { night } = session;
  const { pathOf, error } = useTablePaths(session);
  const [origin] = reachableOrigins();

  /** @param {Wire.SeatingView} table */
  function slip({ number, names }) {
    const path = origin && pathOf(number);
    const rounds = range(sitting.rounds).map((index) => {
      const engine = sitting.engines[index];
      return engine === undefined ? index + 1 : `${engine}\u2011${engine}`;
    });
    const dealt =
      server && t("pad.deal", { count: filledIn(forPads(server), night.rules, names.length).hand });
    return h(
      "section",
      { key: number, class: "slip" },
      h(
        "div",
        { class: "slip-sheet" },
        h("h2", null, `${t("night.table", { number })} · ${sittingName(night, sitting)}`),
        h("p", null, `${titleOf(night)} · ${padDate(night)} · ${dealt ?? ""}`),
        grid(names, [...rounds, t("csv.total")], t(sitting.engines.length ? "csv.engine" : "csv.round")),
      ),
      path &&
        h("figure", null, h(QrCode, { url: invited(origin + path) }), h("figcaption", null, t("night.scan"))),
    );
  }

  return [
    h(
      "div",
      { class: "stack no-print" },
      note(t("night.slips.how")),
      !POCKET && note(t("night.slips.codes")),
      h(InvitePhones, null),
      errorLine(error),
    ),
    h("div", { class: "slips" }, sitting.tables.map(slip)),
  ];
}

/** The empty boxes of a slip. @param {string[]} names @param {(string | number)[]} rounds @param {string} corner */
function grid(names, rounds, corner) {
  const turned = names.length > NAMES_ACROSS;
  const [across, down] = turned ? [rounds, names] : [names, rounds];
  return h(
    "table",
    { class: turned ? "names-down" : "" },
    h(
      "tr",
      null,
      [corner, ...across].map((text) => h("th", { scope: "col" }, h("bdi", null, text))),
    ),
    down.map((text) =>
      h(
        "tr",
        null,
        h("th", { scope: "row" }, h("bdi", null, text)),
        across.map(() => h("td", null)),
      ),
    ),
  );
}
