/**
 * Choosing how to play: the bots' level, a preset or a saved mix, then each house rule as a plain question with
 * an example. The result can be named, saved and shared.
 */

import { t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { range, tileOf } from "../lib/tiles.js";
import { button, choice, disclosure, note, row, stack, stepper, textField } from "../ui/controls.js";
import { Dialog, useConfirm } from "../ui/dialog.js";
import { ShareLink } from "../ui/share.js";
import { namedTile, Tile, tileName } from "../ui/tile.js";
import {
  changed,
  engineOrder,
  orderName,
  presetOf,
  sameMix,
  standardOrders,
  tilesInSet,
  usualMix,
  withPreset,
} from "./mix.js";
import {
  LONGEST_NAME,
  MOST_ENGINES,
  queryFor,
  sameName,
  savedMixes,
  savedName,
  saveMix,
} from "./saved-rules.js";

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

/** Weakest first. A server may lack the last, and the others keep their numbers. */
const SCALE = ["easy", "casual", "steady", "medium", "hard"];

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
    disclosure(
      t("form.more"),
      stack(
        [...everyOption]
          .filter((option) => !first.includes(option))
          .map((option) => question(asking, option)),
      ),
    ),
    h(SaveAndShare, { info, mix, name }),
  );
}

/**
 * With `sizeIsSet`, the form has its own questions for the set, the hand and the rounds.
 * @param {{info: ServerInfo, mix: Mix, setMix: (mix: Mix) => void, name?: string, sizeIsSet?: boolean}} props
 */
