/**
 * A game's view, kept up to date over a socket that reconnects after any break, and by polling while it is
 * down.
 */

import { carryEntryTokens, entryTokens, hasSeen, noteVisit } from "./access-tokens.js";
import { BUILD } from "./address.js";
import { api, commandId, mustKnock, ownProblem, problemOf, transport } from "./api.js";
import { useEffect, useRef, useState } from "./preact.js";
import { redraw } from "./render.js";
import { refreshServer } from "./server.js";

const FINAL = ["no_such_game", "deleted_game", "damaged_game"];
const PING_MS = 4000;
const SILENCE_MS = 10_000;
const RETRY_MS = 2000;
const REFUSED_RETRY_MS = 5000;
const BLOCKED_RETRY_MS = 30_000;
const POLL_REST_MS = 100;

/** Whether the open game is followed by polling, because something on the way blocks WebSockets. */
export let socketsBlocked = false;

/**
 * @template View
 * @typedef {object} Live
 * @property {View | null} view
 * @property {Map<number, string>} ownSeats The token of each seat that this device holds.
 * @property {number[]} elsewhere Those of `ownSeats` that are also open on another device.
 * @property {string[]} checked The tokens that the server checked to make `ownSeats`.
 * @property {boolean} online
 * @property {Problem | null} problem
 */

/**
 * @template View
 * @param {string} path Ends in the game's code.
 * @param {string[]} [tokens] Every token that this device has for the game.
 * @param {string | null} [token] The token of the seat whose view is wanted.
 * @param {(code: string, message: Wire.TalkMessage) => void} [onTalk]
 * @returns {Live<View>}
 */
