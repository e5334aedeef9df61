/** Moving between screens without loading the page again. */

import { takeTokensFromLink } from "./access-tokens.js";
import { href, pathAt } from "./address.js";
import { redraw } from "./render.js";

/** @param {string} path */
export function go(path) {
  history.pushState(null, "", href(path));
  arrive();
}

/** Replaces the history entry, so that Back does not return to a screen that would redirect again. @param {string} path */
export function redirect(path) {
  history.replaceState(null, "", href(path));
  arrive();
}

function arrive() {
  takeTokensFromLink();
  scrollTo(0, 0);
  redraw();
}

/** @param {(path: string) => void} save Called for a link that has `download`, with its path under /api. */
export function startRouter(save) {
  // The page names its icons and manifest by relative addresses, which would drift as the path changes.
  for (const link of document.querySelectorAll("link")) {
    if (/icon|manifest/.test(link.rel)) link.setAttribute("href", link.href);
  }
  takeTokensFromLink();
  addEventListener("popstate", () => {
    takeTokensFromLink();
    redraw();
  });
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const plainClick = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
    const path = link && plainClick && !link.target && !event.defaultPrevented && pathAt(link);
    if (!path) return;
    event.preventDefault();
    if (link.hasAttribute("download")) save(path.replace("/api", ""));
    else go(path);
  });
}
