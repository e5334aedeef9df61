"""Where batches are played on this machine: in this thread, in threads, or in processes."""

import operator
import os
import queue
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from multiprocessing.reduction import ForkingPickler
from typing import NamedTuple

import psutil

from .. import supervisor
from ..game.errors import InputError, phrase, quoted
from ..kernel import has_numba
from ..workers import Worker, WorkerLost
from .batch import Batch, play_batch, play_in_own_process
from .errors import SimulationError
from .plan import Plan

MAX_JOBS = 61 if sys.platform == "win32" else 1024
_FINISHING_SECONDS = 30


class BatchRunner(NamedTuple):
    start: Callable[[range], Callable[[], Batch]]
    """Begins a batch, and returns a function that waits for it."""
    width: Callable[[], int]
    """How many batches can be played at once."""


def local_runner(plan: Plan, jobs: int) -> AbstractContextManager[BatchRunner]:
    jobs = operator.index(jobs)
    if not 1 <= jobs <= MAX_JOBS:
        raise InputError("bad_jobs", phrase("error.bad_jobs", most=MAX_JOBS, jobs=quoted(jobs)))
    jobs = min(jobs, plan.matches)
    if jobs == 1:
        return _this_thread(plan)
    return _threads(plan, jobs) if plan.fits_kernel and has_numba() else _processes(plan, jobs)


def all_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_JOBS)


@contextmanager
def _this_thread(plan: Plan) -> Iterator[BatchRunner]:
    with plan.lineup() as lineup:
        yield BatchRunner(lambda numbers: partial(play_batch, plan, numbers, lineup), lambda: 1)


@contextmanager
def _threads(plan: Plan, jobs: int) -> Iterator[BatchRunner]:
    """The kernel releases the GIL, so threads use every core and share one compilation."""
    pool, play = ThreadPoolExecutor(jobs), partial(play_batch, plan, lineup=plan.lineup())
    try:
        yield BatchRunner(lambda numbers: pool.submit(play, numbers).result, lambda: jobs)
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _processes(plan: Plan, jobs: int) -> Iterator[BatchRunner]:
    try:
        ForkingPickler.dumps(plan)
    except Exception as error:
        message = phrase("error.bot_not_top_level", cause=str(error))
        raise InputError("unloadable_bot", message) from None
    workers: list[Worker] = []
    idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()
    threads = ThreadPoolExecutor(jobs)

    def play(numbers: range) -> Batch:
        worker = idle.get()
        try:
            return worker.call(_play_in_process, plan, numbers)
        except WorkerLost:
            raise SimulationError("worker_died", phrase("error.worker_died", seed=plan.seed)) from None
        finally:
            idle.put(worker)

    try:
        for _ in range(jobs):
            workers.append(Worker(_print_to_stderr, daemon=False))  # A user's bot may start processes.
            idle.put(workers[-1])
        yield BatchRunner(lambda numbers: threads.submit(play, numbers).result, lambda: jobs)
        # After a whole run, each bot's program is owed the end of its input and a moment to exit.
        for worker in workers:
            worker.finish()
        for worker in workers:
            worker.process.join(_FINISHING_SECONDS)
    finally:
        supervisors = _supervisors_of(workers)
        for worker in workers:
            worker.kill()
            worker.process.join()
        threads.shutdown(cancel_futures=True)
        _await_end(supervisors)


def _supervisors_of(workers: Iterable[Worker]) -> list[psutil.Process]:
    """When a worker is stopped, these need a moment more to kill its bots, so the run waits for them."""
    supervisors = []
    for worker in workers:
        with suppress(psutil.Error):
            for process in psutil.Process(worker.process.pid).children(recursive=True):
                with suppress(psutil.Error):
                    supervisors += [process] * (supervisor.__file__ in process.cmdline())
    return supervisors


def _await_end(processes: list[psutil.Process]) -> None:
    """`psutil.wait_procs` would wait for zombies too, which in a container may stay for good."""
    for process in processes:
        with suppress(psutil.Error):
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.01)


def _print_to_stderr() -> None:
    """What a bot prints must stay out of the results."""
    with suppress(OSError):
        os.dup2(2, 1)


def _play_in_process(plan: Plan, numbers: range) -> Batch:
    try:
        return play_in_own_process(plan, numbers)
    finally:
        sys.stdout.flush()
