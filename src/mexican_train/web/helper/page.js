/** The hand helper: the best train from real tiles. */

import { TrainDrawing } from "../board/drawing.js";
import { api, problemOf } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { h, useEffect, useRef, useState } from "../lib/preact.js";
import { server } from "../lib/server.js";
import { recall, remember } from "../lib/storage.js";
import { isDouble, tileOf } from "../lib/tiles.js";
import {
  button,
  card,
  choice,
  errorLine,
  form,
  inlineField,
  note,
  stepper,
  textField,
} from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { Page } from "../ui/page.js";
import { useCamera } from "../ui/photo.js";
import { tileRow } from "../ui/tile.js";
import { pickedTiles, TileCounter, TilePicker } from "../ui/tile-counter.js";

const TYPING_MS = 500;

const BLANK = {
  tiles: /** @type {string[]} */ ([]),
  typed: "",
  moment: "start",
  start: 12,
  set: 12,
  doubles: "fork",
  most: "pips",
};

export function HelperPage() {
  const [asked, setAsked] = useState(() => ({ ...BLANK, ...recall("helper", {}) }));
  const [solution, setSolution] = useState(/** @type {Solution | null} */ (null));
  const [problem, setProblem] = useState(/** @type {Problem | null} */ (null));
  const [hands, setHands] = useState(0);
  const latest = useRef(asked);
  const newRound = asked.moment === "start";

  /** @param {Partial<typeof BLANK>} changes */
  function ask(changes) {
    latest.current = { ...latest.current, ...changes };
    setAsked(latest.current);
    remember("helper", latest.current);
  }

  /** Typed tiles count at once, and the server's reader judges them. An answer to an older hand is dropped. */
  async function solve() {
    const question = latest.current;
    const { tiles, typed, moment, ...rest } = question;
    // Laying the doubles before the last tile costs nothing, whatever the house rules.
    const body = {
      ...rest,
      tiles: tiles.join(" "),
      more: typed,
      new_round: moment === "start",
      out_on_double: "no",
    };
    try {
      /** @type {Solution} */
      const found = { ...(await api("/solve", { body })), start: rest.start, newRound: body.new_round };
      if (latest.current !== question) return null;
      setSolution(found);
      setProblem(null);
      return found;
    } catch (error) {
      if (latest.current === question) setProblem(problemOf(error));
      return null;
    }
  }

  useEffect(() => {
    const timer = setTimeout(solve, asked.typed ? TYPING_MS : 0);
    return () => clearTimeout(timer);
  }, [asked]);

  async function addTyped() {
    const found = await solve();
    if (found) ask({ tiles: found.hand, typed: "" });
  }

  function startAgain() {
    ask({ tiles: [], typed: "" });
    setSolution(null);
    setProblem(null);
    setHands(hands + 1);
  }

  /** @param {"moment" | "doubles" | "most"} name @param {string[]} values */
  const setting = (name, values) =>
    choice({
      name,
      label: t(`helper.${name}`),
      value: asked[name],
      options: values.map((value) => [value, t(`helper.${name}.${value}`)]),
      change: (value) => ask({ [name]: value }),
    });
  const sets = (server?.choices.set ?? [asked.set]).map(Number).sort((one, other) => one - other);

  return h(
    Page,
    { title: t("home.helper"), wide: true },
    h(
      "div",
      { class: "columns helper" },
      card(
        t("helper.tap"),
        setting("moment", ["start", "later"]),
        stepper(newRound ? t("helper.engine") : t("helper.end"), asked.start, [0, asked.set], (start) =>
          ask({ start }),
        ),
        h(TilePicker, {
          key: hands,
          highest: asked.set,
          tiles: asked.tiles,
          change: (tiles) => ask({ tiles }),
        }),
        h(FromPhoto, { highest: asked.set, use: (tiles) => ask({ tiles, typed: "" }) }),
      ),
      card(
        t("helper.best"),
        solution?.hand.length ? answer(solution, problem !== null) : note(t("helper.empty")),
        setting("most", ["pips", "tiles"]),
      ),
      card(
        t("hand"),
        pickedTiles(asked.tiles, (tiles) => ask({ tiles })),
        form(
          addTyped,
          inlineField(
            tilesBox(asked.typed, (typed) => ask({ typed }), addTyped, problem !== null),
            button(t("helper.add"), null, { icon: "plus", name: "add" }),
          ),
          errorLine(problem),
        ),
        button(t("helper.clear"), startAgain, { icon: "trash", name: "clear" }),
      ),
      card(
        t("rules"),
        setting("doubles", ["fork", "cover"]),
        choice({
          name: "set",
          label: t("rule.set"),
          value: asked.set,
          options: sets.map((number) => [number, t("helper.set", { number })]),
          change: (set) => ask({ set, start: asked.start === asked.set ? set : Math.min(asked.start, set) }),
        }),
      ),
    ),
  );
}

