"""Child processes that are not trusted: any program, and a second Python."""

import base64
import errno
import math
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from .. import supervisor
from ..files import cause_of
from ..game.errors import MexicanTrainError, Phrase, phrase, quoted
from .errors import BotFault

FINISHING_SECONDS = 2
"""How long a program gets to exit by itself after its input is closed."""
_TICK = 0.1

Result = TypeVar("Result")


class Child:
    """A program that answers each line with a line.

    It runs under `supervisor`, so neither it nor anything that it starts outlives this process.
    """

    def __init__(
        self, command: Sequence[str], folder: str | None, variables: Mapping[str, str], longest: int = -1
    ) -> None:
        """An answer of more than `longest` bytes is cut there."""
        try:
            self._supervisor = subprocess.Popen(
                [sys.executable, "-P", supervisor.__file__, *command],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=folder,
                # A Python program then need not flush.
                env={**os.environ, "PYTHONUNBUFFERED": "1", **variables},
                # Ctrl-C is for us to handle.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise BotFault(_not_started(error.errno or 0)) from None
        self._answers: queue.SimpleQueue[bytes | BotFault] = queue.SimpleQueue()
        self._awaits_answer = False
        threading.Thread(target=self._listen, args=[longest], daemon=True).start()

    def ask(self, question: bytes, seconds: float = math.inf) -> bytes | None:
        """The answer, or None if the time ran out."""
        self._awaits_answer = True
        self._send(question + b"\n")
        # In short waits, since Windows lets no Ctrl-C into one, and time spent suspended must not count.
        while seconds > 0:
            with suppress(queue.Empty):
                answer = self._answers.get(timeout=min(seconds, _TICK))
                if isinstance(answer, BotFault):
                    raise answer
                return answer
            seconds -= _TICK
        return None

    def check(self) -> None:
        """Between questions: raises `BotFault` if the program has ended, or has written anything."""
        with suppress(queue.Empty):
            if isinstance(fault := self._answers.get_nowait(), BotFault):
                raise fault

    def finish(self) -> None:
        """End the program's input, and give it a moment to end by itself."""
        self._send(supervisor.NO_MORE)
        with suppress(subprocess.TimeoutExpired):
            self._supervisor.wait(FINISHING_SECONDS)

    def stop(self) -> None:
        """Returns once the program and all that it started have gone."""
        assert self._supervisor.stdin
        with suppress(OSError):
            self._supervisor.stdin.close()
        self._supervisor.wait()

    def _send(self, line: bytes) -> None:
        assert self._supervisor.stdin
        # If the pipe has closed, `_listen` says why.
        with suppress(OSError, ValueError):
            self._supervisor.stdin.write(line)
            self._supervisor.stdin.flush()

    def _listen(self, longest: int) -> None:
        assert self._supervisor.stdout
        with self._supervisor.stdout as pipe:
            while line := pipe.readline(longest):
                if line.isspace():
                    continue
                if not self._awaits_answer or line.startswith((supervisor.ENDED, supervisor.NOT_STARTED)):
                    break
                self._awaits_answer = False
                self._answers.put(line)
            self._answers.put(BotFault(_instead_of_an_answer(line)))
            while pipe.read(1 << 16):
                pass


def shown(line: bytes) -> str:
    return quoted(line.decode(errors="replace").strip())


def _instead_of_an_answer(line: bytes) -> Phrase:
    if line.startswith(supervisor.NOT_STARTED):
        return _not_started(int(line.removeprefix(supervisor.NOT_STARTED)))
    if line.startswith(supervisor.ENDED):
        status = int(line.removeprefix(supervisor.ENDED))
        names = {-number: number.name for number in signal.Signals}
        if status in names:
            return phrase("error.bot_failed.killed", signal=names[status])
        return phrase("error.bot_failed.ended", status=status)
    return phrase("error.bot_failed.unasked", text=shown(line)) if line else phrase("error.bot_failed.lost")


def _not_started(number: int) -> Phrase:
    # The program itself was found before, so what is missing is the interpreter that its first line names.
    if number in (errno.ENOEXEC, errno.ENOENT):
        return phrase("error.bot_failed.not_started", cause=phrase("error.unloadable_bot.not_runnable"))
    return phrase("error.bot_failed.not_started", cause=cause_of(OSError(number, os.strerror(number))))


class Interpreter:
    """A second Python, which calls functions for this one.

    `multiprocessing` will not do: it allows a Dask worker no children, and runs the user's script again.
    """

    def __init__(self) -> None:
        command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
        self.child = Child(command, None, {"PYTHONPATH": os.pathsep.join(map(str, sys.path))})

    def call(self, function: Callable[..., Result], *arguments: Any, seconds: float = math.inf) -> Result:
        """Raises `TimeoutError` if the time runs out, and `BotFault` if the process dies."""
        line = self.child.ask(_packed((function, arguments)), seconds)
        if line is None:
            raise TimeoutError
        result: Result | Exception = _unpacked(line)
        if isinstance(result, Exception):
            raise result
        return result


def serve() -> None:
    # The pipes move aside, so that a bot which prints or reads cannot touch them.
    calls, results = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    for line in calls:
        function, arguments = _unpacked(line)
        try:
            result = function(*arguments)
        except (BotFault, MexicanTrainError) as error:
            result = error
        results.write(_packed(result) + b"\n")
        results.flush()


def _packed(value: object) -> bytes:
    return base64.b64encode(pickle.dumps(value))


def _unpacked(line: bytes) -> Any:
    return pickle.loads(base64.b64decode(line))
