/** A game's view, kept up to date. */

import { BUILD } from "../address.js";
import { hasSeen, noteVisit } from "../device/games.js";
import { useEffect, useRef, useState } from "../preact.js";
import { redraw } from "../redraw.js";
import { ownProblem } from "./api.js";
import { openLine } from "./line.js";
import { carryPasses, mustKnock, passesFor } from "./passes.js";
import { refreshServer } from "./server.js";
import { hearTalk } from "./talk.js";

const FINAL = ["no_such_game", "deleted_game", "damaged_game"];

/** Whether the open game is followed by polling, because something on the way blocks WebSockets. */
export let socketsBlocked = false;

/**
 * @template View
 * @typedef {object} Live
 * @property {View | null} view
 * @property {Map<number, string>} held The token of each seat that this device holds.
 * @property {number[]} elsewhere Those of its seats that are open on a device of their own.
 * @property {string[]} checked The tokens that `held` speaks for.
 * @property {boolean} online
 * @property {Problem | null} problem
 */

/**
 * @template View
 * @param {string} path Ends in the game's code.
 * @param {string[]} tokens All that this device has for the game.
 * @param {string | null} token The one whose view is wanted.
 * @returns {Live<View>}
 */
export function useLive(path, tokens, token) {
  const [live, setLive] = useState(
    /** @type {Live<View>} */ ({
      view: null,
      held: new Map(),
      elsewhere: [],
      checked: [],
      online: false,
      problem: null,
    }),
  );
  const wanted = useRef(token);
  wanted.current = token;
  const line = useRef(/** @type {ReturnType<typeof openLine> | null} */ (null));
  const code = path.slice(path.lastIndexOf("/") + 1);

  useEffect(() => {
    let dropped = false;
    const hello = () => ({
      token: wanted.current,
      tokens,
      passes: passesFor(code),
      hidden: document.hidden,
      bulletins: true,
    });

    /** @type {import("./line.js").Report} */
    function report(message) {
      if (message?.type === "bulletin") {
        refreshServer();
      } else if (message?.type === "talk") {
        hearTalk(code, message);
      } else if (message?.type === "view") {
        // The server may have been started again, with other addresses.
        if (dropped) refreshServer();
        if (dropped) dispatchEvent(new Event("reconnected"));
        dropped = false;
        if (message.build !== BUILD) location.reload();
        noteVisit(code);
        if ("knock" in message.view && message.view.knock && message.view.rematch)
          carryPasses(code, message.view.rematch);
        const held = new Map();
        for (const [index, seat] of message.held.entries()) if (seat !== null) held.set(seat, tokens[index]);
        const view = /** @type {View} */ (message.view);
        setLive({ view, held, elsewhere: message.elsewhere, checked: tokens, online: true, problem: null });
      } else {
        dropped = true;
        const problem = message && aboutGame(code, message.error);
        if (isFinal(problem)) line.current?.close();
        // The passphrase was set or changed meanwhile. The server asks for it at this same address.
        if (problem?.code === "passphrase_needed") location.reload();
        const shutOut = mustKnock(problem) && { view: null };
        setLive((old) => ({ ...old, ...shutOut, online: false, problem: problem ?? old.problem }));
      }
    }

    line.current = openLine(path, hello, report, setSocketsBlocked);
    return line.current.close;
  }, [path, tokens.join()]);
  useEffect(() => line.current?.greet(), [token]);
  return live;
}

/** @param {Problem | null} problem */
export function isFinal(problem) {
  return problem !== null && FINAL.includes(problem.code);
}

/** The server cannot tell a deleted game from a mistyped code; a device that has seen it can. @param {string} code @param {Problem} problem */
export function aboutGame(code, problem) {
  return problem.code === "no_such_game" && hasSeen(code) ? ownProblem("deleted_game") : problem;
}

/** @param {boolean} blocked */
function setSocketsBlocked(blocked) {
  if (blocked === socketsBlocked) return;
  socketsBlocked = blocked;
  redraw();
}
