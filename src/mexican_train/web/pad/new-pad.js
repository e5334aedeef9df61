/** Starting a score pad. The names, typed or pasted, outlive a reload. */

import { saveTokens } from "../lib/access-tokens.js";
import { api } from "../lib/api.js";
import { useAttempt } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { go } from "../lib/router.js";
import { server } from "../lib/server.js";
import { recall, remember } from "../lib/storage.js";
import { RulesChooser } from "../rules/chooser.js";
import { filledIn } from "../rules/mix.js";
import { linkedMix } from "../rules/saved-rules.js";
import { button, errorLine, form, note, textField } from "../ui/controls.js";
import { Page } from "../ui/page.js";

const DRAFT = "new-pad";
export const MOST_PLAYERS = 10;
/** After a comma, these belong to the name before it: "Smith, Jr." */
const SUFFIX = /^(?:jr|sr|júnior|junior|ii|iii|iv)\.?$/i;

export function NewPadPage() {
  return h(Page, { title: t("home.pad") }, server && h(PadForm, { info: server }));
}

/** @param {{info: ServerInfo}} props */
function PadForm({ info }) {
  const [typed, setTyped] = useState(() => recall(DRAFT, ["", ""]));
  const [mix, setMix] = useState(() => linkedMix(info).mix);
  const { attempt, error } = useAttempt();
  const names = namesIn(typed);
  const boxes = typed.at(-1) && typed.length < MOST_PLAYERS ? [...typed, ""] : typed;
  const players = Math.min(Math.max(names.length, 2), MOST_PLAYERS);

  /** @param {number} seat @param {string[]} texts What its box becomes: one box, or several. */
  function put(seat, texts) {
    const next = boxes.flatMap((old, index) => (index === seat ? texts : [old]));
    while (texts.length > 1 && next.at(-1) === "") next.pop();
    setTyped(next);
    remember(DRAFT, next);
  }

  async function create() {
    /** @type {Admitted} */
    const { code, token } = await api("/pads", { body: { names, rules: mix } });
    remember(DRAFT, null);
    saveTokens(code, token);
    go(`/pad/${code}`);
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
  function offerToSplit(text, seat) {
    const parts = splitAtCommas(text);
    if (parts.length < 2 || !names.includes(text.trim())) return null;
    return button(t("pad.names.split", { text, count: parts.length }), () => put(seat, parts), {
      name: "split",
    });
  }

  return form(
    () => attempt(create),
    note(t("pad.names.how")),
    h("div", { class: "name-fields" }, boxes.map(nameBox)),
    boxes.map(offerToSplit),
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
    h(RulesChooser, { info, mix, setMix, players, first: ["set", "rounds"] }),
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
function namesIn(boxes) {
  const names = boxes.flatMap(splitAtBreaks);
  return names.length === 1 ? splitAtCommas(names[0]) : names;
}
