/** Presets and bots' levels as a player sees them: a preset by what it does, and a level by its place on a scale. */

import { t } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { choice } from "../ui/controls.js";

/** Weakest first. A server may lack the last, and the others keep their numbers. */
const SCALE = ["easy", "casual", "steady", "medium", "hard"];

/** "level 2 of 5", for use inside a sentence. @param {string} level */
export function levelName(level) {
  const number = SCALE.indexOf(level) + 1;
  return number ? t("level", { number, count: SCALE.length }) : t("level.random");
}

/** @param {string} label @param {string[]} levels @param {string} value @param {(level: string) => void} change */
export function levelChoice(label, levels, value, change) {
  /** @param {string} level */
  function step(level) {
    const number = SCALE.indexOf(level) + 1;
    return [
      h("i", { style: { "--share": `${number / SCALE.length}` } }),
      h("b", { "aria-hidden": "true" }, number),
      h("span", { class: "unseen" }, levelName(level)),
    ];
  }
  return h(
    "div",
    { class: "level-scale" },
    choice({ name: "level", label, value, options: levels.map((level) => [level, step(level)]), change }),
    h("p", { class: "note" }, h("span", null, t("level.easiest")), h("span", null, t("level.hardest"))),
  );
}

/** Each with its description, so that they can be compared at a glance. @param {ServerInfo} info @returns {[string, Children][]} */
export function presetOptions({ presets }) {
  return Object.keys(presets).map((name) => [
    name,
    [h("strong", null, t(`preset.${name}`)), " ", h("small", null, t(`preset.${name}.text`))],
  ]);
}
