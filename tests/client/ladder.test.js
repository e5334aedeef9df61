import assert from "node:assert/strict";
import { test } from "node:test";
import { emptyStorage } from "./storage.js";

const { noteResult, suggestedStep } = await import("../../src/mexican_train/web/table/solo/ladder.js");

const LEVELS = ["easy", "casual", "steady", "medium"];
const [WIN, NARROW, LOSS] = [
  [30, 60, 80],
  [59, 60, 80],
  [120, 60, 80],
];

const seat = (bot) => ({ bot, spells: [{ stood_in: [] }] });

function match(code, totals, { level = "steady", rounds = 3, ...changes } = {}) {
  return {
    code,
    seat: 0,
    seats: [null, level, level].map(seat),
    totals,
    winners: [totals.indexOf(Math.min(...totals))],
    sheet: Array(rounds).fill([]),
    rules: { rounds },
    take_backs: 0,
    notices: [],
    ...changes,
  };
}

function stepAfter(...matches) {
  emptyStorage();
  for (const each of matches) noteResult(each);
  return suggestedStep(LEVELS)?.to;
}

const first = match("1", WIN);

test("six rounds of clear wins or losses suggest the next level", () => {
  assert.equal(stepAfter(first, match("2", WIN)), "medium");
  assert.equal(stepAfter(match("1", LOSS, { rounds: 13, take_backs: 2 })), "casual");
});

for (const [what, ...matches] of [
  ["one short match", first],
  ["the same match twice", first, first],
  ["a run broken by a narrow win", first, match("2", NARROW), match("3", WIN)],
  ["wins at two levels", first, match("2", WIN, { level: "casual" })],
  ["a win with a take-back", first, match("2", WIN, { take_backs: 1 })],
  ["the guided round", first, match("2", WIN, { guided: true })],
  ["a match ended early", first, match("2", WIN, { rules: { rounds: 13 } })],
  ["a win with a stand-in", first, match("2", WIN, { notices: [{ kind: "stand_in" }] })],
  ["a match with another person", first, match("2", WIN, { seats: [null, null, "steady"].map(seat) })],
  ["a win at the top level", match("1", WIN, { level: "medium", rounds: 13 })],
  ["a loss at the bottom level", match("1", LOSS, { level: "easy", rounds: 13 })],
]) {
  test(`no level is suggested after ${what}`, () => assert.equal(stepAfter(...matches), undefined));
}
