/**
 * A person playing their hand: the tile they have picked up, where it may go, sending the move, and the
 * refusal or hint that they are shown.
 */

import { placeKey, whyClosed } from "../../board/parts.js";
import { reasonInWords, refusalInWords } from "../../board/sentences.js";
import { commandId, problemOf, Refused } from "../../lib/api.js";
import { useListener } from "../../lib/hooks.js";
import { t } from "../../lib/i18n.js";
import { useRef, useState } from "../../lib/preact.js";
import { facing, onlyPlace, playsIn } from "../../lib/tiles.js";
import { useCoach } from "./coach.js";
import { useOpening } from "./opening.js";
import { useRack } from "./rack.js";

/** These refusals say that the position has changed, so they stay on show in the new one. */
const LASTING = ["stale", "cannot_take_back"];
const TRIES = 4;
const RETRY_MS = 800;
/** Two taps on a tile within this time are one double tap. It allows for a slow or shaky hand. */
const DOUBLE_TAP_MS = 800;

/** @typedef {ReturnType<typeof usePlayer>} Player */

/** @param {import("../session.js").Session} session @param {Round} round @param {boolean} covered */
export function usePlayer(session, round, covered) {
  // While the hand is covered, the view is a watcher's, so that nothing on the screen depends on its tiles.
  const view = covered
    ? { ...session.view, hand: [], legal: [], can_open: false, guide: undefined }
    : session.view;
  // The whole history names the position, since the number of moves repeats after a take-back.
  const position = JSON.stringify([covered, round.history]);
  const rack = useRack(session.code, view.seat, round.index, view.hand ?? []);
  const opening = useOpening(session, rack, Boolean(view.can_open));
  const finger = useFinger(view.hand ?? [], position);
  const feedback = useFeedback(session, position);
  const coach = useCoach(session, { position, rack, opening, finger, feedback });
  const command = useCommand(session);
  const options = optionsFor(view, opening, finger);
  const { trying } = feedback;
  const [sorting, setSorting] = useState(false);
  const lastTap = useRef({ tile: "", at: 0 });
  /** The tile that a single tap last added to the opening. */
  const added = useRef("");
  if (covered && sorting) setSorting(false);
  /** The move that another tap on the selected tile makes. */
  const tapLays = finger.doing === "holding" && !sorting ? onlyPlace(options.plays, finger.tile) : null;

  /** @param {Action} action */
  const act = (action) => trying(() => command("actions", { actions: [action] }));

  /** Tries a play even if it looks illegal, so that the server can say why. @param {string} tile @param {TrainName} train @param {string} on */
  function lay(tile, train, on) {
    if (view.seat === null) return;
    /** @type {Play} */
    const play = { seat: view.seat, do: "play", tile, train, on };
    setSorting(false);
    if (options.allows(play)) finger.release();
    else finger.hold(tile);
    if (opening.active) trying(() => opening.add(play));
    else act(play);
  }

  /** @param {string} tile */
  function tapTile(tile) {
    if (feedback.current?.kind === "refusal") feedback.dismiss();
    const now = performance.now();
    const repeated = lastTap.current.tile === tile && now - lastTap.current.at < DOUBLE_TAP_MS;
    if (!repeated) lastTap.current = { tile, at: now };
    const selected = finger.doing === "holding" && finger.tile === tile;
    if (selected && tapLays) lay(tile, tapLays.train, tapLays.on);
    else if (selected && repeated) return;
    else if (selected) finger.release();
    else if (!opening.active || sorting) finger.hold(tile);
    else if (!repeated || added.current !== tile) addToOpening(tile);
  }

  /** An opening is private and can be undone, so one tap adds a tile that has one place. Any other is picked up. @param {string} tile */
  function addToOpening(tile) {
    finger.hold(tile);
    opening.afterPending((follows) => {
      const play = onlyPlace(follows, tile);
      // The tile looked playable only because an earlier tap had not been answered yet.
      if (options.playable.has(tile) && !follows.some((each) => each.tile === tile)) finger.drop(tile);
      if (!play) return;
      added.current = tile;
      finger.drop(tile);
      trying(() => opening.add(play));
    });
  }

  /** @param {string} tile @param {number} place */
  function reorder(tile, place) {
    const breaksOpening = Math.min(place, rack.tiles().indexOf(tile)) < (opening.draft?.plays.length ?? 0);
    rack.move(tile, place);
    // Sorting the spares leaves the opening as the player had it.
    const wanted = (/** @type {Draft} */ { plays }) =>
      breaksOpening || plays.some((play) => play.tile === tile);
    if (opening.active) trying(() => opening.readRack(wanted));
  }

  return {
    rack,
    opening,
    finger,
    feedback,
    coach,
    options,
    act,
    lay,
    reorder,
    tapTile,
    tapLays,
    /** While the player sorts the hand, a tap only picks a tile up. */
    sorting,
    /** @param {boolean} on */
    sort(on) {
      setSorting(on);
      if (!on) finger.release();
    },
    /** @param {TrainName} train @param {OpenEnd} end */
    tapEnd(train, end) {
      if (finger.tile) return lay(finger.tile, train, end.on);
      const closed = whyClosed(options.closed, train, end);
      // Out of habit, a player may tap the end after the tile has gone there by itself.
      if (!closed && opening.active && end.on === added.current) return;
      feedback.say("refusal", () =>
        closed ? reasonInWords(session.names, view.seat, closed) : t("play.choose_first"),
      );
    },
    /** Take a tile out of the opening, with all that were added after it. @param {number} place */
    undraft(place) {
      added.current = "";
      finger.release();
      trying(() => opening.cutTo(place));
    },
    layOpening: () =>
      trying(async () => {
        const { batch, refused } = await opening.cutTo();
        finger.release();
        if (batch.length && !refused) await command("actions", { actions: batch });
      }),
    takeBack: () => trying(() => command("take-back", {})),
  };
}

