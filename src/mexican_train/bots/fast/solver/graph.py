"""A hand as a graph, and how a set of its edges is laid as one train."""

from typing import Annotated

import numpy as np

from ....kernel.bits import NONE, NUMBERS, bit, bit_if, has, highest, members, remove_tile, tile_of
from ....kernel.jit import Ints, accessor, compiled, inlined
from ....kernel.state import ENDS
from ...solver import FIRST_MEASURE

Rows = Annotated[Ints, np.int64, NUMBERS]
EachNumber = Annotated[Ints, np.int64, NUMBERS]
ANYWHERE = -1


class Problem:
    """The caller fills in the first five fields, and `prepare` the rest."""

    hand: Rows
    """A set of tiles, as in `kernel.bits`."""
    ends: Annotated[Ints, np.int64, ENDS]
    end_count: int
    forks: int
    double_blank: int

    roots: int
    edges: Rows
    doubles: int
    starts: EachNumber


@inlined
def prepare(problem: Problem) -> None:
    problem.roots = problem.doubles = 0
    for number in range(NUMBERS):
        has_double = has(problem.hand[number], number)
        problem.edges[number] = problem.hand[number] & ~bit(number)
        problem.doubles |= bit_if(has_double, number)
        problem.starts[number] = has_double * problem.forks
    for at in range(problem.end_count):
        problem.roots |= bit(problem.ends[at])
        problem.starts[problem.ends[at]] += 1


@accessor
def worth_of(points: int) -> int:
    """Of one tile. Added up, points come first, and the number of tiles breaks ties."""
    return points * FIRST_MEASURE + 1


@accessor
def points_in(worth: int) -> int:
    return worth // FIRST_MEASURE


@inlined
def double_worth(problem: Problem, number: int) -> int:
    return worth_of(2 * number if number else problem.double_blank)


@inlined
def toggle(rows: Rows, one: int, other: int) -> None:
    rows[one] ^= bit(other)
    rows[other] ^= bit(one)


@compiled
def copy_rows(target: Rows, source: Rows) -> None:
    for number in range(NUMBERS):
        target[number] = source[number]


@compiled
def clear_rows(rows: Rows) -> None:
    for number in range(NUMBERS):
        rows[number] = 0


@compiled
def reach(rows: Rows, start: int, within: int) -> int:
    seen = fresh = start
    while fresh:
        beyond = 0
        for number in members(fresh):
            beyond |= rows[number]
        fresh = beyond & within & ~seen
        seen |= fresh
    return seen


@compiled
def touched(rows: Rows) -> int:
    numbers = 0
    for number in range(NUMBERS):
        numbers |= bit_if(rows[number] != 0, number)
    return numbers


class Directing:
    arrows: Rows
    roots: int
    reached: int
    slack: EachNumber
    unwalked: Rows
    turned: Rows
    route_ends: EachNumber
    """The numbers that arrows lead to from some start, nearest first."""
    before: EachNumber


@compiled
def direct(directing: Directing, edges: Rows, roots: int, starts: EachNumber) -> int:
    """Fill in the arrows, and give the numbers too many trails stop in: none if the arrows can be laid."""
    directing.roots = directing.reached = roots
    clear_rows(directing.arrows)
    copy_rows(directing.slack, starts)
    copy_rows(directing.unwalked, edges)
    _walk(directing)
    for number in members(directing.reached):
        while directing.slack[number] < 0:
            crowded = _bring_trail_to(directing, number)
            if crowded:
                return crowded
    return 0


@inlined
def _walk(directing: Directing) -> None:
    unwalked, slack = directing.unwalked, directing.slack
    while True:
        number = NONE
        for other in members(directing.reached):
            if unwalked[other] and (number == NONE or slack[other] > slack[number]):
                number = other
        if number == NONE:
            return
        slack[number] -= 1
        while unwalked[number]:
            other = highest(unwalked[number])
            toggle(unwalked, number, other)
            directing.arrows[number] |= bit(other)
            directing.reached |= bit(other)
            number = other
        slack[number] += 1


@inlined
def _bring_trail_to(directing: Directing, number: int) -> int:
    """Turn round the route to the nearest number with a trail to spare, or else give those that have none."""
    crowded = 0
    for at in range(_find_routes(directing, number)):
        giver = directing.route_ends[at]
        can_turn = _try_turning(directing, giver)
        if can_turn and directing.slack[giver] >= 2:
            copy_rows(directing.arrows, directing.turned)
            directing.slack[giver] -= 2
            directing.slack[number] += 2
            return 0
        crowded |= bit_if(can_turn, giver)
    return crowded


@inlined
def _find_routes(directing: Directing, start: int) -> int:
    directing.route_ends[0] = directing.before[start] = start
    at, found, seen = 0, 1, bit(start)
    while at < found:
        number = directing.route_ends[at]
        for other in members(directing.arrows[number] & ~seen):
            directing.route_ends[found], directing.before[other] = other, number
            found += 1
        seen |= directing.arrows[number]
        at += 1
    return found


@inlined
def _try_turning(directing: Directing, last: int) -> bool:
    """Put the arrows in `turned`, with the route to `last` turned round. False if that cuts a number off."""
    copy_rows(directing.turned, directing.arrows)
    while directing.before[last] != last:
        toggle(directing.turned, last, directing.before[last])
        last = directing.before[last]
    return reach(directing.turned, directing.roots, ANYWHERE) == directing.reached


class Train:
    first: int
    """A tile with the number that it is laid on first, or `NONE`."""
    worth: int
    left: Rows
    ends: Annotated[Ints, np.int64, ENDS + NUMBERS]
    end_count: int


@compiled
def lay(problem: Problem, arrows: Rows, train: Train) -> None:
    """This uses up the arrows."""
    train.first, train.worth, train.end_count, doubles = NONE, 0, 0, problem.doubles
    copy_rows(train.left, problem.hand)
    for at in range(problem.end_count):
        _add_end(train, problem.ends[problem.end_count - 1 - at])
    while True:
        number = _take_newest_end(train, doubles | touched(arrows))
        if number == NONE:
            number = _take_newest_end(train, touched(train.left))
        if number == NONE:
            return
        if has(doubles, number):
            doubles ^= bit(number)
            other = number
            train.worth += double_worth(problem, number)
            if problem.forks:
                _add_end(train, number)
        else:
            other = _way_on(arrows, number, train) if arrows[number] else highest(train.left[number])
            train.worth += worth_of(number + other)
        remove_tile(train.left, number, other)
        remove_tile(arrows, number, other)
        _add_end(train, other)
        if train.first == NONE:
            train.first = tile_of(number, other)


@inlined
def _add_end(train: Train, number: int) -> None:
    train.ends[train.end_count] = number
    train.end_count += 1


@compiled
def _take_newest_end(train: Train, numbers: int) -> int:
    for at in range(train.end_count - 1, -1, -1):
        number: int = train.ends[at]
        if has(numbers, number):
            train.end_count -= 1
            for later in range(at, train.end_count):
                train.ends[later] = train.ends[later + 1]
            return number
    return NONE


@inlined
def _way_on(arrows: Rows, number: int, train: Train) -> int:
    """The highest arrow out of `number` that does not strand the rest of them."""
    ways = arrows[number]
    if ways != bit(highest(ways)):
        elsewhere = 0
        for at in range(train.end_count):
            elsewhere |= bit(train.ends[at])
        for way in members(ways):
            if has(reach(arrows, elsewhere | bit(way), ANYWHERE), number):
                return way
    return highest(ways)
