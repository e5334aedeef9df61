/**
 * Where each car of one train lies. Lengths are in half tiles.
 *
 * Tiles are put down in the order that they were played, as on a real table, so a new one never moves an
 * old one. Each goes straight on if it can, and otherwise round a corner or along a short track. It must
 * leave room for its open ends, and it keeps out of the way of the other ends. If a branch is shut in all the
 * same, the train is laid again, more loosely.
 */

import { carsFrom, endSize } from "./folding.js";
import { apart, boxesOf, fingerOn, memoized, middleOf, step } from "./geometry.js";

/** @typedef {import("./folding.js").Car} Car */
/** @typedef {import("./geometry.js").Box} Box */
/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {import("./geometry.js").Shape} Shape */
/**
 * @typedef {object} Room
 * @property {number} run How far right the train may go.
 * @property {number} side Where it would rather spread: 1 for down, -1 for up.
 * @property {number} reach A finger's width, which no two ends may share.
 * @property {boolean} [snug] For a picture that need not hold as the train grows. It is laid branch by branch,
 *   leaves no room for later tiles, and is given up, as empty, after a few dead ends.
 */
/**
 * A way to join a car to its parent.
 * @typedef {object} Join
 * @property {Point[]} route From its parent's edge to its own: a single point if they touch.
 * @property {Point} way The direction in which the car points.
 * @property {Box[]} boxes The car's, and then its track's.
 * @property {number} cost
 */
/** @typedef {Join & {car: Car, parent?: Spot, awaits?: Car}} Spot With `awaits`, it is an open end that this car will replace. */
/** @typedef {{spots: Spot[], room: Room, slack: number, top: number, bottom: number}} Table All that lies there so far, and how far its tiles spread. */

/** The least felt between things that are not joined. */
export const GAP = 0.5;
/** A track needs more, or the strip of colour under it would reach a neighbour's. */
const TRACK_GAP = 0.7;
/** The felt ahead of an end that is kept clear for its next tiles, if it can be; and how much more with each degree of slack. */
const [RUNWAY, MORE_RUNWAY] = [6, 3];
/** What a spot costs: for each turn, for lying upright, and for each half tile of the others. */
const COST = {
  turn: 1,
  upright: 0.6,
  track: 2,
  spread: 2,
  wrongSide: 0.15,
  shortRunway: 1,
  blocking: 1.5,
  outside: 30,
};
/** An end hangs this close to a fork's tip. A tile needs more track than that. */
const STUB = 0.3;
/** The curve from a fork's tip is how a branch should look, so this much of it costs nothing. */
const FREE_CURVE = 1.5;
/** From a tile's edge, the lengths of each stretch of track, with a turn between them: none, straight, a curve or a U. */
const ROUTES = [[], [STUB], [0.5], [1], [2], [3], [1, 1], [1.5, 1], [2, 1], [3, 1], [1, 2, 1], [1, 2.5, 1]];
/** After this many dead ends, a tile that is shut in gets out by a tunnel. */
const MOST_DEAD_ENDS = 40;
const MOST_SNUG_DEAD_ENDS = 3;

/** By the kinds of car and the parent's direction. @type {Map<string, Join[]>} */
const joins = new Map();

/** The train starts at (0, 0) and heads right. @type {(first: Car | undefined, room: Room) => Shape} */
export const layOutTrain = memoized((first, room) => shapeOf(findSpots(carsFrom(first), room)));

/** @param {Car[]} cars @param {Room} room */
function findSpots(cars, room) {
  if (!room.snug) cars.sort((one, other) => one.order - other.order);
  /** @type {Car | undefined} */
  let moved;
  for (let deadEnds = 0; ; deadEnds++) {
    const slack = Math.floor(deadEnds / 2);
    const run = room.run + Math.max(0, slack - 4);
    const empty = { spots: [], room: { ...room, run }, slack, top: -1, bottom: 1 };
    const { spots, stuck } = putDown(cars, empty, moved, deadEnds === MOST_DEAD_ENDS);
    if (!stuck || (room.snug && deadEnds === MOST_SNUG_DEAD_ENDS)) return spots;
    // By turns: lay the last tile of that branch otherwise, or begin afresh with more slack.
    moved = moved ? undefined : stuck.car;
  }
}

