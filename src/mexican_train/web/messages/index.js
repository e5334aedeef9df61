/** Every message, in English, Brazilian Portuguese and Spanish. */

import coach from "./coach.js";
import common from "./common.js";
import realTiles from "./real-tiles.js";
import refusals from "./refusals.js";
import rules from "./rules.js";
import seats from "./seats.js";
import table from "./table.js";

/** @type {Messages} */
export const messages = { ...common, ...seats, ...table, ...rules, ...coach, ...realTiles, ...refusals };
