"""What a season's games add up to: ratings, records and standings, always computed from the first game on.

Ratings use openskill's Bradley-Terry model. docs/algorithms.md says why they are fair.
"""

import asyncio
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self, get_args

from typing_extensions import TypedDict

from .people import People
from .state import Game, Score, Season

if TYPE_CHECKING:
    from openskill.models import BradleyTerryFull, BradleyTerryFullRating

START = 1000
DOUBT = 100
"""The standard deviation of a newcomer's true rating."""
LUCK = 720
"""The model's `beta` for one round. Over a match, luck averages out by the root of the number of rounds."""
DRIFT = 1.4
"""Its `tau` for one round: how much a player's true rating may change."""

RecordKind = Literal["streak", "best_match", "widest_win", "most_zeros", "worst_round"]
LEAST_ROUNDS = 4
"""For the best match. In a shorter one, a lucky round would set a record that no full match could beat."""
CHART_POINTS = 60
_GAMES_AT_ONCE = 25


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


class RecordHolder(TypedDict):
    name: str
    began: int


class RecordView(TypedDict):
    kind: RecordKind
    value: float
    holders: list[RecordHolder]


# Records. Each is shared by all who have equalled it.


class Records:
    def __init__(self) -> None:
        self._best: dict[RecordKind, tuple[float, dict[int, int]]] = {}
        self._streaks: Counter[int] = Counter()

    def note(self, game: Game, scores: Mapping[int, Score]) -> None:
        """`scores` are by person. Games must come in the order in which they began."""
        for person, score in scores.items():
            streak = self._streaks[person] = self._streaks[person] + 1 if score.place == 1 else 0
            if streak > 1:
                self._offer("streak", streak, person, game)
            if streak:
                others = [it.total for it in game.scores if it is not score and it.place is not None]
                if (margin := min(others, default=0) - score.total) > 0:
                    self._offer("widest_win", margin, person, game)
            if score.rounds >= LEAST_ROUNDS:
                self._offer("best_match", -score.points / score.rounds, person, game)
            if score.zeros:
                self._offer("most_zeros", score.zeros, person, game)
            if score.worst:
                self._offer("worst_round", score.worst, person, game)

    def view(self, names: list[str]) -> list[RecordView]:
        return [
            {
                "kind": kind,
                "value": abs(best[0]),
                "holders": [{"name": names[person], "began": began} for person, began in best[1].items()],
            }
            for kind in get_args(RecordKind)
            if (best := self._best.get(kind))
        ]

    def _offer(self, kind: RecordKind, value: float, person: int, game: Game) -> None:
        """The highest value holds the record, so where less is better it comes negated."""
        best = self._best.get(kind)
        if best is None or value > best[0]:
            self._best[kind] = value, {person: game.began}
        elif value == best[0]:
            best[1].setdefault(person, game.began)


# Standings.


@dataclass
class Career:
    played: int = 0
    wins: int = 0
    rounds: int = 0
    points: int = 0
    ahead: Counter[int] = field(default_factory=Counter)
    """How often they finished ahead of each other person."""
    level: Counter[int] = field(default_factory=Counter)
    history: list[tuple[int | None, int] | None] = field(default_factory=list)
    """Their rating and wins at each of the chart's points; None before their first match."""


class Tally:
    def __init__(self, season: Season, private: bool) -> None:
        """With `private`, the tables where newcomers must knock are in it. Use it once `count` is done."""
        games = (game for game in season.games if private or game.access == "open")
        self.games = sorted(games, key=lambda game: (game.began, game.id))
        self.matches = [game for game in self.games if any(score.counts for score in game.scores)]
        self.people = People(season, self.games)
        self.doubled = {game.id: names for game in self.matches if (names := self.people.doubled(game))}
        """By game, the names that are not counted, because they were merged with an opponent's."""
        self.names = [names[0] for names in self.people.names_by_person]
        self.careers = [Career() for _ in self.names]
        self.records, self._ratings = Records(), Ratings()
        self.charted: list[int] = []
        """How many matches had been played at each of the chart's points."""
        self.ratings_after: dict[int, dict[int, float | None]] = {}
        """By game, then by person."""

    async def count(self) -> None:
        total = len(self.matches)
        charted = {-(-total * point // CHART_POINTS) for point in range(1, CHART_POINTS + 1)}
        for number, game in enumerate(self.matches, 1):
            self._add(game)
            if number in charted:
                self.charted.append(number)
                for person, career in enumerate(self.careers):
                    career.history.append((self.rating(person), career.wins) if career.played else None)
            if number % _GAMES_AT_ONCE == 0:
                await asyncio.sleep(0)

    def rating(self, person: int) -> int | None:
        exact = self._ratings.of(person)
        return None if exact is None else round(exact)

    def standings(self) -> list[tuple[int, int]]:
        """Places and people: by rating, and then by wins. Those with no rating come last."""
        merits = {
            person: (self.rating(person) is not None, self.rating(person) or 0, career.wins)
            for person, career in enumerate(self.careers)
            if career.played
        }
        order = sorted(merits.values(), reverse=True)
        places: dict[object, int] = {}
        for place, merit in enumerate(order, 1):
            places.setdefault(merit, place)
        return sorted((places[merit], person) for person, merit in merits.items())

    def _add(self, game: Game) -> None:
        counted = (it for it in game.scores if it.counts and it.name not in self.doubled.get(game.id, ()))
        scores: dict[int, Score] = {self.people.person_of[it.name]: it for it in counted}
        finishers = [Finisher(person, it.place or 0, it.rounds) for person, it in scores.items()]
        self._ratings.rate(finishers, game.rounds)
        self.ratings_after[game.id] = {person: self._ratings.of(person) for person in scores}
        self.records.note(game, scores)
        places = [it.place for it in finishers]
        for person, place, rounds in finishers:
            career = self.careers[person]
            career.played += 1
            career.wins += place == 1
            career.rounds += rounds
            career.points += scores[person].points
            career.ahead.update([other for other, theirs, _ in finishers if place < theirs])
            if places.count(place) > 1:
                career.level.update(
                    it.person for it in finishers if it.place == place and it.person != person
                )
