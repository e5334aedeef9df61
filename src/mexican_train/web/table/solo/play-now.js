/** What Play now starts: the last choice made on this device, or the level that the ladder suggests. */

import { useAttempt } from "../../lib/hooks.js";
import { t } from "../../lib/i18n.js";
import { startGame } from "../../lib/my-games.js";
import { h } from "../../lib/preact.js";
import { prefs } from "../../lib/prefs.js";
import { server } from "../../lib/server.js";
import { recall, rememberAndRedraw } from "../../lib/storage.js";
import { levelName } from "../../rules/chooser.js";
import { engineOrder, presetOf, sameMix, usualMix } from "../../rules/mix.js";
import { savedName } from "../../rules/saved-rules.js";
import { button, errorLine } from "../../ui/controls.js";
import { declineStep, suggestedStep } from "./ladder.js";

const QUICK_ROUNDS = 3;
/** @type {Choice} */
const FIRST_CHOICE = { level: "casual", players: 4, preset: "railyard", mix: null, quick: false };

/** @typedef {{level: string, players: number, preset: string | null, mix: import("../../rules/mix.js").Mix | null, quick: boolean}} Choice A mix of the family's own has no `preset`. */

/** @returns {Choice} */
export function lastChoice() {
  const choice = { ...FIRST_CHOICE, ...recall("play-now", {}) };
  if (!server) return choice;
  const { levels, presets } = server;
  const mix = { ...usualMix(server), ...choice.mix };
  return {
    ...choice,
    // A server may lack the strongest level, so the next strongest is used.
    level: levels.includes(choice.level) ? choice.level : levels[levels.length - 1],
    mix,
    // Play now shows no set or hand size, so a preset's name must promise the usual ones.
    preset: Object.keys(presets).find((name) => sameMix(presets[name], mix)) ?? null,
  };
}

/** @param {Partial<Choice>} changes */
export function choose(changes) {
  rememberAndRedraw("play-now", { ...recall("play-now", {}), ...changes });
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
  return prefs.name || t("language.default_name");
}

/** @param {Partial<Choice>} [changes] They are remembered. */
export function playNow(changes = {}) {
  choose(changes);
  return playOnce(lastChoice());
}

/** @param {Choice} choice */
export function playOnce(choice) {
  const settings = {
    name: playerName(),
    bots: Array(choice.players - 1).fill(choice.level),
    preset: (server && choice.mix ? presetOf(server, choice.mix) : choice.preset) ?? undefined,
    rules_name: (server && choice.mix && savedName(server, choice.mix)) ?? undefined,
    rules: { ...choice.mix, rounds: roundsOf(choice) },
    start: true,
  };
  return startGame("/tables", settings, "t");
}

/** @param {{applies: (step: {after: string, from: string}) => boolean}} props */
export function LevelSuggestion({ applies }) {
  const { attempt, error } = useAttempt();
  const step = server && suggestedStep(server.levels);
  if (!step || !applies(step)) return null;
  const play = () => attempt(() => playNow({ level: step.to }));
  return h(
    "div",
    { class: "callout level-suggestion" },
    h("p", null, t(step.up ? "ladder.up" : "ladder.down", { level: levelName(step.from) })),
    button(t("ladder.try", { level: levelName(step.to) }), play, {
      icon: step.up ? "up" : "down",
      name: "take-step",
    }),
    button(t("ladder.stay"), declineStep, { name: "decline-step" }),
    errorLine(error),
  );
}
