/** Taking a photograph, and having the server read it. A file input does it, since plain HTTP has no live camera. */

import { POCKET } from "../../lib/edition.js";
import { api, problemOf } from "../../lib/net/api.js";
import { h, useEffect, useRef, useState } from "../../lib/preact.js";

const PATIENCE_MS = 120_000;
/** The counter reads as well at this size as at any larger. */
const LONGEST_SIDE = 3000;
const SENT_WHOLE_BYTES = 1_000_000;

/** @typedef {Wire.SeenTileView} Mark */
/** @typedef {{width: number, height: number, picture: ImageBitmap}} Photo */

/** Render `input`. There is no `open` where no server can read a photograph. @param {(file: File) => void} taken */
export function useCamera(taken) {
  const ref = useRef(/** @type {HTMLInputElement | null} */ (null));
  if (POCKET) return { input: null, open: null };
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
    open: () => ref.current?.click(),
  };
}

/** @param {File | null} file @param {number} highest @param {(marks: Mark[]) => void} found */
export function useReading(file, highest, found) {
  const [read, setRead] = useState(
    /** @type {{file: File, photo?: Photo, problem?: Problem} | null} */ (null),
  );
  const latest = useRef(found);
  latest.current = found;
  useEffect(() => {
    if (!file) return;
    const abort = new AbortController();
    ask(file, highest, abort.signal).then(({ tiles, ...answer }) => {
      if (abort.signal.aborted) return;
      setRead({ file, ...answer });
      if (tiles) latest.current(tiles);
    });
    return () => abort.abort();
  }, [file]);
  const current = read?.file === file ? read : null;
  return { reading: Boolean(file && !current), photo: current?.photo, problem: current?.problem };
}

/**
 * A camera's file can be 60 MB. One that this browser cannot open goes as it is: the server reads more kinds.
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
      patience: PATIENCE_MS,
    });
    const bytes = Uint8Array.from(atob(preview), (letter) => letter.charCodeAt(0));
    const picture = await createImageBitmap(new Blob([bytes], { type: "image/jpeg" }));
    return { tiles, photo: { width, height, picture } };
  } catch (error) {
    return { problem: problemOf(error) };
  }
}
