/** Who is at a night: ticking the club's roster, pasting names, and keeping someone at a table or with a partner. */

import { api, problemOf } from "../lib/api.js";
import { useAttempt, useRefreshing } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { mySeasons } from "../lib/my-games.js";
import { h, useState } from "../lib/preact.js";
import { range } from "../lib/tiles.js";
import { namesIn } from "../pad/new-pad.js";
import { button, errorLine, form, iconButton, note, row, select, textField, toggle } from "../ui/controls.js";
import { Dialog, NameDialog } from "../ui/dialog.js";
import { alphabetically } from "./session.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {Wire.HeldSeason | undefined} season @returns {Promise<string[]>} */
export async function rosterOf(season) {
  if (!season) return [];
  /** @type {Wire.SeasonView} */
  const { roster } = await api(`/seasons/${season.code}?count=0`, { token: season.token });
  return roster.sort(alphabetically);
}

/** @param {string} text @param {(text: string) => void} change */
export function namesField(text, change) {
  return textField(t("night.names"), text, change, {
    class: "night-names",
    rows: 4,
    autocapitalize: "words",
  });
}

/** Everyone who has come tonight or is on the roster, each in a place that ticking does not change. @param {{session: Session}} props */
export function People({ session }) {
  const { night, send } = session;
  const [typed, setTyped] = useState("");
  const [editing, edit] = useState(/** @type {Wire.NightPerson | null} */ (null));
  const { attempt, error } = useAttempt();
  const [failed, setFailed] = useState(/** @type {Problem | null} */ (null));
  const loadRoster = async () =>
    rosterOf((await mySeasons(undefined, [night.code])).find(({ has }) => has.length));
  const { answer: roster, error: notLoaded } = useRefreshing(loadRoster, night.code);
  const people = new Map(night.people.map((person) => [person.name, person]));

  /** Not through `attempt`, which would drop a quick second tick on another name. @param {string} name @param {boolean} present */
  function tick(name, present) {
    setFailed(null);
    const sent = present ? send("people", { names: [name] }) : send("presence", { name, present });
    sent.catch((error) => setFailed(problemOf(error)));
  }

  /** @param {string} name */
  function personRow(name) {
    const person = people.get(name);
    const placement = [
      person?.table && t("night.table", { number: person.table }),
      person?.partner && t("night.with", { name: person.partner }),
    ].filter(Boolean);
    const label = [name, placement.length > 0 && h("small", null, placement.join(" · "))];
    return h(
      "li",
      { key: name, "data-person": name },
      toggle(label, Boolean(person?.present), (present) => tick(name, present)),
      person && iconButton("pencil", t("night.keep", { name }), () => edit(person), { name: "keep" }),
    );
  }

  const add = () => send("people", { names: namesIn([typed]) }).then(() => setTyped(""));
  return [
    note(t(night.sittings.length ? "night.people.later" : "night.people.first")),
    notLoaded && errorLine(t("season.not_loaded", { why: notLoaded })),
    errorLine(failed),
    h(
      "ul",
      { class: "night-people" },
      [...new Set([...people.keys(), ...(roster ?? [])])].sort(alphabetically).map(personRow),
    ),
    form(
      () => attempt(add),
      namesField(typed, setTyped),
      errorLine(error),
      button(t("pad.add"), null, { icon: "plus", name: "add-people", disabled: !typed.trim() }),
    ),
    editing && h(PersonDialog, { session, person: editing, close: () => edit(null) }),
  ];
}

/** `person` is as they were when it opened, which is what a change replaces. @param {{session: Session, person: Wire.NightPerson, close: () => void}} props */
function PersonDialog({ session: { night, send }, person, close }) {
  const { name } = person;
  const replaces = { table: person.table, partner: person.partner };
  const [placement, setPlacement] = useState(replaces);
  const [renaming, setRenaming] = useState(false);
  const { attempt, error } = useAttempt();
  if (renaming) {
    const save = (/** @type {string} */ typed) => send("name", { name: typed, replaces: name });
    return h(NameDialog, { title: t("rename", { name }), initial: name, save, close });
  }

  const numbers = range(Math.max(Math.ceil(night.people.length / 2), person.table ?? 0)).map(
    (index) => index + 1,
  );
  const others = night.people.map((other) => other.name).filter((other) => other !== name);
  const seated = night.sittings.some(({ tables }) => tables.some(({ names }) => names.includes(name)));
  /** @type {[number, string][]} */
  const tables = numbers.map((number) => [number, t("night.table", { number })]);
  /** @type {[string, string][]} */
  const partners = others.sort(alphabetically).map((other) => [other, other]);
  return h(
    Dialog,
    { title: name, close },
    form(
      () => attempt(() => send("keep", { name, ...placement, replaces }).then(close)),
      select(t("night.keep.table"), placement.table ?? 0, [[0, t("night.keep.any")], ...tables], (table) =>
        setPlacement({ ...placement, table: table || null }),
      ),
      select(
        t("night.keep.partner"),
        placement.partner ?? "",
        [["", t("night.keep.nobody")], ...partners],
        (partner) => setPlacement({ ...placement, partner: partner || null }),
      ),
      errorLine(error),
      button(t("save"), null, { kind: "primary", name: "save" }),
    ),
    row(
      button(t("rename", { name }), () => setRenaming(true), { icon: "pencil", name: "rename" }),
      !seated &&
        button(t("night.remove"), () => attempt(() => send("remove", { name }).then(close)), {
          icon: "trash",
          name: "remove-person",
        }),
    ),
  );
}