/**
 * @param {Car[]} cars In the order laid. @param {Table} table
 * @param {Car | undefined} moved This car takes its second best spot. @param {boolean} mayTunnel
 * @returns {{spots: Spot[], stuck?: Spot}} `stuck` is a tile with no room for the next.
 */
function putDown(cars, table, moved, mayTunnel) {
  for (const car of cars) {
    const openEnd = table.spots.find(({ awaits }) => awaits === car);
    const parent = openEnd?.parent;
    const rest = { ...table, spots: table.spots.filter((spot) => spot !== openEnd) };
    if (openEnd && car.end) {
      // No tile follows the ends, so each may move to the plainest place that it has.
      const snug = { ...rest, room: { ...rest.room, snug: true } };
      table = cheapest(snug, { car, parent, awaits: car }, joinsFor(car, parent), 1, Infinity)[0].table;
      continue;
    }
    const count = car === moved ? 2 : 1;
    let chosen = cheapest(rest, { car, parent }, joinsFor(car, parent), count, Infinity).pop();
    for (let length = 4; !chosen && mayTunnel; length++) {
      [chosen] = cheapest(rest, { car, parent }, tunnelsFor(car, parent, length), 1, Infinity);
    }
    if (!chosen) return { spots: [], stuck: parent };
    table = chosen.table;
  }
  return { spots: table.spots };
}

/**
 * The best `count` ways to lay a car and its open ends, of those that cost less than `limit`.
 * @param {Table} table @param {Pick<Spot, "car" | "parent" | "awaits">} what
 * @param {Join[]} choices The plainest first. @param {number} count @param {number} limit
 */
function cheapest(table, { car, parent, awaits }, choices, count, limit) {
  const [x, y] = parent ? middleOf(parent.boxes[0]) : [0, 0];
  /** @type {{table: Table, cost: number}[]} */
  let best = [];
  for (const { route, way, boxes, cost: plain } of choices) {
    const toBeat = best[count - 1]?.cost ?? limit;
    if (plain >= toBeat) break;
    const there = boxes.map((box) => ({ x: box.x + x, y: box.y + y, width: box.width, height: box.height }));
    const spot = { car, parent, awaits, route, way, boxes: there, cost: plain };
    let cost = plain + costOfRoom(table, spot);
    if (cost < toBeat) cost += costAmong(table, spot);
    if (cost >= toBeat) continue;
    let after = withSpot(table, spot);
    for (const next of car.next) {
      const end = { key: "", order: 0, ...endSize(car), next: [] };
      const [found] = cheapest(
        after,
        { car: end, parent: spot, awaits: next },
        joinsFor(end, spot),
        1,
        toBeat - cost,
      );
      cost += found?.cost ?? Infinity;
      if (!found) break;
      after = found.table;
    }
    if (cost < toBeat)
      best = [...best, { table: after, cost }].sort((a, b) => a.cost - b.cost).slice(0, count);
  }
  return best;
}

/** @param {Table} table @param {Spot} spot @returns {Table} */
function withSpot({ spots, room, slack, top, bottom }, spot) {
  const { y, height } = spot.awaits && !room.snug ? { y: 0, height: 0 } : spot.boxes[0];
  return {
    spots: [...spots, spot],
    room,
    slack,
    top: Math.min(top, y),
    bottom: Math.max(bottom, y + height),
  };
}

/** @param {Car} car @param {Spot} [parent] */
function joinsFor(car, parent) {
  if (!parent) return [joinBy(car, [[0, 0]], [1, 0], 0)];
  const key = `${car.width} ${parent.car.width} ${parent.car.next.length} ${parent.way}`;
  const found = joins.get(key) ?? joinsAlong(ROUTES, car, parent);
  joins.set(key, found);
  return found;
}

