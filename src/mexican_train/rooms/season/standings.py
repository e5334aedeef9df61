"""What a season's games add up to: ratings, records and standings, always computed from the first game on.

Ratings use openskill's Bradley-Terry model. docs/algorithms.md says why they are fair.
"""

import asyncio
import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self, get_args

from typing_extensions import TypedDict

from ...game.rules import MAX_PLAYERS
from ..names import loosely
from .people import People
from .state import Game, Order, Score, Season

if TYPE_CHECKING:
    from openskill.models import BradleyTerryFull, BradleyTerryFullRating

START = 1000
START_SIGMA = 100
"""The standard deviation of a newcomer's true rating."""
LUCK = 720
"""The model's `beta` for one round. Over a match, luck averages out by the root of the number of rounds."""
DRIFT = 1.4
"""Its `tau` for one round: how much a player's true rating may change."""

RecordKind = Literal["streak", "best_match", "widest_win", "most_zeros", "worst_round"]
LEAST_ROUNDS = 4
"""For the best match. In a shorter one, a lucky round would set a record that no full match could beat."""
CHART_POINTS = 60
_SEATS_AT_ONCE = 250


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
        places = [it.place for it in finishers]
        if len(finishers) > MAX_PLAYERS:
            after = _against_the_field(before, places, model.beta)
        else:
            teams = model.rate(_Uncopied([it] for it in ratings), ranks=[*map(float, places)])
            after = [(it.mu, it.sigma) for (it,) in teams]
        # The model takes a match for separate duels, but one player's luck is the same in all of theirs:
        # against n - 1 others, they tell as much as 2(n - 1)/n duels would.
        worth = 2 / len(finishers)
        for each, rating, old, new in zip(finishers, ratings, before, after, strict=True):
            share = worth * each.rounds / rounds
            rating.mu, rating.sigma = (was + share * (now - was) for was, now in zip(old, new, strict=True))


def _against_the_field(
    ratings: Sequence[tuple[float, float]], places: Sequence[int], beta: float
) -> list[tuple[float, float]]:
    """The model's new `mu` and `sigma`, with each opponent taken for the average of the others.

    A night of 200 people is 39,800 duels, which the model would work out one by one.
    """
    others, in_order, after = len(ratings) - 1, sorted(places), []
    all_mu, all_variance = sum(mu for mu, _ in ratings), sum(sigma**2 for _, sigma in ratings)
    for (mu, sigma), place in zip(ratings, places, strict=True):
        spread = math.sqrt(sigma**2 + (all_variance - sigma**2) / others + 2 * beta**2)
        chance = 1 / (1 + math.exp(((all_mu - mu) / others - mu) / spread))
        lost = (bisect_left(in_order, place) + bisect_right(in_order, place) - 1) / 2  # A tie is half a loss.
        step = sigma**2 / spread * (others - lost - others * chance)
        # To first order, since the root that the model takes has no value after so many duels.
        narrowing = others * (sigma / spread) ** 2 * chance * (1 - chance) / 2
        after.append((mu + step, sigma * (1 - narrowing)))
    return after


class _Uncopied(list[Any]):
    """The model would spend most of its time on a deep copy of the teams, which nothing here needs."""

    def __deepcopy__(self, memo: object) -> Self:
        return self


@cache
def _model(rounds: int) -> "BradleyTerryFull":
    from openskill.models import BradleyTerryFull

    root = math.sqrt(rounds)
    # The stock `gamma` slows the fall of `sigma` by an amount that depends on `beta`.
    return BradleyTerryFull(START, START_SIGMA, beta=LUCK / root, tau=DRIFT * root, gamma=lambda *_: 1.0)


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
                self._consider("streak", streak, person, game)
            if streak:
                others = [it.total for it in game.scores if it is not score and it.place is not None]
                if (margin := min(others, default=0) - score.total) > 0:
                    self._consider("widest_win", margin, person, game)
            if score.rounds >= LEAST_ROUNDS:
                self._consider("best_match", -score.points / score.rounds, person, game)
            if score.zeros:
                self._consider("most_zeros", score.zeros, person, game)
            if score.worst:
                self._consider("worst_round", score.worst, person, game)

    def view(self, names: list[str]) -> list[RecordView]:
        return [
            {
                "kind": kind,
                "value": 0 - best[0] if kind == "best_match" else best[0],
                "holders": [{"name": names[person], "began": began} for person, began in best[1].items()],
            }
            for kind in get_args(RecordKind)
            if (best := self._best.get(kind))
        ]

    def _consider(self, kind: RecordKind, value: float, person: int, game: Game) -> None:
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
    total: int = 0
    """Their points as each game's result has them, with those given for missed rounds."""
    rounds_in_total: int = 0
    history: list[tuple[int | None, int] | None] = field(default_factory=list)
    """Their rating and wins at each of the chart's points; None before their first match."""

    @property
    def average(self) -> float:
        """Of `total`, so that coming late wins nothing. It is rounded, so two that look equal are equal."""
        rounds = max(self.rounds_in_total, 1)
        # As in a spreadsheet, halves go away from zero. `round` would send half of them the other way.
        hundredths = (200 * abs(self.total) + rounds) // (2 * rounds)
        return (hundredths if self.total > 0 else -hundredths) / 100


