/** The rack of tiles. How a player has arranged it is stored on the device, for one round. */

import { t } from "../../lib/i18n.js";
import { h, useEffect, useRef, useState } from "../../lib/preact.js";
import { prefs } from "../../lib/prefs.js";
import { recall, remember } from "../../lib/storage.js";
import { facing, halves } from "../../lib/tiles.js";
import { Tile, tileName } from "../../ui/tile.js";
import { beginDrag } from "./input.js";

/**
 * @typedef {object} Arrangement
 * @property {number} round
 * @property {string[]} order
 * @property {string[]} flipped
 * @property {string[]} groupStarts
 * @property {Play[]} opening The draft, which always leads the rack.
 */

/** @typedef {ReturnType<typeof useRack>} Rack */

/** @param {string} code @param {number | null} seat @param {number} round @param {string[]} hand */
export function useRack(code, seat, round, hand) {
  const key = `rack:${code}:${seat}`;
  const [, setChanges] = useState(0);

  /** Read afresh each time, since answers from the server change it between renders. @returns {Arrangement} */
  function current() {
    const blank = { round, order: [], flipped: [], groupStarts: [], opening: [] };
    const saved = recall(key, blank);
    return saved.round === round ? saved : blank;
  }

  /** @param {Partial<Arrangement>} changes */
  function update(changes) {
    remember(key, { ...current(), ...changes });
    setChanges((count) => count + 1);
  }

  const tiles = () => [...new Set([...current().order, ...hand])].filter((tile) => hand.includes(tile));

  /** @param {"flipped" | "groupStarts"} list @param {string} tile */
  function toggle(list, tile) {
    const old = current()[list];
    update({ [list]: old.includes(tile) ? old.filter((other) => other !== tile) : [...old, tile] });
  }

  /** @param {string} tile @param {number} place */
  function move(tile, place) {
    const order = tiles().filter((other) => other !== tile);
    order.splice(Math.max(0, place), 0, tile);
    update({ order });
  }

  /** Put a train first, each tile facing the one before. @param {Laid[]} train */
  function lead(train) {
    const first = train.map(({ tile }) => tile);
    const lowFirst = train.filter((laid) => facing(laid)[0] !== halves(laid.tile)[0]);
    update({
      order: [...new Set([...first, ...tiles()])],
      flipped: [
        ...current().flipped.filter((tile) => !first.includes(tile)),
        ...lowFirst.map(({ tile }) => tile),
      ],
    });
  }

  return { current, tiles, update, toggle, move, lead };
}

/** @param {{player: import("./player.js").Player, trains: number, drawn: string[]}} props */
export function Hand({ player, trains, drawn }) {
  const ref = useRef(/** @type {HTMLDivElement | null} */ (null));
  const { rack, finger } = player;
  const { playable, plays } = player.options;
  const tiles = rack.tiles();
  const { flipped, groupStarts } = rack.current();
  const drafted = player.opening.draft?.plays.map((play) => play.tile) ?? [];
  let group = 0;

  // Where the hand or the page scrolls, a vertical swipe must scroll it; a drag then starts sideways.
  const [scrolls, setScrolls] = useState(false);
  useEffect(() => {
    // An observer is called once the page is laid out, when measuring costs nothing.
    const observer = new ResizeObserver(() => setScrolls(canScroll(ref.current)));
    for (const box of [ref.current, ref.current?.parentElement, document.body])
      if (box) observer.observe(box);
    return () => observer.disconnect();
  }, [tiles.length, prefs.tileSize]);
  const wanted = finger.doing === "hinted" ? finger.tile : drawn[drawn.length - 1];
  useEffect(() => {
    ref.current?.querySelector(`[data-hand-tile="${wanted}"]`)?.scrollIntoView({ block: "nearest" });
  }, [wanted]);

  /** @param {string} tile */
  const dragging = (tile) => ({
    sidewaysOnly: scrolls,
    start: () => finger.drag(tile),
    tap() {
      finger.restore();
      player.tapTile(tile);
    },
    /** @param {string} place */
    toEnd(place) {
      const [train, on] = place.split("/");
      player.lay(tile, train === "mexican" ? train : Number(train), on);
    },
    /** @param {string} neighbour */
    toRack(neighbour) {
      if (neighbour === tile) return finger.hold(tile);
      player.reorder(tile, tiles.indexOf(neighbour));
      finger.release();
    },
    toNowhere: () => finger.hold(tile),
  });

  /** @param {string} tile @param {number} index */
  function handTile(tile, index) {
    const [high, low] = halves(tile);
    const place = drafted.indexOf(tile) + 1;
    const startsGroup = index > 0 && groupStarts.includes(tile);
    group += Number(startsGroup);
    const facts = [
      tileName(tile),
      place && t("hand.in_opening", { place }),
      playable.has(tile) && t("hand.playable"),
      startsGroup && t("hand.starts_group"),
    ];
    const looks = [
      playable.has(tile) && "playable",
      place && "drafted",
      startsGroup && "starts-group",
      group % 2 && "odd-group",
    ];
    return h(
      "button",
      {
        key: tile,
        type: "button",
        class: ["hand-tile", ...looks.filter(Boolean)].join(" "),
        "data-hand-tile": tile,
        // A tap may lay the selected tile. If the table changes where it would go, ui/taps.js blocks that tap.
        "data-harmless": tile === finger.tile ? undefined : "",
        "data-meaning": [
          tile,
          ...plays.filter((play) => play.tile === tile).map(({ on, train }) => `${train}/${on}`),
        ].join(),
        "data-badge": place || (drawn.includes(tile) ? "+" : undefined),
        "aria-pressed": tile === finger.tile,
        onClick: () => player.tapTile(tile),
        onPointerDown: (/** @type {PointerEvent} */ event) => beginDrag(event, dragging(tile)),
      },
      h(Tile, {
        numbers: flipped.includes(tile) ? [low, high] : [high, low],
        label: facts.filter(Boolean).join(", "),
      }),
    );
  }

  return h(
    "div",
    {
      ref,
      class: `hand ${density(tiles.length, trains)} ${scrolls ? "scrolls" : ""}`,
      role: "group",
      "aria-label": t("hand"),
      "aria-describedby": "legal-moves",
    },
    tiles.map(handTile),
  );
}

/** @param {Element | null} element @returns {boolean} */
function canScroll(element) {
  if (!element) return false;
  const scroller = element === document.documentElement || getComputedStyle(element).overflowY === "auto";
  return (scroller && element.scrollHeight > element.clientHeight + 1) || canScroll(element.parentElement);
}

/** Tiles as large as a phone allows while every train stays in sight. @param {number} tiles @param {number} trains */
function density(tiles, trains) {
  const rowsLeft = 14 - Math.max(trains, 7);
  if (tiles <= 4 * Math.min(4, rowsLeft - 1)) return "roomy";
  return tiles <= 5 * rowsLeft ? "" : "tight";
}
