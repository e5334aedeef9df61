"""One case of the search, and the most that a train within it could be worth."""

from typing import Annotated

import numpy as np

from ....kernel.bits import (
    NONE,
    NUMBERS,
    bit,
    bit_if,
    bits_below,
    count,
    has,
    highest,
    members,
    mixed,
    slot_of,
)
from ....kernel.jit import Ints, Structs, compiled, copy_struct, inlined
from ...planner import BUDGET
from ...solver.bound import FIELD, NEVER, TOP_BIT
from ...solver.search import MOST_QUOTAS
from .graph import ANYWHERE, EachNumber, Problem, Rows, double_worth, reach, toggle, touched, worth_of

_MEMO = BUDGET // 4 + 1
"""An entry costs at least 4 of work. So the memo is full only once the work has ceased to count."""
_CHAINS = 2**11


class _Choice:
    """What best becomes of the highest of `stops`, with this much `room` in the quotas."""

    stops: int
    room: int
    cost: int
    last: int
    """Where its path ends."""
    stops_after: int
    room_after: int
    rests_tried: int
    untried_partners: int
    older: int
    """The entry before it in its chain of the memo."""


class Matching:
    removable: Rows
    tied: EachNumber
    """The worth of a double that is lost with the only tile that leads to it."""
    numbers: int
    top_bits: int
    room: int
    charge: EachNumber
    work: int

    explored: int
    """The stops whose paths and rests are known."""
    distance: Annotated[Ints, np.int64, NUMBERS, NUMBERS]
    before: Annotated[Ints, np.int64, NUMBERS, NUMBERS]
    rests: Annotated[Ints, np.int64, NUMBERS, NUMBERS]
    rest_count: EachNumber

    pending: Annotated[Structs, _Choice, NUMBERS + 1]
    """A stack, in place of recursion."""
    entries: int
    """How many were ever made. Each is known by its number, from 1."""
    forgotten: int
    """Entries up to this one no longer count, which empties the memo at no cost."""
    newest: Annotated[Ints, np.int64, _CHAINS]
    memo: Annotated[Structs, _Choice, _MEMO]


@inlined
def begin_matching(matching: Matching, numbers: int) -> None:
    matching.numbers, matching.forgotten = numbers, matching.entries
    matching.top_bits = matching.room = matching.work = matching.explored = 0
    for number in range(NUMBERS):
        matching.charge[number] = matching.tied[number] = 0


@compiled
def add_quota(matching: Matching, numbers: int, stops: int) -> None:
    shift = FIELD * count(matching.top_bits)
    matching.top_bits += TOP_BIT << shift
    matching.room += TOP_BIT + min(stops, NUMBERS) << shift
    for number in members(numbers & matching.numbers):
        matching.charge[number] += bit(shift)


@compiled
def cheapest(matching: Matching, stops: int, chosen: Rows) -> int:
    """Take the edges to leave out from `chosen`, and say what they cost, or `NEVER` if it cannot be done."""
    room = spare = matching.room
    for stop in members(stops):
        spare -= matching.charge[stop]
    if _fits(matching, spare):
        return 0
    cost = _best(matching, stops, room).cost
    while stops and cost < NEVER:
        first, choice = highest(stops), _best(matching, stops, room)
        last, stops, room = choice.last, choice.stops_after, choice.room_after
        while last != first:
            toggle(chosen, last, matching.before[first, last])
            last = matching.before[first, last]
    return cost


@inlined
def _fits(matching: Matching, room: int) -> bool:
    return room & matching.top_bits == matching.top_bits


@compiled
def _best(matching: Matching, stops: int, room: int) -> _Choice:
    at, depth = _recall(matching, stops, room), NONE
    if at == NONE:
        depth = 0
        _begin(matching, matching.pending[0], stops, room)
    while depth != NONE:
        if _weigh_all(matching, matching.pending[depth], matching.pending[depth + 1]):
            at = _remember(matching, matching.pending[depth])
            depth -= 1
        else:
            depth += 1
    best: _Choice = matching.memo[at]
    return best


@compiled
def _begin(matching: Matching, choice: _Choice, stops: int, room: int) -> None:
    first = highest(stops)
    choice.stops, choice.room, choice.cost = stops, room, NEVER
    choice.rests_tried, choice.untried_partners = 0, stops ^ bit(first)
    matching.work += 4 + count(choice.untried_partners)
    if not has(matching.explored, first):
        matching.explored |= bit(first)
        _find_paths(matching, first)
        _find_rests(matching, first)


@inlined
def _weigh_all(matching: Matching, choice: _Choice, needed: _Choice) -> bool:
    """Go on through the options. False if it must wait for another choice, which it begins in `needed`."""
    first = highest(choice.stops)
    others = choice.stops ^ bit(first)
    while choice.rests_tried < matching.rest_count[first]:
        place = matching.rests[first, choice.rests_tried]
        room = choice.room - matching.charge[place]
        if _fits(matching, room) and not _weigh(matching, choice, needed, place, others, room):
            return False
        choice.rests_tried += 1
    for other in members(choice.untried_partners):
        if not _weigh(matching, choice, needed, other, others ^ bit(other), choice.room):
            return False
        choice.untried_partners ^= bit(other)
    return True


