"""Best-first branch and bound over which tiles to leave out.

Parity gives each case its best conceivable set of tiles. The first such set that can be laid is the answer.
One that cannot shows a few facts of which one must change, and the case splits on those.
"""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush, nsmallest
from typing import NamedTuple

from .bound import Bound, Case, Quota, bound_of
from .graph import SIZE, Problem, Rows, direct, members, reach, toggle, touched

WORK_A_CASE = 150
WORK_A_CROWD = 1000
FALLBACKS = 20
MOST_QUOTAS = 9
"""All that the compiled solver has room for. Hands built to need many have needed three."""

Edge = tuple[int, int]


class Crowd(NamedTuple):
    """Numbers with `excess` stops over a quota that holds unless one of the `edges` changes."""

    quota: Quota
    excess: int
    edges: list[Edge]


def search(problem: Problem, budget: int) -> tuple[list[Rows], bool]:
    """The arrows of the best train and True or, if the budget runs out, some promising arrows and False."""
    queue: list[tuple[int, int, Bound]] = []
    cases = [Case(problem.edges, [0] * SIZE)]
    work = 0
    while True:
        for case in cases:
            bound, cost = bound_of(problem, case)
            work += WORK_A_CASE + cost
            if bound:
                # Among equals the newest goes first, as it is nearest to a train that can be laid.
                heappush(queue, (-bound.worth, -work, bound))
        bound = heappop(queue)[2]
        if cut_off := (touched(bound.chosen) | bound.doubles) & ~reach(bound.chosen, problem.roots):
            cases = _rejoin(bound, cut_off)
        else:
            arrows, crowded = direct(bound.chosen, problem.roots, bound.starts)
            if not crowded:
                return [arrows], True
            work += WORK_A_CROWD
            cases = _relieve(bound, crowded, problem.roots)
        if work > budget or len(bound.case.quotas) == MOST_QUOTAS:
            bounds = [bound, *(entry[2] for entry in nsmallest(FALLBACKS, queue))]
            return [direct(each.chosen, problem.roots, each.starts)[0] for each in bounds], False


def _rejoin(bound: Bound, cut_off: int) -> list[Case]:
    """Some tiles are cut off from the ends: a tile that leads to them comes back, or they all go."""
    ways_in = (
        _between(bound.case.allowed, component, ~component)
        for component in _components(bound.chosen, cut_off)
    )
    changed, unchanged = _split(bound, min(ways_in, key=len))
    return [*changed, unchanged]


def _relieve(bound: Bound, crowded: int, roots: int) -> list[Case]:
    """Too many trails stop among the `crowded` numbers: more must get in, or those numbers get a quota."""
    crowd = _crowd(bound, crowded, roots)
    # A quota on a wider crowd rules out more at once.
    while wider := next(_wider_crowds(bound, crowd, roots), None):
        crowd = wider
    changed, unchanged = _split(bound, crowd.edges)
    if crowd.quota.stops >= 0:
        changed.append(unchanged._replace(quotas=(*bound.case.quotas, crowd.quota), starts=bound.starts))
    return changed


def _crowd(bound: Bound, numbers: int, roots: int) -> Crowd:
    case, chosen = bound.case, bound.chosen
    left_out = [row ^ used for row, used in zip(case.allowed, chosen, strict=True)]
    trails = sum(bound.starts[number] for number in members(numbers))
    stops = sum(chosen[number].bit_count() + bound.starts[number] & 1 for number in members(numbers))
    edges: list[Edge] = []
    done = 0
    for component in _components(chosen, touched(case.allowed) & ~numbers):
        done |= component
        edges += _between(left_out, component, ~done)
        links = _between(chosen, component, numbers)
        trails += len(links)
        if links and not component & roots:
            # One link has to lead out to a component with no open end: it takes a trail and brings none.
            trails -= 2
            if len(links) == 1 and not _between(case.required, component, numbers):
                edges += links
    return Crowd(Quota(numbers, trails), stops - trails, edges)


def _wider_crowds(bound: Bound, crowd: Crowd, roots: int) -> Iterator[Crowd]:
    for number in members(touched(bound.case.allowed) & ~crowd.quota.numbers):
        wider = _crowd(bound, crowd.quota.numbers | 1 << number, roots)
        if wider.excess >= crowd.excess:
            yield wider


def _split(bound: Bound, edges: list[Edge]) -> tuple[list[Case], Case]:
    """For each edge, the case where it is the first to differ from `bound`; and the case where none does."""
    changed, unchanged = [], bound.case
    for one, other in edges:
        allowed, required = unchanged.allowed.copy(), unchanged.required.copy()
        toggle(allowed, one, other)
        toggle(required, one, other)
        without, including = unchanged._replace(allowed=allowed), unchanged._replace(required=required)
        is_chosen = bound.chosen[one] >> other & 1
        changed.append(without if is_chosen else including)
        unchanged = including if is_chosen else without
    return changed, unchanged


def _between(edges: Rows, these: int, those: int) -> list[Edge]:
    return [(one, other) for one in members(these) for other in members(edges[one] & those)]


def _components(edges: Rows, numbers: int) -> Iterator[int]:
    while numbers:
        component = reach(edges, numbers & -numbers, numbers)
        numbers &= ~component
        yield component
