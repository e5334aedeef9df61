/** The link for people far away: the owner's dialog, which opens and shuts its tunnel, and what screens say of it. */

import { ownerToken } from "../lib/access-tokens.js";
import { api } from "../lib/api.js";
import { useAttempt } from "../lib/hooks.js";
import { sentence, t } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { invited, refreshServer, server, useFreshServer } from "../lib/server.js";
import { button, errorLine, iconButton, inlineField, note, row } from "./controls.js";
import { confirmButton, Dialog } from "./dialog.js";
import { icon } from "./icons.js";
import { farAwayPath, inviteFarAway, QrCode, spokenCode, TextToCopy } from "./share.js";

const PROGRESS_MS = 500;
const TERMS_URL = "https://www.cloudflare.com/website-terms/";

/** @typedef {Wire.TunnelView} Tunnel */

/** @template T @param {string} path @param {import("../lib/api.js").Options} options @returns {Promise<T>} */
async function asOwner(path, options) {
  const answer = await api(`/owner/${path}`, { ...options, token: ownerToken() });
  await refreshServer();
  return answer;
}

/** @param {Tunnel} tunnel */
function namesOf({ players }) {
  return [...new Set(players.map(({ name }) => name))];
}

/** Rendered outside the screens, so that the dialog stays open when a lobby turns into a game. */
export function FarAway() {
  const tunnel = server?.tunnel;
  return (
    farAwayPath && tunnel && h(FarAwayDialog, { tunnel, path: farAwayPath, close: () => inviteFarAway(null) })
  );
}

/** For the strip of alerts: the tunnel is down, or, to the owner, players need new links. */
export function farAwayAlert() {
  const tunnel = server?.tunnel;
  // A far-away page loses its connection with the tunnel, and shows its offline bar instead.
  if (server?.tunnel_down && !server.far) return h(Alert, { key: "down", text: t("bulletin.tunnel_down") });
  if (!tunnel?.url) return null;
  const names = namesOf(tunnel);
  if (!names.length) return null;
  return h(
    Alert,
    { key: tunnel.url, text: t("far.need_links", { names, count: names.length }) },
    button(t("far.new_links"), () => inviteFarAway("/"), { name: "new-links" }),
  );
}

/** @param {{text: string, children?: Children}} props */
function Alert({ text, children }) {
  const [read, setRead] = useState(false);
  useFreshServer();
  if (read) return null;
  return h(
    "div",
    { class: "callout far-alert", role: "status" },
    h("p", { tabIndex: 0 }, text),
    children,
    iconButton("close", t("close"), () => setRead(true)),
  );
}

/** @param {{tunnel: Tunnel, path: string, close: () => void}} props */
function FarAwayDialog({ tunnel, path, close }) {
  const { state, url, problem } = tunnel;
  const { attempt, error } = useAttempt();
  const open = () => attempt(() => asOwner("tunnel", { body: { agree: true } }));
  useFreshServer();
  // The owner consents once. After that, opening this dialog opens the tunnel.
  useEffect(() => void (tunnel.agreed && state === "shut" && open()), []);
  const underWay = state !== "shut" && state !== "open";
  useEffect(() => {
    const timer = underWay ? setInterval(refreshServer, PROGRESS_MS) : 0;
    return () => clearInterval(timer);
  }, [underWay]);

  const cancel = () => attempt(() => shut().then(close));

  function content() {
    if (url) return [h(Links, { tunnel, path }), row(shutButton(close), h(VoidLinks, null))];
    if (!tunnel.agreed) return consent(open, close);
    return [
      problem ? errorLine(sentence(problem)) : progress(tunnel),
      problem && underWay && note(t("far.retrying")),
      row(
        (problem || !underWay) && button(t("far.try_again"), open, { kind: "primary", name: "open-tunnel" }),
        state === "down" ? shutButton(close) : underWay && button(t("cancel"), cancel, { name: "cancel" }),
      ),
    ];
  }

  return h(Dialog, { title: t("far.invite"), close }, content(), errorLine(error));
}

function shut() {
  return asOwner("tunnel", { method: "DELETE" });
}

/** @param {() => void} [done] */
function shutButton(done) {
  const shutting = { title: t("far.shut"), text: t("far.shut.sure"), act: () => shut().then(done) };
  return confirmButton(shutting, { name: "shut-tunnel" });
}

/** @param {() => void} agree @param {() => void} close */
function consent(agree, close) {
  return [
    h("p", null, t("far.consent")),
    h("p", null, t("far.consent.private")),
    note([
      `${t("far.consent.program")} `,
      h(
        "a",
        { class: "far-terms", href: TERMS_URL, target: "_blank", rel: "noreferrer" },
        t("far.consent.terms"),
      ),
    ]),
    row(
      button(t("cancel"), close, { name: "cancel" }),
      button(t("far.agree"), agree, { kind: "primary", name: "open-tunnel" }),
    ),
  ];
}

