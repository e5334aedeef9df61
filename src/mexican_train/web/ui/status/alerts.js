/** What must be said on every screen: the server cannot save, sockets are blocked, or a download failed. */

import { here } from "../../lib/address.js";
import { useReconnected } from "../../lib/hooks.js";
import { t } from "../../lib/i18n.js";
import { download, explain, problemOf } from "../../lib/net/api.js";
import { socketsBlocked } from "../../lib/net/live.js";
import { server, useFreshServer } from "../../lib/net/server.js";
import { h, useState } from "../../lib/preact.js";
import { redraw } from "../../lib/redraw.js";
import { iconButton, link } from "../controls.js";

/** @type {Problem | null} */
let failedDownload = null;

/** @param {Problem | null} problem */
function setFailedDownload(problem) {
  failedDownload = problem;
  redraw();
}

/** @param {string} path */
export function saveFile(path) {
  setFailedDownload(null);
  download(path).catch((error) => setFailedDownload(problemOf(error)));
}

export function Alerts() {
  const [blockRead, setBlockRead] = useState(false);
  useReconnected(() => failedDownload?.code === "offline" && setFailedDownload(null));
  return h(
    "div",
    { class: "alerts no-print" },
    server?.trouble && h(Trouble, { trouble: server.trouble }),
    failedDownload &&
      h(
        "div",
        { class: "error", role: "alert" },
        h("span", null, t("download.failed", { why: explain(failedDownload) })),
        iconButton("close", t("close"), () => setFailedDownload(null)),
      ),
    socketsBlocked &&
      !blockRead &&
      h(
        "div",
        { class: "callout", role: "status" },
        h("p", null, t("sockets_blocked")),
        iconButton("close", t("close"), () => setBlockRead(true)),
      ),
  );
}

/** @param {{trouble: Problem}} props */
function Trouble({ trouble }) {
  useFreshServer();
  const full = trouble.code === "disk_full";
  const canMakeRoom = full && server?.owner;
  const paused = t(full ? "bulletin.disk_full" : "bulletin.cannot_save");
  const remedy = canMakeRoom ? t("trouble.make_room") : server?.owner ? explain(trouble) : t("trouble.wait");
  return h(
    "div",
    { class: "error", role: "alert", "data-trouble": trouble.code },
    h("span", null, trouble.code === "storage_damaged" ? t("bulletin.damage") : `${paused} ${remedy}`),
    canMakeRoom && here().section && link(t("trouble.see_games"), "/", { icon: "trash" }),
  );
}
