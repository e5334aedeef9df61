/** The host shortens or lengthens the match. */

import { useAttempt } from "../../lib/hooks.js";
import { t } from "../../lib/i18n.js";
import { problemOf } from "../../lib/net/api.js";
import { h, useState } from "../../lib/preact.js";
import { button, errorLine, row, stepper } from "../../ui/controls.js";
import { Dialog } from "../../ui/dialog.js";

/** @typedef {import("../seats/session.js").Session} Session */

/** @param {{session: Session}} props */
export function MatchLength({ session }) {
  const { lengths, finished, rules } = session.view;
  if (!session.isHost || !lengths || (finished && lengths.most === rules.rounds)) return null;
  return row(
    button(t(finished ? "length.more" : "length.change"), () => session.chooseLength(true), {
      name: "length",
    }),
  );
}

/** It outlasts the button that opened it, to say why it is too late. @param {{session: Session}} props */
export function LengthDialog({ session: { view, asHost, chooseLength } }) {
  const { lengths } = view;
  const close = () => chooseLength(false);
  const [was, setWas] = useState(view.rules.rounds);
  const [rounds, setRounds] = useState(view.finished ? was + 1 : was);
  const { attempt, error } = useAttempt();
  const count = rounds - view.sheet.length;

  async function change() {
    try {
      await asHost("length", { rounds, was });
      close();
    } catch (refusal) {
      const { code, details } = problemOf(refusal);
      if (code === "length_changed") setWas(Number(details.rounds));
      throw refusal;
    }
  }

  if (!lengths) {
    const why = view.finished ? t("match.over") : `${t("length.too_late")} ${t("error.only_between_rounds")}`;
    return h(Dialog, { title: t("length.change"), close }, h("p", { role: "alert" }, why));
  }
  return h(
    Dialog,
    { title: t("length.change"), close },
    stepper(t("length.rounds"), rounds, [lengths.least, lengths.most], setRounds),
    h("p", { role: "status" }, count > 0 ? t("length.left", { count }) : t("length.ends")),
    errorLine(error),
    button(rounds === was ? t("save") : t("length.apply", { was, rounds }), () => attempt(change), {
      kind: "primary",
      name: "confirm",
      disabled: rounds === was,
    }),
  );
}
