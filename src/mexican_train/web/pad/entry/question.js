/** Asking about a score that the server would not take as it is. It is no dialog, so typing goes on around it. */

import { t } from "../../lib/i18n.js";
import { explain } from "../../lib/net/api.js";
import { h } from "../../lib/preact.js";
import { button, errorLine, row } from "../../ui/controls.js";
import { answerTo } from "../commands.js";
import { discard, insist, write } from "../outbox.js";

/** @typedef {{score: number, sum?: string, tiles?: string}} Reading */

/** @param {{pad: PadView, letter: import("../outbox.js").Letter, fix: (round: number, seat: number) => void}} props */
export function Question({ pad, letter, fix }) {
  const { body, problem } = letter;
  if (!problem) return null;
  const { round, seat } = body;
  const name = pad.names[seat];
  const {
    readings = [],
    doubt,
    also = [],
  } = /** @type {{readings?: Reading[], doubt?: string, also?: {doubt: string}[]}} */ (problem.details);
  const drop = () => discard(pad.code, letter);
  function reenter() {
    drop();
    fix(round, seat);
  }

  function choices() {
    const answer = problem && answerTo(problem);
    if (answer) {
      return [
        button(answer.no, drop, { name: "keep-theirs" }),
        button(answer.yes, () => insist(pad.code, letter, answer.changes), { name: "use-mine" }),
      ];
    }
    const movesFlag = [{ doubt }, ...also].some((it) => it.doubt === "two_out");
    const keep = () => insist(pad.code, letter, { confirmed: true, takes_flag: true });
    // One tile may be wrong, so the others need not be counted again.
    const recounts = Boolean(body.tiles && doubt && doubt !== "skipped");
    return [
      readings.map((reading) =>
        readingButton(reading, (writing, shown) => write(pad, round, seat, writing, { shown })),
      ),
      recounts && button(t("pad.recount"), () => fix(round, seat), { kind: "primary", name: "recount" }),
      button(recounts ? t("pad.retype") : t("pad.reenter"), reenter, {
        kind: recounts || readings.length ? "" : "primary",
        name: "reenter",
      }),
      doubt &&
        !readings.length &&
        button(movesFlag ? t("pad.move_flag", { name }) : t("pad.keep"), keep, { name: "insist" }),
    ];
  }

  const cell = t("scores.cell", { name, round: round + 1 });
  return h(
    "div",
    { class: "pad-question stack no-print", role: "group", "aria-label": `${t("pad.check")} ${cell}` },
    h("strong", null, letter.shown ? `${cell}: ${letter.shown}` : cell),
    errorLine(explain(problem)),
    row(choices()),
  );
}

/**
 * One of the things that a typed score may mean.
 * @param {Reading} reading @param {(writing: import("../outbox.js").Writing, shown: string) => unknown} choose
 */
export function readingButton({ score, sum, tiles }, choose) {
  const worked = sum?.includes("+") ? `${sum} = ${score}` : score;
  const label = tiles ? t("pad.reading.tiles", { tiles, count: score }) : worked;
  return button(label, () => choose(tiles ? { tiles } : { score: sum }, `${score}`), { name: "reading" });
}
