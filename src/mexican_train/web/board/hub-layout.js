/**
 * The whole table on a large screen: the engine in a hub, and a track from it to each train.
 * A pure function; lengths are in half tiles, from the top left corner.
 */

import { layOutTrain } from "./train-layout.js";

/** @typedef {import("./train-layout.js").Box} Box */
/** @typedef {import("./train-layout.js").Drawing} Drawing */
/** @typedef {Drawing & {train: Train, plate: Box, track: string}} Lane */
/** @typedef {{unit: number, width: number, height: number, hub: Box, lanes: Lane[]}} HubLayout */

const HUB_RADIUS = 1.9;
const PLATE = 4;
const MARGIN = 0.6;
const LEAST_GAP = 0.3;
const LEAST_RUN = 6;
const ZOOM_STEP = 0.9;

/**
 * The largest tiles at which everything fits. Sizes go in steps, so that the table seldom shifts.
 * @param {Train[]} trains Clockwise.
 * @param {{width: number, height: number}} screen In pixels.
 * @param {{least: number, most: number}} units Pixels to a half tile. At the least, it may overflow.
 * @returns {HubLayout}
 */
export function fitHub(trains, screen, units) {
  for (let unit = units.most; ; unit = Math.max(units.least, Math.floor(unit * ZOOM_STEP))) {
    const [width, height] = [screen.width / unit, screen.height / unit];
    const layout = layOutHub(trains, width, height);
    const roomy = layout.run >= 8 && layout.height <= height;
    if (roomy || unit <= units.least) return { ...layout, unit };
  }
}

/** @param {Train[]} trains @param {number} leastWidth @param {number} leastHeight */
function layOutHub(trains, leastWidth, leastHeight) {
  const fan = leastWidth > 44 ? 3.8 : 2.8;
  const run = Math.max(LEAST_RUN, Math.floor(leastWidth / 2 - fan - PLATE - MARGIN));
  const width = Math.max(leastWidth, 2 * (fan + PLATE + run + MARGIN));
  const laid = trains.map((train) => ({ train, ...layOutTrain(train, run) }));
  const half = Math.ceil(trains.length / 2);
  const sides = [laid.slice(0, half), laid.slice(half).reverse()];
  const needs = sides.map((side) => side.reduce((sum, lane) => sum + lane.height, 0));
  const height = Math.max(
    leastHeight,
    ...needs.map((need, index) => need + (sides[index].length + 1) * LEAST_GAP),
  );
  const centre = { x: width / 2, y: height / 2 };

  const lanes = sides.flatMap((side, index) => {
    const way = index === 0 ? 1 : -1;
    const gap = (height - needs[index]) / (side.length + 1);
    let top = gap;
    return side.map(({ train, pieces, spurs, height: laneHeight }, place) => {
      const y = top + 1;
      top += laneHeight + gap;
      const start = centre.x + way * (fan + PLATE);
      /** @param {Box} box */
      const placed = (box) => ({ x: way > 0 ? start + box.x : start - box.x - box.width, y: y + box.y });
      return {
        train,
        plate: { ...placed({ x: -PLATE, y: -1, width: PLATE, height: 2 }), width: PLATE, height: 2 },
        pieces: pieces.map((piece) => ({ ...(way > 0 ? piece : mirrored(piece)), ...placed(piece) })),
        spurs: spurs.map((spur) => ({ x: start + way * spur.x, top: y + spur.top, bottom: y + spur.bottom })),
        track: track(centre, way, ((place + 0.5) / side.length - 0.5) * Math.PI, fan, y),
      };
    });
  });
  const hub = {
    x: centre.x - HUB_RADIUS,
    y: centre.y - HUB_RADIUS,
    width: 2 * HUB_RADIUS,
    height: 2 * HUB_RADIUS,
  };
  return { width, height, run, hub, lanes };
}

/** @param {import("./train-layout.js").Piece} piece @returns {import("./train-layout.js").Piece} */
function mirrored(piece) {
  return !piece.end && piece.width > piece.height
    ? { ...piece, numbers: [piece.numbers[1], piece.numbers[0]] }
    : piece;
}

/**
 * An SVG path that leaves the hub at `angle` and levels out into the row `y`.
 * @param {{x: number, y: number}} centre @param {number} way @param {number} angle @param {number} fan @param {number} y
 */
function track(centre, way, angle, fan, y) {
  const reach = HUB_RADIUS + Math.abs(y - centre.y) * 0.35 * Math.abs(Math.sin(angle));
  const bend = {
    x: centre.x + way * Math.min(fan - 1, reach * Math.cos(angle)),
    y: centre.y + reach * Math.sin(angle),
  };
  const level = centre.x + way * Math.min(fan - 1, HUB_RADIUS * Math.cos(angle) + 0.6);
  return `M${centre.x} ${centre.y}C${bend.x} ${bend.y} ${level} ${y} ${centre.x + way * fan} ${y}h${way * (PLATE + 0.4)}`;
}
