"""Playing a seat to the end of its match, at a pace that people can follow."""

from __future__ import annotations

import json
import secrets
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ...bots import Bot, warm_up
from ...game.actions import Action
from ...game.errors import InputError, Phrase, phrase
from ...game.view import View
from ...rooms.table.pacing import PAUSES
from ..entrants import Entrant
from ..errors import BotFault
from ..lineup import DEFAULT_SECONDS, Lineup, ProgramBot, checked_seconds
from ..run import save_failed_view
from ..view_json import view_from_json, view_to_json
from .connection import Refused
from .seat import Seat, TableView

DEAL_AFTER = {"instant": 0, "fast": 10, "normal": 30, "slow": 60}
"""The seconds that other players get to read the scores, and to deal the next round themselves."""
_OVERTAKEN = ("stale", "match_over")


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
            raise fault.of(entrant.name) from None
        yield bot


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
            if refusal.code not in _OVERTAKEN:
                raise
        return self._seat.view()

    def _choice(self, table: TableView) -> Action:
        view = view_from_json(table)
        if [action.to_json() for action in view.legal] != table["legal"]:
            raise InputError("unreadable_view")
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
        return save_failed_view(name, json.dumps(view_to_json(view)), message, self._name, view.seat)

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
    seats = [table["seats"][seat] for seat in winners]
    # A server older than 1.2 sends no title.
    names = [
        phrase("history.bot_for", name=player["name"]) if player.get("kind") == "bot_for" else player["name"]
        for seat in seats
        for player in seat.get("title", [seat])
    ]
    return phrase("terminal.end.winners", count=len(names), names=names, points=points)
