/** A night on the hall's big screen: who goes where, the ranking, the timer, and the tables still playing. */

import { useAfter } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useEffect } from "../lib/preact.js";
import { sound } from "../lib/sound.js";
import { BigScreen, followOnPhone, Leaderboard } from "../ui/big-screen.js";
import { Waiting } from "../ui/page.js";
import { placingsOf, ruleLines, winnersLine } from "./ranking.js";
import {
  alphabetically,
  Clock,
  roundsLine,
  sittingName,
  stillPlaying,
  titleOf,
  useNight,
  useTimeLeft,
} from "./session.js";

/** How long people get to find their new tables, before the ranking comes back. */
const MOVING_MS = 180_000;
const MANY_TABLES = 12;

/** @param {{code: string}} props */
export function NightTvPage({ code }) {
  const { session, problem } = useNight(code);
  const sitting = session?.night.finished ? undefined : session?.night.sittings.at(-1);
  const seated = useAfter(sitting?.id ?? null, MOVING_MS);
  if (!session) return h(Waiting, { problem });
  const { night, online } = session;
  const seats = new Map(
    sitting?.tables.flatMap(({ number, names }) =>
      names.map((name) => /** @type {const} */ ([name, number])),
    ),
  );
  const placings = placingsOf(night);
  const moving = sitting && (!placings.length || !(sitting.begun || seated));
  const ranking = t("night.ranking", { count: night.ranking.rounds });
  const heading = moving ? t("night.who_goes_where") : placings.length ? ranking : t("night.not_drawn");

  const aside = [
    sitting && h("div", null, h("h2", null, sittingName(night, sitting)), h("p", null, roundsLine(sitting))),
    h(Clock, { night }),
    h(Bell, { night }),
    sitting &&
      h(
        "p",
        { class: `night-playing ${sitting.tables.length > MANY_TABLES ? "many" : ""}` },
        stillPlaying(sitting),
      ),
    followOnPhone(`/night/${code}`),
  ];
  const subtitle = night.finished ? winnersLine(night) : heading;
  // By name, since that is what each person looks for.
  const bySeat = [...seats]
    .sort(([one], [other]) => alphabetically(one, other))
    .map(([name, figure]) => ({ place: null, name, figure, note: t("night.table", { number: "" }).trim() }));
  const byPlace = placings.map((placing) => {
    const number = seats.get(placing.name);
    // The rule below explains the points. Here there is room only for the final's score, or else the table.
    const inFinal = night.ranking.standings.some(
      ({ name, final }) => name === placing.name && final !== null,
    );
    return inFinal ? placing : { ...placing, note: number ? t("night.table", { number }) : undefined };
  });

  return h(
    BigScreen,
    { title: titleOf(night), subtitle, back: `/night/${code}`, online, aside },
    moving
      ? h("div", { class: "night-seats" }, h(Leaderboard, { key: sitting.id, rows: bySeat }))
      : placings.length > 0 && [
          h(Leaderboard, { rows: byPlace }),
          h("p", { class: "night-rule" }, ruleLines(night).join(" ")),
        ],
  );
}

/** @param {{night: Wire.NightView}} props */
function Bell({ night }) {
  const timeUp = useTimeLeft(night) === 0;
  useEffect(() => {
    if (timeUp) sound("out");
  }, [timeUp]);
  return null;
}
