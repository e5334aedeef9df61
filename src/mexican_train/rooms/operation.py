"""An operation is a route that works in both editions: a function, with the method and path that call it.

Its first argument is the `Caller`. Of the others, `body` is the request's JSON (or, as `bytes`, a file),
those named in the path come from there, and the rest come from the query.
"""

import inspect
import logging
import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, create_model
from pydantic_core import to_json

from .directory import AnyRoom, GameDirectory
from .errors import NotFound, UnknownToken, error_json
from .identity import new_token
from .names import clean_name
from .pad.room import PadRoom
from .pad.state import Pad
from .requests import read_body, read_fields
from .room import Room
from .table.room import TableRoom
from .table.state import Table

log = logging.getLogger(__name__)

Function = TypeVar("Function", bound=Callable[..., Awaitable[Any]])
MAX_WARNINGS = 5


class Caller:
    """Who makes a request. The server adds its rate limits by overriding `find` and the `count_` methods."""

    def __init__(self, games: GameDirectory, key: str | None) -> None:
        self.games, self.services, self.key = games, games.services, key

    def find(self, code: str) -> Room[Any]:
        """Finds a room without checking that the caller may see it."""
        return self.games.find(code)

    def find_as(self, kind: type[AnyRoom], code: str) -> AnyRoom:
        if not isinstance(room := self.find(code), kind):
            raise NotFound("no_such_game")
        return room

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
        """The table, even if the caller has not been let in: for knocking, or cancelling a request."""
        return self.find_as(TableRoom, code)

    def table(self, code: str) -> TableRoom:
        """The table, for anyone whom it admits. A token that it does not know is refused."""
        room = self.outside_table(code)
        room.check_admits([self.key] if self.key else [])
        self.check_token(room)
        if self.key:
            room.saw(self.key)
        return room

    def pad(self, code: str) -> PadRoom:
        self.check_token(room := self.find_as(PadRoom, code))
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

    def check_token(self, room: Room[Any]) -> None:
        """A caller may have no token, but not one that the room does not know, unless it is the owner's."""
        if self.key and not room.knows(self.key) and not self.is_owner:
            raise UnknownToken("wrong_token")


class Answer(NamedTuple):
    body: bytes
    media_type: str = "application/json"
    file_name: str | None = None
    """Given if it is a file to be saved."""


@dataclass(frozen=True)
class Operation:
    method: str
    path: str
    part: str
    function: Callable[..., Awaitable[Any]]
    check: Callable[[Caller], None] | None = None
    """Runs before the request is read."""
    answers: Any = None
    """For a function that returns a file as an `Answer`: the type of its JSON, or its media type."""
    accepts: str | None = None
    """The media type of a body of `bytes` that is not JSON."""
    thinks: bool = False
    """It is slow and changes nothing, so it may be rate-limited, and cancelled if its client leaves."""

    @cached_property
    def parameters(self) -> dict[str, inspect.Parameter]:
        return dict(list(inspect.signature(self.function).parameters.items())[1:])

    def match(self, path: str) -> dict[str, str] | None:
        found = self._pattern.fullmatch(path)
        return found.groupdict() if found else None

    async def perform(self, caller: Caller, values: Mapping[str, str], body: bytes) -> Answer | None:
        """`values` come from the path and the query."""
        if self.check:
            self.check(caller)
        read, unknown = read_fields(self._values, values)
        arguments = {**vars(read)}
        if "body" in self.parameters:
            arguments["body"], in_body = read_body(self.parameters["body"].annotation, body)
            unknown = chain(unknown, in_body)
        warnings = list(islice(unknown, MAX_WARNINGS))
        if warnings:
            log.warning("%s %s: %a", self.method, self.path, " ".join(map(str, warnings)))

        result = await self.function(caller, **arguments)
        if result is None or isinstance(result, Answer):
            return result
        return Answer(to_json({**result, "warnings": [*map(error_json, warnings)]} if warnings else result))

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>[^/]+)", re.escape(self.path)))

    @cached_property
    def _values(self) -> type[BaseModel]:
        fields: dict[str, Any] = {
            name: (it.annotation, ... if it.default is it.empty else it.default)
            for name, it in self.parameters.items()
            if name != "body"
        }
        return create_model("Values", **fields)


class Operations(list[Operation]):
    """The operations of one feature, collected by decorating their functions."""

    def __init__(self, part: str, prefix: str, check: Callable[[Caller], None] | None = None) -> None:
        self._part, self._prefix, self._check = part, prefix, check

    def get(self, path: str, **options: Any) -> Callable[[Function], Function]:
        return self._adding("GET", path, options)

    def post(self, path: str, **options: Any) -> Callable[[Function], Function]:
        return self._adding("POST", path, options)

    def delete(self, path: str, **options: Any) -> Callable[[Function], Function]:
        return self._adding("DELETE", path, options)

    def _adding(self, method: str, path: str, options: dict[str, Any]) -> Callable[[Function], Function]:
        def add(function: Function) -> Function:
            self.append(Operation(method, self._prefix + path, self._part, function, self._check, **options))
            return function

        return add
