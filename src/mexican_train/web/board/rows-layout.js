/**
 * The layout's view for a phone: a row for each train, or several, or half of one.
 * A train is a tree with its older stretches folded, and where no tree fits it is only its ends.
 */

import { range } from "../lib/tiles.js";
import { carsFrom, coupled, FOLD, foldedTo, overhang } from "./folding.js";
import { extentOf, lengthOf, memoized } from "./geometry.js";
import { layOutTrain } from "./train-layout.js";

/** @typedef {import("./geometry.js").Shape} Shape */
/** @typedef {import("./layout.js").Lane} Lane */
/** @typedef {import("./layout.js").Layout} Layout */
/** @typedef {import("./layout.js").Room} Room */

/** Half a tile in rem: a larger size while every train fits its row whole, and then the usual one. */
const [LARGER_UNITS, USUAL_UNIT] = [[1.9, 1.6], 1.375];
const PLATE_REM = 5;
/** The lengths that a train may be folded to, in rows. A favoured one may be longer, and bend. */
const [FOLDED_TO, BENT_TO] = [
  [0.6, 0.8, 1],
  [1.6, 2.4, 4],
];
/** A form that winds along more track than this is left out: a fold is easier to read. */
const LONGEST_TRACK = 3.5;
/** The felt above and below a train of several rows. */
const MARGIN = 0.15;

/**
 * One way to show a train.
 * @typedef {object} Form
 * @property {Shape} shape
 * @property {number} height
 * @property {number} above How much of that lies above where it begins.
 * @property {number} shown How many of its tiles.
 * @property {number} indent From its plate to where it begins.
 * @property {boolean} [endsOnly]
 * @property {boolean} [half] It can share a row.
 */
/** @typedef {ReturnType<typeof measuresAt>} Measures */

/** @param {Train[]} trains @param {Required<Room>} room @returns {Layout} */
export function asRows(trains, room) {
  const measures =
    LARGER_UNITS.map((size) => measuresAt(size, room)).find((it) =>
      allFit(trains, it, room.height / it.unit),
    ) ?? measuresAt(USUAL_UNIT, room);
  const { unit, width, plate } = measures;
  const height = room.height / unit;
  const favoured = room.favoured.map((owner) => trains.findIndex((train) => train.owner === owner));
  const choices = trains.map((train) => cachedForms(train, measures, room.favoured.includes(train.owner)));
  const forms = chooseForms(choices, favoured, height);
  const rows = rowsOf(forms);
  const spare = Math.max(0, height - heightOf(forms)) / rows.length;

  /** @type {Lane[]} */
  const lanes = [];
  let y = 0;
  for (const sharing of rows) {
    const tall = forms[sharing[0]].height + spare;
    sharing.forEach((index, column) => {
      const { shape, endsOnly, indent } = forms[index];
      const above = forms[index].above + spare / 2;
      const left = -plate.width - indent;
      lanes[index] = {
        ...shape,
        train: trains[index],
        endsOnly,
        x: (column * width) / 2 - left,
        y: y + above,
        plate: { x: left, y: -plate.height / 2, ...plate },
        band: { x: left, y: -above, width: width / sharing.length, height: tall },
      };
    });
    y += tall;
  }
  return {
    lanes,
    unit,
    left: 0,
    top: 0,
    width: room.width,
    height: Math.max(room.height, Math.floor(y * unit)),
  };
}

/** The room in half tiles. @param {number} size Half a tile, in rem. @param {Required<Room>} room */
function measuresAt(size, { width, rem, tap }) {
  // With large text the plates grow, but tiles need only grow a little.
  const unit = size * Math.min(rem, Math.max(16, width / 20));
  const plate = {
    width: Math.min(PLATE_REM * rem, 0.32 * width) / unit,
    height: Math.max(tap, 2.2 * rem) / unit,
  };
  const run = width / unit - plate.width;
  return {
    unit,
    width: width / unit,
    plate,
    run,
    row: Math.max(2, plate.height),
    reach: tap / unit,
  };
}

/** Whether every train fits whole, with no bend. @param {Train[]} trains @param {Measures} measures @param {number} room */
function allFit(trains, measures, room) {
  if (trains.some(({ tiles }) => tiles.length > measures.run)) return false;
  let height = 0;
  for (const train of trains) {
    const form = treeOf(train, 1, measures);
    if (form?.shown !== train.tiles.length) return false;
    height += form.height;
  }
  return height <= room;
}

const cachedForms = memoized(formsOf);

