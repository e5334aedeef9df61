/**
 * The client's own addresses. Screens use paths such as "/t/123456", as if the client were at the root of
 * its host. Only this file knows of a sub-path, or of the pocket edition's form of address.
 */

/** True in the pocket edition, where the game runs inside this browser and no other device can reach it. */
export const POCKET = document.documentElement.dataset.edition === "pocket";

/** This file is served as BASE + "static/BUILD/lib/address.js". */
export const BASE = new URL("../../../", import.meta.url);
export const BUILD = import.meta.url.split("/").slice(-3)[0];

/**
 * The `href` of a link to `path`. A static host has a folder for each kind of screen but none for each
 * game, so in the pocket edition /t/123456/review is written t/?at=123456/review.
 * @param {string} path
 */
export function href(path) {
  const [, section, deeper, query, hash] = path.match(/^\/([^/?#]+)\/?([^?#]*)\??([^#]*)(.*)/) ?? [];
  if (!POCKET || !section) return BASE.pathname + path.slice(1);
  const search = [deeper && `at=${deeper}`, query].filter(Boolean).join("&");
  return `${BASE.pathname}${section}/${search && `?${search}`}${hash}`;
}

/** The path, with its query, that an address leads to; null outside the client. @param {URL | Location | HTMLAnchorElement} url */
export function pathAt({ origin, pathname, search }) {
  if (origin !== BASE.origin || !`${pathname}/`.startsWith(BASE.pathname)) return null;
  const path = `/${pathname.slice(BASE.pathname.length)}`;
  const [, deeper, query] = (POCKET && search.match(/^\?at=([^&]*)&?(.*)/)) || [];
  if (!deeper) return path + search;
  return `${path.replace(/\/?$/, "/")}${deeper.replace(/%2F/gi, "/")}${query && `?${query}`}`;
}

/** The page's own path in parts, as in /t/123456/tv. */
export function here() {
  const [, section = "", typedCode = "", part = ""] = (pathAt(location) ?? "").split("?")[0].split("/");
  return { section, code: typedCode.replace(/%20|\W/g, ""), part };
}