/** @param {Tunnel} tunnel */
function progress({ state, percent }) {
  return h(
    "label",
    { class: "stack far-progress" },
    h("span", { role: "status" }, t(`far.state.${state}`, { percent })),
    state !== "shut" && h("progress", { max: 100, value: state === "fetching" ? percent : undefined }),
  );
}

/** The invitation, or in its place the new link of one player. @param {{tunnel: Tunnel, path: string}} props */
function Links({ tunnel, path }) {
  const [chosen, choose] = useState("");
  const { attempt, error } = useAttempt();
  const { players } = tunnel;
  const idOf = (/** @type {Wire.FarPlayer} */ { code, seat_id }) => `${code}-${seat_id}`;
  const linkTo = (/** @type {string} */ to) => invited(tunnel.url + to, tunnel.invitation);
  const shown = players.find((player) => idOf(player) === chosen && player.token);
  // Under many long names, the link would be out of sight.
  useEffect(() => {
    if (chosen) document.querySelector(".far-link")?.scrollIntoView({ block: "nearest" });
  }, [chosen]);
  const manyTables = players.some(({ code }) => code !== players[0].code);

  /** @param {Wire.FarPlayer} player */
  function playerButton(player) {
    const { code, seat_id, name } = player;
    const give = () => asOwner("tunnel/token", { body: { code, seat_id } }).then(() => choose(idOf(player)));
    return button(manyTables ? `${name} · ${spokenCode(code)}` : name, () => attempt(give), {
      icon: player.token ? "check" : "person",
      pressed: player === shown,
      name: "far-player",
      meaning: idOf(player),
    });
  }

  const link = shown ? linkTo(`/t/${shown.code}#token=${shown.token}`) : linkTo(path);
  const whose = path.includes("#token=") ? "far.link.secret" : "far.link.anyone";
  return [
    tunnel.address_changed && h("p", { class: "callout" }, t("far.address_changed")),
    players.length > 0 && [
      h("p", null, t("far.new_links.how")),
      row(
        players.map(playerButton),
        button(t("far.someone_else"), () => choose(""), { icon: "people", pressed: !shown }),
      ),
      errorLine(error),
    ],
    linkToSend(link, shown ? t("far.link.for", { name: shown.name }) : t(whose)),
    note([t("far.wait"), !tunnel.invitation && ` ${t("serve.private")}`]),
  ];
}

/** @param {string} link @param {string} text */
function linkToSend(link, text) {
  // The promise is rejected when the share sheet is closed with nothing chosen.
  const send = () => navigator.share({ url: link }).catch(() => {});
  return h(
    "div",
    { class: "stack far-link" },
    h("div", { class: "share-main" }, h(QrCode, { url: link }), h("p", { role: "status" }, text)),
    inlineField(h(TextToCopy, { text: link, label: t("far.link") })),
    "share" in navigator && button(t("far.send"), send, { icon: "share", kind: "primary" }),
  );
}

/** Lets the owner void the links sent so far, on any server whose links carry a secret. */
export function VoidLinks() {
  const [done, setDone] = useState(false);
  const invitation = server?.invitation ?? server?.tunnel?.invitation;
  if (!invitation) return null;
  async function act() {
    await api("/owner/void-links", { body: { invitation }, token: ownerToken() });
    // On a private server, this browser's own cookie has just been voided too.
    await api("/passphrase", { body: {}, token: ownerToken() });
    await refreshServer();
    setDone(true);
  }
  const text = t(server?.public ? "far.void.sure.public" : "far.void.sure");
  return [
    confirmButton({ title: t("far.void"), text, act }, { name: "void-links" }),
    done && h("p", { class: "note", role: "status" }, t("far.void.done")),
  ];
}

/** For the owner's Home: whether people far away can come in, and who is waiting to. */
export function farAwayStatus() {
  const tunnel = server?.tunnel;
  if (!tunnel) return null;
  const { state, percent, problem } = tunnel;
  const names = namesOf(tunnel);
  if (state === "shut") return names.length > 0 && note(t("far.waiting", { names, count: names.length }));
  const text = problem ? sentence(problem) : t(`far.state.${state}`, { percent });
  const shown = icon(state === "open" ? "people" : "clock");
  return h(
    "div",
    { class: "callout", "data-tunnel": state },
    shown,
    h("p", { role: "status" }, text),
    shutButton(),
  );
}
