/** The rules on a page of their own: to read, change, print, keep or play. */

import { href } from "../lib/address.js";
import { t } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { server } from "../lib/server.js";
import { button, errorLine, link, row, stepper } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { Page } from "../ui/page.js";
import { MixChoice, RulesChooser, SaveAndShare } from "./chooser.js";
import { RuleSheet } from "./how-to-play.js";
import { filledIn, presetOf, sameMix } from "./mix.js";
import { linkedMix, queryFor, savedName } from "./saved-rules.js";

export function RulesPage() {
  return h(Page, { title: t("how") }, server && h(Rulebook, { info: server }));
}

/** @param {{info: ServerInfo}} props */
function Rulebook({ info }) {
  const [linked] = useState(() => linkedMix(info));
  const [mix, setMix] = useState(linked.mix);
  const [players, setPlayers] = useState(linked.players);
  const [changing, setChanging] = useState(false);
  const asLinked = sameMix(mix, linked.mix);
  const name = (asLinked && linked.name) || savedName(info, mix);
  const preset = presetOf(info, mix);
  const query = queryFor(info, mix, { name, players });
  const untouched = asLinked && players === linked.players;
  useEffect(() => {
    if (!untouched || (location.search && !linked.damaged))
      history.replaceState(null, "", href(`/rules${query}`));
  }, [query]);

  return [
    h(
      "div",
      { class: "stack no-print" },
      linked.damaged && untouched && errorLine(t("mix.damaged")),
      !changing && h(MixChoice, { info, mix, setMix }),
      stepper(t("how.players"), players, [2, 10], setPlayers),
      row(
        link(t("mix.play"), `/new${query}`, { icon: "play", kind: "primary" }),
        button(t("mix.change"), () => setChanging(true), { icon: "settings", name: "change-rules" }),
        button(t("mix.print"), () => print(), { icon: "print", name: "print" }),
      ),
      h(SaveAndShare, { info, mix, name }),
    ),
    h(
      "header",
      { class: "rules-title" },
      h("h2", null, name ?? (preset ? t(`preset.${preset}`) : t("mix.own"))),
      h("p", { class: "note" }, t("app.name"), " · ", t("how.for_players", { count: players })),
    ),
    h(RuleSheet, { rules: filledIn(info, mix, players) }),
    changing &&
      h(
        Dialog,
        { title: t("mix.change"), close: () => setChanging(false) },
        h(RulesChooser, { info, mix, setMix, players }),
        button(t("close"), () => setChanging(false), { kind: "primary" }),
      ),
  ];
}
