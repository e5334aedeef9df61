/** Stepping through a round with all hands open. */

import { Board } from "../board/board.js";
import { dealInWords, inText, runInWords } from "../board/sentences.js";
import { t } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { playsIn } from "../lib/tiles.js";
import { iconButton, typedIn } from "../ui/controls.js";
import { seatShape } from "../ui/face.js";
import { Name } from "../ui/name.js";
import { tileRow } from "../ui/tile.js";

/** @param {{replay: Wire.ReplayView, seat: number, step: number, setStep: (step: number) => void}} props */
export function Stepper({ replay: { round: whole, frames, players, bots }, seat, step, setStep }) {
  const frame = frames[step];
  const last = frames.length - 1;
  const round = {
    ...whole,
    to_cover: frame.to_cover,
    waiting: frame.waiting,
    gone_out: frame.gone_out,
    history: whole.history.slice(0, step),
    yard: whole.yard + whole.history.slice(step).filter((event) => event.do === "draw").length,
    hand_sizes: frame.hands.map((hand) => hand.length),
    trains: frame.trains.map(({ length, ends, marked }, index) => ({
      owner: whole.trains[index].owner,
      tiles: whole.trains[index].tiles.slice(0, length),
      ends,
      marked,
    })),
  };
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
