/** A layout on the page. The table is drawn at one size and scaled, so that it can glide to another cheaply. */

import { useSize } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useEffect, useLayoutEffect, useMemo, useRef } from "../lib/preact.js";
import { prefs } from "../lib/prefs.js";
import { halves } from "../lib/tiles.js";
import { Tile, tileName } from "../ui/tile.js";
import { fingerOn } from "./geometry.js";
import { layOut } from "./layout.js";
import { reducedMotion } from "./motion.js";
import { endFace, fold, holderTag, laidProps } from "./parts.js";

/** @typedef {import("./layout.js").Layout} Layout */
/** @typedef {import("./layout.js").Lane} Lane */
/** @typedef {import("./geometry.js").Point} Point */

/** Half a tile before scaling, in pixels. It is the canvas's font size, so positions are in em. */
const DRAWN_UNIT = 32;
/** A finger's width, in pixels. */
export const TAP = 44;

/** @param {Pick<Layout, "unit" | "left" | "top" | "width" | "height">} layout @param {Children} children */
export function canvas({ unit, left, top, width, height }, children) {
  const transform = `translate(${left}px, ${top}px) scale(${unit / DRAWN_UNIT})`;
  return h(
    "div",
    { class: "drawing", style: { width: `${width}px`, height: `${height}px` } },
    h(Gliding, { class: "canvas", style: { fontSize: `${DRAWN_UNIT}px` }, transform }, children),
  );
}

/**
 * An element that glides to a new place or scale, once the change that moved it has been painted.
 * @param {{transform: string, style?: object, children?: Children} & Record<string, unknown>} props The rest are its element's.
 */
export function Gliding({ transform, style, children, ...props }) {
  const ref = useRef(/** @type {HTMLDivElement | null} */ (null));
  const first = useRef(transform).current;
  const move = () => ref.current?.style.setProperty("transform", transform);
  useLayoutEffect(() => {
    if (reducedMotion.matches || !ref.current?.closest(".board-frame")) move();
  }, [transform]);
  useEffect(move, [transform]);
  return h("div", { ...props, ref, style: { ...style, transform: first } }, children);
}

/** @param {import("./geometry.js").Box} box @param {string} key @param {Children} child @param {string} [kind] */
export function placed({ x, y, width, height }, key, child, kind = "") {
  const style = { left: `${x}em`, top: `${y}em`, width: `${width}em`, height: `${height}em` };
  return h("div", { key, class: `placed ${kind}`, style }, child);
}

/**
 * A train's track, tiles, folds and ends, from where it begins.
 * @param {Lane} lane @param {Partial<import("./parts.js").Scene>} scene
 * @param {number} reach A finger's width in half tiles, which each end takes for itself.
 * @param {(end: OpenEnd) => Children} drawEnd
 */
export function drawTrain({ pieces, tracks, beds, approach }, scene, reach, drawEnd) {
  const lines = tracks.map(({ points }) => pathThrough(points, 1));
  return [
    h(Rails, {
      key: "rails",
      bed: beds.map((points) => pathThrough(points, 1)).join(""),
      glow: pieces
        .filter(({ key }) => scene.fresh?.has(key))
        .map(
          ({ x, y, width, height }) =>
            `M${x + 0.15} ${y + 0.15}h${width - 0.3}v${height - 0.3}h${0.3 - width}z`,
        )
        .join(""),
      track: [...lines, approach ? pathThrough(approach, 1.6) : ""].join(""),
    }),
    ...pieces.map((piece) => {
      const { key, numbers, end, folded = [] } = piece;
      if (end)
        return placed(
          fingerOn(piece, reach),
          key,
          drawEnd(end),
          piece.width > piece.height ? "over on-double" : "over",
        );
      if (!numbers) return placed(piece, key, fold(scene, folded));
      return h(LaidTile, { key, piece, numbers, props: laidProps(scene, key) });
    }),
  ];
}

/** @param {{piece: import("./geometry.js").Piece, numbers: [number, number], props: {class: string}}} props */
function LaidTile({ piece, numbers, props }) {
  const { key, x, y, width, height } = piece;
  return useMemo(() => {
    const tile = h(Tile, { numbers, upright: height > width, label: tileName(key) });
    return placed(piece, key, h("span", props, tile));
  }, [x, y, width, numbers[0], props.class, prefs.faces, prefs.language]);
}

/** @param {{bed: string, glow: string, track: string}} props SVG paths. */
function Rails({ bed, glow, track }) {
  return useMemo(
    () =>
      h(
        "svg",
        { class: "rails", viewBox: "0 0 1 1", "aria-hidden": "true" },
        h("path", { class: "bed", d: bed }),
        h("path", { class: "glow", d: glow }),
        ["sleepers", "outer", "inner", "ties"].map((layer) => h("path", { class: layer, d: track })),
      ),
    [bed, glow, track],
  );
}

/** An SVG path along straight lines, with its corners rounded. @param {Point[]} points @param {number} radius */
function pathThrough(points, radius) {
  const steps = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) return `${before ? "L" : "M"}${point}`;
    /** @param {Point} other */
    function towards([x, y]) {
      const share = Math.min(1, radius / Math.hypot(x - point[0], y - point[1]));
      return [point[0] + (x - point[0]) * share, point[1] + (y - point[1]) * share];
    }
    return `L${towards(before)}Q${point} ${towards(after)}`;
  });
  return steps.join("");
}

/**
 * One whole train, from its engine, as wide as its place on the page allows.
 * @param {object} props
 * @param {Pick<Train, "tiles" | "ends">} props.train
 * @param {string} [props.engine]
 * @param {Partial<import("./parts.js").Scene>} [props.scene]
 * @param {string} [props.colour] Its owner's class.
 * @param {(end: OpenEnd) => Children} [props.drawEnd] Draws ends that can be tapped.
 */
export function TrainDrawing({ train, engine, scene = {}, colour = "", drawEnd }) {
  const { ref, width, rem } = useSize();
  const tap = drawEnd ? TAP : 0;
  const layout =
    width > 0 &&
    layOut([{ owner: 0, marked: false, ...train }], { view: "train", width, height: 0, rem, tap });
  /** @param {OpenEnd} end */
  const plainEnd = (end) =>
    h("span", { class: "end" }, endFace(end.number, holderTag(scene, end), undefined, end.reserved_for));
  return h(
    "div",
    { ref, class: `train-drawing felt ${colour}` },
    layout &&
      canvas(layout, [
        ...drawTrain(layout.lanes[0], scene, tap / layout.unit, drawEnd ?? plainEnd),
        engine && layout.station && placed(layout.station, "engine", engineTile(engine, true)),
      ]),
  );
}

/** @param {string} engine @param {boolean} [upright] */
export function engineTile(engine, upright) {
  const tile = h(Tile, { numbers: halves(engine), upright, label: t("round.engine", { tile: engine }) });
  return h("span", { class: "laid engine", "data-engine": engine }, tile);
}
