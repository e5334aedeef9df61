"""Keeping a screen up to date, over a connection or by long polling. docs/api.md lists the messages."""

import asyncio
import math
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, Protocol, cast

from pydantic import BaseModel, Field, ValidationError
from pydantic_core import to_json
from typing_extensions import TypedDict

from ..game.errors import phrase
from .club.view import NightView
from .errors import ErrorView, NotFound, bad_request
from .identity import key_of
from .pad.view import PadView
from .requests import Text
from .room import Room
from .screen import Bulletin, Screen
from .services import Timer
from .table.talk import TalkMessage
from .table.view import TableView

PING, PONG = "ping", b'{"type":"pong"}'

WAIT_SECONDS = 4
"""How long a poll waits for news: the same as the interval between a socket's pings."""
GONE_SECONDS = 7
"""A page that has not polled for this long has closed."""


class Connection(Protocol):
    """A two-way channel to one page, such as a WebSocket."""

    async def receive(self) -> str:
        """Raises once the page has gone."""

    async def send(self, message: bytes) -> None:
        """Waits while the page is not reading."""


class Hello(BaseModel):
    token: Text | None = None
    tokens: Annotated[list[Text], Field(max_length=12)] = []
    passes: Annotated[
        list[Text],
        Field(max_length=30, description="Tokens that only give access to a table where newcomers knock."),
    ] = []
    bulletins: Annotated[bool, Field(description="Send bulletins and talk too, and not only views.")] = False
    hidden: Annotated[
        bool, Field(description="The page is hidden, so its player does not count as present.")
    ] = False

    @classmethod
    def read(cls, text: str) -> "Hello":
        try:
            return cls.model_validate_json(text)
        except ValidationError:
            raise bad_request(phrase("request.not_a_hello")) from None

    def keys(self) -> list[str]:
        return [key_of(token) for token in self.tokens or ([self.token] if self.token else [])]

    def all_keys(self) -> list[str]:
        return [key_of(token) for token in (self.token, *self.tokens, *self.passes) if token]

    @property
    def showing(self) -> str | None:
        return key_of(self.token) if self.token else None


class ViewMessage(TypedDict):
    type: Literal["view"]
    build: str
    held: list[int | None]
    elsewhere: list[int]
    view: TableView | PadView | NightView


class PongMessage(TypedDict):
    type: Literal["pong"]


class ErrorMessage(TypedDict):
    type: Literal["error"]
    error: ErrorView


LiveMessage = ViewMessage | PongMessage | ErrorMessage | Bulletin | TalkMessage


class LiveSession(Screen):
    """A screen that is sent its updates over a `Connection`."""

    def __init__(self, room: Room[Any], connection: Connection, build: str) -> None:
        """`build` names the version of the client's files."""
        super().__init__(room.services.clock.time)
        self._room, self._connection, self._build = room, connection, build
        self._wants_bulletins = False

    async def run(self, hello: Hello) -> None:
        """Ends only by raising: the connection's error, or a `RequestError` to send before closing."""
        self._room.enter(self)
        tasks: list[asyncio.Task[None]] = []
        try:
            await self._greet(hello)
            tasks += map(asyncio.create_task, (self._listen(), self._keep_sending()))
            await asyncio.gather(*tasks)
        finally:
            # A task left in the list would form a cycle with its error, and keep the room in memory.
            while tasks:
                tasks.pop().cancel()
            disconnect(self._room, self)

    async def _greet(self, hello: Hello) -> None:
        self._wants_bulletins = hello.bulletins
        self.refresh()
        await greet(self._room, self, hello)

    async def _listen(self) -> None:
        while True:
            text = await self._connection.receive()
            if text == PING:
                await _hear(self._room, self)
                await self._send_news()  # So that a pong always follows the views that were due before it.
                await self._connection.send(PONG)
            else:
                await self._greet(Hello.read(text))

    async def _keep_sending(self) -> None:
        while await self._has_news.wait():
            self._has_news.clear()
            await self._send_news()

    async def _send_news(self) -> None:
        while self.outdated or (self.messages and self._wants_bulletins):
            _check_access(self._room, self.access_keys)
            message = (
                view_message(self._room, self, self._build) if self.outdated else self.messages.popleft()
            )
            self.outdated = False
            await self._connection.send(to_json(message))


