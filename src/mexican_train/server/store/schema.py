"""Opening the database: one server at a time, and only versions that this one understands."""

import sqlite3
from contextlib import closing
from pathlib import Path

from ...game.errors import InputError

DATABASE_FILE = "games.sqlite3"
LOCK_FILE = "server.lock"
APPLICATION_ID = 0x4D58_5452

MIGRATIONS = [
    """
    CREATE TABLE games (
        code TEXT PRIMARY KEY,
        kind TEXT NOT NULL,
        created INTEGER NOT NULL,
        updated INTEGER NOT NULL,
        state TEXT NOT NULL
    );
    CREATE INDEX games_by_time ON games (updated);
    CREATE TABLE rounds (
        code TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        position INTEGER NOT NULL,
        record TEXT NOT NULL,
        PRIMARY KEY (code, position)
    );
    CREATE TABLE receipts (
        code TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        command TEXT NOT NULL,
        version INTEGER NOT NULL,
        PRIMARY KEY (code, command)
    ) WITHOUT ROWID;
    CREATE TABLE owners (key TEXT PRIMARY KEY);
    """,
]
"""Step N takes schema version N to N + 1. Add steps; never edit one that has been released."""


def claim_folder(folder: Path) -> sqlite3.Connection:
    """Hold the folder for this process. SQLite's lock works everywhere and dies with the process."""
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        lock = sqlite3.connect(folder / LOCK_FILE, timeout=0, isolation_level=None, check_same_thread=False)
    except (OSError, sqlite3.Error) as error:
        raise _unusable(f"cannot use {folder} as the data folder: {error}") from error
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise _unusable(
                f"another server has the games in {folder} open: stop it, or use --data"
            ) from None
        raise _unusable(f"cannot use {folder} as the data folder: {error}") from error
    return lock


def prepare(path: Path) -> None:
    """Create the database, or bring it up to this version's schema."""
    try:
        version = _schema_version(path)
        with closing(connect(path)) as database:
            database.execute("PRAGMA journal_mode = WAL")
            for reached, step in enumerate(MIGRATIONS[version:], version + 1):
                database.executescript(
                    f"BEGIN; {step}; PRAGMA application_id = {APPLICATION_ID};"
                    f"PRAGMA user_version = {reached}; COMMIT;"
                )
    except sqlite3.Error as error:
        raise _unusable(f"cannot open the database {path}: {error}") from error


def connect(path: Path, wait: float = 1.0) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=wait, isolation_level=None, check_same_thread=False)
    # FULL syncs the log at every commit, so an answered move survives a power cut too.
    database.execute("PRAGMA synchronous = FULL")
    # Moves wait during a checkpoint, and they write the same few pages again and again, so make it rare.
    database.execute("PRAGMA wal_autocheckpoint = 10000")
    database.execute("PRAGMA foreign_keys = ON")
    return database


def _schema_version(path: Path) -> int:
    if not path.exists():
        return 0
    # Read-only, so that a database which is then refused has not been touched.
    # Even that would leave a log beside one that has none, unless SQLite is told that it cannot change.
    logged = any(Path(f"{path.resolve()}-{suffix}").exists() for suffix in ("wal", "journal"))
    address = f"{path.resolve().as_uri()}?{'mode=ro' if logged else 'immutable=1'}"
    with closing(sqlite3.connect(address, uri=True, timeout=1)) as database:
        version: int = database.execute("PRAGMA user_version").fetchone()[0]
        ours = database.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
        empty = database.execute("SELECT count(*) FROM sqlite_master").fetchone()[0] == 0
    if not (ours or (empty and version == 0)):
        raise _unusable(f"{path} is another program's database")
    if version > len(MIGRATIONS):
        raise _unusable(
            f"the database {path} has schema version {version}, newer than this program's "
            f"{len(MIGRATIONS)}: upgrade mexican-train to open it"
        )
    return version


def _unusable(message: str) -> InputError:
    return InputError("unusable_database", message)
