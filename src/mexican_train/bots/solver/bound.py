"""One case of the search, and the most that a train within it could be worth.

A trail that passes through a number uses two of its tiles. So where a number's tiles and the trails that
can begin there add up to an odd count, one trail must end: call the number a *stop*. There can be no more
stops than trails. Leaving out a path of tiles cancels the stops at its two ends, so the cheapest tiles to
leave out are a matching of stops by shortest paths.
"""

from __future__ import annotations

from collections.abc import Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from .graph import SIZE, Problem, Rows, members, reach, toggle, touched

NEVER = 1 << 60

# What is left of every quota is packed into one integer, a field each. A field's top bit is set to begin
# with, so one subtraction spends from several quotas and a cleared top bit shows one overspent.
FIELD = 6
TOP_BIT = 1 << FIELD - 1


class Quota(NamedTuple):
    """At most `stops` of these numbers may be stops."""

    numbers: int
    stops: int


class Case(NamedTuple):
    """The trains that use only `allowed` edges, and all the `required` ones."""

    allowed: Rows
    required: Rows
    quotas: tuple[Quota, ...] = ()
    """Limits that these trains are known to keep."""
    starts: list[int] | None = None
    """The trails by which the quotas were counted."""


class Bound(NamedTuple):
    worth: int
    case: Case
    chosen: Rows
    """Edges that keep every quota, but may not make one train."""
    doubles: int
    """The doubles counted in `worth`."""
    starts: list[int]


def bound_of(problem: Problem, case: Case) -> tuple[Bound | None, int]:
    """The case's bound, or None if it holds no train; and the work of finding out."""
    numbers = reach(case.allowed, problem.roots)
    if touched(case.required) & ~numbers:
        return None, 0
    allowed, removable, starts = [0] * SIZE, [0] * SIZE, [0] * SIZE
    worth = problem.worth.copy()
    total = stops = leaves = 0
    for number in members(numbers):
        row = allowed[number] = case.allowed[number]
        removable[number] = row & ~case.required[number]
        values, degree, bit = problem.worth[number], row.bit_count(), 1 << number
        total += values[number] + sum(map(values.__getitem__, members(row & bit - 1)))
        if case.starts:
            starts[number] = case.starts[number]
        elif problem.roots & bit:
            starts[number] = min(problem.starts[number], degree)
        elif degree > 2:
            # A fork needs a tile to arrive by and two to leave by.
            starts[number] = problem.starts[number]
        stops |= (degree + starts[number] & 1) << number
        if degree == 1 and problem.doubles & bit & ~problem.roots:
            leaves |= bit
            _tie_double_to_edge(worth, number, row.bit_length() - 1)

    matching = Matching(worth, removable, (Quota(numbers, sum(starts)), *case.quotas))
    found = matching.cheapest(stops)
    if found is None:
        return None, matching.work
    cost, left_out = found
    chosen = [row ^ out for row, out in zip(allowed, left_out, strict=True)]
    doubles = problem.doubles & numbers & ~(leaves & touched(left_out))
    return Bound(total - cost, case._replace(allowed=allowed), chosen, doubles, starts), matching.work


def _tie_double_to_edge(worth: list[list[int]], leaf: int, neighbour: int) -> None:
    """A double that only one tile leads to is lost with that tile."""
    both = worth[leaf][neighbour] + worth[leaf][leaf]
    for one, other in ((leaf, neighbour), (neighbour, leaf)):
        worth[one] = worth[one].copy()
        worth[one][other] = both


class Matching:
    """Pairs off stops until the rest fit the quotas. The first quota covers every number in play."""

    def __init__(self, worth: list[list[int]], removable: Rows, quotas: Sequence[Quota]) -> None:
        self._worth = worth
        self._removable = removable
        self._top_bits = sum(TOP_BIT << FIELD * at for at in range(len(quotas)))
        self._room = self._top_bits
        self._charge = dict.fromkeys(members(quotas[0].numbers), 0)
        for at, quota in enumerate(quotas):
            self._room += min(quota.stops, SIZE) << FIELD * at
            for number in members(quota.numbers & quotas[0].numbers):
                self._charge[number] += 1 << FIELD * at
        self._paths: dict[int, tuple[list[int], list[int]]] = {}
        self._rests: dict[int, list[tuple[int, int, int]]] = {}
        self._best: dict[tuple[int, int], tuple[int, int, int, int]] = {}
        self.work = 0

    def cheapest(self, stops: int) -> tuple[int, Rows] | None:
        """The cost and the edges to leave out, or None if it cannot be done."""
        left_out, room = [0] * SIZE, self._room
        if self._fits(room - sum(self._charge[stop] for stop in members(stops))):
            return 0, left_out
        cost = self._cost(stops, room)
        if cost >= NEVER:
            return None
        while stops:
            first = stops.bit_length() - 1
            _, last, stops, room = self._best[stops, room]
            while last != first:
                before = self._paths_from(first)[1][last]
                toggle(left_out, last, before)
                last = before
        return cost, left_out

    def _fits(self, room: int) -> bool:
        return room & self._top_bits == self._top_bits

    def _cost(self, stops: int, room: int) -> int:
        """The highest stop either stays a stop, perhaps moved along a path, or cancels another."""
        if not stops:
            return 0
        if known := self._best.get((stops, room)):
            return known[0]
        first = stops.bit_length() - 1
        others = stops ^ 1 << first
        best = (NEVER, first, others, room)
        for length, place, charge in self._rests_of(first):
            if length < best[0] and self._fits(room - charge):
                cost = length + self._cost(others, room - charge)
                if cost < best[0]:
                    best = cost, place, others, room - charge
        distance = self._paths_from(first)[0]
        for other in members(others):
            if distance[other] < best[0]:
                cost = distance[other] + self._cost(others ^ 1 << other, room)
                if cost < best[0]:
                    best = cost, other, others ^ 1 << other, room
        self.work += 4 + others.bit_count()
        self._best[stops, room] = best
        return best[0]

    def _rests_of(self, stop: int) -> list[tuple[int, int, int]]:
        """Where a stop could stay, nearest first: a farther number only if it spares some quota."""
        if stop not in self._rests:
            rests = [(0, stop, self._charge[stop])]
            if self._charge[stop] != 1:
                distance = self._paths_from(stop)[0]
                for place in sorted(self._charge, key=distance.__getitem__):
                    if all(charge & ~self._charge[place] for _, _, charge in rests):
                        rests.append((distance[place], place, self._charge[place]))
            self._rests[stop] = rests
        return self._rests[stop]

    def _paths_from(self, start: int) -> tuple[list[int], list[int]]:
        """Dijkstra: the distance to each number, and the number before it on the way."""
        if start in self._paths:
            return self._paths[start]
        distance, before = [NEVER] * SIZE, [start] * SIZE
        distance[start] = 0
        queue, unsettled = [(0, start)], -1
        while queue:
            so_far, number = heappop(queue)
            if so_far > distance[number]:
                continue
            unsettled ^= 1 << number
            worth = self._worth[number]
            for other in members(self._removable[number] & unsettled):
                if so_far + worth[other] < distance[other]:
                    distance[other], before[other] = so_far + worth[other], number
                    heappush(queue, (distance[other], other))
        self.work += 3 * (~unsettled).bit_count()
        self._paths[start] = distance, before
        return distance, before
