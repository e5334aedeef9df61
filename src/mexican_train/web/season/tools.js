/** Managing a season: its ranking, sharing, exporting, renaming, and merging two spellings of one person's name. */

import { forgetGame } from "../lib/access-tokens.js";
import { POCKET } from "../lib/address.js";
import { api, download, problemOf } from "../lib/api.js";
import { useAttempt } from "../lib/hooks.js";
import { spreadsheetLocale, t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { redirect } from "../lib/router.js";
import { button, choice, errorLine, form, link, note, row, textField } from "../ui/controls.js";
import { Dialog, NameDialog, useConfirm } from "../ui/dialog.js";
import { dateOf } from "../ui/game-label.js";
import { PictureButton } from "../ui/picture.js";
import { ShareDialog } from "../ui/share.js";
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
  const { season, token, send } = session;
  const { code, name } = season;
  const [dialog, setDialog] = useState("");
  const [replaces, setReplaces] = useState(name);
  const { attempt, error } = useAttempt();
  const { confirm, confirmation } = useConfirm();
  const close = () => setDialog("");

  /** @param {string} file */
  const save = (file) => attempt(() => download(`/seasons/${code}/${file}`, { token }));
  const standings = () => save(`standings.csv?lang=${spreadsheetLocale()}`);
  const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone);
  const results = () => save(`results.csv?lang=${spreadsheetLocale()}&time_zone=${zone}`);

  function rename() {
    setReplaces(name);
    setDialog("name");
  }
  /** The refusal says what someone else has called it, so saving again replaces that. @param {unknown} error */
  function knowingTheNewName(error) {
    const { code, details } = problemOf(error);
    if (code === "season_renamed") setReplaces(String(details.name));
    throw error;
  }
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
      !POCKET && button(t("pad.share"), () => setDialog("share"), { icon: "share", name: "share" }),
      season.keeper && [
        button(t("season.people"), () => setDialog("people"), { icon: "people", name: "people" }),
        button(t("season.rename"), rename, { icon: "pencil", name: "rename" }),
      ],
      season.matches > 0 && [
        button(t("season.csv.standings"), standings, { icon: "scores", name: "standings-csv" }),
        button(t("season.csv.results"), results, { icon: "scores", name: "results-csv" }),
        button(t("export.print"), () => print(), { icon: "print" }),
        h(PictureButton, { result: seasonResult(season) }),
      ],
      link(t("tv.open"), `${path}/tv`, { icon: "tv" }),
      button(ending.title, () => confirm(ending), { icon: "trash", name: "delete" }),
    ),
    dialog === "share" && h(ShareDialog, { kind: "season", links, mayChoose: season.keeper, close }),
    dialog === "people" && h(PeopleDialog, { session, close }),
    dialog === "name" &&
      h(NameDialog, {
        title: t("season.rename"),
        initial: replaces,
        save: (typed) => send("name", { name: typed, replaces }).catch(knowingTheNewName),
        close,
      }),
    confirmation,
  );
}

/** @param {{session: Session}} props */
export function RankingButton({ session }) {
  const [open, setOpen] = useState(false);
  return [
    button(t("season.ranking"), () => setOpen(true), { icon: "settings", kind: "no-print", name: "ranking" }),
    open && h(RankingDialog, { session, close: () => setOpen(false) }),
  ];
}

/** @param {{session: Session, close: () => void}} props */
function RankingDialog({ session: { season, send }, close }) {
  const [replaces, setReplaces] = useState(
    /** @type {object} */ ({ order: season.order, attendance: season.attendance }),
  );
  const [order, setOrder] = useState(season.order);
  const [attendance, setAttendance] = useState(String(season.attendance || 1));
  const { attempt, error } = useAttempt();

  async function save() {
    try {
      await send("ranking", { order, attendance, replaces });
      close();
    } catch (error) {
      const { code, details } = problemOf(error);
      if (code === "ranking_changed") setReplaces(details);
      throw error;
    }
  }
  const bounds = { type: "number", inputMode: "numeric", min: 0, max: 3000, required: true };
  return h(
    Dialog,
    { title: t("season.ranking"), close },
    form(
      () => attempt(save),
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
      errorLine(error),
      button(t("save"), null, { kind: "primary", name: "save-ranking" }),
    ),
  );
}

/** Merged names that have since met in one game. The keeper decides. @param {{session: import("./page.js").Session}} props */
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

/** @param {{session: import("./page.js").Session, close: () => void}} props */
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
