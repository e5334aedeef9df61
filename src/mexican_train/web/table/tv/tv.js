/** The table for a whole room: no hands, and everything large. */

import { WholeTable } from "../../board/board.js";
import { Deal, useMoments } from "../../board/moments.js";
import { freshTiles, latestInWords, roundEndInWords } from "../../board/sentences.js";
import { mustKnock } from "../../lib/api.js";
import { isFinal, useLive } from "../../lib/connection.js";
import { useAfter, useSize, useTitle } from "../../lib/hooks.js";
import { t } from "../../lib/i18n.js";
import { namelessSeat, scoreNames, withYou } from "../../lib/players.js";
import { h, useEffect, useLayoutEffect, useRef, useState } from "../../lib/preact.js";
import { redirect } from "../../lib/router.js";
import { invited, reachableOrigins, server, useFreshServer } from "../../lib/server.js";
import { Chart } from "../../ui/chart.js";
import { BotFace, icon, seatShape } from "../../ui/icons.js";
import { Name } from "../../ui/name.js";
import { MuteButton, OfflineBar, SettingsButton } from "../../ui/page.js";
import { Ranking, WinnerCard } from "../../ui/scores.js";
import { InvitePhones, QrCode, spokenAddress, spokenCode } from "../../ui/share.js";
import { Outside } from "../join.js";
import { roundFacts, turnHeadline } from "../play/banner.js";
import { useReadAloud } from "../play/spoken.js";
import {
  LAST_ROUND_MS,
  lengthNotes,
  RoundScores,
  skippedRoundEnd,
  whoPlayed,
  whyItEnded,
} from "../results/round-end.js";
import { receiveTalk, TvTools } from "../talk.js";

const LAST_MOVE_MS = 2500;

const FIT_STEP = 0.94;
const SMALLEST_FIT = 0.4;

