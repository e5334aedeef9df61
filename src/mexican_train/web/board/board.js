/** The board that suits the screen, and any train unfolded from it. */

import { useMedia } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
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
