/** The rules, illustrated with the game's own tiles: for one table, and on a page where they can be changed and printed. */

import { TrainDrawing } from "../board/drawing.js";
import { inText } from "../board/sentences.js";
import { href } from "../lib/address.js";
import { t } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { server } from "../lib/server.js";
import { halves, tileOf } from "../lib/tiles.js";
import { button, errorLine, link, row, stepper } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { locomotive } from "../ui/icons.js";
import { Page } from "../ui/page.js";
import { namedTile } from "../ui/tile.js";
import { MixChoice, RulesChooser, SaveAndShare } from "./chooser.js";
import { engineOrder, filledIn, mixOf, presetOf, sameMix } from "./mix.js";
import { linkedMix, queryFor, savedName } from "./saved-rules.js";

/** The rules that a part of the sheet speaks of by name. Any other gets its line in "A turn". */
const PLACED = "set engine own_only choice draw opening doubles finish out_on_double double_blank ties".split(
  " ",
);

/** A table's rules, with the way to print them. @param {{rules: Rules, name?: string | null, players?: number}} props */
export function HowToPlay({ rules, name, players = 4 }) {
  const query =
    server &&
    queryFor(server, mixOf(rules, rules.hand === server.hands[rules.set][players]), {
      name: name ?? undefined,
      players,
    });
  return [
    name && h("p", null, h("strong", null, t("rules.named", { name }))),
    query && link(t("mix.page"), `/rules${query}`, { icon: "print" }),
    h(RuleSheet, { rules }),
  ];
}

/** @param {{rules: Rules}} props */
function RuleSheet({ rules }) {
  const engines = engineOrder(rules)
    .slice(0, rules.rounds)
    .map((number) => inText(tileOf(number, number)));
  const engine = tileOf(rules.set, rules.set);
  const first = tileOf(rules.set, 5);
  /** @param {string} option */
  const line = (option) => `how.${option}.${rules[/** @type {keyof Rules} */ (option)]}`;

  /** @param {string[]} tiles In one line from the engine. @param {(number | null)[]} [ends] Whom each is reserved for. */
  function picture(tiles, ends = [null]) {
    const last = tiles[tiles.length - 1];
    const train = {
      tiles: tiles.map((tile, index) => ({ tile, on: tiles[index - 1] ?? engine })),
      ends: ends.map((seat) => ({ on: last, number: halves(last)[1], reserved_for: seat })),
    };
    return h(TrainDrawing, { train, engine });
  }

  /** @param {string} name @param {(string | false)[]} keys @param {Children} [illustration] */
  const part = (name, keys, illustration) =>
    h(
      "section",
      { class: `stack how-${name}` },
      h("h2", null, t(`how.${name}`)),
      keys.map((key) => key && h("p", null, t(key, { ...rules, engines, count: engines.length }))),
      illustration,
    );

  const doubleEnds = rules.doubles === "fork" ? [0, 0] : rules.doubles === "spur" ? [null, 0] : [null];
  const longOpening = rules.opening !== "single";
  const others = Object.keys(server?.choices ?? {}).filter((option) => !PLACED.includes(option));
  return h(
    "div",
    { class: "how stack" },
    part("aim", ["how.aim.text"]),
    part("start", ["how.start.text", rules.engine !== "highest" && "how.engines", line("engine")]),
    part("trains", ["how.trains.text", line("own_only")], picture([first, "5-3"])),
    part(
      "turn",
      ["choice", "draw", ...others].map(line),
      h("p", { class: "figure felt" }, locomotive(), t("how.marker")),
    ),
    part(
      "opening",
      [
        line("opening"),
        longOpening && `how.opening.${rules.choice}`,
        rules.choice === "own-first" && rules.own_only === "never" && "how.opening.mexican",
      ],
      longOpening && picture([first, "5-4", "4-2", "2-1"]),
    ),
    part(
      "doubles",
      ["how.doubles.again", longOpening && "how.doubles.opening", line("doubles"), ...coverLines(rules)],
      picture([first, "5-5"], doubleEnds),
    ),
    part(
      "score",
      [
        line("finish"),
        line("out_on_double"),
        "how.score.blocked",
        "how.score.pips",
        rules.double_blank > 0 && "how.score.blank",
        line("ties"),
      ],
      h("p", { class: "figure felt" }, namedTile("6-3"), "+", namedTile("4-1"), "= 14"),
    ),
    part("screen", ["how.screen.tap", "how.screen.rack", "how.screen.marks", "how.screen.keys"]),
  );
}

/** @param {Rules} rules */
function coverLines({ doubles, draw, own_only, finish }) {
  if (!doubles.startsWith("cover")) return [];
  return [
    `how.cover.${draw}`,
    "how.cover.order",
    own_only === "first-turn" ? "how.cover.after_first_turns" : "how.cover.first_turn",
    finish === "lap" && "how.cover.until_out",
  ];
}

export function RulesPage() {
  return h(Page, { title: t("how") }, server && h(Rulebook, { info: server }));
}

/** @param {{info: ServerInfo}} props */
function Rulebook({ info }) {
  const [linked] = useState(() => linkedMix(info));
  const [mix, setMix] = useState(linked.mix);
  const [players, setPlayers] = useState(linked.players);
  const [changing, setChanging] = useState(false);
  const asLinked = sameMix(mix, linked.mix);
  const name = (asLinked && linked.name) || savedName(info, mix);
  const preset = presetOf(info, mix);
  const query = queryFor(info, mix, { name, players });
  const untouched = asLinked && players === linked.players;
  useEffect(() => {
    if (!untouched || (location.search && !linked.damaged))
      history.replaceState(null, "", href(`/rules${query}`));
  }, [query]);

  return [
    h(
      "div",
      { class: "stack no-print" },
      linked.damaged && untouched && errorLine(t("mix.damaged")),
      !changing && h(MixChoice, { info, mix, setMix }),
      stepper(t("how.players"), players, [2, 10], setPlayers),
      row(
        link(t("mix.play"), `/new${query}`, { icon: "play", kind: "primary" }),
        button(t("mix.change"), () => setChanging(true), { icon: "settings", name: "change-rules" }),
        button(t("mix.print"), () => print(), { icon: "print", name: "print" }),
      ),
      h(SaveAndShare, { info, mix, name }),
    ),
    h(
      "header",
      { class: "rules-title" },
      h("h2", null, name ?? (preset ? t(`preset.${preset}`) : t("mix.own"))),
      h("p", { class: "note" }, t("app.name"), " · ", t("how.for_players", { count: players })),
    ),
    h(RuleSheet, { rules: filledIn(info, mix, players) }),
    changing &&
      h(
        Dialog,
        { title: t("mix.change"), close: () => setChanging(false) },
        h(RulesChooser, { info, mix, setMix, players }),
        button(t("close"), () => setChanging(false), { kind: "primary" }),
      ),
  ];
}
