/**
 * Where everything on a board lies, for every screen. A pure function.
 *
 * Lengths are in half tiles, and `unit` turns them into pixels. Each train has a lane, in which
 * train-layout.js lays it out. This file arranges the lanes, and picks the scale.
 */

import { coupled, overhang } from "./folding.js";
import { boundsOf, boxesIn, extentOf, mirrored } from "./geometry.js";
import { asRows } from "./rows-layout.js";
import { GAP, layOutTrain } from "./train-layout.js";

/** @typedef {import("./geometry.js").Box} Box */
/** @typedef {import("./geometry.js").Shape} Shape */
/**
 * @typedef {object} Place Where a train begins. Its plate and its shape are measured from there.
 * @property {Train} train
 * @property {number} x
 * @property {number} y
 * @property {Box} [plate]
 * @property {import("./geometry.js").Point[]} [approach] The track from the station.
 * @property {Box} [band] Its share of a phone's board.
 * @property {boolean} [endsOnly] Its pieces are a list, and show no joins.
 * @typedef {Shape & Place} Lane
 */
/**
 * @typedef {object} Layout
 * @property {Lane[]} lanes
 * @property {number} unit
 * @property {number} left Where x = 0 lies, in pixels.
 * @property {number} top Where y = 0 lies, in pixels.
 * @property {number} width In pixels. More than the room's, if the board must scroll.
 * @property {number} height
 * @property {Box} [station]
 * @property {Box} [yard]
 */
/**
 * @typedef {object} Room In pixels.
 * @property {"table" | "rows" | "train"} view Every tile round a station; a phone's folded rows; or one train.
 * @property {number} width
 * @property {number} height
 * @property {number} [rem]
 * @property {number} [tap] A finger's width, where ends are tapped.
 * @property {number} [aspect] The shape to plan a table for. While it holds, the trains bend at the same tiles.
 * @property {number} [tiles] How many to plan for: as a rule, the whole set.
 * @property {TrainName[]} [favoured] The trains that get a phone's room, in order.
 */

/** @param {Train[]} trains In seat order, and then the Mexican train. @param {Room} room @returns {Layout} */
export function layOut(trains, room) {
  const whole = { rem: 16, tap: 0, aspect: room.width / room.height, tiles: 91, favoured: [], ...room };
  return { table: asTable, rows: asRows, train: asTrain }[room.view](trains, whole);
}

/**
 * The `tiles` to plan for that draws this position largest. A table that is only glanced at need not leave room
 * for the rest of the round.
 * @param {Train[]} trains @param {Room & {tiles: number}} room
 */
export function tightestPlan(trains, room) {
  const plans = [1, 0.65, 0.4, 0.15].map((share) => {
    const tiles = share * room.tiles;
    const { unit, width, height } = layOut(trains, { ...room, tiles });
    return { tiles, unit: width > room.width || height > room.height ? 0 : unit };
  });
  return plans.reduce((best, plan) => (plan.unit > best.unit ? plan : best)).tiles;
}

/**
 * Lays out a made-up train. The first long one takes a browser several times as long as the next, which is
 * better spent while the page opens than in the middle of someone's move.
 * @param {Room} room
 */
export function warmUp(room) {
  const line = "12-1 2-1 2-2 3-2 4-3 5-4 6-5 7-6 8-7 8-8 9-8 10-9 11-10 11-0".split(" ");
  const tiles = [
    ...line.map((tile, index) => ({ tile, on: line[index - 1] ?? "12-12" })),
    { tile: "4-2", on: "2-2" },
  ];
  const ends = ["11-0", "8-8", "4-2"].map((on) => ({ on, number: 0, reserved_for: null }));
  layOut([{ owner: 0, marked: false, tiles, ends }], { ...room, favoured: [0] });
}

/** The felt that a full table needs, in square half tiles: some for the station and the plates, and some for each tile. */
const FELT = { fixed: 374, tile: 11 };
/** Up to this many trains need less, and are planned a step larger. */
const FEW_TRAINS = 7;
/** A table narrower than this has its trains on one side of the station. */
const TWO_SIDED = 1.3;
const STATION = 1.6;
const PLATE = { width: 4.4, height: 2, leastRem: 4.5 };
/** How far apart trains begin, where there are few. */
const MOST_PITCH = 6;
const MARGIN = 0.25;
const BETWEEN_TRAINS = 0.55;
/** The scale changes in steps, so that most moves leave it alone. */
const ZOOM_STEP = 1.06;
const MOST_ZOOM_STEPS = 8;
/** Below this a tile cannot be read, and the table scrolls instead. */
const LEAST_UNIT = 10;