/** @param {{code: string}} props */
export function TvPage({ code }) {
  /** @type {import("../../lib/connection.js").Live<TableView>} */
  const { view, online, problem } = useLive(`/tables/${code}`, [], null, receiveTalk);
  const round = view?.round ?? null;
  const scoresShown = useAfter(round?.over || view?.finished ? round?.index : null, LAST_MOVE_MS);
  // A TV that is switched on in mid-round goes straight to the trains.
  const firstRound = useRef(round?.index);
  firstRound.current ??= round?.index;
  const skippedEnd = view && round?.index !== firstRound.current ? skippedRoundEnd(view) : null;
  const skippedEndShown = useAfter(skippedEnd?.index ?? null, LAST_ROUND_MS);
  useTitle(t("table.title", { code: spokenCode(code) }));
  // Only a player with no name is "You" here, as on their phone.
  const me = view && namelessSeat(view);
  const audience = { names: view ? scoreNames(view) : [], me, seats: view?.seats };
  const names = withYou(audience.names, view?.seats, me);
  useMoments(round, audience);
  useReadAloud(view, audience);
  const [deleted, setDeleted] = useState("");
  const rematch = view?.rematch !== deleted && view?.rematch;
  useFreshServer();
  useEffect(() => {
    document.documentElement.classList.add("on-tv");
    return () => document.documentElement.classList.remove("on-tv");
  }, []);
  if (!view || isFinal(problem)) return h(Outside, { code, problem, tv: true });

  const [origin] = reachableOrigins();
  const invitedTo = rematch || code;
  const invitation = h(
    "div",
    { class: "tv-invitation" },
    rematch && [
      h("h2", null, t("tv.rematch")),
      h(FollowRematch, { key: rematch, code: rematch, gone: setDeleted }),
    ],
    origin ? h(QrCode, { url: invited(`${origin}/t/${invitedTo}`) }) : h(InvitePhones, null),
    h(
      "p",
      null,
      origin && !server?.invitation ? spokenAddress(origin) : t("share.code"),
      h("strong", { class: "code" }, spokenCode(invitedTo)),
    ),
  );

  const headline = me !== null && view.turn === me ? t("turn.yours") : turnHeadline(view, audience);
  const result = scoresShown && view.finished;
  const roundEnd = !result && view.last_round && (scoresShown || (skippedEnd && !skippedEndShown));

  /** @param {TableView} table */
  function stage(table) {
    if (!round) return h("div", { class: "tv-lobby" }, invitation);
    const end = table.last_round;
    if (result) {
      return h(
        Fitted,
        { kind: "tv-scores" },
        h(WinnerCard, { names, standings: table, me }),
        lengthNotes(table, audience),
        whoPlayed(table),
        end?.missed_first_turn && whyItEnded(audience, end),
        h(Chart, { names, sheet: table.sheet }),
      );
    }
    if (end && roundEnd) {
      return h(
        Fitted,
        { kind: "tv-scores" },
        skippedEnd && h("h2", null, roundEndInWords(audience, end)),
        h(RoundScores, { view: table, audience, lines: 1 }),
      );
    }
    const scene = { round, seats: table.seats, turn: table.turn, me, fresh: freshTiles(round, null) };
    return h(
      "div",
      { class: "board large felt" },
      h(WholeTable, { key: round.index, scene }),
      h(Deal, { round, rules: table.rules, audience }),
    );
  }

  return h(
    "div",
    { class: round && !result ? "tv in-play" : "tv" },
    h(
      "header",
      { class: "banner" },
      view.turn !== null && seatShape(view.turn),
      h(
        "div",
        { role: "status" },
        h("h1", null, round ? headline : t("tv.scan")),
        round && !view.finished && h("p", null, latestInWords(audience, round, view.notices)),
      ),
      h(TvTools, { view, online }),
      h(MuteButton, null),
      h(SettingsButton, null),
    ),
    h("main", null, h(OfflineBar, { online }), stage(view)),
    h(
      "aside",
      null,
      round && roundFacts(round, view),
      round &&
        !result &&
        !roundEnd &&
        h(
          "div",
          { class: "tv-totals" },
          h(Ranking, { names, standings: view, me: view.turn, lines: 1, mark: seatShape }),
        ),
      (!round || result) &&
        h(
          Fitted,
          { kind: "tv-standings" },
          round
            ? h(Ranking, { names, standings: view, lines: names.length > 6 ? 1 : 2, mark: seatShape })
            : h(
                "ol",
                { class: "ranking" },
                view.seats.map(({ id, bot, program }, seat) =>
                  h(
                    "li",
                    { key: id },
                    bot || program ? h(BotFace, { name: names[seat] }) : icon("person"),
                    h(Name, { names, seat, lines: 2 }),
                  ),
                ),
              ),
        ),
      round && invitation,
    ),
  );
}

/** The result stays up until the rematch is dealt. @param {{code: string, gone: (code: string) => void}} props */
function FollowRematch({ code, gone }) {
  /** @type {import("../../lib/connection.js").Live<TableView>} */
  const { view, problem } = useLive(`/tables/${code}`);
  // Only the rematch's own page can knock at it.
  const follow = Boolean(view?.round) || mustKnock(problem);
  useEffect(() => {
    if (follow) redirect(`/t/${code}/tv`);
    else if (isFinal(problem)) gone(code);
  }, [follow, problem]);
  return null;
}

/** Nobody can scroll a TV, so its contents, sized in em, shrink until they fit. @param {{kind: string, children?: Children}} props */
function Fitted({ kind, children }) {
  const { ref } = useSize();
  useLayoutEffect(() => {
    const frame = ref.current;
    for (let scale = 1; frame && scale > SMALLEST_FIT; scale *= FIT_STEP) {
      frame.style.setProperty("--fit", `${scale}`);
      if (frame.scrollHeight <= frame.clientHeight) break;
    }
  });
  return h("div", { ref, class: `fitted ${kind}` }, children);
}
