/** Standings that read across a room. Nobody can scroll a TV, so a long list turns its own pages. */

import { href } from "../lib/address.js";
import { useSize, useTitle } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { invited, reachableOrigins, useFreshServer } from "../lib/server.js";
import { button, iconButton } from "./controls.js";
import { icon } from "./icons.js";
import { Name } from "./name.js";
import { OfflineBar, SettingsButton } from "./page.js";
import { QrCode } from "./share.js";

const PAGE_MS = 8000;
/** Rows in a column. More would be too small to read, and fewer absurdly tall. */
const ROWS = { least: 5, most: 10, upright: 18 };
/** In ems: a letter of a name, and all else in a row. */
const WIDTHS = { letter: 0.6, rest: 7.5 };

/** @typedef {import("./scores.js").Placing} Placing */

/**
 * @param {object} props
 * @param {string} props.title
 * @param {string} props.subtitle
 * @param {string} props.back The path of its ordinary page.
 * @param {boolean} props.online
 * @param {Children} [props.aside]
 * @param {Children} [props.children]
 */
export function BigScreen({ title, subtitle, back, online, aside, children }) {
  useTitle(title);
  useFreshServer();
  return h(
    "div",
    { class: "big-screen" },
    h(
      "header",
      null,
      h("a", { href: href(back), class: "button icon-only", "aria-label": t("tv.leave") }, icon("back")),
      h("div", { role: "status" }, h("h1", null, title), h("p", null, subtitle)),
      h(SettingsButton, null),
    ),
    h("main", null, h(OfflineBar, { online }), children),
    aside && h("aside", null, aside),
  );
}

/** A QR code for a page, if phones can reach this server. @param {string} path */
export function followOnPhone(path) {
  const [origin] = reachableOrigins();
  return origin && h("p", { class: "follow" }, h(QrCode, { url: invited(origin + path) }), t("tv.follow"));
}

/** A ranking that fills its container, in pages if it is long. @param {{rows: Placing[]}} props */
export function Leaderboard({ rows }) {
  const { ref, width, height } = useSize();
  const [turned, turnTo] = useState(0);
  const [paused, setPaused] = useState(false);
  const columns = width > height && rows.length > ROWS.most ? 2 : 1;
  const pages = Math.max(1, Math.ceil(rows.length / columns / (width > height ? ROWS.most : ROWS.upright)));
  const perPage = Math.ceil(rows.length / pages);
  const perColumn = Math.max(ROWS.least, Math.ceil(perPage / columns));
  const page = turned % pages;
  const shown = rows.slice(page * perPage, (page + 1) * perPage);
  const names = shown.map(({ name }) => name);
  // Past 14 letters, a name takes two lines rather than making every row small.
  const letters = Math.min(14, Math.max(6, ...rows.map(({ name }) => name.length)));
  const ems = letters * WIDTHS.letter + WIDTHS.rest;
  const size = Math.min((0.58 * height) / perColumn, width / columns / ems);

  useEffect(() => {
    if (pages === 1 || paused) return;
    const timer = setTimeout(() => turnTo(page + 1), PAGE_MS);
    return () => clearTimeout(timer);
  }, [page, pages, paused]);

  /** @param {Placing} placing @param {number} seat */
  const line = ({ place, name, figure, note }, seat) =>
    h(
      "li",
      { key: name, class: place === 1 ? "first" : "" },
      h("span", { class: "rank" }, place ?? "–"),
      h(Name, { names, seat, lines: height / perColumn > 2.1 * size ? 2 : 1 }),
      note && h("small", null, note),
      h("strong", null, figure),
    );
  const style = { "--rows": `${perColumn}`, "--columns": `${columns}`, fontSize: `${size}px` };
  return h(
    "div",
    { class: "leaderboard" },
    h("div", { ref }, h("ol", { style }, shown.map(line))),
    pages > 1 &&
      h(
        "nav",
        null,
        iconButton("back", t("tv.previous_page"), () => turnTo(page + pages - 1)),
        h("span", null, t("tv.page", { page: page + 1, pages })),
        iconButton("next", t("tv.next_page"), () => turnTo(page + 1), { name: "next-page" }),
        button(t("tv.hold_page"), () => setPaused(!paused), { pressed: paused }),
      ),
  );
}