/** @param {Train[]} trains @param {Required<Room>} room @returns {Layout} */
function asTable(trains, room) {
  const full = Math.sqrt((FELT.fixed + FELT.tile * room.tiles) * room.aspect);
  const planned = trains.length > FEW_TRAINS ? full : full / ZOOM_STEP;
  let unit = Math.max(LEAST_UNIT, room.width / planned);
  let table = arrange(trains, room, planned, unit);
  const fits = (/** @type {number} */ size) =>
    table.bounds.width * size <= room.width + 1e-6 && table.bounds.height * size <= room.height + 1e-6;
  while (!fits(unit) && unit / ZOOM_STEP >= LEAST_UNIT) {
    unit /= ZOOM_STEP;
    // Plates and fingers do not shrink with the tiles.
    table = arrange(trains, room, planned, unit);
  }
  for (let step = 0; step < MOST_ZOOM_STEPS && fits(unit * ZOOM_STEP); step++) unit *= ZOOM_STEP;

  const { bounds, ...parts } = table;
  const width = Math.max(room.width, Math.floor(bounds.width * unit));
  const height = Math.max(room.height, Math.floor(bounds.height * unit));
  const top = clamp(height / 2, -bounds.y * unit, height - (bounds.y + bounds.height) * unit);
  return { ...parts, unit, left: room.aspect < TWO_SIDED ? -bounds.x * unit : width / 2, top, width, height };
}

/**
 * The lanes clockwise round the station, or in a column under it.
 * @param {Train[]} trains @param {Required<Room>} room @param {number} planned The table's width. @param {number} unit
 */
function arrange(trains, { width: roomWidth, aspect, tap, rem }, planned, unit) {
  const reach = tap / unit;
  const twoSided = aspect >= TWO_SIDED;
  // What decides where trains bend follows the planned scale, and allows for a step or two below it.
  const plannedUnit = Math.max(LEAST_UNIT, roomWidth / planned);
  const spacing = Math.max(reach, (tap / plannedUnit) * ZOOM_STEP ** 2 + 1e-6);
  const width = Math.max(PLATE.width, (PLATE.leastRem * rem) / plannedUnit);
  const height = Math.max(PLATE.height, reach, (2 * rem) / unit);
  const gap = Math.max(GAP, overhang(spacing));
  const plate = { x: -width - gap, y: -height / 2, width, height };
  const start = (twoSided ? STATION + 0.45 : 1) + width + gap;
  const run = Math.max(8, (twoSided ? planned / 2 : planned - GAP) - start - MARGIN);
  const station = { x: twoSided ? -STATION : -GAP, y: -STATION, width: 2 * STATION, height: 2 * STATION };

  /** Null stands for the rail yard, which takes a lane's place. @param {(Train | null)[]} column */
  const shapesOf = (column) =>
    column.map((train, index) => {
      const outward = twoSided && 2 * index < column.length - 1 ? -1 : 1;
      const shape = layOutTrain(train ? coupled(train) : undefined, { run, side: outward, reach: spacing });
      // Plates may stand closer than trains. In a single column, the station and the yard stand at its head.
      const head =
        train || twoSided
          ? { ...plate, y: plate.y + 0.15, height: height - 0.3 }
          : { ...station, x: -start, width: 2 * STATION + width };
      // The first row is kept clear to the table's edge, so that no train runs in front of another.
      const ahead = { x: 0, y: 0, width: 2 * run, height: 0 };
      return { train, shape, obstacles: [head, ahead, ...boxesIn(shape, reach)] };
    });
  const columns = (twoSided ? clockwise(trains) : [[null, ...trains]]).map(shapesOf);
  const rows = spread(
    columns.map((column) => column.map(({ obstacles }) => obstacles)),
    planned / aspect,
  );

  let yard = plate;
  /** @type {Lane[]} */
  const lanes = [];
  if (!twoSided) station.y += rows[0][0];
  columns.forEach((column, left) => {
    column.forEach(({ train, shape }, index) => {
      const [x, y] = [left ? -start : start, rows[left][index]];
      if (!train) yard = { ...plate, x: twoSided ? x + plate.x : 2 * STATION, y: y + plate.y };
      else
        lanes[trains.indexOf(train)] = {
          ...(left ? mirrored(shape) : shape),
          train,
          x,
          y,
          plate: left ? { ...plate, x: gap } : plate,
          approach: [
            [-x, station.y + STATION - y],
            [-x, 0],
            [0, 0],
          ],
        };
    });
  });
  const all = boundsOf([station, yard, ...lanes.map((lane) => extentOf(lane, reach))], MARGIN);
  const half = Math.max(-all.x, all.x + all.width);
  return { lanes, station, yard, bounds: twoSided ? { ...all, x: -half, width: 2 * half } : all };
}

