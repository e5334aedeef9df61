"""The database's tables, and connections to it."""

import sqlite3
from contextlib import closing
from pathlib import Path, PurePath

DATABASE_FILE = "games.sqlite3"
LOCK_FILE = "server.lock"
APPLICATION_ID = 0x4D58_5452

STAGED = "staged"
"""The kind of a row that only holds the rounds of a game whose import is not complete."""

GAME_ID = "CASE WHEN json_valid(state) THEN json_extract(state, '$.identity.id') END"
CODES_BY_ID = f"SELECT value, code FROM json_each(?) CROSS JOIN games ON {GAME_ID} = +value"
"""SQLite uses the index only if the expression is spelled the same, and `+` drops the value's affinity."""
LISTED = f"kind != '{STAGED}' AND CASE WHEN json_valid(state) THEN json_extract(state, '$.night') END IS NULL"
"""Every game but a club night's pads. This too must be spelled as in its index."""

WAKE_AT = "CASE WHEN json_valid(state) THEN json_extract(state, '$.wake_at') END"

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
    "CREATE INDEX games_by_kind ON games (kind)",
    f"CREATE INDEX games_by_id ON games ({GAME_ID})",
    f"CREATE INDEX games_to_wake ON games ({WAKE_AT}) WHERE {WAKE_AT} IS NOT NULL",
    f"CREATE INDEX listed_games ON games (updated) WHERE {LISTED}",
]
"""Step N takes schema version N to N + 1. Add steps; never edit one that has been released."""


def migrate(database: sqlite3.Connection) -> None:
    """Create the tables, or bring them up to this version's."""
    version = database.execute("PRAGMA user_version").fetchone()[0]
    for reached, step in enumerate(MIGRATIONS[version:], version + 1):
        database.executescript(
            f"BEGIN; {step}; PRAGMA application_id = {APPLICATION_ID};"
            f"PRAGMA user_version = {reached}; COMMIT;"
        )


def connect(path: Path, wait: float = 1.0) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=wait, isolation_level=None, check_same_thread=False)
    # FULL syncs the log at every commit, so an answered move survives a power cut too.
    database.execute("PRAGMA synchronous = FULL")
    # On macOS a plain sync stops at the drive's cache.
    database.execute("PRAGMA fullfsync = ON")
    # What was deleted must not be there for a salvage to find.
    database.execute("PRAGMA secure_delete = ON")
    database.execute("PRAGMA foreign_keys = ON")
    return database


def reading(path: Path, in_use: bool = False) -> closing[sqlite3.Connection]:
    """A connection that cannot change the file. Say if it is `in_use`, and so may change meanwhile."""
    # Even reading would leave a log beside a file that has none, unless SQLite is told that it cannot change.
    path = path.resolve()
    logged = in_use or any(beside(path, kind).exists() for kind in ("wal", "journal"))
    address = f"{uri_of(path)}?{'mode=ro' if logged else 'immutable=1'}"
    return closing(
        sqlite3.connect(address, uri=True, timeout=1, isolation_level=None, check_same_thread=False)
    )


def uri_of(path: PurePath) -> str:
    """SQLite allows no host in a URI, so the server of a Windows share goes in the path."""
    rest = path.as_uri().removeprefix("file://")
    return f"file://{rest}" if rest.startswith("/") else f"file:////{rest}"


def beside(path: Path, kind: str) -> Path:
    """One of the files that SQLite keeps with a database: its `wal`, `shm` or `journal`."""
    return path.with_name(f"{path.name}-{kind}")


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0
