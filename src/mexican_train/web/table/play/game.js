/** The table in play. */

import { Board } from "../../board/board.js";
import { Deal, ROUND_END_MS, useMoments } from "../../board/moments.js";
import { freshTiles } from "../../board/sentences.js";
import { useAfter, useMedia, useTitle } from "../../lib/hooks.js";
import { t } from "../../lib/i18n.js";
import { h, useEffect, useState } from "../../lib/preact.js";
import { buzz, sound } from "../../lib/sound.js";
import { iconButton } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { Sentence } from "../../ui/name.js";
import { MuteButton, OfflineBar } from "../../ui/page.js";
import { useKeyboard } from "../hand/input.js";
import { usePlayer } from "../hand/player.js";
import { Notices } from "../notices.js";
import { MatchLength } from "../results/result.js";
import { LastRound, RoundScores, scoresPanel } from "../results/round-end.js";
import { TellThem } from "../slow/tell.js";
import { Tutor } from "../solo/lesson.js";
import { TalkButton } from "../talk.js";
import { TimeLeft } from "../turn-alerts.js";
import { instruction, mustPass, roundFacts, roundOf, turnHeadline } from "./banner.js";
import { useHandOver } from "./hand-over.js";
import { GameDialog } from "./menu.js";
import { Announcer, useReadAloud } from "./spoken.js";
import { Ticker } from "./ticker.js";
import { BetweenRounds, HandTray, skipOnTap } from "./tray.js";

/** @typedef {import("../session.js").Session} Session */

/** The whistle waits for the tile before it to land. */
const WHISTLE_MS = 550;
/** On a phone, a name is shortened as far as this if it would wrap the headline and shift the board. */
const HEADLINE_LETTERS = 12;

/** @typedef {ReturnType<typeof useHandOver>} HandOverState */

/** @param {{session: Session, round: Round, join: () => void}} props */
export function Game({ session, round, join }) {
  const [dialog, open] = useState("");
  const handOver = useHandOver(session, round);
  const { view, names } = session;
  const called = session.plays(view.turn) && !mustPass(view);
  useReadAloud(view, session, called ? ownHeadline(view, names, handOver.shared) : null);
  return [
    // A new seat or round starts with nothing chosen and nothing drafted.
    h(PlayArea, { key: `${session.view.seat} ${round.index}`, session, round, handOver, open }),
    h(GameDialog, { key: "dialog", name: dialog, session, round, open, join }),
  ];
}

/** @param {{session: Session, round: Round, handOver: HandOverState, open: (dialog: string) => void}} props */
function PlayArea({ session, round, handOver, open }) {
  const { view } = session;
  const { covered } = handOver;
  const player = usePlayer(session, round, covered);
  const playedHere = session.plays(view.turn);
  const ours = playedHere && !mustPass(view);
  const headlineWith = (/** @type {string[]} */ names) =>
    playedHere ? ownHeadline(view, names, handOver.shared) : turnHeadline(view, { ...session, names });
  const headline = headlineWith(session.names);
  const onPhone = useMedia("(max-width: 44em)");
  const [boardWanted, wantBoard] = useState(false);
  const scoresShown = useAfter(round.over || null, ROUND_END_MS) && !boardWanted;
  const moment = [view.version, covered, player.opening.draft?.plays.length, player.options.playable.size];
  const ready = ours && !covered && (!player.opening.active || player.opening.current);
  const onKeyDown = useKeyboard(player, moment.join(), round.over ? "deal" : ready ? "turn" : null);

  useTitle(ours ? `● ${headline}` : headline);
  useMoments(round, session);
  useEffect(() => {
    if (!ours) return;
    sound("turn", WHISTLE_MS);
    buzz();
  }, [ours, view.turn]);

  return h(
    "div",
    {
      class: `game ${ours ? "our-turn" : ""}`,
      "data-version": view.version,
      onKeyDown,
      onClick(/** @type {MouseEvent} */ event) {
        if (event.target instanceof Element && isBare(event.target)) player.finger.release();
        skipOnTap(session)(event);
      },
    },
    h(
      "header",
      { class: "banner" },
      ours && icon("play"),
      h(
        "div",
        { role: "status" },
        h(
          "h1",
          null,
          onPhone
            ? h(Sentence, { names: session.names, say: headlineWith, least: HEADLINE_LETTERS })
            : headline,
        ),
        !covered && h("p", null, instruction(session, round, player)),
      ),
      h(TimeLeft, { view, online: session.online, ours: playedHere }),
      h(TalkButton, { session, brief: true }),
      h(MuteButton, null),
      iconButton("scores", t("scores"), () => open("scores"), { name: "scores" }),
      iconButton("menu", t("menu"), () => open("menu"), { name: "menu" }),
    ),
    h(
      "main",
      null,
      h(
        "div",
        { class: "strips" },
        h(OfflineBar, { online: session.online }),
        h(Notices, { session }),
        h(LastRound, { session, round }),
        scoresShown && roundFacts(round, view),
      ),
      scoresShown
        ? scoresPanel(h(RoundScores, { view, audience: session }), h(MatchLength, { session }))
        : h(
            Board,
            {
              scene: sceneOf(view, round, player, covered ? null : view.seat),
              heading: roundOf(round, view.rules),
            },
            h(Deal, { round, rules: view.rules, audience: session }),
          ),
      h(
        "div",
        { class: "tray" },
        view.lesson && h(Tutor, { session, lesson: view.lesson, player }),
        ((!scoresShown && !view.lesson) || player.feedback.current || player.options.warnings.length > 0) &&
          h(Ticker, { session, round, player, covered, open }),
        view.slow && h(TellThem, { session }),
        round.over
          ? h(BetweenRounds, { session, round, player, boardWanted, wantBoard })
          : h(HandTray, { session, round, player, handOver }),
      ),
      h(Announcer, { session, round, covered }),
      !covered && player.coach.confirmation,
    ),
  );
}

/** A tap on the bare table puts the tile down. @param {Element} target */
function isBare(target) {
  return target.isConnected && Boolean(target.closest(".board")) && !target.closest("button, dialog");
}

/** @param {TableView} view @param {string[]} names @param {boolean} shared */
function ownHeadline(view, names, shared) {
  const name = names[view.turn ?? 0];
  if (mustPass(view)) return shared ? t("turn.passes.named", { name }) : t("turn.passes");
  return shared ? t("turn.named", { name }) : t("turn.yours");
}

/**
 * @param {TableView} view @param {Round} round @param {import("../hand/player.js").Player} player
 * @param {number | null} me
 * @returns {import("../../board/parts.js").Scene}
 */
function sceneOf(view, round, { opening: { draft }, options, tapEnd }, me) {
  const trains = round.trains.map((train) =>
    train.owner === draft?.train?.owner ? { ...draft.train, marked: train.marked } : train,
  );
  return {
    round: { ...round, trains },
    seats: view.seats,
    turn: view.turn,
    me,
    fresh: freshTiles(round, me),
    drafted: new Set(draft?.plays.map((play) => play.tile)),
    // A covered hand must not show in how the board shares out its room.
    legal: me === null ? [] : view.legal,
    lit: options.lit,
    closed: options.closed,
    tapEnd: me === null ? undefined : tapEnd,
  };
}
