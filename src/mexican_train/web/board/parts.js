/** The things on the table: name plates with their racks and markers, open ends, folds and the rail yard. */

import { t } from "../lib/i18n.js";
import { h, useMemo } from "../lib/preact.js";
import { range } from "../lib/tiles.js";
import { BotFace, colourOf, icon, locomotive, seatShape } from "../ui/icons.js";
import { Name, widthOf } from "../ui/name.js";
import { memoized, step } from "./geometry.js";

/**
 * All that a board shows.
 * @typedef {object} Scene
 * @property {Round} round
 * @property {{name: string, played_by: string | null, stand_in?: string | null, program?: boolean, present: boolean}[]} seats
 * @property {number | null} turn
 * @property {number | null} me
 * @property {Set<string>} fresh Tiles laid since the viewer's last turn.
 * @property {Set<string>} [drafted] Tiles of an opening that is not laid yet.
 * @property {Action[]} [legal] What the viewer may do now.
 * @property {Set<string>} [lit] The places, by `placeKey`, that the chosen tile fits.
 * @property {Wire.ClosedEndView[]} [closed] The ends that the viewer may not use, as the engine gives them.
 * @property {(train: TrainName, end: OpenEnd) => void} [tapEnd]
 */

/** Beyond these, one more tile would not show. */
const [MOST_IN_RACK, MOST_IN_PILE] = [15, 60];

/** @param {TrainName} train @param {string} on */
export function placeKey(train, on) {
  return `${train}/${on}`;
}

/** @param {Wire.ClosedEndView[]} closed @param {TrainName} train @param {OpenEnd} end */
export function whyClosed(closed, train, { on, reserved_for: holder }) {
  return closed.find((end) => end.train === train && end.on === on && end.reserved_for === holder)?.reason;
}

/** A seat's name, or "You", fitted to its place. @param {Pick<Scene, "seats" | "me">} scene @param {number} seat */
function seatName({ seats, me }, seat) {
  return seat === me ? fitted(t("you")) : h(Name, { names: seats.map(({ name }) => name), seat });
}

/** In em. */
const labelWidth = memoized(
  (/** @type {string} */ label) =>
    widthOf(label, `700 100px ${getComputedStyle(document.body).fontFamily}`) / 100,
);

/** A label in a name's place. It is shrunk to fit, never cut. @param {string} label */
function fitted(label) {
  const style = { "--width": `${labelWidth(label)}` };
  return h("span", { class: "fitting" }, h("span", { class: "label", style }, label));
}

/** "Ana's train", for use inside a sentence. @param {Pick<Scene, "seats" | "me">} scene @param {TrainName} owner */
export function trainName({ seats, me }, owner) {
  if (owner === "mexican") return t("train.mexican");
  return owner === me ? t("train.yours") : t("train.of", { name: seats[owner]?.name ?? "?" });
}

