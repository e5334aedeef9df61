/**
 * The guided round: the page that starts it, the tutor's card above the hand, and the summing-up. All that
 * the tutor says of a position comes with the view.
 */

import { deviceGames, forgetGame } from "../../lib/access-tokens.js";
import { useAttempt } from "../../lib/hooks.js";
import { say, t } from "../../lib/i18n.js";
import { startGame } from "../../lib/my-games.js";
import { h, useEffect, useState } from "../../lib/preact.js";
import { redirect } from "../../lib/router.js";
import { server } from "../../lib/server.js";
import { recall, rememberAndRedraw } from "../../lib/storage.js";
import { onlyPlace } from "../../lib/tiles.js";
import { presetOptions } from "../../rules/chooser.js";
import { presetOf } from "../../rules/mix.js";
import { button, card, choice, errorLine, form, link } from "../../ui/controls.js";
import { useConfirm } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { Page } from "../../ui/page.js";
import { lastChoice, playerName, playOnce } from "./play-now.js";

/** @typedef {import("../hand/player.js").Player} Player */

export function isNewcomer() {
  return !recall("lesson-offered", false) && !deviceGames().length;
}

function stopSuggestingLesson() {
  rememberAndRedraw("lesson-offered", true);
}

export function LearnPage() {
  const { attempt, error } = useAttempt();
  const [tapped, setPreset] = useState("");
  const info = server;
  const { mix } = lastChoice();
  const preset = tapped || (info && mix && presetOf(info, mix)) || "railyard";
  return h(
    Page,
    { title: t("lesson") },
    h("p", null, t("lesson.intro")),
    !info && h("p", { role: "status" }, t("connecting")),
    info &&
      form(
        () => attempt(() => startGame("/lessons", { name: playerName(), preset }, "t")),
        choice({
          name: "preset",
          label: t("rules"),
          value: preset,
          options: presetOptions(info),
          change: setPreset,
          look: "sentences",
        }),
        errorLine(error),
        button(t("lesson.start"), null, { kind: "primary big", icon: "play", name: "start-lesson" }),
      ),
  );
}

/** @param {{session: import("../session.js").Session, lesson: Wire.LessonView, player: Player}} props */
export function Tutor({ session, lesson, player }) {
  const { confirm, confirmation } = useConfirm();
  if (session.view.finished) return null;
  const { text, action } = nextTap(lesson, player);

  async function leave() {
    await session.send("end");
    stopSuggestingLesson();
    redirect("/");
    forgetGame(session.code);
  }
  const skip = () =>
    confirm({ title: t("lesson.skip.title"), text: t("lesson.skip.text"), kind: "primary", act: leave });

  return h(
    "section",
    { class: "tutor", "aria-label": t("lesson") },
    h(
      "div",
      { class: "tutor-head" },
      h("ul", null, lesson.topics.map(topic)),
      button(t("lesson.skip"), skip, { kind: "quiet", name: "skip-lesson" }),
    ),
    h(
      "div",
      { class: "tutor-words", role: "status" },
      h("p", null, unbroken(lesson.says.map(say).join(" "))),
      text && h("p", { class: "tutor-next" }, h("strong", null, unbroken(text)), action),
    ),
    confirmation,
  );
}

/** @param {Wire.TopicView} topic */
function topic({ name, met }) {
  return h(
    "li",
    { key: name, class: met ? "met" : "", "data-topic": name },
    met && icon("check"),
    t(`lesson.topic.${name}`),
    met && h("span", { class: "unseen" }, `: ${t("lesson.topic.met")}`),
  );
}

/** What to tap next, following an opening as it is drafted. @param {Wire.LessonView} lesson @param {Player} player */
function nextTap({ suggested }, { opening, options, finger, feedback, act }) {
  const drafted = opening.draft?.plays ?? [];
  const followed = drafted.every(({ tile, train, on }, place) => {
    const wanted = suggested[place]?.action;
    return wanted?.tile === tile && wanted.train === train && wanted.on === on;
  });
  if (!suggested.length) return {};
  if (!followed) {
    const again = () => feedback.trying(() => opening.replace([]));
    const best = suggested.filter(({ action }) => action.do === "play").length;
    // While more tiles fit, the learner may yet do as well.
    const wasted = drafted.length < best && !opening.draft?.follows.length;
    const text = wasted ? t("lesson.do.wasted", { count: drafted.length, best }) : t("lesson.do.own_way");
    return { text, action: button(t("lesson.restart"), again, { name: "restart" }) };
  }
  const next = suggested[drafted.length];
  if (!next)
    return { text: t("lesson.do.lay", { button: t("play.lay_opening", { count: drafted.length }) }) };
  const move = /** @type {Action} */ (next.action);
  const action =
    move.do === "play"
      ? button(t("lesson.show"), () => finger.follow(move), { name: "show-me" })
      : move.do === "end" && button(t("lesson.end"), () => act(move), { kind: "primary", name: "pass" });
  const oneTap = opening.active && move.do === "play" && onlyPlace(options.plays, move.tile);
  return { text: oneTap ? t("lesson.do.add", { tile: oneTap.tile }) : say(next.how), action };
}

/** No tile is split across two lines. @param {string} text */
function unbroken(text) {
  return text.replace(/(\d)-(\d)/g, "$1\u2011$2");
}

/** @param {{lesson?: Wire.LessonView | null, preset: string}} props */
export function AfterLesson({ lesson, preset }) {
  const { attempt, error } = useAttempt();
  useEffect(stopSuggestingLesson, []);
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
