"""All the games of one store: it creates them, finds them by code, and unloads them when idle."""

import asyncio
import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from typing import Any, TypeVar

from .club.room import NightRoom
from .club.state import Night
from .errors import Busy, Conflict, Damaged, NotFound, RequestError
from .identity import Identity, digest_of, new_code, tidy_code
from .pad.room import PadRoom
from .pad.state import Pad
from .room import Room
from .season.room import SeasonRoom
from .season.state import Season
from .services import Saved, Services, Store, WholeGame
from .table import saving
from .table.room import TableRoom
from .table.state import Table

log = logging.getLogger(__name__)
AnyGame = Pad | Table | Season | Night
AnyRoom = TypeVar("AnyRoom", bound=Room[Any])

_KINDS: dict[str, type[Room[Any]]] = {room.kind: room for room in (TableRoom, PadRoom, SeasonRoom, NightRoom)}
"""A new kind of room is added here, and in api.py, lists.py and transfer/kinds.py."""
_TICKS_AT_ONCE = 100
_WOKEN_AT_ONCE = 10


def check_saved(kind: str, state: str, rounds: Mapping[int, str]) -> None:
    """Raises some `Exception` if a saved game is damaged. `rounds` are by position, earliest first."""
    if isinstance(_KINDS[kind].read(state), Table):
        saving.from_rows(state, rounds)


def read_game(saved: Saved) -> AnyGame | None:
    """Reads a game without opening its room or replaying a table's rounds. None if it is damaged."""
    try:
        game: AnyGame = _KINDS[saved.kind].read(saved.state)
    except (KeyError, ValueError):
        return None
    return game


def peek(store: Store, code: str | None) -> tuple[Saved, AnyGame] | tuple[None, None]:
    """A game as it is saved, and read. Both are None if it is missing or damaged."""
    with suppress(Damaged):
        if code and code.isascii() and (saved := store.game(code)) and (game := read_game(saved)):
            return saved, game
    return None, None


class GameDirectory:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.rooms: dict[str, Room[Any]] = {}
        self._store, self._limits = services.store, services.limits
        self._saved_games: int | None = None
        self._being_made: set[str] = set()
        self._being_replaced: set[str] = set()
        self._cannot_wake: set[str] = set()
        self.importing = asyncio.Lock()
        """Held by one import at a time, so that two cannot both bring the same game, and for `save_whole`."""

    async def make(
        self, kind: type[AnyRoom], state: Any, admit: Callable[[], None], game_id: str = ""
    ) -> AnyRoom:
        """Creates a game. `admit` runs once there is known to be space for it, and may still refuse."""
        self.check_room_for(1)
        admit()
        self._make_space()
        code = self._unused_code()
        # A new state holds the hash of a random token, so no other game anywhere has this id.
        identity = Identity(game_id or digest_of([code, repr(state)]))
        room = kind(code, replace(state, identity=identity), self.services)
        self._being_made.add(room.code)
        try:
            await room.save_new()
        finally:
            self._being_made.discard(room.code)
        if self._saved_games is not None:
            self._saved_games += 1
        return self._open(room)

    def check_room_for(self, count: int) -> None:
        if self._saved_games is None:
            self._saved_games = self._store.count()
        if count and self._saved_games + len(self._being_made) + count > self._limits.saved_games:
            raise Busy("server_full")

    async def save_whole(self, games: Sequence[WholeGame], replaced: Mapping[str, str]) -> list[str]:
        """Saves all or none, and gives their codes. A game with no code gets one.

        `replaced` has the saved state that each of the others replaces. If that has changed, it refuses.
        """
        async with AsyncExitStack() as stack:
            coded = []
            for game in games:
                if not game.saved.code:
                    self._being_made.add(code := self._unused_code())
                    stack.callback(self._being_made.discard, code)
                    game = game._replace(saved=game.saved._replace(code=code))
                coded.append(game)
            self._being_replaced.update(replaced)
            stack.callback(self._being_replaced.clear)
            for code, state in replaced.items():
                if room := self.rooms.get(code):
                    await stack.enter_async_context(room.being_replaced())
                if (saved := self._store.game(code)) is None or saved.state != state:
                    raise Conflict("changed_while_importing")
            await self._store.save_whole(coded)
        self._saved_games = None
        return [game.saved.code for game in coded]

    def find(self, code: str) -> Room[Any]:
        code = tidy_code(code)
        room = self.rooms.get(code) or self._load(code)
        room.last_used = self.services.clock.time()
        return room

    async def delete(self, code: str) -> None:
        """Works on a damaged game too."""
        code = tidy_code(code)
        if not self._store.exists(code):
            raise NotFound("no_such_game")
        try:
            room = self.find(code)
        except RequestError:
            room = None
        await (room.delete() if room else self._store.delete(code))
        self.rooms.pop(code, None)
        self._saved_games = None

    def reload(self, code: str) -> None:
        """Someone else has written this game in the store, so what is in memory is out of date."""
        if room := self.rooms.get(code):
            self._unload(room)
        self._saved_games = None

    async def tick(self) -> None:
        """Call it about once a second. It ticks every room, unloads the idle ones, and loads those due."""
        self._wake_due_games()
        for count, room in enumerate(list(self.rooms.values()), 1):
            if room.closed:
                continue
            if self.services.clock.time() - room.last_used > self._limits.idle_seconds and not room.busy:
                self._unload(room)
            else:
                room.tick()
            if count % _TICKS_AT_ONCE == 0:
                await asyncio.sleep(0)

    def close(self) -> None:
        for room in list(self.rooms.values()):
            self._unload(room)

    def _wake_due_games(self) -> None:
        # If the store is failing or the server is full, the next tick tries again.
        with suppress(RequestError):
            due = self._store.codes_to_wake(self.services.wall_time())
            asleep = [code for code in due if code not in self.rooms and code not in self._cannot_wake]
            for code in asleep[:_WOKEN_AT_ONCE]:
                try:
                    self._load(code)
                except Damaged:
                    self._cannot_wake.add(code)

    def _unused_code(self) -> str:
        for _ in range(1000):
            code = new_code(self.services.entropy)
            if code not in self._being_made and not self._store.exists(code):
                return code
        raise Busy("server_full")

    def _load(self, code: str) -> Room[Any]:
        saved = self._store.game(code) if code.isascii() and code not in self._being_made else None
        if saved is None:
            raise NotFound("no_such_game")
        if code in self._being_replaced:
            raise Busy("being_imported")
        self._make_space()
        try:
            room = _KINDS[saved.kind].load(saved, self.services)
            room.view(None)
        except Exception as error:
            if isinstance(error, RequestError) and error.code == "storage_locked":
                raise
            # Log only the type: a validation message would quote the saved state.
            log.error("Game %s is damaged (%s) and stays as it is on disk", code, type(error).__name__)
            raise Damaged("damaged_game") from None
        return self._open(room)

    def _open(self, room: AnyRoom) -> AnyRoom:
        self.rooms[room.code] = room
        room.tick()
        return room

    def _make_space(self) -> None:
        if len(self.rooms) < self._limits.open_games:
            return
        idle = [room for room in self.rooms.values() if not room.busy]
        if not idle:
            raise Busy("server_full")
        self._unload(min(idle, key=lambda room: room.last_used))

    def _unload(self, room: Room[Any]) -> None:
        room.close()
        self.rooms.pop(room.code, None)
