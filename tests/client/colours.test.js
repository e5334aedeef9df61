/** The colours of the numbers, read from their style sheet. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const sheet = readFileSync(new URL("../../src/mexican_train/web/ui/tiles.css", import.meta.url), "utf8");
const colours = [...sheet.matchAll(/\.n\d+ \{\s+color: #(\w{6})/g)].map(([, hex]) => hex);
/** The darker of the two themes' ivories. */
const IVORY = "f7f0e0";

function linear(hex) {
  const channels = hex.match(/../g).map((pair) => Number.parseInt(pair, 16) / 255);
  return channels.map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
}

const weighed = (weights, values) => weights.reduce((sum, weight, index) => sum + weight * values[index], 0);

/** In Oklab, equal distances look about equally different. */
function oklab(hex) {
  const cones = [
    [0.4122, 0.5363, 0.0514],
    [0.2119, 0.6807, 0.1074],
    [0.0883, 0.2817, 0.63],
  ].map((weights) => Math.cbrt(weighed(weights, linear(hex))));
  return [
    [0.2105, 0.7936, -0.0041],
    [1.978, -2.4286, 0.4506],
    [0.0259, 0.7828, -0.8087],
  ].map((weights) => weighed(weights, cones));
}

test("every number has a colour that is far from all the others", () => {
  assert.equal(colours.length, 19);
  colours.forEach((colour, number) => {
    colours.slice(0, number).forEach((other, lower) => {
      const distance = Math.hypot(...oklab(colour).map((value, axis) => value - oklab(other)[axis]));
      assert.ok(distance > 0.105, `${lower} and ${number}: ${distance}`);
    });
  });
});

test("every number reads on ivory, with a contrast of 4.5", () => {
  const lightness = (hex) => weighed([0.2126, 0.7152, 0.0722], linear(hex)) + 0.05;
  for (const colour of colours) assert.ok(lightness(IVORY) / lightness(colour) >= 4.5, colour);
});
