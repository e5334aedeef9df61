"""Who makes a request, and the games that they may reach."""

from typing import Any

from ..directory import GameDirectory
from ..errors import NotFound, UnknownToken
from ..keys import new_token
from ..names import clean_name
from ..pad.room import PadRoom
from ..pad.state import Pad
from ..room import Room
from ..table.room import TableRoom
from ..table.state import Table


class Caller:
    """A server adds its limits for each address by overriding `find` and the two that count."""

    def __init__(self, games: GameDirectory, key: str | None) -> None:
        self.games, self.services, self.key = games, games.services, key

    def find(self, code: str) -> Room[Any]:
        """Whether or not the caller may see it."""
        return self.games.find(code)

    def room(self, code: str) -> Room[Any]:
        room = self.find(code)
        room.check_admits([self.key] if self.key else [])
        return room

    def count_new_game(self) -> None:
        """Called as a game is about to be made."""

    def count_imported(self, games: int) -> None:
        """Called as an import is about to add so many."""

    def count_knock(self) -> None:
        """Called as someone new is about to knock."""

    def outside_table(self, code: str) -> TableRoom:
        """For knocking, and for taking a request back: the caller may not have been let in."""
        room = self.find(code)
        if not isinstance(room, TableRoom):
            raise NotFound("no_such_game")
        return room

    def table(self, code: str) -> TableRoom:
        """The table, for anyone whom it admits. A token that it does not know is refused."""
        room = self.outside_table(code)
        room.check_admits([self.key] if self.key else [])
        if self._is_known_at(room):
            room.saw(self.key or "")
        return room

    def pad(self, code: str) -> PadRoom:
        room = self.room(code)
        if not isinstance(room, PadRoom):
            raise NotFound("no_such_game")
        self._is_known_at(room)
        return room

    async def new_table(self, table: Table) -> TableRoom:
        return await self.games.make(TableRoom, table, self.count_new_game)

    async def new_pad(self, pad: Pad) -> PadRoom:
        return await self.games.make(PadRoom, pad, self.count_new_game)

    def new_token(self) -> str:
        return new_token(self.services.entropy)

    @property
    def is_owner(self) -> bool:
        return self.key is not None and self.services.store.is_owner(self.key)

    def name(self, text: str) -> str:
        return clean_name(text, self.services.limits.name_length)

    def _is_known_at(self, room: Room[Any]) -> bool:
        """False for a spectator and for the owner. Any other stranger's token is refused."""
        known = self.key is not None and room.knows(self.key)
        if self.key and not known and not self.is_owner:
            raise UnknownToken("wrong_token")
        return known
