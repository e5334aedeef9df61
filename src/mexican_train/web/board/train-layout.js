/**
 * Where each tile of one train lies. A pure function; lengths are in half tiles.
 *
 * A train runs along a row and turns down at the edge, as on a real table. At a double, one branch
 * carries straight on and the other leaves from its tip, sliding down until it is clear of the first.
 */

import { facing, isDouble } from "../lib/tiles.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {Box & {tile: string, numbers: [number, number], end?: undefined}} TilePiece Numbers go left to right, or down. */
/** @typedef {Box & {end: OpenEnd, tile?: undefined}} EndPiece */
/** @typedef {TilePiece | EndPiece} Piece */
/** @typedef {{x: number, top: number, bottom: number}} Spur The rail from a double down to its branch. */
/** @typedef {{pieces: Piece[], spurs: Spur[]}} Drawing */
/** @typedef {{laid: Laid, end?: undefined, next: Car[]} | {end: OpenEnd, laid?: undefined, next: Car[]}} Car */
/** @typedef {{left: number, right: number}} Span */

const END = 2;

/**
 * The train starts at x = 0 on the row y = 0, and stays within half a unit of 0 to `width`.
 * @param {Pick<Train, "tiles" | "ends">} train
 * @param {number} width At least 6.
 * @returns {Drawing & {height: number}} It reaches from y = -1 to `height` - 1.
 */
export function layOutTrain(train, width) {
  /** @type {Drawing} */
  const drawing = { pieces: [], spurs: [] };
  const first = coupled(train);
  if (first) along(drawing, first, 0, 0, 1, { left: 0, right: width });
  return { ...drawing, height: 1 + Math.max(1, ...drawing.pieces.map((piece) => piece.y + piece.height)) };
}

/** @param {Box} one @param {Box} other */
function overlap(one, other) {
  const apart = (/** @type {number} */ gap) => gap > -1e-6;
  return !(
    apart(one.x - other.x - other.width) ||
    apart(other.x - one.x - one.width) ||
    apart(one.y - other.y - other.height) ||
    apart(other.y - one.y - one.height)
  );
}

/** @param {Pick<Train, "tiles" | "ends">} train @returns {Car | undefined} */
function coupled({ tiles, ends }) {
  /** @type {Car[]} */
  const onEngine = [];
  /** @type {Map<string, Car>} */
  const cars = new Map();
  for (const laid of tiles) {
    const car = { laid, next: [] };
    (cars.get(laid.on)?.next ?? onEngine).push(car);
    cars.set(laid.tile, car);
  }
  for (const end of ends) (cars.get(end.on)?.next ?? onEngine).push({ end, next: [] });
  return onEngine[0];
}

/** The length of a car and all that follows it. @param {Car} car @returns {number} */
function lengthOf(car) {
  return car.next.reduce((sum, next) => sum + lengthOf(next), isDoubleCar(car) ? 1 : 2);
}

/** @param {Car | undefined} car */
function isDoubleCar(car) {
  return Boolean(car?.laid && isDouble(car.laid.tile));
}

/** The least room in which a car can still be laid, or turn the corner. @param {Car | undefined} car */
function roomFor(car) {
  if (!car) return 0;
  return isDoubleCar(car) ? 1 + END : car.end ? END : 1;
}

/** A train bends at the last tile that it can, or one sooner if that keeps a double off the bend. @param {Car} car @param {number} room */
function goesStraight(car, room) {
  const [next] = car.next;
  if (room < 2 + roomFor(next)) return false;
  const nextBends = next?.laid && !isDoubleCar(next) && room - 2 < 2 + roomFor(next.next[0]);
  return !(nextBends && isDoubleCar(next.next[0]));
}

/** @param {number} x @param {number} heading @param {Span} span */
function roomAhead(x, heading, span) {
  return heading > 0 ? span.right - x : x - span.left;
}

/**
 * Lay `car` in the row `y`, from `x` onwards.
 * @param {Drawing} drawing @param {Car} car @param {number} x @param {number} y
 * @param {number} heading 1 for right, -1 for left.
 * @param {Span} span
 */
function along(drawing, car, x, y, heading, span) {
  /** @param {number} width @param {number} top @param {number} height */
  const box = (width, top, height) => ({ x: heading > 0 ? x : x - width, y: top, width, height });
  if (car.end) {
    drawing.pieces.push({ ...box(END, y - 1, END), end: car.end });
    return;
  }
  const { tile } = car.laid;
  const [near, far] = facing(car.laid);
  const [next] = car.next;
  if (isDoubleCar(car)) {
    drawing.pieces.push({ ...box(1, y - 1, 2), tile, numbers: [near, far] });
    pastDouble(drawing, car, x + heading / 2, x + heading, y, heading, span);
  } else if (goesStraight(car, roomAhead(x, heading, span))) {
    drawing.pieces.push({ ...box(2, y - 0.5, 1), tile, numbers: heading > 0 ? [near, far] : [far, near] });
    if (next) along(drawing, next, x + 2 * heading, y, heading, span);
  } else {
    drawing.pieces.push({ ...box(1, y - 0.5, 2), tile, numbers: [near, far] });
    if (next) below(drawing, next, x + heading / 2, y + 1.5, -heading, span);
  }
}

