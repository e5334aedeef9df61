/** Modal sheets. The browser's own dialog keeps the focus inside, and gives it back. */

import { useAttempt } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useLayoutEffect, useRef, useState } from "../lib/preact.js";
import { button, errorLine, form, iconButton, row, textField } from "./controls.js";

/**
 * A tap outside closes it, unless that would lose work: something typed, a form that was touched, or any content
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

/** @param {{title: string, initial?: string, save: (name: string) => Promise<unknown>, close: () => void}} props */
export function NameDialog({ title, initial = "", save, close }) {
  const [name, setName] = useState(initial);
  const { attempt, error } = useAttempt();
  return h(
    Dialog,
    { title, close },
    form(
      () => attempt(() => save(name).then(close)),
      textField(t("name"), name, setName, { required: true, autofocus: true }),
      errorLine(error),
      button(t("save"), null, { kind: "primary" }),
    ),
  );
}
