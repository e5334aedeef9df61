"""Runs one program, and ends it with all that it started as soon as our own input ends.

The input ends however the parent does, even by SIGKILL. Each line of it is passed on to the program, which
answers the parent directly. This is run as a script, so that it starts without loading the package.
"""

import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

NO_MORE = b"\n"
"""From the parent: end the program's input, so that it can finish by itself."""
ENDED, NOT_STARTED = b"\0ended ", b"\0not started "
"""To the parent, with the program's status or the system's error number."""
MAX_STDERR = 250_000
"""The bytes of standard error that are passed on for each line of input."""
ALL_STDERR = "--all-stderr"
"""Before the command, for a trusted program whose log the parent reads: lifts that limit."""

_SET_CHILD_SUBREAPER = 36
_KILLING_SECONDS = 3


class Supervisor:
    def __init__(self, command: list[str], max_stderr: int) -> None:
        pipe, self._max_stderr = subprocess.PIPE, max_stderr
        self._program = subprocess.Popen(command, stdin=pipe, stderr=pipe, start_new_session=True)
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._stderr_bytes = 0
        self._over = threading.Event()

    def run(self) -> None:
        signal.signal(signal.SIGTERM, lambda *_: self._over.set())
        _in_background(self._listen)
        _in_background(self._feed, self._program.stdin)
        _in_background(self._await_end)
        relay = _in_background(self._relay, self._program.stderr)
        self._over.wait()
        self._kill_all()
        relay.join(1)

    def _listen(self) -> None:
        """Separate from `_feed`, so that a program which never reads cannot hide the end of our input."""
        with suppress(OSError):
            for line in sys.stdin.buffer:
                self._lines.put(line)
        self._over.set()

    def _feed(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            for line in iter(self._lines.get, NO_MORE):
                self._stderr_bytes = 0
                pipe.write(line)
                pipe.flush()

    def _relay(self, pipe: IO[bytes]) -> None:
        while said := os.read(pipe.fileno(), 1 << 16):
            room, self._stderr_bytes = self._max_stderr - self._stderr_bytes, self._stderr_bytes + len(said)
            if room > 0:
                with suppress(OSError):
                    os.write(2, said if len(said) < room else said[:room] + b"...\n")

    def _await_end(self) -> None:
        if sys.platform == "win32":
            self._ended(self._program.wait())
            return
        # Orphans that come to us must be waited for too, or they would stay as zombies.
        with suppress(ChildProcessError):
            while True:
                pid, status = os.wait()
                if pid == self._program.pid:
                    self._ended(os.waitstatus_to_exitcode(status))

    def _ended(self, status: int) -> None:
        _report(ENDED, status)
        self._over.set()

    def _kill_all(self) -> None:
        import psutil

        descendants = psutil.Process().children(recursive=True)
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._program.pid, signal.SIGKILL)
        deadline = time.monotonic() + _KILLING_SECONDS
        while descendants and time.monotonic() < deadline:
            for process in descendants:
                with suppress(psutil.Error):
                    process.kill()
            time.sleep(0.002)
            descendants = psutil.Process().children(recursive=True)


def _adopt_orphans() -> Callable[[], object]:
    """Become the parent of descendants whose own parent exits. Returns the last clean-up step."""
    import ctypes

    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    elif sys.platform == "win32":
        system = ctypes.windll.kernel32
        system.CreateJobObjectW.restype = system.GetCurrentProcess.restype = ctypes.c_void_p
        job = ctypes.c_void_p(system.CreateJobObjectW(None, None))
        system.AssignProcessToJobObject(job, ctypes.c_void_p(system.GetCurrentProcess()))
        return lambda: system.TerminateJobObject(job, 0)
    return lambda: None


def _report(what: bytes, number: int) -> None:
    with suppress(OSError):
        os.write(1, b"\n%b%d\n" % (what, number))


def _in_background(work: Callable[..., None], *arguments: Any) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def main(command: list[str]) -> None:
    end_orphans, max_stderr = _adopt_orphans(), MAX_STDERR
    if command[0] == ALL_STDERR:
        command, max_stderr = command[1:], sys.maxsize
    try:
        supervisor = Supervisor(command, max_stderr)
    except OSError as error:
        _report(NOT_STARTED, error.errno or 0)
    else:
        supervisor.run()
    end_orphans()
    os._exit(0)  # Threads may still be blocked on their pipes.


if __name__ == "__main__":
    main(sys.argv[1:])
