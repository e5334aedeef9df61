"""The state of a season. Its field names are stored, so renaming one takes a migration."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time
from typing import Literal, NamedTuple

from ..errors import Conflict
from ..identity import Identity, key_of
from ..names import loosely

MAX_GAMES = 3000
MAX_PEOPLE = 1000
MAX_SEATS = 200
"""In one game, which may be a club's whole night."""
MAX_RESULTS = 50_000
"""The seats of all its games together. A season with many more would not fit in an exported file."""
MAX_ROUNDS = 1000
NAME_LENGTH = 40

GameKind = Literal["table", "pad", "night", "paper"]
"""A `paper` game was typed in or read from a spreadsheet, so its result is all that there is of it."""
Order = Literal["average", "total", "wins", "rating"]
Holder = Literal["person", "bot", "several"]
"""Who played a seat. It is `several` if nobody held it for long enough to call its total their own."""
Access = Literal["open", "private", "shut"]
"""For a table where newcomers knock: `private` if one of its players added it, or else `shut` (hidden)."""


class Score(NamedTuple):
    """One seat in one game. Until the game is over, it is only a name."""

    name: str
    holder: Holder = "person"
    place: int | None = None
    total: int = 0
    rounds: int = 0
    """Rounds really played, as are the figures below. Only `total` includes points for missed rounds."""
    points: int = 0
    zeros: int = 0
    worst: int = 0

    @property
    def counts(self) -> bool:
        return self.holder == "person" and self.place is not None


@dataclass(frozen=True)
class Game:
    """A game, with a copy of its result that outlasts it."""

    id: int
    kind: GameKind
    code: str | None
    """None while it is not here: it was deleted, or has not been imported."""
    began: int
    created: int = 0
    """When the store created it, which tells it from a later game that reuses its code. 0 if unknown."""
    added_by: int | None = None
    """The id of the seat whose player added it, or added the match that it is a rematch of."""
    rematch: str | None = None
    """The last rematch that was added automatically, so that it is not added again after being removed."""
    access: Access = "open"
    finished: bool = False
    rounds: int = 0
    scores: tuple[Score, ...] = ()
    stamp: str = field(default="", compare=False)
    """A hash of the saved game from which the result was copied."""
    lasting_id: str = ""
    """The game's own `Identity.id`, by which it is found when a file brings it."""
    version: int = field(default=0, compare=False)
    """The game's, when the result was copied."""
    title: str = ""
    batch: int | None = None
    """Games from one spreadsheet share it, so that they can be removed together."""

    def rounds_in_total(self, score: Score) -> int:
        """A total covers every round, played or not. Only on paper may it leave missed rounds out."""
        return score.rounds if self.kind == "paper" and score.points == score.total else self.rounds


@dataclass(frozen=True)
class Season:
    name: str
    keys: tuple[str, ...]
    """The keys of the keeper's links."""
    games: tuple[Game, ...] = ()
    merges: tuple[tuple[str, str], ...] = ()
    """A spelling, and the one that it was merged into."""
    apart: tuple[str, ...] = ()
    """Spellings that are not to be taken for others that differ only in accents or spaces."""
    next_id: int = 0
    version: int = 0
    identity: Identity = field(default_factory=Identity)
    order: Order = "rating"
    """What the standings go by. Seasons saved without it went by rating."""
    attendance: int = 0
    """How many matches someone must have played to have a place."""

    def knows(self, key: str | None) -> bool:
        """Whether the key belongs to the keeper's link or to a reader's."""
        return any(key in (keeper, key_of(reader_token(keeper))) for keeper in self.keys)

    def game_at(self, code: str) -> Game | None:
        return next((game for game in self.games if game.code == code), None)

    def without(self, game_id: int, whole_batch: bool = False) -> "Season":
        batch = next((game.batch for game in self.games if game.id == game_id and whole_batch), None)
        games = tuple(it for it in self.games if it.id != game_id and (batch is None or it.batch != batch))
        return self if len(games) == len(self.games) else replace(self, games=games)

    def ranked_by(self, ranking: tuple[Order, int], replaces: tuple[Order, int] | None) -> "Season":
        """Each is an order and an attendance."""
        if replaces is not None and (self.order, self.attendance) not in (ranking, replaces):
            raise Conflict("ranking_changed", order=self.order, attendance=self.attendance)
        return replace(self, order=ranking[0], attendance=ranking[1])

    def renamed(self, name: str, replaces: str | None) -> "Season":
        if replaces is not None and self.name not in (name, replaces):
            raise Conflict("season_renamed", name=self.name)
        return replace(self, name=name)


def reader_token(keeper_key: str) -> str:
    """A read-only link that shows private tables too. It is derived from the keeper's, not stored."""
    return key_of(f"reader {keeper_key}")[:32]


def check_limits(games: Sequence[Game]) -> None:
    names = {score.name for game in games for score in game.scores if score.holder == "person"}
    results = sum(len(game.scores) for game in games)
    if any(len(game.scores) > MAX_SEATS for game in games):
        raise Conflict("game_too_large", most=MAX_SEATS)
    if len(games) > MAX_GAMES or results > MAX_RESULTS or len({*map(loosely, names)}) > MAX_PEOPLE:
        raise Conflict("season_full", games=MAX_GAMES, people=MAX_PEOPLE, results=MAX_RESULTS)


def moment_in(day: date) -> int:
    """For a game's `began`. At 10:30 UTC the date is the same from Hawaii to Auckland."""
    return int(datetime.combine(day, time(10, 30, tzinfo=UTC)).timestamp())
