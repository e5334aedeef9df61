"""A bot at a server's table: getting a seat, playing it at a pace that people can follow, and leaving.

The bot is one more client, so the server never runs its code.
"""

import itertools
import json
import secrets
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from ..bots import Bot, warm_up
from ..game.actions import Action
from ..game.errors import InputError, MexicanTrainError, Phrase, phrase
from ..game.view import View
from ..rooms.table.timing import PAUSES
from .connection import Connection, Refused
from .entrants import Entrant
from .errors import BotFault
from .lineup import DEFAULT_SECONDS, Lineup, ProgramBot, checked_seconds
from .run import save_failure
from .view_json import view_from_json, view_to_json

DEAL_AFTER = {"instant": 0, "fast": 10, "normal": 30, "slow": 60}
"""The seconds that other players get to read the scores, and to deal the next round themselves."""
_TOO_LATE = ("stale", "match_over")

TableView = dict[str, Any]
"""As docs/api.md describes it."""
_KNOCK_POLL_SECONDS = 0.5
_PRESENCE_SECONDS = 4
_LONGEST_NAME = 21
"""A name may have 24 characters, and a number may be added."""
_NO_SEAT = ("wrong_token", "knock_first")
_JOIN_REFUSALS = {
    "already_started": "error.join.begun",
    "table_full": "error.join.full",
    "name_taken": "error.join.name_taken",
}


@contextmanager
def ready_bot(entrant: Entrant, seconds: float | None) -> Iterator[Bot]:
    """Loaded and built before a seat is taken, so that most mistakes keep nobody waiting."""
    if entrant.built_in:
        warm_up(entrant.name)
    # People are waiting, so a class has a limit here too.
    lineup = Lineup([entrant], checked_seconds(seconds) or DEFAULT_SECONDS, isolated=True)
    with lineup, lineup.seated([0], [secrets.randbits(64)]) as arriving:
        try:
            bot = next(arriving)
        except BotFault as fault:
            raise fault.of(entrant.title) from None
        yield bot