/**
 * Lay `car` under the point (`x`, `top`), and set off along a new row.
 * @param {Drawing} drawing @param {Car} car @param {number} x @param {number} top
 * @param {number} heading @param {Span} span
 */
function below(drawing, car, x, top, heading, span) {
  if (car.end) {
    drawing.pieces.push({ x: x - END / 2, y: top, width: END, height: END, end: car.end });
  } else if (isDoubleCar(car)) {
    drawing.pieces.push({
      x: x - 1,
      y: top,
      width: 2,
      height: 1,
      tile: car.laid.tile,
      numbers: facing(car.laid),
    });
    if (car.next.length === 1) straightDown(drawing, car.next[0], x, top + 1, heading, span);
    else pastDouble(drawing, car, x, x + heading, top + 0.5, heading, span);
  } else {
    along(drawing, car, x - heading / 2, top + 0.5, heading, span);
  }
}

/**
 * Lay `car` upright under a double that lies flat, so that the double stays crosswise to the train.
 * @param {Drawing} drawing @param {Car} car @param {number} x @param {number} top
 * @param {number} heading @param {Span} span
 */
function straightDown(drawing, car, x, top, heading, span) {
  if (car.laid)
    drawing.pieces.push({
      x: x - 0.5,
      y: top,
      width: 1,
      height: 2,
      tile: car.laid.tile,
      numbers: facing(car.laid),
    });
  const following = car.laid ? car.next[0] : car;
  if (following) below(drawing, following, x, car.laid ? top + 2 : top, heading, span);
}

/**
 * Lay what follows a double whose middle is at (`x`, `y`) and whose far side is at `edge`.
 * @param {Drawing} drawing @param {Car} double @param {number} x @param {number} edge @param {number} y
 * @param {number} heading @param {Span} span
 */
function pastDouble(drawing, double, x, edge, y, heading, span) {
  const room = roomAhead(edge, heading, span);
  const waiting = [...double.next];
  // The first branch goes straight on, unless it would be cramped there and the other is shorter.
  if (waiting.length > 1 && lengthOf(waiting[0]) > room && room < 8) {
    waiting.sort((one, other) => lengthOf(one) - lengthOf(other));
  }
  const start = drawing.pieces.length;
  const straight = room >= END ? waiting.shift() : undefined;
  if (straight) {
    // If it winds back, it stops short of the other branch, so that the two never read as one line.
    const ahead = heading > 0 ? { ...span, left: edge + 1 } : { ...span, right: edge - 1 };
    along(drawing, straight, edge, y, heading, waiting.length ? ahead : span);
  }
  for (const branch of waiting)
    branchOff(drawing, branch, drawing.pieces.slice(start), { x, y, heading, span });
}

/**
 * @param {Drawing} drawing @param {Car} branch
 * @param {Piece[]} taken What already lies beyond the double.
 * @param {{x: number, y: number, heading: number, span: Span}} double
 */
function branchOff(drawing, branch, taken, { x, y, heading, span }) {
  const wanted = lengthOf(branch);
  const behind = heading > 0 ? { ...span, right: x + 0.5 } : { ...span, left: x - 0.5 };
  const crowded = taken.some((piece) => piece.y + piece.height > y + 1);
  const [outward, inward] = [roomAhead(x, 1, span), roomAhead(x, -1, span)];
  const top = branch.end ? y + 1 : y + 1.5;

  /** @type {Drawing} */
  const own = { pieces: [], spurs: [] };
  if (crowded && behind.right - behind.left >= Math.min(wanted, 8))
    below(own, branch, x, top, -heading, behind);
  else below(own, branch, x, top, outward >= Math.min(wanted, inward) ? 1 : -1, span);

  let drop = 0;
  while (own.pieces.some((piece) => taken.some((other) => overlap({ ...piece, y: piece.y + drop }, other))))
    drop += 1;
  drawing.pieces.push(...own.pieces.map((piece) => ({ ...piece, y: piece.y + drop })));
  drawing.spurs.push(
    ...own.spurs.map((spur) => ({ ...spur, top: spur.top + drop, bottom: spur.bottom + drop })),
  );
  drawing.spurs.push({ x, top: y, bottom: top + drop + 0.5 });
}
