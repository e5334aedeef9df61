/** The board's layout, over positions that the engine made under every kind of rules. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { layOut, tightestPlan } from "../../src/mexican_train/web/board/layout.js";

const { rounds, longest } = JSON.parse(
  execFileSync("python", ["-m", "tests.support.boards"], { maxBuffer: 1e8 }),
);

const TV = { view: "table", width: 1920, height: 950 };
const TABLET = { view: "table", width: 1180, height: 570, tap: 44 };
const UPRIGHT_TABLET = { view: "table", width: 820, height: 940, tap: 44 };
const PHONE = { view: "rows", width: 390, height: 390, tap: 44, favoured: [0, "mexican"] };
const PHONE_LARGE_TEXT = { ...PHONE, rem: 32 };
const PHONE_WHOLE_TABLE = { view: "table", width: 390, height: 540 };
const ONE_TRAIN = { view: "train", width: 340, height: 0, tap: 44 };
const ROOMS = { TV, TABLET, UPRIGHT_TABLET, PHONE, PHONE_LARGE_TEXT, PHONE_WHOLE_TABLE, ONE_TRAIN };

const EXACT = 1e-4;
/** In half tiles. */
const [LEAST_GAP, LONGEST_TRACK] = [0.5, 4.5];

/** The felt between two boxes, across and down. Negative where they overlap. */
function gaps(one, other) {
  return [
    Math.max(one.x - other.x - other.width, other.x - one.x - one.width),
    Math.max(one.y - other.y - other.height, other.y - one.y - one.height),
  ];
}
const apart = (one, other) => Math.max(...gaps(one, other));
const onTable = (lane, box) => ({ ...box, x: box.x + lane.x, y: box.y + lane.y });
const pointAt = ([x, y]) => ({ x, y, width: 0, height: 0 });
const halves = (tile) => tile.split("-").map(Number);
const isDouble = ({ numbers }) => numbers !== undefined && numbers[0] === numbers[1];
const pairsOf = (items) => items.flatMap((one, index) => items.slice(0, index).map((other) => [one, other]));

function stretchesOf({ points }) {
  return points.slice(1).map(([x, y], index) => {
    const [fromX, fromY] = points[index];
    return {
      x: Math.min(x, fromX),
      y: Math.min(y, fromY),
      width: Math.abs(x - fromX),
      height: Math.abs(y - fromY),
    };
  });
}

/** The half of a tile that shows `number`. A double, an end or a fold is taken whole. */
function halfOf(piece, number) {
  if (!piece.numbers || isDouble(piece)) return piece;
  const [along, length] = piece.width > piece.height ? ["x", "width"] : ["y", "height"];
  assert.ok(piece.numbers.includes(number));
  return { ...piece, [along]: piece[along] + piece.numbers.indexOf(number), [length]: 1 };
}

/** What the rules say is joined in a lane: [parent, child, the number between them]. */
function joinsIn({ train, pieces, endsOnly }) {
  if (endsOnly) return [];
  const showing = (tile) => pieces.find(({ key, folded }) => key === tile || folded?.includes(tile));
  return [
    ...train.tiles.map(({ tile, on }) => [
      showing(on),
      showing(tile),
      halves(tile).find((it) => halves(on).includes(it)),
    ]),
    ...pieces.flatMap((piece) => (piece.end ? [[showing(piece.end.on), piece, piece.end.number]] : [])),
  ].filter(([parent, child]) => parent && parent !== child);
}

function checkAllIsDrawn(layout, room) {
  for (const { train, pieces, endsOnly } of layout.lanes) {
    const sorted = (items) => items.map((item) => JSON.stringify(item)).sort();
    assert.deepEqual(sorted(pieces.flatMap(({ end }) => end ?? [])), sorted(train.ends));
    const tiles = pieces.filter(({ numbers }) => numbers);
    for (const { key, numbers } of tiles) assert.deepEqual(sorted(numbers), sorted(halves(key)));
    const folded = pieces.flatMap((piece) => piece.folded ?? []);
    if (room.view !== "rows") assert.equal(tiles.length, train.tiles.length);
    if (endsOnly) assert.equal(tiles.length, 0);
    else
      assert.deepEqual(
        sorted([...tiles.map(({ key }) => key), ...folded]),
        sorted(train.tiles.map(({ tile }) => tile)),
      );
    // A fork stays a fork.
    for (const tile of endsOnly ? [] : folded)
      assert.ok([...train.tiles, ...train.ends].filter(({ on }) => on === tile).length < 2);
  }
}