class Seat:
    def __init__(self, connection: Connection, tell: Callable[[Phrase], None]) -> None:
        self._connection, self._tell = connection, tell
        self._page = secrets.token_hex(8)
        self._knock: int | None = None
        self.code = connection.invitation.code

    @property
    def link(self) -> str:
        """Whoever has it holds the seat."""
        invitation = self._connection.invitation
        link = f"{invitation.server}/t/{self.code}#token={self._connection.token}"
        return f"{link}&invite={invitation.secret}" if invitation.secret else link

    def take(self, name: str | None, entrant: Entrant) -> None:
        """An empty seat, or the one whose own link was given."""
        connection, names = self._connection, iter([name] if name else _names_for(entrant))
        if connection.invitation.token:
            self._come_back()
            return
        must_knock = self._must_knock()
        connection.retries = True
        name = next(names)
        if must_knock:
            self._knock_and_wait(name)
        while True:
            try:
                connection.call("/join", {"name": name, "token": connection.token, "program": True})
                connection.shows_token = True
                return
            except Refused as refusal:
                if refusal.code == "name_taken" and (another := next(names, None)):
                    name = another
                elif refusal.code in _JOIN_REFUSALS:
                    raise InputError(refusal.code, phrase(_JOIN_REFUSALS[refusal.code], name=name)) from None
                else:
                    raise

    def view(self, wait_for_news: bool = False) -> TableView:
        """Polling keeps the seat present. A wait for news ends after a few seconds, with or without any."""
        hello = {"token": self._connection.token, "page": self._page, "fresh": not wait_for_news}
        messages = self.do("/live", hello)["messages"]
        if not messages:
            # Asked for outright, in case the news went out in an answer that was lost.
            return self.view()
        view: TableView = messages[-1]["view"]
        if view["seat"] is None:
            raise InputError("seat_lost")
        was_disconnected, self._connection.was_disconnected = self._connection.was_disconnected, False
        if was_disconnected and view["seats"][view["seat"]]["stand_in"] and not view["finished"]:
            self.do("/return", {})
            return self.view()
        return view

    @contextmanager
    def staying_present(self) -> Iterator[None]:
        """While the bot thinks nothing polls, and the table would take the seat for away."""
        done = threading.Event()

        def beat() -> None:
            while not done.wait(_PRESENCE_SECONDS):
                self._connection.show_presence()

        threading.Thread(target=beat, daemon=True).start()
        try:
            yield
        finally:
            done.set()

    def do(self, path: str, body: dict[str, Any]) -> dict[str, Any]:
        try:
            return self._connection.call(path, body)
        except Refused as refusal:
            if refusal.code in _NO_SEAT:
                raise InputError("seat_lost") from None
            if refusal.code == "no_such_game":
                raise InputError(refusal.code, phrase("error.join.deleted")) from None
            raise

    def leave(self) -> bool:
        """Tell the table, so that nobody waits for this bot. True if its link can take the seat back."""
        connection = self._connection
        if not connection.retries:
            return False
        connection.retries, connection.shows_token = False, True
        if self._knock is not None:
            with suppress(MexicanTrainError):
                connection.call(f"/knocks/{self._knock}", {"agree": False})
            return False
        try:
            view = connection.call()
            if view["seat"] is None or view["finished"]:
                return False
            own = {"seat_id": view["seats"][view["seat"]]["id"]}
            connection.call("/stand-in" if view["round"] else "/remove", own)
        except MexicanTrainError as error:
            if error.code in (*_NO_SEAT, "no_such_game"):
                return False
            self._tell(phrase("terminal.join.left.unheard"))
            return True
        self._tell(phrase("terminal.join.left.stand_in" if view["round"] else "terminal.join.left.lobby"))
        return view["round"] is not None

    def _must_knock(self) -> bool:
        try:
            view = self._connection.call()
        except Refused as refusal:
            if refusal.code == "knock_first":
                return True
            raise
        if "seats" not in view:
            cause = phrase("error.no_server.foreign", status=200)
            raise InputError("no_server", server=self._connection.invitation.server, cause=cause)
        return False

    def _knock_and_wait(self, name: str) -> None:
        connection = self._connection
        self._knock = connection.call("/knocks", {"name": name, "token": connection.token})["request"]
        connection.shows_token = True
        self._tell(phrase("terminal.join.knocked", name=name, number=self._knock))
        while self._is_unanswered():
            time.sleep(_KNOCK_POLL_SECONDS)
        self._knock = None

    def _is_unanswered(self) -> bool:
        try:
            self._connection.call()
        except Refused as refusal:
            if refusal.code == "wrong_token":  # The host has opened the table to everyone.
                self._connection.shows_token = False
                return False
            if refusal.code != "knock_first":
                raise
            if refusal.details.get("request") is None:
                raise InputError("not_let_in") from None
            return True
        return False

    def _come_back(self) -> None:
        try:
            view = self._connection.call()
        except Refused as refusal:
            if refusal.code not in _NO_SEAT:
                raise
            view = {}
        if view.get("seat") is None:
            raise InputError("seat_lost", phrase("error.join.dead_link"))
        self._connection.retries = self._connection.was_disconnected = True


