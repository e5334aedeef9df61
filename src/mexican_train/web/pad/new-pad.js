/** Starting a score pad: its names and its rules, with the last pad's as suggestions. The names outlive a reload. */

import { api } from "../lib/api.js";
import { useAttempt, useRequest, useStored } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { myGames, startGame } from "../lib/my-games.js";
import { h, useState } from "../lib/preact.js";
import { server } from "../lib/server.js";
import { remember } from "../lib/storage.js";
import { question } from "../rules/chooser.js";
import { changed, filledIn, mixOf, sameMix, usualMix } from "../rules/mix.js";
import { linkedMix, savedMixes } from "../rules/saved-rules.js";
import {
  button,
  choice,
  disclosure,
  errorLine,
  form,
  note,
  row,
  stack,
  textField,
  toggle,
} from "../ui/controls.js";
import { Page } from "../ui/page.js";

const DRAFT = "new-pad";
/** After a comma, these belong to the name before it: "Smith, Jr." */
const SUFFIX = /^(?:jr|sr|júnior|junior|ii|iii|iv)\.?$/i;

/** @typedef {{names: string[], last: PadView | null}} Recent */

export const MOST_PLAYERS = 18;
export const MOST_BONUS = 999;

/** @typedef {import("../rules/mix.js").Mix} Mix */
/** @typedef {{mix: Mix, outBonus: number}} PadRules */

const FOLDED = /** @type {const} */ (["hand", "engine", "engines", "double_blank", "ties"]);

export function NewPadPage() {
  // The form waits for this, so that nothing in it moves or changes under a finger.
  const { answer, problem } = useRequest(recentPads, []);
  const recent = problem ? { names: [], last: null } : answer;
  return h(Page, { title: t("home.pad") }, server && recent && h(PadForm, { info: forPads(server), recent }));
}

/** Who has played on this device's pads, the latest first, and the latest pad. @returns {Promise<Recent>} */
async function recentPads() {
  const pads = (await myGames()).filter(({ kind }) => kind === "pad");
  const names = [...new Set(pads.flatMap(({ players }) => players.map(({ name }) => name)))];
  return {
    names: names.slice(0, MOST_PLAYERS),
    last: pads.length ? await api(`/pads/${pads[0].code}`) : null,
  };
}

/** @param {ServerInfo} info @param {PadView} pad @returns {PadRules} */
function rulesOf(info, { rules, entries, deals, out_bonus: outBonus }) {
  const players = entries[0].filter((entry) => !entry?.absent).length;
  return { mix: mixOf(rules, deals[0] === info.hands[rules.set][players]), outBonus };
}

/** @param {PadRules} one @param {PadRules} other */
function sameRules(one, other) {
  return one.outBonus === other.outBonus && sameMix(one.mix, other.mix);
}

