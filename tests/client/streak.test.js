import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { emptyStorage } from "./storage.js";

process.env.TZ = "Australia/Brisbane";
const { streak } = await import("../../src/mexican_train/web/daily/days.js");
const clock = mock.method(Date, "now");

/** Each of `played` is the day of a hand in March, and when it was handed in. */
function streakAt(now, ...played) {
  emptyStorage();
  for (const [day, when] of played) {
    const result = { at: Date.parse(`2027-03-${when}`), zone: -60 * Number(when.slice(-6, -3)) };
    localStorage.setItem(`mexican-train:daily:2027-03-${day}`, JSON.stringify({ tiles: [], result }));
  }
  clock.mock.mockImplementation(() => Date.parse(`2027-03-${now}+10:00`));
  return streak();
}

const TWO_DAYS = [
  [10, "10T00:05+10:00"],
  [11, "11T23:55+10:00"],
];

test("a streak lasts until a whole day is missed", () => {
  assert.equal(streakAt("11T23:59", ...TWO_DAYS), 2);
  assert.equal(streakAt("12T23:59", ...TWO_DAYS), 2);
  assert.equal(streakAt("13T00:01", ...TWO_DAYS), 0);
  assert.equal(streakAt("13T12:00", ...TWO_DAYS, [13, "13T09:00+10:00"]), 1);
});

test("a hand counts if it is finished just after its midnight, but not the next noon", () => {
  assert.equal(streakAt("13T13:00", ...TWO_DAYS, [12, "13T00:20+10:00"]), 3);
  assert.equal(streakAt("13T13:00", ...TWO_DAYS, [12, "13T12:00+10:00"]), 0);
});

test("a date skipped at the date line is no missed day, but a real one is", () => {
  assert.equal(streakAt("12T09:00", [10, "10T20:00-08:00"], [12, "12T08:00+10:00"]), 2);
  assert.equal(streakAt("12T21:00", [10, "10T20:00-08:00"], [12, "12T20:00+10:00"]), 1);
});

test("a day played where it was already tomorrow counts, but not one under a clock a week ahead", () => {
  assert.equal(streakAt("11T23:59", ...TWO_DAYS, [12, "12T01:00+14:00"]), 3);
  assert.equal(streakAt("11T23:59", ...TWO_DAYS, [18, "18T12:00+10:00"]), 2);
});