export function MixChoice({ info, mix, setMix, name: linkedName, sizeIsSet = false }) {
  // A saved mix may equal a preset, so what was tapped decides which of the two is marked.
  const [tapped, setTapped] = useState("");
  const played = presetOf(info, mix);
  const preset = played && (sizeIsSet || sameMix(info.presets[played], mix)) ? played : undefined;
  const savedAs = tapped === preset ? undefined : savedName(info, mix);
  const saved = savedMixes(info);
  const options = presetOptions(info);
  for (const { name } of saved) options.push([`saved ${name}`, h("strong", null, name)]);

  /** @param {string} value */
  function choose(value) {
    setTapped(value);
    // The set, hand and rounds stay if they were chosen in the form, and are reset if they came with a named mix.
    const sized = sizeIsSet && !savedAs && !linkedName ? mix : usualMix(info);
    setMix(saved.find(({ name }) => value === `saved ${name}`)?.mix ?? withPreset(info, sized, value));
  }

  const value = savedAs ? `saved ${savedAs}` : (preset ?? "");
  return h(
    "div",
    { class: "question mixes stack" },
    choice({ name: "preset", label: t("rules"), value, options, change: choose, look: "sentences" }),
    linkedName && !savedAs && h("strong", null, t("rules.named", { name: linkedName })),
    savedAs ? note(t("mix.kept.text")) : !preset && note(t("mix.own.text")),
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

/** @typedef {(changes: Partial<Mix>) => void} Change */
/** @typedef {{info: ServerInfo, mix: Mix, players: number, change: Change}} Asking */

/** @param {Asking} asking @param {import("./mix.js").Option} option */
export function question(asking, option) {
  const { info, mix, players, change } = asking;
  if (option === "engines") return mix.engine !== "highest" && h(EnginesQuestion, { key: option, ...asking });
  if (option === "rounds") {
    const most = engineOrder(mix).length;
    return stepper(t("rule.rounds"), mix.rounds ?? most, [1, most], (rounds) => change({ rounds }));
  }
  if (option === "hand") {
    const usual = info.hands[mix.set][players];
    return asked(
      option,
      stepper(t("rule.hand"), mix.hand ?? usual, [1, Math.floor(tilesInSet(mix.set) / players)], (hand) =>
        change({ hand: hand === usual ? null : hand }),
      ),
      note(t("rule.hand.usual", { count: usual, players })),
    );
  }
  return asked(
    option,
    choice({
      name: option,
      label: t(`rule.${option}`),
      value: mix[option],
      options: info.choices[option].map((value) => [value, t(`rule.${option}.${value}`)]),
      change: (value) => change({ [option]: value }),
      look: "sentences",
    }),
    example(withTiles(t(`example.${option}.${mix[option]}`))),
  );
}

/** @param {Asking} asking */
function EnginesQuestion({ mix, change }) {
  // An order of one's own starts empty, and stays one's own while it passes through a standard order.
  const [tapped, setTapped] = useState(/** @type {{numbers: number[], over: string} | null} */ (null));
  const order = engineOrder(mix);
  const tapping = tapped?.over === `${order}`;
  const engines = tapping ? tapped.numbers : order;
  const chosen = (!tapping && orderName(mix)) || "own";

  /** @param {number[]} numbers */
  function tap(numbers) {
    setTapped({ numbers, over: `${numbers.length ? numbers : standardOrders(mix.set).down}` });
    change({ engines: numbers.length ? numbers : null, rounds: null });
  }

  /** @param {"down" | "up" | "both" | "own"} name */
  function choose(name) {
    if (name === "own") return tap([]);
    setTapped(null);
    change({ engines: standardOrders(mix.set)[name], rounds: null });
  }

  const answers = /** @type {const} */ (["down", "up", "both", "own"]);
  const tiles = engines.map((number) =>
    h(Tile, { numbers: [number, number], label: tileName(tileOf(number, number)) }),
  );
  return asked(
    "engines",
    choice({
      name: "engines",
      label: t("rule.engines"),
      value: chosen,
      options: answers.map((name) => [name, t(`rule.engines.${name}`)]),
      change: choose,
      look: "sentences",
    }),
    chosen === "own" &&
      h(
        "div",
        { class: "engine-keys" },
        range(mix.set + 1).map((number) =>
          button(number, () => tap([...engines, number]), { disabled: engines.length >= MOST_ENGINES }),
        ),
        button(t("rule.engines.remove"), () => tap(engines.slice(0, -1)), {
          icon: "undo",
          disabled: !engines.length,
        }),
      ),
    example(engines.length ? tiles : t("rule.engines.how")),
  );
}

/** @param {string} option @param {Children[]} children */
function asked(option, ...children) {
  return h("div", { key: option, class: "question stack" }, ...children);
}

/** @param {Children} children */
function example(children) {
  return h("p", { class: "example felt", "aria-live": "polite" }, children);
}

/** In an example's text, [6-5] is drawn as that tile. @param {string} text */
function withTiles(text) {
  return text.split(/\[(\d+-\d+)\]/).map((part, index) => (index % 2 ? namedTile(part) : part));
}

/** @typedef {{info: ServerInfo, mix: Mix, name?: string}} Props `name` came with a link. */

/** @param {Props} props */
export function SaveAndShare({ info, mix, name }) {
  const [dialog, setDialog] = useState("");
  const { confirm, confirmation } = useConfirm();
  const close = () => setDialog("");
  const saved = savedName(info, mix);
  return [
    row(
      saved
        ? button(
            t("mix.forget"),
            () =>
              confirm({
                title: t("mix.forget"),
                text: t("mix.forget.text", { name: saved }),
                act: () => saveMix(saved, null),
              }),
            { icon: "trash", name: "forget-rules" },
          )
        : button(t("mix.keep"), () => setDialog("keep"), { icon: "pencil", name: "keep-rules" }),
      button(t("mix.share"), () => setDialog("share"), { icon: "share", name: "share-rules" }),
    ),
    confirmation,
    dialog === "keep" && h(SaveDialog, { info, mix, name, close }),
    dialog === "share" &&
      h(
        Dialog,
        { title: t("mix.share"), close },
        h(ShareLink, { path: `/rules${queryFor(info, mix, { name: saved ?? name })}` }),
      ),
  ];
}

/** This dialog opens inside a table's form. Forms cannot nest, so it handles Enter itself. @param {Props & {close: () => void}} props */
function SaveDialog({ info, mix, name = "", close }) {
  const [typed, setTyped] = useState(name);
  const tidy = typed.trim().replace(/\s+/g, " ");
  const taken = savedMixes(info).find((saved) => sameName(saved.name, tidy));

  function keep() {
    if (!tidy) return;
    saveMix(tidy, mix);
    close();
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    keep();
  }

  return h(
    Dialog,
    { title: t("mix.keep"), close },
    textField(t("mix.name"), typed, setTyped, { autofocus: true, maxLength: LONGEST_NAME, onKeyDown }),
    h("div", { role: "status" }, taken && note(t("mix.replaces", { name: taken.name }))),
    button(t(taken ? "mix.replace" : "save"), keep, { kind: "primary", disabled: !tidy, name: "save-rules" }),
  );
}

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
