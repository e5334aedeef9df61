/** Entering a hand by tapping, from a photograph, or both. Whoever shows it saves the tiles once a person agrees. */

import { t } from "../lib/i18n.js";
import { pocket } from "../lib/pocket.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { recall, remember } from "../lib/storage.js";
import { halves, range, tileOf } from "../lib/tiles.js";
import { button, errorLine, iconButton, note, row } from "./controls.js";
import { decodeJpeg, MarkedPhoto, useCamera, useReading } from "./photo.js";
import { Tile, tileName } from "./tile.js";

/** @typedef {import("./photo.js").Mark} Mark */
/** @typedef {import("./photo.js").Photo} Photo */

/**
 * @param {object} props
 * @param {number} props.highest
 * @param {string[]} props.tiles
 * @param {(tiles: string[]) => void} props.change
 * @param {File | null} props.taken
 * @param {string} [props.storageKey] The photograph and its marks outlive a reload under it, until `forgetPhoto`.
 */
export function TileCounter({ highest, tiles, change, taken, storageKey }) {
  const [file, setFile] = useState(taken);
  const [everyMark, showMarks] = useState(
    () => /** @type {Mark[]} */ (storageKey ? recall(`${storageKey}:marks`, []) : []),
  );
  const [picked, choose] = useState(/** @type {Mark | null} */ (null));
  const camera = useCamera(setFile, highest);
  const {
    reading,
    photo: read,
    problem,
  } = useReading(file, highest, (found) => {
    setMarks(found);
    choose(null);
    change(found.map(({ tile }) => tile));
  });
  const lastPhoto = useLastPhoto(read, storageKey);
  const marks = everyMark.filter(({ tile }) => tiles.includes(tile));
  const photo = reading ? undefined : lastPhoto;
  const chosen = photo && picked && (!picked.tile || marks.includes(picked)) ? picked : null;
  const others = tiles.filter((tile) => tile !== chosen?.tile);
  const doubtfulCount = marks.filter(({ doubtful }) => doubtful).length;
  const tooHigh = Math.max(0, ...marks.map((mark) => mark.too_high ?? 0));

  /** @param {Mark[]} next */
  function setMarks(next) {
    if (storageKey) remember(`${storageKey}:marks`, next);
    showMarks(next);
  }

  /** Corrects the chosen mark to `tile`, or with no `tile` removes it. @param {string} [tile] */
  function settle(tile) {
    const rest = marks.filter((mark) => mark !== chosen);
    setMarks(tile && chosen ? [...rest, { ...chosen, tile, doubtful: false, too_high: null }] : rest);
    change(tile ? [...others, tile] : others);
    choose(null);
  }

  /** @param {string[]} tapped */
  function onKeys(tapped) {
    if (chosen) return tapped.length > others.length ? settle(tapped.at(-1)) : choose(null);
    setMarks(marks);
    change(tapped);
  }

  function advice() {
    const fetched = pocket.counter?.percent ?? 100;
    // In tenths, since a screen reader says each change aloud.
    if (reading)
      return fetched < 100 ? t("photo.fetching", { percent: fetched - (fetched % 10) }) : t("photo.reading");
    // The browser may have had no room to keep the picture.
    const unsure = marks.filter(({ doubtful }) => doubtful).map(({ tile }) => tile);
    if (!photo) return doubtfulCount ? t("photo.doubts.listed", { tiles: unsure }) : null;
    if (chosen) return chosen.tile ? t("photo.mend", { tile: chosen.tile }) : t("photo.add");
    if (tooHigh) return t("photo.wrong_set", { number: tooHigh, set: highest });
    return doubtfulCount ? t("photo.doubts", { count: doubtfulCount }) : t("photo.check");
  }

  return [
    photo &&
      h(MarkedPhoto, { photo, marks, chosen, choose: (mark) => choose(mark === chosen ? null : mark) }),
    h(
      "p",
      {
        role: "status",
        class: doubtfulCount && !reading && !chosen ? "photo-advice callout" : "photo-advice",
        "data-unsaved": file || photo || tiles.length ? "" : undefined,
      },
      advice(),
    ),
    errorLine(problem),
    chosen &&
      row(
        chosen.tile &&
          button(t("photo.right"), () => settle(chosen.tile), { icon: "check", name: "tile-right" }),
        button(chosen.tile ? t("photo.remove") : t("cancel"), () => settle(), {
          icon: "trash",
          name: "tile-remove",
        }),
      ),
    !reading && h(TilePicker, { key: `${chosen?.outline}`, highest, tiles: others, change: onKeys }),
    !reading && pickedTiles(tiles, change),
    camera.open &&
      button(file ? t("photo.again") : t("photo.take"), camera.open, { icon: "camera", name: "retake" }),
    camera.input,
  ];
}

/** @param {string} storageKey */
export function forgetPhoto(storageKey) {
  remember(storageKey, null);
  remember(`${storageKey}:marks`, null);
}

/** The last photograph that could be read, in this visit or the one before. @param {Photo | undefined} read @param {string} [storageKey] */
function useLastPhoto(read, storageKey) {
  const [last, setLast] = useState(read);
  useEffect(() => {
    if (!read) return;
    setLast(read);
    if (!storageKey) return;
    // If this one is too large to store, the one before must not come back under its marks.
    remember(storageKey, null);
    remember(storageKey, packed(read));
  }, [read]);
  useEffect(() => {
    const stored = storageKey && recall(storageKey, /** @type {ReturnType<typeof packed> | null} */ (null));
    if (stored)
      decodeJpeg(stored.jpeg).then((picture) => setLast((newer) => newer ?? { ...stored, picture }));
  }, []);
  return read ?? last;
}

/** @param {Photo} photo */
function packed({ width, height, picture }) {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: picture.width,
    height: picture.height,
  });
  canvas.getContext("2d")?.drawImage(picture, 0, 0);
  return { width, height, jpeg: canvas.toDataURL("image/jpeg", 0.8).split(",")[1] };
}

/**
 * Tapping tiles in: one number, then the other.
 * @param {{highest: number, tiles: string[], change: (tiles: string[]) => void}} props
 */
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
