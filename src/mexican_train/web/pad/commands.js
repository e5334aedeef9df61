/**
 * Sending a pad's commands, and asking the scorekeeper when the server will not take one as it is. Scores go
 * through outbox.js. Every other command is sent at once.
 */

import { api, commandId, problemOf } from "../lib/api.js";
import { useAttempt } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { button, errorLine, row } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { discard, resendWith, write } from "./outbox.js";

/** @typedef {(path: string, body: object) => Promise<void>} Send */

/** The two answers to a conflict, and what to change in the command to send it anyway. @param {Problem} problem */
function answerTo({ code, details }) {
  const { now, theirs, mine, winners, bonus } = /** @type {Record<string, never>} */ (details);
  if (code === "winner_announced") {
    return { no: t("pad.keep_result"), yes: t("pad.change_result"), changes: { winners } };
  }
  if (code !== "pad_changed") return null;
  const [no, yes] = mine
    ? [t("pad.keep_theirs", { theirs }), t("pad.use_mine", { mine })]
    : [t("cancel"), t("pad.go_ahead")];
  return {
    no,
    yes,
    changes: bonus === undefined ? { replaces: now } : { replaces: now, replaces_bonus: bonus },
  };
}

/** A conflict opens the dialog `clash`, which the caller renders. `send` throws any other refusal. @param {PadView} pad @param {string | undefined} token */
export function useCommands(pad, token) {
  const [asked, ask] = useState(/** @type {{path: string, body: object, problem: Problem} | null} */ (null));
  const { attempt, error } = useAttempt();
  const close = () => ask(null);

  /** @type {Send} */
  async function send(path, fields) {
    const body = { id: commandId(), winners: pad.winners, ...fields };
    try {
      await api(`/pads/${pad.code}/${path}`, { body, token });
      close();
    } catch (refusal) {
      const problem = problemOf(refusal);
      if (!answerTo(problem)) throw refusal;
      ask({ path, body, problem });
    }
  }

  const answer = asked && answerTo(asked.problem);
  const clash =
    answer &&
    h(
      Dialog,
      { title: t("pad.check"), close },
      errorLine(error ?? asked.problem),
      row(
        button(answer.no, close, { name: "keep-theirs" }),
        button(answer.yes, () => attempt(() => send(asked.path, { ...asked.body, ...answer.changes })), {
          name: "use-mine",
        }),
      ),
    );
  return { send, clash };
}

/** @typedef {{score: number, sum?: string, tiles?: string}} Reading */

/**
 * Asks about a score that the server refused. It is not a dialog, so typing can go on around it.
 * @param {{pad: PadView, pending: import("./outbox.js").PendingScore, fix: (round: number, seat: number) => void}} props
 */
export function Question({ pad, pending, fix }) {
  const { body, problem } = pending;
  if (!problem) return null;
  const { round, seat } = body;
  const name = pad.names[seat];
  const {
    readings = [],
    doubt,
    also = [],
  } = /** @type {{readings?: Reading[], doubt?: string, also?: {doubt: string}[]}} */ (problem.details);
  const drop = () => discard(pad.code, pending);
  function reenter() {
    drop();
    fix(round, seat);
  }

  function choices() {
    const answer = problem && answerTo(problem);
    if (answer) {
      return [
        button(answer.no, drop, { name: "keep-theirs" }),
        button(answer.yes, () => resendWith(pad.code, pending, answer.changes), { name: "use-mine" }),
      ];
    }
    const movesFlag = [{ doubt }, ...also].some((it) => it.doubt === "two_out");
    const keep = () => resendWith(pad.code, pending, { confirmed: true });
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
    h("strong", null, pending.shown ? `${cell}: ${pending.shown}` : cell),
    errorLine(problem),
    row(choices()),
  );
}

/**
 * One of the things that a typed score may mean.
 * @param {Reading} reading @param {(writing: import("./outbox.js").Writing, shown: string) => unknown} choose
 */
export function readingButton({ score, sum, tiles }, choose) {
  const worked = sum?.includes("+") ? `${sum} = ${score}` : score;
  const label = tiles ? t("pad.reading.tiles", { tiles, count: score }) : worked;
  return button(label, () => choose(tiles ? { tiles } : { score: sum }, `${score}`), { name: "reading" });
}
