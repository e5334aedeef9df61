/** Tiles as the server writes them: "12-5". */

/** @param {string} tile @returns {[number, number]} */
export function halves(tile) {
  const [high, low] = tile.split("-");
  return [Number(high), Number(low)];
}

/** @param {number} one @param {number} other */
export function tileOf(one, other) {
  return `${Math.max(one, other)}-${Math.min(one, other)}`;
}

/** @param {string} tile */
export function isDouble(tile) {
  const [high, low] = halves(tile);
  return high === low;
}

/** A tile's numbers, the one that touches `on` first. @param {Laid} laid @returns {[number, number]} */
export function facing({ tile, on }) {
  const [high, low] = halves(tile);
  return halves(on).includes(high) ? [high, low] : [low, high];
}

/** @param {string[]} tiles */
export function pipsOf(tiles) {
  return tiles.flatMap(halves).reduce((sum, pips) => sum + pips, 0);
}

/** @param {number} count 0, 1... up to but not including it. */
export function range(count) {
  return Array.from({ length: count }, (_, index) => index);
}

/** @param {Action[]} actions @returns {Play[]} */
export function playsIn(actions) {
  return actions.filter((action) => action.do === "play");
}

/** The tile's play, if it has just one place to go. A fork's two ends are one place. @param {Play[]} plays @param {string} tile */
export function onlyPlace(plays, tile) {
  const own = plays.filter((play) => play.tile === tile);
  return own.every(({ train, on }) => train === own[0].train && on === own[0].on) ? (own[0] ?? null) : null;
}
