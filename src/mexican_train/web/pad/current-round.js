/** Which round a phone shows. It follows the game, but never changes while someone is entering a score. */

import { t } from "../lib/i18n.js";
import { useState } from "../lib/preact.js";
import { range } from "../lib/tiles.js";
import { pendingAt, pendingFor } from "./outbox.js";

/** The seats that still lack a score, on the pad and on this phone. @param {PadView} pad @param {number} round */
export function missingIn(pad, round) {
  if (pad.skipped.includes(round)) return [];
  return range(pad.names.length).filter((seat) => {
    const pending = pendingAt(pad, round, seat);
    return pending ? !pending.shown && !pending.body.absent : !pad.entries[round][seat];
  });
}

/** The last round with a score in it, or -1. @param {PadView} pad */
export function lastBegun(pad) {
  return pad.entries.map((row) => row.some((entry) => entry && !entry.absent)).lastIndexOf(true);
}

/** The first round from `first` on that lacks a score, or else the earliest that does. @param {PadView} pad @param {number} first */
export function openRound(pad, first) {
  const open = range(pad.entries.length).filter((round) => missingIn(pad, round).length);
  return open.find((round) => round >= first) ?? open.at(0);
}

/** As `lastBegun`, with this phone's unsent scores. @param {PadView} pad */
function lastBegunHere(pad) {
  return Math.max(lastBegun(pad), ...pendingFor(pad).map(({ body }) => (body.absent ? -1 : body.round)));
}

/** The round that the game has reached, whichever is on show. @param {PadView} pad */
export function currentRound(pad) {
  const begun = lastBegunHere(pad);
  return openRound(pad, begun) ?? Math.max(begun, 0);
}

/**
 * The round on show. One that this phone wrote in stays until a later round is begun. If the person went back
 * to correct it, or has the cursor in one of its boxes, it stays until they leave it.
 * @param {PadView} pad
 */
export function useShownRound(pad) {
  const [pin, setPin] = useState(/** @type {{round: number, correcting: boolean} | null} */ (null));
  const [begun, current] = [lastBegunHere(pad), currentRound(pad)];
  const typing = pendingFor(pad).find(({ editing }) => editing)?.body.round;
  const inBox = Boolean(document.activeElement?.matches(".pad-rows input"));
  const overtaken = pin !== null && !pin.correcting && begun > pin.round;
  if (overtaken) setPin(inBox ? { ...pin, correcting: true } : null);
  const round = typing ?? (overtaken && !inBox ? undefined : pin?.round) ?? current;
  /** @param {number} index */
  const pinTo = (index) => setPin({ round: index, correcting: index < Math.max(begun, current) });
  return {
    round,
    /** @param {number} index */
    turnTo: (index) => (index === current ? setPin(null) : pinTo(index)),
    stay: () => pin?.round === round || pinTo(round),
    follow: () => setPin(null),
    /** The round must stay on show even if the match ends. */
    working: typing !== undefined || (inBox && round < begun),
  };
}

/** In words, the rounds that were begun and left without a score. @param {PadView} pad @param {boolean} ending */
export function uncountedRounds(pad, ending) {
  return range(lastBegun(pad) + Number(ending)).flatMap((round) => {
    if (pad.skipped.includes(round)) return [];
    const missing = missingIn(pad, round);
    /** @param {number} seat */
    const refused = (seat) => pendingAt(pad, round, seat)?.problem && !pad.entries[round][seat];
    const names = pad.names.filter((_, seat) => missing.includes(seat) || refused(seat));
    const begun = pad.entries[round].some((entry) => entry && !entry.absent);
    return names.length && (begun || !pad.finished) ? [t("pad.skipped", { round: round + 1, names })] : [];
  });
}
