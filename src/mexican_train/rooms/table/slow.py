"""A slow table is played over days, by people whose phones are mostly closed.

Its clock is a saved time of day, and it tells the store when to wake it, so nothing depends on its staying in
memory.
"""

from dataclasses import replace

from .state import Table, Wait

HOUR, DAY = 3600, 86400
TURN_SECONDS = (HOUR, 14 * DAY)
"""The shortest and the longest turn clock."""
OVERDUE_SECONDS = 2 * DAY
"""With no clock, anyone may seat a bot for a player whose turn has lasted this long."""


def with_slow(table: Table, slow: bool) -> Table:
    """The two kinds of table have different clocks, so changing the kind turns the clock off."""
    if slow == table.slow:
        return table
    seats = tuple(replace(seat, seen=None, missed_turn=False) for seat in table.seats)
    return replace(table, slow=slow, ever_slow=True, turn_seconds=0, seats=seats, wait=None)


def start_wait(table: Table, now: float) -> Table:
    """Notes the time when a person's turn begins, and the position at which each new player came in."""
    if not table.slow or not table.rounds:
        return table
    for index, seat in enumerate(table.seats):
        if seat.key and seat.seen is None:
            table = table.with_seat(index, seen=table.position)
    if table.turn is None or table.seats[table.turn].played_by:
        return replace(table, wait=None)
    wait = Wait(table.this_turn, table.seats[table.turn].key, table.turn_seconds, now)
    return table if table.wait == wait else replace(table, wait=wait)


def deadline(table: Table) -> float | None:
    return table.wait.since + table.wait.seconds if table.wait and table.wait.seconds else None


def overdue(table: Table, now: float) -> int | None:
    """The seat that is holding the table up: its player let their last turn run out, or is days late."""
    if table.wait is None or table.turn is None:
        return None
    late = not table.turn_seconds and now - table.wait.since >= OVERDUE_SECONDS
    return table.turn if late or table.seats[table.turn].missed_turn else None


def wake_at(table: Table) -> float | None:
    """When the table next has something to do with nobody there."""
    if not table.slow:
        return None
    return 0 if table.plays_itself or table.to_notify else deadline(table)