export function useLive(path, tokens = [], token = null, onTalk) {
  const [live, setLive] = useState(
    /** @type {Live<View>} */ ({
      view: null,
      ownSeats: new Map(),
      elsewhere: [],
      checked: [],
      online: false,
      problem: null,
    }),
  );
  const wanted = useRef(token);
  wanted.current = token;
  const connection = useRef(/** @type {ReturnType<typeof openConnection> | null} */ (null));
  const code = path.slice(path.lastIndexOf("/") + 1);

  useEffect(() => {
    let dropped = false;
    const hello = () => ({
      token: wanted.current,
      tokens,
      passes: entryTokens(code),
      hidden: document.hidden,
      bulletins: true,
    });

    /** @type {Report} */
    function report(message) {
      if (message?.type === "bulletin") {
        refreshServer();
      } else if (message?.type === "talk") {
        onTalk?.(code, message);
      } else if (message?.type === "view") {
        // The server may have been started again, with other addresses.
        if (dropped) refreshServer();
        if (dropped) dispatchEvent(new Event("reconnected"));
        dropped = false;
        if (message.build !== BUILD) location.reload();
        noteVisit(code);
        if ("knock" in message.view && message.view.knock && message.view.rematch)
          carryEntryTokens(code, message.view.rematch);
        const ownSeats = new Map();
        for (const [index, seat] of message.held.entries())
          if (seat !== null) ownSeats.set(seat, tokens[index]);
        const view = /** @type {View} */ (message.view);
        setLive({
          view,
          ownSeats,
          elsewhere: message.elsewhere,
          checked: tokens,
          online: true,
          problem: null,
        });
      } else {
        dropped = true;
        const problem = message && aboutGame(code, message.error);
        if (isFinal(problem)) connection.current?.close();
        const shutOut = mustKnock(problem) && { view: null };
        setLive((old) => ({ ...old, ...shutOut, online: false, problem: problem ?? old.problem }));
      }
    }

    connection.current = openConnection(path, hello, report, setSocketsBlocked);
    return connection.current.close;
  }, [path, tokens.join()]);
  useEffect(() => connection.current?.resendHello(), [token]);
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

/** @typedef {(message: Exclude<Wire.LiveMessage, Wire.PongMessage> | null) => void} Report Null when the connection drops. */

/**
 * @param {string} path
 * @param {() => object} hello
 * @param {Report} report
 * @param {(blocked: boolean) => void} reportBlocked The server answers requests, but no socket gets through.
 */
function openConnection(path, hello, report, reportBlocked) {
  /** @type {import("./api.js").Socket | null} */
  let socket = null;
  let lastMessageAt = 0;
  let failures = 0;
  let retry = 0;
  let receiving = false;
  let openedWhilePolling = false;
  const polling = poller(path, hello, report);

  function open() {
    disconnect();
    lastMessageAt = Date.now();
    openedWhilePolling = polling.works();
    try {
      socket = transport.socket(`${path}/live`, { opened: sendHello, received: receive, closed: failed });
    } catch {
      failed();
    }
  }

  /** @param {string} text */
  function receive(text) {
    lastMessageAt = Date.now();
    const message = JSON.parse(text);
    if (message.type === "pong") return;
    receiving = true;
    failures = 0;
    openedWhilePolling = false;
    polling.stop();
    reportBlocked(false);
    if (message.type === "error") openAfter(mustKnock(message.error) ? RETRY_MS : REFUSED_RETRY_MS);
    report(message);
  }

  function failed() {
    // A restarted server may answer a poll first, so sockets count as blocked only if polling worked all along.
    const blocked = openedWhilePolling && polling.works();
    if (blocked) reportBlocked(true);
    if (!polling.works()) report(null);
    openAfter(blocked ? BLOCKED_RETRY_MS : Math.min(RETRY_MS, 200 * 2 ** failures++));
    polling.start();
  }

  /** @param {number} wait */
  function openAfter(wait) {
    disconnect();
    retry = setTimeout(open, wait);
  }

  function disconnect() {
    clearTimeout(retry);
    socket?.close();
    socket = null;
    receiving = false;
  }

  function sendHello() {
    socket?.send(JSON.stringify(hello()));
  }

  function resendHello() {
    sendHello();
    polling.restart();
  }

  // After a phone has slept, a dead socket can still look open. Only a long silence shows that it is dead.
  function check() {
    if (document.hidden || !socket) return;
    if (Date.now() - lastMessageAt > SILENCE_MS) failed();
    else if (receiving) socket.send("ping");
    else polling.start();
  }

  function close() {
    disconnect();
    polling.stop();
    clearInterval(heartbeat);
    listening.abort();
    reportBlocked(false);
  }

  const heartbeat = setInterval(check, PING_MS);
  const listening = new AbortController();
  for (const act of [resendHello, check]) document.addEventListener("visibilitychange", act, listening);
  addEventListener("online", open, listening);
  open();
  return { resendHello, close };
}

/** The server holds each poll until it has news. @param {string} path @param {() => object} hello @param {Report} report */
function poller(path, hello, report) {
  /** @type {AbortController | null} */
  let running = null;
  let works = false;
  const page = commandId();

  /** @param {AbortSignal} signal */
  async function run(signal) {
    let fresh = true;
    while (!signal.aborted) {
      try {
        /** @type {Wire.Polled} */
        const { messages } = await api(`${path}/live`, { body: { ...hello(), page, fresh }, signal });
        if (signal.aborted) return;
        works = true;
        messages.forEach(report);
      } catch (error) {
        if (signal.aborted) return;
        const problem = problemOf(error);
        works = false;
        report(problem.code === "offline" ? null : { type: "error", error: problem });
      }
      fresh = !works;
      // A hidden page is answered at once, so that tabs do not use up the browser's few connections.
      await new Promise((done) => setTimeout(done, works && !document.hidden ? POLL_REST_MS : RETRY_MS));
    }
  }

  function start() {
    if (running) return;
    running = new AbortController();
    run(running.signal);
  }

  return {
    works: () => works,
    start,
    restart() {
      if (!running) return;
      running.abort();
      running = null;
      start();
    },
    stop() {
      running?.abort();
      running = null;
      works = false;
    },
  };
}
