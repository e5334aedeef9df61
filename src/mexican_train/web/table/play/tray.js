/** What lies under the board: the hand or its cover, the rack's tools, the coach and the one main action. */

import { t } from "../../lib/i18n.js";
import { h, useRef } from "../../lib/preact.js";
import { playsIn } from "../../lib/tiles.js";
import { button, link } from "../../ui/controls.js";
import { isSecondTap } from "../../ui/taps.js";
import { Hand } from "../hand/rack.js";
import { HandOver } from "./hand-over.js";

/** @typedef {import("../session.js").Session} Session */

/** @typedef {{session: Session, round: Round, player: import("../hand/player.js").Player}} Props */

/** @param {Props & {handOver: import("./game.js").HandOverState}} props */
export function HandTray({ session, round, player, handOver }) {
  const drawn = useDrawnTiles(session.view, round);
  if (handOver.covered) return h(HandOver, { session, reveal: handOver.reveal, takeBack: player.takeBack });
  if (session.view.seat === null) return null;
  return [
    h(Toolbar, { session, player, hide: handOver.shared ? handOver.hide : null }),
    h(Hand, { player, trains: round.trains.length, drawn }),
  ];
}

/** @param {Props & {boardWanted: boolean, wantBoard: (wanted: boolean) => void}} props */
export function BetweenRounds({ session, round, player, boardWanted, wantBoard }) {
  const { view } = session;
  const deal = () => player.feedback.trying(() => session.send("deal", { round: round.index + 1 }));
  return h(
    "div",
    { class: "toolbar between-rounds" },
    button(t(boardWanted ? "scores" : "round.see_board"), () => wantBoard(!boardWanted), {
      icon: boardWanted ? "scores" : "eye",
      kind: "tool",
    }),
    view.coach && link(t("review"), `/t/${session.code}/review`, { icon: "search", kind: "tool" }),
    session.ownSeats.size > 0 &&
      !view.finished &&
      button(t("round.deal_next", { round: round.index + 2 }), deal, {
        kind: "primary",
        icon: "play",
        name: "deal",
      }),
  );
}

/** The tiles that the player drew since they last laid one. @param {TableView} view @param {Round} round */
function useDrawnTiles({ hand = [], seat }, round) {
  const memory = useRef({ hand, drawn: /** @type {string[]} */ ([]) });
  const gained = hand.filter((tile) => !memory.current.hand.includes(tile));
  const lastOwn = round.history.filter((event) => event.seat === seat && event.do !== "end").pop();
  memory.current = { hand, drawn: lastOwn?.do === "draw" ? [...memory.current.drawn, ...gained] : [] };
  return memory.current.drawn;
}

/** @typedef {{session: Session, player: import("../hand/player.js").Player, hide: (() => void) | null}} ToolProps */

/** @param {string} name @param {import("../../ui/icons.js").IconName} icon @param {() => unknown} action @param {boolean} [disabled] */
function tool(name, icon, action, disabled = false) {
  return h("span", { key: name }, button(t(`tool.${name}`), action, { icon, kind: "tool", disabled, name }));
}

/** @param {ToolProps} props */
function Toolbar(props) {
  const { player } = props;
  if (!player.sorting) return h("div", { class: "toolbar" }, playTools(props), mainAction(props));
  const done = button(t("sort.done"), () => player.sort(false), {
    kind: "main",
    icon: "check",
    name: "sorted",
  });
  return h("div", { class: "toolbar" }, sortTools(player), done);
}

/** The tools that move the selected tile within the rack. @param {ToolProps["player"]} player */
function sortTools({ rack, finger, opening: { draft }, reorder }) {
  const tile = finger.tile ?? "";
  const tiles = rack.tiles();
  const place = tiles.indexOf(tile);
  return [
    tool("left", "back", () => reorder(tile, place - 1), place < 1),
    tool("right", "next", () => reorder(tile, place + 1), place < 0 || place === tiles.length - 1),
    // A tile of the opening must face the one before it.
    tool("flip", "flip", () => rack.toggle("flipped", tile), place < (draft?.plays.length ?? 0)),
    tool("group", "group", () => rack.toggle("groupStarts", tile), place < 1),
  ];
}

/** @param {ToolProps} props */
function playTools({ session: { view }, player, hide }) {
  const tiles = view.hand?.length ?? 0;
  return [
    view.coach && tiles > 0 && tool("arrange", "wand", player.coach.arrange),
    view.coach && playsIn(view.legal ?? []).length > 0 && tool("hint", "hint", player.coach.hint),
    tiles > 0 && handTool(player),
    view.can_take_back &&
      (view.alone || view.legal?.[0]?.do === "draw") &&
      tool("take-back", "undo", player.takeBack),
    hide && tool("hide", "eye", hide),
  ];
}

/** Remove, Undo and Sort share one place, so that the tools fit one row of a phone. @param {ToolProps["player"]} player */
function handTool({ opening: { draft }, finger, undraft, sort }) {
  const drafted = draft?.plays.map(({ tile }) => tile) ?? [];
  const picked = drafted.indexOf(finger.tile ?? "");
  if (picked >= 0) return tool("remove", "close", () => undraft(picked));
  if (drafted.length && !finger.tile) return tool("undo", "undo", () => undraft(drafted.length - 1));
  return tool("sort", "sort", () => sort(true));
}

/** @param {ToolProps} props */
function mainAction({ session, player }) {
  const { view } = session;
  const { draft } = player.opening;
  const [first] = view.legal ?? [];
  if (view.seat !== null && view.seats[view.seat].stand_in) {
    return button(t("seat.return"), () => player.feedback.trying(() => session.send("return")), {
      kind: "primary",
      name: "return",
    });
  }
  if (first?.do === "draw")
    return button(t("play.draw"), () => player.act(first), { kind: "primary", icon: "plus", name: "draw" });
  if (view.can_take_back && !view.alone)
    return button(t("take_back"), player.takeBack, { kind: "main", icon: "undo", name: "take-back" });
  if (!draft || !(draft.plays.length || draft.batch.length)) return skipButton(session);
  if (!first && view.alone) return skipButton(session);
  // While more tiles fit, stopping is a choice, and the button does not invite it.
  const couldGoOn = Boolean(first) && draft.follows.length > 0;
  const key = couldGoOn ? "play.stop_opening" : first ? "play.lay_opening" : "play.opening_ready";
  return button(t(key, { count: draft.plays.length }), player.layOpening, {
    kind: couldGoOn ? "main" : "primary",
    disabled: !first || !draft.batch.length,
    name: "lay-opening",
  });
}

/** Whether the bots' pauses can be skipped. Not on a shared device, where one person would decide for all. @param {Session} session */
function canSkip({ view, ownSeats }) {
  return Boolean(view.can_skip) && ownSeats.size === 1 && view.pace !== "instant" && !view.guided;
}

/** If the request is lost, the table only goes on at its pace. @param {Session} session */
function skip({ send }) {
  send("skip").catch(() => {});
}

/** @param {Session} session */
function skipButton(session) {
  return (
    canSkip(session) && button(t("skip"), () => skip(session), { icon: "skip", kind: "main", name: "skip" })
  );
}

/** For someone alone with bots, a tap on the bare table also skips their pauses. @param {Session} session */
export function skipOnTap(session) {
  return (/** @type {MouseEvent} */ { target }) => {
    const bare =
      target instanceof Element &&
      target.closest(".board") &&
      !target.closest("button, .rows .laid, .fold, dialog");
    // When a turn ends, the board takes the place of its button, so a double tap must not skip.
    if (bare && !isSecondTap() && session.view.alone && canSkip(session)) skip(session);
  };
}
