/** The daily train: building it by tapping, and how it went. Python judges each change, and says what may follow it. */

import { TrainDrawing } from "../board/drawing.js";
import { endFace } from "../board/parts.js";
import { inText } from "../board/sentences.js";
import { api, problemOf } from "../lib/api.js";
import { repeatWhileVisible, useRefreshing } from "../lib/hooks.js";
import { locale, t } from "../lib/i18n.js";
import { h, useEffect, useRef, useState } from "../lib/preact.js";
import { redraw } from "../lib/render.js";
import { halves, tileOf } from "../lib/tiles.js";
import { button, errorLine, note, row } from "../ui/controls.js";
import { useConfirm } from "../ui/dialog.js";
import { Page } from "../ui/page.js";
import { TextToCopy } from "../ui/share.js";
import { Tile, tileName } from "../ui/tile.js";
import { dayPlayed, saveDay, streak, today } from "./days.js";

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
    h("div", { class: "share-line" }, h(TextToCopy, { text: line, label: t("daily.line"), rows: 2 })),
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

/** @param {{puzzle: Wire.DailyView}} props */
function Builder({ puzzle }) {
  const { date, start, hand, par } = puzzle;
  const { built, problem, resume, clear, change } = useBuilding(puzzle);
  const [selected, select] = useState("");
  const { confirm, confirmation } = useConfirm();
  const frame = useRef(/** @type {HTMLDivElement | null} */ (null));
  const newest = built?.train.tiles.at(-1)?.tile;
  useEffect(() => {
    const board = frame.current;
    const wanted = board?.querySelector(selected ? ".end.fits" : `[data-laid="${newest}"]`);
    if (!board || !(wanted instanceof HTMLElement)) return;
    // Only the board scrolls, so that the hand stays under the finger; an end to choose takes the focus.
    const [box, { top, bottom }] = [wanted.getBoundingClientRect(), board.getBoundingClientRect()];
    board.scrollBy(0, (box.top + box.bottom - top - bottom) / 2);
    if (selected) wanted.focus();
  }, [newest, selected]);

  if (!built)
    return (
      problem && [errorLine(problem), row(button(t("daily.retry"), resume), button(t("daily.clear"), clear))]
    );
  const { train, pips, follows } = built;
  const places = follows.filter(({ tile }) => tile === selected).map(({ on }) => on);

  /** @param {Built} now @param {string} tile @param {string} on */
  function lay(now, tile, on) {
    select("");
    return { tiles: [...now.train.tiles, { tile, on }] };
  }

  /** A tile with one number to go on goes there, and otherwise waits for an end. @param {string} tile */
  const tapTile = (tile) =>
    change((now) => {
      if (now.train.tiles.some((laid) => laid.tile === tile)) {
        select("");
        return { tiles: now.train.tiles, lift: tile };
      }
      const ends = now.train.ends.filter(({ on }) =>
        now.follows.some((it) => it.tile === tile && it.on === on),
      );
      if (new Set(ends.map(({ number }) => number)).size === 1) return lay(now, tile, ends[0].on);
      select(tile === selected ? "" : tile);
    });

  /** @param {OpenEnd} end */
  function drawEnd({ on, number }) {
    const fits = places.includes(on);
    const label = t("end.label", { number, train: t("train.yours") });
    function onClick() {
      if (!fits) return;
      change((now) => lay(now, selected, on));
      const inHand = document.querySelector(`[data-hand-tile="${selected}"]`);
      if (inHand instanceof HTMLElement) inHand.focus();
    }
    return h(
      "button",
      {
        type: "button",
        class: fits ? "end fits" : "end",
        tabIndex: fits ? 0 : -1,
        "data-end": number,
        onClick,
      },
      endFace(number, null, fits ? `${label}, ${t("end.fits")}` : label),
    );
  }

  /** @param {string} tile */
  function handTile(tile) {
    const used = train.tiles.some((laid) => laid.tile === tile);
    const playable = follows.some((play) => play.tile === tile);
    const facts = [tileName(tile), used && t("daily.in_train"), playable && t("hand.playable")];
    return h(
      "button",
      {
        key: tile,
        type: "button",
        class: `hand-tile ${used ? "used" : playable ? "playable" : ""}`,
        "data-hand-tile": tile,
        "data-meaning": used ? "lift" : "lay",
        "aria-pressed": tile === selected,
        onClick: () => tapTile(tile),
      },
      h(Tile, { numbers: halves(tile), label: facts.filter(Boolean).join(", ") }),
    );
  }

  function handIn() {
    saveDay(date, train.tiles, { pips, par });
    redraw();
  }
  const askFirst = () =>
    confirm({
      title: t("daily.hand_in"),
      text: t("daily.sure", { count: par - pips }),
      kind: "primary",
      act: handIn,
    });
  const undo = () => change((now) => ({ tiles: now.train.tiles.slice(0, -1) }));

  function advice() {
    if (selected) return t(places.length ? "daily.which_end" : "daily.no_end", { tile: inText(selected) });
    if (pips === par) return t("daily.at_par");
    if (!newest) return t("daily.begin", { number: start });
    return t(follows.length ? "daily.go_on" : "daily.stuck");
  }

  return h(
    "div",
    { class: "builder" },
    h(
      "div",
      { role: "status" },
      h("p", { class: "verdict" }, t("daily.score", { pips, par })),
      h("progress", { value: pips, max: par, "aria-hidden": true }),
      h("p", { class: "advice" }, advice()),
    ),
    errorLine(problem),
    h(
      "div",
      { ref: frame, class: "builder-train felt", tabIndex: 0, role: "group", "aria-label": t("daily.yours") },
      h(TrainDrawing, { train, engine: tileOf(start, start), drawEnd }),
    ),
    h(
      "div",
      { class: "builder-rack" },
      h("div", { class: "hand", role: "group", "aria-label": t("hand") }, hand.map(handTile)),
    ),
    row(
      button(t("tool.undo"), undo, { disabled: !newest, name: "undo" }),
      button(t("daily.clear"), clear, { disabled: !newest, name: "clear" }),
      button(t("daily.hand_in"), pips === par ? handIn : askFirst, {
        kind: pips === par ? "primary" : "",
        disabled: !newest,
        name: "hand-in",
      }),
    ),
    confirmation,
  );
}

