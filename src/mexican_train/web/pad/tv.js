/** A pad for a whole room: the standings, and what the next deal needs. */

import { isFinal, useLive } from "../lib/connection.js";
import { listOf, t } from "../lib/i18n.js";
import { h, useEffect } from "../lib/preact.js";
import { redirect } from "../lib/router.js";
import { halves } from "../lib/tiles.js";
import { BigScreen, followOnPhone, Leaderboard } from "../ui/big-screen.js";
import { icon } from "../ui/icons.js";
import { Waiting } from "../ui/page.js";
import { placings, signed } from "../ui/scores.js";
import { Tile } from "../ui/tile.js";
import { currentRound } from "./current-round.js";
import { padDate, padTitle, whoStarts } from "./details.js";

/** @typedef {import("../lib/connection.js").Live<PadView>} LivePad */

/** @param {{code: string}} props */
export function PadTvPage({ code }) {
  /** @type {LivePad} */
  const { view: pad, online, problem } = useLive(`/pads/${code}`);
  if (!pad || isFinal(problem)) return h(Waiting, { problem });
  const round = currentRound(pad);
  // The last round's scores stay up until the next has its first.
  const noted = pad.points[round].some((points) => points !== null) ? round : pad.counted.at(-1);
  const showsRound = !pad.finished && noted !== undefined;
  const stage = pad.finished
    ? t("match.final")
    : t("round.of", { round: round + 1, rounds: pad.entries.length });
  const subtitle = [padDate(pad), stage, showsRound && t("pad.tv.brackets", { round: noted + 1 })];
  return h(
    BigScreen,
    {
      title: padTitle(pad),
      subtitle: subtitle.filter(Boolean).join(" · "),
      back: `/pad/${code}`,
      online,
      aside: [pad.finished ? winners(pad) : nextDeal(pad, round), followOnPhone(`/pad/${code}`)],
    },
    h(Leaderboard, {
      rows: placings(pad.names, pad, (seat) => (showsRound ? scoreIn(pad, noted, seat) : "")),
    }),
    pad.finished && pad.rematch && h(FollowRematch, { key: pad.rematch, code: pad.rematch }),
  );
}

/** @param {PadView} pad @param {number} round @param {number} seat */
function scoreIn({ points, bonuses }, round, seat) {
  const [score, bonus] = [points[round][seat], bonuses[round][seat]];
  if (score === null) return "(…)";
  return bonus ? `(${score - bonus} ${signed(bonus)})` : `(${score})`;
}

/** @param {PadView} pad @param {number} round */
function nextDeal(pad, round) {
  const engine = pad.engines[round];
  return [
    engine
      ? h(
          "div",
          { class: "engine-tile" },
          h(Tile, { numbers: halves(engine) }),
          t("round.engine", { tile: engine }),
        )
      : h("p", null, t("pad.engine_highest")),
    h("p", null, t("pad.deal", { count: pad.deals[round] })),
    h("p", null, h("strong", null, whoStarts(pad, round))),
  ];
}

/** More than three winners are not named here, since their rows are gold. @param {PadView} pad */
function winners({ winners: seats, names }) {
  if (!seats.length) return h("p", null, t("scores.no_winner"));
  const values = { names: listOf(seats.map((seat) => names[seat])), count: seats.length };
  return h("h2", null, icon("cup"), seats.length <= 3 && h("p", null, t("scores.winner", values)));
}

/** Moves to the rematch once it has answered, since it may have been deleted. @param {{code: string}} props */
function FollowRematch({ code }) {
  /** @type {LivePad} */
  const { view } = useLive(`/pads/${code}`);
  useEffect(() => {
    if (view) redirect(`/pad/${code}/tv`);
  }, [Boolean(view)]);
  return null;
}
