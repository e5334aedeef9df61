"""The pocket edition's server: it answers a page's requests and live connections inside the browser."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic_core import to_json

from ..game.errors import MexicanTrainError
from ..rooms.api import OPERATIONS, find_operation
from ..rooms.directory import GameDirectory
from ..rooms.errors import NotFound, Unavailable, error_json, status_of
from ..rooms.identity import key_of
from ..rooms.live import PING, Hello, LiveSession
from ..rooms.operation import Answer, Caller, Operation
from ..rooms.services import Result, RoomLimits, Services
from .api import Camera, operations, photo_operations
from .store import Database, PocketStore

log = logging.getLogger(__name__)

TRIES = 3
"""How often a request is tried when another tab changes its game first."""

Reply = Callable[[int, bytes, str, str], object]
"""Takes the status, the body, its media type, and the file's name if it is one."""

LIMITS = RoomLimits(open_games=100, away_seconds=10**9)
"""Everyone plays on this one device, so nobody is away."""


@dataclass(frozen=True)
class InlineQueue:
    """The browser has one thread, so work runs in turn on the event loop."""

    ready: bool = True

    async def run(self, work: Callable[..., Result], *arguments: Any) -> Result:
        # Lets the page's messages in between pieces of work, so that a review can be called off.
        await asyncio.sleep(0)
        return work(*arguments)

    run_low_priority = run


class PocketBots:
    """Without Numba the expert is never ready, so the medium bot gives hints."""

    quick = background = InlineQueue()
    deep = InlineQueue(ready=False)

    def warm_expert(self) -> Awaitable[None]:
        done: asyncio.Future[None] = asyncio.Future()
        done.set_result(None)
        return done


class DeviceOwner(Caller):
    """Whoever holds the device owns all its games."""

    @property
    def is_owner(self) -> bool:
        return True


class PageConnection:
    def __init__(self, tell: Callable[[str], object]) -> None:
        self.received: asyncio.Queue[str] = asyncio.Queue()
        self.hello = ""
        """The latest hello, with which the session restarts after a reload."""
        self._tell = tell

    async def receive(self) -> str:
        text = await self.received.get()
        if text != PING:
            self.hello = text
        return text

    async def send(self, message: bytes) -> None:
        self._tell(message.decode())


class PocketServer:
    """browser/worker.js calls it. The page numbers its requests and connections, so that it can stop one."""

    def __init__(self, database: Database, build: str, camera: Camera | None = None) -> None:
        clock = asyncio.get_event_loop()
        services = Services(PocketStore(database), clock, random.SystemRandom(), PocketBots(), LIMITS)
        self.games, self._build = GameDirectory(services), build
        self._operations = (*operations, *(photo_operations(camera) if camera else ()), *OPERATIONS)
        self._tasks: set[asyncio.Task[None]] = set()
        self._stoppable: dict[int, asyncio.Task[Any]] = {}
        self._connections: dict[int, PageConnection] = {}
        self._start(self._tick())

    def request(self, number: int, method: str, address: str, token: str, body: bytes, reply: Reply) -> None:
        caller = DeviceOwner(self.games, key_of(token) if token else None)

        async def perform() -> Answer | None:
            operation, values = find_operation(method, address, self._operations)
            work = asyncio.create_task(_perform(operation, caller, values, body))
            if operation.thinks:
                self._stoppable[number] = work
            try:
                return await work
            finally:
                self._stoppable.pop(number, None)

        self._start(_answer(perform(), reply))

    def open_connection(self, number: int, path: str, tell: Callable[[str], object]) -> None:
        self._connections[number] = connection = PageConnection(tell)
        self._stoppable[number] = self._start(self._serve_connection(path, connection))

    def say(self, number: int, text: str) -> None:
        self._connections[number].received.put_nowait(text)

    def stop(self, number: int) -> None:
        """Closes a connection, or cancels a request that only thinks. A change is never cancelled."""
        self._connections.pop(number, None)
        if task := self._stoppable.pop(number, None):
            task.cancel()

    def changed_elsewhere(self, code: str) -> None:
        self.games.reload(code)

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(1)
            await self.games.tick()

    async def _serve_connection(self, path: str, connection: PageConnection) -> None:
        *_, kinds, code, _ = path.split("/")
        await connection.receive()
        try:
            while True:
                room = self.games.find(code)
                if kinds != f"{room.kind}s":
                    raise NotFound("no_such_game")
                # The room closes when another tab changes the game, which is then loaded again.
                with suppress(NotFound):
                    await LiveSession(room, connection, self._build).run(Hello.read(connection.hello))
                await asyncio.sleep(0)
        except MexicanTrainError as error:
            await connection.send(to_json({"type": "error", "error": error_json(error)}))


async def _perform(
    operation: Operation, caller: Caller, values: dict[str, str], body: bytes
) -> Answer | None:
    for _ in range(TRIES - 1):
        try:
            return await operation.perform(caller, values, body)
        except MexicanTrainError as error:
            # If the room was reloaded while this request waited, the error is `no_such_game`.
            if error.code not in ("changed_in_another_tab", "no_such_game"):
                raise
    return await operation.perform(caller, values, body)


async def _answer(work: Awaitable[Answer | None], reply: Reply) -> None:
    try:
        answer = await work
    except asyncio.CancelledError:
        refusal: MexicanTrainError = Unavailable("took_too_long")
    except MexicanTrainError as error:
        refusal = error
    except Exception:
        log.exception("A request failed")
        refusal = Unavailable("pocket_fault")
    else:
        body, media_type, file_name = answer or Answer(b"")
        reply(200 if answer else 204, body, media_type, file_name or "")
        return
    reply(status_of(refusal), to_json({"error": error_json(refusal)}), "application/json", "")
