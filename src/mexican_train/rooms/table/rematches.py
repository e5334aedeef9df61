"""A rematch has the same seats and tokens as its match, so a seat that moves must move there too."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ..directory import GameDirectory
from ..errors import Conflict, Damaged, NotFound
from . import seating
from .room import TableRoom
from .state import Table


def is_rematch(later: Table, code: str, table: Table) -> bool:
    """A deleted rematch's code may be reused. Tables of schema 1 have no `rematch_of`, but share keys."""
    return later.rematch_of == code or any(later.seat_of(seat.key) is not None for seat in table.seats)


def rematches(games: GameDirectory, room: TableRoom) -> Iterator[TableRoom]:
    """Its rematch, that one's rematch, and so on."""
    codes = {room.code}
    with suppress(NotFound, Damaged):
        while (code := room.state.rematch) and code not in codes:
            later = games.find(code)
            if not (isinstance(later, TableRoom) and is_rematch(later.state, room.code, room.state)):
                return
            yield later
            codes.add(code)
            room = later


async def move_seat(games: GameDirectory, room: TableRoom, seat_id: int, key: str, by: str | None) -> int:
    """The seat with the key `by`, or the server's owner if None, agrees that a seat goes to `key`.

    Each table checks the approval itself, so a finished match cannot be used to see a hand in its rematch.
    """

    def moved(here: TableRoom, table: Table) -> Table:
        seat = table.index_of(seat_id)
        if by is None:
            return seating.hand_over(table, seat, key, ())
        here.check_may_give(seat, table.seated(by))
        table = here.with_ties(seating.claim(table, seat, key))
        if (asked := table.claim_of(key)) is None:
            raise Conflict("seats_changed")
        return seating.agree(table, asked, table.seated(by))

    def has_both(table: Table) -> bool:
        others = (seat.id == seat_id and seat.key != key for seat in table.seats)
        return any(others) and (by is None or table.seat_of(by) is not None)

    return await _change_all(room, [it for it in rematches(games, room) if has_both(it.state)], moved)


async def reclaim_seat(games: GameDirectory, room: TableRoom, key: str) -> int:
    """The device with `key` takes its seat back, and keeps it in a rematch where it has yet to pass."""

    def reclaimed(here: TableRoom, table: Table) -> Table:
        if here is not room and (seat := table.seat_of(key)) is not None:
            return replace(
                table, claims=tuple(it for it in table.claims if it.seat_id != table.seats[seat].id)
            )
        lost = seating.lost_seat(table, key)
        can = lost is not None and not lost.final and not seating.reclaim_waits(table, lost)
        return seating.reclaim(table, key) if can or here is room else table

    return await _change_all(room, [*rematches(games, room)], reclaimed)


async def forget_rematch(games: GameDirectory, code: str, original: str) -> None:
    """A match whose rematch was deleted no longer leads there."""
    with suppress(NotFound, Damaged):
        if isinstance(room := games.find(original), TableRoom):
            await room.change(lambda table: replace(table, rematch=None) if table.rematch == code else table)


async def _change_all(
    room: TableRoom, later: Sequence[TableRoom], command: Callable[[TableRoom, Table], Table]
) -> int:
    """Needs `room.rematch_lock`. `room` changes last, so that a failed request can be made again."""
    for each in (room, *later):
        command(each, each.state)
    for each in later:
        await each.change(partial(command, each))
    return await room.change(partial(command, room))
