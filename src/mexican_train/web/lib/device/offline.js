/** The pocket edition's copy of itself for use with no network, and the safe keeping of its games. */

import { BASE } from "../address.js";
import { redraw } from "../redraw.js";

const CHECK_MS = 3_600_000;

/** @type {{copy: "coming" | "kept" | "none", update: ServiceWorker | null, gamesPersist: boolean}} */
export const offline = { copy: "coming", update: null, gamesPersist: false };

/** Called once Python has been fetched, so that nothing large is fetched twice. */
export async function keepForOffline() {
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

/** Called as the page opens, when nobody is in the middle of anything. */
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

/** Safari's own mark of a page opened from the home screen, which keeps its storage apart from the browser's. */
export function isHomeScreenApp() {
  return "standalone" in navigator && navigator.standalone === true;
}

/** In a browser on an iPhone or iPad, which erases a site's storage after seven days of use without a visit. */
export function erasedAfterAWeek() {
  const { userAgent, maxTouchPoints } = navigator;
  // An iPad says that it is a Mac, but no Mac has a touch screen.
  const ios = /iPhone|iPad|iPod/.test(userAgent) || (userAgent.includes("Macintosh") && maxTouchPoints > 1);
  return ios && !isHomeScreenApp();
}
