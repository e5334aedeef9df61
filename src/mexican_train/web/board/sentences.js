/** The game in sentences: the log, and refusals. */

import { explain } from "../lib/api.js";
import { hasMessage, listOf, t } from "../lib/i18n.js";
import { isYou, playerAt, playerName, presentPlayer } from "../lib/players.js";
import { playsIn } from "../lib/tiles.js";

/** @typedef {{names: string[], me: number | null, seats?: Seat[]}} Audience `me` is null for a watcher, or a device that several share. */
/** @typedef {{key: string, text: string, brief: string, step: number}} LogEntry */

/**
 * The audience at an earlier moment. If a seat has changed hands, its earlier moves are not called "yours".
 * @param {Audience} audience @param {number} round @param {number} [step] By default, the round's end.
 * @returns {Audience}
 */
export function audienceAt(audience, round, step) {
  const { seats, me } = audience;
  if (!seats) return audience;
  const players = seats.map((seat) => playerAt(seat, round, step));
  return {
    names: players.map(playerName),
    me: me !== null && players[me] === presentPlayer(seats[me]) ? me : null,
  };
}

/** "on Ana's train". @param {string[]} names @param {TrainName} train @param {number | null} [me] */
export function onTrain(names, train, me = null) {
  if (train === "mexican") return t("on.mexican");
  return train === me ? t("on.yours") : t("on.of", { name: names[train] ?? "?" });
}

/** A hyphen that never breaks a tile across two lines. @param {string} tile */
export function inText(tile) {
  return tile.replace("-", "\u2011");
}

/**
 * A message about a seat, in the second person if it is the viewer's.
 * @param {Audience} audience @param {number} seat @param {string} key @param {Record<string, string | number>} [values]
 */
function about({ names, me }, seat, key, values) {
  return t(seat === me ? `${key}.you` : key, { ...values, name: names[seat] });
}

/** @param {Audience} audience @param {number} seat */
export function outInWords(audience, seat) {
  return about(audience, seat, "log.out");
}

/** @param {Audience} present @param {Round} round */
export function dealInWords(present, round) {
  const audience = audienceAt(present, round.index, 0);
  const count = Math.max(...round.searched);
  const key = round.engine_rule === "highest" ? "log.highest" : "log.starts";
  const searched = round.engine_rule === "highest" ? "log.highest.searched" : "log.searched";
  const outAtOnce =
    round.gone_out[0] === round.starter && !round.history.some(({ seat }) => seat === round.starter);
  return (
    about(audience, round.starter, count ? searched : key, { engine: inText(round.engine), count }) +
    (outAtOnce ? ` ${outInWords(audience, round.starter)}` : "")
  );
}

/**
 * The round so far, a line for each run of draws, or of tiles on one train.
 * @param {Audience} audience @param {Round} round @param {Notice[]} [notices]
 * @returns {LogEntry[]}
 */
export function logOf(audience, round, notices = []) {
  const deal = dealInWords(audience, round);
  const lines = [{ key: "deal", text: deal, brief: deal, step: -1 }];
  /** @type {GameEvent[]} */
  let run = [];
  round.history.forEach((event, step) => {
    run.push(event);
    const next = round.history[step + 1];
    const trainOf = (/** @type {GameEvent} */ made) => (made.do === "play" ? made.train : made.do);
    if (!event.ends_turn && next && trainOf(next) === trainOf(event)) return;
    if (event.do !== "end" || event.passed) {
      lines.push(entryOf(audience, round, run, step));
    }
    run = [];
  });
  for (const notice of notices.filter((notice) => notice.round === round.index)) {
    const text = noticeInWords(notice, audience);
    lines.push({ key: `notice ${notice.id}`, text, brief: text, step: notice.step - 0.5 });
  }
  return lines.sort((one, other) => one.step - other.step);
}

/**
 * An entry's text is computed only when it is read, since most screens show only the last.
 * @param {Audience} audience @param {Round} round @param {GameEvent[]} run @param {number} step Its last.
 * @returns {LogEntry}
 */
function entryOf(audience, round, run, step) {
  /** @param {boolean} brief */
  function words(brief) {
    const { seat } = run[0];
    const isLast = !round.history.slice(step + 1).some((event) => event.seat === seat);
    const then = audienceAt(audience, round.index, step);
    return (
      runInWords(then, run, brief) +
      (round.gone_out.includes(seat) && isLast ? ` ${outInWords(then, seat)}` : "")
    );
  }
  return {
    key: `${step}`,
    step,
    get text() {
      return words(false);
    },
    get brief() {
      return words(true);
    },
  };
}

