"""What rooms need from outside. The server, the pocket edition and the tests each provide their own."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple, Protocol, TypedDict, TypeVar

from .screen import Bulletins

Result = TypeVar("Result")


class Saved(NamedTuple):
    code: str
    kind: str
    updated: int
    state: str
    created: int = 0


class WholeGame(NamedTuple):
    """A game with its rounds. A date that is not known is 0."""

    saved: Saved
    rounds: Sequence[str]


class Store(Protocol):
    """A write returns once it would survive a crash, or changes nothing and raises `Unavailable`."""

    async def save(
        self,
        code: str,
        kind: str,
        state: str,
        rounds: Mapping[int, str],
        receipt: tuple[str, int] | None = None,
    ) -> None: ...

    async def save_whole(self, games: Sequence[WholeGame]) -> None:
        """All or none, each in place of any game with its code."""

    async def delete(self, code: str) -> None: ...

    def is_owner(self, key: str) -> bool: ...

    def count(self) -> int: ...

    def exists(self, code: str) -> bool: ...

    def game(self, code: str) -> Saved | None: ...

    def count_listed(self) -> int:
        """This and `latest_games` leave out a club night's pads, which are listed on its own page."""

    def latest_games(self, count: int, skip: int) -> list[Saved]: ...

    def codes_of(self, kind: str) -> list[str]: ...

    def codes_by_id(self, ids: Collection[str]) -> dict[str, str]:
        """Of the games whose saved state has one of these as its `identity.id`."""

    def codes_to_wake(self, now: float) -> list[str]:
        """Of the games whose saved state has a `wake_at` no later than `now`."""

    def latest_rounds(self, code: str, count: int) -> dict[int, str]:
        """A table's last `count` rounds as the record writes them, by position, earliest first."""

    def receipt(self, code: str, command: str) -> int | None:
        """The version with which a command was answered, if it has been."""


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    """In seconds, never going back. An asyncio event loop is one."""

    def time(self) -> float: ...

    def call_later(self, delay: float, callback: Callable[[], object]) -> Timer: ...


async def sleep(clock: Clock, seconds: float, woken: asyncio.Event | None = None) -> None:
    """Sleeps for that long, or until `woken` is next set."""
    woken = woken or asyncio.Event()
    woken.clear()
    timer = clock.call_later(seconds, woken.set)
    try:
        await woken.wait()
    finally:
        timer.cancel()


class WorkQueue(Protocol):
    """Runs a function without blocking the tables. The function and its arguments must be picklable."""

    @property
    def ready(self) -> bool: ...

    async def run(self, work: Callable[..., Result], *arguments: Any) -> Result: ...

    async def run_low_priority(self, work: Callable[..., Result], *arguments: Any) -> Result:
        """For work that visitors request, which must not delay the tables' bots."""


class BotRunner(Protocol):
    @property
    def quick(self) -> WorkQueue: ...

    @property
    def deep(self) -> WorkQueue:
        """For the expert alone, once it is `ready`."""

    @property
    def background(self) -> WorkQueue:
        """For reviews, which nothing else must wait for."""

    def warm_expert(self) -> Awaitable[None]:
        """Start loading the expert, whether or not the result is awaited."""


@dataclass(frozen=True)
class PushAddress:
    """A browser's Web Push subscription, made by a page of the host `site`."""

    endpoint: str
    p256dh: str
    auth: str
    site: str


class PushMessage(TypedDict):
    title: str
    body: str
    lang: str
    code: str


PushOutcome = Literal["accepted", "gone", "failed", "unknown"]
"""A subscription that is `gone` will never work again. Only what `failed` is known not to have been sent."""


class PushSender(Protocol):
    @property
    def public_key(self) -> str | None:
        """None if nothing can be sent."""

    def check(self, address: PushAddress) -> None:
        """Raises `Invalid` for an address that it would not post to. It makes no connection."""

    async def send(self, address: PushAddress, message: PushMessage) -> PushOutcome: ...


@dataclass(frozen=True)
class RoomLimits:
    name_length: int = 24
    saved_games: int = 50_000
    open_games: int = 2_000
    idle_seconds: int = 300
    away_seconds: int = 20


@dataclass(frozen=True)
class Services:
    store: Store
    clock: Clock
    entropy: random.Random
    """For shuffles, tokens and codes. Anywhere but in a test, a `SystemRandom`."""
    bots: BotRunner
    limits: RoomLimits
    bulletins: Bulletins = field(default_factory=Bulletins)
    """To every screen of every game."""
    push: PushSender | None = None
    needs_new_link: Callable[[str], bool] = lambda key: False
    """Whether the seat with this key was last played at an address that the server no longer has."""
    is_cut_off: Callable[[str], bool] = lambda key: False
    """Whether that seat is played from far away, and the server cannot be reached from there just now."""
    wall_time: Callable[[], float] = lambda: datetime.now(UTC).timestamp()
    """Seconds since 1970, for what must outlast a restart."""
