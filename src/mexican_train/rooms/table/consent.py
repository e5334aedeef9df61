"""Whose word gives a seat away.

One person's word never uncovers a hand in play, since they may be the one who asks. That takes the seat's
own device, the server's owner, or two other people. On one word the seat passes at the next deal.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from ..errors import Conflict, Forbidden
from . import seating
from .company import latecomers
from .state import Claim, Seat, Table


def agree(table: Table, asked: Claim, by: int) -> Table:
    """The player in seat `by` agrees to a request that is in `table.claims`."""
    speaker = table.seats[by]
    if speaker.id == asked.seat_id:
        return grant(table, asked, [speaker])
    if speaker.program:
        raise Forbidden("people_only")
    others = (other for other in agreeing(table, asked) if other.ties.isdisjoint(speaker.ties))
    if first := next(others, None):
        return grant(table, asked, [first, speaker])
    if not table.hands_in_play:
        return grant(table, asked, [speaker])
    if speaker.id in asked.agreed:
        return table
    if asked.name:
        latecomers.check_free(table, asked.seat_id, asked.name)
    # A seat is promised to one device at a time.
    claims = tuple(
        replace(it, agreed=(*it.agreed, speaker.id) if it == asked else (), agreed_in=len(table.sheet))
        if it.seat_id == asked.seat_id
        else it
        for it in table.claims
    )
    return replace(table, claims=claims)


def grant(table: Table, asked: Claim, by: Sequence[Seat]) -> Table:
    """`by` is empty if the server's owner decided."""
    if asked.name:
        return latecomers.take_over(table, asked, asked.name, by)
    return seating.hand_over(table, table.index_of(asked.seat_id), asked.key, by)


def agreeing(table: Table, asked: Claim) -> list[Seat]:
    return [seat for seat in table.seats if seat.id in asked.agreed]


def with_promises_kept(table: Table, in_use: Collection[int]) -> Table:
    """Grants what waited for a deal, or for the match's end. Seats whose ids are `in_use` stay."""
    for asked in table.claims:
        if not asked.agreed or not (table.finished or table.round.board.round_index > asked.agreed_in):
            continue
        by = agreeing(table, asked)[:1]
        table = replace(
            table, claims=tuple(replace(it, agreed=()) if it == asked else it for it in table.claims)
        )
        if asked.name and table.finished:
            table = seating.without_claim(table, asked.key)
        elif by and asked.seat_id not in in_use:
            with suppress(Conflict):  # Someone has taken the latecomer's name. The request is open again.
                table = grant(table, asked, by)
    return table