/** The latest line of the log, in brief. Passes that came together are told together. @param {Audience} audience @param {Round} round @param {Notice[]} notices */
export function latestInWords(audience, round, notices) {
  const latest = logOf(audience, round, notices).pop();
  const passers = new Set();
  for (const { seat, passed, do: deed } of round.history.slice().reverse()) {
    if (seat === audience.me || passers.size === audience.names.length) break;
    if (passed) passers.add(seat);
    else if (deed !== "draw") break;
  }
  const last = round.history.length - 1;
  if (passers.size < 2 || latest?.step !== last || !round.history[last].passed) return latest?.brief ?? "";
  const names = [...passers].reverse().map((seat) => audience.names[seat]);
  return names.length > 3 ? t("news.many_passed", { count: names.length }) : t("news.passed", { names });
}

/** @param {Audience} audience @param {GameEvent[]} run @param {boolean} brief */
export function runInWords(audience, run, brief) {
  const [first] = run;
  const { seat } = first;
  const marker = run.find((event) => event.marker !== undefined)?.marker;
  const markerNews =
    marker === undefined ? "" : ` ${about(audience, seat, marker ? "log.marker_on" : "log.marker_off")}`;
  if (first.do === "draw")
    return about(audience, seat, run.length > 1 ? "log.drew_many" : "log.drew", { count: run.length });
  if (first.do !== "play") return about(audience, seat, "log.passed") + markerNews;
  const tiles =
    brief && run.length > 2
      ? t("tiles", { count: run.length })
      : listOf(playsIn(run).map((play) => inText(play.tile)));
  const where =
    first.train === seat && seat !== audience.me
      ? t("on.own")
      : onTrain(audience.names, first.train, audience.me);
  return about(audience, seat, "log.laid", { tiles, where }) + markerNews;
}

/** @param {Notice} notice @param {Audience} audience */
export function noticeInWords({ kind, name, by, seconded_by: second, rounds }, audience) {
  if (isYou(name, audience) && hasMessage(`notice.${kind}.you`)) return t(`notice.${kind}.you`, { rounds });
  if (kind === "stand_in" && by === name) return t("notice.stand_in.own", { name });
  return t(`notice.${kind}`, {
    name,
    rounds,
    by: by && second ? listOf([by, second]) : (by ?? t("notice.the_owner")),
  });
}

/** @param {Audience} present @param {RoundEnd} end */
export function roundEndInWords(present, { index, gone_out: seats }) {
  const audience = audienceAt(present, index);
  const values = { round: index + 1 };
  if (seats.length > 1)
    return t("round.went_out.several", { ...values, names: seats.map((seat) => audience.names[seat]) });
  return seats.length ? about(audience, seats[0], "round.went_out", values) : t("round.blocked", values);
}

/** A choice, as advice: "12-5 on your train". @param {string[]} names @param {Action[]} actions @param {number | null} me */
export function choiceInWords(names, actions, me) {
  const plays = playsIn(actions);
  if (!plays.length) return t(actions[0]?.do === "draw" ? "choice.draw" : "choice.stop");
  const tiles =
    plays.length > 3 ? t("tiles", { count: plays.length }) : listOf(plays.map((play) => inText(play.tile)));
  return `${tiles} ${onTrain(names, plays[0].train, me)}`;
}

/** @param {string[]} names @param {number | null} me @param {Problem} problem */
export function refusalInWords(names, me, problem) {
  return hasMessage(`refusal.${problem.code}`) ? reasonInWords(names, me, problem) : explain(problem);
}

/** One of the engine's reasons. @param {string[]} names @param {number | null} me @param {Reason} reason */
export function reasonInWords(names, me, reason) {
  return t(`refusal.${reason.code}`, reasonValues(names, me, reason));
}

/** Its details as a sentence needs them: `name` for the seat, `where` for the train. @param {string[]} names @param {number | null} me @param {Reason} reason */
export function reasonValues(names, me, { details }) {
  const tiles = Object.entries(details).map(([key, value]) => [
    key,
    typeof value === "string" ? inText(value) : value,
  ]);
  const seat = details.turn ?? details.reserved_for ?? details.train;
  const where = "train" in details ? onTrain(names, /** @type {TrainName} */ (details.train), me) : "";
  return { ...Object.fromEntries(tiles), where, name: names[Number(seat)] ?? "" };
}

/**
 * How many actions had been made when the viewer's last turn ended. A watcher sees the last lap.
 * @param {Round} round @param {number | null} me
 */
export function lastTurnEnded({ history, hand_sizes: sizes }, me) {
  let turns = 0;
  for (let step = history.length - 1; step >= 0; step--) {
    if (history[step].ends_turn && (me === null ? ++turns === sizes.length : history[step].seat === me))
      return step + 1;
  }
  return 0;
}

/** @param {Round} round @param {number | null} me */
export function freshTiles(round, me) {
  const since = playsIn(round.history.slice(lastTurnEnded(round, me)));
  return new Set(since.filter((play) => play.seat !== me).map((play) => play.tile));
}
