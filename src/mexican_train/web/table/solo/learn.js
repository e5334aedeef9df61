/** The way into the guided round. */

import { deviceGames, keepTokens } from "../../lib/device/games.js";
import { recall, remember } from "../../lib/device/storage.js";
import { useAttempt } from "../../lib/hooks.js";
import { t } from "../../lib/i18n.js";
import { api } from "../../lib/net/api.js";
import { server } from "../../lib/net/server.js";
import { h, useState } from "../../lib/preact.js";
import { redraw } from "../../lib/redraw.js";
import { go } from "../../lib/router.js";
import { presetOf } from "../../rules/mix.js";
import { button, choice, errorLine, form, note } from "../../ui/controls.js";
import { Page } from "../../ui/page.js";
import { lastChoice, playerName } from "./choice.js";

export function isNewcomer() {
  return !recall("lesson-offered", false) && !deviceGames().length;
}

export function retireOffer() {
  remember("lesson-offered", true);
  redraw();
}

/** @param {string} preset */
async function startLesson(preset) {
  /** @type {Admitted} */
  const { code, token } = await api("/lessons", { body: { name: playerName(), preset } });
  keepTokens(code, token);
  go(`/t/${code}`);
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
        () => attempt(() => startLesson(preset)),
        choice({
          name: "preset",
          label: t("rules"),
          value: preset,
          options: Object.keys(info.presets).map((name) => [name, t(`preset.${name}`)]),
          change: setPreset,
        }),
        note(t(`preset.${preset}.text`)),
        errorLine(error),
        button(t("lesson.start"), null, { kind: "primary big", icon: "play", name: "start-lesson" }),
      ),
  );
}