@inlined
def _weigh(matching: Matching, choice: _Choice, needed: _Choice, last: int, stops: int, room: int) -> bool:
    cost = matching.distance[highest(choice.stops), last]
    if stops and cost < choice.cost:
        at = _recall(matching, stops, room)
        if at == NONE:
            _begin(matching, needed, stops, room)
            return False
        cost += matching.memo[at].cost
    if cost < choice.cost:
        choice.cost, choice.last, choice.stops_after, choice.room_after = cost, last, stops, room
    return True


@inlined
def _chain(stops: int, room: int) -> int:
    return slot_of(mixed(mixed(0, room), stops), _CHAINS)


@inlined
def _recall(matching: Matching, stops: int, room: int) -> int:
    """The choice's place in the memo, or `NONE`."""
    entry: int = matching.newest[_chain(stops, room)]
    while entry > matching.forgotten:
        at = entry - matching.forgotten - 1
        if matching.memo[at].stops == stops and matching.memo[at].room == room:
            return at
        entry = matching.memo[at].older
    return NONE


@inlined
def _remember(matching: Matching, choice: _Choice) -> int:
    if matching.entries - matching.forgotten == _MEMO:
        matching.forgotten = matching.entries
    at, chain = matching.entries - matching.forgotten, _chain(choice.stops, choice.room)
    matching.entries += 1
    choice.older, matching.newest[chain] = matching.newest[chain], matching.entries
    copy_struct(matching.memo[at], choice)
    return at


@inlined
def _find_rests(matching: Matching, stop: int) -> None:
    """Where a stop could stay, nearest first: a farther number only if it spares some quota."""
    matching.rests[stop, 0], found = stop, 1
    places = matching.numbers if matching.charge[stop] != 1 else 0
    while places:
        place = highest(places)
        for other in members(places):
            if matching.distance[stop, other] < matching.distance[stop, place]:
                place = other
        places ^= bit(place)
        spares = True
        for at in range(found):
            spares &= matching.charge[matching.rests[stop, at]] & ~matching.charge[place] != 0
        if spares:
            matching.rests[stop, found] = place
            found += 1
    matching.rest_count[stop] = found


@inlined
def _find_paths(matching: Matching, start: int) -> None:
    """Dijkstra, which settles the lowest of equally near numbers first."""
    for number in range(NUMBERS):
        matching.distance[start, number] = NEVER
    matching.distance[start, start] = 0
    queued, settled = bit(start), 0
    while queued:
        number, so_far = NONE, NEVER
        for other in members(queued):
            if matching.distance[start, other] <= so_far:
                number, so_far = other, matching.distance[start, other]
        settled |= bit(number)
        queued = (queued | matching.removable[number]) & ~settled
        for other in members(matching.removable[number] & ~settled):
            length = so_far + worth_of(number + other) + matching.tied[number] + matching.tied[other]
            if length < matching.distance[start, other]:
                matching.distance[start, other], matching.before[start, other] = length, number
    matching.work += 3 * count(settled)


class Case:
    allowed: Rows
    required: Rows
    quotas: int
    quota_numbers: Annotated[Ints, np.int64, MOST_QUOTAS]
    quota_stops: Annotated[Ints, np.int64, MOST_QUOTAS]
    starts: EachNumber
    """Counted afresh by each bound, until the case has a quota."""

    chosen: Rows
    doubles: int


@compiled
def bound_of(problem: Problem, case: Case, matching: Matching) -> int:
    """Fill in the case's bound and give its worth, or `NONE` if it holds no train."""
    numbers = reach(case.allowed, problem.roots, ANYWHERE)
    begin_matching(matching, numbers)
    if touched(case.required) & ~numbers:
        return NONE
    for number in range(NUMBERS):
        case.chosen[number] = case.allowed[number] = case.allowed[number] * has(numbers, number)
        matching.removable[number] = case.allowed[number] & ~case.required[number]

    total = trails = stops = leaves = 0
    for number in members(numbers):
        degree = count(case.allowed[number])
        for other in members(case.allowed[number] & bits_below(number)):
            total += worth_of(number + other)
        total += has(problem.doubles, number) * double_worth(problem, number)
        if not case.quotas:
            case.starts[number] = _starts_at(problem, number, degree)
        trails += case.starts[number]
        stops |= bit_if(degree + case.starts[number] & 1, number)
        if degree == 1 and has(problem.doubles & ~problem.roots, number):
            leaves |= bit(number)
            matching.tied[number] = double_worth(problem, number)

    add_quota(matching, numbers, trails)
    for at in range(case.quotas):
        add_quota(matching, case.quota_numbers[at], case.quota_stops[at])
    cost = cheapest(matching, stops, case.chosen)
    case.doubles = problem.doubles & numbers & ~(leaves & ~touched(case.chosen))
    return total - cost if cost < NEVER else NONE


@inlined
def _starts_at(problem: Problem, number: int, degree: int) -> int:
    starts: int = problem.starts[number]
    if has(problem.roots, number):
        return min(starts, degree)
    return starts if degree > 2 else 0
