"""A quick search for a good train, for playouts. It gives up on exactness past a budget."""

from typing import Annotated

import numpy as np

from ....game.rules import Rules
from ....kernel.bits import (
    NUMBERS,
    TILE_CODES,
    add_tile,
    bit,
    first_number,
    has,
    highest,
    lowest,
    mixed,
    move_of,
    remove_tile,
    second_number,
    slot_of,
    tile_of,
)
from ....kernel.jit import Ints, Structs, accessor, compiled, inlined, structs
from ....kernel.state import TILES, RoundState, may_use, tile_score

MEMO = 2**10
_PER_POINT = 256
"""More than any hand has tiles."""
NODES = 600
"""The most tiles that one search tries."""
NEVER_ENOUGH = 2**30
_LONGEST_WAIT = 8


class Plans:
    """Scratch space for the search, and a memo of what it found.

    A *step* is a tile with the number that it is laid on first.
    """

    work: int
    """A measure of the time spent, in units of about 10 ns."""
    hand: Annotated[Ints, np.int64, NUMBERS]
    worth: Annotated[Ints, np.int64, TILE_CODES]
    """What the search gains by each step: points first, then tiles."""
    steps: Annotated[Ints, np.int64, TILES]
    """The best train of the last search."""
    path: Annotated[Ints, np.int64, TILES]
    untried: Annotated[Ints, np.int64, TILES]
    waiting: Annotated[Ints, np.int64, TILES]

    keys: Annotated[Ints, np.int64, MEMO]
    first: Annotated[Ints, np.int16, MEMO]
    tiles: Annotated[Ints, np.int16, MEMO]
    points: Annotated[Ints, np.int16, MEMO]
    last: Annotated[Ints, np.int16, MEMO]
    doubles: Annotated[Ints, np.int16, MEMO]
    late_points: Annotated[Ints, np.int32, MEMO]
    """Each tile's points, times the turns that it must wait."""
    spare: Annotated[Ints, np.int32, MEMO, NUMBERS]


def new_plans(rules: Rules) -> Structs:
    planners = structs(Plans)
    points = np.add.outer(range(NUMBERS), range(NUMBERS)).ravel()
    points[0] = rules.double_blank
    planners["worth"] = points * _PER_POINT + 1
    return planners


@accessor
def one_end(number: int) -> int:
    """*Ends* are counted in one integer, four bits a number. This is a single end that shows `number`."""
    return 1 << 4 * number


@inlined
def _lowest_end(ends: int) -> int:
    return lowest(ends) >> 2


@inlined
def ends_for(state: RoundState, train: int, seat: int) -> int:
    """The ends of `train` that `seat` may use and holds a tile for."""
    ends = 0
    for place in range(state.end_count[train]):
        end = state.ends[train, place]
        if has(state.numbers[seat], second_number(end)) and may_use(state, end, seat):
            ends += one_end(second_number(end))
    return ends


@inlined
def step_move(state: RoundState, train: int, step: int) -> int:
    """The move that lays `step` on `train`, which must have an end for it."""
    place = 0
    while True:
        end = state.ends[train, place]
        if second_number(end) == first_number(step) and may_use(state, end, state.seat):
            return move_of(train, place, second_number(step))
        place += 1


@inlined
def _to_try(hand: Ints, number: int) -> int:
    """The numbers that the hand can leave showing on `number`: only that one, if it has the double."""
    others: int = hand[number] & bit(number) or hand[number]
    return others


@compiled
def search(plans: Plans, ends: int, forks: bool, size: int, enough: int) -> int:
    """Put the best train from the `size` tiles of `plans.hand` in `plans.steps`, and say how long it is.

    A double is laid at the first chance, and a branch stops only where nothing fits. Neither loses a tile.
    It settles for the first train that is worth `enough`, and leaves the hand as it found it.
    """
    hand = plans.hand
    depth = gain = best = length = nodes = 0
    number, untried = 0, 0
    while True:
        while not untried and ends:
            number = _lowest_end(ends)
            ends -= one_end(number)
            untried = _to_try(hand, number)
        if not untried:
            if gain > best:
                best, length = gain, depth
                for at in range(depth):
                    plans.steps[at] = plans.path[at]
            if nodes >= NODES or depth == size or best >= enough:
                break
            while depth and not untried:
                depth -= 1
                step = plans.path[depth]
                add_tile(hand, first_number(step), second_number(step))
                gain -= plans.worth[step]
                number, untried, ends = first_number(step), plans.untried[depth], plans.waiting[depth]
            if not untried:
                break
        other = highest(untried)
        step = tile_of(number, other)
        plans.path[depth], plans.untried[depth], plans.waiting[depth] = step, untried ^ bit(other), ends
        remove_tile(hand, number, other)
        gain += plans.worth[step]
        depth += 1
        nodes += 1
        ends += (forks and other == number) * one_end(number)
        number, untried = other, _to_try(hand, other)
    for at in range(depth):
        add_tile(hand, first_number(plans.path[at]), second_number(plans.path[at]))
    plans.work += nodes
    return length


@inlined
def plan(state: RoundState, plans: Plans, seat: int, ends: int) -> int:
    """Where the memo has the best train that `seat` could lay from `ends`, until the next call."""
    return plan_with(state, plans, state.hands[seat], state.sizes[seat], ends)


@compiled
def plan_with(state: RoundState, plans: Plans, hand: Ints, size: int, ends: int) -> int:
    """The same for any set of `size` tiles."""
    key = mixed(0, ends)
    for number in range(0, NUMBERS, 4):
        rows = hand[number] | hand[number + 1] << 16 | hand[number + 2] << 32 | hand[number + 3] << 48
        key = mixed(mixed(key, rows), 0)
    at = slot_of(key, MEMO)
    if plans.keys[at] == key:
        return at
    for number in range(NUMBERS):
        plans.hand[number] = plans.spare[at, number] = hand[number]
    length = search(plans, ends, state.doubles_branch != 0, size, NEVER_ENOUGH)
    points = doubles = late_points = 0
    for index in range(length):
        one, other = first_number(plans.steps[index]), second_number(plans.steps[index])
        points += tile_score(state, one, other)
        late_points += tile_score(state, one, other) * min(index - doubles, _LONGEST_WAIT)
        doubles += one == other
        remove_tile(plans.spare[at], one, other)
    plans.last[at], plans.doubles[at] = plans.steps[max(length - 1, 0)], doubles
    plans.late_points[at] = late_points
    plans.keys[at], plans.first[at], plans.tiles[at], plans.points[at] = key, plans.steps[0], length, points
    return at
