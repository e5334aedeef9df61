/** Making a table, and the form of its settings, which the lobby and the host's menu also use. */

import { POCKET } from "../lib/address.js";
import { useAttempt } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { startGame } from "../lib/my-games.js";
import { h, useState } from "../lib/preact.js";
import { prefs, setPrefs } from "../lib/prefs.js";
import { reachableOrigins, server } from "../lib/server.js";
import { RulesChooser, smallTableAdvice } from "../rules/chooser.js";
import { changed, mixOf, presetOf, sameMix } from "../rules/mix.js";
import { linkedMix, savedName } from "../rules/saved-rules.js";
import {
  button,
  card,
  choice,
  disclosure,
  errorLine,
  form,
  note,
  stack,
  stepper,
  textField,
  toggle,
} from "../ui/controls.js";
import { Page } from "../ui/page.js";
import { InvitePhones } from "../ui/share.js";

const PACES = /** @type {Pace[]} */ (["slow", "normal", "fast", "instant"]);
const USUAL_SECONDS = [0, 30, 60, 120, 300];
const [HOUR, DAY] = [3600, 86_400];
const SLOW_SECONDS = [0, 6 * HOUR, 12 * HOUR, DAY, 3 * DAY, 7 * DAY];

export function NewTablePage() {
  const [name, setName] = useState(prefs.name);
  /** @param {object} settings */
  const submit = (settings) =>
    startGame("/tables", { ...settings, name }, "t").then(() => setPrefs({ name: name.trim() }));
  return h(
    Page,
    { title: t("home.new") },
    server &&
      h(
        TableForm,
        { info: server, action: t("form.create"), submit },
        textField(t("your_name"), name, setName, { required: true, autocomplete: "given-name" }),
        server.owner && !POCKET && whoCanJoin(),
      ),
  );
}

/** The owner opens the server to other devices here, so that the table's first screen has a QR code. */
function whoCanJoin() {
  return card(
    t("form.phones"),
    h(InvitePhones, null),
    h("div", { role: "status" }, reachableOrigins().length > 0 && note(t("form.phones.ready"))),
  );
}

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
  const [slow, setSlow] = useState(table?.slow ?? false);
  const [knock, setKnock] = useState(table?.knock ?? false);
  const { attempt, error } = useAttempt();
  const preset = presetOf(info, mix) ?? table?.preset ?? "railyard";
  const name = (sameMix(mix, given.mix) && given.name) || undefined;
  const rules = { preset, rules: mix, rules_name: name ?? savedName(info, mix) };

  return form(
    () => attempt(() => submit({ seats, ...rules, pace, coach, knock, slow, turn_seconds: seconds })),
    linked.damaged && errorLine(t("mix.damaged")),
    children,
    stepper(t("form.seats"), seats, [Math.max(2, table?.seats.length ?? 0), 10], setSeats),
    smallTableAdvice(info, seats, mix, (advice) => setMix(changed(mix, advice))),
    h(RulesChooser, { info, mix, setMix, players: seats, name }),
    disclosure(
      t("form.table"),
      stack(
        paceChoice(pace, setPace),
        toggle(t("form.coach"), coach, setCoach),
        knockChoice(knock, setKnock),
        slowChoice(slow, (wanted) => {
          setSlow(wanted);
          setSeconds(0);
        }),
        clockChoice(seconds, slow, setSeconds),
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

/** @param {boolean} knock @param {(knock: boolean) => void} change */
export function knockChoice(knock, change) {
  return !POCKET && toggle(t("knock.option"), knock, change);
}

/** @param {boolean} slow @param {(slow: boolean) => void} change */
export function slowChoice(slow, change) {
  return (!POCKET || slow) && [toggle(t("slow.choice"), slow, change), slow && note(t("slow.how"))];
}

/** @param {number} seconds */
export function clockInWords(seconds) {
  if (!seconds) return t("clock.off");
  if (seconds % DAY === 0) return t("clock.days", { count: seconds / DAY });
  if (seconds % HOUR === 0) return t("clock.hours", { count: seconds / HOUR });
  return seconds % 60 ? t("clock.seconds", { count: seconds }) : t("clock.minutes", { count: seconds / 60 });
}

/** @param {number} seconds @param {boolean} slow @param {(seconds: number) => void} change */
export function clockChoice(seconds, slow, change) {
  const choices = [...new Set([...(slow ? SLOW_SECONDS : USUAL_SECONDS), seconds])].sort(
    (one, other) => one - other,
  );
  return [
    choice({
      name: "turn-seconds",
      label: t("clock"),
      value: seconds,
      options: choices.map((each) => [each, clockInWords(each)]),
      change,
    }),
    seconds > 0 && note(t(slow ? "clock.how.slow" : "clock.how")),
  ];
}
