import assert from "node:assert/strict";
import { test } from "node:test";
import { readCode } from "../../src/mexican_train/web/lib/code.js";

const TYPED = [
  ["123456", { codes: ["123456"] }],
  [" 123 - 456 ", { codes: ["123456"] }],
  ["12 34 56", { codes: ["123456"] }],
  ["\u200e１２３.４５６", { codes: ["123456"] }],
  ["١٢٣ ٤٥٦", { codes: ["123456"] }],
  ["Scan it, or open 192.168.100.123:8000 and type 123 456", { codes: ["123456"] }],
  ["Às 19:30 de 25/12/2026, mesa de 4, código:123456.", { codes: ["123456"] }],
  ["Abre http://10.0.0.7:8000 y escribe 123 456, somos 5", { codes: ["123456"] }],
  ["123456 or 654321?", { codes: ["123456", "654321"] }],
  ["1234567", { codes: [] }],
  ["Vem jogar! (http://192.168.0.9:8000/t/123456).", { path: "/t/123456" }],
  ["https://example.org/train/t/123456/TV/", { path: "/t/123456/tv" }],
  ["host:8000/t/123456?fbclid=1#token=a1-B_2, see you", { path: "/t/123456#token=a1-B_2" }],
  ["http://host/pad/123456#token=abc", { path: "/pad/123456#token=abc" }],
  ["http://127.0.0.1:8000/#owner=abc", { path: "/#owner=abc" }],
  ["Ours: http://host/rules?draw=one.", { path: "/rules?draw=one" }],
];

for (const [typed, found] of TYPED) {
  test(`the code box reads ${typed}`, () => assert.deepEqual(readCode(typed), found));
}
