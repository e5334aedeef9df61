/** This device at one table: the live view, the seats it holds, and commands in their name. */

import { carryTokens, noteOneUser, requestToken, saveTokens, tokensFor } from "../lib/access-tokens.js";
import { api } from "../lib/api.js";
import { useLive } from "../lib/connection.js";
import { useAfter } from "../lib/hooks.js";
import { playerName, presentPlayer } from "../lib/players.js";
import { useLayoutEffect, useState } from "../lib/preact.js";

const NOTICE_MS = 10_000;

/** @typedef {NonNullable<ReturnType<typeof useSession>["session"]>} Session */

/** @param {string} code @param {(code: string, message: Wire.TalkMessage) => void} onTalk */
export function useSession(code, onTalk) {
  const saved = tokensFor(code);
  const requested = requestToken(code);
  const tokens = requested ? [...saved, requested] : saved;
  const [picked, pick] = useState(/** @type {string | null} */ (null));
  const [wantedHere, setWantedHere] = useState(/** @type {number[]} */ ([]));
  const token = picked ?? saved[saved.length - 1] ?? requested;
  /** @type {import("../lib/connection.js").Live<TableView>} */
  const live = useLive(`/tables/${code}`, tokens, token, onTalk);
  const { view, ownSeats, elsewhere, checked, online, problem } = live;
  const news = useNews(view);
  const [choosingLength, chooseLength] = useState(false);
  const valid = [...ownSeats.values()];
  const upToDate = checked.join() === tokens.join();

  useLayoutEffect(() => {
    if (upToDate) pick(token && valid.includes(token) ? token : (valid[0] ?? requested));
    if (!requested || !valid.includes(requested)) return;
    saveTokens(code, requested);
    if (view?.rematch && tokensFor(view.rematch).length) saveTokens(view.rematch, requested);
    if (ownSeats.size === 1) noteOneUser(code);
  }, [token, requested, valid.join(), upToDate]);
  useLayoutEffect(() => {
    if (view?.rematch && upToDate) carryTokens(code, view.rematch, valid);
  }, [view?.rematch, valid.join(), upToDate]);

  /**
   * @template T
   * @param {string} path @param {object} [body] @param {string | null} [as]
   * @returns {Promise<T>}
   */
  const send = (path, body = {}, as = token) => api(`/tables/${code}/${path}`, { body, token: as });

  /** Whether the seat is now being played on another device. @param {number} seat */
  const hasMoved = (seat) => elsewhere.includes(seat) && !wantedHere.includes(seat);

  const session = view && {
    code,
    view,
    online,
    ownSeats,
    send,
    news,
    choosingLength,
    chooseLength,
    seats: view.seats,
    names: view.seats.map((seat) => playerName(presentPlayer(seat))),
    me: ownSeats.size === 1 ? view.seat : null,
    isHost: ownSeats.has(view.host),
    /** This device has a token that no longer holds a seat. */
    unseated: upToDate && saved.length > 0 && ownSeats.size === 0,
    /** @param {string} path @param {object} [body] */
    asHost: (path, body) => send(path, body, ownSeats.get(view.host)),
    /** @param {number} seat */
    show: (seat) => pick(ownSeats.get(seat) ?? null),
    hasMoved,
    /** @param {number} seat */
    playHere: (seat) => setWantedHere([...wantedHere, seat]),
    /** Whether a person at this device makes the seat's moves. @param {number | null} seat */
    plays: (seat) => seat !== null && ownSeats.has(seat) && !view.seats[seat].stand_in && !hasMoved(seat),
  };
  return { session, problem };
}

/** The latest notice since the page opened. The session holds it, so that it survives a change of screen. @param {TableView | null} view */
function useNews(view) {
  const latest = view?.notices.filter(({ kind }) => kind !== "took_back").pop();
  const [dismissed, setDismissed] = useState(/** @type {number | null} */ (null));
  const expired = useAfter(latest?.id ?? null, NOTICE_MS);
  if (view && dismissed === null) setDismissed(latest?.id ?? -1);
  const shown = dismissed !== null && latest?.id !== dismissed && !expired;
  return { notice: shown ? latest : undefined, dismiss: () => setDismissed(latest?.id ?? -1) };
}

/** @param {Session} session */
export function seatsOf({ ownSeats }) {
  return [...ownSeats.keys()].sort((one, other) => one - other);
}
