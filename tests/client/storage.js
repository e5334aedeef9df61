/** Stands in for the browser's storage. Import it before any module that stores something. */

// As in a browser, each item is an own property, and the methods are not.
const methods = {
  getItem: (key) => localStorage[key] ?? null,
  setItem: (key, value) => Object.assign(localStorage, { [key]: value }),
  removeItem: (key) => delete localStorage[key],
};

export function emptyStorage() {
  Object.defineProperty(globalThis, "localStorage", { value: Object.create(methods), configurable: true });
}

emptyStorage();
globalThis.addEventListener = () => {};
