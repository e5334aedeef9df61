/** Tiles fly from their player to where they are laid. */

import { useLayoutEffect, useRef } from "../lib/preact.js";
import { playsIn } from "../lib/tiles.js";

const FLIGHT_MS = 450;
const STAGGER_MS = 120;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Round | null} round */
export function useFlights(round) {
  const seen = useRef({ index: round?.index, steps: round?.history.length ?? 0 });
  const hand = useRef(/** @type {Map<string | undefined, DOMRect>} */ (new Map()));
  // Measured while rendering, when the laid tile is still in the hand on the page.
  if (round && round.history.length !== seen.current.steps) {
    const tiles = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-hand-tile]"));
    hand.current = new Map([...tiles].map((tile) => [tile.dataset.handTile, tile.getBoundingClientRect()]));
  }

  useLayoutEffect(() => {
    const before = seen.current;
    seen.current = { index: round?.index, steps: round?.history.length ?? 0 };
    if (!round || round.index !== before.index || stillness.matches || document.hidden) return;
    let flying = 0;
    for (const { tile, seat } of playsIn(round.history.slice(before.steps))) {
      const laid = document.querySelector(`.board [data-laid="${tile}"]`);
      const from =
        hand.current.get(tile) ?? document.querySelector(`[data-plate="${seat}"]`)?.getBoundingClientRect();
      if (laid && from) fly(laid, from, STAGGER_MS * flying++);
    }
  }, [round?.index, round?.history.length]);
}

/** @param {Element} laid @param {DOMRect} from @param {number} delay */
function fly(laid, from, delay) {
  const to = laid.getBoundingClientRect();
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  const y = from.y + from.height / 2 - to.y - to.height / 2;
  laid.animate(
    [
      { transform: `translate(${x}px, ${y}px) scale(1.2)`, opacity: 0, zIndex: 5 },
      { opacity: 1, offset: 0.15 },
      { transform: "none", zIndex: 5 },
    ],
    { duration: FLIGHT_MS, delay, easing: "cubic-bezier(.3, .7, .3, 1)", fill: "backwards" },
  );
}
