/** Buttons and form fields. */

import { href } from "../lib/address.js";
import { explain } from "../lib/api.js";
import { spreadsheetLocale, t } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { range } from "../lib/tiles.js";
import { icon } from "./icons.js";
import "./taps.js";

/** @typedef {import("./icons.js").IconName} IconName */
/** @typedef {{icon?: IconName, kind?: string, disabled?: boolean, pressed?: boolean, name?: string, meaning?: string}} Look */

/**
 * With no action, it submits its form. `name` marks it as `data-action`; taps.js explains `meaning`.
 * @param {Children} label @param {(() => unknown) | null} action @param {Look} [look]
 */
export function button(label, action, look = {}) {
  return h(
    "button",
    { ...buttonProps(action, look), class: `button ${look.kind ?? ""}` },
    look.icon && icon(look.icon),
    h("span", null, label),
  );
}

/** @param {IconName} name @param {string} label @param {() => unknown} action @param {Look} [look] */
export function iconButton(name, label, action, look = {}) {
  const props = { ...buttonProps(action, look), "aria-label": label, title: label };
  return h("button", { ...props, class: `button icon-only ${look.kind ?? ""}` }, icon(name));
}

/** @param {(() => unknown) | null} action @param {Look} look */
function buttonProps(action, { disabled, pressed, name, meaning }) {
  return {
    type: /** @type {"button" | "submit"} */ (action ? "button" : "submit"),
    onClick: () => action?.(),
    disabled,
    "aria-pressed": pressed,
    "data-action": name,
    "data-meaning": meaning,
  };
}

/** @param {string} label @param {string} path @param {Look & {download?: boolean, newTab?: boolean}} [look] */
export function link(label, path, look = {}) {
  return h(
    "a",
    {
      href: href(path),
      class: `button ${look.kind ?? ""}`,
      download: look.download ? "" : undefined,
      target: look.newTab ? "_blank" : undefined,
    },
    look.icon && icon(look.icon),
    h("span", null, label),
  );
}

/** @param {string} path Under /api. */
export function csvLink(path) {
  return link(t("export.csv"), `/api${path}?lang=${spreadsheetLocale()}`, { icon: "scores", download: true });
}

/** @param {() => unknown} submit @param {Children[]} children */
export function form(submit, ...children) {
  /** @param {Event} event */
  const onSubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { onSubmit, class: "stack" }, ...children);
}

/** @param {Event} event */
export function typedIn(event) {
  return /** @type {HTMLInputElement} */ (event.currentTarget).value;
}

/** @param {string} label @param {Children} control */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", null, label), control);
}

/**
 * @param {string} label @param {string} value @param {(value: string) => void} change
 * @param {object} [extra] Attributes. With `rows`, it is a textarea.
 */
export function textField(label, value, change, extra = {}) {
  /** @param {Event} event */
  const onInput = (event) => change(typedIn(event));
  const props = { value, onInput, autocomplete: "off", ...extra };
  return field(label, "rows" in extra ? h("textarea", props) : h("input", props));
}

/**
 * @template {string | number} Value
 * @param {string} label @param {Value} value @param {[Value, string][]} options
 * @param {(value: Value) => void} change @param {object} [extra]
 */
export function select(label, value, options, change, extra = {}) {
  /** @param {Event} event */
  const onChange = ({ currentTarget }) =>
    change(options[/** @type {HTMLSelectElement} */ (currentTarget).selectedIndex][0]);
  const items = options.map(([option, text]) => h("option", { key: option, value: option }, text));
  return field(label, h("select", { value, onChange, ...extra }, items));
}

/** A field with its button beside it. @param {Children[]} children */
export function inlineField(...children) {
  return h("div", { class: "inline-field" }, ...children);
}

/**
 * Radio buttons: side by side, or with `sentences` one under another.
 * @template {string | number} Value
 * @param {object} props
 * @param {string} props.name
 * @param {string} props.label
 * @param {Value} props.value
 * @param {[Value, Children][]} props.options
 * @param {(value: Value) => void} props.change
 * @param {"segments" | "sentences"} [props.look]
 */
export function choice({ name, label, value, options, change, look = "segments" }) {
  return h(
    "fieldset",
    { class: `choice ${look}` },
    h("legend", null, label),
    h(
      "div",
      null,
      options.map(([option, text]) =>
        h(
          "label",
          { key: option },
          h("input", {
            type: "radio",
            name,
            value: option,
            checked: option === value,
            onChange: () => change(option),
          }),
          h("span", null, text),
        ),
      ),
    ),
  );
}

/** @param {Children} label @param {boolean} checked @param {(checked: boolean) => void} change */
export function toggle(label, checked, change) {
  const input = h("input", { type: "checkbox", checked, onChange: () => change(!checked) });
  return h("label", { class: "toggle" }, input, h("span", null, label));
}

/**
 * The number itself opens a list, so that a distant one is two taps away.
 * @param {string} label @param {number} value @param {[number, number]} bounds @param {(value: number) => void} change
 */
export function stepper(label, value, [least, most], change) {
  const numbers = [...new Set([...range(most + 1).slice(least), value])].sort((one, other) => one - other);
  const list = h(
    "select",
    { value, "aria-label": label, onChange: (/** @type {Event} */ event) => change(Number(typedIn(event))) },
    numbers.map((number) => h("option", { key: number, value: number }, number)),
  );
  return h(
    "div",
    { class: "stepper", role: "group", "aria-label": label },
    h("span", null, label),
    h(
      "div",
      null,
      iconButton("minus", t("fewer", { what: label }), () => change(value - 1), { disabled: value <= least }),
      list,
      h("output", { class: "unseen" }, value),
      iconButton("plus", t("more", { what: label }), () => change(value + 1), { disabled: value >= most }),
    ),
  );
}

/** @param {string | Problem | null | undefined} error */
export function errorLine(error) {
  if (!error) return null;
  const text = typeof error === "string" ? error : explain(error);
  return h("p", { class: "error", role: "alert" }, icon("warning"), h("span", null, text));
}

/** @param {string} summary @param {Children[]} children */
export function disclosure(summary, ...children) {
  return h("details", null, h("summary", null, summary), ...children);
}

/** @param {Children[]} children */
export function stack(...children) {
  return h("div", { class: "stack" }, ...children);
}

/** Side by side where there is room. @param {Children[]} children */
export function columns(...children) {
  return h("div", { class: "columns" }, ...children);
}

/** @param {Children[]} children */
export function row(...children) {
  return h("div", { class: "row" }, ...children);
}

/** @param {string} title @param {Children[]} children */
export function card(title, ...children) {
  return h("section", { class: "card stack" }, h("h2", null, title), ...children);
}

/** @param {Children} text */
export function note(text) {
  return h("p", { class: "note" }, text);
}
