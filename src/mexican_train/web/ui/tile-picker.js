/** Tapping tiles in: one number, then the other. */

import { t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { halves, range, tileOf } from "../lib/tiles.js";
import { errorLine, iconButton, note } from "./controls.js";
import { Tile, tileName } from "./tile.js";

/** @param {{highest: number, tiles: string[], change: (tiles: string[]) => void}} props */
export function TilePicker({ highest, tiles, change }) {
  const [first, setFirst] = useState(/** @type {number | null} */ (null));
  const [repeated, setRepeated] = useState("");

  /** @param {number} number */
  function tap(number) {
    setRepeated("");
    setFirst(first === null ? number : null);
    if (first === null) return;
    const tile = tileOf(first, number);
    if (tiles.includes(tile)) setRepeated(tile);
    else change([...tiles, tile]);
  }

  return h(
    "div",
    { class: "picker stack" },
    h(
      "p",
      { class: "picker-prompt", role: "status" },
      first === null ? t("picker.first") : t("picker.second", { number: first }),
    ),
    h(
      "div",
      { class: "keys" },
      range(highest + 1).map((number) =>
        h(
          "button",
          {
            type: "button",
            class: `key n${number}`,
            "data-key": number,
            "aria-pressed": first === number,
            onClick: () => tap(number),
          },
          number,
        ),
      ),
      iconButton(
        "undo",
        t("picker.undo"),
        () => (first === null ? change(tiles.slice(0, -1)) : setFirst(null)),
        {
          disabled: first === null && !tiles.length,
        },
      ),
    ),
    errorLine(repeated && t("error.duplicate_tile", { tile: repeated })),
  );
}

/** The tiles so far. Put it after the keys, so that they stay under the finger. @param {string[]} tiles @param {(tiles: string[]) => void} change */
export function pickedTiles(tiles, change) {
  /** @param {string} tile */
  const chosen = (tile) =>
    h(
      "button",
      {
        key: tile,
        type: "button",
        "data-picked": tile,
        onClick: () => change(tiles.filter((other) => other !== tile)),
      },
      h(Tile, { numbers: halves(tile), label: t("picker.remove", { tile: tileName(tile) }) }),
    );
  return h(
    "div",
    { class: "picked" },
    tiles.map(chosen),
    tiles.length > 0 && note(t("picker.count", { count: tiles.length })),
  );
}
