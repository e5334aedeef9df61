/** Reviewing a table's finished rounds, or a saved record. */

import { tokensFor } from "../lib/access-tokens.js";
import { api, explain, ownProblem, problemOf } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { roomFor, shortName } from "../lib/names.js";
import { playerAt, playerName, withYou } from "../lib/players.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { range } from "../lib/tiles.js";
import { card, errorLine, link, note, row, select } from "../ui/controls.js";
import { Page } from "../ui/page.js";
import { CoachNotes } from "./notes.js";
import { Stepper } from "./stepper.js";

const MOST_BYTES = 5_000_000;
/** What the list of players shows of a name on a phone. */
const NAME_LETTERS = 13;

/** @param {{code: string}} props With no code, it offers to open a file. */
export function ReviewPage({ code }) {
  const [record, setRecord] = useState(/** @type {Blob | null} */ (null));
  const [replay, setReplay] = useState(/** @type {Wire.ReplayView | null} */ (null));
  const [seat, setSeat] = useState(/** @type {number | null} */ (null));
  const [seats, setSeats] = useState(/** @type {Seat[] | null} */ (null));
  const [step, setStep] = useState(0);
  const [problem, setProblem] = useState(/** @type {Problem | null} */ (null));

  /** @param {Blob} source @param {number | null} round By default, the last. @param {number} [at] */
  async function show(source, round, at = 0) {
    try {
      setReplay(
        await api(`/records/replay${round === null ? "" : `?round=${round}`}`, {
          body: source,
          timeout: 30_000,
        }),
      );
      setRecord(source);
      setStep(at);
      setProblem(null);
    } catch (error) {
      setProblem(problemOf(error));
    }
  }

  async function openTable() {
    /** @type {TableView} */
    const view = await api(`/tables/${code}`, { token: tokensFor(code).pop() }).catch(() =>
      api(`/tables/${code}`),
    );
    if (!view.coach) return setProblem(ownProblem("coach_off"));
    setSeat(view.seat);
    setSeats(view.seats);
    await show(new Blob([JSON.stringify(await api(`/tables/${code}/record`))]), null);
  }
  useEffect(() => {
    if (code) openTable().catch((error) => setProblem(problemOf(error)));
  }, [code]);

  /** @param {Event} event */
  function openFile(event) {
    const file = /** @type {HTMLInputElement} */ (event.currentTarget).files?.[0];
    if (!file) return;
    setReplay(null);
    setSeat(null);
    if (file.size > MOST_BYTES) setProblem(ownProblem("record_too_large"));
    else show(file, null);
  }

  /** @param {Wire.ReplayView} recorded @param {Blob} source */
  function review(recorded, source) {
    // A record has one name a seat, and its table knows who played each round.
    const players = seats?.map((each) => playerName(playerAt(each, recorded.round.index)));
    const shown = { ...recorded, players: players ?? recorded.players };
    const player = seat ?? Math.max(0, shown.bots.indexOf(null));
    const { index } = shown.round;
    const mine = seats?.findIndex(({ bot, spells }) => !bot && spells.length === 1) ?? null;
    const names = withYou(shown.players, seats ?? undefined, tokensFor(code).length ? mine : null);
    /** @param {number} round @param {number} at */
    async function goTo(round, at) {
      if (round === index) setStep(at);
      else await show(source, round, at);
      document.querySelector(".replay")?.scrollIntoView();
    }
    return [
      h(
        "div",
        { class: "name-fields" },
        select(
          t("scores.round"),
          index,
          range(shown.sheet.length).map((round) => [round, `${round + 1}`]),
          (round) => show(source, round),
        ),
        select(
          t("review.player"),
          player,
          names.map((_, seat) => [seat, shortName(names, seat, roomFor(NAME_LETTERS))]),
          setSeat,
        ),
      ),
      h(CoachNotes, { key: player, record: source, replay: shown, seat: player, goTo }),
      h(Stepper, { replay: shown, seat: player, step, setStep }),
    ];
  }

  return h(
    Page,
    { title: t("review"), wide: true },
    code
      ? row(link(t("review.back"), `/t/${code}`, { icon: "back" }))
      : card(
          t("review.open"),
          note(t("review.open.how")),
          h("input", { type: "file", "aria-label": t("review.open"), onChange: openFile }),
        ),
    errorLine(problem && explain(problem)),
    replay && record
      ? review(replay, record)
      : code && !problem && h("p", { role: "status" }, t("connecting")),
  );
}
