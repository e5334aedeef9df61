"""What the end of a round costs a seat, given the match score."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from ...game.view import View

_ROUND_SPREAD = 15.0
"""The scale of the luck in one round's points, as a logistic distribution's."""


class Stakes:
    """The seat's own points less its rivals', each counted as far as they threaten to win.

    As the match nears its end, points give way to the chance of winning, priced in points.
    """

    def __init__(self, view: View, seat: int) -> None:
        self._seat = seat
        self._totals = np.array(view.totals, np.float64)
        rounds_after = view.rules.round_count - 1 - view.board.round_index
        self._luck_after = _ROUND_SPREAD * math.sqrt(rounds_after) + 1
        self._prize = 40 / (1 + rounds_after)

        rivals = np.arange(view.players) != seat
        threat = _shares(self._totals[rivals], _ROUND_SPREAD * math.sqrt(rounds_after + 1))
        self._weights = np.ones(view.players)
        # A rival far behind still counts for something: second place is better than third.
        self._weights[rivals] = -(threat + 1 / len(threat)) / 2

    def cost(self, scores: NDArray[np.int64]) -> NDArray[np.float64]:
        """The cost of each way in which the round may end. The last axis of `scores` is the seats."""
        margin = (scores * self._weights).sum(axis=-1)
        wins = _shares(self._totals + scores, self._luck_after)[..., self._seat]
        cost: NDArray[np.float64] = margin - self._prize * wins
        return cost


def _shares(totals: NDArray[np.float64], luck: float) -> NDArray[np.float64]:
    """Each one's chance of ending lowest."""
    odds = np.exp((totals.min(axis=-1, keepdims=True) - totals) / luck)
    shares: NDArray[np.float64] = odds / odds.sum(axis=-1, keepdims=True)
    return shares
