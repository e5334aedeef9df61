/** Before the first deal: the invitation, the seats and the rules. */

import { noticeInWords } from "../board/sentences.js";
import { dropTokens } from "../lib/access-tokens.js";
import { POCKET } from "../lib/address.js";
import { useAttempt } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { go } from "../lib/router.js";
import { invited, server } from "../lib/server.js";
import { range } from "../lib/tiles.js";
import { levelChoice, rulesSummary, smallTableAdvice } from "../rules/chooser.js";
import { HowToPlay } from "../rules/how-to-play.js";
import { button, card, columns, errorLine, iconButton, link, note, row, stepper } from "../ui/controls.js";
import { Dialog, NameDialog, useConfirm } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { OfflineBar, Page } from "../ui/page.js";
import { ShareLink, tableTitle } from "../ui/share.js";
import { needsServer } from "../ui/status.js";
import { takeSeat } from "./join.js";
import { clockInWords, TableForm } from "./new-table.js";
import { Notices } from "./notices.js";
import { seatLabel, Visitors } from "./players.js";
import { TalkButton } from "./talk.js";

/** @param {{session: import("./session.js").Session, join: () => void}} props */
export function Lobby({ session, join }) {
  const { view, code, isHost, asHost } = session;
  const { attempt, error } = useAttempt();
  const { confirm, confirmation } = useConfirm();
  const [level, setLevel] = useState("medium");
  const [dialog, setDialog] = useState("");
  const close = () => setDialog("");
  const empty = view.size - view.seats.length;
  /** @param {string} path @param {object} [body] */
  const command = (path, body) => () => attempt(() => asHost(path, body));

  /** @param {Partial<Rules>} changes */
  const changeRules = (changes) =>
    command("settings", {
      rules: { ...view.rules, hand: view.usual_hand ? null : view.rules.hand, ...changes },
    })();

  /** @param {number} index @param {number} by */
  function shifted(index, by) {
    const ids = view.seats.map((seat) => seat.id);
    ids.splice(index + by, 0, ...ids.splice(index, 1));
    return command("order", { seat_ids: ids });
  }

  /** @param {Seat} seat @param {string} token */
  async function leave(seat, token) {
    await session.send("remove", { seat_id: seat.id }, token);
    dropTokens(code, token);
    if (session.ownSeats.size === 1) go("/");
  }

  /** @param {Seat} seat @param {number} index */
  function removal(seat, index) {
    const { name } = seat;
    const token = session.ownSeats.get(index);
    if (!isHost) {
      const leaving = { title: t("lobby.leave"), text: t("lobby.remove.sure", { name }) };
      return token && button(t("lobby.leave"), () => confirm({ ...leaving, act: () => leave(seat, token) }));
    }
    const title = t("lobby.remove", { name });
    const remove = () => asHost("remove", { seat_id: seat.id });
    const removing = {
      title,
      text: t("lobby.remove.sure", { name }),
      act: token ? () => leave(seat, token) : remove,
    };
    // A temporary host cannot remove the person who made the table, except in a rematch.
    const disabled = index === view.first_host && (!view.is_rematch || index === view.host);
    return iconButton("close", title, () => (seat.bot ? attempt(remove) : confirm(removing)), { disabled });
  }

  /** @param {Seat} seat @param {number} index */
  function seatRow(seat, index) {
    const { name } = seat;
    return h(
      "li",
      { key: seat.id },
      seatLabel(session, index),
      h(
        "span",
        { class: "seat-tools" },
        isHost && [
          iconButton("up", t("lobby.up", { name }), shifted(index, -1), { disabled: index === 0 }),
          iconButton("down", t("lobby.down", { name }), shifted(index, 1), {
            disabled: index === view.seats.length - 1,
          }),
        ],
        removal(seat, index),
      ),
    );
  }

  const starting = [
    view.seats.length >= 2 &&
      button(
        empty ? t("lobby.start_with", { count: view.seats.length }) : t("lobby.start"),
        command("start"),
        {
          kind: "primary",
          icon: "play",
          name: "start",
        },
      ),
    empty > 0 &&
      button(t("lobby.fill_and_start", { count: empty }), command("start", { fill: level }), {
        kind: view.seats.length < 2 ? "primary" : "",
        name: "fill-and-start",
      }),
  ];

  return h(
    Page,
    { title: tableTitle(code), wide: true },
    h(OfflineBar, { online: session.online }),
    h(Notices, { session }),
    view.notices
      .filter(({ kind, name }) => kind === "program_left_out" && !session.names.includes(name))
      .map((notice) => h("p", { class: "callout" }, noticeInWords(notice, session))),
    !isHost &&
      h("p", { class: "callout", role: "status" }, t("lobby.waiting", { name: session.names[view.host] })),
    columns(
      POCKET
        ? needsServer()
        : card(
            t("lobby.invite"),
            h(ShareLink, { path: `/t/${code}`, code }),
            view.knock && note(t("invite.why.knock")),
            link(t("menu.tv"), invited(`/t/${code}/tv`), { icon: "tv", newTab: true }),
          ),
      card(
        t("lobby.seats", { taken: view.seats.length, size: view.size }),
        h(
          "ol",
          { class: "seats", "aria-live": "polite" },
          view.seats.map(seatRow),
          range(empty).map((index) =>
            h("li", { key: `empty ${index}`, class: "empty" }, icon("person"), t("lobby.empty")),
          ),
        ),
        isHost &&
          stepper(t("form.seats"), view.size, [Math.max(2, view.seats.length), 10], (seats) =>
            command("settings", { seats })(),
          ),
        isHost &&
          empty > 0 && [
            levelChoice(t("lobby.level"), server?.levels ?? [level], level, setLevel),
            button(t("lobby.add_bot"), command("bots", { level }), { icon: "bot", name: "add-bot" }),
          ],
        empty > 0 &&
          (session.ownSeats.size
            ? button(t("lobby.add_here"), () => setDialog("player"), { icon: "plus", name: "add-here" })
            : button(t("join"), join, { kind: "primary" })),
        h(TalkButton, { session }),
        h(Visitors, { session }),
      ),
      card(
        view.rules_name ? t("rules.named", { name: view.rules_name }) : t("rules"),
        note(rulesSummary(view.rules)),
        view.slow && note(`${t("slow.choice")}. ${t("slow.how")}`),
        view.turn_seconds > 0 &&
          note(
            `${t("clock.set", { time: clockInWords(view.turn_seconds) })} ${t(view.slow ? "clock.how.slow" : "clock.how")}`,
          ),
        isHost &&
          server &&
          view.seats.length > 1 &&
          smallTableAdvice(server, view.seats.length, view.rules, changeRules),
        row(
          button(t("how"), () => setDialog("how"), { icon: "book" }),
          isHost &&
            button(t("lobby.change"), () => setDialog("rules"), { icon: "pencil", name: "change-rules" }),
        ),
      ),
    ),
    h("div", { class: "pinned" }, errorLine(error), isHost && row(starting)),
    confirmation,
    dialog === "player" &&
      h(NameDialog, { title: t("lobby.add_here"), save: (name) => takeSeat(session, name), close }),
    dialog === "how" &&
      h(
        Dialog,
        { title: t("how"), close },
        h(HowToPlay, { rules: view.rules, name: view.rules_name, players: Math.max(2, view.seats.length) }),
      ),
    dialog === "rules" &&
      server &&
      h(
        Dialog,
        { title: t("lobby.change"), close },
        h(TableForm, {
          info: server,
          table: view,
          action: t("save"),
          submit: (settings) => asHost("settings", settings).then(close),
        }),
      ),
  );
}
