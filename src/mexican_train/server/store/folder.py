"""The data folder: its lock, opening its database, and checking and backing it up while the server runs."""

import shutil
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ...files import replacing
from ...game.errors import InputError, Phrase, phrase
from ..logs import report
from . import backups, schema
from .faults import cause, damage_in, damage_seen_by, fault_of

CHECKED_AT_ONCE_BYTES = 16_000_000
"""A larger database would hold up the start, so it is checked while the server runs."""
_OWN_FILES = (schema.DATABASE_FILE, schema.LOCK_FILE)

CHECK_SECONDS = 1
BACKUP_SECONDS = 600
REST_FACTOR = 300
"""After a check or a backup it rests this many times the CPU time, so a large database has them seldom."""
SPARE_BYTES = 5_000_000
TIGHT_BYTES = 2_000_000


class DamagedDatabase(InputError):
    """`mexican-train restore` can mend it."""


def lock_folder(folder: Path) -> sqlite3.Connection:
    """Lock the folder until the result is closed, or the process dies.

    Servers of earlier versions take this same lock, which `filelock.FileLock` does not see. Its
    `ReadWriteLock` does, but may make a folder and a hard link, and a server must start on a full disk.
    """
    lock = None
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        lock = sqlite3.connect(folder / schema.LOCK_FILE, 0.2, isolation_level=None, check_same_thread=False)
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except (OSError, sqlite3.Error) as error:
        if lock:
            lock.close()
        if fault_of(error) == "storage_locked":
            raise InputError("folder_in_use", folder=str(folder)) from None
        said = phrase("serve.store.bad_folder", folder=str(folder), cause=cause(error))
        raise InputError("unusable_database", said) from error
    return lock


def is_locked(folder: Path) -> bool:
    try:
        if (folder / schema.LOCK_FILE).exists():
            lock_folder(folder).close()
    except InputError as error:
        return error.code == "folder_in_use"
    return False


def prepare(folder: Path) -> None:
    """Create the database, or check it and bring it up to this version's schema."""
    path = folder / schema.DATABASE_FILE
    if not was_used(folder):
        # Made atomically, so that an empty file always means damage.
        with replacing(path) as draft, closing(schema.connect(draft)) as database:
            schema.migrate(database)
    elif damage := damage_in(path, thorough=schema.size_of(path) <= CHECKED_AT_ONCE_BYTES):
        raise DamagedDatabase("unusable_database", advice(folder, damage))
    with closing(schema.connect(path)) as database:
        if 0 < (version := database.execute("PRAGMA user_version").fetchone()[0]) < len(schema.MIGRATIONS):
            backups.keep_before_migration(database, folder, version)
        database.execute("PRAGMA journal_mode = WAL")
        schema.migrate(database)


def back_up(folder: Path, target: Path | None) -> Path:
    """Safe while a server runs. With no target, it makes a rolling backup."""
    path = folder / schema.DATABASE_FILE
    check_was_used(folder)
    with explaining_errors(path):
        if damage := damage_in(path):
            raise DamagedDatabase("unusable_database", advice(folder, damage))
    if target and target.is_dir():
        target /= backups.new_name()
    with explaining_errors(target or folder), schema.reading(path) as database:
        if target is None:
            return backups.add(database, folder)
        if not _may_be_replaced(target):
            raise InputError("unusable_database", phrase("serve.backup.other_file", path=str(target)))
        backups.copy(database, target)
    return target


def _may_be_replaced(target: Path) -> bool:
    """Only an earlier backup: never another kind of file, nor the database of a data folder."""
    in_data_folder = target.with_name(schema.LOCK_FILE).exists()
    if schema.beside(target, "wal").exists() or (in_data_folder and target.name.startswith(_OWN_FILES)):
        return False
    return not schema.size_of(target) or damage_in(target, thorough=False) is None


def check_was_used(folder: Path) -> None:
    if not was_used(folder):
        raise InputError("unusable_database", phrase("serve.store.no_games", folder=str(folder)))