/** @typedef {Wire.BuiltTrainView} Built */
/** @typedef {{tiles: Laid[], lift?: string}} Change */

/** @param {Wire.DailyView} puzzle */
function useBuilding({ date, start, hand }) {
  const [built, setBuilt] = useState(/** @type {Built | null} */ (null));
  const [problem, setProblem] = useState(/** @type {Problem | null} */ (null));
  const queue = useRef(Promise.resolve(/** @type {Built | null} */ (null)));

  /**
   * Taps are taken in order, each on the train that the last one left, however fast they come.
   * @param {(now: Built | null) => Change | undefined} decide
   */
  function ask(decide) {
    queue.current = queue.current.then(async (now) => {
      const change = decide(now);
      if (!change) return now;
      try {
        /** @type {Built} */
        const next = await api("/train", { body: { start, hand, ...change } });
        saveDay(date, next.train.tiles);
        setBuilt(next);
        setProblem(null);
        return next;
      } catch (error) {
        setProblem(problemOf(error));
        return now;
      }
    });
  }

  /** @param {Laid[]} tiles */
  const begin = (tiles) => ask(() => ({ tiles }));
  const resume = () => begin(dayPlayed(date).tiles);
  useEffect(resume, []);
  return {
    built,
    problem,
    resume,
    clear: () => begin([]),
    /** @param {(now: Built) => Change | undefined} decide */
    change: (decide) => ask((now) => (now ? decide(now) : undefined)),
  };
}
