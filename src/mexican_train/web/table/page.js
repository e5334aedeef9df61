/** A table's page. It shows the way in, the lobby, the game or its result. */

import { isFinal } from "../lib/connection.js";
import { useAfter, useWakeLock } from "../lib/hooks.js";
import { h, useRef, useState } from "../lib/preact.js";
import { JoinPage, Outside } from "./join.js";
import { Lobby } from "./lobby.js";
import { Game } from "./play/game.js";
import { LengthDialog, Result } from "./results/result.js";
import { useSession } from "./session.js";
import { CatchUp, useMissed } from "./slow/catch-up.js";
import { usePush } from "./slow/push.js";
import { receiveTalk, Talk } from "./talk.js";
import { useTurnAlerts } from "./turn-alerts.js";

const LAST_MOVE_MS = 1500;

/** @param {{code: string}} props */
export function TablePage({ code }) {
  const { session, problem } = useSession(code, receiveTalk);
  useTurnAlerts(session);
  useWakeLock(session ? session.ownSeats.size > 1 && !session.view.finished : false);
  usePush(session);
  if (!session || isFinal(problem)) return h(Outside, { code, problem });
  return [
    h(Stage, { session }),
    h(Talk, { session }),
    session.choosingLength && h(LengthDialog, { session }),
  ];
}

/** @param {{session: import("./session.js").Session}} props */
function Stage({ session }) {
  const { view } = session;
  const [watching, setWatching] = useState(false);
  const sawPlay = useRef(false);
  const lastMoveShown = useAfter(view.finished || null, LAST_MOVE_MS);
  const { from, ...catchingUp } = useMissed(session);
  if (from) return h(CatchUp, { session, from, ...catchingUp });
  if (view.finished && (lastMoveShown || !sawPlay.current || view.pace === "instant"))
    return h(Result, { session });
  if (!session.ownSeats.size && !watching) return h(JoinPage, { session, watch: () => setWatching(true) });
  const join = () => setWatching(false);
  if (!view.round) return h(Lobby, { session, join });
  sawPlay.current = true;
  return h(Game, { session, round: view.round, join });
}