/** Tracks that pass under whatever lies in their way. @param {Car} car @param {Spot | undefined} parent @param {number} length */
function tunnelsFor(car, parent, length) {
  const routes = [[length], [1, length]];
  return parent
    ? joinsAlong(routes, car, parent).map((join) => ({ ...join, boxes: join.boxes.slice(0, 1) }))
    : [];
}

/** Every way to join a car by these routes, from its parent's middle, the plainest first. @param {number[][]} routes @param {Car} car @param {Spot} parent */
function joinsAlong(routes, car, { boxes: [box], way, car: before }) {
  const crosswise = isCrosswise(before);
  const exits = [{ from: step([0, 0], way, (way[0] ? box.width : box.height) / 2, 0), out: way }];
  // A tile can be left by either side of its far half, and a fork by either tip.
  for (const hand of before.numbers && (!crosswise || before.next.length > 1) ? [1, -1] : []) {
    const from = crosswise ? step([0, 0], way, 0, hand) : step([0, 0], way, 0.5, hand / 2);
    exits.push({ from, out: step([0, 0], way, 0, hand) });
  }
  /** @type {Join[]} */
  const found = [];
  for (const { from, out } of exits) {
    for (const lengths of routes) {
      const track = lengths.reduce((sum, length) => sum + length, 0);
      const sideways = out !== way;
      // A branch leaves a fork's tip by a track, and against a tile's side a double would touch both its halves.
      if (sideways && !track && (crosswise || isCrosswise(car) || car.folded)) continue;
      if (track === STUB && (car.numbers || car.folded)) continue;
      for (const hand of lengths.length > 1 ? [1, -1] : [1]) {
        const route = [from];
        let heading = out;
        lengths.forEach((length, index) => {
          if (index) heading = step([0, 0], heading, 0, hand);
          route.push(step(route[index], heading, length, 0));
        });
        // Beside its parent a double does not look crosswise, so that counts as two turns more.
        const beside = sideways && lengths.length === 1 && isCrosswise(car);
        const turns = Number(sideways) + Math.max(0, lengths.length - 1) + 2 * Number(beside);
        const free = crosswise && sideways && lengths.length === 2 ? FREE_CURVE : 0;
        const cost = COST.turn * turns + COST.track * (track - free) + COST.upright * Math.abs(heading[1]);
        found.push(joinBy(car, route, heading, cost));
      }
    }
  }
  return found.sort((one, other) => one.cost - other.cost);
}

/** @param {Car} car @param {Point[]} route @param {Point} way @param {number} cost @returns {Join} */
function joinBy(car, route, way, cost) {
  const [width, height] = car.numbers && way[1] ? [car.height, car.width] : [car.width, car.height];
  const [x, y] = step(route[route.length - 1], way, (way[0] ? width : height) / 2, 0);
  return {
    route,
    way,
    cost,
    boxes: [{ x: x - width / 2, y: y - height / 2, width, height }, ...boxesOf(route)],
  };
}

/** What a spot costs for the felt that it takes. @param {Table} table @param {Spot} spot */
function costOfRoom({ room, slack, top, bottom }, { boxes }) {
  let right = room.run;
  for (const { x, width } of boxes) {
    if (x < -1e-6) return Infinity;
    right = Math.max(right, x + width);
  }
  const [{ y, height }] = boxes;
  const [up, down] = [Math.max(0, top - y), Math.max(0, y + height - bottom)];
  return (
    (COST.spread * (up + down)) / (1 + slack) +
    COST.wrongSide * (room.side > 0 ? up : down) +
    (right > room.run ? COST.outside * (1 + right - room.run) : 0)
  );
}

