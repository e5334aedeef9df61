/** A result as a picture, to send to the family's chat. It is drawn on this device, and goes nowhere unasked. */

import { saveAs } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { h, useLayoutEffect, useRef, useState } from "../lib/preact.js";
import { button, errorLine, row } from "./controls.js";
import { Dialog, dialogButton } from "./dialog.js";

const COLOURS = { felt: "#17504a", deep: "#0f3733", ivory: "#fffaf0", gold: "#f7c043", ink: "#20282a" };
const [COLUMN, MARGIN, GAP, ROW, HEAD, FOOT] = [960, 60, 10, 92, 250, 110];
const ROWS_A_COLUMN = 20;
const MOST_COLUMNS = 3;
/** A whole club night fits, within the size of canvas that an iPhone allows. */
const MOST_ROWS = 200;
const MOST_PIXELS = 16_000_000;

/** @typedef {{title: string, subtitle: string, rows: import("./scores.js").Placing[]}} Result */

/** @param {Result} result */
export function pictureButton(result) {
  const look = /** @type {const} */ ({ icon: "picture", name: "picture" });
  return dialogButton(t("picture"), look, (close) => h(PictureDialog, { result, close }));
}

/** @param {{result: Result, close: () => void}} props */
function PictureDialog({ result, close }) {
  const ref = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  // The file is made beforehand, since Safari shares only in direct answer to a tap.
  const [file, setFile] = useState(/** @type {File | null} */ (null));
  const [failed, setFailed] = useState(false);
  useLayoutEffect(() => {
    if (!ref.current) return;
    setFile(null);
    draw(ref.current, result);
    ref.current.toBlob((blob) => {
      setFailed(!blob);
      setFile(blob && new File([blob], "mexican-train.png", { type: blob.type }));
    });
  }, [JSON.stringify(result)]);

  // Plain HTTP has no sharing, and nor do some desktop browsers.
  const sharing = file && navigator.canShare?.({ files: [file] }) && { files: [file] };
  const share = () => navigator.share(sharing || {}).catch(({ name }) => setFailed(name !== "AbortError"));
  const label = result.rows.map(({ place, name, figure }) => `${place ?? "–"} ${name} ${figure}`).join(", ");
  const footer = [
    errorLine(failed ? t("picture.failed") : null),
    row(
      sharing && button(t("pad.share"), share, { kind: "primary", icon: "share", name: "share-picture" }),
      button(t("picture.save"), () => file && saveAs(file, file.name), {
        kind: sharing ? "" : "primary",
        icon: "download",
        name: "save-picture",
        disabled: !file,
      }),
    ),
  ];
  return h(
    Dialog,
    { title: t("picture"), footer, close },
    h("canvas", { ref, class: "result-picture", role: "img", "aria-label": `${result.title}: ${label}` }),
  );
}

/** @param {HTMLCanvasElement} canvas @param {Result} result */
function draw(canvas, { title, subtitle, rows }) {
  const shown = rows.slice(0, MOST_ROWS);
  const columns = Math.min(MOST_COLUMNS, Math.max(1, Math.ceil(shown.length / ROWS_A_COLUMN)));
  const perColumn = Math.ceil(shown.length / columns);
  const [width, height] = [MARGIN + columns * (COLUMN + MARGIN), HEAD + perColumn * ROW + FOOT];
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (width * height)));
  Object.assign(canvas, { width: width * scale, height: height * scale });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const family = getComputedStyle(document.body).fontFamily;
  pen.scale(scale, scale);
  pen.textBaseline = "middle";

  /**
   * A text that is too wide for its `room` is made smaller, never cut.
   * @param {string} text @param {[number, number]} at
   * @param {{size: number, colour: string, room: number, align?: CanvasTextAlign, weight?: number}} look
   */
  function write(text, [x, y], { size, colour, room, align = "center", weight = 700 }) {
    pen.font = `${weight} ${size}px ${family}`;
    const fitting = size * Math.min(1, room / pen.measureText(text).width);
    Object.assign(pen, { font: `${weight} ${fitting}px ${family}`, fillStyle: colour, textAlign: align });
    pen.fillText(text, x, y);
  }

  const { felt, deep, ivory, gold, ink } = COLOURS;
  const [middle, room] = [width / 2, width - 2 * MARGIN];
  pen.fillStyle = felt;
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = deep;
  pen.fillRect(0, 0, width, HEAD - 40);
  write(title, [middle, 80], { size: 68, colour: gold, room });
  write(subtitle, [middle, 158], { size: 38, colour: ivory, room, weight: 400 });

  shown.forEach(({ place, name, figure }, index) => {
    const left = MARGIN + Math.floor(index / perColumn) * (COLUMN + MARGIN);
    const top = HEAD + (index % perColumn) * ROW;
    const y = top + (ROW - GAP) / 2 + 2;
    pen.fillStyle = place === 1 ? gold : ivory;
    pen.beginPath();
    pen.roundRect(left, top, COLUMN, ROW - GAP, 16);
    pen.fill();
    pen.fillStyle = ink;
    pen.fillRect(left + 110, top + 14, 3, ROW - GAP - 28);
    write(`${place ?? "–"}`, [left + 56, y], { size: 44, colour: ink, room: 90 });
    write(name, [left + 140, y], { size: 46, colour: ink, room: COLUMN - 360, align: "left", weight: 600 });
    write(`${figure}`, [left + COLUMN - 30, y], { size: 48, colour: ink, room: 170, align: "right" });
  });
  const left = rows.length - shown.length;
  const foot = [left > 0 && t("picture.more", { count: left }), t("app.name")].filter(Boolean).join(" · ");
  write(foot, [middle, height - FOOT / 2 - 4], { size: 34, colour: ivory, room, weight: 400 });
}
