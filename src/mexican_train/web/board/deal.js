/** The start of a round: the deal, the search for the engine and its laying. A tap or a move cuts it short. */

import { useAfter } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { range } from "../lib/tiles.js";
import * as motion from "./motion.js";
import { dealInWords } from "./sentences.js";

const CAPTION_MS = 3500;
/** The tiles shown on their way to each player. They stand for the whole hand, and for a longer search. */
const [MOST_DEALT, MOST_DRAWN] = [3, 2];
const DEALING_MS = 420;
const DRAW_MS = 330;

/** Its caption lets taps through. @param {{round: Round, rules: Rules, audience: import("./sentences.js").Audience}} props */
export function Deal({ round, rules, audience }) {
  const timeUp = useAfter(round.index, CAPTION_MS);
  const [touchedIn, setTouchedIn] = useState(-1);
  const shown = !timeUp && touchedIn !== round.index && !round.history.length && !round.over;
  useEffect(() => {
    if (!shown) return;
    const listening = new AbortController();
    for (const type of ["pointerdown", "keydown"])
      addEventListener(type, () => setTouchedIn(round.index), { signal: listening.signal });
    const animations = motion.stillness.matches || document.hidden ? [] : deal(round, rules.hand);
    return () => {
      listening.abort();
      for (const animation of animations) animation.finish();
    };
  }, [round.index, shown]);
  return (
    shown &&
    h(
      "p",
      { class: "deal-card", "aria-hidden": "true" },
      h("strong", null, t("round.of", { round: round.index + 1, rounds: rules.rounds })),
      ` ${t("round.dealt", { count: rules.hand })} ${dealInWords(audience, round)}`,
    )
  );
}

/** @param {Round} round @param {number} hand @returns {Animation[]} */
function deal({ searched, starter, engine_rule: engineRule }, hand) {
  const find = (/** @type {string} */ selector) => document.querySelector(`.board ${selector}`);
  const [yard, engine] = [find(".pile")?.getBoundingClientRect(), find("[data-engine]")];
  const plates = searched.flatMap((_, seat) => find(`[data-plate="${seat}"]`)?.getBoundingClientRect() ?? []);
  if (!yard || !engine || plates.length < searched.length) return [];
  const station = engine.getBoundingClientRect();
  const size = Math.max(station.width / 2, 30);

  // An engine that was set aside is laid before the deal.
  const laidFirst = engineRule === "set-aside";
  const start = laidFirst ? motion.FLIGHT_MS / 2 : 0;
  const dealt = Math.min(hand, MOST_DEALT) * plates.length;
  const searchAt = start + DEALING_MS + motion.CARRY_MS;
  const laps = Math.min(Math.max(...searched), MOST_DRAWN);
  const engineAt = laidFirst ? 0 : searchAt + laps * DRAW_MS;
  return [
    motion.land(engine, station, laidFirst ? yard : plates[starter], true, engineAt),
    ...range(dealt).map((index) =>
      motion.carry(yard, plates[index % plates.length], size, start + (index * DEALING_MS) / dealt),
    ),
    ...[...document.querySelectorAll(".board .count")].map((rack) =>
      motion.appear(rack, start + motion.CARRY_MS),
    ),
    // Everyone draws at the same moment.
    ...range(laps).flatMap((lap) =>
      plates.flatMap((plate, seat) =>
        searched[seat] > lap ? motion.carry(yard, plate, size, searchAt + lap * DRAW_MS) : [],
      ),
    ),
    ...[...document.querySelectorAll(".board .end-face")].map((end) =>
      motion.appear(end, engineAt + motion.FLIGHT_MS),
    ),
  ];
}
