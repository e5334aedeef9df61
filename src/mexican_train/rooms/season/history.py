"""Adds past results to a season, from a spreadsheet or from paper, without adding any game twice.

Such a game has no id to go by, so it is known by its date, its people and their totals.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from typing import Literal, NamedTuple

from ..identity import digest_of
from ..names import loosely, spelling
from .people import People
from .state import Game, Score, Season, check_limits, moment_in

Outcome = Literal["new", "known", "corrected"]


class PaperGame(NamedTuple):
    day: date
    scores: tuple[Score, ...]
    rounds: int
    rounds_assumed: bool = False


class Change(NamedTuple):
    paper: PaperGame
    outcome: Outcome
    before: Game | None
    after: Game
    shares_day: bool
    """It is new, on a date for which the season has some other game."""


def ranked(scores: Sequence[Score]) -> list[Score]:
    """By points a round, so that leaving early wins nothing."""
    averages = [it.total / it.rounds if it.rounds else None for it in scores]
    order = sorted(it for it in averages if it is not None)
    return [
        score._replace(place=None if average is None else bisect_left(order, average) + 1)
        for score, average in zip(scores, averages, strict=True)
    ]


def day_of(game: Game) -> date:
    return datetime.fromtimestamp(game.began, UTC).date()


class History:
    def __init__(self, season: Season) -> None:
        self._season = season
        person_of = People(season, season.games).person_of
        self._by_spelling = {spelling(name): person for name, person in person_of.items()}
        self._by_loose_name = {loosely(name): person for name, person in person_of.items()}
        self._people: dict[str, int | str] = {}
        self._games_on: dict[date, list[Game]] = defaultdict(list)
        for game in season.games:
            # A game played here has its date in the time zone of whoever wrote the file.
            for days in (0,) if game.kind == "paper" else (-1, 0, 1):
                self._games_on[day_of(game) + timedelta(days)].append(game)
        self._totals_of = {game.id: self._totals(game.scores) for game in season.games}

    def with_spreadsheet(self, papers: Sequence[PaperGame]) -> tuple[Season, list[Change]]:
        """A game that agrees with most of one already here is that game. On paper, the new figures win."""
        twins = self._twins(papers, exactly=True)
        twins = self._twins(papers, exactly=False, found=twins)
        return self._with(papers, twins, batch=self._season.next_id)

    def with_game(self, paper: PaperGame) -> tuple[Season, list[Change]]:
        return self._with([paper], self._twins([paper], exactly=True), batch=None)

    def newcomers(self, changes: Iterable[Change]) -> list[str]:
        scores = (score for it in changes if it.outcome != "known" for score in it.paper.scores)
        names = dict.fromkeys(score.name for score in scores if score.holder == "person")
        return sorted(
            {loosely(it): it for it in reversed(names) if isinstance(self._person(it), str)}.values()
        )

    def _with(
        self, papers: Sequence[PaperGame], twins: dict[int, Game], batch: int | None
    ) -> tuple[Season, list[Change]]:
        season, changes = self._season, []
        games, next_id = {game.id: game for game in season.games}, season.next_id
        for index, paper in enumerate(papers):
            if twin := twins.get(index):
                game = self._corrected(twin, paper)
            else:
                game, next_id = self._new_game(next_id, paper, batch), next_id + 1
            games[game.id] = game
            outcome: Outcome = "known" if game is twin else "corrected" if twin else "new"
            shares_day = not twin and any(day_of(it) == paper.day for it in self._games_on[paper.day])
            changes.append(Change(paper, outcome, twin, game, shares_day))
        if all(it.outcome == "known" for it in changes):
            return season, changes
        check_limits([*games.values()])
        return replace(season, games=tuple(games.values()), next_id=next_id), changes

    def _twins(
        self, papers: Sequence[PaperGame], exactly: bool, found: dict[int, Game] | None = None
    ) -> dict[int, Game]:
        """By a paper's index, the game that it is. No game is taken for two papers."""
        twins = dict(found or {})
        taken = {game.id for game in twins.values()}
        for index, paper in enumerate(papers):
            totals = self._totals(paper.scores)
            free = [] if index in twins else [it for it in self._games_on[paper.day] if it.id not in taken]
            if exactly:
                alike = [game for game in free if self._totals_of[game.id] == totals]
            else:
                alike = [game for game in free if self._mostly_agree(game, totals)]
            if alike:
                twins[index] = max(alike, key=lambda game: len(self._totals_of[game.id] & totals))
                taken.add(twins[index].id)
        return twins

    def _mostly_agree(self, game: Game, totals: set[tuple[int | str, int]]) -> bool:
        own = self._totals_of[game.id]
        # Only a paper game can gain people, so any other must hold most of the file's.
        size = min(len(own), len(totals)) if game.kind == "paper" else len(totals)
        return len(own & totals) > size / 2

    def _corrected(self, game: Game, paper: PaperGame) -> Game:
        """People whom the paper lacks stay. A game that was played here is never changed by a file."""
        if game.kind != "paper":
            return game
        scores = list(game.scores)
        seats = {self._person(it.name): seat for seat, it in enumerate(scores)}
        seats_by_name = {spelling(it.name): seat for seat, it in enumerate(scores)}
        for new in paper.scores:
            seat = seats_by_name.get(spelling(new.name), seats.get(self._person(new.name)))
            old = None if seat is None else scores[seat]
            if paper.rounds_assumed:
                new = new._replace(rounds=old.rounds if old else game.rounds)
            if seat is None or old is None:
                scores.append(new)
            elif (old.total, old.rounds) != (new.total, new.rounds):
                scores[seat] = new._replace(name=old.name)
        if tuple(scores) == game.scores:
            return game
        rounds = max(1 if paper.rounds_assumed else paper.rounds, *(it.rounds for it in scores))
        return replace(game, scores=tuple(ranked(scores)), rounds=rounds, version=game.version + 1)

    def _new_game(self, game_id: int, paper: PaperGame, batch: int | None) -> Game:
        began = moment_in(paper.day)
        lasting_id = digest_of([self._season.identity.id, game_id, began, paper.scores])
        game = Game(game_id, "paper", None, began, finished=True, rounds=paper.rounds, scores=paper.scores)
        return replace(game, lasting_id=lasting_id, batch=batch)

    def _totals(self, scores: Iterable[Score]) -> set[tuple[int | str, int]]:
        return {(self._person(it.name), it.total) for it in scores}

    def _person(self, name: str) -> int | str:
        """Their number in the season, or for a stranger their name."""
        if name not in self._people:
            loose = self._by_loose_name.get(loosely(name), spelling(name))
            self._people[name] = self._by_spelling.get(spelling(name), loose)
        return self._people[name]
