"""The operations of rooms/ as FastAPI routes, and their caller: known by a token, and limited by address."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.requests import HTTPConnection
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer

from ...rooms.api import OPERATIONS
from ...rooms.errors import Busy, NotFound
from ...rooms.identity import key_of
from ...rooms.operation import Answer, Caller, Operation
from ...rooms.room import Room
from ..admission import Admission
from ..tunnel import Tunnel

IMPORTED_FOR_ONE_NEW = 50
"""So that the default allowance of new games lets the largest file in."""

_RECORD_BODY = {
    "requestBody": {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}
}


class LimitedCaller(Caller):
    def __init__(self, connection: HTTPConnection, key: str | None, keys: Sequence[str] = ()) -> None:
        """`keys` are those of a live page. Any one that the game knows shows that its code is no guess."""
        state = connection.app.state
        super().__init__(state.games, key)
        self._keys = [key] if key else keys
        self._wrong_codes, self._new_games = state.wrong_codes, state.new_games
        self._address, self.limits = connection.scope["visitor"]
        self._tunnel: Tunnel = state.access.tunnel
        self._far: bool = connection.scope["far"]
        self._admission: Admission = state.access.admission

    def find(self, code: str) -> Room[Any]:
        """After too many wrong codes, only the game's token or the owner's finds it."""
        most = self.limits.wrong_codes_per_hour
        if not (self._wrong_codes.has_left(self._address, most) or self._holds_token_of(code)):
            raise Busy("too_many_guesses")
        try:
            room = super().find(code)
        except NotFound:
            self._wrong_codes.take(self._address, most)
            raise
        if self._admission.is_at_home(self._far):
            self._admission.home_keys.add(filter(room.knows, self._keys))
        if not self._far:
            self._tunnel.players.note_at_home(self._keys, self._tunnel.working_url)
        elif self._tunnel.url:
            self._tunnel.players.note_visit(room, self._keys, self._tunnel.url)
        return room

    def new_token(self) -> str:
        token = super().new_token()
        if self._admission.is_at_home(self._far):
            self._admission.home_keys.add([key_of(token)])
        return token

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


class _Endpoint:
    """Performs an operation. Its signature is only there for OpenAPI to describe."""

    def __init__(self, operation: Operation) -> None:
        self._operation = operation
        caller = inspect.Parameter("caller", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=Calling)
        described = [it for it in operation.parameters.values() if it.annotation is not bytes]
        self.__signature__ = inspect.Signature([caller, *described])

    async def __call__(self, request: Request) -> Response:
        operation, values = self._operation, {**request.query_params, **request.path_params}
        # The guards have read a POST's body whole, within its limit. No other body is wanted, or kept.
        body = (await request.receive())["body"] if operation.method == "POST" else b""
        work = operation.perform(caller_of(request), values, body)
        answer = await (_run_cancellable(request, work) if operation.thinks else work)
        if answer is None:
            return Response(status_code=204)
        headers = {"content-disposition": f'attachment; filename="{answer.file_name}"'}
        return Response(answer.body, 200, headers if answer.file_name else None, answer.media_type)


class _OperationRoute(APIRoute):
    """An operation reads its own request, as it must in the pocket edition, so FastAPI does not."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        return self.endpoint


async def _run_cancellable(request: Request, work: Awaitable[Answer | None]) -> Answer | None:
    """Long work is counted against a limit, and stops when its client hangs up."""
    state = request.app.state
    task, gone = asyncio.ensure_future(work), asyncio.ensure_future(_hung_up(request))
    state.coach_requests += 1
    try:
        if state.coach_requests > request.scope["visitor"].limits.coach_requests_at_once:
            raise Busy("coach_busy")
        await asyncio.wait((task, gone), return_when=asyncio.FIRST_COMPLETED)
        return task.result() if task.done() else None
    finally:
        state.coach_requests -= 1
        task.cancel()
        gone.cancel()


async def _hung_up(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


def _description(operation: Operation) -> dict[str, Any]:
    answers = operation.answers or inspect.signature(operation.function).return_annotation
    described: dict[str, Any] = {"response_model": answers}
    if answers is None:
        described["status_code"] = 204
    elif isinstance(answers, str):
        described = {"response_class": Response, "responses": {200: {"content": {answers: {}}}}}
    if operation.accepts:
        described["openapi_extra"] = {"requestBody": {"required": True, "content": {operation.accepts: {}}}}
    elif any(it.annotation is bytes for it in operation.parameters.values()):
        described["openapi_extra"] = _RECORD_BODY
    function = operation.function
    return {"name": function.__name__, "description": inspect.getdoc(function), **described}


def add_operations(router: APIRouter) -> None:
    for operation in OPERATIONS:
        router.add_api_route(
            operation.path,
            _Endpoint(operation),
            methods=[operation.method],
            route_class_override=_OperationRoute,
            tags=[operation.part],
            **_description(operation),
        )