/**
 * A box of several lines, since one of a single line runs a pasted column together.
 * @param {string} value @param {(text: string) => void} change @param {() => void} add @param {boolean} invalid
 */
function tilesBox(value, change, add, invalid) {
  return textField(t("helper.type.how"), value, change, {
    rows: Math.min(6, value.split("\n").length + Number(value.length > 24)),
    placeholder: "12-5, 5|3, 3/3",
    autocapitalize: "off",
    spellcheck: false,
    enterKeyHint: "done",
    "aria-invalid": invalid,
    onKeyDown(/** @type {KeyboardEvent} */ event) {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      add();
    },
  });
}

/** @param {{highest: number, use: (tiles: string[]) => void}} props */
function FromPhoto({ highest, use }) {
  const [taken, setTaken] = useState(/** @type {File | null} */ (null));
  const [tiles, change] = useState(/** @type {string[]} */ ([]));
  const camera = useCamera(setTaken);
  function close() {
    setTaken(null);
    change([]);
  }
  function confirm() {
    use(tiles);
    close();
  }
  const footer = button(t("helper.photo.use", { count: tiles.length }), confirm, {
    kind: "primary big",
    disabled: !tiles.length,
    name: "use-tiles",
    meaning: "save",
  });
  return [
    camera.open && button(t("helper.photo"), camera.open, { icon: "camera", name: "photo" }),
    camera.input,
    taken &&
      h(Dialog, { title: t("hand"), footer, close }, h(TileCounter, { highest, tiles, change, taken })),
  ];
}

/** @typedef {Wire.SolutionView & {start: number, newRound: boolean}} Solution */

/**
 * The best train, drawn, with what is left over.
 * @param {Solution} solution @param {boolean} outdated
 */
function answer(solution, outdated) {
  const { plays, tiles, pips, left, pips_left: pipsLeft, exact, start, engine, hand, newRound } = solution;
  const double = tileOf(start, start);
  const last = plays.at(-1)?.tile;
  return h(
    "div",
    { class: "stack solution" },
    outdated && h("p", { class: "callout" }, t("helper.outdated")),
    engine && h("p", { class: "callout" }, t("helper.holds_engine", { tile: engine })),
    h(
      "p",
      { role: "status", class: "verdict" },
      tiles ? t("helper.result", { tiles, pips }) : t("helper.none", { number: start }),
    ),
    tiles > 0 &&
      h(TrainDrawing, { train: { tiles: plays, ends: [] }, engine: newRound ? double : undefined }),
    !newRound && hand.includes(double) && note(t("helper.ordinary_double", { tile: double })),
    !left.length && last && isDouble(last) && note(t("helper.ends_on_double")),
    !exact && note(t("helper.inexact")),
    h(
      "h3",
      null,
      left.length ? t("helper.spares", { tiles: left.length, pips: pipsLeft }) : t("helper.no_spares"),
    ),
    tileRow(left),
  );
}
