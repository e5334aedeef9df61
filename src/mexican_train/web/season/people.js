/** Saying who is who: merging two names, and taking them apart again. */

import { useAttempt } from "../lib/hooks.js";
import { locale, t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { button, errorLine, form, note, typedIn } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";

/** @param {string} label @param {Wire.SeasonPerson[]} people @param {string} value @param {(name: string) => void} change */
export function personField(label, people, value, change) {
  const onChange = (/** @type {Event} */ event) => change(typedIn(event));
  const options = people.map(({ name }) => h("option", { key: name, value: name }, name));
  return h(
    "label",
    { class: "field" },
    h("span", null, label),
    h("select", { value, onChange, required: true }, !value && h("option", { value: "" }, "–"), options),
  );
}

/** Merged names that have since met in one game. The keeper decides. @param {{session: import("./session.js").Session}} props */
export function DoubledNames({ session: { season, send } }) {
  const { attempt, error } = useAttempt();
  const notices = season.doubled.map(({ name, person, began }) => {
    const date = new Date(began * 1000).toLocaleDateString(locale(), { dateStyle: "medium" });
    const separate = () => attempt(() => send("unmerge", { name, person }));
    return h(
      "div",
      { key: `${began} ${name}`, class: "callout", role: "status" },
      h("p", null, t("season.doubled", { name, person, date })),
      season.keeper && [
        h("p", null, t("season.doubled.how")),
        button(t("season.unmerge"), separate, { name: "separate", meaning: name }),
      ],
    );
  });
  return [notices, errorLine(error)];
}

/** @param {{session: import("./session.js").Session, close: () => void}} props */
export function PeopleDialog({ session: { season, send }, close }) {
  const [pair, setPair] = useState({ name: "", into: "" });
  const { attempt, error } = useAttempt();
  const people = [...season.people].sort((one, other) => one.name.localeCompare(other.name));
  const others = people.filter(({ name }) => name !== pair.name);

  async function merge() {
    await send("merge", pair);
    setPair({ name: "", into: "" });
  }

  /** @param {string} person @param {string} name */
  const spelling = (person, name) =>
    h(
      "li",
      { key: name, class: "inline-field listed-game" },
      h("span", null, t("season.spelling", { name, person })),
      button(t("season.unmerge"), () => attempt(() => send("unmerge", { name, person })), {
        name: "unmerge",
        meaning: name,
      }),
    );

  return h(
    Dialog,
    { title: t("season.people"), close },
    note(t("season.people.how")),
    others.length > 0 &&
      form(
        () => attempt(merge),
        personField(t("season.merge.name"), people, pair.name, (name) =>
          setPair({ name, into: name === pair.into ? "" : pair.into }),
        ),
        personField(t("season.merge.into"), others, pair.into, (into) => setPair({ ...pair, into })),
        button(t("season.merge"), null, { kind: "primary", name: "merge" }),
      ),
    errorLine(error),
    h(
      "ul",
      { class: "stack", "aria-live": "polite" },
      people.flatMap(({ name, spellings }) => spellings.map((other) => spelling(name, other))),
    ),
  );
}
