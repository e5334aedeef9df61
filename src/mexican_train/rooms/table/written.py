"""A table's views and rows as JSON. A move changes little of them, so the rest is not written again."""

from collections.abc import Callable
from dataclasses import fields
from operator import attrgetter

from pydantic_core import to_json

from ...game.board import Event
from ...game.record import round_to_json
from ...game.round import Round
from ...game.trains import Train
from ...game.view import View
from . import view as guide
from . import view as projection
from . import view as seat_views
from .state import Table

_MOVING = ("version", "moved_at", "own_move_at", "take_back_to", "last_turn_from", "skipping", "rounds")
_settled_fields = attrgetter(*(field.name for field in fields(Table) if field.name not in _MOVING))


class WrittenView:
    """One table's `SharedView`."""

    def __init__(self, code: str) -> None:
        self._code = code
        self._setting, self._setting_of = b"", object()
        self._trains, self._history = _Trains(), _History(projection.event_view)

    def of(self, table: Table, presence: seat_views.Presence, host: int) -> bytes:
        ended = [played for played in table.rounds if played.over]
        depends_on = (_settled_fields(table), len(table.rounds), ended, presence, host)
        if depends_on != self._setting_of:
            self._setting = to_json(projection.setting(self._code, table, presence, host))
            self._setting_of = depends_on
        in_play = self._round(table.round.view(None)) if table.rounds else b"null"
        return joined(_with_field(projection.moment(table), b"round", in_play), self._setting)

    def _round(self, view: View) -> bytes:
        trains = self._trains.of(view.trains, lambda train: [projection.train_view(train)])
        lists = b'{"trains":%s,"history":%s}' % (trains, self._history.of(view.history))
        return joined(to_json(projection.round_state(view)), lists)


class WrittenSeat:
    """One seat's `PrivateView`."""

    def __init__(self) -> None:
        self._closed, self._closed_under = _Trains(), object()

    def of(self, table: Table, seat: int) -> bytes:
        view = table.view(seat) if table.rounds and not table.ended_early else None
        guided = self._guide(view, seat) if view else b"null"
        return _with_field(projection.private(table, seat, view), b"guide", guided)

    def _guide(self, view: View, seat: int) -> bytes:
        board = view.board
        # Beside the train itself, these are all that can close one of its ends.
        if (under := (board.to_cover, board.kept_to_own_train(seat), board.rules)) != self._closed_under:
            self._closed, self._closed_under = _Trains(), under
        closed = self._closed.of(board.trains, lambda train: guide.closed_ends(view, train))
        return _with_field(guide.on_plays(view, view.legal), b"closed", closed)


class WrittenRound:
    """`round_to_json`, for one table's rounds."""

    def __init__(self) -> None:
        self._shuffle, self._shuffle_of = b"", object()
        self._actions = _History(lambda event: event.action.to_json())

    def of(self, played: Round) -> str:
        if played.over:
            return to_json(round_to_json(played)).decode()
        if played.shuffle is not self._shuffle_of:
            self._shuffle, self._shuffle_of = to_json(projection.names(played.shuffle)), played.shuffle
        actions = self._actions.of(played.board.history)
        return (b'{"shuffle":%s,"actions":%s}' % (self._shuffle, actions)).decode()


class _History:
    """A list with an item for each event. Unless a move was taken back, only the new ones are written."""

    def __init__(self, view_of: Callable[[Event], object]) -> None:
        self._view_of = view_of
        self._events: tuple[Event, ...] = ()
        self._text = b"[]"

    def of(self, events: tuple[Event, ...]) -> bytes:
        known = len(self._events)
        if not known or events[:known] != self._events:
            self._text = to_json([*map(self._view_of, events)])
        elif len(events) > known:
            self._text = joined(self._text, to_json([*map(self._view_of, events[known:])]))
        self._events = events
        return self._text


class _Trains:
    """A list with some items for each train. Only those of a changed train are written."""

    def __init__(self) -> None:
        self._trains: dict[int, Train] = {}
        self._items: dict[int, bytes] = {}

    def of(self, trains: tuple[Train, ...], items_of: Callable[[Train], object]) -> bytes:
        for at, train in enumerate(trains):
            if train is not self._trains.get(at):
                self._trains[at], self._items[at] = train, to_json(items_of(train))[1:-1]
        return b"[%s]" % b",".join(filter(None, self._items.values()))


def joined(one: bytes, other: bytes) -> bytes:
    """Two JSON objects, or two lists, as one. Neither is empty."""
    return b"%s,%s" % (one[:-1], other[1:])


def _with_field(others: object, name: bytes, text: bytes) -> bytes:
    return b'%s,"%s":%s}' % (to_json(others)[:-1], name, text)
