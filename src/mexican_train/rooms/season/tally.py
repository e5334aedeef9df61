"""What a season's games add up to. It is always worked out afresh, from the first game on."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field

from .people import People
from .rating import Finisher, Ratings
from .records import Records
from .state import Game, Score, Season

CHART_POINTS = 60
_GAMES_AT_ONCE = 25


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
        """By game, the names whose results wait for the keeper, as nobody can play against themselves."""
        self.names = [names[0] for names in self.people.written]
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
