"""A game in a few words, for lists."""

from collections.abc import Set
from functools import lru_cache
from typing import Literal

from typing_extensions import TypedDict

from .directory import GameDirectory
from .pad import result
from .pad.room import PadRoom, read_pad
from .pad.state import Pad
from .season.room import SeasonRoom, has_link, read_season
from .season.state import Season
from .services import Saved, Store
from .standings import standings
from .table import history, saving
from .table.room import TableRoom
from .table.seat_views import ClaimView, PlayerView, claim_views, title_view
from .table.state import Table

AnyGame = Pad | Table | Season


class Person(TypedDict):
    id: int
    name: str
    bot: bool


class Summary(TypedDict):
    code: str
    kind: Literal["table", "pad", "season", "damaged"]
    name: str | None
    """A season's."""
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
    """One is playing for the seat whose turn it is."""
    held: list[int]
    """The seats of the tokens that were sent."""
    claims: list[ClaimView]
    rematch: str | None
    rematch_of: str | None


def read_game(saved: Saved) -> AnyGame | None:
    """Without a table's rounds, and without waking its bots. None if it is damaged."""
    try:
        if saved.kind == SeasonRoom.kind:
            return read_season(saved.state)
        return read_pad(saved.state) if saved.kind == PadRoom.kind else saving.without_rounds(saved.state)
    except ValueError:
        return None


def has_place(game: AnyGame, keys: Set[str]) -> bool:
    if isinstance(game, Season):
        return any(has_link(game, key) for key in keys)
    if isinstance(game, Pad):
        return not keys.isdisjoint(game.keys)
    return any(person.key in keys for people in (game.seats, game.guests) for person in people)


def summarise(
    saved: Saved, game: AnyGame | None, games: GameDirectory, keys: Set[str] = frozenset()
) -> Summary:
    summary: Summary = {
        "code": saved.code,
        "kind": "damaged",
        "name": None,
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
    if isinstance(game, Pad):
        return _of_pad(summary, game)
    return _of_table(summary, saved, game, games, keys) if game else summary


def _of_pad(summary: Summary, pad: Pad) -> Summary:
    return {
        **summary,
        "kind": "pad",
        "players": [Person(id=seat, name=name, bot=False) for seat, name in enumerate(pad.names)],
        "started": True,
        "finished": pad.finished,
        "rounds_played": len(pad.counted) + len(pad.skipped),
        "rounds": pad.rules.round_count,
        "totals": result.totals(pad),
        "ranks": result.ranks(pad) if pad.counted else (),
        "winners": result.winners(pad),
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
