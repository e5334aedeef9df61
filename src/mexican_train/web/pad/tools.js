/** Managing a pad: sharing, exporting, ending early, and players who are renamed, join or leave. */

import { saveTokens } from "../lib/access-tokens.js";
import { POCKET } from "../lib/address.js";
import { api } from "../lib/api.js";
import { useAttempt } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { go } from "../lib/router.js";
import {
  button,
  choice,
  csvLink,
  errorLine,
  form,
  inlineField,
  link,
  row,
  textField,
} from "../ui/controls.js";
import { confirmButton, Dialog, dialogButton, NameDialog } from "../ui/dialog.js";
import { pictureButton } from "../ui/picture.js";
import { placings } from "../ui/scores.js";
import { shareButton } from "../ui/share.js";
import { needsServer } from "../ui/status.js";
import { currentRound, lastBegun, uncountedRounds } from "./current-round.js";
import { padDate } from "./details.js";
import { MOST_PLAYERS } from "./new-pad.js";
import { cellAt, pendingFor, write } from "./outbox.js";

/** @typedef {import("./commands.js").Send} Send */

/** @param {{pad: PadView, token: string | undefined, send: Send}} props */
export function PadTools({ pad, token, send }) {
  const { code, totals } = pad;
  const { attempt, error } = useAttempt();
  const count = pendingFor(pad).length;
  const warnings = [...uncountedRounds(pad, true), ...(count ? [t("pad.end.unsent", { count })] : [])];
  const text = [...warnings, t("pad.end.sure")].join(" ");
  const ending = { title: t("menu.end"), text, act: () => send("end", { replaces: totals }) };
  const links = { watch: { path: `/pad/${code}`, code }, write: { path: `/pad/${code}#token=${token}` } };
  const carryOn = () => attempt(() => send("end", { ended: false, replaces: totals }));
  const result = {
    title: pad.title || t(pad.finished ? "match.final" : "scores.standings"),
    subtitle: `${padDate(pad)} · ${t("picture.after", { count: pad.counted.length })}`,
    rows: placings(pad.names, pad),
  };

  return [
    errorLine(error),
    row(
      shareButton({ kind: "pad", links, mayChoose: Boolean(token) }),
      csvLink(`/pads/${code}/scores.csv`),
      button(t("export.print"), () => print(), { icon: "print" }),
      pad.counted.length > 0 && pictureButton(result),
      link(t("tv.open"), `/pad/${code}/tv`, { icon: "tv" }),
      token &&
        !pad.night &&
        dialogButton(t("pad.names"), { icon: "pencil", name: "names" }, (close) =>
          h(Renaming, { names: pad.names, send, close }),
        ),
      token && !pad.finished && confirmButton(ending, { icon: "flag", name: "end" }),
      token && pad.ended_early && button(t("pad.carry_on"), carryOn, { icon: "play", name: "carry-on" }),
    ),
    POCKET && h("div", { class: "no-print" }, needsServer()),
  ];
}

/** The new pad has the same scorekeepers, and watchers can follow them to it. @param {{pad: PadView, token: string | undefined}} props */
export function PlayAgain({ pad, token }) {
  const { attempt, error } = useAttempt();
  if (!token)
    return pad.rematch && link(t("pad.again.follow"), `/pad/${pad.rematch}`, { kind: "primary big" });
  const again = async () => {
    /** @type {Wire.NextPad} */
    const { code } = await api(`/pads/${pad.code}/rematch`, { body: {}, token });
    saveTokens(code, token);
    go(`/pad/${code}`);
  };
  return [
    button(t(pad.rematch ? "pad.again.follow" : "pad.again"), () => attempt(again), {
      kind: "primary big",
      icon: "play",
      name: "again",
    }),
    errorLine(error),
  ];
}

/** @param {{names: string[], send: Send, close: () => void}} props */
function Renaming({ names, send, close }) {
  const [chosen, choose] = useState(/** @type {{seat: number, replaces: string} | null} */ (null));
  if (chosen) {
    return h(NameDialog, {
      title: t("rename", { name: chosen.replaces }),
      initial: chosen.replaces,
      save: (name) => send("name", { ...chosen, name }),
      close,
    });
  }
  return h(
    Dialog,
    { title: t("pad.names"), close },
    row(names.map((name, seat) => button(name, () => choose({ seat, replaces: name }), { icon: "pencil" }))),
  );
}

/** @typedef {{pad: PadView, round: number, send: Send}} Props */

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
        inlineField(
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
  // The night's ranking has one rule for every table.
  if (pad.night) return null;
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
