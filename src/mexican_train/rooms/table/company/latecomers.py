"""A seat passes from a bot to a latecomer, or from someone who leaves to a bot. Its hand and score stay."""

from collections.abc import Sequence
from dataclasses import replace

from ....game.refusals import refusal
from ...errors import Conflict
from ...names import check_distinct
from .. import history, seating
from ..state import Claim, Level, Seat, Table
from . import door


def ask(table: Table, seat_id: int, name: str, key: str, program: bool = False) -> Table:
    """A key that is seated already, or has asked the same, is a request sent twice."""
    earlier = table.claim_of(key)
    if table.seat_of(key) is not None or (earlier and (earlier.seat_id, earlier.name) == (seat_id, name)):
        return table
    check_free(table, seat_id, name)
    return seating.with_claim(table, Claim(table.next_id, seat_id, key, name, program))


def take_over(table: Table, asked: Claim, name: str, by: Sequence[Seat]) -> Table:
    seat = check_free(table, asked.seat_id, name)
    table = door.without_visitor(table, asked.key)
    player = seating.vouched_for(Seat(table.next_id, name, key=asked.key, program=asked.program), by)
    return _reseated(table, seat, player).with_notice("took_over", name, *(it.name for it in by))


def leave(table: Table, seat: int, level: Level) -> Table:
    """The bot that plays on bears the leaver's name, so that the others know whose train it was."""
    if not table.rounds:
        raise Conflict("not_started")
    _check_unfinished(table)
    leaver = table.seats[seat]
    others = [other for other in (*table.seats[seat + 1 :], *table.seats[:seat]) if other.can_host]
    if not others:
        raise Conflict("last_person")
    if table.host_id == leaver.id:
        table = replace(table, host_id=others[0].id)
    bot = Seat(table.next_id, leaver.name, bot=level)
    return _reseated(table, seat, bot).with_notice("left", leaver.name)


def _reseated(table: Table, seat: int, player: Seat) -> Table:
    """The new player has a new id, so no request or command that named the old one can reach them."""
    player, old_id = history.succeeded(table, seat, player), table.seats[seat].id
    events = table.round.board.history if table.rounds else ()
    moved_last = bool(events) and events[-1].action.seat == seat
    return replace(
        table,
        seats=(*table.seats[:seat], player, *table.seats[seat + 1 :]),
        claims=tuple(claim for claim in table.claims if claim.seat_id != old_id),
        lost_seats=tuple(
            replace(it, seat_id=player.id) if it.seat_id == old_id else it for it in table.lost_seats
        ),
        take_back_to=None if moved_last else table.take_back_to,
        last_turn_from=None,
        skipping=(),
        next_id=table.next_id + 1,
    )


def check_free(table: Table, seat_id: int, name: str) -> int:
    _check_unfinished(table)
    seat = next((index for index, it in enumerate(table.seats) if it.id == seat_id and it.bot), None)
    if seat is None:
        raise Conflict("not_a_bot")
    check_distinct(name, (other.name for other in table.seats if other.id != seat_id))
    return seat


def _check_unfinished(table: Table) -> None:
    if table.finished:
        raise refusal("match_over")
