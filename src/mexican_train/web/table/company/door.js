/** A table where newcomers knock, from outside and from inside. */

import { offeredToken, offerToken } from "../../lib/device/games.js";
import { prefs, setPrefs } from "../../lib/device/prefs.js";
import { useAfter, useAttempt } from "../../lib/hooks.js";
import { t } from "../../lib/i18n.js";
import { api } from "../../lib/net/api.js";
import { mustKnock } from "../../lib/net/passes.js";
import { h, useState } from "../../lib/preact.js";
import { button, card, errorLine, form, iconButton, note, textField } from "../../ui/controls.js";
import { useConfirm } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { Page, Waiting } from "../../ui/page.js";
import { tableTitle } from "../../ui/share.js";
import { LostSeats } from "../seats/lost-seats.js";
import { ownRequest } from "../seats/requests.js";

/** Longer than the line waits before it asks again, so that an older answer is not taken for a refusal. */
const REFUSED_MS = 3000;

/** What a table's address shows until there is a view. @param {{code: string, problem: Problem | null, tv?: boolean}} props */
export function Outside({ code, problem, tv }) {
  return problem && mustKnock(problem) ? h(Door, { code, problem, tv }) : h(Waiting, { problem });
}

/** @param {{code: string, problem: Problem, tv?: boolean}} props */
function Door({ code, problem, tv }) {
  const [name, setName] = useState(prefs.name);
  const [knocked, setKnocked] = useState(/** @type {number | null} */ (null));
  const [cancelled, setCancelled] = useState(/** @type {number | null} */ (null));
  const { attempt, error } = useAttempt();
  const pending = /** @type {number | null} */ (problem.details.request);
  if (pending !== null && pending !== cancelled && pending > (knocked ?? -1)) setKnocked(pending);
  const refused = useAfter(pending === knocked ? null : knocked, REFUSED_MS);

  async function knock() {
    const body = { name: tv ? t("door.tv") : name, token: offerToken(code) };
    /** @type {Wire.Asked} */
    const { request } = await api(`/tables/${code}/knocks`, { body });
    if (!tv) setPrefs({ name: name.trim() });
    setKnocked(request);
  }

  async function cancel() {
    await api(`/tables/${code}/knocks/${knocked}`, { body: { agree: false }, token: offeredToken(code) });
    setCancelled(knocked);
    setKnocked(null);
  }

  return h(
    Page,
    { title: tableTitle(code) },
    h("div", { role: "status" }, h(LostSeats, { code, working: [], moment: problem })),
    card(
      t("door.title"),
      knocked !== null && !refused
        ? [
            ownRequest(knocked, t("door.waiting")),
            button(t("join.claim.cancel"), () => attempt(cancel), { name: "cancel-request" }),
          ]
        : form(
            () => attempt(knock),
            refused && h("p", { class: "callout", role: "status" }, t("door.refused")),
            note(t(tv ? "door.how.tv" : "door.how")),
            !tv && textField(t("your_name"), name, setName, { required: true, autocomplete: "given-name" }),
            button(t("door.knock"), null, { kind: "primary big", name: "knock" }),
          ),
      errorLine(error),
    ),
  );
}

/** @param {{session: import("../seats/session.js").Session}} props */
export function Guests({ session: { view, isHost, asHost } }) {
  const { confirm, confirmation } = useConfirm();

  /** @param {Wire.VisitorView} guest */
  function guestRow({ id, name }) {
    const title = t("door.show_out", { name });
    const act = () => asHost("show-out", { guest_id: id });
    const ask = () => confirm({ title, text: t("door.show_out.sure", { name }), act });
    return h(
      "li",
      { key: id },
      h("span", { class: "seat-label" }, icon("eye"), h("span", null, h("bdi", null, name))),
      isHost && iconButton("close", title, ask, { name: "show-out" }),
    );
  }

  return [
    view.guests.length > 0 && [
      h("h3", null, t("door.guests")),
      h("ul", { class: "seats" }, view.guests.map(guestRow)),
    ],
    confirmation,
  ];
}
