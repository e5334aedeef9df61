/** The daily train: today's hand to build on, or how it went. */

import { TrainDrawing } from "../board/drawing.js";
import { api } from "../lib/api.js";
import { repeatWhileVisible, useRefreshing } from "../lib/hooks.js";
import { locale, t } from "../lib/i18n.js";
import { h, useEffect, useRef, useState } from "../lib/preact.js";
import { tileOf } from "../lib/tiles.js";
import { button, errorLine, note } from "../ui/controls.js";
import { Page } from "../ui/page.js";
import { useCopyButton } from "../ui/share.js";
import { Builder } from "./builder.js";
import { dayPlayed, streak, today } from "./days.js";

const CARS = 5;

export function DailyPage() {
  // At midnight the player keeps the hand on show, and is offered the new one.
  const [date, setDate] = useState(today);
  const [latest, setLatest] = useState(date);
  useEffect(() => repeatWhileVisible(async () => setLatest(today())), []);

  const fetched = useRef(/** @type {Wire.DailyView | null} */ (null));
  async function load() {
    if (fetched.current?.date !== date) fetched.current = await api("/daily", { body: { date } });
    return fetched.current;
  }
  const { answer, error } = useRefreshing(load, date);
  const puzzle = answer?.date === date ? answer : null;
  const { tiles, result } = dayPlayed(date);
  const day = new Date(`${date}T12:00`).toLocaleDateString(locale(), { day: "numeric", month: "short" });

  return h(
    Page,
    { title: `${t("daily")} · ${day}` },
    latest !== date &&
      h(
        "div",
        { class: "callout" },
        h("p", null, t("daily.new_day")),
        button(t("daily.open"), () => setDate(latest), { name: "new-day" }),
      ),
    !puzzle && (errorLine(error) ?? h("p", { role: "status" }, t("connecting"))),
    puzzle && (result ? h(Outcome, { puzzle, tiles, result, day }) : h(Builder, { key: date, puzzle })),
  );
}

/**
 * How the day went: the score, a line to share, and the solver's answer.
 * @param {{puzzle: Wire.DailyView, tiles: Laid[], result: import("./days.js").Result, day: string}} props
 */
function Outcome({ puzzle: { start, answer }, tiles, result: { pips, par }, day }) {
  const engine = tileOf(start, start);
  const days = streak();
  const run = days ? t("daily.streak", { count: days }) : "";
  // Rounded down, so that all the cars are full only at par.
  const full = Math.floor((CARS * pips) / par);
  const cars = `🚂${"🟩".repeat(full)}${"⬜".repeat(CARS - full)}`;
  const line = [t("app.name"), day, `${cars} ${pips}/${par}`, run].filter(Boolean).join(" · ");
  const yours = new Set(tiles.map(({ tile }) => tile));
  const missed = new Set(answer.map(({ tile }) => tile).filter((tile) => !yours.has(tile)));

  return [
    h(
      "div",
      { class: "card daily-score", role: "status" },
      h("h2", null, pips === par ? t("daily.made_par") : t("daily.short", { count: par - pips })),
      h("p", null, [t("daily.score", { pips, par }), run].filter(Boolean).join(" · ")),
      note(t("daily.tomorrow")),
    ),
    h(ShareLine, { line }),
    h("h2", null, t("daily.yours")),
    h(TrainDrawing, { train: { tiles, ends: [] }, engine }),
    h("h2", null, t("daily.answer")),
    pips < par && note(t("daily.missed")),
    h(TrainDrawing, {
      train: { tiles: answer, ends: [] },
      engine,
      scene: pips < par ? { fresh: missed } : {},
    }),
  ];
}

/** @param {{line: string}} props */
function ShareLine({ line }) {
  const { field, copyButton } = useCopyButton(line);
  return h(
    "div",
    { class: "share-line" },
    h("textarea", { ref: field, readOnly: true, rows: 2, value: line, "aria-label": t("daily.line") }),
    copyButton,
  );
}
