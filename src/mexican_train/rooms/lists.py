"""Lists of games: a summary of each, for a device's home page and for the server's owner."""

from collections.abc import Set
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from .club.pads import read_pads
from .club.ranking import Ranking
from .club.state import Night
from .directory import AnyGame, GameDirectory
from .pad.state import Pad
from .requests import Body, Text
from .season.state import Season
from .services import Saved, Store
from .table import history, saving
from .table.room import TableRoom
from .table.state import Table
from .table.view import ClaimView, PlayerView, claim_views, title_view
from .views import standings

MAX_TOKENS = 12
MAX_GAMES = 200


class GameTokens(Body):
    code: Text
    tokens: Annotated[list[Text], Field(max_length=MAX_TOKENS)] = []


class MyGames(Body):
    games: Annotated[list[GameTokens], Field(max_length=MAX_GAMES)] = []


class Person(TypedDict):
    id: int
    name: str
    bot: bool


class Summary(TypedDict):
    code: str
    kind: Literal["table", "pad", "season", "night", "damaged"]
    name: str | None
    """The name of a season, or the title of a pad or a club night."""
    date: str
    """The date that a pad or a club night was given, if any, as 2026-03-31."""
    updated: int
    players: list[Person]
    titles: list[list[PlayerView]]
    """At a table, whom to name for each seat: its player, and at the end those whose result it is."""
    first_rounds: int | None
    """The length that a match began with, if that has changed."""
    started: bool
    finished: bool
    rounds_played: int
    rounds: int
    totals: tuple[int, ...]
    ranks: tuple[int | None, ...]
    winners: tuple[int, ...]
    turn: int | None
    stand_in: bool
    """A stand-in is playing for the seat whose turn it is."""
    held: list[int]
    """The seats of the tokens that were sent."""
    claims: list[ClaimView]
    rematch: str | None
    rematch_of: str | None


def has_place(game: AnyGame, keys: Set[str]) -> bool:
    if isinstance(game, Table):
        return any(person.key in keys for people in (game.seats, game.guests) for person in people)
    return any(map(game.knows, keys))


def summarise(
    saved: Saved, game: AnyGame | None, games: GameDirectory, keys: Set[str] = frozenset()
) -> Summary:
    summary: Summary = {
        "code": saved.code,
        "kind": "damaged",
        "name": None,
        "date": "",
        "updated": saved.updated,
        "players": [],
        "titles": [],
        "first_rounds": None,
        "started": False,
        "finished": False,
        "rounds_played": 0,
        "rounds": 0,
        "totals": (),
        "ranks": (),
        "winners": (),
        "turn": None,
        "stand_in": False,
        "held": [],
        "claims": [],
        "rematch": None,
        "rematch_of": None,
    }
    if isinstance(game, Season):
        return {**summary, "kind": "season", "name": game.name, "started": True}
    if isinstance(game, Night):
        return _of_night(summary, game, games.services.store, keys)
    if isinstance(game, Pad):
        return _of_pad(summary, game)
    return _of_table(summary, saved, game, games, keys) if game else summary


def _of_pad(summary: Summary, pad: Pad) -> Summary:
    return {
        **summary,
        "kind": "pad",
        "name": pad.title or None,
        "date": pad.date,
        "players": [Person(id=seat, name=name, bot=False) for seat, name in enumerate(pad.names)],
        "started": True,
        "finished": pad.finished,
        "rounds_played": len(pad.counted) + len(pad.skipped),
        "rounds": pad.rules.round_count,
        "totals": pad.totals,
        "ranks": pad.ranks if pad.counted else (),
        "winners": pad.winners,
        "rematch": pad.rematch,
        "rematch_of": pad.rematch_of,
    }


def _of_night(summary: Summary, night: Night, store: Store, keys: Set[str]) -> Summary:
    """`held` is [0] for its organiser."""
    # Only a result is worth reading every pad for.
    ranking = Ranking(night, read_pads(night, store) if night.finished else {})
    ranked = ranking.standings
    return {
        **summary,
        "kind": "night",
        "name": night.title or None,
        "date": night.date,
        "players": [Person(id=index, name=it.name, bot=False) for index, it in enumerate(ranked)],
        "started": bool(night.sittings),
        "finished": night.finished,
        "totals": tuple(it.points for it in ranked),
        "ranks": tuple(it.place for it in ranked) if ranking.rounds else (),
        "winners": tuple(index for index, it in enumerate(ranked) if it.place == 1),
        "held": [] if keys.isdisjoint(night.keys) else [0],
    }


def _of_table(summary: Summary, saved: Saved, table: Table, games: GameDirectory, keys: Set[str]) -> Summary:
    room, turn = games.rooms.get(saved.code), _turn(saved, table, games.services.store)
    scores = standings(table.sheet, len(table.seats), table.rules, table.finished)
    return {
        **summary,
        "kind": "table",
        "players": [Person(id=seat.id, name=seat.name, bot=bool(seat.bot)) for seat in table.seats],
        "titles": [
            title_view(seat, len(table.sheet))
            if table.finished
            else [{"name": seat.name, "kind": history.kind_of(seat)}]
            for seat in table.seats
        ],
        "first_rounds": table.length_changes[0].was if table.length_changes else None,
        "started": table.moved_at > 0,
        "finished": table.finished,
        "rounds_played": len(table.sheet),
        "rounds": table.rules.round_count,
        "totals": scores["totals"],
        "ranks": scores["ranks"] if table.sheet else (),
        "winners": scores["winners"],
        "turn": turn,
        "stand_in": turn is not None and bool(table.seats[turn].stand_in),
        "held": [index for index, seat in enumerate(table.seats) if seat.key in keys],
        "claims": claim_views(table, room.claimed_in_use if isinstance(room, TableRoom) else ()),
        "rematch": table.rematch,
        "rematch_of": table.rematch_of,
    }


def _turn(saved: Saved, table: Table, store: Store) -> int | None:
    if table.finished or not table.moved_at:
        return None
    if table.turn_when_saved != "unknown":
        return table.turn_when_saved
    return _turn_replayed(saved.state, tuple(store.latest_rounds(saved.code, 1).items()))


@lru_cache(200)
def _turn_replayed(state: str, rounds: tuple[tuple[int, str], ...]) -> int | None:
    try:
        return saving.from_rows(state, dict(rounds)).turn
    except Exception:  # The damage is reported when the table is opened.
        return None