def was_used(folder: Path) -> bool:
    path = folder / schema.DATABASE_FILE
    return path.exists() or bool(schema.size_of(schema.beside(path, "wal")) or backups.newest_first(folder))


def advice(folder: Path, damage: Phrase) -> Phrase:
    path = folder / schema.DATABASE_FILE
    return phrase("serve.store.damaged", path=str(path), damage=damage, folder=str(folder))


@contextmanager
def explaining_errors(path: Path) -> Iterator[None]:
    """Turns the system's and SQLite's errors into one that says which file could not be used, and why."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        said = phrase("serve.store.cannot_use", path=str(path), cause=cause(error))
        raise InputError("unusable_database", said) from error


class Maintenance:
    """A thread that checks the whole database from time to time, and backs it up if it is sound."""

    def __init__(self, folder: Path) -> None:
        self.damage: Phrase | None = None
        """It stays set until a check finds the database sound again."""
        self.changed = True
        """Whether a backup is due. The last server may have been killed before it made one."""
        self._folder, self._path = folder, folder / schema.DATABASE_FILE
        self._file_id = self._path.stat().st_ino
        self._checked_version = 0
        self._next_check = self._next_backup = 0.0
        if made := backups.newest_first(folder):
            age = abs(time.time() - made[0].stat().st_mtime)
            self._next_backup = time.monotonic() + BACKUP_SECONDS - age
        self._reading: sqlite3.Connection | None = None
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._work, name="maintenance", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Ends with a backup of the last moves, unless that would keep the owner waiting."""
        self._stopping.set()
        while self._thread.is_alive():
            if reading := self._reading:
                with suppress(sqlite3.Error):
                    reading.interrupt()
            self._thread.join(0.05)
        if self.changed and schema.size_of(self._path) <= CHECKED_AT_ONCE_BYTES:
            self._check(back_up=True)

    def _work(self) -> None:
        while not self._stopping.wait(CHECK_SECONDS):
            now, worked = time.monotonic(), time.thread_time()
            if now >= self._next_check:
                self._check(back_up=self.changed and now >= self._next_backup)
                self._next_check = now + REST_FACTOR * (time.thread_time() - worked)

    def _check(self, back_up: bool) -> None:
        try:
            now = self._path.stat()
        except OSError:
            now = None
        if now is None or now.st_ino != self._file_id:
            # SQLite goes on writing to a file that has been deleted, and nothing of it is kept.
            self.note_damage(phrase("serve.damage.missing"))
        elif self._is_disk_tight():
            if back_up:
                self._next_backup = time.monotonic() + BACKUP_SECONDS
                report(phrase("serve.log.no_backup", cause=phrase("serve.log.little_room")))
        elif back_up or now.st_mtime_ns != self._checked_version:
            with suppress(sqlite3.Error), schema.reading(self._path, in_use=True) as self._reading:
                self.note_damage(damage_seen_by(self._reading))
                self._checked_version = now.st_mtime_ns
                if back_up and not self.damage:
                    self._back_up(self._reading, now.st_size)

    def _is_disk_tight(self) -> bool:
        """While a check reads, the log cannot be emptied, and on such a disk moves would be refused."""
        with suppress(OSError):
            return shutil.disk_usage(self._folder).free < TIGHT_BYTES
        return False

    def note_damage(self, damage: Phrase | None) -> None:
        if damage and not self.damage:
            report(advice(self._folder, damage))
        self.damage = damage

    def _back_up(self, database: sqlite3.Connection, size: int) -> None:
        if not database.execute("SELECT 1 FROM games LIMIT 1").fetchall():
            return
        self._next_backup = time.monotonic() + BACKUP_SECONDS
        self.changed = False
        try:
            # A backup must never be what fills the disk.
            if shutil.disk_usage(self._folder).free > 2 * size + SPARE_BYTES:
                backups.add(database, self._folder)
                return
            report(phrase("serve.log.no_backup", cause=phrase("serve.log.little_room")))
        except (OSError, sqlite3.Error) as error:
            if not self._stopping.is_set():
                report(phrase("serve.log.no_backup", cause=cause(error)))
        self.changed = True
