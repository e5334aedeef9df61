"""A game in memory. It applies commands one at a time, and saves each before any screen hears of it."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar, cast

from pydantic import TypeAdapter

from ..game.errors import phrase
from .errors import Conflict, NotFound, RequestError, UnknownToken
from .screen import Bulletins, Screen
from .services import Saved, Services


def report_saving(bulletins: Bulletins, failure: RequestError | None) -> None:
    """Warns every screen from a failed save until the next one succeeds."""
    if failure is None:
        bulletins.withdraw("cannot_save")
    else:
        full = failure.code == "disk_full"
        bulletins.post("cannot_save", phrase("bulletin.disk_full" if full else "bulletin.cannot_save"))


class GameState(Protocol):
    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def version(self) -> int: ...


State = TypeVar("State", bound=GameState)


class Room(ABC, Generic[State]):
    kind: ClassVar[str]
    screens_allowed: ClassVar[int] = 1
    """As a multiple of the server's limit for one game."""

    def __init__(self, code: str, state: State, services: Services) -> None:
        self.code = code
        self.state = state
        self.screens: set[Screen] = set()
        self.last_used = services.clock.time()
        self.closed = False
        """It was deleted, or unloaded from memory."""
        self.services = services
        self.bulletins = Bulletins()
        """For the screens of this game only."""
        self._lock = asyncio.Lock()

    @staticmethod
    @abstractmethod
    def read(state: str) -> State:
        """Parses a saved state. Raises `ValueError` if it is damaged."""

    @classmethod
    def load(cls, saved: Saved, services: Services) -> Self:
        return cls(saved.code, cls.read(saved.state), services)

    @abstractmethod
    def view(self, key: str | None) -> Mapping[str, Any]:
        """What the holder of `key` may see."""

    @abstractmethod
    def knows(self, key: str) -> bool:
        """Whether `key` belongs to a token of this game."""

    @abstractmethod
    def _rows(self, state: State, before: State | None) -> tuple[str, Mapping[int, str]]:
        """What to save: the state, and the rounds that differ from `before`."""

    @property
    def busy(self) -> bool:
        return bool(self.screens) or self._lock.locked()

    def seat_of(self, key: str) -> int | None:
        """The seat that a key holds at a table, or 0 for a pad's scorekeeper."""
        return 0 if self.knows(key) else None

    def is_watched_by(self, key: str | None) -> bool:
        """Whether a page with this key is open and in sight."""
        return any(key in screen.keys and screen.awake for screen in self.screens)

    def check_admits(self, keys: Sequence[str]) -> None:
        """Raises if none of these keys gives access. By default, anyone with the code has access."""
        return

    def imported(self, state: State) -> State:
        """Sets going whatever a file cannot hold, in a state that has just been read from one."""
        return state

    def hear(self, screen: Screen) -> None:
        """Called for every message from a screen."""
        screen.heard_at = self.services.clock.time()

    async def welcome(self, screen: Screen) -> None:
        """Called when a screen is first heard, and when it is heard again after falling silent."""
        return

    def enter(self, screen: Screen) -> None:
        self.screens.add(screen)
        self.bulletins.subscribe(screen)
        self.services.bulletins.subscribe(screen)

    def leave(self, screen: Screen) -> None:
        self.screens.discard(screen)
        self.bulletins.unsubscribe(screen)
        self.services.bulletins.unsubscribe(screen)
        self.last_used = self.services.clock.time()

    def tick(self) -> None:
        """Called after every change, and every second or so."""
        return

    async def save_new(self) -> None:
        if (settled := self._settled(self.state)) is not self.state:
            self.state = replace(settled, version=self.state.version + 1)
        await self._save(self.state, None)

    async def change(self, command: Callable[[State], State], command_id: str | None = None) -> int:
        """Apply, save and announce a command, and give the version. A repeated id changes nothing."""
        async with self._lock:
            self.last_used = self.services.clock.time()
            if self.closed:
                raise NotFound("no_such_game")
            if command_id and (answered := self.services.store.receipt(self.code, command_id)) is not None:
                return answered
            changed = command(self.state)
            if changed is self.state and not command_id:
                return changed.version
            changed = replace(self._settled(changed), version=self.state.version + 1)
            receipt = (command_id, changed.version) if command_id else None
            await self._save(changed, self.state, receipt)
            self._adopt(changed)
            return changed.version

    @asynccontextmanager
    async def being_replaced(self) -> AsyncIterator[None]:
        """Blocks commands while an import replaces this game in the store, then shows screens the result."""
        async with self._lock:
            yield
            if not self.closed and (saved := self.services.store.game(self.code)):
                self._adopt(self.load(saved, self.services).state)

    async def delete(self) -> None:
        async with self._lock:
            await self.services.store.delete(self.code)
            self.close()

    def close(self) -> None:
        """Refuses further changes, so that a pending request cannot overwrite a copy loaded later."""
        self.closed = True
        self.announce()

    def announce(self) -> None:
        for screen in self.screens:
            screen.refresh()

    def _settled(self, state: State) -> State:
        """Applies whatever follows a command automatically, as part of the same change."""
        return state

    async def _save(self, state: State, before: State | None, receipt: tuple[str, int] | None = None) -> None:
        try:
            await self.services.store.save(self.code, self.kind, *self._rows(state, before), receipt)
        except Conflict:
            raise
        except RequestError as error:
            report_saving(self.services.bulletins, error)
            raise
        report_saving(self.services.bulletins, None)

    def _adopt(self, state: State) -> None:
        self.state = state
        self.announce()
        self.tick()


class KeyedState(GameState, Protocol):
    @property
    def keys(self) -> tuple[str, ...]: ...

    def knows(self, key: str) -> bool:
        """Whether it is one of the `keys`, or that of a link for readers."""


Keyed = TypeVar("Keyed", bound=KeyedState)


class KeyedRoom(Room[Keyed]):
    """A pad, a season or a night. It is saved as one row, and whoever has one of its `keys` may change it."""

    adapter: ClassVar[TypeAdapter[Any]]

    @classmethod
    def read(cls, state: str) -> Keyed:
        return cast(Keyed, cls.adapter.validate_json(state))

    @classmethod
    def write(cls, state: Keyed) -> str:
        return cls.adapter.dump_json(state).decode()

    def knows(self, key: str) -> bool:
        return self.state.knows(key)

    def check_may_change(self, key: str | None) -> None:
        if key not in self.state.keys:
            raise UnknownToken("wrong_token")

    def _rows(self, state: Keyed, before: Keyed | None) -> tuple[str, Mapping[int, str]]:
        return self.write(state), {}
