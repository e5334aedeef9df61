/** Links for other devices: as a QR code, as text, and for an invitation as a code to say aloud. */

import { ownerToken } from "../lib/access-tokens.js";
import { POCKET } from "../lib/address.js";
import { api } from "../lib/api.js";
import { useAttempt, useRefreshing } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useRef, useState } from "../lib/preact.js";
import { redraw } from "../lib/render.js";
import { invited, reachableOrigins, refreshServer, server, useFreshServer } from "../lib/server.js";
import { button, choice, disclosure, errorLine, inlineField, note, stack } from "./controls.js";
import { Dialog, dialogButton } from "./dialog.js";

/** @param {string} code */
export function spokenCode(code) {
  return `${code.slice(0, 3)} ${code.slice(3)}`;
}

/** @param {string} code */
export function tableTitle(code) {
  return POCKET ? t("table.title.here") : t("table.title", { code: spokenCode(code) });
}

/** As one would type it. @param {string} origin */
export function spokenAddress(origin) {
  return origin.replace(/^\w+:\/\//, "");
}

/** @param {{url: string}} props */
export function QrCode({ url }) {
  useFreshServer();
  const drawn = useRef({ url: "", rows: /** @type {string[]} */ ([]) });
  async function load() {
    if (drawn.current.url !== url) drawn.current = { ...(await api("/qr", { body: { text: url } })), url };
    return drawn.current;
  }
  const { answer } = useRefreshing(load, url);
  const rows = answer?.url === url ? answer.rows : [];
  const squares = rows.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const side = rows.length + 8;
  return h(
    "svg",
    {
      class: "qr",
      viewBox: `-4 -4 ${side} ${side}`,
      role: "img",
      "aria-label": t("share.qr"),
      "data-url": url,
    },
    h("path", { d: squares.join("") }),
  );
}

/** The owner's button that opens the server to the home network; for others, why phones cannot join. */
export function InvitePhones() {
  const { attempt, error } = useAttempt();
  useFreshServer();
  if (POCKET || !server || reachableOrigins().length) return null;
  if (server.open_to_network) return note(t("share.no_network"));
  if (!server.owner) return note(t("share.closed"));
  const open = () => api("/owner/invite-phones", { body: {}, token: ownerToken() }).then(refreshServer);
  return stack(
    button(t("share.invite_phones"), () => attempt(open), { icon: "phone", kind: "primary" }),
    note(t("share.invite_phones.why")),
    errorLine(error),
  );
}

/** While the dialog of far-away.js is open, the path that its link leads to. @type {string | null} */
export let farAwayPath = null;

/** @param {string | null} path Null closes the dialog. */
export function inviteFarAway(path) {
  farAwayPath = path;
  redraw();
}

/** Only for the owner of a server that has no public address. @param {string} path */
export function farAwayButton(path) {
  const look = { icon: /** @type {const} */ ("share"), name: "invite-far-away" };
  return server?.tunnel && button(t("far.invite"), () => inviteFarAway(path), look);
}

/** A text, and a button that copies it. With `rows`, its box has several lines. @param {{text: string, label: string, rows?: number}} props */
export function TextToCopy({ text, label, rows }) {
  const field = useRef(/** @type {(HTMLInputElement & HTMLTextAreaElement) | null} */ (null));
  const [copied, setCopied] = useState("");
  function copy() {
    field.current?.select();
    // Plain HTTP has no navigator.clipboard. If this fails too, the text is at least selected.
    if (document.execCommand("copy")) setCopied(text);
  }
  const done = copied === text;
  const look = { icon: /** @type {"check" | "copy"} */ (done ? "check" : "copy"), name: "copy" };
  const box = { ref: field, readOnly: true, rows, value: text, "aria-label": label };
  return [
    rows ? h("textarea", box) : h("input", box),
    button(t(done ? "share.copied" : "share.copy"), copy, look),
  ];
}

/** @param {{path: string, code?: string}} props */
export function ShareLink({ path, code }) {
  const origins = reachableOrigins();
  const [chosen, setChosen] = useState("");

  const origin = origins.includes(chosen) ? chosen : (origins[0] ?? "");
  const atHome = !POCKET && server && !server.public;
  const url = invited(origin + path);
  const howToJoin = server?.invitation
    ? t("share.send_link")
    : t("share.type_code", { address: spokenAddress(origin) });

  return h(
    "div",
    { class: "share stack" },
    h(InvitePhones, null),
    h(
      "div",
      { class: "share-main" },
      origins.length > 0 && h(QrCode, { url }),
      code &&
        h(
          "p",
          null,
          origins.length ? howToJoin : t("share.code"),
          h("strong", { class: "code" }, spokenCode(code)),
        ),
    ),
    origin && inlineField(h(TextToCopy, { text: url, label: t("share.link") })),
    origin &&
      atHome &&
      disclosure(
        t("share.other_address"),
        origins.length > 1 &&
          choice({
            name: `address${path.length}`,
            label: t("share.address"),
            value: origin,
            options: origins.map((option) => [option, option]),
            change: setChosen,
            look: "sentences",
          }),
        note(t("share.other_way")),
        !server?.tunnel && note(t("share.other_way.ask", { button: t("far.invite") })),
      ),
    farAwayButton(path),
    server?.tunnel?.url && note(t("far.state.open")),
  );
}

/**
 * @typedef {object} Sharing The links of a pad, a season or a night.
 * @property {"pad" | "season" | "night"} kind
 * @property {Record<string, {path: string, code?: string}>} links By what each allows.
 * @property {boolean} mayChoose Otherwise only the first is shown.
 */

/** @param {Sharing} sharing */
export function shareButton(sharing) {
  const dialog = (/** @type {() => void} */ close) => h(ShareDialog, { ...sharing, close });
  return !POCKET && dialogButton(t("pad.share"), { icon: "share", name: "share" }, dialog);
}

/** @param {Sharing & {close: () => void}} props */
function ShareDialog({ kind, links, mayChoose, close }) {
  const [who, change] = useState(Object.keys(links)[0]);
  /** @type {[string, string][]} */
  const options = Object.keys(links).map((name) => [name, t(`${kind}.share.${name}`)]);
  return h(
    Dialog,
    { title: t("pad.share"), close },
    mayChoose &&
      choice({ name: "who", label: t("pad.share.who"), value: who, options, change, look: "sentences" }),
    h(ShareLink, links[who]),
  );
}
