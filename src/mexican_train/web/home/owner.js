/** What the server's owner sees: every saved game, to answer its requests, hand a seat back or delete it. */

import { forgetGame, ownerToken } from "../lib/access-tokens.js";
import { POCKET } from "../lib/address.js";
import { api } from "../lib/api.js";
import { useAttempt, useRefreshing } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { reachableOrigins, refreshServer, server } from "../lib/server.js";
import { SeatRequest, takingSeatFrom } from "../table/requests.js";
import { button, card, errorLine, iconButton, note, row } from "../ui/controls.js";
import { Dialog, useConfirm } from "../ui/dialog.js";
import { farAwayStatus, VoidLinks } from "../ui/far-away.js";
import { farAwayButton, InvitePhones, ShareLink, spokenCode } from "../ui/share.js";
import { storageNotes } from "../ui/status.js";
import { gameLink, pathOf } from "./games.js";
import { exportButton } from "./transfer.js";

const PAGE = 10;
/** @type {Record<string, string>} */
const DELETING = { season: "season.delete.sure", night: "night.delete.sure" };

/** @param {number} skip @returns {Promise<Wire.SavedGames>} */
function savedGames(skip) {
  return api(`/owner/games?count=${PAGE}&skip=${skip}`, { token: ownerToken() });
}

export function OwnerPanel() {
  const [skip, setSkip] = useState(0);
  const { answer: saved, error, refresh } = useRefreshing(() => savedGames(skip), skip);
  const [handing, setHanding] = useState(/** @type {Summary | null} */ (null));
  const { confirm, confirmation } = useConfirm();
  const { attempt, error: notExported } = useAttempt();
  const [origin] = reachableOrigins();
  useEffect(() => {
    if (saved && skip > 0 && skip >= saved.count) setSkip(skip - PAGE);
  }, [saved]);

  /** @param {string} code */
  async function remove(code) {
    await api(`/owner/games/${code}`, { method: "DELETE", token: ownerToken() });
    forgetGame(code);
    await Promise.all([refresh(), refreshServer()]);
  }

  /** @param {Summary} game */
  function gameRow(game) {
    const code = spokenCode(game.code);
    const title = t("owner.delete", { code });
    const text = t(DELETING[game.kind] ?? "owner.delete.sure", { name: game.name });
    const deleting = { title, text, act: () => remove(game.code) };
    /** @param {Wire.ClaimView} claim */
    function request(claim) {
      const [{ code, claims }, { name }] = [game, game.players[claim.seat]];
      return h(SeatRequest, {
        key: claim.id,
        code,
        claim,
        claims,
        name,
        inUse: claim.in_use,
        answered: refresh,
      });
    }
    return h(
      "div",
      { key: game.code, class: "stack" },
      h(
        "div",
        { class: "inline-field listed-game saved-game" },
        gameLink(game),
        game.kind !== "damaged" && exportButton(game.code, attempt),
        game.kind !== "damaged" &&
          !POCKET &&
          iconButton("share", t("owner.hand_back", { code }), () => setHanding(game), { name: "hand-back" }),
        iconButton("trash", title, () => confirm(deleting), { name: "delete" }),
      ),
      game.claims.map(request),
    );
  }

  return card(
    POCKET ? t("pocket.games") : t("owner.title"),
    POCKET
      ? storageNotes()
      : server?.invitation
        ? [note(t("share.private")), h(ShareLink, { path: "/" }), h(VoidLinks, null)]
        : [
            h(InvitePhones, null),
            origin && note(t("owner.address", { address: origin })),
            farAwayStatus(),
            farAwayButton("/"),
          ],
    errorLine(notExported),
    error && errorLine(t("games.not_loaded", { why: error })),
    saved && [
      h("h3", null, t("owner.saved", { count: saved.count })),
      saved.games.map(gameRow),
      row(
        skip > 0 && button(t("owner.newer"), () => setSkip(skip - PAGE)),
        skip + PAGE < saved.count && button(t("owner.older"), () => setSkip(skip + PAGE)),
      ),
    ],
    handing && h(HandBack, { game: handing, close: () => setHanding(null) }),
    confirmation,
  );
}

/** @param {{game: Summary, close: () => void}} props */
function HandBack({ game, close }) {
  /** Each link made so far, by seat. Making a second one would cancel the first. */
  const [links, setLinks] = useState(/** @type {Record<number, string>} */ ({}));
  const [shown, show] = useState(/** @type {{id: number, name: string} | null} */ (null));
  const { attempt, error } = useAttempt();
  const { confirm, confirmation } = useConfirm();
  const hasNoSeats = game.kind !== "table";
  const role = t(
    game.kind === "pad" ? "pad.keeper" : game.kind === "night" ? "night.keeper" : "season.keeper",
  );
  const people = hasNoSeats ? [{ id: 0, name: role }] : game.players.filter((player) => !player.bot);

  /** @param {{id: number, name: string}} person */
  function choose(person) {
    async function give() {
      /** @type {Admitted} */
      const { token } = await api(`/owner/${game.kind}s/${game.code}/token`, {
        body: hasNoSeats ? {} : { seat_id: person.id },
        token: ownerToken(),
      });
      setLinks({ ...links, [person.id]: token });
      show(person);
    }
    if (person.id in links) show(person);
    else if (hasNoSeats) attempt(give);
    else confirm(takingSeatFrom(person.name, give));
  }

  return [
    h(
      Dialog,
      { title: t("owner.hand_back", { code: spokenCode(game.code) }), close },
      !hasNoSeats && note(t("owner.hand_back.how")),
      row(
        people.map((person) =>
          button(person.name, () => choose(person), { icon: "person", pressed: shown?.id === person.id }),
        ),
      ),
      errorLine(error),
      shown && [
        h("h3", null, t("owner.link_for", { name: shown.name })),
        h(ShareLink, { path: `${pathOf(game)}#token=${links[shown.id]}` }),
      ],
    ),
    confirmation,
  ];
}
