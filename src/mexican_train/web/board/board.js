/** The board that suits the screen: the whole table, or a phone's rows, from which the table or a train unfolds. */

import { useMedia, useSize } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useEffect, useMemo, useRef, useState } from "../lib/preact.js";
import { playsIn } from "../lib/tiles.js";
import { button, note } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { colourOf } from "../ui/icons.js";
import { canvas, drawTrain, engineTile, Gliding, placed, TAP, TrainDrawing } from "./drawing.js";
import { layOut, tightestPlan, warmUp } from "./layout.js";
import {
  openEnd,
  placeKey,
  plate,
  railYard,
  sentenceCase,
  trainClasses,
  trainName,
  whyClosed,
} from "./parts.js";
import { reasonInWords } from "./sentences.js";

/** @typedef {import("./parts.js").Scene} Scene */
/** @typedef {import("./layout.js").Layout} Layout */

const LARGE_SCREEN = "(min-width: 44em) and (min-height: 34em)";
/** Two fingers pinch once their distance has changed by this share. */
const PINCH = 0.15;
/** A table is planned anew if its height changes by more than this factor. */
const REPLAN = 1.45;

/** @param {{scene: Scene, heading?: string, children?: Children}} props */
export function Board({ scene, heading, children }) {
  const large = useMedia(LARGE_SCREEN);
  const [unfolded, unfold] = useState(/** @type {TrainName | "table" | null} */ (null));
  const { round } = scene;
  const train = round.trains.find(({ owner }) => owner === unfolded);
  const close = () => unfold(null);
  return h(
    "section",
    { class: `board felt ${large ? "large" : ""}`, "aria-label": t("board") },
    h(
      "div",
      { class: "round-facts" },
      heading && h("span", null, heading),
      !large && [
        engineTile(round.engine),
        railYard(round.yard),
        button(t("board.whole"), () => unfold("table"), { icon: "expand", name: "whole-table" }),
      ],
    ),
    h(large ? WholeTable : Rows, { scene, unfold }),
    children,
    unfolded === "table" &&
      h(
        Dialog,
        { title: t("board.whole"), close },
        h(
          "div",
          { class: "whole-table felt" },
          h(WholeTable, { scene: { ...scene, tapEnd: undefined }, tight: true }),
        ),
      ),
    train &&
      h(
        Dialog,
        { title: sentenceCase(trainName(scene, train.owner)), close },
        h(TrainDrawing, { train, engine: round.engine, scene, colour: colourOf(train.owner) }),
        note(trainInWords(scene, train)),
      ),
  );
}

/**
 * Every tile, round the station. Nobody taps a table without `unfold`. A `tight` one is planned for the tiles that
 * lie there as it opens, and so draws them larger.
 * @param {{scene: Scene, unfold?: (owner: TrainName) => void, tight?: boolean}} props
 */
export function WholeTable({ scene, unfold, tight }) {
  const { ref, width, height, rem } = useSize();
  const { round } = scene;
  const laid = round.trains.flatMap((train) => train.tiles).length - (scene.drafted?.size ?? 0);
  // The board's height follows the hand's, and the trains must not bend anew each time that changes.
  const planned = useRef({ width, height });
  const change = Math.abs(Math.log(height / planned.current.height));
  if (!laid || width !== planned.current.width || change > Math.log(REPLAN))
    planned.current = { width, height };
  const tap = unfold ? TAP : 0;
  const room = {
    view: /** @type {const} */ ("table"),
    width,
    height,
    // A TV's rem grows with its screen, and so do its tiles.
    rem: unfold ? rem : 16,
    tap,
    aspect: planned.current.width / planned.current.height,
    tiles: round.hand_sizes.reduce((sum, size) => sum + size, 1 + laid + round.yard),
  };
  const tiles = useMemo(() => (tight && width && height ? tightestPlan(round.trains, room) : null), [width]);
  const layout = useLayout(round.trains, { ...room, tiles: tiles ?? room.tiles });
  useInSight(scene, layout, height);
  const { station, yard } = layout ?? {};
  return h(
    "div",
    { ref, class: "board-frame table" },
    layout &&
      canvas(layout, [
        ...layout.lanes.map((lane) => drawLane(scene, lane, tap / layout.unit, unfold)),
        station &&
          placed(station, "station", h("div", { class: "hub" }, engineTile(round.engine)), "station"),
        yard && placed(yard, "yard", railYard(round.yard)),
      ]),
  );
}

/** A row or more for each train, folded to fit. @param {{scene: Scene, unfold: (what: TrainName | "table") => void}} props */
function Rows({ scene, unfold }) {
  const { ref, width, height, rem } = useSize();
  const favoured = favouredTrains(scene);
  const layout = useLayout(scene.round.trains, { view: "rows", width, height, rem, tap: TAP, favoured });
  useInSight(scene, layout, height);
  const fingers = useRef(0);

  /** @param {TouchEvent} event */
  function pinch({ type, touches: [one, other] }) {
    if (!other) return;
    const apart = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    if (type === "touchstart") fingers.current = apart;
    else if (Math.abs(apart / fingers.current - 1) > PINCH) unfold("table");
  }

  /** Where the trains scroll, the Mexican train stays in sight. @param {Layout} whole */
  function drawRows(whole) {
    const lanes = whole.lanes.map((lane) => drawLane(scene, lane, TAP / whole.unit, unfold));
    const { y, band } = whole.lanes[whole.lanes.length - 1];
    const above = (y + (band?.y ?? 0)) * whole.unit;
    const pinned = whole.height > height && 4 * (whole.height - above) < height;
    if (!pinned) return [canvas(whole, lanes)];
    return [
      canvas({ ...whole, height: above }, lanes.slice(0, -1)),
      h(
        "div",
        { class: "pinned-train" },
        canvas({ ...whole, top: -above, height: whole.height - above }, lanes.slice(-1)),
      ),
    ];
  }

  return h(
    "div",
    {
      ref,
      class: "board-frame rows",
      onTouchStart: pinch,
      onTouchMove: pinch,
      onClick: (/** @type {Event} */ { target }) =>
        target instanceof Element && target.closest(".laid, .fold") && unfold("table"),
    },
    layout && drawRows(layout),
  );
}