function checkJoins(lane, longestTrack) {
  const joins = joinsIn(lane);
  for (const [parent, child, number] of joins) {
    const [from, to] = [halfOf(parent, number), halfOf(child, number)];
    const track = lane.tracks.find((it) => it.from === parent.key && it.to === child.key);
    const what = `${child.key} on ${parent.key}`;
    if (track) {
      assert.ok(Math.abs(apart(pointAt(track.points[0]), from)) < EXACT, what);
      assert.ok(Math.abs(apart(pointAt(track.points.at(-1)), to)) < EXACT, what);
      const length = stretchesOf(track).reduce((sum, { width, height }) => sum + width + height, 0);
      assert.ok(length <= longestTrack + EXACT, `${what}: ${length} of track`);
    } else {
      assert.ok(Math.abs(apart(from, to)) < EXACT && Math.min(...gaps(from, to)) < EXACT - 1, what);
    }
    if (isDouble(child)) {
      const entry = track ? pointAt(track.points.at(-1)) : from;
      const fromTheSide = Math.abs(gaps(entry, child)[0]) < EXACT;
      assert.equal(child.height > child.width, fromTheSide, `${what} is not crosswise`);
    }
  }
  for (const { from, to } of lane.tracks)
    assert.ok(joins.some(([parent, child]) => parent.key === from && child.key === to));
}

function checkNothingElseLooksJoined({ lanes, station, yard }) {
  const pieces = lanes.flatMap((lane) => {
    const joins = joinsIn(lane);
    const parentOf = (piece) => joins.find(([, child]) => child === piece)?.[0].key;
    return lane.pieces.map((piece) => ({ ...onTable(lane, piece), lane, on: parentOf(piece) }));
  });
  for (const [one, other] of pairsOf(pieces)) {
    const joined = one.lane === other.lane && (one.on === other.key || other.on === one.key);
    const listed = one.lane.endsOnly || other.lane.endsOnly;
    // A phone's rows are told apart by their plates and lines, so their doubles may stand close.
    const least = joined || listed || (one.lane !== other.lane && one.lane.band) ? 0 : LEAST_GAP;
    assert.ok(apart(one, other) > least - EXACT, `${one.key} and ${other.key}`);
  }
  const furniture = [station, yard, ...lanes.map((lane) => lane.plate && onTable(lane, lane.plate))].filter(
    Boolean,
  );
  for (const [one, other] of pairsOf(furniture)) assert.ok(apart(one, other) > -EXACT);
  for (const box of furniture) for (const piece of pieces) assert.ok(apart(box, piece) > -EXACT, piece.key);
  const stretches = lanes.flatMap((lane) =>
    lane.tracks.flatMap((track) => stretchesOf(track).map((box) => ({ ...onTable(lane, box), lane, track }))),
  );
  for (const { lane, track, ...box } of stretches) {
    for (const piece of pieces.filter((it) => it.lane !== lane || ![track.from, track.to].includes(it.key)))
      assert.ok(apart(box, piece) > 0.2, `the track to ${track.to} meets ${piece.key}`);
  }
  for (const [one, other] of pairsOf(stretches))
    assert.ok(one.track === other.track || apart(one, other) > 0.2);
}

function checkInSightAndInReach({ lanes, unit, left, top, width, height }, room) {
  const inPixels = (lane, box) => {
    const { x, y } = onTable(lane, box);
    const [across, down] = [box.width, box.height].map((size) =>
      Math.max(size * unit, box.end ? (room.tap ?? 0) : 0),
    );
    const middle = [left + (x + box.width / 2) * unit, top + (y + box.height / 2) * unit];
    return {
      x: middle[0] - across / 2,
      y: middle[1] - down / 2,
      width: across,
      height: down,
      tapped: !box.numbers && !box.folded,
    };
  };
  const boxes = lanes.flatMap((lane) =>
    [lane.plate ?? [], lane.pieces].flat().map((box) => inPixels(lane, box)),
  );
  for (const box of boxes)
    assert.ok(
      box.x > -1 && box.y > -1 && box.x + box.width < width + 1 && box.y + box.height < height + 1,
      "off the board",
    );
  for (const [one, other] of pairsOf(boxes.filter(({ tapped }) => tapped)))
    assert.ok(apart(one, other) > -0.5, "two targets share a finger");
}

/** Runs `checks` on a position's layout, and names the position if they fail. */
function check(name, trains, room, checks) {
  try {
    checks(layOut(trains, room));
  } catch (error) {
    error.message = `${name}: ${error.message}`;
    throw error;
  }
}

function checkEverything(layout, room, longestTrack = LONGEST_TRACK) {
  checkAllIsDrawn(layout, room);
  for (const lane of layout.lanes) checkJoins(lane, longestTrack);
  checkNothingElseLooksJoined(layout);
  checkInSightAndInReach(layout, room);
}

test("the positions have forks, long trains and every number of ends on a double", () => {
  const trains = rounds.flatMap(({ steps }) => steps.at(-1));
  assert.ok(trains.filter(({ ends }) => ends.length > 2).length > 10);
  assert.ok(trains.filter(({ tiles }) => tiles.length > 15).length > 10);
  assert.ok(longest.every(({ tiles }) => tiles.length > 80));
});