/** @param {{info: ServerInfo, recent: Recent}} props */
function PadForm({ info, recent }) {
  const [typed, setTyped] = useStored(DRAFT, ["", ""]);
  const usual = { mix: usualMix(info), outBonus: 0 };
  const [link] = useState(() => linkedMix(info));
  // Rules that came in a link were chosen for this game.
  const [lastRules] = useState(() => (recent.last && !link.linked ? rulesOf(info, recent.last) : null));
  const [rules, setRules] = useState(() => lastRules ?? { ...usual, mix: link.mix });
  const { mix, outBonus } = rules;
  const asLastTime = lastRules && !sameRules(lastRules, usual);
  const { attempt, error } = useAttempt();
  const names = namesIn(typed);
  const boxes = typed.at(-1) && typed.length < MOST_PLAYERS ? [...typed, ""] : typed;
  const players = Math.min(Math.max(names.length, 2), MOST_PLAYERS);

  /** @param {number} seat @param {string[]} texts What its box becomes: one box, or several. */
  function put(seat, texts) {
    const next = boxes.flatMap((old, index) => (index === seat ? texts : [old]));
    while (texts.length > 1 && next.at(-1) === "") next.pop();
    setTyped(next);
  }

  /** Names sit in the order in which they are ticked. @param {string} name @param {boolean} plays */
  function tick(name, plays) {
    const others = names.filter((other) => other !== name);
    const next = plays ? [...others, name] : others;
    setTyped([...next, "", ""].slice(0, Math.max(2, next.length)));
  }

  async function create() {
    await startGame("/pads", { names, rules: mix, out_bonus: outBonus }, "pad");
    remember(DRAFT, null);
  }

  /** @param {string} text @param {number} seat */
  function nameBox(text, seat) {
    /** A box of one line would run a pasted column together. @param {ClipboardEvent} event */
    function onPaste(event) {
      const pasted = splitAtBreaks(event.clipboardData?.getData("text") ?? "");
      if (pasted.length < 2) return;
      event.preventDefault();
      put(seat, text.trim() ? [text, ...pasted] : pasted);
    }
    return textField(t("pad.player", { number: seat + 1 }), text, (name) => put(seat, [name]), {
      onKeyDown: toNextBox,
      onPaste,
      enterKeyHint: "next",
      autocapitalize: "words",
    });
  }

  /** @param {string} text @param {number} seat */
  function splitButton(text, seat) {
    const parts = splitAtCommas(text);
    if (parts.length < 2 || !names.includes(text.trim())) return null;
    return button(t("pad.names.split", { text, count: parts.length }), () => put(seat, parts), {
      name: "split",
    });
  }

  return form(
    () => attempt(create),
    link.damaged && errorLine(t("mix.damaged")),
    note(t("pad.names.how")),
    recent.names.length > 0 &&
      h(
        "fieldset",
        { class: "recent-names" },
        h("legend", null, t("pad.recent")),
        h(
          "div",
          null,
          recent.names.map((name) => toggle(name, names.includes(name), (plays) => tick(name, plays))),
        ),
      ),
    h("div", { class: "name-fields" }, boxes.map(nameBox)),
    boxes.map(splitButton),
    h(
      "div",
      { role: "status" },
      names.length === players &&
        h(
          "p",
          { class: "callout" },
          `${t("pad.names.count", { count: players })} ${t("pad.deal", { count: filledIn(info, mix, players).hand })}`,
        ),
    ),
    asLastTime &&
      row(
        button(t("pad.last_rules"), () => setRules(lastRules), {
          name: "last-rules",
          pressed: sameRules(rules, lastRules),
        }),
        button(t("pad.usual_rules"), () => setRules(usual), {
          name: "usual-rules",
          pressed: sameRules(rules, usual),
        }),
      ),
    h(PadRulesChooser, { info, rules, setRules, players }),
    errorLine(error),
    button(t("pad.start"), null, { kind: "primary big", name: "submit" }),
  );
}

/** Enter goes to the next name, rather than starting a pad that lacks it. @param {KeyboardEvent} event */
function toNextBox(event) {
  const field = /** @type {HTMLInputElement} */ (event.currentTarget);
  const next = field.parentElement?.nextElementSibling?.querySelector("input");
  if (event.key !== "Enter" || !field.value || !next) return;
  event.preventDefault();
  next.focus();
}

/** @param {string} text */
function splitAtCommas(text) {
  /** @type {string[]} */
  const names = [];
  for (const part of text.split(/[,，、]/)) {
    if (names.length && SUFFIX.test(part.trim())) names[names.length - 1] += `,${part}`;
    else if (part.trim()) names.push(part);
  }
  return names.map((name) => name.trim());
}

/** A column or row from a spreadsheet, or a list with a bullet or number on each line. @param {string} text */
function splitAtBreaks(text) {
  const lines = text.split(/[;\t\r\n]/).filter((line) => line.trim());
  return lines.map((line) => (lines.length > 1 ? line.replace(/^\s*(?:[-*•]|\d+[.)])\s+/, "") : line).trim());
}

/** A comma is part of a name, unless one box is all that was filled: then it holds the list. @param {string[]} boxes */
export function namesIn(boxes) {
  const names = boxes.flatMap(splitAtBreaks);
  return names.length === 1 ? splitAtCommas(names[0]) : names;
}

/** The server's choices as a pad has them, with its larger sets and tables. @param {ServerInfo} info @returns {ServerInfo} */
export function forPads(info) {
  const set = Object.keys(info.pad_hands).map(Number);
  return { ...info, hands: info.pad_hands, choices: { ...info.choices, set } };
}

/**
 * It asks only what changes a score or the deal, since the pad never sees how tiles are played.
 * @param {{info: ServerInfo, rules: PadRules, setRules: (rules: PadRules) => void, players: number}} props
 */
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
    disclosure(
      unusual.length ? t("pad.more.changed", { count: unusual.length }) : t("pad.more"),
      stack(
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

/** The bonus is typed as points taken off, since a phone's keypad may have no minus. @param {number} bonus @param {(bonus: number) => void} change */
export function outBonusField(bonus, change) {
  const bounds = { type: "number", inputMode: "numeric", min: -MOST_BONUS, max: MOST_BONUS };
  const read = (/** @type {string} */ text) => change(-Math.abs(Number(text)) || 0);
  const extra = { ...bounds, name: "out-bonus", placeholder: "0" };
  return textField(t("pad.out_bonus"), bonus ? `${-bonus}` : "", read, extra);
}
