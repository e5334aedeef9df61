/** Drawing a sitting: the size of the tables, the rounds, the timer, and how people move. */

import { useAttempt } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { recall, remember } from "../lib/storage.js";
import { button, choice, errorLine, form, note, select, stepper, toggle } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { stillPlaying } from "./session.js";

/** @typedef {import("./session.js").Session} Session */

const MOVEMENTS = /** @type {const} */ (["mix", "standing", "ladder"]);
const MINUTES = [0, 5, 10, 15, 20, 25, 30, 35, 40, 45, 50, 60, 75, 90, 120];
/** @type {[number, number]} */
const TABLE_SIZES = [2, 10];
const MOST_ROUNDS = 40;

/** The plan last used on this device, since a club plays the same way every week. @returns {Wire.PlanView} */
export function lastPlan() {
  return recall("night-plan", { table_size: 4, rounds: 3, movement: "mix", minutes: 0 });
}

/** @param {{session: Session, close: () => void}} props */
export function MoveDialog({ session, close }) {
  const sitting = session.night.sittings.at(-1);
  // If another organiser moves everyone first, this must not move them a second time.
  const [seen] = useState(sitting?.id);
  const [away] = useState(sitting?.tables.flatMap((table) => table.away) ?? []);
  return h(
    Dialog,
    { title: t("night.move"), close },
    sitting && h("p", { role: "status" }, h("strong", null, stillPlaying(sitting))),
    sitting?.tables.some(({ finished }) => !finished) && note(t("night.move.early")),
    sitting && repeatedEngine(sitting),
    h(StillHere, { session, names: away }),
    h(PlanForm, { session, after: seen, done: close }),
  );
}

/**
 * The server cannot tell a half-typed slip from a table that ran out of time, and goes on from the last round with a
 * score. So the organiser is told if that engine is one of this sitting's.
 * @param {Wire.SittingView} sitting
 */
function repeatedEngine({ engine_left: next, tables }) {
  if (next === null || tables.every(({ finished }) => finished)) return null;
  return h("p", { class: "callout" }, t("night.move.engine_again", { engine: `${next}\u2011${next}` }));
}

/** Asks about those who missed their table's last round, since they may have gone home. @param {{session: Session, names: string[]}} props */
function StillHere({ session: { night, send }, names }) {
  const { attempt, error } = useAttempt();
  const people = night.people.filter(({ name }) => names.includes(name));
  /** @param {Wire.NightPerson} person */
  const tick = ({ name, present }) =>
    toggle(name, present, (now) => attempt(() => send("presence", { name, present: now })));
  return people.length > 0 && [note(t("night.move.away")), people.map(tick), errorLine(error)];
}

/** `after` is the sitting that ends, if any. @param {{session: Session, after?: string, done?: () => void}} props */
export function PlanForm({ session: { night, send }, after, done }) {
  const [plan, setPlan] = useState(night.plan);
  const [final, setFinal] = useState(false);
  const [finalists, setFinalists] = useState(plan.table_size);
  const { attempt, error } = useAttempt();
  const present = night.people.filter((person) => person.present).length;
  /** @param {Partial<Wire.PlanView>} changes */
  const change = (changes) => setPlan({ ...plan, ...changes });

  async function draw() {
    await send("sittings", { sitting: after, plan, finalists: final ? finalists : null });
    if (!final) remember("night-plan", plan);
    done?.();
  }

  /** @param {Wire.PlanView["movement"] | "final"} way @returns {[typeof way, Children]} */
  const option = (way) => [way, [h("strong", null, t(`night.way.${way}`)), t(`night.way.${way}.text`)]];
  const ways = choice({
    name: "movement",
    label: t("night.way"),
    value: final ? "final" : plan.movement,
    options: [...MOVEMENTS.map(option), option("final")],
    change(way) {
      setFinal(way === "final");
      if (way !== "final") change({ movement: way });
    },
    look: "sentences",
  });
  /** @type {[number, string][]} */
  const times = [...new Set([...MINUTES, night.plan.minutes])].map((count) => [
    count,
    count ? t("night.minutes", { count }) : t("night.no_timer"),
  ]);

  return form(
    () => attempt(draw),
    after && ways,
    final
      ? stepper(t("night.finalists"), finalists, TABLE_SIZES, setFinalists)
      : stepper(t("night.table_size"), plan.table_size, TABLE_SIZES, (size) => change({ table_size: size })),
    stepper(t("night.rounds"), plan.rounds, [1, MOST_ROUNDS], (rounds) => change({ rounds })),
    select(t("night.timer"), plan.minutes, times, (minutes) => change({ minutes })),
    after && !night.rounds_left && note(t("night.engines_again")),
    errorLine(error),
    button(final ? t("night.draw.final") : t("night.draw", { count: present }), null, {
      kind: "primary big",
      icon: "people",
      name: "draw",
    }),
  );
}
