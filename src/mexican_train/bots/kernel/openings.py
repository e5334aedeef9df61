"""Candidate openings: the best trains of a hand whose tiles are valued a little differently each time."""

from .bits import Chances, below, count, lowest
from .jit import compiled, inlined
from .plans import Plans, ends_for, flip, search, step_move, tile_score
from .players import act
from .rules import AFTER_OPENING_DOUBLE, lays_opening, usable
from .table import COVER, END, NUMBERS, Ints, Table

_MIXER = 0x2545F4914F6CDD1D


@inlined
def _any_of(mask: int, chances: Chances) -> int:
    for _ in range(below(chances, 0, count(mask))):
        mask &= mask - 1
    return lowest(mask)


@compiled
def lay_some_opening(table: Table, plans: Plans, chances: Chances, whim: int, line: Ints) -> int:
    """Lay a whole opening, put its moves in `line`, and say how many they are: 0 if this try failed.

    With a `whim` of 0 it is the train of most pips. The memo of `plans` is left alone, its `worth` is not.
    """
    seat, trains = table.seat, 0
    for train in range(table.players + 1):
        trains |= (table.targets >> train & 1 and lays_opening(table, train)) << train
    if not trains:
        return 0
    train = _any_of(trains, chances)
    per_tile = 1 + below(chances, 0, 1 + 400 * whim)
    for number in range(NUMBERS):
        plans.hand[number] = row = table.hands[seat, number]
        while row:
            other = lowest(row)
            row &= row - 1
            worth = 16 * tile_score(table, number, other) + per_tile + below(chances, 0, 1 + 120 * whim)
            plans.worth[number << 4 | other] = worth
    size = table.sizes[seat]
    for _ in range(below(chances, 0, 1 + 3 * whim)):
        number = _any_of(table.numbers[seat], chances)
        if plans.hand[number]:
            flip(plans.hand, number << 4 | _any_of(plans.hand[number], chances))
            size -= 1
    length = search(plans, ends_for(table, train, seat), table.doubles != COVER, size)
    if length == 0:
        return 0
    for at in range(length):
        line[at] = step_move(table, train, plans.steps[at])
        act(table, line[at])

    # A double that was held back may come last, where it earns an ordinary turn.
    ends = usable(table, train, seat)
    while ends and table.sizes[seat]:
        number = lowest(ends)
        ends &= ends - 1
        if table.hands[seat, number] >> number & 1 and below(chances, 0, 3):
            line[length] = step_move(table, train, number << 4 | number)
            act(table, line[length])
            length += 1
    if table.duty == AFTER_OPENING_DOUBLE:
        return 0
    if table.sizes[seat] and not table.extra:
        line[length] = END
        length += 1
        act(table, END)
    return length


@compiled
def position_key(table: Table, seat: int) -> int:
    """A hash of what matters in the position that `seat` has moved to."""
    key = table.seat << 16 | table.marked
    for number in range(NUMBERS):
        key = (key ^ key >> 29 ^ table.hands[seat, number]) * _MIXER
    for train in range(table.players + 1):
        ends = 0
        for place in range(table.end_count[train]):
            end = table.ends[train, place]
            ends += (1 + (end >> 8) * _MIXER) << 3 * (end & 15)
        key = (key ^ key >> 29 ^ ends) * _MIXER
    return key
