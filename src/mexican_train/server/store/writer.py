"""The one thread that writes, and the disk space that it reserves.

Changes that arrive together share a commit, and so one disk sync.
"""

import asyncio
import os
import queue
import shutil
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, NamedTuple

from . import schema
from .faults import fault_of

RESERVE_FILE = "reserve.bin"
FULL_BYTES = 2_000_000
LEAST_BYTES = 600_000
"""Enough for the log of one deletion and the checkpoint after it. Play never gets this part."""
PLAY_BYTES = 150_000
"""Room for a log that is emptied whenever it fills."""

Statement = tuple[str, tuple[Any, ...]]
IDLE_SECONDS = 0.5
CHECKPOINT_SECONDS = 5
"""The database file alone is whole once the server is idle, and about this far behind while it is busy."""
LOG_PAGES = range(64, 10_000)
_NO_ROOM = ("disk_full", "storage_failed")
"""A quota or a limit on a file's size comes as a plain fault of the disk."""


class Reserve:
    """A file that holds space back, because deleting a game is a write and must work on a full disk."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._file = folder, folder / RESERVE_FILE

    @property
    def free_bytes(self) -> int:
        try:
            return shutil.disk_usage(self._folder).free
        except OSError:
            return 0

    @contextmanager
    def released(self) -> Iterator[None]:
        """Frees the space for the block, and then takes back only as much as leaves room for play."""
        with suppress(OSError):
            self._file.unlink()
        try:
            yield
        finally:
            self._grow_to(max(LEAST_BYTES, self.free_bytes - PLAY_BYTES))

    def released_if_needed(self) -> AbstractContextManager[None]:
        return self.released() if self.free_bytes < PLAY_BYTES and self._file.exists() else nullcontext()

    def top_up(self) -> None:
        """It never takes more than half of the room that there is."""
        if (size := schema.size_of(self._file)) < FULL_BYTES:
            self._grow_to((size + self.free_bytes) // 2)

    def _grow_to(self, size: int) -> None:
        # Zeros would take no room on a disk that compresses.
        with suppress(OSError), self._file.open("ab") as file:
            file.write(os.urandom(max(0, min(size, FULL_BYTES) - file.tell())))


class _Job(NamedTuple):
    statements: Sequence[Statement]
    makes_room: bool
    done: asyncio.Future[None]


class Writer:
    def __init__(self, path: Path, reserve: Reserve) -> None:
        self.database = schema.connect(path)
        # It never waits, so that a backup which is reading holds up no move.
        self._checkpointer = schema.connect(path, wait=0)
        self._path, self._log, self._reserve = path, schema.beside(path, "wal"), reserve
        self._checkpointed = time.monotonic()
        self._limit_log()
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="store", daemon=True)
        self._thread.start()

    async def commit(self, statements: Sequence[Statement], makes_room: bool = False) -> None:
        """Returns once all the statements are on disk, or raises. What `makes_room` may use the reserve."""
        job = _Job(statements, makes_room, asyncio.get_running_loop().create_future())
        self._jobs.put(job)
        await job.done

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join()
        self._checkpointer.close()
        self.database.close()

    def _work(self) -> None:
        self._reserve.top_up()
        while True:
            waiting = []
            with suppress(queue.Empty):
                waiting.append(self._jobs.get(timeout=IDLE_SECONDS))
                while True:
                    waiting.append(self._jobs.get_nowait())
            if jobs := [job for job in waiting if job]:
                self._write(jobs)
            if None in waiting:
                return
            if not jobs:
                self._checkpoint("TRUNCATE")
                self._reserve.top_up()
            elif time.monotonic() - self._checkpointed > CHECKPOINT_SECONDS:
                self._checkpoint("PASSIVE")

    def _write(self, jobs: list[_Job]) -> None:
        makes_room = any(job.makes_room for job in jobs)
        # A deletion uses the reserve even if it would just fit, so that play has room afterwards.
        crowded = makes_room and self._reserve.free_bytes < PLAY_BYTES + schema.size_of(self._log)
        failure = None if crowded else self._attempt(jobs)
        if crowded or (failure and fault_of(failure) in _NO_ROOM):
            with self._reserve.released() if makes_room else nullcontext():
                self._checkpoint("TRUNCATE")
                failure = self._attempt(jobs)
                self._checkpoint("TRUNCATE")
            with suppress(sqlite3.Error):
                self._limit_log()  # The reserve has taken its room back.
        if failure and len(jobs) > 1 and fault_of(failure) != "storage_locked":
            # One game's damaged page must not fail the games that shared its commit.
            for job in jobs:
                self._write([job])
            return
        with suppress(RuntimeError):  # The loop has closed: nobody is waiting.
            jobs[0].done.get_loop().call_soon_threadsafe(_resolve, jobs, failure)

    def _attempt(self, jobs: list[_Job]) -> Exception | None:
        try:
            self.database.execute("BEGIN IMMEDIATE")
            for job in jobs:
                for statement in job.statements:
                    self.database.execute(*statement)
            self.database.execute("COMMIT")
        except Exception as error:
            with suppress(sqlite3.Error):
                self.database.rollback()
            return error
        return None

    def _checkpoint(self, mode: str) -> None:
        """Move the log into the database file. If that fails, the log still holds everything."""
        self._checkpointed = time.monotonic()
        if schema.size_of(self._log):
            with suppress(sqlite3.Error):
                self._checkpointer.execute(f"PRAGMA wal_checkpoint({mode})").fetchall()
                self._limit_log()

    def _limit_log(self) -> None:
        # Moves wait during a checkpoint, so the larger the database, the longer its log may grow.
        (page_size,) = self.database.execute("PRAGMA page_size").fetchone()
        wanted = max(LOG_PAGES.start, min(LOG_PAGES.stop, schema.size_of(self._path) // page_size))
        # A log that took the last of the disk would leave the database no room to take it in.
        pages = max(1, min(wanted, self._reserve.free_bytes // 4 // page_size))
        self.database.execute(f"PRAGMA wal_autocheckpoint = {pages}").fetchall()


def _resolve(jobs: list[_Job], failure: Exception | None) -> None:
    for job in jobs:
        if job.done.cancelled():
            continue
        if failure:
            job.done.set_exception(failure)
        else:
            job.done.set_result(None)
