/** People come and go: who plays a round, and what a missed one counts as. */

import { useAttempt } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { button, choice, errorLine, form, textField } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { cellAt } from "./entry/score-row.js";
import { currentRound, lastBegun } from "./following.js";
import { MOST_PLAYERS } from "./names.js";
import { write } from "./outbox.js";

/** @typedef {{pad: PadView, round: number, send: import("./commands.js").Send}} Props */

/** @param {Props & {close: () => void}} props */
export function PlayersDialog({ pad, round, send, close }) {
  const { attempt, error } = useAttempt();
  const [name, setName] = useState("");
  const joinsAt = firstRoundToJoin(pad);

  /** @param {string} player @param {number} seat */
  function playerRow(player, seat) {
    const { absent, shown } = cellAt(pad, round, seat);
    // Whoever has a score in this round has played it, and leaves after it.
    const first = shown ? round + 1 : round;
    const later = pad.entries.slice(first).map((entries) => entries[seat]);
    const gone =
      later.length > 1 - Number(Boolean(shown)) &&
      later.every((entry) => entry?.absent) &&
      later.some((_, offset) => !pad.counted.includes(first + offset));
    const remove = () => attempt(() => send("remove", { name: player }).then(close));
    /** @param {boolean} away */
    const setAway = (away) => attempt(() => send("away", { seat, round: first, away }).then(close));
    function toggleSitting() {
      write(pad, round, seat, absent ? { clear: true } : { absent: true }, { shown: "" });
      close();
    }
    return h(
      "li",
      { key: seat, "data-player": seat },
      h("bdi", { id: `player-${seat}` }, player),
      h(
        "div",
        { class: "row", role: "group", "aria-labelledby": `player-${seat}` },
        !(gone && absent) &&
          button(absent ? t("pad.plays") : t("pad.sits_out"), toggleSitting, { name: "sit-out" }),
        gone && button(t("pad.comes_back"), () => setAway(false), { name: "come-back" }),
        later.includes(null) &&
          button(shown ? t("pad.leaves_after") : t("pad.leaves"), () => setAway(true), { name: "leave" }),
        pad.can_remove_last &&
          seat === pad.names.length - 1 &&
          button(t("pad.remove"), remove, { icon: "undo", name: "remove-player" }),
      ),
    );
  }

  return h(
    Dialog,
    { title: t("pad.players.title", { round: round + 1 }), close },
    errorLine(error),
    pad.names.length < MOST_PLAYERS &&
      form(
        () => attempt(() => send("players", { name, round: joinsAt }).then(close)),
        h(
          "div",
          { class: "inline-field" },
          textField(t("pad.latecomer", { round: joinsAt + 1 }), name, setName, {
            required: true,
            autocapitalize: "words",
          }),
          button(t("pad.add"), null, { icon: "plus", name: "add-player" }),
        ),
      ),
    h("ul", { class: "pad-players" }, pad.names.map(playerRow)),
    h(MissedChoice, { pad, send }),
  );
}

/** The round in play, whichever is on show, and never an old one that still lacks a score. @param {PadView} pad */
function firstRoundToJoin(pad) {
  return Math.max(currentRound(pad), lastBegun(pad));
}

/** @param {Omit<Props, "round">} props */
export function MissedChoice({ pad, send }) {
  const { attempt, error } = useAttempt();
  return [
    choice({
      name: "missed",
      label: t("pad.missed"),
      value: pad.missed,
      options: ["average", "worst", "unranked"].map((missed) => [missed, t(`pad.missed.${missed}`)]),
      change: (missed) => attempt(() => send("missed", { missed, replaces: pad.missed })),
      look: "sentences",
    }),
    errorLine(error),
  ];
}
