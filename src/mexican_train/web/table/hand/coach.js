/** Asking the coach. Its answer is about one position, and is dropped if the table has moved on. */

import { choiceInWords } from "../../board/sentences.js";
import { t } from "../../lib/i18n.js";
import { useEffect, useRef } from "../../lib/preact.js";
import { playsIn } from "../../lib/tiles.js";
import { useConfirm } from "../../ui/dialog.js";

/**
 * @typedef {object} Parts
 * @property {string} position
 * @property {import("./rack.js").Rack} rack
 * @property {import("./opening.js").Opening} opening
 * @property {import("./player.js").Finger} finger
 * @property {import("./player.js").FeedbackState} feedback
 */

/** @param {import("../session.js").Session} session @param {Parts} parts */
export function useCoach({ view, names, send }, parts) {
  const { position, rack, opening, finger, feedback } = parts;
  const { confirm, confirmation } = useConfirm();
  /** From the latest render, for answers that arrive later. Null once the hand has left the screen. */
  const now = useRef(/** @type {{position: string, arrange: () => Promise<unknown>} | null} */ (null));
  now.current = { position, arrange };
  useEffect(
    () => () => {
      now.current = null;
    },
    [],
  );
  const movedOn = () => now.current?.position !== position;

  /** Whether these plays would undo something that the player built. @param {Play[]} plays */
  const overwrites = (plays) =>
    opening.active &&
    opening
      .plays()
      .some(({ tile, train }) => !plays.some((play) => play.tile === tile && play.train === train));

  /** @returns {Promise<unknown>} */
  async function arrange() {
    /** @type {Wire.ArrangementView} */
    const best = await send("arrange");
    // Others may move while a player arranges, so the coach is simply asked again.
    if (movedOn()) return now.current?.arrange();
    if (!overwrites(best.opening)) return lineUp(best);
    confirm({
      title: t("tool.arrange"),
      text: t("coach.replaces", { count: opening.plays().length }),
      yes: t("coach.replace"),
      kind: "primary",
      act: () => lineUp(best),
    });
  }

  /** @param {Wire.ArrangementView} best */
  async function lineUp({ train, spares, opening: plays }) {
    rack.update({ order: spares, groupStarts: train.length ? spares.slice(0, 1) : [] });
    rack.lead(train);
    finger.release();
    const brings = opening.active ? (await opening.replace(plays)).brings : [];
    const sizes = { tiles: train.length, spares: spares.length };
    feedback.say("hint", () => warned(t(train.length ? "coach.arranged" : "coach.no_train", sizes), brings));
  }

  async function hint() {
    feedback.say("hint", () => t("coach.thinking"));
    /** @type {Wire.HintView} */
    const { actions, reason, brings, as_starter: asStarter } = await send("hint");
    if (movedOn()) return;
    const plays = playsIn(actions);
    const advice = () =>
      t("coach.hint", {
        choice: choiceInWords(names, actions, view.seat),
        reason: t(`reason.${reason.code}`, { ...reason }),
      }) + (asStarter ? ` ${t("coach.starter")}` : "");
    const words = () => warned(advice(), brings);
    finger.release();
    if (!opening.active) {
      if (plays.length) finger.follow(plays[0]);
    } else if (opening.plays().length) {
      return feedback.say("hint", words, () => feedback.trying(() => opening.replace(plays)));
    } else {
      await opening.replace(plays);
    }
    feedback.say("hint", words);
  }

  return { arrange: () => feedback.trying(arrange), hint: () => feedback.trying(hint), confirmation };
}

/** Advice, with the drawbacks of the move that it advises. @param {string} advice @param {string[]} brings */
function warned(advice, brings) {
  return [advice, ...brings.map((code) => t(`warning.${code}`))].join(" ");
}
