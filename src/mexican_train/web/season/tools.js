/** Managing a season: its ranking, sharing, exporting, renaming, and merging two spellings of one person's name. */

import { forgetGame } from "../lib/access-tokens.js";
import { api, download, onRefusal } from "../lib/api.js";
import { useAttempt } from "../lib/hooks.js";
import { dateOf, spreadsheetLocale, t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { redirect } from "../lib/router.js";
import { button, choice, errorLine, form, link, note, row, textField } from "../ui/controls.js";
import { confirmButton, Dialog, dialogButton, FormDialog, NameDialog } from "../ui/dialog.js";
import { pictureButton } from "../ui/picture.js";
import { shareButton } from "../ui/share.js";
import { figureOf, personField } from "./results.js";

/** @typedef {import("./page.js").Session} Session */

const ORDERS = /** @type {const} */ (["average", "total", "wins", "rating"]);

/** The standings, for a picture or a big screen. @param {Wire.SeasonView} season @returns {import("../ui/picture.js").Result} */
export function seasonResult({ name: title, people, order, matches }) {
  return {
    title,
    subtitle: matches ? t(`season.after.${order}`, { count: matches }) : t("season.empty"),
    rows: people.map(({ place, name, figure }) => ({ place, name, figure: figureOf(order, figure) })),
  };
}

/** @param {{session: Session}} props */
export function SeasonTools({ session }) {
  const { season, token } = session;
  const { code, name } = season;
  const { attempt, error } = useAttempt();

  /** @param {string} file */
  const save = (file) => attempt(() => download(`/seasons/${code}/${file}`, { token }));
  const standings = () => save(`standings.csv?lang=${spreadsheetLocale()}`);
  const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone);
  const results = () => save(`results.csv?lang=${spreadsheetLocale()}&time_zone=${zone}`);

  function leave() {
    forgetGame(code);
    redirect("/");
  }
  const path = `/season/${code}`;
  const links = {
    read: { path, code },
    private: { path: `${path}#token=${season.reader_token}` },
    keep: { path: `${path}#token=${token}` },
  };
  const remove = () => api(`/seasons/${code}`, { method: "DELETE", token }).then(leave);
  const ending = season.keeper
    ? { title: t("season.delete"), text: t("season.delete.sure", { name }), act: remove }
    : { title: t("season.leave"), text: t("season.leave.sure", { name }), act: leave };

  return h(
    "div",
    { class: "stack no-print" },
    errorLine(error),
    !season.keeper && note(t("season.read_only")),
    row(
      shareButton({ kind: "season", links, mayChoose: season.keeper }),
      season.keeper && [
        dialogButton(t("season.people"), { icon: "people", name: "people" }, (close) =>
          h(PeopleDialog, { session, close }),
        ),
        dialogButton(t("season.rename"), { icon: "pencil", name: "rename" }, (close) =>
          h(RenameDialog, { session, close }),
        ),
      ],
      season.matches > 0 && [
        button(t("season.csv.standings"), standings, { icon: "scores", name: "standings-csv" }),
        button(t("season.csv.results"), results, { icon: "scores", name: "results-csv" }),
        button(t("export.print"), () => print(), { icon: "print" }),
        pictureButton(seasonResult(season)),
      ],
      link(t("tv.open"), `${path}/tv`, { icon: "tv" }),
      confirmButton(ending, { icon: "trash", name: "delete" }),
    ),
  );
}

/** If someone else has renamed it, the refusal says so, and saving again replaces their name. @param {{session: Session, close: () => void}} props */
function RenameDialog({ session: { season, send }, close }) {
  const [replaces, setReplaces] = useState(season.name);
  const noteTheirs = onRefusal("season_renamed", ({ name }) => setReplaces(String(name)));
  const save = (/** @type {string} */ name) => send("name", { name, replaces }).catch(noteTheirs);
  return h(NameDialog, { title: t("season.rename"), initial: replaces, save, close });
}

/** @param {Session} session */
export function rankingButton(session) {
  const look = /** @type {const} */ ({ icon: "settings", kind: "no-print", name: "ranking" });
  return dialogButton(t("season.ranking"), look, (close) => h(RankingDialog, { session, close }));
}

/** @param {{session: Session, close: () => void}} props */
function RankingDialog({ session: { season, send }, close }) {
  const [replaces, setReplaces] = useState(
    /** @type {object} */ ({ order: season.order, attendance: season.attendance }),
  );
  const [order, setOrder] = useState(season.order);
  const [attendance, setAttendance] = useState(String(season.attendance || 1));
  const save = () =>
    send("ranking", { order, attendance, replaces }).catch(onRefusal("ranking_changed", setReplaces));
  const bounds = { type: "number", inputMode: "numeric", min: 0, max: 3000, required: true };
  return h(
    FormDialog,
    { title: t("season.ranking"), name: "save-ranking", save, close },
    choice({
      name: "order",
      label: t("season.order"),
      value: order,
      options: ORDERS.map((each) => [each, t(`season.order.${each}`)]),
      change: setOrder,
      look: "sentences",
    }),
    order === "total" && note(t("season.order.total.note")),
    textField(t("season.attendance"), attendance, setAttendance, bounds),
  );
}

/** Merged names that have since met in one game. The keeper decides. @param {{session: Session}} props */
export function DoubledNames({ session: { season, send } }) {
  const { attempt, error } = useAttempt();
  const notices = season.doubled.map(({ name, person, began }) => {
    const date = dateOf(began);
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

/** @param {{session: Session, close: () => void}} props */
function PeopleDialog({ session: { season, send }, close }) {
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
