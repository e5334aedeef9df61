/** A season's page and its big screen, which refresh by themselves, and the page that starts a season. */

import { forgetGame, noteSeason, tokensFor } from "../lib/access-tokens.js";
import { api, problemOf } from "../lib/api.js";
import { useAttempt, useRefreshing } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { makeSeason, mySeasons } from "../lib/my-games.js";
import { h, useRef, useState } from "../lib/preact.js";
import { redirect } from "../lib/router.js";
import { BigScreen, followOnPhone, Leaderboard } from "../ui/big-screen.js";
import { button, errorLine, form, note } from "../ui/controls.js";
import { seasonNameField } from "../ui/in-seasons.js";
import { Page, Waiting } from "../ui/page.js";
import { GAMES_A_PAGE, SeasonGames } from "./games.js";
import { HeadToHead, records, SeasonChart, standings } from "./results.js";
import { DoubledNames, rankingButton, SeasonTools, seasonResult } from "./tools.js";

/** @param {{code: string}} props */
export function SeasonPage({ code }) {
  const { session, error, placeholder } = useSeason(code);
  if (!session) return placeholder;
  const { season } = session;
  return h(
    Page,
    { title: season.name, wide: true },
    errorLine(error),
    season.left_out && h("p", { class: "callout" }, t("season.left_out")),
    season.full && h("p", { class: "callout" }, t("season.full")),
    h(DoubledNames, { session }),
    !season.matches && note(t("season.empty")),
    h(
      "div",
      { class: "columns season" },
      season.matches > 0 && [
        standings(season, season.keeper && rankingButton(session)),
        h(SeasonChart, { season }),
        h(HeadToHead, { session }),
        records(season),
      ],
    ),
    h(SeasonGames, { session }),
    h(SeasonTools, { session }),
  );
}

/**
 * @typedef {object} Session
 * @property {Wire.SeasonView} season
 * @property {string | undefined} token
 * @property {number} skip How many later games come before those shown.
 * @property {(skip: number) => void} skipTo
 * @property {string} compared Whose head-to-head is shown.
 * @property {(name: string) => void} compare
 * @property {() => Promise<void>} refresh
 * @property {(command: string, body: object) => Promise<void>} send
 */

/** With no session, show `placeholder`. @param {string} code @returns {{session: Session | null, error: string | null, placeholder: Children}} */
function useSeason(code) {
  const [skip, skipTo] = useState(0);
  const [compared, compare] = useState("");
  const [gone, setGone] = useState(/** @type {Problem | null} */ (null));
  const link = useRef({ among: "", token: /** @type {string | undefined} */ (undefined) });
  const among = tokensFor(code).join();

  async function load() {
    // The server limits wrong codes as guesses, so a missing season is not asked for again.
    if (gone) return null;
    try {
      if (link.current.among !== among) link.current = { among, token: (await mySeasons([code]))[0]?.token };
      const query = `count=${GAMES_A_PAGE}&skip=${skip}&against=${encodeURIComponent(compared)}`;
      /** @type {Wire.SeasonView} */
      const season = await api(`/seasons/${code}?${query}`, link.current);
      noteSeason(season.code, season.name);
      if (skip > 0 && skip >= season.count) skipTo(skip - GAMES_A_PAGE);
      return season;
    } catch (error) {
      const problem = problemOf(error);
      if (problem.code === "wrong_token") link.current = { among: "", token: undefined };
      if (problem.code === "no_such_game") setGone(problem);
      if (problem.code === "no_such_game" && !among) forgetGame(code);
      throw error;
    }
  }

  const {
    answer,
    error: why,
    refresh,
  } = useRefreshing(load, `${among} ${skip} ${compared} ${Boolean(gone)}`);
  const error = why && t("season.not_loaded", { why });
  const { token } = link.current;

  /** @type {Session["send"]} */
  async function send(command, body) {
    await api(`/seasons/${code}/${command}`, { body, token }).finally(refresh);
  }
  return {
    session:
      answer && !gone ? { season: answer, token, skip, skipTo, compared, compare, refresh, send } : null,
    error,
    placeholder:
      error && !gone ? h(Page, { title: t("season") }, errorLine(error)) : h(Waiting, { problem: gone }),
  };
}

export function NewSeasonPage() {
  const [name, setName] = useState("");
  const { attempt, error } = useAttempt();
  const make = async () => redirect(`/season/${(await makeSeason(name)).code}`);
  return h(
    Page,
    { title: t("season.new") },
    h("p", null, t("season.what")),
    form(
      () => attempt(make),
      seasonNameField(name, setName),
      errorLine(error),
      button(t("season.make"), null, { kind: "primary big", icon: "cup", name: "make-season" }),
    ),
  );
}

/** @param {{code: string}} props */
export function SeasonTvPage({ code }) {
  const { session, error, placeholder } = useSeason(code);
  if (!session) return placeholder;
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
