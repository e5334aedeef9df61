"""The bound: the cheapest tiles to leave out so that few enough lines of tiles have to stop.

A line that passes through a number uses two of its tiles. So where a number's tiles and the lines that
can begin there add up to an odd count, one line is spent: call the number a *stop*. There can be no more
stops than lines. Leaving out a path of tiles cancels the stops at its two ends, which makes the cheapest
repair a matching of stops by shortest paths.
"""

from __future__ import annotations

from heapq import heappop, heappush

from .graph import SIZE, Rows, members, toggle

_NEVER = 1 << 60


class Repair:
    """Pairs off `stops`, all but `spare` of them, which must come to rest on numbers in `free`."""

    def __init__(self, worth: list[list[int]], removable: Rows, free: int) -> None:
        self._worth = worth
        self._removable = removable
        self._free = free
        self._paths: dict[int, tuple[list[int], list[int]]] = {}
        self._best: dict[tuple[int, int], tuple[int, int]] = {}
        self.work = 0

    def cheapest(self, stops: int, spare: int) -> tuple[int, Rows] | None:
        """The cost and the edges to leave out, or None if it cannot be done."""
        cost = self._cost(stops, spare)
        if cost >= _NEVER:
            return None
        left_out = [0] * SIZE
        while (stops, spare) in self._best:
            first = stops.bit_length() - 1
            partner = self._best[stops, spare][1]
            stops &= ~(1 << first | 1 << partner)
            if partner == first:
                spare -= 1
                partner = self._resting_place(first)
            while partner != first:
                before = self._paths_from(first)[1][partner]
                toggle(left_out, partner, before)
                partner = before
        return cost, left_out

    def _cost(self, stops: int, spare: int) -> int:
        if stops.bit_count() <= spare and not stops & ~self._free:
            return 0
        if known := self._best.get((stops, spare)):
            return known[0]
        first = stops.bit_length() - 1
        others = stops ^ 1 << first
        distance = self._paths_from(first)[0]
        best, partner = _NEVER, first
        if spare and self._free:
            best = distance[self._resting_place(first)] + self._cost(others, spare - 1)
        for other in members(others):
            if distance[other] < best:
                cost = distance[other] + self._cost(others ^ 1 << other, spare)
                if cost < best:
                    best, partner = cost, other
        self.work += 1 + others.bit_count()
        self._best[stops, spare] = best, partner
        return best

    def _resting_place(self, stop: int) -> int:
        if self._free >> stop & 1:
            return stop
        return min(members(self._free), key=self._paths_from(stop)[0].__getitem__)

    def _paths_from(self, start: int) -> tuple[list[int], list[int]]:
        """Dijkstra: the distance to each number, and the number before it on the way."""
        if start in self._paths:
            return self._paths[start]
        distance, before = [_NEVER] * SIZE, [start] * SIZE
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
