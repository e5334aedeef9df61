/** Choosing the rules of a table or a pad: a preset or a kept mix, then the questions. */

import { t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { button, choice, note } from "../ui/controls.js";
import { KeepAndShare } from "./keeping.js";
import { keptAs, keptMixes } from "./kept.js";
import { changed, presetOf, sameMix, usualMix, withPreset } from "./mix.js";
import { question } from "./questions.js";

/** @typedef {import("./mix.js").Mix} Mix */
/** @typedef {import("./mix.js").Option} Option */

/** Those that families differ on most come first, and any other rule follows them. @type {Option[]} */
const ORDER = [
  "draw",
  "finish",
  "rounds",
  "doubles",
  "choice",
  "opening",
  "own_only",
  "out_on_double",
  "engine",
  "engines",
  "set",
  "hand",
];

/**
 * @param {object} props
 * @param {ServerInfo} props.info
 * @param {Mix} props.mix
 * @param {(mix: Mix) => void} props.setMix
 * @param {number} props.players
 * @param {string} [props.name] The name that came with these rules in a link.
 * @param {Option[]} [props.first] The questions that are not folded away.
 */
export function RulesChooser({ info, mix, setMix, players, name, first = ORDER.slice(0, 3) }) {
  const asking = {
    info,
    mix,
    players,
    change: (/** @type {Partial<Mix>} */ changes) => setMix(changed(mix, changes)),
  };
  const everyOption = new Set([...ORDER, .../** @type {Option[]} */ (Object.keys(mix))]);
  return h(
    "div",
    { class: "rules-chooser stack" },
    h(MixChoice, { info, mix, setMix, name, sizeIsSet: true }),
    first.map((option) => question(asking, option)),
    h(
      "details",
      null,
      h("summary", null, t("form.more")),
      h(
        "div",
        { class: "stack" },
        [...everyOption]
          .filter((option) => !first.includes(option))
          .map((option) => question(asking, option)),
      ),
    ),
    h(KeepAndShare, { info, mix, name }),
  );
}

/**
 * With `sizeIsSet`, the form has its own questions for the set, the hand and the rounds.
 * @param {{info: ServerInfo, mix: Mix, setMix: (mix: Mix) => void, name?: string, sizeIsSet?: boolean}} props
 */
export function MixChoice({ info, mix, setMix, name: linkedName, sizeIsSet = false }) {
  // A kept mix may equal a preset, so what was tapped decides which of the two is marked.
  const [tapped, setTapped] = useState("");
  const played = presetOf(info, mix);
  const preset = played && (sizeIsSet || sameMix(info.presets[played], mix)) ? played : undefined;
  const keptName = tapped === preset ? undefined : keptAs(info, mix);
  const kept = keptMixes(info);
  /** @type {[string, string][]} */
  const options = Object.keys(info.presets).map((name) => [name, t(`preset.${name}`)]);
  for (const { name } of kept) options.push([`kept ${name}`, name]);

  /** @param {string} value */
  function choose(value) {
    setTapped(value);
    // A size that came with a named mix leaves with it. One that was set in the form stays.
    const sized = sizeIsSet && !keptName && !linkedName ? mix : usualMix(info);
    setMix(kept.find(({ name }) => value === `kept ${name}`)?.mix ?? withPreset(info, sized, value));
  }

  const value = keptName ? `kept ${keptName}` : (preset ?? "");
  return h(
    "div",
    { class: "question mixes stack" },
    choice({ name: "preset", label: t("rules"), value, options, change: choose }),
    linkedName && !keptName && h("strong", null, t("rules.named", { name: linkedName })),
    note(keptName ? t("mix.kept.text") : preset ? t(`preset.${preset}.text`) : t("mix.own.text")),
  );
}

/** @param {Rules} rules */
export function rulesSummary(rules) {
  const options = /** @type {const} */ (["draw", "finish", "choice", "doubles"]);
  return [
    t("rules.summary", { ...rules }),
    ...options.map((option) => t(`rule.${option}.${rules[option]}`)),
  ].join(" ");
}

/** @param {ServerInfo} info @param {number} players @param {Mix} mix @param {(changes: Partial<Rules>) => void} change */
export function smallTableAdvice({ small_table_advice: advice }, players, mix, change) {
  if (players > 3 || (mix.draw !== "none" && mix.engine !== "search")) return null;
  return h(
    "div",
    { class: "callout" },
    h("p", null, t("form.small_table")),
    button(t("form.small_table.use"), () => change(advice), { name: "advice" }),
  );
}