/**
 * The right column and the left, from the top. The Mexican train and the yard face each other, half way down.
 * @param {Train[]} trains
 */
function clockwise(trains) {
  const seats = trains.slice(0, -1);
  const onRight = Math.ceil(seats.length / 2);
  const above = Math.ceil((seats.length - onRight) / 2);
  const right = seats.slice(above, above + onRight);
  const middle = Math.ceil(onRight / 2);
  return [
    [...right.slice(0, middle), null, ...right.slice(middle)],
    [...trains.slice(above + onRight), ...seats.slice(0, above)].reverse(),
  ];
}

/**
 * Each lane's y. Lanes begin evenly spread, and one slides only when a neighbour or the table's edge leaves it no room.
 * @param {Box[][][]} columns Each lane's obstacles. @param {number} planned The table's height.
 */
function spread(columns, planned) {
  const packed = columns.map((lanes) => {
    const tight = [0];
    for (const [index, lane] of lanes.slice(1).entries())
      tight.push(tight[index] + clearance(lanes[index], lane));
    const [first, last] = [lanes[0], lanes[lanes.length - 1]].map((lane) => boundsOf(lane, MARGIN));
    return { tight, above: -first.y, below: tight[lanes.length - 1] + last.y + last.height };
  });
  const half = Math.max(planned, ...packed.map(({ above, below }) => above + below)) / 2;
  return packed.map(({ tight, above, below }) => {
    const pitch = Math.min(MOST_PITCH, planned / (tight.length + 0.6));
    const wanted = tight.map((y, index) => (index - (tight.length - 1) / 2) * pitch - y);
    return rising(wanted).map((shift, index) => tight[index] + clamp(shift, above - half, half - below));
  });
}

/** How far one lane must lie below another. @param {Box[]} upper @param {Box[]} lower */
function clearance(upper, lower) {
  let most = 0;
  for (const one of upper)
    for (const other of lower)
      if (one.x < other.x + other.width + BETWEEN_TRAINS && other.x < one.x + one.width + BETWEEN_TRAINS)
        most = Math.max(most, one.y + one.height + BETWEEN_TRAINS - other.y);
  return most;
}

/** The nearest numbers that never fall: each run that does is replaced by its mean. @param {number[]} numbers */
function rising(numbers) {
  /** @type {number[][]} */
  const runs = [];
  const mean = (/** @type {number[]} */ run) => run.reduce((sum, number) => sum + number) / run.length;
  for (const number of numbers) {
    let run = [number];
    while (runs.length && mean(runs[runs.length - 1]) > mean(run)) run = [...(runs.pop() ?? []), ...run];
    runs.push(run);
  }
  return runs.flatMap((run) => run.map(() => mean(run)));
}

/** The whole train from its engine, as wide as the room and as tall as it needs. @param {Train[]} trains @param {Required<Room>} room @returns {Layout} */
function asTrain([train], { width, rem, tap }) {
  const planned = Math.min(width / 13, rem * 2.1);
  const station = { x: -1, y: -1, width: 1, height: 2 };
  const [run, reach] = [width / planned - 1 - 2 * GAP, tap / planned];
  const lane = { ...layOutTrain(coupled(train), { run, side: 1, reach }), train, x: 0, y: 0 };
  const bounds = boundsOf([station, extentOf(lane, reach)], MARGIN);
  const unit = Math.min(planned, width / bounds.width);
  const [left, top] = [-bounds.x * unit, -bounds.y * unit];
  return { lanes: [lane], station, unit, left, top, width, height: Math.ceil(bounds.height * unit) };
}

/** @param {number} value @param {number} least @param {number} most */
function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}