/** @param {string} text */
export function sentenceCase(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {Scene} scene @param {Train} train */
export function trainClasses(scene, { owner, marked }) {
  const flags = {
    mexican: owner === "mexican",
    mine: owner === scene.me,
    "on-turn": owner === scene.turn,
    marked,
    "last-tile": owner !== "mexican" && scene.round.hand_sizes[owner] === 1,
  };
  return Object.entries(flags)
    .flatMap(([name, applies]) => (applies ? [name] : []))
    .join(" ");
}

/** @param {Scene} scene @param {Train} train @param {() => void} [unfold] The TV has none, as nobody taps it. */
export function plate(scene, train, unfold) {
  const { owner } = train;
  const seat = owner === "mexican" ? null : scene.seats[owner];
  const count = owner === "mexican" ? 0 : scene.round.hand_sizes[owner];
  const away = seat && !seat.present && !seat.played_by;
  const out = owner !== "mexican" && scene.round.gone_out.includes(owner);
  const isBot = seat && (seat.program || (seat.played_by && !seat.stand_in));
  const facts = [
    seat && (out ? t("plate.out") : t("plate.holds", { count })),
    seat?.program && t("seat.program"),
    train.marked && t("plate.marked"),
    away && t("seat.away"),
    unfold && t("plate.unfold", { count: train.tiles.length }),
  ];
  return h(
    unfold ? "button" : "div",
    {
      class: `plate ${trainClasses(scene, train)}`,
      "data-plate": owner,
      "data-meaning": "unfold",
      "data-harmless": "",
      onClick: unfold,
    },
    h(
      "span",
      { class: "plate-title" },
      owner !== "mexican" && seatShape(owner),
      h(
        "span",
        { class: "plate-name" },
        owner === "mexican" ? fitted(t("train.mexican.short")) : seatName(scene, owner),
      ),
      isBot ? h(BotFace, { name: seat.name }) : away ? icon("away") : seat?.stand_in && icon("bot"),
    ),
    h(
      "span",
      { class: "plate-facts", "aria-hidden": "true" },
      seat
        ? h("span", { class: "count" }, h("b", null, count), out ? icon("flag") : rack(count))
        : h("span", { class: "for-all" }, t("train.for_all")),
      train.marked && owner !== "mexican" && marker(owner),
    ),
    h("span", { class: "unseen" }, `: ${facts.filter(Boolean).join(", ")}`),
  );
}

/** A locomotive in its player's colour, with their shape on its cab. @param {number} seat */
export function marker(seat) {
  return h("span", { class: `marker ${colourOf(seat)}` }, locomotive(), seatShape(seat));
}

/** A hand from behind. The tiles close up as room runs out. @param {number} count */
function rack(count) {
  return h("span", { class: "rack", style: { "--tiles": `${Math.min(count, MOST_IN_RACK)}` } });
}

/** The face-down tiles, and their number in words. @param {number} count */
export function railYard(count) {
  const words = t("round.yard", { count });
  return h(
    "span",
    { class: "yard", "data-yard": count, title: words },
    h(Pile, { count }),
    h("b", { "aria-hidden": "true" }, count),
    h("span", { class: "yard-words" }, fitted(words)),
  );
}

/** Tiles are heaped outwards from the middle, so the pile shrinks as they are drawn. @param {{count: number}} props */
function Pile({ count }) {
  /** @param {number} index */
  function back(index) {
    const [angle, far] = [index * 2.4, (index / MOST_IN_PILE) ** 0.4];
    const middle = /** @type {[number, number]} */ ([38 * far * Math.cos(angle), 11 * far * Math.sin(angle)]);
    const way = /** @type {[number, number]} */ ([Math.cos(index * 1.17), Math.sin(index * 1.17)]);
    const corners = [1, -1].flatMap((end) =>
      [1, -1].map((side) => step(middle, way, 11 * end, 5.5 * side * end)),
    );
    return h("polygon", { points: corners.join(" ") });
  }
  return useMemo(
    () =>
      h(
        "svg",
        { class: "pile", viewBox: "-50 -22 100 44", "aria-hidden": "true" },
        h("ellipse", { rx: 48, ry: 21 }),
        range(Math.min(count, MOST_IN_PILE)).reverse().map(back),
      ),
    [count],
  );
}

/** A stack that stands for tiles with no room. The plate tells screen readers of them. @param {Partial<Scene>} scene @param {string[]} tiles */
export function fold(scene, tiles) {
  const fresh = tiles.some((tile) => scene.fresh?.has(tile));
  return h(
    "span",
    { class: fresh ? "fold fresh" : "fold", "data-folded": tiles.join(" "), "aria-hidden": "true" },
    `+${tiles.length}`,
  );
}

/** @param {Scene} scene @param {Train} train @param {OpenEnd} end */
export function openEnd(scene, train, end) {
  const { me, seats, tapEnd } = scene;
  const holder = end.reserved_for;
  const mustCover = scene.round.to_cover?.double === end.on;
  const waits = scene.round.waiting.some(({ double }) => double === end.on) && !scene.round.gone_out.length;
  const shut = Boolean(whyClosed(scene.closed ?? [], train.owner, end));
  const theirs = holder !== null && holder !== me;
  const fits = Boolean(scene.lit?.has(placeKey(train.owner, end.on))) && !shut;
  const label = [
    t("end.label", { number: end.number, train: trainName(scene, train.owner) }),
    holder !== null && (theirs ? t("end.reserved", { name: seats[holder].name }) : t("end.reserved.you")),
    mustCover ? t("end.cover") : waits && t("end.waits"),
    shut && t("end.closed"),
    fits && t("end.fits"),
  ];
  const props = {
    class: `end ${fits ? "fits" : ""} ${shut ? "shut" : ""}`,
    "data-end": end.number,
    "data-harmless": fits ? undefined : "",
    "data-place": placeKey(train.owner, end.on),
  };
  const tag =
    mustCover || waits ? fitted(t(mustCover ? "end.cover.tag" : "end.waits.tag")) : holderTag(scene, end);
  const face = endFace(end.number, tag, label.filter(Boolean).join(", "), holder);
  if (!tapEnd) return h("span", props, face);
  return h(
    "button",
    { ...props, type: "button", tabIndex: fits ? 0 : -1, onClick: () => tapEnd(train.owner, end) },
    face,
  );
}

/** Whom an end is reserved for. With no seats, as in the rules' pictures, that is the reader. @param {Partial<Scene>} scene @param {OpenEnd} end */
export function holderTag({ seats, me = null }, { reserved_for: holder }) {
  if (holder === null) return null;
  return seats ? seatName({ seats, me }, holder) : fitted(t("you"));
}

/** @param {number} number @param {Children} tag @param {string} [label] @param {number | null} [holder] */
export function endFace(number, tag, label, holder = null) {
  const looks = ["end-face", tag && "tagged", holder !== null && colourOf(holder)].filter(Boolean);
  return h(
    "span",
    { class: looks.join(" "), role: label ? "img" : undefined, "aria-label": label },
    h("b", { class: `n${number}` }, holder !== null && seatShape(holder), number),
    tag && h("span", { class: "tag" }, tag),
  );
}

/** @param {Partial<Scene>} scene @param {string} tile */
export function laidProps(scene, tile) {
  const state = scene.drafted?.has(tile) ? "drafted" : scene.fresh?.has(tile) ? "fresh" : "";
  return { class: `laid ${state}`, "data-laid": tile };
}
