/** What the server says of itself: its addresses, its presets, whether it can save, and whether this is its owner. */

import { ownerToken } from "./access-tokens.js";
import { BASE } from "./address.js";
import { api, problemOf } from "./api.js";
import { repeatWhileVisible } from "./hooks.js";
import { useEffect } from "./preact.js";
import { redraw } from "./render.js";

/** @type {ServerInfo | null} */
export let server = null;

let asked = 0;
let users = 0;
let stopRefreshing = () => {};

export async function refreshServer() {
  const mine = ++asked;
  try {
    /** @type {ServerInfo} */
    const info = await api("/server", { token: ownerToken() });
    if (mine !== asked) return;
    if (JSON.stringify(info) === JSON.stringify(server)) return;
    server = info;
    redraw();
  } catch (error) {
    problemOf(error);
    if (!server && mine === asked) setTimeout(refreshServer, 2000);
  }
}

/** Keeps `server` fresh while a component shows. A table in play has no need: its live view tells of any trouble. */
export function useFreshServer() {
  useEffect(() => {
    if (!users++) stopRefreshing = repeatWhileVisible(refreshServer);
    return () => {
      if (!--users) stopRefreshing();
    };
  }, []);
}

/** This page's own address, in the form of `reachableOrigins`. */
const OWN_ORIGIN = BASE.href.slice(0, -1);
const LOOPBACK = /^((.+\.)?localhost\.?|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;

/** The addresses, each with any sub-path, at which another device can reach this server, the best first. */
export function reachableOrigins() {
  const origins = server?.public || LOOPBACK.test(location.hostname) ? (server?.urls ?? []) : [OWN_ORIGIN];
  return origins.filter((origin) => !LOOPBACK.test(new URL(origin).hostname));
}

/** A path or address for another device, with the secret that lets it into a private server. @param {string} link */
export function invited(link, secret = server?.invitation) {
  return secret ? `${link}${link.includes("#") ? "&" : "#"}invite=${secret}` : link;
}