/** What a spot costs among all that lies there: infinite if it does not keep clear. @param {Table} table @param {Spot} spot */
function costAmong(table, spot) {
  const { spots, room } = table;
  const [box] = spot.boxes;
  const wanted = runwayFor(table, spot);
  const toEdge = spot.way[0] > 0 ? room.run - box.x - box.width : spot.way[0] < 0 ? box.x : wanted;
  let runway = Math.max(0, Math.min(wanted, toEdge));
  let cost = 0;
  for (const other of spots) {
    if (clash(spot, other, room.reach)) return Infinity;
    if (spot.awaits) runway = Math.min(runway, clearAhead(spot, other));
    if (other.awaits) cost += COST.blocking * Math.max(0, runwayFor(table, other) - clearAhead(other, spot));
  }
  return cost + (spot.awaits ? COST.shortRunway * (wanted - runway) : 0);
}

/** The felt that an open end wants ahead of it. @param {Table} table @param {Spot} end */
function runwayFor({ room, slack }, { awaits }) {
  const most = RUNWAY + MORE_RUNWAY * slack;
  if (!room.snug) return most;
  let needed = 0;
  for (let car = awaits; car && !car.end && needed < most; [car] = car.next) needed += car.width;
  return Math.min(most, needed);
}

/** Whether two spots would look joined though they are not, or two ends would share a finger. @param {Spot} spot @param {Spot} other @param {number} reach */
function clash({ boxes, parent, awaits }, other, reach) {
  // Only round their own tile may tracks come close to anything.
  const kin = other === parent || other === parent?.parent || other.parent === parent;
  const trackGap = kin ? GAP / 2 : TRACK_GAP;
  for (let own = 0; own < boxes.length; own++) {
    for (let its = 0; its < other.boxes.length; its++) {
      const joined = other === parent && its === 0;
      if (!joined && apart(boxes[own], other.boxes[its]) < (own || its ? trackGap : GAP)) return true;
    }
  }
  if (other === parent) return boxes.length > 1 && apart(boxes[0], other.boxes[0]) < GAP / 2;
  return (
    Boolean(awaits && other.awaits) && apart(fingerOn(boxes[0], reach), fingerOn(other.boxes[0], reach)) < 0
  );
}

/** The felt straight ahead of an end before another spot. @param {Spot} end @param {Spot} other */
function clearAhead({ boxes: [box], way }, other) {
  let clear = Infinity;
  for (const { x, y, width, height } of other.boxes) {
    const across = x + width / 2 - box.x - box.width / 2;
    const below = y + height / 2 - box.y - box.height / 2;
    const aside = way[0] ? Math.abs(below) - height / 2 : Math.abs(across) - width / 2;
    const ahead = way[0] * across + way[1] * below - (way[0] ? width + box.width : height + box.height) / 2;
    if (aside < 0.5 + GAP - 1e-6 && ahead > -1) clear = Math.min(clear, Math.max(0, ahead));
  }
  return clear;
}

/** @param {Spot[]} spots @returns {Shape} */
function shapeOf(spots) {
  /** The middle of its far half. @param {Spot} spot */
  const farHalf = ({ boxes: [box], way, car }) =>
    step(middleOf(box), way, car.numbers && !isCrosswise(car) ? 0.5 : 0, 0);
  /** @param {Spot} spot */
  function routeOf({ route, parent }) {
    const [x, y] = parent ? middleOf(parent.boxes[0]) : [0, 0];
    return route.map((point) => step(point, [1, 0], x, y));
  }
  return {
    pieces: spots.map(({ car: { key, numbers, end, folded }, boxes: [box], way }) => ({
      key,
      ...box,
      numbers: numbers && way[0] + way[1] < 0 ? [numbers[1], numbers[0]] : numbers,
      end,
      folded,
    })),
    tracks: spots.flatMap((spot) =>
      spot.parent && spot.route.length > 1
        ? { from: spot.parent.car.key, to: spot.car.key, points: routeOf(spot) }
        : [],
    ),
    beds: spots.map((spot) => [
      spot.parent ? farHalf(spot.parent) : [0, 0],
      ...routeOf(spot).slice(1, -1),
      farHalf(spot),
    ]),
  };
}

/** @param {Car} car */
function isCrosswise({ numbers }) {
  return numbers !== undefined && numbers[0] === numbers[1];
}
