/** Modal sheets. The browser's own dialog keeps the focus inside, and gives it back. */

import { useAttempt } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useLayoutEffect, useRef, useState } from "../lib/preact.js";
import { button, errorLine, form, iconButton, row, textField } from "./controls.js";

/** @typedef {import("./controls.js").Look} Look */

/**
 * A tap outside closes the dialog, unless that would lose work: something typed, a form that was touched, or any content
 * marked `data-unsaved`. `subtitle` and `footer` stay in view while the rest scrolls.
 * @param {{title: string, subtitle?: string, footer?: Children, close: () => void, children?: Children}} props
 */
export function Dialog({ title, subtitle, footer, close, children }) {
  const edited = useRef(false);
  const ref = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const dialog = ref.current;
    const opener = document.activeElement;
    dialog?.showModal();
    return () => {
      dialog?.close();
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);

  /** @param {Event} event */
  function onInput({ target }) {
    if (target instanceof Element && !target.matches("[type=radio], [type=checkbox]")) edited.current = true;
  }

  /** @param {Event} event */
  function onClick({ target }) {
    const dialog = ref.current;
    if (target === dialog) {
      if (!edited.current && !dialog?.querySelector("[data-unsaved]")) close();
    } else if (target instanceof Element && target.closest("dialog form")) {
      edited.current = true;
    }
  }

  return h(
    "dialog",
    {
      ref,
      "aria-label": title,
      onCancel: (/** @type {Event} */ event) => {
        event.preventDefault();
        close();
      },
      onInput,
      onClick,
    },
    h(
      "div",
      { class: "dialog-head" },
      h("h2", null, title),
      iconButton("close", t("close"), close, { name: "close" }),
    ),
    subtitle && h("p", { class: "dialog-subtitle", role: "status" }, subtitle),
    h("div", { class: "dialog-body stack", tabIndex: 0 }, children),
    footer && h("div", { class: "dialog-foot stack" }, footer),
  );
}

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {Children} text What will happen.
 * @property {() => unknown} act If it is refused, the dialog stays and says why.
 * @property {string} [yes] The words on the button that agrees; by default the title.
 * @property {string} [kind] That button's look; by default "danger".
 */

/** @param {Question & {close: () => void}} props */
export function Confirm({ title, text, act, yes = title, kind = "danger", close }) {
  const { attempt, error } = useAttempt();
  async function agree() {
    await act();
    close();
  }
  return h(
    Dialog,
    { title, close },
    h("p", null, text),
    errorLine(error),
    row(
      button(t("cancel"), close, { name: "cancel" }),
      button(yes, () => attempt(agree), { kind, name: "confirm" }),
    ),
  );
}

/** `confirm` asks before acting. Render `confirmation` anywhere. */
export function useConfirm() {
  const [question, ask] = useState(/** @type {Question | null} */ (null));
  return { confirm: ask, confirmation: question && h(Confirm, { ...question, close: () => ask(null) }) };
}

/** A button that asks before acting. @param {Question} question @param {Look} look */
export function confirmButton(question, look) {
  return h(ConfirmButton, { key: look.name, question, look });
}

/** @param {{question: Question, look: Look}} props */
function ConfirmButton({ question, look }) {
  const { confirm, confirmation } = useConfirm();
  return [button(question.title, () => confirm(question), look), confirmation];
}

/** A button that opens a dialog. @param {string} label @param {Look} look @param {(close: () => void) => Children} dialog */
export function dialogButton(label, look, dialog) {
  return h(DialogButton, { key: look.name, label, look, dialog });
}

/** @param {{label: string, look: Look, dialog: (close: () => void) => Children}} props */
function DialogButton({ label, look, dialog }) {
  const [open, setOpen] = useState(false);
  return [button(label, () => setOpen(true), look), open && dialog(() => setOpen(false))];
}

/**
 * Fields and a Save button, which `name` marks. It closes once `save` succeeds.
 * @param {{title: string, name?: string, save: () => Promise<unknown>, close: () => void, children?: Children}} props
 */
export function FormDialog({ title, name, save, close, children }) {
  const { attempt, error } = useAttempt();
  const submit = () => attempt(() => save().then(close));
  const saveButton = button(t("save"), null, { kind: "primary", name });
  return h(Dialog, { title, close }, form(submit, children, errorLine(error), saveButton));
}

/** @param {{title: string, initial?: string, save: (name: string) => Promise<unknown>, close: () => void}} props */
export function NameDialog({ title, initial = "", save, close }) {
  const [name, setName] = useState(initial);
  const box = textField(t("name"), name, setName, { required: true, autofocus: true });
  return h(FormDialog, { title, save: () => save(name), close }, box);
}
