/**
 * Taking a photograph of tiles, having it read, and showing it with each tile outlined. A file
 * input takes it, since plain HTTP has no live camera.
 */

import { POCKET } from "../lib/address.js";
import { api, COUNTER_MS, fetchCounter, problemOf } from "../lib/api.js";
import { useRequest } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useLayoutEffect, useRef, useState } from "../lib/preact.js";
import { iconButton } from "./controls.js";
import { tileName } from "./tile.js";

const TIMEOUT_MS = POCKET ? COUNTER_MS : 120_000;
const HIGHEST_READ = 15;
/** The counter reads as well at this size as at any larger. */
const LONGEST_SIDE = 3000;
const SENT_WHOLE_BYTES = 1_000_000;
const CANVAS_SIDE = 1000;
const MARGIN_IN_BREADTHS = 1.2;

/** @typedef {Wire.SeenTileView} Mark */
/** @typedef {{width: number, height: number, picture: ImageBitmap}} Photo */

/** Render `input`. `open` is null for a set too large for the photo models. @param {(file: File) => void} taken @param {number} [highest] */
export function useCamera(taken, highest = HIGHEST_READ) {
  const ref = useRef(/** @type {HTMLInputElement | null} */ (null));
  if (highest > HIGHEST_READ) return { input: null, open: null };
  /** @param {Event} event */
  function onChange(event) {
    const field = /** @type {HTMLInputElement} */ (event.currentTarget);
    const file = field.files?.[0];
    // Otherwise the same file could not be chosen twice.
    field.value = "";
    if (file) taken(file);
  }
  const props = { ref, type: "file", accept: "image/*", hidden: true, onChange };
  return {
    input: h("input", { ...props, capture: "environment" }),
    open() {
      ref.current?.click();
      // The models download while the photograph is taken. If that fails, reading tries again and shows the error.
      if (POCKET) fetchCounter().catch(problemOf);
    },
  };
}

/** @param {File | null} file @param {number} highest @param {(marks: Mark[]) => void} found */
export function useReading(file, highest, found) {
  const latest = useRef(found);
  latest.current = found;
  /** @param {AbortSignal} signal */
  async function load(signal) {
    if (!file) return null;
    const { tiles, ...answer } = await ask(file, highest, signal);
    if (tiles && !signal.aborted) latest.current(tiles);
    return { file, ...answer };
  }
  const { answer: read } = useRequest(load, [file]);
  const current = read?.file === file ? read : null;
  return { reading: Boolean(file && !current), photo: current?.photo, problem: current?.problem };
}

/**
 * Shrinks a photograph, which can be 60 MB. One that this browser cannot decode is sent whole, as the server reads more formats.
 * @param {File} file @returns {Promise<Blob>}
 */
async function shrunk(file) {
  if (file.size <= SENT_WHOLE_BYTES) return file;
  const picture = await createImageBitmap(file).catch(() => null);
  if (!picture) return file;
  const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(picture.width * scale);
  canvas.height = Math.ceil(picture.height * scale);
  const context = canvas.getContext("2d");
  if (!context) return file;
  // JPEG would turn what is transparent black.
  context.fillStyle = "grey";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.close();
  return new Promise((done) => canvas.toBlob((small) => done(small ?? file), "image/jpeg", 0.92));
}

/**
 * @param {File} file @param {number} highest @param {AbortSignal} signal
 * @returns {Promise<{tiles?: Mark[], photo?: Photo, problem?: Problem}>}
 */
async function ask(file, highest, signal) {
  try {
    /** @type {Wire.PhotoView} */
    const { preview, tiles, width, height } = await api(`/photo?set=${highest}`, {
      body: await shrunk(file),
      signal,
      timeout: TIMEOUT_MS,
    });
    return { tiles, photo: { width, height, picture: await decodeJpeg(preview) } };
  } catch (error) {
    return { problem: problemOf(error) };
  }
}

/** @param {string} base64 */
export function decodeJpeg(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return createImageBitmap(new Blob([bytes], { type: "image/jpeg" }));
}

/**
 * The photograph with its tiles outlined. It starts zoomed in on them, so that they are large enough to check.
 * @param {object} props
 * @param {Photo} props.photo
 * @param {Mark[]} props.marks
 * @param {Mark | null} props.chosen One with no tile yet is being added.
 * @param {(mark: Mark) => void} props.choose
 */
