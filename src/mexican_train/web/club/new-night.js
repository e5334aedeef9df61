/** Starting a club night: its season, who came, and the rules. What is filled in outlives a reload. */

import { dropRequestToken, makeRequestToken, saveTokens } from "../lib/access-tokens.js";
import { api, commandId } from "../lib/api.js";
import { useAttempt, useRefreshing } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { addToSeason, makeSeason, mySeasons } from "../lib/my-games.js";
import { h, useRef, useState } from "../lib/preact.js";
import { redirect } from "../lib/router.js";
import { server } from "../lib/server.js";
import { recall, remember } from "../lib/storage.js";
import { namesIn, PadRulesChooser } from "../pad/new-pad.js";
import { usualMix } from "../rules/mix.js";
import { button, choice, disclosure, errorLine, form, note, row, toggle } from "../ui/controls.js";
import { seasonNameField } from "../ui/in-seasons.js";
import { Page } from "../ui/page.js";
import { namesField, rosterOf } from "./people.js";
import { lastPlan } from "./plan.js";

const DRAFT = "new-night";
const NEW_SEASON = "new";
const NO_SEASON = "none";

/**
 * @typedef {object} Draft
 * @property {string} season A code, NEW_SEASON, NO_SEASON, or empty until one is chosen.
 * @property {string} seasonName
 * @property {string[]} ticked
 * @property {string} typed
 * @property {import("../rules/mix.js").Mix} mix
 * @property {number} outBonus
 */

export function NewNightPage() {
  const { answer, error } = useRefreshing(() => mySeasons(), "");
  return h(
    Page,
    { title: t("night") },
    note(t("night.what")),
    error && errorLine(t("season.not_loaded", { why: error })),
    server && answer && h(NightForm, { info: server, seasons: answer.filter(({ keeper }) => keeper) }),
  );
}

/** @param {{info: ServerInfo, seasons: Wire.HeldSeason[]}} props */
function NightForm({ info, seasons }) {
  const [draft, setDraft] = useState(() => {
    const seasonName = t("night.season.example", { year: new Date().getFullYear() });
    const blank = { season: "", seasonName, ticked: [], typed: "", mix: usualMix(info), outBonus: 0 };
    return /** @type {Draft} */ ({ ...blank, ...recall(DRAFT, {}) });
  });
  const made = useRef(/** @type {Admitted | null} */ (null));
  const { attempt, error } = useAttempt();
  /** @type {[string, string][]} */
  const options = seasons.map(({ code, name }) => [code, name]);
  options.push([NEW_SEASON, t("season.new")], [NO_SEASON, t("night.season.none")]);
  // The default is a new season, so that a first night does not land in the family's own.
  const chosen = options.some(([code]) => code === draft.season) ? draft.season : NEW_SEASON;
  const season = seasons.find(({ code }) => code === chosen);
  const { answer, error: notLoaded } = useRefreshing(() => rosterOf(season), chosen);
  const roster = answer ?? [];
  const ticked = roster.filter((name) => draft.ticked.includes(name));
  const names = [...ticked, ...namesIn([draft.typed]).filter((name) => !ticked.includes(name))];

  /** @param {Partial<Draft>} changes */
  function change(changes) {
    setDraft({ ...draft, ...changes });
    remember(DRAFT, { ...draft, ...changes });
  }

  /** Every step may be repeated, so after a failure the same button carries on. */
  async function create() {
    const title = season?.name ?? (chosen === NEW_SEASON ? draft.seasonName : "");
    const body = { title, names, rules: draft.mix, out_bonus: draft.outBonus, plan: lastPlan() };
    /** @type {Admitted} */
    const { code, token } =
      made.current ?? (await api("/nights", { body: { ...body, token: makeRequestToken(DRAFT) } }));
    made.current = { code, token };
    saveTokens(code, token);
    dropRequestToken(DRAFT);
    // An earlier try may have made the night, before some of these names were typed.
    await api(`/nights/${code}/people`, { body: { id: commandId(), names }, token });
    const joined = chosen === NEW_SEASON ? await makeSeason(draft.seasonName) : season;
    if (joined) {
      change({ season: joined.code });
      await addToSeason(joined, code);
    }
    remember(DRAFT, { season: joined?.code ?? NO_SEASON, mix: draft.mix, outBonus: draft.outBonus });
    redirect(`/night/${code}`);
  }

  /** @param {string} name */
  function tick(name) {
    const others = draft.ticked.filter((other) => other !== name);
    const set = (/** @type {boolean} */ on) => change({ ticked: on ? [...others, name] : others });
    return h("li", { key: name }, toggle(name, ticked.includes(name), set));
  }

  return form(
    () => attempt(create),
    choice({
      name: "season",
      label: t("season"),
      value: chosen,
      options,
      change: (code) => change({ season: code }),
    }),
    chosen === NEW_SEASON && seasonNameField(draft.seasonName, (seasonName) => change({ seasonName })),
    notLoaded && errorLine(t("season.not_loaded", { why: notLoaded })),
    roster.length > 0 && [
      h("h2", null, t("night.roster")),
      h("ul", { class: "night-people" }, roster.map(tick)),
      row(
        button(t("night.roster.all"), () => change({ ticked: roster }), { name: "tick-all" }),
        button(t("night.roster.none"), () => change({ ticked: [] })),
      ),
    ],
    namesField(draft.typed, (typed) => change({ typed })),
    h("p", { role: "status" }, h("strong", null, t("night.people.count", { count: names.length }))),
    disclosure(
      t("rules"),
      h(PadRulesChooser, {
        info,
        rules: { mix: draft.mix, outBonus: draft.outBonus },
        setRules: change,
        players: lastPlan().table_size,
      }),
    ),
    errorLine(error),
    button(t("night.make"), null, { kind: "primary big", name: "submit" }),
  );
}
