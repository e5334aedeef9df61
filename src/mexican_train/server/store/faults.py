"""What is wrong with a database: SQLite's errors in words, and checks that change nothing."""

import sqlite3
from pathlib import Path

from ...files import cause_of
from ...game.errors import InputError, Phrase, phrase
from ...rooms.errors import Unavailable
from . import schema

FAULTS = {
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_BUSY: "storage_locked",
    sqlite3.SQLITE_LOCKED: "storage_locked",
    sqlite3.SQLITE_CORRUPT: "storage_damaged",
    sqlite3.SQLITE_NOTADB: "storage_damaged",
}
_DISK_FAULTS = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)

_FIRST_TABLES = {"games", "rounds", "receipts", "owners"}
_SQLITE_FAULTS = (sqlite3.Error, UnicodeDecodeError)
"""SQLite's message may quote damaged text, which Python then fails to decode."""


def fault_of(error: BaseException) -> str | None:
    """What is wrong with the storage as a whole; None if only one statement was at fault."""
    exact = int(getattr(error, "sqlite_errorcode", 0))
    code = sqlite3.SQLITE_CORRUPT if exact == sqlite3.SQLITE_IOERR_READ else exact & 0xFF
    return "storage_failed" if code in _DISK_FAULTS else FAULTS.get(code)


def refusal_for(error: Exception) -> Unavailable:
    fault = fault_of(error)
    return (
        Unavailable(fault)
        if fault and fault != "storage_failed"
        else Unavailable("storage_failed", problem=str(error))
    )


def cause(error: Exception) -> Phrase:
    if isinstance(error, OSError):
        return cause_of(error)
    return phrase("os.disk_full") if fault_of(error) == "disk_full" else phrase("as_written", text=str(error))


def damage_in(path: Path, thorough: bool = True) -> Phrase | None:
    """What is wrong with a database file. Another program's or a newer one is refused.

    Unless `thorough`, only the file's length and first page are looked at.
    """
    # SQLite would take either for a new database, and delete the log beside it.
    if not path.exists():
        return phrase("serve.damage.missing")
    if not (size := path.stat().st_size):
        return phrase("serve.damage.empty")
    try:
        with schema.reading(path) as database:
            if not _has_our_header(database, path):
                return phrase("serve.damage.header")
            if size % database.execute("PRAGMA page_size").fetchone()[0] and not _has_log(path):
                return phrase("serve.damage.cut_short")
            return damage_seen_by(database) if thorough else None
    except _SQLITE_FAULTS as error:
        return _damage_meant_by(error)


def damage_seen_by(database: sqlite3.Connection) -> Phrase | None:
    """Reads every page, and holds every index against its table."""
    try:
        (finding,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    except _SQLITE_FAULTS as error:
        return _damage_meant_by(error)
    return None if finding == "ok" else phrase("as_written", text=finding.splitlines()[-1])


def _damage_meant_by(error: Exception) -> Phrase:
    """Raises the error again if it is no sign of damage, such as a lock or a full disk."""
    if fault_of(error) not in ("storage_damaged", None) or "interrupted" in str(error):
        raise error
    return cause(error)


def _has_log(path: Path) -> bool:
    return schema.size_of(schema.beside(path, "wal")) > 0


def _has_our_header(database: sqlite3.Connection, path: Path) -> bool:
    version = database.execute("PRAGMA user_version").fetchone()[0]
    marked = database.execute("PRAGMA application_id").fetchone()[0] == schema.APPLICATION_ID
    names = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    if names >= _FIRST_TABLES and not (marked and version > 0):
        return False
    if not (marked or (not names and version == 0)):
        raise InputError("unusable_database", phrase("serve.store.foreign", path=str(path)))
    if version > (known := len(schema.MIGRATIONS)):
        raise InputError(
            "unusable_database", phrase("serve.store.newer", path=str(path), version=version, known=known)
        )
    return True
