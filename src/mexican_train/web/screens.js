/**
 * Every screen, by its path. Each but Home is fetched when it is first shown, to keep the first load small.
 */

import { HomePage } from "./home/page.js";
import { BASE, here, POCKET } from "./lib/address.js";
import { ownProblem } from "./lib/api.js";
import { t } from "./lib/i18n.js";
import { h, useEffect } from "./lib/preact.js";
import { redraw } from "./lib/render.js";
import { errorLine } from "./ui/controls.js";
import { Page } from "./ui/page.js";

/** @typedef {(props: {code: string}) => Children} Screen */

const RETRY_MS = 2000;

/**
 * The one list of screens. server/settings.py reads the paths from these lines, so keep each at a line's start.
 * @type {Record<string, () => Promise<Screen>>}
 */
const SCREENS = {
  "/new": async () => (await import("./table/new-table.js")).NewTablePage,
  "/t/{code}": async () => (await import("./table/page.js")).TablePage,
  "/t/{code}/tv": async () => (POCKET ? SCREENS["/t/{code}"]() : (await import("./table/tv/tv.js")).TvPage),
  "/t/{code}/review": async () => (await import("./review/page.js")).ReviewPage,
  "/review": async () => (await import("./review/page.js")).ReviewPage,
  "/learn": async () => (await import("./table/solo/lesson.js")).LearnPage,
  "/daily": async () => (await import("./daily/page.js")).DailyPage,
  "/pad": async () => (await import("./pad/new-pad.js")).NewPadPage,
  "/pad/{code}": async () => {
    const [{ PadPage }, { NightBanner }] = await Promise.all([
      import("./pad/page.js"),
      import("./club/table.js"),
    ]);
    return ({ code }) => h(PadPage, { code, NightBanner });
  },
  "/pad/{code}/tv": async () => (await import("./pad/tv.js")).PadTvPage,
  "/season": async () => (await import("./season/page.js")).NewSeasonPage,
  "/season/{code}": async () => (await import("./season/page.js")).SeasonPage,
  "/season/{code}/tv": async () => (await import("./season/page.js")).SeasonTvPage,
  "/night": async () => (await import("./club/new-night.js")).NewNightPage,
  "/night/{code}": async () => (await import("./club/page.js")).NightPage,
  "/night/{code}/tv": async () => (await import("./club/tv.js")).NightTvPage,
  "/night/{code}/slips": async () => (await import("./club/slips.js")).SlipsPage,
  "/night/{code}/table": async () => (await import("./club/table.js")).OpenTablePage,
  "/helper": async () => (await import("./helper/page.js")).HelperPage,
  "/rules": async () => (await import("./rules/how-to-play.js")).RulesPage,
};

/** The screen whose path best matches the address, or else Home. */
export function currentScreen() {
  const { section, code, part } = here();
  const withCode = code ? [`/${section}/{code}/${part}`, `/${section}/{code}`] : [];
  const path = [...withCode, `/${section}`].find((each) => each in SCREENS);
  if (!path) return h(HomePage, null);
  fetchScreen(path);
  const screen = fetched.get(path);
  return screen && h(screen, { code: path.includes("{code}") ? code : "" });
}

/** By path; null while a screen is on its way. @type {Map<string, Screen | null>} */
const fetched = new Map();

/** @param {string} path */
export async function fetchScreen(path) {
  if (fetched.has(path)) return;
  fetched.set(path, null);
  try {
    fetched.set(path, await SCREENS[path]());
  } catch (error) {
    // Anything else is a fault in the script, which fetching it again would not mend.
    if (!(error instanceof TypeError)) throw error;
    fetched.set(path, Unreachable);
  }
  redraw();
}

/** A browser remembers a failed import, so the page is loaded again as soon as its host answers. */
function Unreachable() {
  useEffect(() => {
    const timer = setInterval(async () => {
      const answer = await fetch(BASE, { method: "HEAD", cache: "no-store" }).catch(() => null);
      if (answer?.ok) location.reload();
    }, RETRY_MS);
    return () => clearInterval(timer);
  }, []);
  return h(Page, { title: t("app.name") }, errorLine(ownProblem("offline")));
}
