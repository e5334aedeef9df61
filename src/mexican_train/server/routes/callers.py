"""A caller over HTTP: known by a bearer token, and limited by address."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any

from fastapi import Depends
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPBearer

from ...rooms.api.caller import Caller
from ...rooms.errors import Busy, NotFound
from ...rooms.keys import key_of
from ...rooms.room import Room

IMPORTED_FOR_ONE_NEW = 50
"""So that the default allowance of new games lets the largest file in."""


class LimitedCaller(Caller):
    def __init__(self, connection: HTTPConnection, key: str | None, passes: Sequence[str] = ()) -> None:
        """`passes` are the keys of a screen, any one of which shows that its code is no guess."""
        state = connection.app.state
        super().__init__(state.games, key)
        self._keys = [key] if key else passes
        self._wrong_codes, self._new_games = state.wrong_codes, state.new_games
        self._address, self.limits = connection.scope["visitor"]

    def find(self, code: str) -> Room[Any]:
        """After too many wrong codes, only the game's token or the owner's finds it."""
        most = self.limits.wrong_codes_per_hour
        if not (self._wrong_codes.has_left(self._address, most) or self._holds_token_of(code)):
            raise Busy("too_many_guesses")
        try:
            return super().find(code)
        except NotFound:
            self._wrong_codes.take(self._address, most)
            raise

    def count_knock(self) -> None:
        """A knock may be a guess that hit a table, so it costs what a wrong code does."""
        if not self._wrong_codes.take(self._address, self.limits.wrong_codes_per_hour):
            raise Busy("too_many_guesses")

    def count_new_game(self) -> None:
        if not self._new_games.take(self._address, self.limits.new_games_per_hour):
            raise Busy("too_many_new_games")

    def count_imported(self, games: int) -> None:
        if not self._new_games.take(
            self._address, self.limits.new_games_per_hour, games / IMPORTED_FOR_ONE_NEW
        ):
            raise Busy("too_many_new_games")

    def _holds_token_of(self, code: str) -> bool:
        if any(map(self.services.store.is_owner, self._keys)):
            return True
        with suppress(NotFound):
            return bool(self._keys) and any(map(self.games.find(code).knows, self._keys))
        return False


def caller_of(request: HTTPConnection) -> LimitedCaller:
    header = request.headers.get("authorization", "").strip()
    scheme, _, token = header.partition(" ")
    key = key_of(token.strip() if scheme.lower() == "bearer" else "") if header else None
    return LimitedCaller(request, key)


class _Token(HTTPBearer):
    """A security scheme, so that OpenAPI shows the token."""

    async def __call__(self, request: HTTPConnection) -> Any:
        return caller_of(request)


Calling = Annotated[LimitedCaller, Depends(_Token(scheme_name="token"))]
