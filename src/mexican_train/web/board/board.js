/** The board that suits the screen, and any train unfolded from it. */

import { useMedia } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useEffect, useRef, useState } from "../lib/preact.js";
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
  const frame = useRef(/** @type {HTMLElement | null} */ (null));
  const [moreBelow, setMoreBelow] = useState(false);
  function checkBelow() {
    const { scrollHeight = 0, scrollTop = 0, clientHeight = 0 } = frame.current ?? {};
    // With large text the pinned row could be taller than the room it leaves.
    const pinnedHeight =
      frame.current?.querySelector(".train-row.mexican")?.clientHeight ?? Number.POSITIVE_INFINITY;
    setMoreBelow(4 * pinnedHeight < clientHeight && scrollHeight - scrollTop - clientHeight > 4);
  }
  useEffect(checkBelow);
  const train = scene.round.trains.find(({ owner }) => owner === unfolded);
  /** @param {OpenEnd} end */
  const tag = ({ reserved_for: seat }) =>
    seat === null ? null : seat === scene.me ? t("you") : scene.seats[seat].name;
  return h(
    "section",
    {
      ref: frame,
      class: `board felt ${large ? "large" : ""} ${moreBelow ? "more-below" : ""}`,
      "aria-label": t("board"),
      onScroll: checkBelow,
    },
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
  if (!frame || all.some(isInSight)) return;
  const [box, { top, bottom }] = [all[0].getBoundingClientRect(), frame.getBoundingClientRect()];
  frame.scrollBy(0, (box.top + box.bottom - top - bottom) / 2);
}

/** @param {Element} element */
function isInSight(element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return [top + 4, bottom - 4].every((y) =>
    element.contains(document.elementFromPoint((left + right) / 2, y)),
  );
}
