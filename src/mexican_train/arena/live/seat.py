"""Getting a seat at a table, watching from it, and leaving it."""

from __future__ import annotations

import itertools
import re
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from ...game.errors import InputError, MexicanTrainError, Phrase, phrase
from ..entrants import Entrant
from .connection import Connection, Refused

TableView = dict[str, Any]
"""As docs/api.md describes it."""

_DOOR_SECONDS = 0.5
_PRESENCE_SECONDS = 4
_LONGEST_NAME = 21
"""A name may have 24 characters, and a number may be added."""
_NO_SEAT = ("wrong_token", "knock_first")
_MEANINGS = {
    "already_started": "error.join.begun",
    "table_full": "error.join.full",
    "name_taken": "error.join.name_taken",
}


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
        connection.is_patient = True
        name = next(names)
        if must_knock:
            self._wait_at_door(name)
        while True:
            try:
                connection.call("/join", {"name": name, "token": connection.token, "program": True})
                connection.shows_token = True
                return
            except Refused as refusal:
                if refusal.code == "name_taken" and (another := next(names, None)):
                    name = another
                elif refusal.code in _MEANINGS:
                    raise InputError(refusal.code, phrase(_MEANINGS[refusal.code], name=name)) from None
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
        was_cut, self._connection.was_cut = self._connection.was_cut, False
        if was_cut and view["seats"][view["seat"]]["stand_in"] and not view["finished"]:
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
        """So that nobody waits for a bot that has stopped. True if the seat can be taken back by its link."""
        connection = self._connection
        if not connection.is_patient:
            return False
        connection.is_patient, connection.shows_token = False, True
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

    def _wait_at_door(self, name: str) -> None:
        connection = self._connection
        self._knock = connection.call("/knocks", {"name": name, "token": connection.token})["request"]
        connection.shows_token = True
        self._tell(phrase("terminal.join.knocked", name=name, number=self._knock))
        while self._is_kept_waiting():
            time.sleep(_DOOR_SECONDS)
        self._knock = None

    def _is_kept_waiting(self) -> bool:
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
        self._connection.is_patient = self._connection.was_cut = True


def _names_for(entrant: Entrant) -> Iterator[str]:
    """A class's name or a script's, never a whole command, which may hold secrets. Then that, numbered."""
    name = entrant.name.rpartition(":")[2]
    if entrant.command:
        files = [re.split(r"[/\\]", word)[-1] for word in entrant.command[:2]]
        script = re.fullmatch(r"(\w[\w -]*)\.[a-z]{1,4}", files[-1])
        name = script[1] if script else files[0]
    name = name[:_LONGEST_NAME]
    return itertools.chain([name], (f"{name} {number}" for number in range(2, 12)))
