/** The rules of one table, illustrated with the game's own tiles. */

import { TrainDrawing } from "../board/drawing.js";
import { inText } from "../board/sentences.js";
import { t } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { server } from "../lib/server.js";
import { halves, tileOf } from "../lib/tiles.js";
import { link } from "../ui/controls.js";
import { locomotive } from "../ui/icons.js";
import { namedTile } from "../ui/tile.js";
import { engineOrder, mixOf } from "./mix.js";
import { queryFor } from "./saved-rules.js";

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
export function RuleSheet({ rules }) {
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
