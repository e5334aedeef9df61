"""A request's body is read whole, within limits of size and time, before its route sees any of it."""

import asyncio
from contextlib import nullcontext

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...game.record import MAX_BYTES
from ...rooms.errors import Busy, Invalid, RequestError
from ...rooms.transfer import file
from ..settings import Limits
from .requests import turn_away

BODY_SECONDS = 30
IMPORT_SECONDS = 600
IMPORTS_AT_ONCE = 2
"""Each may take several times its size in memory."""
RECORD_ROUTES = ("/api/records/", "/api/export")
STREAMING_ROUTES = ("/api/photo",)
"""They keep limits of their own."""


class BodyLimits:
    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app, self._limits = app, limits
        self._records_arriving = self._large_imports = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "POST" and scope["path"] not in STREAMING_ROUTES:
            try:
                if scope["path"] == "/api/import" and (_declared(scope) or MAX_BYTES) >= MAX_BYTES:
                    return await self._large_import(scope, receive, send)
                if scope["path"].startswith((*RECORD_ROUTES, "/api/import")):
                    receive = await self._with_record(scope, receive)
                else:
                    receive = await _with_whole_body(scope, receive, self._limits.body_bytes)
            except RequestError as refusal:
                return await turn_away(scope, send, refusal)
        return await self._app(scope, receive, send)

    async def _with_record(self, scope: Scope, receive: Receive) -> Receive:
        """Records are far larger than other bodies, so only so many may be on their way."""
        if self._records_arriving >= self._limits.coach_requests_at_once:
            raise Busy("coach_busy")
        self._records_arriving += 1
        try:
            return await _with_whole_body(scope, receive, MAX_BYTES)
        finally:
            self._records_arriving -= 1

    async def _large_import(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (_declared(scope) or 0) > file.MOST_BYTES:
            raise file.too_large()
        if self._large_imports >= IMPORTS_AT_ONCE:
            raise Busy("coach_busy")
        self._large_imports += 1
        try:
            await self._app(
                scope, await _with_whole_body(scope, receive, file.MOST_BYTES, IMPORT_SECONDS), send
            )
        finally:
            self._large_imports -= 1


def _declared(scope: Scope) -> int | None:
    length = dict(scope["headers"]).get(b"content-length", b"")
    return int(length[:15]) if length.isdigit() else None


async def _with_whole_body(
    scope: Scope, receive: Receive, most: int, seconds: float | None = None
) -> Receive:
    if (_declared(scope) or 0) > most:
        raise Invalid("body_too_large", most=most)
    body, more = bytearray(), True
    try:
        async with nullcontext() if "arrived_whole" in scope else asyncio.timeout(seconds or BODY_SECONDS):
            while more:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise TimeoutError
                body += message.get("body", b"")
                more = message.get("more_body", False)
                if len(body) > most:
                    raise Invalid("body_too_large", most=most)
    except TimeoutError:
        raise Invalid("too_slow") from None
    # Every body is JSON, whatever `curl -d` calls it; the Origin check is what stops other sites' forms.
    others = [header for header in scope["headers"] if header[0] != b"content-type"]
    scope["headers"] = [*others, (b"content-type", b"application/json")]
    unread = [{"type": "http.request", "body": bytes(body)}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