/**
 * @typedef {{doing: "nothing", tile: null}} Resting
 * @typedef {{doing: "holding", tile: string}} Holding A tapped tile waits for an end, a second tap or a rack tool.
 * @typedef {{doing: "dragging", tile: string}} Dragging
 * @typedef {{doing: "hinted", tile: string, hint: Play, position: string}} Hinted The coach's tile is selected.
 * @typedef {Resting | Holding | Dragging | Hinted} FingerState
 */
/** @typedef {ReturnType<typeof useFinger>} Finger */

/** @type {FingerState} */
const RESTING = { doing: "nothing", tile: null };

/** @param {string[]} hand @param {string} position */
function useFinger(hand, position) {
  const [last, become] = useState(RESTING);
  const tileGone = last.tile !== null && !hand.includes(last.tile);
  const hintOutdated = last.doing === "hinted" && last.position !== position;
  // The state is reset, so that a tile which is played and taken back is not selected again.
  if (tileGone || hintOutdated) become(RESTING);
  return {
    ...(tileGone || hintOutdated ? RESTING : last),
    /** @param {string} tile */
    hold: (tile) => become({ doing: "holding", tile }),
    /** @param {string} tile */
    drag: (tile) => become({ doing: "dragging", tile }),
    /** @param {Play} hint */
    follow: (hint) => become({ doing: "hinted", tile: hint.tile, hint, position }),
    release: () => become(RESTING),
    /** Deselects this tile, unless another has been picked up since. @param {string} tile */
    drop: (tile) => become((now) => (now.tile === tile ? RESTING : now)),
    /** Goes back to this render's state, after a drag that turned out to be a tap. */
    restore: () => become(last),
  };
}

/**
 * What the server allows the hand, narrowed to the selected tile.
 * @param {TableView} view @param {import("./opening.js").Opening} opening @param {FingerState} finger
 */
function optionsFor(view, opening, finger) {
  const { draft } = opening;
  const plays = !opening.active ? playsIn(view.legal ?? []) : opening.current && draft ? draft.follows : [];
  // An opening is planned for the table as it will be; with none in hand, the table is shown as it is.
  const guide = draft && (draft.plays.length || finger.tile) ? draft.guide : view.guide;
  const fitting =
    finger.doing === "hinted" ? [finger.hint] : plays.filter(({ tile }) => tile === finger.tile);
  const lit = new Set(fitting.map(({ train, on }) => placeKey(train, on)));
  const risky = (guide?.warnings ?? []).filter(
    ({ tile, train, on }) => tile === finger.tile && lit.has(placeKey(train, on)),
  );
  return {
    plays,
    lit,
    /** @param {Play} wanted */
    allows: (wanted) =>
      plays.some(({ tile, train, on }) => tile === wanted.tile && train === wanted.train && on === wanted.on),
    playable: new Set(plays.map(({ tile }) => tile)),
    needed: [...new Set(plays.map((play) => facing(play)[0]))],
    closed: guide?.closed ?? [],
    /** The drawbacks of playing the selected tile, or else of the drafted opening. */
    warnings: [
      ...new Set(finger.tile === null ? (draft?.brings ?? []) : risky.flatMap(({ brings }) => brings)),
    ],
  };
}

/**
 * @typedef {object} Feedback
 * @property {"refusal" | "hint"} kind
 * @property {() => string} words A function, so that the text follows a change of language.
 * @property {string | null} position The position in which it is shown; null for any.
 * @property {string} [code] A refusal's.
 * @property {() => void} [accept]
 */
/** @typedef {ReturnType<typeof useFeedback>} FeedbackState */

/**
 * The one refusal or hint that the player is being shown.
 * @param {import("../session.js").Session} session @param {string} position
 */
function useFeedback({ view, names }, position) {
  const [feedback, setFeedback] = useState(/** @type {Feedback | null} */ (null));
  useListener(window, "reconnected", () => setFeedback((old) => (old?.code === "offline" ? null : old)));

  /** @param {Problem} problem */
  function refuse(problem) {
    setFeedback({
      kind: "refusal",
      code: problem.code,
      words: () => refusalInWords(names, view.seat, problem),
      position: LASTING.includes(problem.code) ? null : position,
    });
  }

  return {
    current: feedback && (feedback.position ?? position) === position ? feedback : null,
    /** @param {Feedback["kind"]} kind @param {() => string} words @param {() => void} [accept] */
    say: (kind, words, accept) => setFeedback({ kind, words, position, accept }),
    dismiss: () => setFeedback(null),
    /** Runs `work`, and tells the player if it is refused. @param {() => Promise<unknown>} work */
    trying(work) {
      setFeedback(null);
      return work().catch((error) => refuse(problemOf(error)));
    },
  };
}

/**
 * Sends one move for each view of the table, however often it is tapped or its answer is lost.
 * @param {import("../session.js").Session} session
 */
function useCommand({ view, send }) {
  const actedOn = useRef(/** @type {number | null} */ (null));
  /** @param {string} path @param {object} body */
  return async (path, body) => {
    if (actedOn.current === view.version) return;
    actedOn.current = view.version;
    // Every retry has the same id, so the server acts on it only once.
    const stamped = { ...body, id: commandId(), version: view.version };
    for (let tries = 1; ; tries++) {
      try {
        await send(path, stamped);
        return;
      } catch (error) {
        if (!(error instanceof Refused) || error.problem.code !== "offline" || tries === TRIES) {
          actedOn.current = null;
          throw error;
        }
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  };
}
