"""How each kind of game leaves and arrives. A new kind is a class here, and a line in `KINDS`.

Anyone can write a file, so `read` trusts nothing: a fault raises some `Exception`.
"""

import json
from collections.abc import Callable, Sequence, Set
from dataclasses import replace
from typing import Any, Protocol

from ...game.rules import MAX_PLAYERS, MIN_PLAYERS
from ...game.tiles import parse_tiles
from ..errors import Forbidden
from ..names import clean_name
from ..pad.room import PadRoom, read_pad
from ..pad.scores import MOST_CORRECTIONS
from ..pad.state import Pad
from ..room import Room
from ..services import Saved, Store
from ..table import saving
from ..table.room import TableRoom
from ..table.state import Table
from .checks import MOST, require
from .file import FiledGame
from .seasons import Seasons


class Kind(Protocol):
    @property
    def room(self) -> type[Room[Any]]: ...

    def is_held(self, saved: Saved, keys: Set[str]) -> bool:
        """Whether these keys have a place in the game. It refuses if that place is not enough."""

    def filed(self, saved: Saved, store: Store) -> FiledGame:
        """With no keys, and no ties to other games."""

    def read(self, filed: FiledGame, name_length: int) -> Any:
        """The checked state. It may take long, so it runs aside."""

    def with_new_keys(self, state: Any, new_key: Callable[[], str]) -> Any: ...


class Tables:
    room = TableRoom

    def is_held(self, saved: Saved, keys: Set[str]) -> bool:
        table = saving.without_rounds(saved.state)
        held = [seat.key in keys for seat in table.seats if not seat.bot]
        if any(held) and not all(held) and not table.finished:
            raise Forbidden("export_shows_hands", game=saved.code)
        return any(held)

    def filed(self, saved: Saved, store: Store) -> FiledGame:
        table = _cut_loose(saving.without_rounds(saved.state))
        rounds = store.latest_rounds(saved.code, len(table.sheet) + 1).values()
        state = json.loads(saving.to_rows(table, None)[0])
        return FiledGame(kind=saved.kind, code=saved.code, state=state, rounds=[*map(json.loads, rounds)])

    def read(self, filed: FiledGame, name_length: int) -> Table:
        state = json.dumps(filed.state)
        table = saving.without_rounds(state)
        ids = [seat.id for seat in table.seats]
        _check_names([seat.name for seat in table.seats], name_length)
        require(len(table.preset) <= 40 and len(filed.rounds) <= table.rules.round_count)
        require(len({*ids}) == len(ids) and 0 <= min(ids) <= max(ids) < table.next_id < MOST)
        require(table.seats[table.index_of(table.host_id)].can_host)
        counts = (table.moved_at, table.own_move_at, table.take_backs)
        require(0 <= min(counts) <= max(counts) <= table.version < MOST)
        require(all(seat.since in (None, *range(len(filed.rounds) + 1)) for seat in table.seats))
        require(max(len(ids), MIN_PLAYERS) <= table.size <= MAX_PLAYERS)
        table.rules.for_players(table.size)

        table = saving.from_rows(state, dict(enumerate(map(json.dumps, filed.rounds))))
        require(all(played.over for played in table.rounds[:-1]))
        found = tuple(played.board.engine.high for played in table.rounds)
        return replace(_cut_loose(table), found_engines=found if table.rules.engine == "highest" else ())

    def with_new_keys(self, state: Table, new_key: Callable[[], str]) -> Table:
        seats = tuple(seat if seat.bot else replace(seat, key=new_key()) for seat in state.seats)
        return replace(state, seats=seats)


class Pads:
    room = PadRoom

    def is_held(self, saved: Saved, keys: Set[str]) -> bool:
        return not keys.isdisjoint(read_pad(saved.state).keys)

    def filed(self, saved: Saved, store: Store) -> FiledGame:
        read_pad(saved.state)
        state = json.loads(saved.state) | {"keys": []}
        return FiledGame(kind=saved.kind, code=saved.code, state=state, rounds=[])

    def read(self, filed: FiledGame, name_length: int) -> Pad:
        pad = read_pad(json.dumps(filed.state))
        seats, rounds = range(len(pad.names)), range(pad.rules.round_count)
        _check_names(pad.names, name_length)
        require(0 <= pad.latecomers <= len(seats) - MIN_PLAYERS and 0 <= pad.version < MOST)
        require([*map(len, pad.entries)] == [len(seats)] * len(rounds))
        require(len({*pad.skipped} & {*rounds}) == len(pad.skipped) and {*pad.announced} <= {*seats})
        # A flag that moves makes two corrections at once.
        require(len(pad.corrections) <= MOST_CORRECTIONS + 1)
        entries = [entry for row in pad.entries for entry in row]
        for place, made in enumerate(pad.corrections):
            require(made.round in rounds and made.seat in seats and made.took_flag in (None, *range(place)))
            entries += [made.before, made.after]
        for entry in filter(None, entries):
            require(0 <= entry.score < MOST and len(entry.written_by) <= 100)
            require(entry.tiles == (*map(str, parse_tiles(" ".join(entry.tiles), pad.rules.set)),))
        return pad

    def with_new_keys(self, state: Pad, new_key: Callable[[], str]) -> Pad:
        return replace(state, keys=(new_key(),))


KINDS: dict[str, Kind] = {TableRoom.kind: Tables(), PadRoom.kind: Pads(), Seasons.room.kind: Seasons()}


def _cut_loose(table: Table) -> Table:
    """Without all that belongs to its devices, to its neighbours in the store, or to the moment."""
    seats = tuple(
        replace(seat, key=None, stand_in=None, resting=False, late_for=None) for seat in table.seats
    )
    table = replace(
        table, seats=seats, claims=(), lost_seats=(), knocks=(), guests=(), rematch=None, rematch_of=None
    )
    return replace(table, notices=(), take_back_to=None, last_turn_from=None, skipping=(), turn_seconds=0)


def _check_names(names: Sequence[str], most: int) -> None:
    """Names that only look alike may stay: the first release allowed more of them."""
    require(len({*names}) == len(names) <= MAX_PLAYERS)
    require(all(clean_name(name, most) == name for name in names))
