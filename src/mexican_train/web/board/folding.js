/** A train as a tree of cars, and how it folds where there is no room for every tile. Lengths are in half tiles. */

import { facing, isDouble } from "../lib/tiles.js";

/**
 * A tile, an open end, or a fold that stands for a stretch of tiles.
 * @typedef {object} Car
 * @property {string} key Unique in its train. A tile's is its name.
 * @property {number} order When it was laid. Ends come last.
 * @property {number} width
 * @property {number} height
 * @property {Car[]} next What lies on it, in the order laid. Two make a fork.
 * @property {[number, number]} [numbers] A tile's, the one that it was laid by first.
 * @property {OpenEnd} [end]
 * @property {string[]} [folded]
 */
/** @typedef {Pick<Train, "tiles" | "ends">} Tiles */

export const FOLD = { width: 1.2, height: 1.1 };
/** How much further out the second branch of a fork begins than the first. */
const FORK_LEAD = 0.5;

/** An end is a disc. One on a double may carry a name or a word, and is larger. @param {Car} [on] */
export function endSize(on) {
  return on?.numbers && on.width < on.height ? { width: 1.9, height: 1.4 } : { width: 1.4, height: 1.4 };
}

/** How far a finger on an end reaches beyond it. @param {number} reach The finger's width. */
export function overhang(reach) {
  return Math.max(0, (reach - endSize().width) / 2);
}

/** Builds a train's tree of cars, and returns its root. @param {Tiles} train @returns {Car | undefined} */
export function coupled({ tiles, ends }) {
  /** @type {Car[]} */
  const onEngine = [];
  /** @type {Map<string, Car>} */
  const cars = new Map();
  for (const laid of tiles) {
    const [width, height] = isDouble(laid.tile) ? [1, 2] : [2, 1];
    const car = { key: laid.tile, order: cars.size, width, height, numbers: facing(laid), next: [] };
    (cars.get(laid.on)?.next ?? onEngine).push(car);
    cars.set(laid.tile, car);
  }
  for (const end of ends) {
    const siblings = cars.get(end.on)?.next ?? onEngine;
    const size = endSize(cars.get(end.on));
    siblings.push({ key: `${end.on} end ${siblings.length}`, order: cars.size, ...size, end, next: [] });
  }
  return onEngine[0];
}

/** A car and all that follow it, branch by branch. @param {Car} [car] @returns {Car[]} */
export function carsFrom(car) {
  return car ? [car, ...car.next.flatMap(carsFrom)] : [];
}

/**
 * Folds the oldest tiles of the longest branch, where they lie, until no branch is longer than `length`.
 * Forks and ends never fold, so a train with many forks may stay longer.
 * @param {Tiles} train @param {number} length
 */
export function foldedTo(train, length) {
  const first = coupled(train);
  while (first) {
    const { path, span } = longestFrom(first);
    const index = path.findIndex((car) => car.numbers && car.next.length < 2);
    if (span <= length || index < 0) break;
    const [before, car] = [path[index - 1], path[index]];
    if (before?.folded) Object.assign(before, { folded: [...before.folded, car.key], next: car.next });
    else Object.assign(car, FOLD, { key: `${car.key} fold`, folded: [car.key], numbers: undefined });
  }
  return first;
}

/** @param {Car} car @returns {{path: Car[], span: number}} */
function longestFrom(car) {
  const [longest = { path: [], span: 0 }] = car.next
    .map(longestFrom)
    .map(({ path, span }, branch) => ({ path, span: span + branch * FORK_LEAD }))
    .sort((one, other) => other.span - one.span);
  return { path: [car, ...longest.path], span: car.width + longest.span };
}