/** Null until the room has been measured. @param {Train[]} trains @param {import("./layout.js").Room} room */
function useLayout(trains, room) {
  useMemo(() => room.width && room.height && warmUp(room), [room.width > 0]);
  return useMemo(
    () => (room.width && room.height ? layOut(trains, room) : null),
    [JSON.stringify([trains, room])],
  );
}

/** @param {Scene} scene @param {import("./layout.js").Lane} lane @param {number} reach @param {(owner: TrainName) => void} [unfold] */
function drawLane(scene, lane, reach, unfold) {
  const { train, x, y, band, plate: box } = lane;
  const [rails, ...pieces] = drawTrain(lane, scene, reach, (end) => openEnd(scene, train, end));
  const nameplate = plate(scene, train, unfold && (() => unfold(train.owner)));
  return h(
    Gliding,
    {
      key: train.owner,
      class: `lane ${colourOf(train.owner)} ${trainClasses(scene, train)}`,
      transform: `translate(${x}em, ${y}em)`,
      role: "group",
      "aria-label": sentenceCase(trainName(scene, train.owner)),
    },
    band && placed(band, "band", null, "band"),
    rails,
    box &&
      placed(
        box,
        "plate",
        h("div", { class: "plate-size", style: { fontSize: `${box.height / 3}em` } }, nameplate),
      ),
    pieces,
  );
}

/** The trains that get a phone's room: the one being drafted, the viewer's own, those that they can play on, and other open ones. @param {Scene} scene */
function favouredTrains({ round: { trains, to_cover: cover }, me, drafted, legal = [] }) {
  const tests = /** @type {((train: Train) => boolean | undefined)[]} */ ([
    ({ tiles }) => tiles.some(({ tile }) => drafted?.has(tile)),
    ({ owner }) => owner === me,
    ({ owner }) => owner === cover?.train || playsIn(legal).some(({ train }) => train === owner),
    ({ owner }) => owner === "mexican",
    ({ marked, ends }) => marked && ends.some(({ reserved_for: holder }) => holder === null || holder === me),
  ]);
  return [...new Set(tests.flatMap((test) => trains.filter(test)))].map(({ owner }) => owner);
}

/** Its length, its marker, and why any of its ends is closed to the viewer. @param {Scene} scene @param {Train} train */
function trainInWords({ seats, me, closed = [] }, { owner, marked, tiles, ends }) {
  const names = seats.map(({ name }) => name);
  const reasons = ends.flatMap((end) => whyClosed(closed, owner, end) ?? []);
  return [
    t(marked ? "train.length.marked" : "train.length", { count: tiles.length }),
    ...new Set(reasons.map((reason) => reasonInWords(names, me, reason))),
  ].join(" ");
}

/** On a screen too short for every train, scrolls to where the player must look next. @param {Scene} scene @param {Layout | null} layout @param {number} height */
function useInSight(scene, layout, height) {
  const lit = [...(scene.lit ?? [])].join();
  const cover = scene.round.to_cover;
  const newest = [...(scene.drafted ?? [])].pop();
  const focus = lit
    ? ".end.fits"
    : newest
      ? `.end[data-place$="/${newest}"]`
      : scene.turn === scene.me &&
        (cover ? `[data-place="${placeKey(cover.train, cover.double)}"]` : ".plate.mine");
  useEffect(() => {
    if (scene.tapEnd && focus && (lit || (layout && layout.height > height))) bringIntoSight(focus);
  }, [lit, focus, height]);
}

/** Scrolls the board; the page too, if that is not enough. @param {string} selector */
function bringIntoSight(selector) {
  const all = [...document.querySelectorAll(selector)];
  const frame = all[0]?.closest(".board-frame");
  if (!frame || all.some(isInSight)) return;
  const [box, { top, bottom }] = [all[0].getBoundingClientRect(), frame.getBoundingClientRect()];
  frame.scrollBy(0, (box.top + box.bottom - top - bottom) / 2);
  // Never while a tile is being dragged, or the hand would slide from under the finger.
  if (!document.querySelector(".dragged")) all[0].scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** @param {Element} element */
function isInSight(element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return [top + 4, bottom - 4].every((y) =>
    element.contains(document.elementFromPoint((left + right) / 2, y)),
  );
}

/** A finished round as it stood at one of its frames. @param {Round} whole @param {Wire.PublicFrame} frame @returns {Round} */
export function roundAt(whole, { step, turn, trains, ...facts }) {
  return {
    ...whole,
    ...facts,
    over: turn === null,
    history: whole.history.slice(0, step),
    trains: trains.map(({ length, ends, marked }, index) => {
      const { owner, tiles } = whole.trains[index];
      return { owner, tiles: tiles.slice(0, length), ends, marked };
    }),
  };
}
