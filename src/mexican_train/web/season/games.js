/** A season's games, and adding more. */

import { href } from "../lib/address.js";
import { ownProblem, Refused } from "../lib/api.js";
import { readCode } from "../lib/code.js";
import { useAttempt, useRefreshing } from "../lib/hooks.js";
import { dateOf, listOf, t } from "../lib/i18n.js";
import { addToSeason, myGames, mySeasons } from "../lib/my-games.js";
import { h, useState } from "../lib/preact.js";
import {
  button,
  errorLine,
  form,
  iconButton,
  inlineField,
  note,
  row,
  textField,
  toggle,
} from "../ui/controls.js";
import { Confirm, Dialog, dialogButton } from "../ui/dialog.js";
import { gameLabel, label, listedGame, resultLine, shortNames } from "../ui/game-label.js";
import { byPlace } from "../ui/scores.js";
import { ImportDialog, PaperDialog } from "./importing.js";

/** @typedef {import("./page.js").Session} Session */

export const GAMES_A_PAGE = 10;
const MOST_NAMES = 10;
const PATHS = { table: "t", pad: "pad", night: "night", paper: "" };

/** @param {{session: Session}} props */
export function SeasonGames({ session }) {
  const { season, skip, skipTo } = session;
  const [removing, setRemoving] = useState(/** @type {Wire.SeasonGame | null} */ (null));

  /** @param {(props: {session: Session, close: () => void}) => Children} Content */
  const dialog = (Content) => (/** @type {() => void} */ close) => h(Content, { session, close });

  /** @param {Wire.SeasonGame} game */
  function gameRow(game) {
    const { id, code, kind } = game;
    const path = `/${PATHS[kind]}/${code}`;
    const names = game.scores.map(({ name }) => name);
    const large = game.rounds > 0 && game.scores.length > MOST_NAMES;
    return listedGame(
      id,
      code
        ? h("a", { class: "big-link small", href: href(path), "data-meaning": code }, labelOf(game))
        : h("p", { class: "big-link small" }, labelOf(game)),
      season.keeper &&
        iconButton("close", t("season.remove.named", { what: described(game) }), () => setRemoving(game), {
          name: "remove",
        }),
      large &&
        h(
          "details",
          { class: "all-results" },
          h("summary", null, t("season.show_all", { count: game.scores.length })),
          resultLine(named(game.scores, names)),
        ),
    );
  }

  return h(
    "section",
    { class: "stack season-games no-print" },
    h("h2", null, t("season.games", { count: season.count })),
    season.keeper &&
      row(
        dialogButton(t("season.add"), { icon: "plus", kind: "primary", name: "add-game" }, dialog(AddGames)),
        dialogButton(t("import.title"), { icon: "scores", name: "import-results" }, dialog(ImportDialog)),
        dialogButton(t("season.paper"), { icon: "pencil", name: "paper-game" }, dialog(PaperDialog)),
      ),
    season.games.map(gameRow),
    row(
      skip > 0 && button(t("owner.newer"), () => skipTo(skip - GAMES_A_PAGE)),
      skip + GAMES_A_PAGE < season.count && button(t("owner.older"), () => skipTo(skip + GAMES_A_PAGE)),
    ),
    removing && h(RemoveGame, { session, game: removing, close: () => setRemoving(null) }),
  );
}

/** @param {{session: Session, game: Wire.SeasonGame, close: () => void}} props */
function RemoveGame({ session, game, close }) {
  const [wholeBatch, setWholeBatch] = useState(false);
  const what = described(game);
  const warning = game.deleted ? "season.remove.for_good" : "season.remove.sure";
  return h(Confirm, {
    title: t("season.remove"),
    text: [
      t(game.kind === "paper" ? "season.remove.paper" : warning, { what }),
      game.batch !== null && toggle(t("season.remove.batch"), wholeBatch, setWholeBatch),
    ],
    act: () => session.send("remove", { id: game.id, whole_batch: wholeBatch }),
    close,
  });
}

/** @param {Wire.SeasonGame} game */
function described(game) {
  return `${titleOf(game)}, ${dateOf(game.began)}`;
}

