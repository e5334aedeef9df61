"""The WebSocket, or else the polls, that keep a screen up to date, within the server's limits."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from fastapi import APIRouter, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.requests import HTTPConnection
from pydantic_core import to_json

from ...rooms.errors import Busy, NotFound, RequestError, error_json
from ...rooms.live import Hello, LiveSession, Poll, Polled, PolledScreen
from ...rooms.room import Room
from ..assets import client
from ..guards import RateLimiter, Visitor
from .operations import LimitedCaller

router = APIRouter()

HELLO_SECONDS = 10
MESSAGES_A_MINUTE = 600
_GONE = (WebSocketDisconnect, RuntimeError, OSError)


class _SocketConnection:
    def __init__(self, socket: WebSocket) -> None:
        self._socket, self._received = socket, RateLimiter(60)

    async def receive(self) -> str:
        text = await _receive(self._socket)
        if not self._received.take("", MESSAGES_A_MINUTE):
            raise Busy("too_many_requests")
        return text

    async def send(self, message: bytes) -> None:
        await self._socket.send_text(message.decode())


class Connections:
    """Counts the open sockets and waiting polls, in all and by address."""

    def __init__(self) -> None:
        self._total = 0
        self._by_address: Counter[str] = Counter()
        self._recent: set[str] = set()

    def recent_addresses(self) -> set[str]:
        """Those connected at any time since the last call."""
        recent, self._recent = self._recent, {*self._by_address}
        return recent | self._recent

    @contextmanager
    def counting(self, visitor: Visitor) -> Iterator[None]:
        address, limits = visitor
        self._recent.add(address)
        if self._total >= limits.connections or self._by_address[address] >= limits.connections_per_address:
            raise Busy("too_many_connections")
        self._total += 1
        self._by_address[address] += 1
        try:
            yield
        finally:
            self._total -= 1
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]


@router.websocket("/api/tables/{code}/live")
@router.websocket("/api/pads/{code}/live")
@router.websocket("/api/nights/{code}/live")
async def live(socket: WebSocket, code: str) -> None:
    with suppress(*_GONE):
        await socket.accept()
        try:
            with socket.app.state.connections.counting(socket.scope["visitor"]):
                await _serve(socket, code)
        except RequestError as error:
            async with asyncio.timeout(1):
                await socket.send_text(to_json({"type": "error", "error": error_json(error)}).decode())
                await socket.close(1008)


async def _serve(socket: WebSocket, code: str) -> None:
    async with asyncio.timeout(HELLO_SECONDS):
        hello = Hello.read(await _receive(socket))
    room = _room_for(socket, code, hello)
    _check_space(room, socket.scope["visitor"], hello)
    await LiveSession(room, _SocketConnection(socket), client().build).run(hello)


@router.post("/api/tables/{code}/live", response_model=Polled, tags=["play"])
@router.post("/api/pads/{code}/live", response_model=Polled, tags=["pad"])
@router.post("/api/nights/{code}/live", response_model=Polled, tags=["club night"])
async def poll(request: Request, code: str, body: Poll) -> Response:
    """For a page that no WebSocket reaches: the messages owed to it, after waiting a few seconds for one."""
    visitor: Visitor = request.scope["visitor"]
    with request.app.state.connections.counting(visitor):
        room = _room_for(request, code, body)
        screen = PolledScreen.of(room, body)
        if screen is None:
            _check_space(room, visitor, body)
            screen = PolledScreen(room, body.page)
        return Response(await screen.answer(room, body, client().build), media_type="application/json")


def _room_for(connection: HTTPConnection, code: str, hello: Hello) -> Room[Any]:
    keys = hello.all_keys()
    if connection.scope["far"]:  # Nobody is the owner through the tunnel.
        keys = [key for key in keys if not connection.app.state.store.is_owner(key)]
    room = LimitedCaller(connection, None, keys).find(code)
    if not connection.scope["path"].startswith(f"/api/{room.kind}s/"):
        raise NotFound("no_such_game")
    room.check_admits(keys)
    return room


def _check_space(room: Room[Any], visitor: Visitor, hello: Hello) -> None:
    # Watchers cannot crowd the players out.
    most = visitor.limits.connections_per_game * (2 if any(map(room.knows, hello.keys())) else 1)
    if len(room.screens) >= most * room.screens_allowed:
        raise Busy("too_many_connections")


async def _receive(socket: WebSocket) -> str:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return str(message.get("text") or "")
