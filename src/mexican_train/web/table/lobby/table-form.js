/** The form for a new table, which the lobby also uses to change one. */

import { useAttempt } from "../../lib/hooks.js";
import { t } from "../../lib/i18n.js";
import { h, useState } from "../../lib/preact.js";
import { RulesChooser, smallTableAdvice } from "../../rules/chooser.js";
import { keptAs, linkedMix } from "../../rules/kept.js";
import { changed, mixOf, presetOf, sameMix } from "../../rules/mix.js";
import { button, choice, errorLine, form, stepper, toggle } from "../../ui/controls.js";
import { clockChoice } from "../company/clock.js";
import { knockChoice } from "../company/tools.js";

const PACES = /** @type {Pace[]} */ (["slow", "normal", "fast", "instant"]);

/** @param {Pace} pace @param {(pace: Pace) => void} change */
export function paceChoice(pace, change) {
  return choice({
    name: "pace",
    label: t("form.pace"),
    value: pace,
    options: PACES.map((name) => [name, t(`pace.${name}`)]),
    change,
  });
}

/**
 * @param {object} props
 * @param {ServerInfo} props.info
 * @param {TableView} [props.table] The table to change.
 * @param {string} props.action
 * @param {(settings: object) => Promise<unknown>} props.submit
 * @param {Children} [props.children] Fields that go first.
 */
export function TableForm({ info, table, action, submit, children }) {
  const [linked] = useState(() => linkedMix(info));
  const [seats, setSeats] = useState(table?.size ?? linked.players);
  const given = table ? { mix: mixOf(table.rules, table.usual_hand), name: table.rules_name } : linked;
  const [mix, setMix] = useState(given.mix);
  const [pace, setPace] = useState(table?.pace ?? "normal");
  const [coach, setCoach] = useState(table?.coach ?? true);
  const [seconds, setSeconds] = useState(table?.turn_seconds ?? 0);
  const [knock, setKnock] = useState(table?.knock ?? false);
  const { attempt, error } = useAttempt();
  const preset = presetOf(info, mix) ?? table?.preset ?? "railyard";
  const name = (sameMix(mix, given.mix) && given.name) || undefined;
  const rules = { preset, rules: mix, rules_name: name ?? keptAs(info, mix) };

  return form(
    () => attempt(() => submit({ seats, ...rules, pace, coach, knock, turn_seconds: seconds })),
    linked.damaged && errorLine(t("mix.damaged")),
    children,
    stepper(t("form.seats"), seats, [Math.max(2, table?.seats.length ?? 0), 10], setSeats),
    smallTableAdvice(info, seats, mix, (advice) => setMix(changed(mix, advice))),
    h(RulesChooser, { info, mix, setMix, players: seats, name }),
    h(
      "details",
      null,
      h("summary", null, t("form.table")),
      h(
        "div",
        { class: "stack" },
        paceChoice(pace, setPace),
        toggle(t("form.coach"), coach, setCoach),
        knockChoice(knock, setKnock),
        clockChoice(seconds, setSeconds),
      ),
    ),
    h(
      "div",
      { class: "form-foot stack" },
      errorLine(error),
      button(action, null, { kind: "primary big", name: "submit" }),
    ),
  );
}
