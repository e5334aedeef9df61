/** Drawing the page, and drawing it again after a change. */

import { h, options, render, useState } from "./preact.js";

/** Call it after changing state that lives outside the components: in a module, or in storage. */
export let redraw = () => {};

/** Fills the page with what `draw` returns. It may use hooks. @param {() => Children} draw */
export function mount(draw) {
  function Root() {
    const [, setCount] = useState(0);
    redraw = () => setCount((count) => count + 1);
    return draw();
  }
  const root = /** @type {HTMLElement} */ (document.getElementById("app"));
  render(h(Root, null), root);
  surviveTranslation(root);
}

/**
 * Keeps a page that the browser has translated up to date. A translator puts its own nodes in the place of
 * Preact's texts, which Preact would go on changing out of sight. So Preact gets its nodes back for each
 * render; then the translation returns wherever nothing changed, and the translator sees to the rest.
 * @param {Element} root Already rendered.
 */
function surviveTranslation(root) {
  /** The children that Preact gave to each element that has been translated. @type {Map<Node, Node[]>} */
  const originals = new Map();

  /** @param {MutationRecord[]} changes */
  function noteTranslated(changes) {
    for (const { target, removedNodes } of changes) {
      if (originals.has(target) || ![...removedNodes].some((node) => node instanceof Text)) continue;
      originals.set(target, childrenBefore(target, changes));
    }
  }

  const observer = new MutationObserver(noteTranslated);
  observer.observe(root, { subtree: true, childList: true, characterData: true });

  /** @param {() => void} render */
  function renderUntranslated(render) {
    noteTranslated(observer.takeRecords());
    const translations = [...originals].map(([parent, children]) => {
      const translated = [...parent.childNodes];
      setChildren(parent, children);
      return { parent, translated };
    });
    observer.takeRecords();
    render();
    const changed = new Set(
      observer.takeRecords().map(({ target }) => (target instanceof Text ? target.parentNode : target)),
    );
    for (const { parent, translated } of translations) {
      if (changed.has(parent) || !parent.isConnected) originals.delete(parent);
      else setChildren(parent, translated);
    }
    observer.takeRecords();
  }

  options.debounceRendering = (render) => queueMicrotask(() => renderUntranslated(render));
}

/** @param {Node} parent @param {MutationRecord[]} changes */
function childrenBefore(parent, changes) {
  /** @type {Node[]} */
  let children = [...parent.childNodes];
  for (const change of changes.filter(({ target }) => target === parent).reverse()) {
    children = children.filter((child) => ![...change.addedNodes].includes(child));
    const place = change.previousSibling ? children.indexOf(change.previousSibling) + 1 : 0;
    children.splice(place, 0, ...change.removedNodes);
  }
  return children;
}

/** Moves no child that is in place already, since that would take its focus. @param {Node} parent @param {Node[]} children */
function setChildren(parent, children) {
  for (const child of [...parent.childNodes]) if (!children.includes(child)) child.remove();
  for (const [index, child] of children.entries()) {
    if (parent.childNodes[index] !== child) parent.insertBefore(child, parent.childNodes[index] ?? null);
  }
}
