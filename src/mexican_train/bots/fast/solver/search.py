"""Best-first branch and bound over which tiles to leave out."""

from typing import Annotated

import numpy as np

from ....kernel.bits import (
    NONE,
    NUMBERS,
    bit,
    count,
    first_number,
    has,
    lowest,
    members,
    second_number,
    tile_of,
)
from ....kernel.jit import Ints, Structs, clear_struct, compiled, copy_struct, inlined
from ....kernel.state import TILES
from ...planner import BUDGET
from ...solver.search import FALLBACKS, MOST_QUOTAS, WORK_A_CASE, WORK_A_CROWD
from .bound import Case, Matching, bound_of
from .graph import (
    ANYWHERE,
    Directing,
    Problem,
    Rows,
    Train,
    copy_rows,
    direct,
    lay,
    prepare,
    reach,
    toggle,
    touched,
)


class Branching:
    """The edges on which a case splits when its bound cannot be laid."""

    edges: Annotated[Ints, np.int64, TILES]
    edge_count: int
    crowd: int
    """The numbers that get a quota if none of the edges changes, or 0."""
    trails: int
    left_out: Rows


@compiled
def branch_on_cut_off(branching: Branching, case: Case, cut_off: int) -> None:
    """The fewest edges that lead to one component of the tiles that are cut off from the ends."""
    nearest, fewest = 0, TILES
    while cut_off:
        component = _first_component(case, cut_off)
        cut_off &= ~component
        ways_in = _count_between(case.allowed, component, ~component)
        if ways_in < fewest:
            nearest, fewest = component, ways_in
    branching.edge_count = branching.crowd = 0
    _add_edges_between(branching, case.allowed, nearest, ~nearest)


@compiled
def branch_on_crowd(branching: Branching, case: Case, crowded: int, roots: int) -> None:
    """The edges round the `crowded` numbers, widened for as long as that lessens no excess of stops."""
    for number in range(NUMBERS):
        branching.left_out[number] = case.allowed[number] ^ case.chosen[number]
    excess, widened = _excess(branching, case, crowded, roots), True
    while widened:
        widened = False
        for number in members(touched(case.allowed) & ~crowded):
            wider_excess = _excess(branching, case, crowded | bit(number), roots)
            if wider_excess >= excess:
                crowded, excess, widened = crowded | bit(number), wider_excess, True
                break
    _excess(branching, case, crowded, roots)


@compiled
def _excess(branching: Branching, case: Case, numbers: int, roots: int) -> int:
    """Fill in the branching for this crowd, and say how many stops it has over its quota."""
    branching.crowd = numbers
    branching.edge_count = branching.trails = stops = done = 0
    for number in members(numbers):
        branching.trails += case.starts[number]
        stops += count(case.chosen[number]) + case.starts[number] & 1
    outside = touched(case.allowed) & ~numbers
    while outside & ~done:
        component = _first_component(case, outside & ~done)
        done |= component
        _add_edges_between(branching, branching.left_out, component, ~done)
        links = _count_between(case.chosen, component, numbers)
        branching.trails += links
        if links and not component & roots:
            branching.trails -= 2
            if links == 1 and not _count_between(case.required, component, numbers):
                _add_edges_between(branching, case.chosen, component, numbers)
    return stops - branching.trails


@inlined
def _first_component(case: Case, numbers: int) -> int:
    return reach(case.chosen, bit(lowest(numbers)), numbers)


@compiled
def _count_between(edges: Rows, these: int, those: int) -> int:
    total = 0
    for one in members(these):
        total += count(edges[one] & those)
    return total


@compiled
def _add_edges_between(branching: Branching, edges: Rows, these: int, those: int) -> None:
    for one in members(these):
        for other in members(edges[one] & those):
            branching.edges[branching.edge_count] = tile_of(one, other)
            branching.edge_count += 1


_CASES = BUDGET // WORK_A_CASE + TILES
"""All that the budget pays for, and those of the split that overspends it."""


class Solver:
    problem: Problem
    train: Train
    """The answer."""
    work: int

    fallback: Train
    directing: Directing
    branching: Branching
    unchanged: Case
    case_count: int
    queued_worth: Annotated[Ints, np.int64, _CASES]
    """Of each case's bound, or `NONE` once it has had its turn."""
    cases: Annotated[Structs, Case, _CASES]
    matching: Matching


@compiled
def solve(solver: Solver, budget: int) -> None:
    """Put the best train of `solver.problem` in `solver.train`. The budget is at most the planner's."""
    prepare(solver.problem)
    problem, roots = solver.problem, solver.problem.roots
    solver.work = solver.case_count = 0
    clear_struct(solver.cases[0])
    copy_rows(solver.cases[0].allowed, problem.edges)
    _enqueue(solver)
    while True:
        case = solver.cases[_take_best(solver)]
        cut_off = (touched(case.chosen) | case.doubles) & ~reach(case.chosen, roots, ANYWHERE)
        if cut_off:
            branch_on_cut_off(solver.branching, case, cut_off)
        else:
            crowded = direct(solver.directing, case.chosen, roots, case.starts)
            if not crowded:
                lay(problem, solver.directing.arrows, solver.train)
                return
            solver.work += WORK_A_CROWD
            branch_on_crowd(solver.branching, case, crowded, roots)
        if solver.work > budget or case.quotas == MOST_QUOTAS:
            _fall_back(solver, case)
            return
        _split(solver, case)


@compiled
def _split(solver: Solver, case: Case) -> None:
    """Queue, for each branching edge, the case where it is the first to differ; then that where none does."""
    branching, unchanged = solver.branching, solver.unchanged
    copy_struct(unchanged, case)
    for at in range(branching.edge_count):
        one, other = first_number(branching.edges[at]), second_number(branching.edges[at])
        changed = solver.cases[solver.case_count]
        copy_struct(changed, unchanged)
        without, including = (changed, unchanged) if has(case.chosen[one], other) else (unchanged, changed)
        toggle(without.allowed, one, other)
        toggle(including.required, one, other)
        _enqueue(solver)
    if branching.crowd:
        if branching.trails < 0:
            return
        unchanged.quota_numbers[case.quotas], unchanged.quota_stops[case.quotas] = (
            branching.crowd,
            branching.trails,
        )
        unchanged.quotas += 1
    copy_struct(solver.cases[solver.case_count], unchanged)
    _enqueue(solver)


@compiled
def _enqueue(solver: Solver) -> None:
    """Bound the case that was written after the last one, and keep it if it holds a train."""
    worth = bound_of(solver.problem, solver.cases[solver.case_count], solver.matching)
    solver.work += WORK_A_CASE + solver.matching.work
    solver.queued_worth[solver.case_count] = worth
    solver.case_count += worth != NONE


@compiled
def _take_best(solver: Solver) -> int:
    """The newest of the best cases in the queue, or `NONE` if it is empty."""
    best, most = NONE, 0
    for at in range(solver.case_count):
        if solver.queued_worth[at] >= most:
            best, most = at, solver.queued_worth[at]
    if best != NONE:
        solver.queued_worth[best] = NONE
    return best


@compiled
def _fall_back(solver: Solver, case: Case) -> None:
    """The best that can be laid of this case and the next few."""
    solver.train.worth = NONE
    for _ in range(1 + FALLBACKS):
        direct(solver.directing, case.chosen, solver.problem.roots, case.starts)
        lay(solver.problem, solver.directing.arrows, solver.fallback)
        if solver.fallback.worth > solver.train.worth:
            copy_struct(solver.train, solver.fallback)
        at = _take_best(solver)
        if at == NONE:
            return
        case = solver.cases[at]
