"""A season as its page sees it, and as CSV."""

import asyncio
from collections.abc import Sequence
from datetime import UTC, datetime, tzinfo
from functools import cache
from typing import Any

from typing_extensions import TypedDict

from ...game.errors import Phrase
from ...words import words_for
from ..errors import PhraseView
from ..spreadsheet import as_text, csv_file
from .history import Change, Outcome
from .standings import RecordView, Standing, Tally
from .state import MAX_GAMES, Access, Game, GameKind, Holder, Order, Score, Season, reader_token

STANDINGS_COLUMNS = ("place", "player", "rating", "matches", "wins", "rounds_played", "points")
RESULTS_COLUMNS = ("match", "date", "player", "place", "total", "rounds_played", "rating", "notes")
_ROWS_AT_ONCE = 1000
ALL_MEETINGS_UP_TO = 50
"""In a season of more people, a view has one person's head-to-head: everyone's would be megabytes."""


class Meetings(TypedDict):
    name: str
    ahead: int
    behind: int
    level: int


class SeasonPerson(TypedDict):
    name: str
    spellings: list[str]
    """The other ways in which their name was written."""
    place: int | None
    """None if they have played fewer matches than the season's `attendance`."""
    figure: float | None
    """What the season's `order` goes by."""
    rating: int | None
    played: int
    wins: int
    rounds: int
    points: int
    total: int
    average: float
    ratings: list[int | None]
    """This and `wins_so_far` have a value for each of the season's `moments`."""
    wins_so_far: list[int | None]
    against: list[Meetings]
    """In a large season, empty for all but the person who was asked for, or else the first."""


class Moment(TypedDict):
    matches: int
    began: int


class SeasonScore(TypedDict):
    name: str
    holder: Holder
    place: int | None
    total: int


class SeasonGame(TypedDict):
    id: int
    kind: GameKind
    title: str
    batch: int | None
    """Shared by the games that came from one spreadsheet."""
    code: str | None
    """None if it was deleted, or if newcomers must knock there."""
    deleted: bool
    awaited: bool
    """Its result came with an imported season, but the game itself has not been imported."""
    access: Access
    began: int
    finished: bool
    rounds: int
    scores: list[SeasonScore]


class DoubledName(TypedDict):
    name: str
    person: str
    began: int


class SeasonView(TypedDict):
    code: str
    name: str
    version: int
    keeper: bool
    reader_token: str | None
    left_out: bool
    """Some tables are private, and nothing of them is in this view."""
    full: bool
    count: int
    matches: int
    """Those of the `count` games that count."""
    order: Order
    attendance: int
    people: list[SeasonPerson]
    roster: list[str]
    """Everyone's name, the latest to play first, with those whose first game is not over."""
    doubled: list[DoubledName]
    """Merged names that have since met in a game, where the result under `name` is not counted."""
    moments: list[Moment]
    records: list[RecordView]
    games: list[SeasonGame]


class ReadScore(SeasonScore):
    rounds: int
    was: int | None
    """The total that the season had under this name, if the game is corrected."""


class ReadGame(TypedDict):
    date: str
    outcome: Outcome
    shares_day: bool
    """It is new, on a date for which the season has some other game."""
    rounds: int
    scores: list[ReadScore]


class AddedResults(TypedDict):
    version: int
    added: int
    """This, `corrected` and `known` count games."""
    corrected: int
    known: int
    newcomers: list[str]
    rounds_assumed: bool
    """Some new games do not say how many rounds they had."""
    left_out: list[PhraseView]
    """The sheets, rows and columns that were not read."""
    games: list[ReadGame]


def season_view(
    code: str, season: Season, tally: Tally, key: str | None, shown: slice, against: str
) -> SeasonView:
    """`shown` picks from the games, the latest first."""
    keeper, standings = key in season.keys, tally.standings()
    chosen = next((it for it in standings if tally.names[it.person] == against), None)
    compared = standings if len(standings) <= ALL_MEETINGS_UP_TO else [chosen or standings[0]]
    meetings = {it.person: _meetings(tally, it.person, standings) for it in compared}
    return {
        "code": code,
        "name": season.name,
        "version": season.version,
        "keeper": keeper,
        "reader_token": reader_token(key) if key and keeper else None,
        "left_out": not season.knows(key) and any(game.access == "private" for game in season.games),
        "full": len(season.games) >= MAX_GAMES,
        "count": len(tally.games),
        "matches": len(tally.matches),
        "order": tally.order,
        "attendance": tally.attendance,
        "people": [_person(tally, it, meetings.get(it.person, [])) for it in standings],
        "roster": tally.roster(),
        "doubled": [
            {"name": name, "person": tally.names[tally.people.person_of[name]], "began": game.began}
            for game in tally.matches
            for name in tally.doubled.get(game.id, ())
        ],
        "moments": [{"matches": count, "began": tally.matches[count - 1].began} for count in tally.charted],
        "records": tally.records.view(tally.names),
        "games": [*map(_game, tally.games[::-1][shown])],
    }


