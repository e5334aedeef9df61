"""A season as its page is told it."""

from typing import Literal

from typing_extensions import TypedDict

from .records import RecordView
from .room import has_link, reader_token
from .state import MOST_GAMES, Access, Game, Holder, Season
from .tally import Tally


class Meetings(TypedDict):
    name: str
    ahead: int
    behind: int
    level: int


class SeasonPerson(TypedDict):
    name: str
    spellings: list[str]
    """The other ways in which their name was written."""
    place: int
    rating: int | None
    played: int
    wins: int
    rounds: int
    points: int
    ratings: list[int | None]
    """This and `wins_so_far` have a value for each of the season's `moments`."""
    wins_so_far: list[int | None]
    against: list[Meetings]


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
    kind: Literal["table", "pad"]
    code: str | None
    """None if it was deleted, or if newcomers must knock there."""
    deleted: bool
    awaited: bool
    """It came with an imported season, and no file has brought the game itself."""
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
    people: list[SeasonPerson]
    doubled: list[DoubledName]
    """Merged names that have since met in a game, where the result under `name` is not counted."""
    moments: list[Moment]
    records: list[RecordView]
    games: list[SeasonGame]


def season_view(code: str, season: Season, tally: Tally, key: str | None, shown: slice) -> SeasonView:
    """`shown` picks from the games, the latest first."""
    keeper, standings = key in season.keys, tally.standings()
    return {
        "code": code,
        "name": season.name,
        "version": season.version,
        "keeper": keeper,
        "reader_token": reader_token(key) if key and keeper else None,
        "left_out": not has_link(season, key) and any(game.access == "private" for game in season.games),
        "full": len(season.games) >= MOST_GAMES,
        "count": len(tally.games),
        "matches": len(tally.matches),
        "people": [_person(tally, person, place, standings) for place, person in standings],
        "doubled": [
            {"name": name, "person": tally.names[tally.people.person_of[name]], "began": game.began}
            for game in tally.matches
            for name in tally.doubled.get(game.id, ())
        ],
        "moments": [{"matches": count, "began": tally.matches[count - 1].began} for count in tally.charted],
        "records": tally.records.view(tally.names),
        "games": [*map(_game, tally.games[::-1][shown])],
    }


def _person(tally: Tally, person: int, place: int, standings: list[tuple[int, int]]) -> SeasonPerson:
    career, against = tally.careers[person], list[Meetings]()
    for _, other in standings:
        ahead, behind, level = career.ahead[other], tally.careers[other].ahead[person], career.level[other]
        if ahead or behind or level:
            against.append({"name": tally.names[other], "ahead": ahead, "behind": behind, "level": level})
    return {
        "name": tally.names[person],
        "spellings": tally.people.written[person][1:],
        "place": place,
        "rating": tally.rating(person),
        "played": career.played,
        "wins": career.wins,
        "rounds": career.rounds,
        "points": career.points,
        "ratings": [then[0] if then else None for then in career.history],
        "wins_so_far": [then[1] if then else None for then in career.history],
        "against": against,
    }


def _game(game: Game) -> SeasonGame:
    return {
        "id": game.id,
        "kind": game.kind,
        "code": game.code if game.access == "open" else None,
        "deleted": game.code is None,
        "awaited": game.code is None and not game.created,
        "access": game.access,
        "began": game.began,
        "finished": game.finished,
        "rounds": game.rounds,
        "scores": [
            {"name": it.name, "holder": it.holder, "place": it.place, "total": it.total} for it in game.scores
        ],
    }
