"""A process that calls trusted functions: the server's bots and coach, and a simulation's batches.

`ProcessPoolExecutor` cannot kill one stuck worker. Pebble can, but its workers outlive a parent that is
killed, and it starts them all before they are needed. Other programs run under `supervisor`.
"""

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

Result = TypeVar("Result")


class WorkerLost(Exception):
    """The process died, or could not start."""


class Worker:
    """It never outlives its parent."""

    def __init__(self, prepare: Callable[[], None] | None = None, *, daemon: bool = True) -> None:
        """The process calls `prepare` first. A `daemon` cannot use `multiprocessing` itself."""
        # Forking is unsafe once there are threads, and Windows cannot do it.
        context = multiprocessing.get_context("spawn")
        try:
            self._pipe, workers_end = context.Pipe()
            self.process = context.Process(target=_serve, args=(workers_end, prepare), daemon=daemon)
            with workers_end:
                self.process.start()
        except OSError as error:
            raise WorkerLost from error

    def call(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """Blocks until the function returns or raises."""
        try:
            self._pipe.send((function, arguments))
            result, failure = self._pipe.recv()
        except (EOFError, OSError) as error:
            raise WorkerLost from error
        if failure:
            raise failure
        return cast(Result, result)

    def finish(self) -> None:
        """Lets an idle process exit by itself, which runs its exit handlers."""
        self._pipe.close()

    def kill(self) -> None:
        # A function that is stuck in compiled code would never act on a gentler signal.
        self.process.kill()


def _serve(pipe: Any, prepare: Callable[[], None] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if prepare:
        prepare()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_outcome(*pipe.recv()))


def _outcome(function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Any, BaseException | None]:
    try:
        return function(*arguments), None
    except BaseException as error:
        error.add_note(traceback.format_exc())  # Pickling drops the traceback.
        return None, error


def _exit_with_parent() -> None:
    """Even if the parent is killed, and even in the middle of a call."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