/** From the lowest to the fullest. @param {Train} train @param {Measures} measures @param {boolean} favoured @returns {Form[]} */
function formsOf(train, measures, favoured) {
  const trees = [...FOLDED_TO, ...(favoured ? BENT_TO : [])].flatMap(
    (runs) => treeOf(train, runs, measures) ?? [],
  );
  trees.sort((one, other) => one.height - other.height || other.shown - one.shown);
  const halfRun = measures.run - measures.width / 2;
  const [half, ends] = [halfRun, measures.run].map((run) => endsOf(train, run, measures));
  return [
    ...(half.height === measures.row && halfRun >= measures.reach ? [{ ...half, half: true }] : []),
    ...(trees[0]?.height <= ends.height ? [] : [ends]),
    ...trees.filter((tree, index) => trees.slice(0, index).every(({ shown }) => tree.shown > shown)),
  ];
}

/** Null if it does not fit. @param {Train} train @param {number} runs The length to fold it to. @param {Measures} measures @returns {Form | null} */
function treeOf(train, runs, { run, row, reach }) {
  const usable = run - Math.max(0.1, overhang(reach));
  const room = { run: usable, side: 1, reach, snug: true };
  const shape = layOutTrain(foldedTo(train, runs * usable), room);
  const box = extentOf({ ...shape, x: 0, y: 0 }, reach);
  const shown = shape.pieces.filter(({ numbers }) => numbers).length;
  if (box.width > run + 1e-6 || (train.tiles.length && !shown)) return null;
  if (runs > 1 && shape.tracks.some(({ points }) => lengthOf(points) > LONGEST_TRACK)) return null;
  const [above, below] = [-box.y, box.y + box.height].map((far) =>
    far > row / 2 + 1e-6 ? far + MARGIN : row / 2,
  );
  return { shape, shown, indent: -box.x, above, height: above + below };
}

/** Only its ends, after a fold for all its tiles if that fits too. @param {Train} train @param {number} run @param {Measures} measures @returns {Form} */
function endsOf(train, run, { row, reach }) {
  const step = Math.max(reach, 2);
  const across = Math.max(1, Math.floor(run / step + 1e-6));
  const folded = train.tiles.map(({ tile }) => tile);
  const folds = folded.length > 0 && Math.min(across, train.ends.length) * step + FOLD.width <= run;
  const ends = carsFrom(coupled(train))
    .filter(({ end }) => end)
    .map(({ key, width, height, end }, index) => {
      const x = (folds ? FOLD.width : 0) + ((index % across) + 0.5) * step - width / 2;
      return { key, end, x, y: Math.floor(index / across) * row - height / 2, width, height };
    });
  const pieces = folds ? [{ key: "fold", x: 0, y: -FOLD.height / 2, ...FOLD, folded }, ...ends] : ends;
  const height = Math.max(1, Math.ceil(ends.length / across)) * row;
  return {
    shape: { pieces, tracks: [], beds: [] },
    height,
    above: row / 2,
    shown: 0,
    indent: 0,
    endsOnly: true,
  };
}

/**
 * Every train begins at its lowest, and spare height goes first to the favoured ones.
 * @param {Form[][]} choices @param {number[]} favoured @param {number} height
 */
function chooseForms(choices, favoured, height) {
  let chosen = choices.map(([lowest]) => lowest);
  // A board that must scroll anyway is easier to read with a row for each train.
  const scrolls = heightOf(chosen) > height + 1e-6;
  /** @param {number[]} trains @param {(form: Form) => unknown} wanted */
  function grow(trains, wanted) {
    for (const train of trains) {
      const form = choices[train].slice(choices[train].indexOf(chosen[train])).find(wanted);
      const tried = chosen.map((old, index) => (index === train && form) || old);
      if (scrolls || heightOf(tried) <= height + 1e-6) chosen = tried;
    }
  }
  const isTree = (/** @type {Form} */ form) => !form.endsOnly;
  const isUnshared = (/** @type {Form} */ form) => !form.half;
  const isLarger = (/** @type {Form} */ form) => !chosen.includes(form);
  const all = range(choices.length);
  if (scrolls) {
    grow(favoured.slice(0, 1), isTree);
    grow(all, isUnshared);
    return chosen;
  }
  // A train with no tiles loses nothing by sharing a row.
  const begun = all.filter((train) => choices[train].some(({ shown }) => shown));
  const first = favoured.filter((train) => begun.includes(train));
  const cost = (/** @type {number} */ train) => choices[train].find(isTree)?.height ?? 0;
  grow([...first, ...begun.sort((one, other) => cost(one) - cost(other))], isTree);
  grow([...favoured, ...all], isUnshared);
  for (const trains of [first, first, first, all, all, first]) grow(trains, isLarger);
  return chosen;
}

/** The trains in each row: one that takes half a row is joined by the next such. @param {Form[]} forms */
function rowsOf(forms) {
  /** @type {number[][]} */
  const rows = [];
  forms.forEach(({ half }, index) => {
    const shared = half && rows.find((row) => row.length === 1 && forms[row[0]].half);
    if (shared) shared.push(index);
    else rows.push([index]);
  });
  return rows;
}

/** @param {Form[]} forms */
function heightOf(forms) {
  return rowsOf(forms).reduce((sum, [index]) => sum + forms[index].height, 0);
}
