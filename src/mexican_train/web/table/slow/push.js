/** Asking to be notified of each turn on a closed phone. The choice holds for all of this device's tables. */

import { BASE, POCKET } from "../../lib/address.js";
import { api } from "../../lib/api.js";
import { useAttempt } from "../../lib/hooks.js";
import { t } from "../../lib/i18n.js";
import { h, useEffect, useState } from "../../lib/preact.js";
import { prefs } from "../../lib/prefs.js";
import { redraw } from "../../lib/render.js";
import { recall, remember, rememberAndRedraw } from "../../lib/storage.js";
import { button, errorLine, note, row, toggle } from "../../ui/controls.js";

/** @typedef {import("../session.js").Session} Session */

const POSSIBLE = !POCKET && isSecureContext && "PushManager" in window && "Notification" in window;
/** Safari on an iPhone or iPad has push only for a page that was opened from the home screen. */
const NEEDS_HOME_SCREEN =
  !POCKET && isSecureContext && !POSSIBLE && "standalone" in navigator && !navigator.standalone;

/** The last try to subscribe failed, so nothing may say that notifications are on. */
let failed = false;

/** @returns {boolean} */
export function pushIsOn() {
  return POSSIBLE && !failed && Notification.permission === "granted" && recall("turn-push", false);
}

/** Subscribes again at each visit, since the subscription, the seats or the language may have changed. @param {Session | null} session */
export function usePush(session) {
  const wanted = session?.online && !session.view.alone && session.ownSeats.size > 0 && pushIsOn();
  useEffect(() => {
    if (!wanted) return;
    subscribe(session).catch((error) => {
      failed = error.problem?.code !== "offline";
      redraw();
    });
  }, [wanted, [...(session?.ownSeats.values() ?? [])].join(), prefs.language]);

  const turn = session?.view.turn;
  useEffect(() => {
    if (wanted && !document.hidden) withdraw(session.code);
  }, [wanted, turn]);
}

/** @param {Session} session */
async function subscribe({ ownSeats, send }) {
  /** @type {Wire.PushKey} */
  const { key } = await api("/push");
  if (!key) throw new Error("The server has no key");
  await navigator.serviceWorker.register(new URL("push-worker.js", BASE));
  const { pushManager } = await navigator.serviceWorker.ready;
  // A browser refuses a new key while it has a subscription under an old one.
  if (recall("push-key", key) !== key) await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  remember("push-key", key);
  const { endpoint, keys } = subscription.toJSON();
  const body = { endpoint, ...keys, site: location.hostname, lang: prefs.language };
  for (const token of ownSeats.values()) await send("subscribe", body, token);
}

/** Tells only this table. The device's other tables find out from the push service when they next send. @param {Session} session */
async function unsubscribe({ ownSeats, send }) {
  const subscription = await (await registration())?.pushManager.getSubscription();
  if (!subscription) return;
  await subscription.unsubscribe();
  for (const token of ownSeats.values())
    await send("unsubscribe", { endpoint: subscription.endpoint }, token);
}

/** @param {string} code */
async function withdraw(code) {
  const shown = await (await registration())?.getNotifications({ tag: `turn-${code}` });
  for (const notification of shown ?? []) notification.close();
}

function registration() {
  return navigator.serviceWorker.getRegistration(BASE);
}

/** @param {Session} session */
function usePushSwitch(session) {
  const { attempt, error } = useAttempt();
  const [obstacle, setObstacle] = useState("");

  /** @param {boolean} wanted */
  async function change(wanted) {
    setObstacle("");
    rememberAndRedraw("turn-push", false);
    if (!wanted) return unsubscribe(session);
    // Safari asks only if this comes straight from the tap.
    if ((await Notification.requestPermission()) !== "granted") return setObstacle("notify.blocked");
    try {
      await subscribe(session);
    } catch (fault) {
      if (fault instanceof Error && "problem" in fault) throw fault;
      return setObstacle("push.failed");
    }
    failed = false;
    rememberAndRedraw("turn-push", true);
  }

  const problem = error ?? (obstacle ? t(obstacle) : failed ? t("push.failed") : null);
  return { set: (/** @type {boolean} */ wanted) => attempt(() => change(wanted)), problem };
}

/** @param {{session: Session}} props */
export function PushChoice({ session }) {
  const { set, problem } = usePushSwitch(session);
  if (NEEDS_HOME_SCREEN) return note(t("push.home_screen"));
  if (!POSSIBLE) return session.view.slow && !POCKET && note(t("push.impossible"));
  return [toggle(t("push.choice"), pushIsOn(), set), note(t("push.how")), errorLine(problem)];
}

/** At a slow table, asks whether to turn notifications on. The browser's own prompt comes only after a yes. @param {{session: Session}} props */
export function PushPrompt({ session }) {
  const { set, problem } = usePushSwitch(session);
  const { view, ownSeats } = session;
  const relevant = view.slow && !view.finished && !view.alone && ownSeats.size > 0;
  if (!relevant || !(POSSIBLE || NEEDS_HOME_SCREEN) || pushIsOn() || recall("push-declined", false))
    return null;
  // The player on turn needs the room for the board.
  if (session.plays(view.turn)) return null;
  const decline = () => rememberAndRedraw("push-declined", true);
  return h(
    "div",
    { class: "callout", "data-push-offer": "" },
    h("p", null, t(POSSIBLE ? "push.offer" : "push.home_screen")),
    row(
      button(t(POSSIBLE ? "claim.refuse" : "close"), decline, { name: "no-push" }),
      POSSIBLE && button(t("push.yes"), () => set(true), { kind: "primary", icon: "bell", name: "push" }),
    ),
    errorLine(problem),
  );
}
