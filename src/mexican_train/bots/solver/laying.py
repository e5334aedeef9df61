"""From arrows to plays, in an order that can be laid."""

from __future__ import annotations

from typing import NamedTuple

from ...game.tiles import Tile
from .graph import Problem, Rows, members, reach, toggle, touched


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
