/** What both boards are made of: a train's name plate, its open ends and its tiles. */

import { t } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { BotFace } from "../ui/face.js";
import { icon, locomotive } from "../ui/icons.js";
import { Name, widthOf } from "../ui/name.js";

/**
 * All that a board shows.
 * @typedef {object} Scene
 * @property {Round} round
 * @property {{name: string, played_by: string | null, stand_in?: string | null, program?: boolean, present: boolean}[]} seats
 * @property {number | null} turn
 * @property {number | null} me
 * @property {Set<string>} fresh Tiles laid since the viewer's last turn.
 * @property {Set<string>} [drafted] Tiles of an opening that is not laid yet.
 * @property {Set<string>} [lit] The places, by `placeKey`, that the chosen tile fits.
 * @property {Wire.ClosedEndView[]} [closed] The ends that the viewer may not use, as the engine gives them.
 * @property {(train: TrainName, end: OpenEnd) => void} [tapEnd]
 */

/** @param {TrainName} train @param {string} on */
export function placeKey(train, on) {
  return `${train}/${on}`;
}

/** @param {Wire.ClosedEndView[]} closed @param {TrainName} train @param {OpenEnd} end */
export function whyClosed(closed, train, { on, reserved_for: holder }) {
  return closed.find((end) => end.train === train && end.on === on && end.reserved_for === holder)?.reason;
}

/** A seat's name, or "You", fitted to its place. @param {Pick<Scene, "seats" | "me">} scene @param {number} seat */
export function seatName({ seats, me }, seat) {
  return seat === me ? fitted(t("you")) : h(Name, { names: seats.map(({ name }) => name), seat });
}

/** A label in a name's place. It is shrunk to fit, never cut. @param {string} label */
function fitted(label) {
  return h(
    "span",
    {
      class: "label",
      style: {
        "--width": `${widthOf(label, `700 100px ${getComputedStyle(document.body).fontFamily}`) / 100}`,
      },
    },
    label,
  );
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
export function trainClasses(scene, { owner, marked, tiles }) {
  const flags = {
    mexican: owner === "mexican",
    mine: owner === scene.me,
    "on-turn": owner === scene.turn,
    marked,
    "last-tile": owner !== "mexican" && scene.round.hand_sizes[owner] === 1,
    grown: tiles.some(({ tile }) => scene.fresh.has(tile)),
  };
  return Object.entries(flags)
    .flatMap(([name, applies]) => (applies ? [name] : []))
    .join(" ");
}

/** @param {Scene} scene @param {Train} train @param {(() => void) | null} unfold Null on the TV, which nobody taps. */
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
      class: `plate ${trainClasses(scene, train)} ${isBot ? "with-face" : ""}`,
      "data-plate": owner,
      "data-meaning": "unfold",
      "data-harmless": "",
      onClick: unfold ?? undefined,
    },
    isBot && h(BotFace, { name: seat.name }),
    h(
      "span",
      { class: "plate-name" },
      owner === "mexican" ? fitted(t("train.mexican.short")) : seatName(scene, owner),
    ),
    h(
      "span",
      { class: "plate-facts", "aria-hidden": "true" },
      seat
        ? h("span", { class: "count" }, icon(out ? "flag" : "tile"), count)
        : h("span", { class: "for-all" }, t("train.for_all")),
      train.marked ? locomotive() : away ? icon("away") : seat?.stand_in && icon("bot"),
    ),
    h("span", { class: "unseen" }, `: ${facts.filter(Boolean).join(", ")}`),
  );
}

/** The tiles that a train has no room to show. Its plate says as much to screen readers. @param {number} count @param {(() => void) | null} unfold */
export function earlierTiles(count, unfold) {
  return h("span", { class: "earlier", "aria-hidden": "true", onClick: unfold ?? undefined }, `+${count}`);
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
  const face = endFace(end.number, tag, label.filter(Boolean).join(", "));
  if (!tapEnd) return h("span", props, face);
  return h(
    "button",
    { ...props, type: "button", tabIndex: fits ? 0 : -1, onClick: () => tapEnd(train.owner, end) },
    face,
  );
}

/** @param {Pick<Scene, "seats" | "me">} scene @param {OpenEnd} end */
export function holderTag(scene, { reserved_for: holder }) {
  return holder === null ? null : seatName(scene, holder);
}

/** @param {number} number @param {Children} tag @param {string} [label] */
export function endFace(number, tag, label) {
  return h(
    "span",
    { class: tag ? "end-face tagged" : "end-face", role: label ? "img" : undefined, "aria-label": label },
    h("b", { class: `n${number}` }, number),
    tag && h("span", { class: "tag" }, tag),
  );
}

/** @param {Partial<Scene>} scene @param {string} tile */
export function laidProps(scene, tile) {
  const state = scene.drafted?.has(tile) ? "drafted" : scene.fresh?.has(tile) ? "fresh" : "";
  return { class: `laid ${state}`, "data-laid": tile };
}
