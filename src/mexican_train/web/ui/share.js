/** Links for other devices: as a QR code, as text, and for an invitation as a code to say aloud. */

import { ownerToken } from "../lib/access-tokens.js";
import { POCKET } from "../lib/address.js";
import { api } from "../lib/api.js";
import { useAttempt, useRefreshing } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useRef, useState } from "../lib/preact.js";
import { invited, reachableOrigins, refreshServer, server, useFreshServer } from "../lib/server.js";
import { button, choice, errorLine, inlineField, note } from "./controls.js";
import { Dialog } from "./dialog.js";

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
  return h(
    "div",
    { class: "stack" },
    button(t("share.invite_phones"), () => attempt(open), { icon: "phone", kind: "primary" }),
    note(t("share.invite_phones.why")),
    errorLine(error),
  );
}

/** The event that opens the dialog of far-away.js, with the path that its link should lead to. */
export const INVITE_FAR_AWAY = "invite-far-away";

/** @param {string} path */
export function inviteFarAway(path) {
  dispatchEvent(new CustomEvent(INVITE_FAR_AWAY, { detail: path }));
}

/** Only for the owner of a server that has no public address. @param {string} path */
export function farAwayButton(path) {
  const look = { icon: /** @type {const} */ ("share"), name: "invite-far-away" };
  return server?.tunnel && button(t("far.invite"), () => inviteFarAway(path), look);
}

/** A button that copies the text of the field that is given `field` as its ref. @param {string} text */
export function useCopyButton(text) {
  const field = useRef(/** @type {(HTMLInputElement & HTMLTextAreaElement) | null} */ (null));
  const [copied, setCopied] = useState("");
  function copy() {
    field.current?.select();
    // Plain HTTP has no navigator.clipboard. If this fails too, the text is at least selected.
    if (document.execCommand("copy")) setCopied(text);
  }
  const done = copied === text;
  const look = { icon: /** @type {"check" | "copy"} */ (done ? "check" : "copy"), name: "copy" };
  return { field, copyButton: button(t(done ? "share.copied" : "share.copy"), copy, look) };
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

  const { field, copyButton } = useCopyButton(url);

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
    origin &&
      inlineField(
        h("input", { ref: field, readOnly: true, value: url, "aria-label": t("share.link") }),
        copyButton,
      ),
    origin &&
      atHome &&
      h(
        "details",
        null,
        h("summary", null, t("share.other_address")),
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
 * A pad's or a season's links. Only someone who `mayChoose` is offered more than the first.
 * @param {object} props
 * @param {"pad" | "season" | "night"} props.kind
 * @param {Record<string, {path: string, code?: string}>} props.links By what each allows.
 * @param {boolean} props.mayChoose
 * @param {() => void} props.close
 */
export function ShareDialog({ kind, links, mayChoose, close }) {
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
