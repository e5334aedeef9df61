"""Best-first branch and bound over which tiles to leave out.

Parity gives each case its best conceivable set of tiles. The first such set that can be laid is the answer.
One that cannot shows a few facts of which one must change, and the case splits on those.
"""

from __future__ import annotations

from collections.abc import Generator, Iterator
from heapq import heappop, heappush, nsmallest
from typing import NamedTuple

from .arrows import direct
from .graph import SIZE, Problem, Rows, members, reach, toggle, touched
from .parity import Repair

_WORK_A_CASE = 100
_FALLBACKS = 20


class Case(NamedTuple):
    allowed: Rows
    required: Rows
    settled: int = 0
    """The numbers whose count of laid tiles is fixed as odd or even."""
    odd: int = 0
    """Those of them where it is odd."""


class Bound(NamedTuple):
    worth: int
    case: Case
    kept: Rows
    numbers: int
    """All that the case's allowed tiles reach."""
    starts: list[int]


def search(problem: Problem, budget: int) -> tuple[list[Rows], bool]:
    """The arrows of the best train and True or, if the budget runs out, some promising arrows and False."""
    queue: list[tuple[int, int, Bound]] = []
    cases = [Case(problem.edges, [0] * SIZE)]
    work = 0
    while True:
        for case in cases:
            bound, cost = _bound(problem, case)
            work += _WORK_A_CASE + cost
            if bound:
                # Among equals the newest goes first, as it is nearest to a train that can be laid.
                heappush(queue, (-bound.worth, -work, bound))
        bound = heappop(queue)[2]
        if (
            adrift := bound.numbers
            & (touched(bound.kept) | problem.doubles)
            & ~reach(bound.kept, problem.roots)
        ):
            cases = list(_rejoin(bound, adrift))
        else:
            arrows, crowded = direct(bound.kept, problem.roots, bound.starts)
            if not crowded:
                return [arrows], True
            work += _WORK_A_CASE
            cases = list(_relieve(bound, crowded, problem.roots))
        if work > budget:
            bounds = [bound, *(entry[2] for entry in nsmallest(_FALLBACKS, queue))]
            return [direct(each.kept, problem.roots, each.starts)[0] for each in bounds], False


def _bound(problem: Problem, case: Case) -> tuple[Bound | None, int]:
    """The most that a case could be worth, or None if it holds no train; and the work of finding out."""
    numbers = reach(case.allowed, problem.roots)
    if (touched(case.required) | case.odd) & ~numbers:
        return None, 0
    allowed, removable, starts = [0] * SIZE, [0] * SIZE, [0] * SIZE
    worth = problem.worth.copy()
    total = stops = spare = 0
    for number in members(numbers):
        row = allowed[number] = case.allowed[number]
        removable[number] = row & ~case.required[number]
        values, degree, bit = problem.worth[number], row.bit_count(), 1 << number
        total += values[number] + sum(map(values.__getitem__, members(row & bit - 1)))
        if problem.roots & bit:
            lines = min(problem.starts[number], degree)
        else:
            # A fork needs a tile to arrive by and two to leave by.
            lines = problem.starts[number] if degree > 2 else 0
            if degree == 1 and values[number]:
                _tie_double_to_edge(worth, number, row.bit_length() - 1)
        starts[number] = lines
        spare += lines
        if case.settled & bit:
            odd = case.odd >> number & 1
            spare -= (odd + lines) & 1
            stops |= ((degree + odd) & 1) << number
        else:
            stops |= ((degree + lines) & 1) << number
    if spare < 0:
        return None, 0

    repair = Repair(worth, removable, numbers & ~case.settled)
    found = repair.cheapest(stops, spare)
    if found is None:
        return None, repair.work
    kept = [row ^ out for row, out in zip(allowed, found[1], strict=True)]
    lost = sum(
        1 << n for n in members(numbers & ~problem.roots) if allowed[n].bit_count() == 1 and not kept[n]
    )
    return Bound(total - found[0], case._replace(allowed=allowed), kept, numbers & ~lost, starts), repair.work


def _tie_double_to_edge(worth: list[list[int]], leaf: int, neighbour: int) -> None:
    """A double that only one tile leads to is lost with that tile."""
    both = worth[leaf][neighbour] + worth[leaf][leaf]
    for one, other in ((leaf, neighbour), (neighbour, leaf)):
        worth[one] = worth[one].copy()
        worth[one][other] = both


def _rejoin(bound: Bound, adrift: int) -> Iterator[Case]:
    """Some tiles are cut off from the ends: a tile that leads to them comes back, or they all go."""
    allowed = bound.case.allowed
    islands = _islands(bound.kept, adrift)
    shores = (
        [(n, other) for n in members(island) for other in members(allowed[n] & ~island)] for island in islands
    )
    unchanged = yield from _change_one(bound, min(shores, key=len))
    yield unchanged


def _relieve(bound: Bound, crowded: int, roots: int) -> Iterator[Case]:
    """Too many lines stop among the `crowded` numbers: more must get in, or a stop must go."""
    case, kept = bound.case, bound.kept
    edges = []
    done = 0
    for island in _islands(kept, touched(case.allowed) & ~crowded):
        done |= island
        for number in members(island):
            edges += [(number, other) for other in members(case.allowed[number] & ~kept[number] & ~done)]
        links = [(number, other) for number in members(island) for other in members(kept[number] & crowded)]
        # An island that hangs by one tile uses up a line.
        if len(links) == 1 and not island & roots and not case.required[links[0][0]] >> links[0][1] & 1:
            edges += links
    case = yield from _change_one(bound, edges)

    for number in members(crowded & ~case.settled):
        degree, bit = kept[number].bit_count(), 1 << number
        if (degree + bound.starts[number]) & 1:
            odd = (degree & 1) << number
            yield case._replace(settled=case.settled | bit, odd=case.odd | odd ^ bit)
            case = case._replace(settled=case.settled | bit, odd=case.odd | odd)


def _change_one(bound: Bound, edges: list[tuple[int, int]]) -> Generator[Case, None, Case]:
    """For each edge, the case where it is the first to differ from `bound`. Returns that where none does."""
    case = bound.case
    for one, other in edges:
        allowed, required = case.allowed.copy(), case.required.copy()
        toggle(allowed, one, other)
        toggle(required, one, other)
        without, including = case._replace(allowed=allowed), case._replace(required=required)
        changed, case = (without, including) if bound.kept[one] >> other & 1 else (including, without)
        yield changed
    return case


def _islands(edges: Rows, numbers: int) -> Iterator[int]:
    while numbers:
        island = reach(edges, numbers & -numbers, numbers)
        numbers &= ~island
        yield island
