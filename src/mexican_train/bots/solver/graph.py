"""A hand as a graph: each number is a vertex, and each tile but a double is an edge.

A set of numbers is a bit mask. A set of edges is `Rows`: for each number, the mask of its neighbours.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache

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
        # How many lines of tiles can begin at each number: one an open end, and one for a fork.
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
