"""Commands before the first deal: who sits where, and under which rules."""

import random
from collections.abc import Sequence
from dataclasses import replace

from ...game.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from ..errors import Conflict
from ..names import check_distinct, look_alike
from . import history, play, seating
from .state import Level, LostSeat, Seat, Table

_BOT_NAMES = ("Tito", "Lola", "Zeca", "Nina", "Pepe", "Luna", "Beto", "Rita", "Gugu", "Fifi", "Dino")


def largest_table(rules: Rules) -> int:
    """The most players whose hands the set can fill."""
    return max(MIN_PLAYERS, min(MAX_PLAYERS, rules.tiles_to_deal // (rules.hand or 1)))


def join(table: Table, name: str, key: str, program: bool = False) -> Table:
    """If the key is already seated, the request was sent twice, and nothing changes."""
    if table.seat_of(key) is not None:
        return table
    _check_room(table)
    check_distinct(name, (seat.name for seat in table.seats))
    table = seating.without_visitor(seating.without_claim(table, key), key)
    return _seat(table, Seat(table.next_id, name, key=key, program=program))


def add_bot(table: Table, level: Level) -> Table:
    _check_room(table)
    name = next(name for name in _BOT_NAMES if not any(look_alike(name, seat.name) for seat in table.seats))
    return _seat(table, Seat(table.next_id, name, bot=level))


def remove(table: Table, seat_id: int) -> Table:
    _check_open(table)
    table.index_of(seat_id)
    seats = tuple(seat for seat in table.seats if seat.id != seat_id)
    people = [seat.id for seat in seats if seat.can_host]
    if not people:
        raise Conflict("last_person")
    claims = tuple(claim for claim in table.claims if claim.seat_id != seat_id)
    host_id = table.host_id if table.host_id in people else people[0]
    lost_seats = _still_there(table.lost_seats, seats)
    return replace(table, seats=seats, claims=claims, host_id=host_id, lost_seats=lost_seats)


def reorder(table: Table, seat_ids: Sequence[int]) -> Table:
    _check_open(table)
    if sorted(seat_ids) != sorted(seat.id for seat in table.seats):
        raise Conflict("seats_changed")
    return replace(table, seats=tuple(table.seats[table.index_of(seat_id)] for seat_id in seat_ids))


def set_up(table: Table, preset: str, rules: Rules, size: int) -> Table:
    _check_open(table)
    if size < len(table.seats):
        raise Conflict("seats_changed")
    rules.for_players(size)
    rules_name = table.rules_name if rules == table.rules else None
    return replace(table, preset=preset, rules=rules, size=size, rules_name=rules_name)


def start(table: Table, entropy: random.Random) -> Table:
    """Begin with whoever is seated; empty seats are taken away."""
    _check_open(table)
    players = len(table.seats)
    if players < MIN_PLAYERS:
        raise Conflict("too_few_players")
    table.rules.for_players(players)
    return play.shuffle_and_deal(replace(table, size=players), entropy)


def rematch_of(table: Table, code: str) -> Table:
    """A new lobby with the same players, whose tokens all still work, and the length the match began with.

    Leavers have no seat. Nor have programs, which stop when their match ends.
    """
    seats = tuple(
        Seat(seat.id, seat.name, seat.bot, seat.key, tied_to=seat.tied_to, on_one_word=seat.on_one_word)
        for seat in table.seats
        if history.kind_of(seat) in ("person", "bot")
    )
    settings = (table.preset, table.first_rules or table.rules, table.size, table.pace, table.coach)
    again = Table(
        *settings, seats, table.host_id, table.next_id, rematch_of=code, rules_name=table.rules_name
    )
    again = replace(again, lost_seats=_still_there(table.lost_seats, seats))
    for seat in table.seats:
        if seat.program:
            again = again.with_notice("program_left_out", seat.name)
    subscriptions = tuple(replace(it, told=None, accepted=None) for it in table.subscriptions)
    again = replace(again, slow=table.slow, ever_slow=table.slow, subscriptions=subscriptions)
    return replace(again, turn_seconds=table.turn_seconds, knock=table.knock, guests=table.guests)


def _still_there(lost_seats: Sequence[LostSeat], seats: Sequence[Seat]) -> tuple[LostSeat, ...]:
    return tuple(lost for lost in lost_seats if any(seat.id == lost.seat_id for seat in seats))


def _seat(table: Table, seat: Seat) -> Table:
    return replace(table, seats=(*table.seats, seat), next_id=table.next_id + 1)


def _check_room(table: Table) -> None:
    _check_open(table)
    if len(table.seats) >= table.size:
        raise Conflict("table_full")


def _check_open(table: Table) -> None:
    if table.rounds:
        raise Conflict("already_started")