class Standing(NamedTuple):
    place: int | None
    """None if they have played too few matches."""
    person: int
    figure: float | None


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
        self.order: Order = season.order
        self.attendance = season.attendance
        self._places: list[dict[int, int]] = []
        """For each match, by person."""

    async def count(self) -> None:
        total, seats = len(self.matches), 0
        charted = {-(-total * point // CHART_POINTS) for point in range(1, CHART_POINTS + 1)}
        for number, game in enumerate(self.matches, 1):
            self._add(game)
            if number in charted:
                self.charted.append(number)
                for person, career in enumerate(self.careers):
                    career.history.append((self.rating(person), career.wins) if career.played else None)
            if (seats := seats + len(game.scores)) >= _SEATS_AT_ONCE:
                seats = 0
                await asyncio.sleep(0)

    def rating(self, person: int) -> int | None:
        exact = self._ratings.of(person)
        return None if exact is None else round(exact)

    def figure(self, person: int) -> float | None:
        """What the standings go by."""
        career = self.careers[person]
        figures = {"average": career.average, "total": career.total, "wins": career.wins}
        return self.rating(person) if self.order == "rating" else figures[self.order]

    def standings(self) -> list[Standing]:
        """Equal figures share a place. Those who have played too few matches follow, in the same order."""
        merits = {person: self._merit(person) for person, career in enumerate(self.careers) if career.played}
        places: dict[object, int] = {}
        standings = []
        people = [*merits]
        if self.order != "rating":
            people.sort(key=lambda person: -self.careers[person].played)  # Among those who share a place.
        for place, person in enumerate(sorted(people, key=merits.__getitem__), 1):
            too_few = merits[person][0]
            shared = None if too_few else places.setdefault(merits[person], place)
            standings.append(Standing(shared, person, self.figure(person)))
        return standings

    def meetings(self, person: int) -> tuple[Counter[int], Counter[int], Counter[int]]:
        """How often they finished ahead of, behind and level with each other person."""
        ahead, behind, level = Counter[int](), Counter[int](), Counter[int]()
        for places in self._places:
            if own := places.get(person):
                for other, theirs in places.items():
                    (ahead if own < theirs else behind if own > theirs else level)[other] += 1
        del level[person]
        return ahead, behind, level

    def roster(self) -> list[str]:
        """Everyone once, the latest to play first, with those whose first game is not over."""
        names = dict.fromkeys(
            score.name for game in self.games[::-1] for score in game.scores if score.holder == "person"
        )
        person_of = self.people.person_of
        known = {loosely(name): self.names[person] for name, person in person_of.items()}
        main = (
            self.names[person_of[it]] if it in person_of else known.setdefault(loosely(it), it)
            for it in names
        )
        return [*dict.fromkeys(main)]

    def _merit(self, person: int) -> tuple[float, ...]:
        """The lowest comes first. Wins decide between equal ratings, and among those who have none."""
        career, figure = self.careers[person], self.figure(person)
        too_few = career.played < self.attendance
        if self.order == "rating":
            return too_few, figure is None, -(figure or 0), -career.wins
        return too_few, -career.wins if self.order == "wins" else figure or 0

    def _add(self, game: Game) -> None:
        counted = (it for it in game.scores if it.counts and it.name not in self.doubled.get(game.id, ()))
        scores: dict[int, Score] = {self.people.person_of[it.name]: it for it in counted}
        finishers = [Finisher(person, it.place or 0, it.rounds) for person, it in scores.items()]
        self._ratings.rate(finishers, game.rounds)
        self.ratings_after[game.id] = {person: self._ratings.of(person) for person in scores}
        self.records.note(game, scores)
        self._places.append({it.person: it.place for it in finishers})
        for person, place, rounds in finishers:
            career = self.careers[person]
            career.played += 1
            career.wins += place == 1
            career.rounds += rounds
            career.points += scores[person].points
            career.total += scores[person].total
            career.rounds_in_total += game.rounds_in_total(scores[person])