def _meetings(tally: Tally, person: int, standings: list[Standing]) -> list[Meetings]:
    ahead, behind, level = tally.meetings(person)
    return [
        {"name": tally.names[other], "ahead": ahead[other], "behind": behind[other], "level": level[other]}
        for _, other, _ in standings
        if ahead[other] or behind[other] or level[other]
    ]


def _person(tally: Tally, standing: Standing, against: list[Meetings]) -> SeasonPerson:
    place, person, figure = standing
    career = tally.careers[person]
    return {
        "name": tally.names[person],
        "spellings": tally.people.names_by_person[person][1:],
        "place": place,
        "figure": figure,
        "rating": tally.rating(person),
        "played": career.played,
        "wins": career.wins,
        "rounds": career.rounds,
        "points": career.points,
        "total": career.total,
        "average": career.average,
        "ratings": [then[0] if then else None for then in career.history],
        "wins_so_far": [then[1] if then else None for then in career.history],
        "against": against,
    }


def _game(game: Game) -> SeasonGame:
    absent = game.code is None and game.kind != "paper"
    return {
        "id": game.id,
        "kind": game.kind,
        "title": game.title,
        "batch": game.batch,
        "code": game.code if game.access == "open" else None,
        "deleted": absent,
        "awaited": absent and not game.created,
        "access": game.access,
        "began": game.began,
        "finished": game.finished,
        "rounds": game.rounds,
        "scores": [*map(_score, game.scores)],
    }


def _score(score: Score) -> SeasonScore:
    return {"name": score.name, "holder": score.holder, "place": score.place, "total": score.total}


def added_results(
    version: int, changes: Sequence[Change], newcomers: list[str], left_out: Sequence[Phrase]
) -> AddedResults:
    outcomes = [it.outcome for it in changes]
    return {
        "version": version,
        "added": outcomes.count("new"),
        "corrected": outcomes.count("corrected"),
        "known": outcomes.count("known"),
        "newcomers": newcomers,
        "rounds_assumed": any(it.paper.rounds_assumed for it in changes if it.outcome == "new"),
        "left_out": [*left_out],
        "games": [*map(_read_game, changes)],
    }


def _read_game(change: Change) -> ReadGame:
    before = change.before.scores if change.before and change.outcome == "corrected" else ()
    was = {it.name: it.total for it in before}
    return {
        "date": change.paper.day.isoformat(),
        "outcome": change.outcome,
        "shares_day": change.shares_day,
        "rounds": change.after.rounds,
        "scores": [
            {**_score(it), "rounds": it.rounds, "was": was.get(it.name)} for it in change.after.scores
        ],
    }


# CSV. Every number is whole, so that no spreadsheet has to guess at a decimal mark.


def standings_csv(tally: Tally, locale: str) -> bytes:
    words = words_for(locale)
    columns: tuple[str, ...] = STANDINGS_COLUMNS
    if tally.order == "total":
        columns += ("total",)
    elif tally.order == "average" and any(
        (it.total, it.rounds_in_total) != (it.points, it.rounds) for it in tally.careers
    ):
        columns += ("total", "rounds_in_total")
    rows: list[list[Any]] = [[words(f"csv.{column}") for column in columns]]
    for place, person, _ in tally.standings():
        it, name = tally.careers[person], as_text(tally.names[person])
        row = [place, name, tally.rating(person), it.played, it.wins, it.rounds, it.points]
        row += [it.total, it.rounds_in_total]
        rows.append(row[: len(columns)])
    return csv_file(rows, locale)


async def results_csv(tally: Tally, locale: str, zone: tzinfo) -> bytes:
    """A row for each seat of each match."""
    words, text = words_for(locale), cache(as_text)
    notes = {"person": "", "bot": words("season.seat.bot"), "several": words("season.seat.several")}
    columns: tuple[str, ...] = RESULTS_COLUMNS
    # Otherwise the most rounds that anyone played tell a game's length.
    if any(all(it.rounds < game.rounds for it in game.scores) for game in tally.matches):
        columns += ("rounds_in_total",)
    rows: list[list[Any]] = [[words(f"csv.{column}") for column in columns]]
    for number, game in enumerate(tally.matches, 1):
        date = datetime.fromtimestamp(game.began, UTC if game.kind == "paper" else zone).date().isoformat()
        for it in game.scores:
            known = it.holder == "person" and it.name not in tally.doubled.get(game.id, ())
            person = tally.people.person_of[it.name] if known else None
            name = text(it.name if person is None else tally.names[person])
            exact = None if person is None else tally.ratings_after[game.id].get(person)
            rating = None if exact is None else round(exact)
            played = "" if it.points == it.total else words("csv.points_played", points=it.points)
            note = notes[it.holder] or played
            row = [number, date, name, it.place, it.total, it.rounds, rating, note, game.rounds_in_total(it)]
            rows.append(row[: len(columns)])
            if len(rows) % _ROWS_AT_ONCE == 0:
                await asyncio.sleep(0)
    return csv_file(rows, locale)
