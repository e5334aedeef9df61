/** What Play now starts: the last choice made on this device. */

import { prefs } from "../../lib/device/prefs.js";
import { recall, remember } from "../../lib/device/storage.js";
import { t } from "../../lib/i18n.js";
import { server } from "../../lib/net/server.js";
import { redraw } from "../../lib/redraw.js";
import { keptAs } from "../../rules/kept.js";
import { engineOrder, presetOf, sameMix, usualMix } from "../../rules/mix.js";
import { makeTable } from "../lobby/new-table.js";

/** @typedef {{level: string, players: number, preset: string | null, mix: import("../../rules/mix.js").Mix | null, quick: boolean}} Choice A mix of the family's own has no `preset`. */

const QUICK_ROUNDS = 3;
/** @type {Choice} */
const FIRST_CHOICE = { level: "casual", players: 4, preset: "railyard", mix: null, quick: false };

/** @returns {Choice} */
export function lastChoice() {
  const choice = { ...FIRST_CHOICE, ...recall("play-now", {}) };
  if (!server) return choice;
  const { levels, presets } = server;
  const mix = { ...usualMix(server), ...choice.mix };
  return {
    ...choice,
    // Only the top of the ladder is ever missing.
    level: levels.includes(choice.level) ? choice.level : levels[levels.length - 1],
    mix,
    // Play now shows no set or hand size, so a preset's name must promise the usual ones.
    preset: Object.keys(presets).find((name) => sameMix(presets[name], mix)) ?? null,
  };
}

/** @param {Partial<Choice>} changes */
export function choose(changes) {
  remember("play-now", { ...recall("play-now", {}), ...changes });
  redraw();
}

/** @param {ServerInfo} info @param {import("../../rules/mix.js").Mix} mix */
export function chooseRules(info, mix) {
  choose({ mix, preset: presetOf(info, mix) ?? null });
}

/** Null while the length of the usual match is not known. @param {Choice} choice */
export function roundsOf({ mix, quick }) {
  const whole = mix && (mix.rounds ?? engineOrder(mix).length);
  return quick ? Math.min(QUICK_ROUNDS, whole ?? QUICK_ROUNDS) : whole;
}

export function playerName() {
  return prefs.name || t("default_name");
}

/** @param {Partial<Choice>} [changes] They are remembered. */
export function playNow(changes = {}) {
  choose(changes);
  return playOnce(lastChoice());
}

/** @param {Choice} choice */
export function playOnce(choice) {
  return makeTable({
    name: playerName(),
    bots: Array(choice.players - 1).fill(choice.level),
    preset: (server && choice.mix ? presetOf(server, choice.mix) : choice.preset) ?? undefined,
    rules_name: (server && choice.mix && keptAs(server, choice.mix)) ?? undefined,
    rules: { ...choice.mix, rounds: roundsOf(choice) },
    start: true,
  });
}
