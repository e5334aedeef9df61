/** The board that suits the screen, and any train unfolded from it. */

import { useMedia } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { note } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { TrainDrawing } from "./drawing.js";
import { HubBoard } from "./hub.js";
import { sentenceCase, trainName } from "./parts.js";
import { RowsBoard } from "./rows.js";

const LARGE_SCREEN = "(min-width: 44em) and (min-height: 34em)";

/** @param {{scene: import("./parts.js").Scene, children?: Children}} props */
export function Board({ scene, children }) {
  const large = useMedia(LARGE_SCREEN);
  const [unfolded, unfold] = useState(/** @type {TrainName | null} */ (null));
  const lit = [...(scene.lit ?? [])].join();
  useEffect(() => {
    if (scene.tapEnd && (lit || scene.turn === scene.me)) bringIntoSight(lit ? ".end.fits" : ".plate.mine");
  }, [lit, scene.turn === scene.me]);
  const train = scene.round.trains.find(({ owner }) => owner === unfolded);
  /** @param {OpenEnd} end */
  const tag = ({ reserved_for: seat }) =>
    seat === null ? null : seat === scene.me ? t("you") : scene.seats[seat].name;
  return h(
    "section",
    { class: large ? "board large felt" : "board felt", "aria-label": t("board") },
    h(large ? HubBoard : RowsBoard, { scene, unfold }),
    children,
    train &&
      h(
        Dialog,
        { title: sentenceCase(trainName(scene, train.owner)), close: () => unfold(null) },
        h(TrainDrawing, { train, engine: scene.round.engine, scene, tag }),
        note(
          t(train.marked || train.owner === "mexican" ? "train.is_open" : "train.is_closed", {
            count: train.tiles.length,
          }),
        ),
      ),
  );
}

/** On a screen too short for every train, scroll the board, and only the board. @param {string} selector */
function bringIntoSight(selector) {
  const all = [...document.querySelectorAll(selector)];
  const frame = all[0]?.closest(".hub-board, .board");
  if (!frame) return;
  const { top, bottom } = frame.getBoundingClientRect();
  const boxes = all.map((element) => element.getBoundingClientRect());
  if (boxes.some((box) => box.top >= top && box.bottom <= bottom)) return;
  frame.scrollBy(0, boxes[0].top < top ? boxes[0].top - top - 8 : boxes[0].bottom - bottom + 8);
}
