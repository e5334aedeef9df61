/**
 * The opening being laid out in private. The server says which plays may follow, and which actions lay it.
 *
 * The rack keeps the opening as the player built it, and only the player changes that. When the table moves,
 * the part that is still legal is shown, with the reason why the rest is not.
 */

import { Refused } from "../../lib/api.js";
import { useEffect, useRef, useState } from "../../lib/preact.js";

/** @typedef {ReturnType<typeof useOpening>} Opening */
/** @typedef {{plays: Play[]} | {tiles: string[]}} Request */

/**
 * @param {import("../session.js").Session} session
 * @param {import("./rack.js").Rack} rack
 * @param {boolean} active
 */
export function useOpening({ view, online, send }, rack, active) {
  const [last, setLast] = useState(/** @type {{draft: Draft, version: number} | null} */ (null));
  /** The plays on show, for a change that is asked before the next render. */
  const shown = useRef(/** @type {Play[] | null} */ (null));
  const follows = useRef(/** @type {Play[]} */ ([]));
  const queue = useRef(/** @type {Promise<unknown>} */ (Promise.resolve()));
  const plays = () => shown.current ?? rack.current().opening;

  /**
   * Requests go one at a time, each built on the answer to the last, however fast the taps come.
   * @param {() => Request} request @param {(answer: Draft) => void} take
   */
  function ask(request, take) {
    const answered = queue.current.then(async () => {
      /** @type {Draft} */
      const answer = await send("draft", request());
      take(answer);
      return answer;
    });
    queue.current = answered.catch(() => {});
    return answered;
  }

  /** @param {Draft} draft */
  function show(draft) {
    shown.current = draft.plays;
    follows.current = draft.follows;
    rack.lead(draft.plays);
    setLast((old) => ({ draft, version: Math.max(old?.version ?? 0, view.version) }));
  }

  /** @param {Draft} draft */
  function keep(draft) {
    rack.update({ opening: draft.plays });
    show(draft);
  }

  const check = () => ({ plays: rack.current().opening });
  /** @param {() => Play[]} wanted */
  function rebuild(wanted) {
    return ask(() => {
      rack.update({ opening: wanted() });
      return check();
    }, show);
  }

  /** Calls `act` with the plays that may follow, once every earlier tap has had its answer. @param {(follows: Play[]) => void} act */
  function afterPending(act) {
    const awaited = queue.current;
    awaited.then(() => (awaited === queue.current ? act(follows.current) : afterPending(act)));
  }

  useEffect(() => {
    if (active && online) ask(check, show).catch(() => {});
  }, [active, online, view.version]);

  // After someone's move, what may follow is unknown until the server has said it again.
  const current = active && last !== null && last.version >= view.version;
  return {
    active,
    current,
    draft: active && last ? last.draft : null,
    plays,
    afterPending,
    /** @param {Play[]} wanted */
    replace: (wanted) => rebuild(() => wanted),
    /** Keeps this many tiles, and by default all that are on show. @param {number} [length] */
    cutTo: (length) => rebuild(() => plays().slice(0, length)),
    /** A refused tile leaves the opening as it was. @param {Play} play */
    add: (play) =>
      ask(
        () => ({ plays: [...plays().filter(({ tile }) => tile !== play.tile), play] }),
        (answer) => {
          if (answer.refused) throw new Refused(answer.refused, 422);
          keep(answer);
        },
      ),
    /** The first tiles of the rack become the opening, as far as its tiles join up. @param {(answer: Draft) => boolean} wanted */
    readRack: (wanted) =>
      ask(
        () => ({ tiles: rack.tiles() }),
        (answer) => wanted(answer) && keep(answer),
      ),
  };
}