for (const [screen, size] of Object.entries(ROOMS)) {
  test(`${screen}: all is drawn, what is joined meets number to number, and nothing else touches`, () => {
    for (const { name, tiles, steps } of rounds) {
      const room = { ...size, tiles };
      for (let step = steps.length - 1; step >= 0; step -= 13) {
        const tables = room.view === "train" ? steps[step].map((train) => [train]) : [steps[step]];
        for (const trains of tables)
          check(`${name}, tile ${step}`, trains, room, (layout) => {
            checkEverything(layout, room);
            assert.equal(layout.width, room.width);
            if (room === TV || (room.view === "table" && tiles <= 91))
              assert.equal(layout.height, room.height);
          });
      }
    }
  });

  test(`${screen}: a train of the whole set is still true`, () => {
    const empty = { tiles: [], marked: false, ends: [{ on: "12-12", number: 12, reserved_for: null }] };
    for (const train of longest) {
      const trains = [train, { ...empty, owner: 1 }, { ...empty, owner: "mexican" }];
      check("the whole set", trains, size, (layout) => checkEverything(layout, size));
    }
  });
}

test("as a round goes on, tiles keep their places, and a train seldom slides", () => {
  const seen = { moves: 0, slides: 0, relaid: 0 };
  for (const { name, tiles, steps } of rounds) {
    const layouts = steps.map((trains) => layOut(trains, { ...TV, tiles }));
    layouts.slice(1).forEach(({ lanes }, step) => {
      const before = layouts[step].lanes;
      const place = (lane, key) => JSON.stringify(lane.pieces.find((piece) => piece.key === key));
      const relaid = before.filter((old, index) =>
        old.train.tiles.some(({ tile }) => place(old, tile) !== place(lanes[index], tile)),
      );
      // Only a branch that is shut in is laid anew, and that is the work of the train that grew.
      for (const old of relaid)
        assert.ok(lanes[before.indexOf(old)].train.tiles.length > old.train.tiles.length, name);
      assert.deepEqual(
        lanes.map(({ x }) => x),
        before.map(({ x }) => x),
        name,
      );
      seen.moves += 1;
      seen.relaid += relaid.length;
      seen.slides += lanes.some(({ y }, index) => Math.abs(y - before[index].y) > EXACT);
    });
  }
  assert.ok(seen.relaid < seen.moves / 200 && seen.slides < seen.moves / 8, JSON.stringify(seen));
});

test("a TV's tiles are larger early in a round, and end it at 72 px", () => {
  const usual = rounds.filter(({ tiles, steps }) => tiles === 91 && steps[0].length > 4);
  const length = (trains) => 2 * layOut(trains, TV).unit;
  for (const { name, steps } of usual) assert.ok(length(steps[0]) > 80, name);
  assert.ok(usual.filter(({ steps }) => length(steps.at(-1)) >= 72).length >= 0.9 * usual.length);
});

test("a phone holds every end without scrolling, and its room goes first to the favoured train", () => {
  for (const { name, steps } of rounds) {
    const trains = steps.at(-1);
    const forked = trains.find(({ ends }) => ends.length === 2 || ends.length === 3);
    const { lanes, height } = layOut(trains, { ...PHONE, favoured: forked ? [forked.owner] : [] });
    assert.equal(height, PHONE.height, name);
    if (forked) assert.ok(!lanes[trains.indexOf(forked)].endsOnly, name);
  }
});

test("on a phone, the branches of a fork seldom change places", () => {
  /** For each double that no bend has turned, whether its first branch lies above it, level with it or below. */
  function sides({ train, pieces }) {
    const middle = ({ y, height }) => y + height / 2;
    const upright = pieces.filter((piece) => isDouble(piece) && piece.height > piece.width);
    return upright.flatMap((double) => {
      const first = train.tiles.find(({ on }) => on === double.key)?.tile;
      const piece = pieces.find(({ key, folded }) => key === first || folded?.includes(first));
      return piece ? [[double.key, Math.sign(Math.round(4 * (middle(piece) - middle(double))))]] : [];
    });
  }
  // A favoured train may bend over several rows, and is then laid anew as it grows.
  const room = { ...PHONE, favoured: [] };
  const seen = { moves: 0, swaps: 0 };
  for (const { steps } of rounds.filter(({ name }) => name.includes("doubles='fork'"))) {
    const all = steps.map((trains) => new Map(layOut(trains, room).lanes.flatMap(sides)));
    all.slice(1).forEach((now, step) => {
      seen.moves += 1;
      seen.swaps += [...all[step]].some(([key, side]) => now.has(key) && now.get(key) !== side);
    });
  }
  assert.ok(seen.swaps < seen.moves / 200, JSON.stringify(seen));
});

test("a phone's whole table is planned for its tiles, and so draws them larger", () => {
  let gain = 0;
  for (const { name, tiles, steps } of rounds) {
    const [trains, room] = [steps[steps.length >> 1], { ...PHONE_WHOLE_TABLE, tiles }];
    const usual = layOut(trains, room);
    check(name, trains, { ...room, tiles: tightestPlan(trains, room) }, (tight) => {
      checkEverything(tight, room);
      assert.ok(tight.unit >= usual.unit && tight.height <= usual.height);
      gain += tight.unit / usual.unit / rounds.length;
    });
  }
  assert.ok(gain > 1.25, `${gain}`);
});
