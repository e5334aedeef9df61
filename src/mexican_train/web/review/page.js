/** Reviewing a table's finished rounds, or a saved record, and stepping through a round with all hands open. */

import { Board, roundAt } from "../board/board.js";
import { dealInWords, inText, runInWords } from "../board/sentences.js";
import { tokensFor } from "../lib/access-tokens.js";
import { api, ownProblem, problemOf } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { roomFor, shortName } from "../lib/names.js";
import { playerAt, playerName, withYou } from "../lib/players.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { playsIn, range } from "../lib/tiles.js";
import { card, errorLine, iconButton, link, note, row, select, typedIn } from "../ui/controls.js";
import { seatShape } from "../ui/icons.js";
import { Name } from "../ui/name.js";
import { Page } from "../ui/page.js";
import { tileRow } from "../ui/tile.js";
import { CoachNotes } from "./notes.js";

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
      const query = round === null ? "" : `?round=${round}`;
      setReplay(await api(`/records/replay${query}`, { body: source, timeout: 30_000 }));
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
    errorLine(problem),
    replay && record
      ? review(replay, record)
      : code && !problem && h("p", { role: "status" }, t("connecting")),
  );
}

/** @param {{replay: Wire.ReplayView, seat: number, step: number, setStep: (step: number) => void}} props */
function Stepper({ replay: { round: whole, frames, players, bots }, seat, step, setStep }) {
  const frame = frames[step];
  const last = frames.length - 1;
  const yard = whole.yard + whole.history.slice(step).filter((event) => event.do === "draw").length;
  const round = roundAt(whole, { ...frame, step, yard, hand_sizes: frame.hands.map((hand) => hand.length) });
  const scene = {
    round,
    seats: players.map((name, index) => ({ name, played_by: bots[index], present: true })),
    turn: frame.turn,
    me: null,
    fresh: new Set(playsIn(round.history.slice(-1)).map((play) => play.tile)),
  };
  const hands = players.map((_, index) =>
    h(
      "li",
      { key: index, class: index === frame.turn ? "on-turn" : "" },
      seatShape(index),
      h(Name, { names: players, seat: index, lines: 2 }),
      tileRow(frame.hands[index]),
    ),
  );
  return h(
    "section",
    { class: "replay stack" },
    h("h2", null, t("review.step_through")),
    h(
      "div",
      { class: "replay-controls" },
      iconButton("back", t("review.previous"), () => setStep(step - 1), {
        disabled: step === 0,
        name: "previous",
      }),
      h("input", {
        type: "range",
        min: 0,
        max: last,
        value: step,
        "aria-label": t("review.step_through"),
        onInput: (/** @type {Event} */ event) => setStep(Number(typedIn(event))),
      }),
      iconButton("next", t("review.next"), () => setStep(step + 1), {
        disabled: step === last,
        name: "next",
      }),
      h(
        "p",
        { role: "status" },
        h("strong", null, `${step}/${last}`),
        " ",
        stepInWords(players, round, frames),
      ),
    ),
    h(Board, { scene }),
    h(
      "ul",
      { class: "leftovers" },
      hands[seat],
      hands.filter((_, index) => index !== seat),
    ),
  );
}

/** The last action of `round`, with every tile that it concerns. @param {string[]} names @param {Round} round @param {Wire.FrameView[]} frames */
function stepInWords(names, round, frames) {
  const audience = { names, me: null };
  const step = round.history.length;
  const event = round.history[step - 1];
  if (!event) return dealInWords(audience, round);
  const name = names[event.seat];
  if (event.do === "draw") {
    const [before, after] = [step - 1, step].map((at) => frames[at].hands[event.seat]);
    return t("review.drew", { name, tile: inText(after.find((tile) => !before.includes(tile)) ?? "") });
  }
  if (event.do === "end" && !event.passed) return t("review.stopped", { name });
  const told = runInWords(audience, [event], false);
  return round.gone_out.includes(event.seat) ? `${told} ${t("log.out", { name })}` : told;
}
