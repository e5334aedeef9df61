/** Keeping a player aware of their turn: the tab's icon, a notification, and the time left on the clock. */

import { t } from "../lib/i18n.js";
import { h, useEffect, useLayoutEffect, useRef, useState } from "../lib/preact.js";
import { recall, remember } from "../lib/storage.js";
import { note, toggle } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { mustPass } from "./play/banner.js";
import { pushIsOn } from "./slow/push.js";

const TAG = "your-turn";
const HURRY_SECONDS = 10;

/** @type {Notification | null} */
let shown = null;

/** @param {import("./session.js").Session | null} session */
export function useTurnAlerts(session) {
  const turn = session?.plays(session.view.turn) && !mustPass(session.view) ? session.view.turn : null;
  // A hidden tab is never painted, so this does not wait for a frame.
  useLayoutEffect(() => {
    if (!session || turn === null) return;
    const link = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
    const usual = link.href;
    link.href = new URL("your-turn.svg", usual).href;
    if (!pushIsOn())
      notifyIfAway(
        session.ownSeats.size > 1 ? t("turn.named", { name: session.names[turn] }) : t("turn.yours"),
      );
    addEventListener("focus", withdraw);
    return () => {
      link.href = usual;
      removeEventListener("focus", withdraw);
      withdraw();
    };
  }, [turn]);
}

/** @param {string} text */
export function notifyIfAway(text) {
  if (isOn() && (document.hidden || !document.hasFocus())) show(text);
}

export function TurnAlertsChoice() {
  const [on, setOn] = useState(isOn);
  const [obstacle, setObstacle] = useState(isPossible() ? "" : "notify.impossible");
  useEffect(() => withdraw, []);

  /** @param {boolean} wanted */
  async function change(wanted) {
    setOn(wanted);
    const allowed = wanted && (await Notification.requestPermission()) === "granted";
    const works = allowed && (await show(t("notify.on")));
    remember("notify", works);
    setOn(works);
    setObstacle(works || !wanted ? "" : allowed ? "notify.impossible" : "notify.blocked");
  }

  return [obstacle !== "notify.impossible" && toggle(t("notify"), on, change), obstacle && note(t(obstacle))];
}

function isPossible() {
  return isSecureContext && "Notification" in window;
}

/** @returns {boolean} */
function isOn() {
  return isPossible() && Notification.permission === "granted" && recall("notify", false);
}

/** Whether it could be shown. @param {string} text */
async function show(text) {
  const options = { body: t("app.name"), tag: TAG };
  try {
    shown?.close();
    shown = new Notification(text, options);
    shown.onclick = () => focus();
    return true;
  } catch {
    // Chrome on a phone shows only those of a service worker, which the pocket edition has.
    const worker = await navigator.serviceWorker?.getRegistration();
    await worker?.showNotification(text, options);
    [shown = null] = (await worker?.getNotifications({ tag: TAG })) ?? [];
    return Boolean(worker);
  }
}

function withdraw() {
  shown?.close();
  shown = null;
}

/**
 * Counted from when the view came, since a device's own time of day may be wrong. It is hidden while the page is
 * offline, since the server may have stopped the clock.
 * @param {{view: TableView, online: boolean, ours?: boolean}} props
 */
export function TimeLeft({ view, online, ours }) {
  const came = useRef({ view, at: performance.now() });
  if (came.current.view !== view) came.current = { view, at: performance.now() };
  const [, tick] = useState(0);
  const given = online ? view.seconds_left : undefined;
  const left = Math.max(0, (given ?? 0) - (performance.now() - came.current.at) / 1000);
  useEffect(() => {
    if (!left) return;
    const timer = setTimeout(() => tick(left), (left % 1) * 1000 + 10);
    return () => clearTimeout(timer);
  });
  if (!view.turn_seconds) return null;

  const seconds = Math.ceil(left);
  const hurry = given !== undefined && seconds <= HURRY_SECONDS;
  // The clock keeps its place between turns, so that the buttons beside it stay where they are.
  const look = given === undefined ? "idle" : hurry ? "hurry" : "";
  return [
    h(
      "span",
      { class: `time-left ${look}`, role: "timer", "aria-label": t("clock.left") },
      icon("clock"),
      timeInWords(seconds),
    ),
    h("span", { class: "unseen", role: "status" }, ours && hurry && t("clock.hurry")),
  ];
}

/** Hours and days are rounded down, so that nobody counts on more time than they have. @param {number} seconds */
function timeInWords(seconds) {
  const hours = Math.floor(seconds / 3600);
  if (hours >= 96) return t("clock.days", { count: Math.floor(hours / 24) });
  if (seconds > 3600) return t("clock.hours", { count: hours });
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
