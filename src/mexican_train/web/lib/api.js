/**
 * All the client's traffic, and the server's refusals in the player's words. Paths are those under /api. A
 * transport carries requests and sockets: to the server, or in the pocket edition to Python in a worker.
 */

import { entryTokens } from "./access-tokens.js";
import { BASE, POCKET } from "./address.js";
import { sentence } from "./i18n.js";
import { pocketTransport } from "./pocket.js";
import { redraw } from "./render.js";

const TIMEOUT_MS = 10_000;
const DOWNLOAD_MS = 60_000;
/** Long enough to fetch the pocket edition's photo models on a slow network. */
export const COUNTER_MS = 900_000;
const BACKUP_RETRY_MS = 5000;

export class Refused extends Error {
  /** @param {Problem} problem @param {number} status */
  constructor(problem, status) {
    super(problem.message);
    this.problem = problem;
    this.status = status;
  }
}

/** @typedef {{body?: object, token?: string | null, method?: string, timeout?: number, signal?: AbortSignal, keepalive?: boolean}} Options */

/**
 * A GET, or with a body a POST. A network fault is the refusal "offline".
 * @template T
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<T>}
 */
export function api(path, options = {}) {
  return ask(path, options, async (response) => (response.status === 204 ? {} : response.json()));
}

/** The pocket edition downloads its photo models only when they are first needed. */
export function fetchCounter() {
  return api("/photo/fetch", { body: {}, timeout: COUNTER_MS });
}

/** Saves an answer as a file, under the name that the server gives it. @param {string} path @param {Options} [options] */
export function download(path, options = {}) {
  return ask(path, { timeout: DOWNLOAD_MS, ...options }, async (response) => {
    const name = response.headers.get("content-disposition")?.match(/filename="(.+?)"/)?.[1] ?? "";
    saveAs(await response.blob(), name);
  });
}

/** @param {Blob} blob @param {string} name */
export function saveAs(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/**
 * If a table wants newcomers to knock, a request with no token is sent again with each entry token.
 * @template T
 * @param {string} path @param {Options} options @param {(response: Response) => Promise<T>} read
 */
async function ask(path, options, read) {
  const code = path.match(/^\/(?:tables|games)\/(\w+)/)?.[1];
  const untried = options.token || !code ? [] : entryTokens(code);
  for (let { token } = options; ; token = untried.shift()) {
    try {
      return await askOnce(path, { ...options, token }, read);
    } catch (error) {
      if (!untried.length || !mustKnock(problemOf(error))) throw error;
    }
  }
}

/**
 * @template T
 * @param {string} path @param {Options} options @param {(response: Response) => Promise<T>} read
 */
async function askOnce(path, { body, token, method, timeout = TIMEOUT_MS, signal, keepalive }, read) {
  const abort = new AbortController();
  const giveUp = () => abort.abort();
  const timer = setTimeout(giveUp, timeout);
  signal?.addEventListener("abort", giveUp);
  if (signal?.aborted) giveUp();
  try {
    const response = await transport.request(path, {
      method: method ?? (body ? "POST" : "GET"),
      token,
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: abort.signal,
      keepalive,
    });
    if (response.ok) return await read(response);
    const problem = (await response.json()).error ?? OFFLINE;
    if (problem.code === "passphrase_needed") dispatchEvent(new Event("passphrase-needed"));
    throw new Refused(problem, response.status);
  } catch (error) {
    throw error instanceof Refused ? error : new Refused(OFFLINE, 0);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  }
}

/**
 * Makes a function that sends `collect()` to be stored in a cookie, and hands what the cookie holds to `restore`.
 * It does nothing while the data is unchanged, and tries again after a failure.
 * @template {object} Sent
 * @template Answer
 * @param {string} path @param {() => Sent} collect @param {(answer: Answer, sent: Sent) => void} restore
 */
export function cookieBackup(path, collect, restore) {
  let lastSent = "";
  let busy = false;
  return async function sync() {
    const body = collect();
    if (busy || JSON.stringify(body) === lastSent) return;
    busy = true;
    try {
      restore(await api(path, { body, keepalive: true }), body);
      lastSent = JSON.stringify(body);
      busy = false;
      redraw();
    } catch (error) {
      problemOf(error);
      setTimeout(() => {
        busy = false;
        sync();
      }, BACKUP_RETRY_MS);
    }
  };
}

/** A problem that the client finds itself, in the form of the server's. @param {string} code @returns {Problem} */
export function ownProblem(code) {
  return { code, message: "", details: {}, phrase: { key: `error.${code}`, values: {} } };
}

const OFFLINE = ownProblem("offline");

/** Plain HTTP has no `crypto.randomUUID`. */
export function commandId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("-");
}

/** @param {unknown} error @returns {Problem} */
export function problemOf(error) {
  if (error instanceof Refused) return error.problem;
  throw error;
}

/** @param {Problem} problem */
export function explain(problem) {
  return sentence(problem.phrase);
}

/**
 * For `catch`: shows one kind of refusal's details to `act`. Every refusal is thrown again.
 * @param {string} code @param {(details: Problem["details"]) => void} act
 */
export function onRefusal(code, act) {
  return (/** @type {unknown} */ error) => {
    if (problemOf(error).code === code) act(problemOf(error).details);
    throw error;
  };
}

/** @param {Problem | null | undefined} problem */
export function mustKnock(problem) {
  return problem?.code === "knock_first";
}

/**
 * A transport has two methods, `request` and `socket`. The pocket edition's must answer as the server does.
 *
 * @typedef {object} Request
 * @property {string} method
 * @property {string | null} [token]
 * @property {string | Blob} [body]
 * @property {AbortSignal} signal
 * @property {boolean} [keepalive] Send it even if the page is closing.
 *
 * @typedef {{opened: () => void, received: (text: string) => void, closed: () => void}} Listener
 * @typedef {{send: (text: string) => void, close: () => void}} Socket After `close`, the listener is not called again.
 * @typedef {typeof serverTransport} Transport
 */

const serverTransport = {
  /** Rejects if there is no answer. @param {string} path @param {Request} request */
  request(path, { token, ...options }) {
    /** @type {Record<string, string>} */
    const headers = token ? { authorization: `Bearer ${token}` } : {};
    return fetch(new URL(`api${path}`, BASE), { ...options, headers });
  },

  /** May throw, where sockets are forbidden. @param {string} path @param {Listener} listener @returns {Socket} */
  socket(path, { opened, received, closed }) {
    const socket = new WebSocket(new URL(`api${path}`, BASE).href.replace("http", "ws"));
    socket.onopen = opened;
    socket.onmessage = ({ data }) => received(data);
    socket.onclose = closed;
    return {
      send(text) {
        if (socket.readyState === WebSocket.OPEN) socket.send(text);
      },
      close() {
        socket.onopen = socket.onmessage = socket.onclose = null;
        socket.close();
      },
    };
  },
};

export const transport = POCKET ? pocketTransport : serverTransport;