class Player:
    def __init__(self, seat: Seat, name: str, bot: Bot, tell: Callable[[Phrase], None]) -> None:
        self._seat, self._name, self._bot, self._tell = seat, name, bot, tell
        self._told: dict[str, Phrase | None] = {}

    def play(self) -> None:
        table, position, since = self._seat.view(), None, 0.0
        while True:
            self._report(table)
            if table["finished"]:
                return
            if not table["round"]:
                self._check_bot()
            if _position(table) != position:
                position, since = _position(table), time.monotonic()
            if table["round"] and table["round"]["over"]:
                table = self._between_rounds(table, time.monotonic() - since)
            elif table["skipping"] and table["can_skip"]:
                table = self._after("/skip", {})  # Skipping ahead takes every player's asking.
            elif not _must_choose(table):
                table = self._seat.view(wait_for_news=True)
            elif (left := since + _pause_before_move(table) - time.monotonic()) > 0:
                time.sleep(left)
                table = self._seat.view()
            else:
                action = self._choice(table)
                move = {"id": uuid.uuid4().hex, "version": table["version"], "actions": [action.to_json()]}
                table = self._after("/actions", move)

    def _check_bot(self) -> None:
        """A program that could not even start should give up its seat before the match begins."""
        if isinstance(self._bot, ProgramBot):
            try:
                self._bot.child.check()
            except BotFault as fault:
                raise fault.of(self._name) from None

    def _between_rounds(self, table: TableView, waited: float) -> TableView:
        others = [seat for index, seat in enumerate(table["seats"]) if index != table["seat"]]
        only_bots = all(seat["played_by"] for seat in others)
        if not only_bots and waited < DEAL_AFTER[table["pace"]]:
            return self._seat.view(wait_for_news=True)
        time.sleep(max(0, PAUSES[table["pace"]].deal - waited))
        return self._after("/deal", {"round": table["round"]["index"] + 1})

    def _after(self, path: str, command: dict[str, object]) -> TableView:
        try:
            self._seat.do(path, command)
        except Refused as refusal:
            if refusal.code not in _TOO_LATE:
                raise
        return self._seat.view()

    def _choice(self, table: TableView) -> Action:
        view = view_from_json(table)
        try:
            with self._seat.staying_present():
                return self._bot.choose(view)
        except BotFault as fault:
            raise self._failure(view, fault) from None

    def _failure(self, view: View, fault: BotFault) -> Exception:
        """The deal is the server's secret, so it is the view that is saved, and not a record."""
        number, action = view.board.round_index + 1, len(view.history) + 1
        table = phrase("error.bot_failed.table", code=self._seat.code)
        place = phrase("error.bot_failed.action", match=table, round=number, action=action)
        message = phrase(
            "error.bot_failed.fault", place=place, bot=self._name, seat=view.seat, what=fault.what
        )
        name = f"table-{self._seat.code}-round-{number}-action-{action}"
        text = json.dumps(view_to_json(view))
        return save_failure(None, name, text, message, "error.bot_failed.view_kept", self._name, view.seat)

    def _report(self, table: TableView) -> None:
        own, names = table["seats"][table["seat"]], [seat["name"] for seat in table["seats"]]
        totals = [f"{name} ({total})" for name, total in zip(names, table["totals"], strict=True)]
        news = {
            "seat": phrase("terminal.join.seated", name=own["name"], code=self._seat.code),
            "start": phrase("terminal.join.playing", names=names)
            if table["round"]
            else phrase("terminal.join.lobby"),
            "stand-in": phrase("terminal.join.stood_in") if own["stand_in"] else None,
            "scores": phrase("terminal.join.totals", round=len(table["sheet"]), totals=totals)
            if table["sheet"]
            else None,
            "end": _result(table) if table["finished"] else None,
        }
        for topic, line in news.items():
            if line and line != self._told.get(topic):
                self._tell(line)
        self._told = news


def _position(table: TableView) -> object:
    return table["round"] and (table["round"]["index"], len(table["round"]["history"]))


def _must_choose(table: TableView) -> bool:
    """A stand-in that people have seated is left to play, and the server makes forced passes itself."""
    if not table["legal"] or table["seats"][table["seat"]]["stand_in"]:
        return False
    return not (table["duty"] == "nothing_fits" and table["legal"][0]["do"] == "end")


def _pause_before_move(table: TableView) -> float:
    """As the server's bots wait: for a move to be followed, or for a person to take theirs back."""
    pauses, history = PAUSES[table["pace"]], table["round"]["history"]
    people = {index for index, seat in enumerate(table["seats"]) if not seat["played_by"]}
    if not history:
        return pauses.deal
    if not history[-1].get("ends_turn"):
        return pauses.after_draw if history[-1]["do"] == "draw" else pauses.opening_tile
    return pauses.take_back if history[-1]["seat"] in people else pauses.move


def _result(table: TableView) -> Phrase:
    if not (winners := table["winners"]):
        return phrase("terminal.join.ended")
    points = phrase("terminal.points", count=table["totals"][winners[0]])
    names = [
        phrase("history.bot_for", name=player["name"]) if player["kind"] == "bot_for" else player["name"]
        for seat in winners
        for player in table["seats"][seat]["title"]
    ]
    return phrase("terminal.end.winners", count=len(names), names=names, points=points)


def _names_for(entrant: Entrant) -> Iterator[str]:
    """The bot's own name, and then that, numbered."""
    name = entrant.player_name[:_LONGEST_NAME]
    return itertools.chain([name], (f"{name} {number}" for number in range(2, 12)))
