"""The session that keeps one screen up to date. docs/api.md has the messages."""

import asyncio
import math
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any, Literal, Protocol, cast

from pydantic import BaseModel, Field, ValidationError
from pydantic_core import to_json
from typing_extensions import TypedDict

from ..game.errors import phrase
from .errors import ErrorView, NotFound, RequestError, bad_request
from .identity import key_of
from .pad.room import PadView
from .requests import Text
from .room import Room
from .screen import Bulletin, Screen
from .services import Timer
from .table.talk import TalkMessage
from .table.view import TableView

PING, PONG = "ping", b'{"type":"pong"}'


class Line(Protocol):
    """To one page and back."""

    @property
    def blocked(self) -> bool:
        """The page has yet to take what it was sent."""

    async def receive(self) -> str:
        """Raises once the page has gone."""

    def send(self, message: bytes) -> None: ...


class Hello(BaseModel):
    token: Text | None = None
    tokens: Annotated[list[Text], Field(max_length=12)] = []
    passes: Annotated[
        list[Text], Field(max_length=30, description="Tokens that only open a table where newcomers knock.")
    ] = []
    bulletins: Annotated[bool, Field(description="Send bulletins and talk too, and not only views.")] = False
    hidden: Annotated[bool, Field(description="Nobody sees the page, so it brings nobody back.")] = False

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
    view: TableView | PadView


class PongMessage(TypedDict):
    type: Literal["pong"]


class ErrorMessage(TypedDict):
    type: Literal["error"]
    error: ErrorView


LiveMessage = ViewMessage | PongMessage | ErrorMessage | Bulletin | TalkMessage


class LiveSession(Screen):
    """A screen at the end of a line."""

    def __init__(self, room: Room[Any], line: Line, build: str) -> None:
        """`build` names the version of the client's files."""
        super().__init__(room.services.clock.time)
        self._room, self._line, self._build = room, line, build
        self._loop = asyncio.get_running_loop()
        self._wants_bulletins = self._push_due = False
        self._listening: asyncio.Timeout | None = None
        """From the greeting on. It is made to run out once the screen is no longer welcome."""

    async def run(self, hello: Hello) -> None:
        """Ends only by raising: what the line raised, or a `RequestError` to be sent before closing."""
        self._room.enter(self)
        try:
            await self._greet(hello)
            while True:
                self._check_welcome()
                with suppress(TimeoutError):
                    async with asyncio.timeout(None) as self._listening:
                        self.push()
                        await self._listen()
        finally:
            self._listening = None
            part(self._room, self)

    def push(self) -> None:
        """Send what is owed, as far as the line takes it. A line calls this when it is no longer blocked."""
        self._push_due, line = False, self._line
        if not self._listening or self._listening.expired():
            return
        try:
            self._check_welcome()
        except RequestError:
            self._listening.reschedule(0)
            return
        if self.outdated and not line.blocked:
            self.outdated = False
            line.send(to_json(view_message(self._room, self, self._build)))
        while self.messages and self._wants_bulletins and not line.blocked:
            line.send(to_json(self.messages.popleft()))

    def answer_ping(self) -> None:
        """A line may call this for a ping, in place of passing it on, if the screen is `awake`."""
        self._room.hear(self)
        if self._push_due:
            self.push()
        self._line.send(PONG)

    def _owe(self) -> None:
        if not self._push_due:
            self._push_due = True
            self._loop.call_soon(self.push)

    def _check_welcome(self) -> None:
        if self._room.closed:
            raise NotFound("no_such_game")
        self._room.check_admits(self.passes)

    async def _greet(self, hello: Hello) -> None:
        self._wants_bulletins = hello.bulletins
        self.refresh()
        await greet(self._room, self, hello)

    async def _listen(self) -> None:
        while True:
            text = await self._line.receive()
            if text == PING:
                await _hear(self._room, self)
                self.answer_ping()
            else:
                await self._greet(Hello.read(text))


async def greet(room: Room[Any], screen: Screen, hello: Hello) -> None:
    screen.showing, screen.passes = hello.showing, hello.all_keys()
    room.check_admits(screen.passes)
    if screen.keys != hello.keys():
        screen.keys = hello.keys()
        _refresh_shared_devices(room, screen)
    if hello.hidden:
        screen.heard_at = -math.inf
    else:
        await _hear(room, screen)


def part(room: Room[Any], screen: Screen) -> None:
    room.leave(screen)
    _refresh_shared_devices(room, screen)


def view_message(room: Room[Any], screen: Screen, build: str) -> ViewMessage:
    return {
        "type": "view",
        "build": build,
        "held": [*map(room.held_by, screen.keys)],
        "elsewhere": _elsewhere(room, screen),
        "view": cast(TableView | PadView, room.view(screen.showing)),
    }


async def _hear(room: Room[Any], screen: Screen) -> None:
    returning = not screen.awake
    room.hear(screen)
    if returning:
        # It may save a change, which the line's closing must not cut off between the store and memory.
        await asyncio.shield(room.welcome(screen))


def _elsewhere(room: Room[Any], screen: Screen) -> list[int]:
    """The seats of a shared device that are also open on one with fewer: their players have moved there."""
    here = _seats(room, screen)
    if len(here) < 2:
        return []
    smaller = (seats for other in room.screens if len(seats := _seats(room, other)) < len(here))
    return sorted(here & set().union(*smaller))


def _seats(room: Room[Any], screen: Screen) -> set[int]:
    return {seat for seat in map(room.held_by, screen.keys) if seat is not None}


def _refresh_shared_devices(room: Room[Any], changed: Screen) -> None:
    for screen in room.screens:
        if screen is not changed and len(screen.keys) > 1 and set(screen.keys) & set(changed.keys):
            screen.refresh()


WAIT_SECONDS = 4
"""As long as a socket's page waits between pings."""
GONE_SECONDS = 7
"""A page that has not polled for this long has closed."""


class Poll(Hello):
    page: Annotated[str, Field(min_length=1, max_length=100, description="The same in all a page's polls.")]
    fresh: Annotated[bool, Field(description="Send the view even if it has been sent.")] = False


class Polled(TypedDict):
    messages: list[ViewMessage | Bulletin | TalkMessage]


class PolledScreen(Screen):
    """It stays in its room from one poll to the next, so that it misses no message."""

    def __init__(self, room: Room[Any], page: str) -> None:
        super().__init__(room.services.clock.time)
        self._page, self._polls = page, 0
        self._leaving: Timer | None = None
        self._owed = asyncio.Event()

    @classmethod
    def of(cls, room: Room[Any], poll: Poll) -> "PolledScreen | None":
        # By its tokens too, so that guessing a page's name gives nothing of it.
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
        self._leaving = clock.call_later(GONE_SECONDS, lambda: part(room, self))
        await greet(room, self, poll)
        if not (self.outdated or self.messages or poll.hidden):
            self._owed.clear()
            waited = clock.call_later(WAIT_SECONDS, self._owed.set)
            await self._owed.wait()
            waited.cancel()
        if room.closed:
            raise NotFound("no_such_game")
        room.check_admits(poll.all_keys())
        # The page has given up on an earlier poll, which must not carry off the news.
        messages = self._take_news(room, poll, build) if this_poll == self._polls else []
        return to_json({"messages": messages})

    def _owe(self) -> None:
        self._owed.set()

    def _take_news(self, room: Room[Any], poll: Poll, build: str) -> list[Mapping[str, object]]:
        view = [view_message(room, self, build)] if self.outdated else []
        messages = [*view, *(self.messages if poll.bulletins else ())]
        self.outdated = False
        self.messages.clear()
        return messages
