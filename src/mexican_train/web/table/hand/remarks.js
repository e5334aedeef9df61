/** The one thing that the table is telling the player: a refusal or a hint. */

import { refusalInWords } from "../../board/sentences.js";
import { useReconnected } from "../../lib/hooks.js";
import { problemOf } from "../../lib/net/api.js";
import { useState } from "../../lib/preact.js";

/** These refusals say that the position has changed, so they outlast it. */
const LASTING = ["stale", "cannot_take_back"];

/**
 * @typedef {object} Remark
 * @property {"refusal" | "hint"} kind
 * @property {() => string} words A function, so that they follow a change of language.
 * @property {string | null} position Where it is true; null for anywhere.
 * @property {string} [code] A refusal's.
 * @property {() => void} [accept]
 */
/** @typedef {ReturnType<typeof useRemarks>} Remarks */

/** @param {import("../seats/session.js").Session} session @param {string} position */
export function useRemarks({ view, names }, position) {
  const [remark, setRemark] = useState(/** @type {Remark | null} */ (null));
  useReconnected(() => setRemark((old) => (old?.code === "offline" ? null : old)));

  /** @param {Problem} problem */
  function refuse(problem) {
    setRemark({
      kind: "refusal",
      code: problem.code,
      words: () => refusalInWords(names, view.seat, problem),
      position: LASTING.includes(problem.code) ? null : position,
    });
  }

  return {
    current: remark && (remark.position ?? position) === position ? remark : null,
    /** @param {Remark["kind"]} kind @param {() => string} words @param {() => void} [accept] */
    say: (kind, words, accept) => setRemark({ kind, words, position, accept }),
    dismiss: () => setRemark(null),
    /** Runs `work`, and tells the player if it is refused. @param {() => Promise<unknown>} work */
    trying(work) {
      setRemark(null);
      return work().catch((error) => refuse(problemOf(error)));
    },
  };
}
