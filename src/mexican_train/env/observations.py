"""The agent's observation and mask, as `bots.encoding` makes them from its view."""

from ..bots.encoding import Layout
from ..kernel.bits import NONE, bits_below, has, is_reserved, lowest, second_number, without_lowest
from ..kernel.jit import Floats, Ints, Structs, entry_point, inlined, structs
from ..kernel.turns import is_over
from .tables import Table, is_on_double, place_of


class Starts:
    """Where each part of an observation begins, or `NONE` if these rules have no such part."""

    hand: int
    laid: int
    ends: int
    double_ends: int
    reserved_ends: int
    reserved_for: int
    lacks: int
    markers: int
    hand_sizes: int
    unopened: int
    starter: int
    turn: int
    turn_state: int
    opening: int
    to_cover: int
    engine: int
    yard_size: int
    rounds_left: int
    totals: int
    within_first: int
    waiting: int


def starts_of(layout: Layout) -> Structs:
    starts = structs(Starts)
    starts[:] = NONE
    for name, (where, _) in layout.places.items():
        starts[name] = where.start
    return starts


@entry_point
def observe(tables: Structs, starts: Structs, observations: Floats, masks: Ints) -> None:
    """Fill a row of each array for each table. Both arrays must hold zeros."""
    for which in range(len(tables)):
        table, seen = tables[which], observations[which]
        _tiles(table, starts[0], seen)
        _trains(table, starts[0], seen)
        _seats(table, starts[0], seen)
        _round(table, starts[0], seen)
        if not is_over(table.state):
            _turn(table, starts[0], seen)
        for at in range(table.choices):
            masks[which, table.numbers[at]] = 1


@inlined
def _tiles(table: Table, start: Starts, seen: Floats) -> None:
    state, row = table.state, 0
    for high in range(state.top + 1):
        _ones(seen, start.hand + row, state.hands[table.agent, high] & bits_below(high + 1))
        _ones(seen, start.laid + row, state.laid[high] & bits_below(high + 1))
        row += high + 1


@inlined
def _trains(table: Table, start: Starts, seen: Floats) -> None:
    state = table.state
    for train in range(state.players + 1):
        row = place_of(table, train) * (state.top + 1)
        for place in range(state.end_count[train]):
            end = state.ends[train, place]
            unreserved = start.double_ends if is_on_double(end) else start.ends
            seen[(start.reserved_ends if is_reserved(end) else unreserved) + row + second_number(end)] += 1


@inlined
def _seats(table: Table, start: Starts, seen: Floats) -> None:
    state, reserved = table.state, 0
    for train in range(state.players + 1):
        reserved |= state.reserved[train]
    for seat in range(state.players):
        place = place_of(table, seat)
        row = place * (state.top + 1)
        _ones(seen, start.reserved_for + row, reserved & state.doubled[seat])
        _ones(seen, start.lacks + row, state.lacks[seat])
        seen[start.markers + place] = has(state.marked, seat)
        seen[start.hand_sizes + place] = state.sizes[seat]
        seen[start.unopened + place] = has(state.unopened, seat)
        seen[start.totals + place] = table.standings.totals[seat]


@inlined
def _round(table: Table, start: Starts, seen: Floats) -> None:
    state = table.state
    seen[start.starter + place_of(table, state.starter)] = 1
    seen[start.engine + table.engine] = 1
    seen[start.yard_size] = state.yard_end - state.yard_top
    seen[start.rounds_left] = table.rounds_left
    if start.waiting != NONE:
        for at in range(state.waiting_count):
            seen[start.waiting + lowest(state.free[state.waiting[at]])] = at + 1


@inlined
def _turn(table: Table, start: Starts, seen: Floats) -> None:
    state = table.state
    seen[start.turn + place_of(table, state.seat)] = 1
    seen[start.turn_state] = state.first
    seen[start.turn_state + 1] = state.extra
    seen[start.turn_state + 2] = state.drew
    if state.opening != NONE:
        seen[start.opening + place_of(table, state.opening)] = 1
    if state.to_cover != NONE:
        seen[start.to_cover + lowest(state.free[state.to_cover])] = 1
    if start.within_first != NONE:
        seen[start.within_first] = state.within_first


@inlined
def _ones(seen: Floats, start: int, mask: int) -> None:
    while mask:
        seen[start + lowest(mask)] = 1
        mask = without_lowest(mask)
