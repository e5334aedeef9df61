"""Who gets a worker, and for how long."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, cast

from ..bots import can_play
from ..game.errors import phrase
from ..rooms.errors import Unavailable
from ..workers import Worker, give_way, prepare_expert
from .logs import report

Result = TypeVar("Result")

PATIENCE_SECONDS = 30
BACKGROUND_SECONDS = 120
COMPILING_SECONDS = 900
ABANDONED_SECONDS = 4
"""Work that nobody waits for any more may take this long to end, since a new worker costs as much."""


class WorkerPool:
    """Workers start when they are needed. One that dies or is stuck fails only its own work."""

    def __init__(
        self, size: int, prepare: Callable[[], None] | None = None, patience: float = PATIENCE_SECONDS
    ) -> None:
        self._prepare, self._patience = prepare, patience
        self._workers: set[Worker] = set()
        self._idle: list[Worker] = []
        self._threads = ThreadPoolExecutor(size, "worker")
        self._turns = asyncio.Semaphore(size)
        self._requests = asyncio.Semaphore(max(1, size - 1))
        self.ready = False
        """A worker has answered since one was last lost."""

    async def run(
        self, work: Callable[..., Result], *arguments: Any, patience: float | None = None
    ) -> Result:
        # The queue is here, so `patience` times the work alone, and cancelled work never starts.
        async with self._turns:
            try:
                result, failure = await self._ask(self._take(), work, arguments, patience or self._patience)
            except (EOFError, OSError) as error:
                report(phrase("serve.log.worker_lost", fault=type(error).__name__))
                raise Unavailable("worker_failed") from error
        if failure:
            raise failure
        return cast(Result, result)

    async def run_aside(self, work: Callable[..., Result], *arguments: Any) -> Result:
        """For work that visitors ask for. It queues apart, so no amount of it holds up the tables' bots."""
        async with self._requests:
            return await self.run(work, *arguments)

    def stop(self) -> None:
        for worker in list(self._workers):
            self._lose(worker)
        self._threads.shutdown(wait=False)

    def _take(self) -> Worker:
        while self._idle:
            if (worker := self._idle.pop()).alive:
                return worker
            self._lose(worker)
        self._workers.add(worker := Worker(self._prepare))
        return worker

    async def _ask(
        self, worker: Worker, work: Callable[..., Any], arguments: tuple[Any, ...], patience: float
    ) -> tuple[Any, Exception | None]:
        answer = asyncio.wrap_future(self._threads.submit(worker.ask, work, arguments))
        try:
            return await asyncio.wait_for(asyncio.shield(answer), patience)
        except asyncio.CancelledError:
            await asyncio.wait([answer], timeout=ABANDONED_SECONDS)
            raise
        finally:
            if answer.done() and not answer.exception():
                self._idle.append(worker)
                self.ready = True
            else:
                answer.cancel()
                self._lose(worker)

    def _lose(self, worker: Worker) -> None:
        worker.kill()
        self._workers.discard(worker)
        self.ready = False


class WorkerPools:
    """The expert has its own pool, so that its long thoughts never hold up a simpler bot."""

    def __init__(self) -> None:
        self.quick = WorkerPool(2)
        self.deep = WorkerPool(max(1, min(4, (os.cpu_count() or 2) - 1)), prepare_expert)
        self.background = WorkerPool(1, give_way, BACKGROUND_SECONDS)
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
            await self.deep.run(os.getpid, patience=COMPILING_SECONDS)
        except Exception:
            report(phrase("serve.log.no_expert"))
            await asyncio.sleep(30)


__all__ = ["WorkerPool", "WorkerPools"]
