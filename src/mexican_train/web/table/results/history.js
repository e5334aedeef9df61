/** Under the score sheet: who played the seats that changed hands, and how the match changed. */

import { listOf, t } from "../../lib/i18n.js";
import { isYou, playerName } from "../../lib/players.js";
import { h } from "../../lib/preact.js";
import { note } from "../../ui/controls.js";

/** @param {TableView} view @param {import("../../board/sentences.js").Audience} audience */
export function lengthNotes({ length_changes: changes, finished, sheet, rules }, audience) {
  return [
    changes.map(({ by, was, rounds, after }) =>
      note(
        t(isYou(by, audience) ? "history.length.you" : "history.length", {
          name: by,
          was,
          rounds,
          played: after,
        }),
      ),
    ),
    finished && sheet.length < rules.rounds && note(t("match.ended_early", { count: sheet.length })),
  ];
}

/** @param {TableView} view */
export function whoPlayed({ seats }) {
  const lines = seats.flatMap(({ spells }) => {
    const told = spells.filter(({ known, kind, rounds }) => known && (rounds.length || kind === "person"));
    const stoodIn = spells.filter((spell) => spell.stood_in.length > 0);
    return [
      spells.length > 1 && told.map(spellInWords).join(" · "),
      ...stoodIn.map(({ name, stood_in: rounds }) => t("history.stood_in", { name, ...inRuns(rounds) })),
    ].filter(Boolean);
  });
  return (
    lines.length > 0 &&
    h(
      "div",
      { "data-who-played": "" },
      h("h3", null, t("history.title")),
      lines.map((line) => h("p", { class: "note" }, line)),
    )
  );
}

/** @param {Wire.SpellView} spell */
function spellInWords(spell) {
  const name = spell.kind === "bot_for" ? t("history.bot") : playerName(spell);
  return t(spell.rounds.length ? "history.spell" : "history.spell.none", { name, ...inRuns(spell.rounds) });
}

/** "1–3 and 5". @param {number[]} indices In order. */
function inRuns(indices) {
  const firsts = indices.filter((index) => !indices.includes(index - 1));
  const lasts = indices.filter((index) => !indices.includes(index + 1));
  const runs = firsts.map((first, at) =>
    first === lasts[at] ? `${first + 1}` : `${first + 1}–${lasts[at] + 1}`,
  );
  return { count: indices.length, rounds: listOf(runs) };
}
