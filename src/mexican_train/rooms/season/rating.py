"""Ratings, by openskill's Bradley-Terry model. docs/algorithms.md says why they are fair."""

import math
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, Self

if TYPE_CHECKING:
    from openskill.models import BradleyTerryFull, BradleyTerryFullRating

START = 1000
DOUBT = 100
"""The standard deviation of a newcomer's true rating."""
LUCK = 720
"""The model's `beta` for one round. Over a match, luck averages out by the root of the number of rounds."""
DRIFT = 1.4
"""Its `tau` for one round: how much a player's true rating may change."""


class Finisher(NamedTuple):
    person: int
    place: int
    rounds: int
    """Those of the match that they played themselves."""


class Ratings:
    def __init__(self) -> None:
        self._ratings: dict[int, BradleyTerryFullRating] = {}

    def of(self, person: int) -> float | None:
        """None until they have finished a match against another person."""
        return self._ratings[person].mu if person in self._ratings else None

    def rate(self, finishers: Sequence[Finisher], rounds: int) -> None:
        if len(finishers) < 2:
            return
        model = _model(rounds)
        for each in finishers:
            if each.person not in self._ratings:
                self._ratings[each.person] = model.rating()
        ratings = [self._ratings[each.person] for each in finishers]
        before = [(rating.mu, math.hypot(rating.sigma, model.tau)) for rating in ratings]
        after = model.rate(_Uncopied([it] for it in ratings), ranks=[float(it.place) for it in finishers])
        # The model takes a match for separate duels, but one player's luck is the same in all of theirs:
        # against n - 1 others, they tell as much as 2(n - 1)/n duels would.
        worth = 2 / len(finishers)
        for each, rating, (mu, sigma), (new,) in zip(finishers, ratings, before, after, strict=True):
            share = worth * each.rounds / rounds
            rating.mu = mu + share * (new.mu - mu)
            rating.sigma = sigma + share * (new.sigma - sigma)


class _Uncopied(list[Any]):
    """The model would spend most of its time on a deep copy of the teams, which nothing here needs."""

    def __deepcopy__(self, memo: object) -> Self:
        return self


@cache
def _model(rounds: int) -> "BradleyTerryFull":
    from openskill.models import BradleyTerryFull

    root = math.sqrt(rounds)
    # The stock `gamma` slows the narrowing of doubt by an amount that depends on `beta`.
    return BradleyTerryFull(START, DOUBT, beta=LUCK / root, tau=DRIFT * root, gamma=lambda *_: 1.0)
