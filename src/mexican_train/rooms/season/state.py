"""All that a season is."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from ..errors import Conflict
from ..identity import Identity

MOST_GAMES = 3000
MOST_PEOPLE = 200
NAME_LENGTH = 40

Holder = Literal["person", "bot", "several"]
"""Who played a seat. It is `several` if nobody held it for long enough to call its total their own."""
Access = Literal["open", "private", "shut"]
"""Where newcomers must knock, a table is `private` if one of its players added it, and else `shut`."""


class Score(NamedTuple):
    """One seat in one game. Until the game is over, it is only a name."""

    name: str
    holder: Holder = "person"
    place: int | None = None
    total: int = 0
    rounds: int = 0
    """Those really played. So are the rest: `total` alone holds what a missed round was counted as."""
    points: int = 0
    zeros: int = 0
    worst: int = 0

    @property
    def counts(self) -> bool:
        return self.holder == "person" and self.place is not None


@dataclass(frozen=True)
class Game:
    """A table or a pad, with a copy of its result that outlasts it."""

    id: int
    kind: Literal["table", "pad"]
    code: str | None
    """None while it is not here: it was deleted, or has not been imported."""
    began: int
    created: int = 0
    """The store's own time for it, which tells it from a later game with the same code. 0 if unknown."""
    added_by: int | None = None
    """The id of the seat whose player added it, or added the match that it is a rematch of."""
    rematch: str | None = None
    """The last rematch that was taken in, so that it does not come back once it is taken out."""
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


@dataclass(frozen=True)
class Season:
    name: str
    keys: tuple[str, ...]
    """Of the keeper's links."""
    games: tuple[Game, ...] = ()
    merges: tuple[tuple[str, str], ...] = ()
    """A spelling, and the one that it was merged into."""
    apart: tuple[str, ...] = ()
    """Spellings that are not to be taken for others that differ only in accents or spaces."""
    next_id: int = 0
    version: int = 0
    identity: Identity = field(default_factory=Identity)

    def game_at(self, code: str) -> Game | None:
        return next((game for game in self.games if game.code == code), None)

    def without(self, game_id: int) -> "Season":
        games = tuple(game for game in self.games if game.id != game_id)
        return self if len(games) == len(self.games) else replace(self, games=games)

    def renamed(self, name: str, replaces: str | None) -> "Season":
        if replaces is not None and self.name not in (name, replaces):
            raise Conflict("season_renamed", name=self.name)
        return replace(self, name=name)
