/**
 * The pocket edition: its transport to Python in a worker (pocket/browser/worker.js), its copy of itself for
 * use with no network, and the safety of its stored games.
 */

import { BASE } from "./address.js";
import { redraw } from "./render.js";

const CHECK_MS = 3_600_000;

/**
 * @type {{
 *   stage: "loading" | "ready" | "failed" | "too_old",
 *   percent: number,
 *   storage: "unused" | "saved" | "full" | "failed" | "refused",
 *   counter: {cached: boolean, percent: number | null, megabytes?: number} | null,
 * }} `counter` is the state of the photo models' download, with a `percent` while that runs.
 */
export const pocket = { stage: "loading", percent: 0, storage: "unused", counter: null };

/** The handler of the worker's messages for each request and socket, by its number. @type {Map<number, (message: any) => void>} */
const listeners = new Map();
let numbered = 0;
/** @type {Worker | undefined} */
let worker;

/** @param {Partial<typeof pocket>} status */
function report(status) {
  if (status.storage === pocket.storage) return;
  Object.assign(pocket, status);
  if (status.stage === "ready") cacheForOffline();
  redraw();
}

/** Messages wait in the worker until Python has started. @param {object} message */
function post(message) {
  if (!worker) {
    worker = new Worker(new URL("../pocket/worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => (data.status ? report(data.status) : listeners.get(data.number)?.(data));
    worker.onerror = () => report({ stage: "failed" });
  }
  worker.postMessage(message);
}

/** @type {import("./api.js").Transport} */
export const pocketTransport = {
  request(path, { method, token, body, signal }) {
    return new Promise((resolve, reject) => {
      // A connection polls while its socket is slow. Here the socket always answers, so polls are ignored.
      if (path.endsWith("/live")) return signal.addEventListener("abort", reject);
      const number = ++numbered;
      listeners.set(number, ({ code, body, type, fileName }) => {
        listeners.delete(number);
        const headers = { "content-type": type, "content-disposition": `attachment; filename="${fileName}"` };
        resolve(new Response(code === 204 ? null : body, { status: code, headers }));
      });
      // No answer is ever lost here, so a timeout only asks the worker to stop, and only once Python has loaded.
      signal.addEventListener("abort", () => pocket.stage === "ready" && post({ kind: "stop", number }));
      post({ kind: "request", number, method, path: `/api${path}`, token, body });
    });
  },

  socket(path, { opened, received }) {
    const number = ++numbered;
    listeners.set(number, ({ text }) => received(text));
    post({ kind: "open", number, path });
    queueMicrotask(() => listeners.has(number) && opened());
    return {
      send: (text) => post({ kind: "say", number, text }),
      close() {
        listeners.delete(number);
        post({ kind: "stop", number });
      },
    };
  },
};

/** @type {{copy: "coming" | "kept" | "none", update: ServiceWorker | null, gamesPersist: boolean}} */
export const offline = { copy: "coming", update: null, gamesPersist: false };

/** Called once Python has been fetched, so that nothing large is fetched twice. */
async function cacheForOffline() {
  /** @param {Partial<typeof offline>} news */
  const learn = (news) => {
    Object.assign(offline, news);
    redraw();
  };
  navigator.storage?.persisted?.().then((gamesPersist) => learn({ gamesPersist }));
  try {
    const registration = await navigator.serviceWorker.register(new URL("service-worker.js", BASE));
    const look = () => {
      const { active, waiting, installing } = registration;
      for (const version of [installing, waiting]) version?.addEventListener("statechange", look);
      learn({ copy: active ? "kept" : installing || waiting ? "coming" : "none", update: active && waiting });
    };
    registration.addEventListener("updatefound", look);
    look();
    // An app on a home screen may stay open for weeks.
    setInterval(() => registration.update().catch(() => {}), CHECK_MS);
  } catch {
    // Plain HTTP has no service workers, and a browser may refuse them.
    learn({ copy: "none" });
  }
}

/** Moves to a new version if one is waiting. Called as the page opens, when that interrupts nobody. */
export async function takeWaitingUpdate() {
  try {
    const { serviceWorker } = navigator;
    let version = serviceWorker.controller;
    // Every tab moves to the new version together. All that has been played is already stored.
    serviceWorker.addEventListener("controllerchange", () => {
      if (version || offline.update) location.reload();
      version = serviceWorker.controller;
    });
    (await serviceWorker.getRegistration(BASE))?.waiting?.postMessage({ asked: false });
  } catch {
    // With no service worker, every visit gets the host's version.
  }
}

export function takeUpdate() {
  offline.update?.postMessage({ asked: true });
}

/** Asks the browser not to clear the games when space runs short. Firefox asks the player. */
export async function askToPersist() {
  offline.gamesPersist = (await navigator.storage?.persist?.().catch(() => false)) ?? false;
  redraw();
}

/** Whether Safari opened the page from the home screen. Such an app has storage of its own. */
export function isHomeScreenApp() {
  return "standalone" in navigator && navigator.standalone === true;
}

/** Whether this is a browser on an iPhone or iPad, which erases a site's storage after seven days of use without a visit. */
export function erasedAfterAWeek() {
  const { userAgent, maxTouchPoints } = navigator;
  // An iPad says that it is a Mac, but no Mac has a touch screen.
  const ios = /iPhone|iPad|iPod/.test(userAgent) || (userAgent.includes("Macintosh") && maxTouchPoints > 1);
  return ios && !isHomeScreenApp();
}