export function MarkedPhoto({ photo, marks, chosen, choose }) {
  const { width, height, picture } = photo;
  const [{ breadth, near }] = useState(() => around(marks, photo));
  const [whole, setWhole] = useState(false);
  const view = whole ? [0, 0, width, height] : near;
  const [left, top, across, down] = view;
  const scale = CANVAS_SIDE / Math.max(across, down);
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    context?.drawImage(picture, -left * scale, -top * scale, width * scale, height * scale);
  }, [whole]);

  /** @param {MouseEvent} event */
  function addHere({ target, currentTarget, clientX, clientY }) {
    if (target !== currentTarget) return;
    const box = /** @type {Element} */ (target).getBoundingClientRect();
    const x = left + ((clientX - box.left) / box.width) * across;
    const y = top + ((clientY - box.top) / box.height) * down;
    const corners = [-1, 1, 1, -1].map((way, at) => [
      x + way * breadth * 0.6,
      y + (at < 2 ? -0.6 : 0.6) * breadth,
    ]);
    choose({ tile: "", outline: corners, doubtful: false, too_high: null });
  }

  const shown = chosen && !chosen.tile ? [...marks, chosen] : marks;
  return h(
    "div",
    { class: "photo" },
    h(
      "div",
      { class: "photo-frame", style: { "--shape": across / down } },
      h("canvas", { ref: canvas, width: Math.round(across * scale), height: Math.round(down * scale) }),
      h(
        "svg",
        { viewBox: view.join(" "), role: "group", "aria-label": t("photo.picture"), onClick: addHere },
        shown.map((mark) => outlined(mark, breadth, mark === chosen, () => choose(mark))),
      ),
    ),
    near[2] * near[3] < width * height &&
      iconButton("search", whole ? t("photo.closer") : t("photo.whole"), () => setWhole(!whole), {
        name: "zoom",
      }),
  );
}

/** @param {Mark} mark @param {number} breadth @param {boolean} chosen @param {() => void} choose */
function outlined({ tile, outline, doubtful }, breadth, chosen, choose) {
  const [x, y] = [0, 1].map((axis) => outline.reduce((sum, corner) => sum + corner[axis], 0) / 4);
  const text = tile ? `${tile}${doubtful ? "?" : ""}` : "+";
  const ems = 0.3 + 0.52 * text.length;
  const size = breadth * Math.min(0.42, 0.98 / ems);
  const width = size * ems;
  const name = tile ? tileName(tile) : t("photo.new_tile");
  return h(
    "g",
    {
      key: `${outline}`,
      class: doubtful ? "mark doubtful" : "mark",
      "data-seen": tile,
      role: "button",
      tabindex: 0,
      "aria-label": doubtful ? t("photo.doubtful_tile", { tile: name }) : name,
      "aria-pressed": chosen,
      onClick: choose,
      onKeyDown(/** @type {KeyboardEvent} */ event) {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        choose();
      },
    },
    h("polygon", { points: outline.join(" ") }),
    h("rect", { x: x - width / 2, y: y - size * 0.55, width, height: size * 1.1, rx: size * 0.3 }),
    h("text", { x, y: y + size * 0.35, "font-size": size }, text),
  );
}

/** A tile's breadth, and the box round the tiles, with room for any beside them that was missed. @param {Mark[]} marks @param {Photo} photo */
function around(marks, { width, height }) {
  if (!marks.length) return { breadth: Math.min(width, height) / 8, near: [0, 0, width, height] };
  const breadths = marks.map(({ outline: [one, other] }) => Math.hypot(one[0] - other[0], one[1] - other[1]));
  const breadth = breadths.reduce((sum, each) => sum + each, 0) / marks.length;
  const [[left, right], [top, bottom]] = [width, height].map((most, axis) => {
    const places = marks.flatMap(({ outline }) => outline.map((corner) => corner[axis]));
    const margin = breadth * MARGIN_IN_BREADTHS;
    return [Math.max(0, Math.min(...places) - margin), Math.min(most, Math.max(...places) + margin)];
  });
  const near = [left, top, right - left, bottom - top];
  return { breadth, near: near[2] * near[3] < 0.85 * width * height ? near : [0, 0, width, height] };
}
