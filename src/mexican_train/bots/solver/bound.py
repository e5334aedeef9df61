"""One case of the search, and the most that a train within it could be worth."""

from __future__ import annotations

from typing import NamedTuple

from .graph import SIZE, Problem, Rows, members, reach, touched
from .parity import Quota, Repair


class Case(NamedTuple):
    """The trains that use only `allowed` edges, and all the `required` ones."""

    allowed: Rows
    required: Rows
    quotas: tuple[Quota, ...] = ()
    """Limits that these trains are known to keep."""
    starts: list[int] | None = None
    """The lines by which the quotas were counted."""


class Bound(NamedTuple):
    worth: int
    case: Case
    kept: Rows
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

    repair = Repair(worth, removable, (Quota(numbers, sum(starts)), *case.quotas))
    found = repair.cheapest(stops)
    if found is None:
        return None, repair.work
    cost, left_out = found
    kept = [row ^ out for row, out in zip(allowed, left_out, strict=True)]
    doubles = problem.doubles & numbers & ~(leaves & touched(left_out))
    return Bound(total - cost, case._replace(allowed=allowed), kept, doubles, starts), repair.work


def _tie_double_to_edge(worth: list[list[int]], leaf: int, neighbour: int) -> None:
    """A double that only one tile leads to is lost with that tile."""
    both = worth[leaf][neighbour] + worth[leaf][leaf]
    for one, other in ((leaf, neighbour), (neighbour, leaf)):
        worth[one] = worth[one].copy()
        worth[one][other] = both
