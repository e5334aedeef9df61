import assert from "node:assert/strict";
import { test } from "node:test";
import { shortName } from "../../src/mexican_train/web/lib/names.js";

test("a short form could be nobody else's", () => {
  for (const [names, room, short] of [
    [["Abuela Rosa", "Abuela Inés", "Ana"], 7, ["A. Rosa", "A. Inés", "Ana"]],
    [["Maria da Silva", "Bartholomew"], 8, ["Maria", "Barthol…"]],
    [["Alexandra", "Alexandre"], 6, ["Al…dra", "Al…dre"]],
    [["Maximiliano Paz", "Maximiliana Paz"], 7, ["Max…ano", "Max…ana"]],
    [["Rosa", "Grandma Rosa", "Grandma Rosalind"], 7, ["Rosa", "G. Rosa", "Rosali…"]],
    [["aaaaaaaa1aaaaaaaa", "aaaaaaaa2aaaaaaaa"], 5, ["aa…#1", "aa…#2"]],
  ]) {
    assert.deepEqual(
      names.map((_, seat) => shortName(names, seat, room)),
      short,
    );
  }
});
