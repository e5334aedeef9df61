/** State that the whole page shares lives in modules, which call `redraw` after changing it. */

let draw = () => {};

/** @param {() => void} action */
export function onRedraw(action) {
  draw = action;
}

export function redraw() {
  draw();
}