async def greet(room: Room[Any], screen: Screen, hello: Hello) -> None:
    screen.showing, screen.access_keys = hello.showing, hello.all_keys()
    room.check_admits(screen.access_keys)
    if screen.keys != hello.keys():
        screen.keys = hello.keys()
        _refresh_shared_devices(room, screen)
    if hello.hidden:
        screen.heard_at = -math.inf
    else:
        await _hear(room, screen)


def disconnect(room: Room[Any], screen: Screen) -> None:
    room.leave(screen)
    _refresh_shared_devices(room, screen)


def view_message(room: Room[Any], screen: Screen, build: str) -> ViewMessage:
    return {
        "type": "view",
        "build": build,
        "held": [*map(room.seat_of, screen.keys)],
        "elsewhere": _elsewhere(room, screen),
        "view": cast(TableView | PadView | NightView, room.view(screen.showing)),
    }


def _check_access(room: Room[Any], keys: Sequence[str]) -> None:
    if room.closed:
        raise NotFound("no_such_game")
    room.check_admits(keys)


async def _hear(room: Room[Any], screen: Screen) -> None:
    returning = not screen.awake
    room.hear(screen)
    if returning:
        # Shielded: if the connection closed mid-save, the store and memory would disagree.
        await asyncio.shield(room.welcome(screen))


def _elsewhere(room: Room[Any], screen: Screen) -> list[int]:
    """The seats of a shared device that are also open on one with fewer: their players have moved there."""
    if len(screen.keys) < 2:
        return []
    here = _seats(room, screen)
    smaller = (seats for other in room.screens if len(seats := _seats(room, other)) < len(here))
    return sorted(here & set().union(*smaller))


def _seats(room: Room[Any], screen: Screen) -> set[int]:
    return {seat for seat in map(room.seat_of, screen.keys) if seat is not None}


def _refresh_shared_devices(room: Room[Any], changed: Screen) -> None:
    for screen in room.screens:
        if screen is not changed and len(screen.keys) > 1 and set(screen.keys) & set(changed.keys):
            screen.refresh()


# Long polling, for a page that cannot open a WebSocket.


class Poll(Hello):
    page: Annotated[str, Field(min_length=1, max_length=100, description="The same in all a page's polls.")]
    fresh: Annotated[bool, Field(description="Send the view even if it has been sent.")] = False


class Polled(TypedDict):
    messages: list[ViewMessage | Bulletin | TalkMessage]


class PolledScreen(Screen):
    """A screen that polls. It stays in its room between polls, so that it misses no message."""

    def __init__(self, room: Room[Any], page: str) -> None:
        super().__init__(room.services.clock.time)
        self._page, self._polls = page, 0
        self._leaving: Timer | None = None

    @classmethod
    def of(cls, room: Room[Any], poll: Poll) -> "PolledScreen | None":
        # The tokens must match too, so that guessing a page's name reveals nothing.
        wanted = (poll.page, poll.keys())
        return next(
            (it for it in room.screens if isinstance(it, cls) and (it._page, it.keys) == wanted), None
        )

    async def answer(self, room: Room[Any], poll: Poll, build: str) -> bytes:
        clock = room.services.clock
        self._polls += 1
        this_poll = self._polls
        if self._leaving:
            self._leaving.cancel()
        else:
            room.enter(self)
        if poll.fresh or not self._leaving or poll.showing != self.showing:
            self.refresh()
        self._leaving = clock.call_later(GONE_SECONDS, lambda: disconnect(room, self))
        await greet(room, self, poll)
        if not (self.outdated or self.messages or poll.hidden):
            self._has_news.clear()
            waited = clock.call_later(WAIT_SECONDS, self._has_news.set)
            await self._has_news.wait()
            waited.cancel()
        _check_access(room, poll.all_keys())
        # The page has abandoned any earlier poll, so only the latest may take the messages.
        messages = self._take_news(room, poll, build) if this_poll == self._polls else []
        return to_json({"messages": messages})

    def _take_news(self, room: Room[Any], poll: Poll, build: str) -> list[Mapping[str, object]]:
        view = [view_message(room, self, build)] if self.outdated else []
        messages = [*view, *(self.messages if poll.bulletins else ())]
        self.outdated = False
        self.messages.clear()
        return messages
