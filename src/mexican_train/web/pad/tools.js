/** Under a pad: sharing, exporting, mending a name, and ending early. */

import { POCKET } from "../lib/edition.js";
import { useAttempt } from "../lib/hooks.js";
import { spreadsheetLocale, t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { button, choice, errorLine, link, row } from "../ui/controls.js";
import { Dialog, NameDialog, useConfirm } from "../ui/dialog.js";
import { ShareLink } from "../ui/share.js";
import { needsServer } from "../ui/status/needs-server.js";
import { uncountedRounds } from "./following.js";
import { pendingFor } from "./outbox.js";

/** @typedef {import("./commands.js").Send} Send */

/** @param {{pad: PadView, token: string | undefined, send: Send}} props */
export function PadTools({ pad, token, send }) {
  const { code, totals } = pad;
  const [dialog, setDialog] = useState("");
  const { attempt, error } = useAttempt();
  const { confirm, confirmation } = useConfirm();
  const close = () => setDialog("");

  function end() {
    const count = pendingFor(pad).length;
    const warnings = [...uncountedRounds(pad, true), ...(count ? [t("pad.end.unsent", { count })] : [])];
    const text = [...warnings, t("pad.end.sure")].join(" ");
    confirm({ title: t("menu.end"), text, act: () => send("end", { replaces: totals }) });
  }
  const carryOn = () => attempt(() => send("end", { ended: false, replaces: totals }));

  return [
    errorLine(error),
    row(
      !POCKET && button(t("pad.share"), () => setDialog("share"), { icon: "share", name: "share" }),
      link(t("export.csv"), `/api/pads/${code}/scores.csv?lang=${spreadsheetLocale()}`, {
        icon: "scores",
        download: true,
      }),
      button(t("export.print"), () => print(), { icon: "print" }),
      token && button(t("pad.names"), () => setDialog("names"), { icon: "pencil", name: "names" }),
      token && !pad.finished && button(t("menu.end"), end, { icon: "flag", name: "end" }),
      token && pad.ended_early && button(t("pad.carry_on"), carryOn, { icon: "play", name: "carry-on" }),
    ),
    POCKET && h("div", { class: "no-print" }, needsServer()),
    dialog === "share" && h(Sharing, { code, token, close }),
    dialog === "names" && h(Renaming, { names: pad.names, send, close }),
    confirmation,
  ];
}

/** @param {{names: string[], send: Send, close: () => void}} props */
function Renaming({ names, send, close }) {
  const [chosen, choose] = useState(/** @type {{seat: number, replaces: string} | null} */ (null));
  if (chosen) {
    return h(NameDialog, {
      title: t("rename", { name: chosen.replaces }),
      initial: chosen.replaces,
      save: (name) => send("name", { ...chosen, name }),
      close,
    });
  }
  return h(
    Dialog,
    { title: t("pad.names"), close },
    row(names.map((name, seat) => button(name, () => choose({ seat, replaces: name }), { icon: "pencil" }))),
  );
}

/** @param {{code: string, token: string | undefined, close: () => void}} props */
function Sharing({ code, token, close }) {
  const [who, setWho] = useState("watch");
  const options = /** @type {[string, string][]} */ (
    ["watch", "write"].map((name) => [name, t(`pad.share.${name}`)])
  );
  return h(
    Dialog,
    { title: t("pad.share"), close },
    token &&
      choice({
        name: "who",
        label: t("pad.share.who"),
        value: who,
        options,
        change: setWho,
        look: "sentences",
      }),
    h(ShareLink, who === "watch" ? { path: `/pad/${code}`, code } : { path: `/pad/${code}#token=${token}` }),
  );
}