/** @param {Wire.SeasonGame} game */
function titleOf({ access, scores, title }) {
  if (access === "shut") return t("season.game.private");
  const names = scores.filter(({ place }) => place === 1).map(({ name }) => name);
  const all = scores.map(({ name }) => name);
  const who = names.length
    ? t("season.game.won", { names: few(names), count: names.length })
    : listOf(few(all.length > MOST_NAMES ? all : shortNames(all)));
  return [title, who].filter(Boolean).join(": ");
}

/** @param {string[]} names */
function few(names) {
  return names.length > MOST_NAMES
    ? [...names.slice(0, 3), t("season.others", { count: names.length - 3 })]
    : names;
}

/** A large game shows only its first places. @param {Wire.SeasonGame} game */
function labelOf(game) {
  const { kind, access, finished, rounds } = game;
  if (access === "shut") return label("away", titleOf(game), [t("season.game.shut")]);
  const large = game.scores.length > MOST_NAMES;
  const scores = large ? byPlace(game.scores).slice(0, 3) : game.scores;
  return label(
    kind === "night" ? "people" : kind !== "table" ? "pencil" : finished ? "flag" : "tile",
    titleOf(game),
    [
      dateOf(game.began),
      large && t("season.game.people", { count: game.scores.length }),
      finished ? t("season.game.rounds", { count: rounds }) : t("season.game.unfinished"),
      access === "private" && t("season.game.private"),
      kind === "paper" && t(game.batch === null ? "season.game.paper" : "season.game.imported"),
      game.deleted && t(game.awaited ? "season.game.awaited" : "season.game.deleted"),
    ],
    rounds > 0 && resultLine(named(scores, shortNames(scores.map(({ name }) => name)))),
  );
}

/** @param {Wire.SeasonScore[]} scores @param {string[]} names */
function named(scores, names) {
  return scores.map((score, seat) => {
    const remark = score.holder !== "person" && t(`season.seat.${score.holder}`);
    return { ...score, name: remark ? `${names[seat]} (${remark})` : names[seat] };
  });
}

/** @param {{session: Session, close: () => void}} props */
function AddGames({ session: { season, token = "", refresh }, close }) {
  const [typed, setTyped] = useState("");
  const [shown, show] = useState(GAMES_A_PAGE);
  const [byCode, noteByCode] = useState("");
  const { attempt, error } = useAttempt();
  const link = { code: season.code, token };

  async function load() {
    const games = (await myGames()).filter(({ kind }) => kind !== "season");
    const codes = games.slice(0, shown).map(({ code }) => code);
    return { games, present: (await mySeasons([season.code], codes))[0]?.has ?? [] };
  }
  const own = useRefreshing(load, shown);

  /** @param {string} code */
  async function add(code) {
    await addToSeason(link, code);
    await Promise.all([own.refresh(), refresh()]);
  }

  async function addTyped() {
    noteByCode("");
    const found = readCode(typed);
    const [code, ...others] = "path" in found ? (found.path.match(/\d{6}/) ?? []) : found.codes;
    if (!code || others.length) throw new Refused(ownProblem(code ? "several_codes" : "no_code"), 0);
    await add(code);
    setTyped("");
    noteByCode(code);
  }

  /** @param {Summary} game */
  function gameButton(game) {
    const present = Boolean(own.answer?.present.includes(game.code));
    const onClick = () => present || attempt(() => add(game.code));
    const marks = { "data-action": "add-this", "data-meaning": game.code, "aria-disabled": present };
    return h(
      "button",
      { key: game.code, type: "button", class: "big-link small", onClick, ...marks },
      gameLabel(game, h("small", { class: "state" }, t(present ? "season.added" : "season.add.tap"))),
    );
  }

  const games = own.answer?.games ?? [];
  return h(
    Dialog,
    { title: t("season.add"), close },
    form(
      () => attempt(addTyped),
      inlineField(
        textField(t("season.add.code"), typed, setTyped, { required: true, inputMode: "numeric" }),
        button(t("season.add.this"), null, { icon: "plus", name: "add-code" }),
      ),
    ),
    h("div", { role: "status" }, byCode && note(t("season.added.code", { code: byCode }))),
    errorLine(error ?? (own.error && t("games.not_loaded", { why: own.error }))),
    games.slice(0, shown).map(gameButton),
    games.length > shown && button(t("owner.older"), () => show(shown + GAMES_A_PAGE)),
  );
}
