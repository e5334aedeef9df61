/** A season's standings for a whole room. */

import { t } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { BigScreen, followOnPhone, Leaderboard } from "../ui/big-screen.js";
import { errorLine } from "../ui/controls.js";
import { Page, Waiting } from "../ui/page.js";
import { useSeason } from "./page.js";
import { seasonResult } from "./tools.js";

/** @param {{code: string}} props */
export function SeasonTvPage({ code }) {
  const { session, gone, error } = useSeason(code);
  if (error && !session && !gone) {
    return h(Page, { title: t("season") }, errorLine(t("season.not_loaded", { why: error })));
  }
  if (gone || !session) return h(Waiting, { problem: gone });
  const { season } = session;
  const { title, subtitle, rows } = seasonResult(season);
  const back = `/season/${code}`;
  return h(
    BigScreen,
    { title, subtitle, back, online: !error, aside: followOnPhone(back) },
    season.left_out && h("p", null, t("season.left_out")),
    h(Leaderboard, { rows }),
  );
}
