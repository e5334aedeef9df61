/** After a match alone: what the guided round taught, or a step on the ladder. */

import { useAttempt } from "../../lib/hooks.js";
import { say, t } from "../../lib/i18n.js";
import { server } from "../../lib/net/server.js";
import { h, useEffect } from "../../lib/preact.js";
import { button, card, errorLine, link } from "../../ui/controls.js";
import { lastChoice, playNow, playOnce } from "./choice.js";
import { declineStep, noteResult, suggestedStep } from "./ladder.js";
import { retireOffer } from "./learn.js";

/** @param {{session: import("../seats/session.js").Session}} props */
export function WhatNext({ session: { view } }) {
  useEffect(() => noteResult(view), [view.code, view.seat]);
  if (view.guided) return h(AfterLesson, { lesson: view.lesson, preset: view.preset });
  return h(StepOffer, { applies: ({ after }) => after === view.code });
}

/** @param {{applies: (step: {after: string, from: string}) => boolean}} props */
export function StepOffer({ applies }) {
  const { attempt, error } = useAttempt();
  const step = server && suggestedStep(server.levels);
  if (!step || !applies(step)) return null;
  const play = () => attempt(() => playNow({ level: step.to }));
  return h(
    "div",
    { class: "callout step-offer" },
    h("p", null, t(step.up ? "ladder.up" : "ladder.down", { level: t(`level.${step.from}`) })),
    button(t("ladder.try", { level: t(`level.${step.to}`) }), play, {
      icon: step.up ? "up" : "down",
      name: "take-step",
    }),
    button(t("ladder.stay"), declineStep, { name: "decline-step" }),
    errorLine(error),
  );
}

/** @param {{lesson?: Wire.LessonView | null, preset: string}} props */
function AfterLesson({ lesson, preset }) {
  const { attempt, error } = useAttempt();
  useEffect(retireOffer, []);
  const underRulesLearnt = () =>
    playOnce({ ...lastChoice(), preset, mix: server?.presets[preset] ?? null, quick: true });
  return [
    lesson &&
      card(
        t("lesson.sum"),
        h(
          "ul",
          { class: "summing-up" },
          lesson.says.map((line) => h("li", { key: line.key }, say(line))),
        ),
      ),
    button(t("lesson.play"), () => attempt(underRulesLearnt), {
      kind: "primary big",
      icon: "play",
      name: "first-match",
    }),
    errorLine(error),
    link(t("how"), "/rules", { icon: "book" }),
  ];
}
