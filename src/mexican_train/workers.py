"""One worker process, and the loop that it runs. It imports nothing of the web server, so it starts fast."""

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from .bots import warm_up


class Worker:
    """Unlike one of a `ProcessPoolExecutor`, it can be killed without failing the work of the others."""

    def __init__(self, prepare: Callable[[], None] | None) -> None:
        context = multiprocessing.get_context("spawn")
        self._line, workers_end = context.Pipe()
        self._process = context.Process(target=_work, args=(workers_end, prepare), daemon=True)
        with workers_end:
            self._process.start()

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def ask(self, work: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Any, Exception | None]:
        """Blocks until the work returns or raises. If the process dies, that is `EOFError` or `OSError`."""
        self._line.send((work, arguments))
        result, failure = self._line.recv()
        return result, failure

    def kill(self) -> None:
        # Work that is stuck in compiled code would never act on a gentler signal.
        self._process.kill()


def give_way(niceness: int = 10) -> None:
    """Any lower, and a review would starve on a computer that is busy with something else."""
    if hasattr(os, "nice"):
        os.nice(niceness)


def prepare_expert() -> None:
    # It can fill every core it is given, so it yields to the server and to the other bots.
    give_way(5)
    warm_up("hard")


def _work(line: Any, prepare: Callable[[], None] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_server, daemon=True).start()
    if prepare:
        prepare()
    with suppress(EOFError, OSError):
        while True:
            line.send(_outcome(*line.recv()))


def _outcome(work: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Any, Exception | None]:
    try:
        return work(*arguments), None
    except Exception as error:
        error.add_note(traceback.format_exc())  # A traceback does not survive the pipe.
        return None, error


def _exit_with_server() -> None:
    """Even if the server is killed, and even in the middle of some work."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
