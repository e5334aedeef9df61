"""Bradley-Terry ratings from who finished ahead of whom, with the deal as the unit of their intervals."""

import math
from collections.abc import Iterator
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .estimates import Estimate, student_t

Floats = NDArray[np.float64]
Integers = NDArray[np.integer[Any]]

SCALE = 400 / math.log(10)
"""As in Elo's system, a lead of 400 is odds of ten to one."""
_IMAGINED_DRAWS = 1
"""For each bot, spread over its rivals. They keep a rating finite when a bot never loses."""
_MOST_STEPS = 100
_SETTLED = 1e-10


class Ratings:
    def __init__(self, seatings: Integers, points: Integers, bots: int) -> None:
        """Both are by match and seat, and hold whole deals of `bots` matches each."""
        self._seatings, self._points, self._bots = seatings, points, bots
        self._deals = len(seatings) // bots
        self.ahead: Floats = np.zeros((bots, bots))
        """How often each bot scored fewer points than each other. Level scores count half."""
        for one, other, outcome in self._meetings():
            np.add.at(self.ahead, (one, other), outcome)
        self._imagined = (1 - np.eye(bots)) * _IMAGINED_DRAWS / (bots - 1)
        self._strengths = _fitted(self.ahead + self._imagined / 2)
        self._covariance = self._sandwich() if self._deals > 1 else None

    def of(self, bot: int) -> Estimate:
        """The mean of all ratings is 0."""
        return self._estimate(np.eye(self._bots)[bot])

    def lead(self, bot: int, over: int) -> Estimate:
        return self._estimate(np.eye(self._bots)[bot] - np.eye(self._bots)[over])

    def _estimate(self, weights: Floats) -> Estimate:
        value = SCALE * float(weights @ self._strengths)
        if self._covariance is None:
            return Estimate(_rounded(value), None)
        margin = SCALE * student_t(self._deals - 1) * math.sqrt(weights @ self._covariance @ weights)
        return Estimate(_rounded(value), (_rounded(value - margin), _rounded(value + margin)))

    def _meetings(self) -> Iterator[tuple[Integers, Integers, Floats]]:
        """For each ordered pair of seats, their bots in every match, and the first one's result."""
        for one, other in permutations(range(self._seatings.shape[1]), 2):
            outcome = (1 + np.sign(self._points[:, other] - self._points[:, one])) / 2
            yield self._seatings[:, one], self._seatings[:, other], outcome

    def _sandwich(self) -> Floats:
        """The covariance, from how far each deal's results lie from what the ratings expect.

        It assumes nothing of the matches within a deal, nor that the model fits.
        """
        expected, deals = _chances(self._strengths), self._deals
        deal_of_match = np.arange(len(self._seatings)) // self._bots
        surprises = np.zeros((deals, self._bots))
        for one, other, outcome in self._meetings():
            np.add.at(surprises, (deal_of_match, one), outcome - expected[one, other])
        # The imagined draws might have gone either way, which leaves doubt even if all deals agree.
        spread = surprises.T @ surprises * deals / (deals - 1) + _laplacian(self._imagined / 4)
        inverse = _inverse_information(self.ahead + self.ahead.T + self._imagined, expected)
        return inverse @ spread @ inverse


def _fitted(ahead: Floats) -> Floats:
    """The likeliest strengths, by Newton's method with a bounded step."""
    met, strengths = ahead + ahead.T, np.zeros(len(ahead))
    for _ in range(_MOST_STEPS):
        expected = _chances(strengths)
        step = _inverse_information(met, expected) @ (ahead - met * expected).sum(axis=1)
        longest = np.abs(step).max()
        strengths += step / max(1, longest)
        if longest < _SETTLED:
            break
    return strengths


def _chances(strengths: Floats) -> Floats:
    """That each bot finishes ahead of each other."""
    chances: Floats = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
    return chances


def _inverse_information(met: Floats, expected: Floats) -> Floats:
    """Among strengths whose mean is 0, since only their differences can be known."""
    mean = np.full(met.shape, 1 / len(met))
    inverse: Floats = np.linalg.inv(_laplacian(met * expected * expected.T) + mean) - mean
    return inverse


def _laplacian(weights: Floats) -> Floats:
    laplacian: Floats = np.diag(weights.sum(axis=1)) - weights
    return laplacian


def _rounded(rating: float) -> float:
    """The last digits would differ from one machine's linear algebra to another's."""
    return round(rating, 2) + 0.0
