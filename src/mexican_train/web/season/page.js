/** A season's page. */

import { t } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { errorLine, note } from "../ui/controls.js";
import { Page, Waiting } from "../ui/page.js";
import { SeasonChart } from "./chart.js";
import { SeasonGames } from "./games.js";
import { DoubledNames } from "./people.js";
import { HeadToHead, records, standings } from "./results.js";
import { useSeason } from "./session.js";
import { SeasonTools } from "./tools.js";

/** @param {{code: string}} props */
export function SeasonPage({ code }) {
  const { session, gone, error } = useSeason(code);
  const trouble = errorLine(error && t("season.not_loaded", { why: error }));
  if (gone || !session) {
    return trouble && !gone ? h(Page, { title: t("season") }, trouble) : h(Waiting, { problem: gone });
  }
  const { season } = session;
  return h(
    Page,
    { title: season.name, wide: true },
    trouble,
    season.left_out && h("p", { class: "callout" }, t("season.left_out")),
    season.full && h("p", { class: "callout" }, t("season.full")),
    h(DoubledNames, { session }),
    !season.matches && note(t("season.empty")),
    h(
      "div",
      { class: "columns season" },
      season.matches > 0 && [
        standings(season),
        h(SeasonChart, { season }),
        h(HeadToHead, { season }),
        records(season),
      ],
    ),
    h(SeasonGames, { session }),
    h(SeasonTools, { session }),
  );
}
