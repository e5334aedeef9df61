/** The boxes, tracks and shapes that a layout is made of. Lengths are in half tiles. */

/** @typedef {[number, number]} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {Box & Pick<import("./folding.js").Car, "key" | "numbers" | "end" | "folded">} Piece Its numbers go left to right, or down. */
/** @typedef {{from: string, to: string, points: Point[]}} Track A track joins two pieces that do not touch. */
/** @typedef {{pieces: Piece[], tracks: Track[], beds: Point[][]}} Shape `beds` run under all that is joined. */

const TRACK_WIDTH = 0.4;
const MOST_MEMOIZED = 200;

/**
 * Caches a pure function's latest answers. A move changes one train, and the others need no work.
 * @template {unknown[]} Values @template Answer @param {(...values: Values) => Answer} work
 * @returns {(...values: Values) => Answer}
 */
export function memoized(work) {
  /** @type {Map<string, Answer>} */
  const answers = new Map();
  return (...values) => {
    const key = JSON.stringify(values);
    const answer = answers.get(key) ?? work(...values);
    if (answers.size > MOST_MEMOIZED) answers.clear();
    answers.set(key, answer);
    return answer;
  };
}

/** @param {Box} box @returns {Point} */
export function middleOf({ x, y, width, height }) {
  return [x + width / 2, y + height / 2];
}

/** @param {Point} from @param {Point} way @param {number} ahead @param {number} aside To the right of `way`. @returns {Point} */
export function step([x, y], [right, down], ahead, aside) {
  return [x + right * ahead - down * aside, y + down * ahead + right * aside];
}

/** What a track covers. @param {Point[]} points @returns {Box[]} */
export function boxesOf(points) {
  return points.slice(1).map(([x, y], index) => {
    const [fromX, fromY] = points[index];
    const [width, height] = [Math.abs(x - fromX) || TRACK_WIDTH, Math.abs(y - fromY) || TRACK_WIDTH];
    return { x: (x + fromX - width) / 2, y: (y + fromY - height) / 2, width, height };
  });
}

/** @param {Point[]} points */
export function lengthOf(points) {
  return points
    .slice(1)
    .reduce((sum, [x, y], index) => sum + Math.hypot(x - points[index][0], y - points[index][1]), 0);
}

/** An end's box, grown to a finger's width. @param {Box} box @param {number} reach @returns {Box} */
export function fingerOn({ x, y, width, height }, reach) {
  const [across, down] = [Math.max(width, reach), Math.max(height, reach)];
  return { x: x + (width - across) / 2, y: y + (height - down) / 2, width: across, height: down };
}

/** The gap between two boxes, plus a margin for rounding. Negative where they overlap. @param {Box} one @param {Box} other */
export function apart(one, other) {
  const across = Math.max(one.x - other.x - other.width, other.x - one.x - one.width);
  return Math.max(across, one.y - other.y - other.height, other.y - one.y - one.height) + 1e-6;
}

/** All that a lane covers, with a finger's width round each end. @param {Shape & {x: number, y: number, plate?: Box}} lane @param {number} reach */
export function extentOf(lane, reach) {
  const box = boundsOf([lane.plate ?? { x: 0, y: 0, width: 0, height: 0 }, ...boxesIn(lane, reach)], 0);
  return { ...box, x: lane.x + box.x, y: lane.y + box.y };
}

/** @param {Shape} shape @param {number} reach */
export function boxesIn({ pieces, tracks }, reach) {
  return [
    ...pieces.map((piece) => (piece.end ? fingerOn(piece, reach) : piece)),
    ...tracks.flatMap(({ points }) => boxesOf(points)),
  ];
}

/** @param {Box[]} boxes @param {number} margin @returns {Box} */
export function boundsOf(boxes, margin) {
  const x = Math.min(...boxes.map((box) => box.x)) - margin;
  const y = Math.min(...boxes.map((box) => box.y)) - margin;
  const right = Math.max(...boxes.map((box) => box.x + box.width)) + margin;
  const bottom = Math.max(...boxes.map((box) => box.y + box.height)) + margin;
  return { x, y, width: right - x, height: bottom - y };
}

/** The same train, heading left. @param {Shape} shape @returns {Shape} */
export function mirrored({ pieces, tracks, beds }) {
  /** @param {Point[]} points @returns {Point[]} */
  const flipped = (points) => points.map(([x, y]) => [-x, y]);
  return {
    pieces: pieces.map(({ numbers, ...piece }) => ({
      ...piece,
      x: -piece.x - piece.width,
      numbers: numbers && piece.width > piece.height ? [numbers[1], numbers[0]] : numbers,
    })),
    tracks: tracks.map((track) => ({ ...track, points: flipped(track.points) })),
    beds: beds.map(flipped),
  };
}
