/** Putting a game in a season, from wherever the game is shown. */

import { useAttempt, useRefreshing } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { addToSeason, makeSeason, mySeasons } from "../lib/my-games.js";
import { h, useState } from "../lib/preact.js";
import { button, errorLine, form, inlineField, link, note, row, textField } from "./controls.js";
import { Dialog, dialogButton } from "./dialog.js";

/** @param {string} code */
function useSeasonsOf(code) {
  return useRefreshing(() => mySeasons(undefined, [code]), code);
}

/** @param {Wire.HeldSeason} season */
function seasonLink({ code, name }) {
  return link(t("season.counts_in", { name }), `/season/${code}`, { icon: "cup" });
}

/** The seasons of this device that have the game, and a button to add it to one. @param {{code: string}} props */
export function InSeasons({ code }) {
  const { answer: seasons, refresh } = useSeasonsOf(code);
  return h(
    "div",
    { class: "no-print" },
    row(
      seasons?.filter((season) => season.has.length).map(seasonLink),
      dialogButton(t("season.add_to"), { icon: "plus", name: "add-to-season" }, (close) =>
        h(AddToSeason, { code, added: refresh, close }),
      ),
    ),
  );
}

/** @param {{code: string, added?: () => void, close: () => void}} props */
export function AddToSeason({ code, added, close }) {
  const { answer: seasons, error: notLoaded, refresh } = useSeasonsOf(code);
  const [name, setName] = useState("");
  const { attempt, error } = useAttempt();

  /** @param {() => Promise<{code: string, token: string}>} chosen */
  const add = (chosen) =>
    attempt(() =>
      chosen()
        .then((season) => addToSeason(season, code))
        .finally(refresh)
        .finally(added),
    );
  const addToNew = () =>
    add(async () => {
      const made = await makeSeason(name);
      setName("");
      return made;
    });

  /** @param {Wire.HeldSeason} season */
  function seasonRow(season) {
    if (season.has.length) return seasonLink(season);
    const look = { kind: "primary", name: "add-to-this", meaning: season.code };
    return (
      season.keeper &&
      button(t("season.add_to.named", { name: season.name }), () => add(async () => season), look)
    );
  }

  return h(
    Dialog,
    { title: t("season.add_to"), close },
    note(t("season.what")),
    errorLine(error ?? (notLoaded && t("season.not_loaded", { why: notLoaded }))),
    h("div", { class: "stack", "aria-live": "polite" }, seasons?.map(seasonRow)),
    form(
      addToNew,
      inlineField(
        seasonNameField(name, setName),
        button(t("season.make"), null, { icon: "plus", name: "make-season" }),
      ),
    ),
  );
}

/** @param {string} name @param {(name: string) => void} change */
export function seasonNameField(name, change) {
  const placeholder = t("season.example", { year: new Date().getFullYear() });
  return textField(t("season.new.name"), name, change, { required: true, placeholder });
}
