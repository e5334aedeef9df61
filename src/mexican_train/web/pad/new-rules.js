/** The rules of a new pad. How the tiles are played is the table's own affair, so only scores and deals are asked about. */

import { t } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { question } from "../rules/chooser.js";
import { changed, sameMix, usualMix } from "../rules/mix.js";
import { savedMixes } from "../rules/saved-rules.js";
import { button, choice, row, textField } from "../ui/controls.js";

export const MOST_PLAYERS = 18;
export const MOST_BONUS = 999;

/** @typedef {import("../rules/mix.js").Mix} Mix */
/** @typedef {{mix: Mix, outBonus: number}} PadRules */

const FOLDED = /** @type {const} */ (["hand", "engine", "engines", "double_blank", "ties"]);

/** The server's choices as a pad has them, with its larger sets and tables. @param {ServerInfo} info @returns {ServerInfo} */
export function forPads(info) {
  const set = Object.keys(info.pad_hands).map(Number);
  return { ...info, hands: info.pad_hands, choices: { ...info.choices, set } };
}

/** @param {{info: ServerInfo, rules: PadRules, setRules: (rules: PadRules) => void, players: number}} props */
export function PadRulesChooser({ info, rules, setRules, players }) {
  const { mix, outBonus } = rules;
  /** @param {Partial<Mix>} changes */
  const change = (changes) => setRules({ ...rules, mix: changed(mix, changes) });
  const asking = { info: forPads(info), mix, players, change };
  const unusual = [...FOLDED, /** @type {const} */ ("finish")].filter((it) => mix[it] !== usualMix(info)[it]);
  return h(
    "div",
    { class: "rules-chooser stack" },
    row(
      savedMixes(info).map((saved) =>
        button(saved.name, () => setRules({ ...rules, mix: saved.mix }), {
          pressed: sameMix(saved.mix, mix),
          name: "saved-rules",
        }),
      ),
    ),
    question(asking, "set"),
    question(asking, "rounds"),
    outBonusField(outBonus, (bonus) => setRules({ ...rules, outBonus: bonus })),
    h(
      "details",
      null,
      h("summary", null, unusual.length ? t("pad.more.changed", { count: unusual.length }) : t("pad.more")),
      h(
        "div",
        { class: "stack" },
        FOLDED.map((option) => question(asking, option)),
        choice({
          name: "finish",
          label: t("pad.finish"),
          value: mix.finish,
          options: [
            ["at-once", t("pad.finish.one")],
            ["lap", t("pad.finish.several")],
          ],
          change: (finish) => change({ finish }),
          look: "sentences",
        }),
      ),
    ),
  );
}

/** It asks for the points taken off, since a phone's keypad may have no minus. @param {number} bonus @param {(bonus: number) => void} change */
export function outBonusField(bonus, change) {
  return textField(
    t("pad.out_bonus"),
    bonus ? `${-bonus}` : "",
    (text) => change(-Math.abs(Number(text)) || 0),
    {
      type: "number",
      inputMode: "numeric",
      name: "out-bonus",
      placeholder: "0",
      min: -MOST_BONUS,
      max: MOST_BONUS,
    },
  );
}
