"""A hand as a graph, and how a set of its edges is laid as one train.

Each number is a vertex, and each tile but a double is an edge. A set of numbers is a bit mask. A set of
edges is `Rows`: for each number, the mask of its neighbours. A *trail* is a run of tiles laid end to end,
and an *arrow* is an edge with the direction in which it is laid.

The tiles can be laid exactly when every arrow can be reached from an open end, and no number has more
arrows out than its arrows in plus the trails that begin there.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from ...game.tiles import HIGHEST_NUMBER, Tile

SIZE = HIGHEST_NUMBER + 1
Rows = list[int]


class Problem:
    def __init__(self, worth: Mapping[Tile, int], ends: Sequence[int], forks: bool) -> None:
        self.ends = ends
        self.forks = forks
        self.roots = sum(1 << number for number in set(ends))
        self.edges: Rows = [0] * SIZE
        self.doubles = 0
        self.worth = [[0] * SIZE for _ in range(SIZE)]
        # How many trails of tiles can begin at each number: one an open end, and one for a fork.
        self.starts = [0] * SIZE
        for number in ends:
            self.starts[number] += 1
        for (high, low), value in worth.items():
            self.worth[high][low] = self.worth[low][high] = value
            if high == low:
                self.doubles |= 1 << high
                self.starts[high] += forks
            else:
                toggle(self.edges, high, low)


@cache
def members(mask: int) -> tuple[int, ...]:
    """The numbers in a mask, highest first."""
    return tuple(number for number in reversed(range(SIZE)) if mask >> number & 1)


def toggle(rows: Rows, one: int, other: int) -> None:
    """Add an edge or take it away. Where `rows` are arrows, this turns one round."""
    rows[one] ^= 1 << other
    rows[other] ^= 1 << one


def reach(rows: Rows, start: int, within: int = -1) -> int:
    """The numbers that can be reached from those in `start` without leaving `within`."""
    seen = fresh = start
    while fresh:
        beyond = 0
        for number in members(fresh):
            beyond |= rows[number]
        fresh = beyond & within & ~seen
        seen |= fresh
    return seen


def touched(rows: Rows) -> int:
    """The numbers that have an edge, or an arrow out."""
    return sum(1 << number for number, row in enumerate(rows) if row)


def direct(edges: Rows, roots: int, starts: list[int]) -> tuple[Rows, int]:
    """Arrows for the edges that hang together with `roots`, and the numbers too many trails stop in.

    That mask is empty if the arrows can be laid. Otherwise no choice of arrows brings enough into it.
    """
    arrows, slack = [0] * SIZE, starts.copy()
    unwalked = edges.copy()
    reached = roots
    # Long walks leave most numbers balanced already.
    while pending := [number for number in members(reached) if unwalked[number]]:
        number = max(pending, key=slack.__getitem__)
        slack[number] -= 1
        while unwalked[number]:
            other = unwalked[number].bit_length() - 1
            toggle(unwalked, number, other)
            arrows[number] |= 1 << other
            reached |= 1 << other
            number = other
        slack[number] += 1

    for number in members(reached):
        while slack[number] < 0:
            routes = _routes(arrows, number)
            for giver in routes:
                if slack[giver] >= 2 and (turned := _turned(arrows, routes, giver, roots, reached)):
                    arrows = turned
                    slack[giver] -= 2
                    slack[number] += 2
                    break
            else:
                givers = (giver for giver in routes if _turned(arrows, routes, giver, roots, reached))
                return arrows, sum(1 << giver for giver in givers)
    return arrows, 0


def _routes(arrows: Rows, start: int) -> dict[int, int]:
    """Each number that arrows lead to from `start`, with the number before it."""
    before = {start: start}
    queue, seen = [start], 1 << start
    for number in queue:
        for other in members(arrows[number] & ~seen):
            before[other] = number
            queue.append(other)
        seen |= arrows[number]
    return before


def _turned(arrows: Rows, routes: dict[int, int], last: int, roots: int, reached: int) -> Rows | None:
    """The arrows with the route to `last` turned round, unless that would cut a number off."""
    turned = arrows.copy()
    while routes[last] != last:
        toggle(turned, last, routes[last])
        last = routes[last]
    return turned if reach(turned, roots) == reached else None


class Step(NamedTuple):
    """Lay `tile` on the tile `on`, where it shows `number`. An open end N is written as the tile N-N."""

    tile: Tile
    on: Tile
    number: int
    parent: int | None
    """The place of `on` among the plays, or None if this tile goes on one of the given ends."""


def lay(problem: Problem, arrows: Rows) -> tuple[Step, ...]:
    """Follow the arrows a branch at a time, laying each double at the first chance.

    Arrows from a search that was cut short may not all be reached; then any tile that fits is added.
    """
    arrows, unlaid, doubles = arrows.copy(), problem.edges.copy(), problem.doubles
    steps: list[Step] = []
    ends: list[tuple[int, int | None]] = [(number, None) for number in reversed(problem.ends)]

    def newest_end(numbers: int) -> int | None:
        return next((at for at in reversed(range(len(ends))) if numbers >> ends[at][0] & 1), None)

    while True:
        at = newest_end(doubles | touched(arrows))
        if at is None and (at := newest_end(touched(unlaid))) is None:
            return tuple(steps)
        number, parent = ends.pop(at)
        if doubles >> number & 1:
            doubles ^= 1 << number
            other = number
            ends += [(number, len(steps))] * problem.forks
        else:
            other = _way_on(arrows, number, ends) if arrows[number] else members(unlaid[number])[0]
            toggle(unlaid, number, other)
            arrows[number] &= ~(1 << other)
            arrows[other] &= ~(1 << number)
        ends.append((other, len(steps)))
        on = Tile(number, number) if parent is None else steps[parent].tile
        steps.append(Step(Tile(number, other), on, number, parent))


def _way_on(arrows: Rows, number: int, other_ends: list[tuple[int, int | None]]) -> int:
    """The highest arrow out of `number` that does not strand the rest of them."""
    ways = members(arrows[number])
    if len(ways) > 1:
        elsewhere = sum({1 << end for end, _ in other_ends})
        for way in ways:
            if reach(arrows, elsewhere | 1 << way) >> number & 1:
                return way
    return ways[0]
