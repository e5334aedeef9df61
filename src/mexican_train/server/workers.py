"""Pools of worker processes, for what would stall the event loop: bots, the solver and the coach."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from ..bots import can_play, warm_up
from ..game.errors import phrase
from ..rooms.errors import Unavailable
from ..workers import Worker, WorkerLost
from .logs import report

Result = TypeVar("Result")

TIMEOUT_SECONDS = 30
BACKGROUND_SECONDS = 120
COMPILING_SECONDS = 900
ABANDONED_SECONDS = 4
"""Cancelled work may run on this long before its worker is killed, since a new worker costs as much."""


class WorkerPool:
    """Workers start when they are needed. One that dies or is stuck fails only its own work."""

    def __init__(
        self, size: int, prepare: Callable[[], None] | None = None, seconds: float = TIMEOUT_SECONDS
    ) -> None:
        self._prepare, self._seconds = prepare, seconds
        self._workers: set[Worker] = set()
        self._idle: list[Worker] = []
        self._threads = ThreadPoolExecutor(size, "worker")
        self._slots = asyncio.Semaphore(size)
        self._low_priority_slots = asyncio.Semaphore(max(1, size - 1))
        self.ready = False
        """A worker has answered since one was last lost."""

    async def run(self, work: Callable[..., Result], *arguments: Any, seconds: float | None = None) -> Result:
        """`seconds` limits the work, not its wait in the queue. Work cancelled there never starts."""
        async with self._slots:
            try:
                return await self._call(self._take(), work, arguments, seconds or self._seconds)
            except (WorkerLost, TimeoutError) as error:
                report(phrase("serve.log.worker_lost", fault=type(error).__name__))
                raise Unavailable("worker_failed") from error

    async def run_low_priority(self, work: Callable[..., Result], *arguments: Any) -> Result:
        """For work that visitors ask for. It leaves a worker free for the tables' bots, if there are two."""
        async with self._low_priority_slots:
            return await self.run(work, *arguments)

    def stop(self) -> None:
        for worker in list(self._workers):
            self._discard(worker)
        self._threads.shutdown(wait=False)

    def _take(self) -> Worker:
        while self._idle:
            if (worker := self._idle.pop()).process.is_alive():
                return worker
            self._discard(worker)
        self._workers.add(worker := Worker(self._prepare))
        return worker

    async def _call(
        self, worker: Worker, work: Callable[..., Result], arguments: tuple[Any, ...], seconds: float
    ) -> Result:
        answer = asyncio.wrap_future(self._threads.submit(worker.call, work, *arguments))
        try:
            return await asyncio.wait_for(asyncio.shield(answer), seconds)
        except asyncio.CancelledError:
            await asyncio.wait([answer], timeout=ABANDONED_SECONDS)
            raise
        finally:
            if answer.done() and not isinstance(answer.exception(), WorkerLost):
                self._idle.append(worker)
                self.ready = True
            else:
                answer.cancel()
                self._discard(worker)

    def _discard(self, worker: Worker) -> None:
        worker.kill()
        self._workers.discard(worker)
        self.ready = False


class WorkerPools:
    """The expert has its own pool, so that its long thoughts never hold up a simpler bot."""

    def __init__(self) -> None:
        self.quick = WorkerPool(2)
        self.deep = WorkerPool(max(1, min(4, (os.cpu_count() or 2) - 1)), _prepare_expert)
        self.background = WorkerPool(1, _lower_priority, BACKGROUND_SECONDS)
        """For reviews, which must never delay a hint or a bot."""
        self._warming: asyncio.Task[None] | None = None

    def warm_expert(self) -> asyncio.Task[None]:
        """Start loading the expert in the background; `deep.ready` says when it can be asked."""
        if self._warming is None or (self._warming.done() and not self.deep.ready):
            self._warming = asyncio.create_task(self._warm())
        return self._warming

    def close(self) -> None:
        if self._warming:
            self._warming.cancel()
        for pool in (self.quick, self.deep, self.background):
            pool.stop()

    async def _warm(self) -> None:
        if not can_play("hard"):
            return
        try:
            await self.deep.run(os.getpid, seconds=COMPILING_SECONDS)
        except Exception:
            report(phrase("serve.log.no_expert"))
            await asyncio.sleep(30)


def _lower_priority(niceness: int = 10) -> None:
    """Any lower, and a review would starve on a computer that is busy with something else."""
    if hasattr(os, "nice"):
        os.nice(niceness)


def _prepare_expert() -> None:
    # It can fill every core it is given, so it yields to the server and to the other bots.
    _lower_priority(5)
    warm_up("hard")
