/** The server edition's service worker. It shows pushed turns, and handles no request and caches nothing. */

const pushWorker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

pushWorker.addEventListener("install", () => pushWorker.skipWaiting());

pushWorker.addEventListener("push", (event) => {
  if (!event.data) return;
  /** @type {{title: string, body: string, lang: string, code: string}} */
  const { title, body, lang, code } = event.data.json();
  const { registration } = pushWorker;
  const options = {
    body,
    lang,
    icon: new URL("static/any/icons/icon-192.png", registration.scope).href,
    // It replaces the table's last notification, and still sounds.
    tag: `turn-${code}`,
    renotify: true,
    data: new URL(`t/${code}`, registration.scope).href,
  };
  event.waitUntil(registration.showNotification(title, options));
});

pushWorker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openTable(event.notification.data));
});

/** @param {string} address */
async function openTable(address) {
  const pages = await pushWorker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = pages.find(({ url }) => url.split("#")[0] === address);
  await (open ? open.focus() : pushWorker.clients.openWindow(address));
}
