"""What is counted in each match, and the 95% intervals that follow from the counts.

Counts are whole numbers, summed a deal at a time in constant memory, so they do not depend on how the work
was divided. The unit of an interval is the deal, because its rotations are not independent matches.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from statistics import NormalDist
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..bots.fast import Results
from ..game import scoring
from ..game.rules import Rules

Counts = NDArray[np.int64]
Seatings = NDArray[np.int64]
"""By match and seat, the bot that sat there."""
Index = TypeVar("Index", int, Seatings)

# The columns of `Counts`. After these, each bot has one for its wins and one for its points.
MATCHES, ROUNDS, BLOCKED, TURNS, ACTIONS, POINTS, STARTER_POINTS, _FIRST_BOT = range(8)
WIN = 2520
"""One win: the least number that up to ten winners can share evenly."""

Weights = Mapping[int, int]
"""A sum of the tally's columns, each times its weight."""
_TAIL = 0.025
_SMALL_SAMPLE_T = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764}


def wins_of(bot: Index) -> Index:
    return _FIRST_BOT + 2 * bot


def points_of(bot: Index) -> Index:
    return _FIRST_BOT + 2 * bot + 1


def no_counts(matches: int, bots: int) -> Counts:
    return np.zeros((matches, _FIRST_BOT + 2 * bots), np.int64)


def count(results: Results, seatings: Seatings, bots: int, rules: Rules) -> Counts:
    """A row for each match of `results`. A bot that was not at its table counts nothing."""
    matches, rounds, players = results.scores.shape
    totals = results.scores.sum(axis=1)
    won = totals == totals.min(axis=1, keepdims=True)
    for level in np.flatnonzero(won.sum(axis=1) > 1):
        won[level] = [rank == 1 for rank in scoring.ranks(results.scores[level].tolist(), players, rules)]

    counts = no_counts(matches, bots)
    counts[:, MATCHES] = 1
    counts[:, ROUNDS] = rounds
    counts[:, BLOCKED] = results.blocked.sum(axis=1)
    counts[:, TURNS] = results.turns.sum(axis=1)
    counts[:, ACTIONS] = results.actions.sum(axis=1)
    counts[:, POINTS] = totals.sum(axis=1)
    counts[:, STARTER_POINTS] = np.take_along_axis(results.scores, results.starter[..., None], 2).sum((1, 2))
    np.put_along_axis(counts, wins_of(seatings), won * (WIN // won.sum(axis=1, keepdims=True)), 1)
    np.put_along_axis(counts, points_of(seatings), totals, 1)
    return counts


class Tally(NamedTuple):
    """Sums over deals, as Python integers so that no run is long enough to overflow them."""

    bots: int
    deals: int
    sums: NDArray[Any]
    products: NDArray[Any]
    """The sum of each column times each other."""
    waiting: Counts
    """The matches of a deal whose rotations have not all been added."""

    @classmethod
    def empty(cls, bots: int) -> Tally:
        waiting = no_counts(0, bots)
        width = waiting.shape[1]
        return cls(bots, 0, np.zeros(width, object), np.zeros((width, width), object), waiting)

    @property
    def matches(self) -> int:
        return int(self.sums[MATCHES]) + len(self.waiting)

    def plus(self, counts: Counts) -> Tally:
        """With the next matches of the run, in order."""
        rows = np.concatenate([self.waiting, counts])
        whole = len(rows) - len(rows) % self.bots
        deals = rows[:whole].reshape(-1, self.bots, rows.shape[1]).sum(axis=1)
        return self._with(deals, rows[whole:])

    def closed(self) -> Tally:
        """With the last deal counted, even if it was cut short."""
        if not len(self.waiting):
            return self
        return self._with(self.waiting.sum(axis=0, keepdims=True), self.waiting[:0])

    def _with(self, deals: Counts, waiting: Counts) -> Tally:
        sums = self.sums + deals.sum(axis=0).astype(object)
        products = self.products + (deals.T @ deals).astype(object)
        return Tally(self.bots, self.deals + len(deals), sums, products, waiting)


class Estimate(NamedTuple):
    value: float
    interval: tuple[float, float] | None
    """The 95% interval. A single deal gives none."""


def ratio(tally: Tally, top: Weights, bottom: Weights) -> Estimate:
    """One sum over another, such as points over rounds. Neither may be negative, nor `bottom` zero."""
    value, variance = _ratio_and_variance(tally, top, bottom)
    if variance is None:
        return Estimate(value, None)
    margin = student_t(tally.deals - 1) * math.sqrt(variance)
    return Estimate(value, (max(0.0, value - margin), value + margin))


def share(tally: Tally, part: Weights, whole: Weights) -> Estimate:
    """A ratio from 0 to 1: Wilson's interval, at the sample size that the deals' variance implies."""
    value, variance = _ratio_and_variance(tally, part, whole)
    if variance is None:
        return Estimate(value, None)
    if variance == 0:
        # Every deal agreed. This fraction of deals could still differ without one having come up.
        unseen = 1 - _TAIL ** (1 / tally.deals)
        return Estimate(value, (value * (1 - unseen), value + (1 - value) * unseen))
    pull = student_t(tally.deals - 1) ** 2 * variance / (value * (1 - value))
    middle = (value + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * value * (1 - value) + pull**2 / 4) / (1 + pull)
    return Estimate(value, (middle - margin, middle + margin))


def total(tally: Tally, weights: Weights) -> int:
    return int(sum(weight * tally.sums[column] for column, weight in weights.items()))


def student_t(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by the Cornish-Fisher series: good to three decimals."""
    if freedom in _SMALL_SAMPLE_T:
        return _SMALL_SAMPLE_T[freedom]
    z = NormalDist().inv_cdf(1 - _TAIL)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return math.fsum(term / freedom**power for power, term in enumerate(terms))


def _ratio_and_variance(tally: Tally, top: Weights, bottom: Weights) -> tuple[float, float | None]:
    """By the delta method: the variance comes from each deal's `top - ratio * bottom`."""
    above, below = total(tally, top), total(tally, bottom)
    if tally.deals < 2:
        return above / below, None
    # Times `below`, the residual is a whole number, and so is its sum of squares.
    residual = {
        column: below * top.get(column, 0) - above * bottom.get(column, 0) for column in {*top, *bottom}
    }
    squares = sum(
        residual[one] * residual[other] * tally.products[one, other] for one in residual for other in residual
    )
    return above / below, squares * tally.deals / ((tally.deals - 1) * below**4)
