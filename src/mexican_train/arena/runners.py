"""Where batches are played on this machine: in this thread, in threads, or in processes."""

from __future__ import annotations

import multiprocessing
import operator
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from multiprocessing.reduction import ForkingPickler
from typing import NamedTuple

import psutil

from ..game.errors import InputError, phrase, quoted
from ..kernel import has_numba
from . import supervisor
from .batch import Batch, play_batch, play_in_own_process
from .errors import SimulationError
from .plan import Plan

MAX_JOBS = 61 if sys.platform == "win32" else 1024


class BatchRunner(NamedTuple):
    start: Callable[[range], Callable[[], Batch]]
    """Begins a batch, and returns a function that waits for it."""
    width: Callable[[], int]
    """How many batches can be played at once."""


_playing = threading.Event()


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
    # Forking is unsafe once there are threads, and Windows cannot do it.
    context = multiprocessing.get_context("spawn")
    lifeline, our_end = context.Pipe(duplex=False)
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, context, _set_up_process, (lifeline,))

    def start(numbers: range) -> Callable[[], Batch]:
        with _reported(plan):
            return _reported(plan)(pool.submit(_play_in_process, plan, numbers).result)

    try:
        yield BatchRunner(start, lambda: jobs)
    finally:
        supervisors = _supervisors_of(set(multiprocessing.active_children()) - others)
        our_end.close()
        pool.shutdown(cancel_futures=True)
        lifeline.close()
        _await_end(supervisors)


@contextmanager
def _reported(plan: Plan) -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        raise SimulationError("worker_died", phrase("error.worker_died", seed=plan.seed)) from None


def _supervisors_of(workers: Iterable[BaseProcess]) -> list[psutil.Process]:
    """When a worker is stopped, these need a moment more to kill its bots, so the run waits for them."""
    supervisors = []
    for worker in workers:
        with suppress(psutil.Error):
            for process in psutil.Process(worker.pid).children(recursive=True):
                with suppress(psutil.Error):
                    supervisors += [process] * (supervisor.__file__ in process.cmdline())
    return supervisors


def _await_end(processes: list[psutil.Process]) -> None:
    """`psutil.wait_procs` would wait for zombies too, which in a container may stay for good."""
    for process in processes:
        with suppress(psutil.Error):
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.01)


def _set_up_process(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    with suppress(OSError):
        os.dup2(2, 1)  # What a bot prints must stay out of the results.
    threading.Thread(target=_exit_with_parent, args=(lifeline,), daemon=True).start()


def _exit_with_parent(lifeline: Connection) -> None:
    """End this process once the run has ended or its parent has died, even under a stuck bot."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    # Dying halfway through sending a result would leave a live parent waiting for the rest.
    parent = multiprocessing.parent_process()
    while not _playing.is_set() and parent and parent.is_alive():
        time.sleep(0.05)
    os._exit(1)


def _play_in_process(plan: Plan, numbers: range) -> Batch:
    _playing.set()
    try:
        return play_in_own_process(plan, numbers)
    finally:
        sys.stdout.flush()
        _playing.clear()
