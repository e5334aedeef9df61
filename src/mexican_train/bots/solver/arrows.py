"""Whether a set of tiles makes one train, decided by giving each tile a direction.

The tiles can be laid exactly when every arrow can be reached from an open end, and no number has more
arrows out than its arrows in plus the lines that begin there.
"""

from __future__ import annotations

from .graph import SIZE, Rows, members, reach, toggle


def direct(edges: Rows, roots: int, starts: list[int]) -> tuple[Rows, int]:
    """Arrows for the edges that hang together with `roots`, and the numbers too many lines stop in.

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
