"""Copies of the database, each whole in one file, and which of them are kept."""

import re
import sqlite3
import time
from contextlib import suppress
from itertools import chain, zip_longest
from pathlib import Path
from typing import NamedTuple

from ...files import replacing
from ...game.errors import InputError
from . import schema
from .faults import damage_in

FOLDER = "backups"
LATEST_KEPT = 3
DAYS_KEPT = 5
_ABANDONED_SECONDS = 300
_NAME = re.compile(r"games-(?P<time>(?P<day>\d{4}-\d\d-\d\d)-\d{6}Z)(?:-(?P<number>\d+))?\.sqlite3")


class _Backup(NamedTuple):
    """They sort by age. Each is numbered, because a computer's clock can be wrong by years."""

    number: int
    """0 for those of version 1.1, which have only their time to go by."""
    is_past: bool
    day: str
    path: Path


def _listed(folder: Path) -> list[_Backup]:
    names = filter(None, (_NAME.fullmatch(path.name) for path in (folder / FOLDER).glob("*")))
    now = time_stamp()
    found = (
        _Backup(int(name["number"] or 0), name["time"] <= now, name["day"], folder / FOLDER / name[0])
        for name in names
    )
    return sorted(found, reverse=True)


def newest_first(folder: Path) -> list[Path]:
    """The rolling backups. A file of any other name is the owner's own, and is left alone."""
    return [backup.path for backup in _listed(folder)]


def add(database: sqlite3.Connection, folder: Path) -> Path:
    """Make a rolling backup. The latest few are kept, and the last of each of the latest days.

    If nothing has changed, the newest is returned, since another copy would only push an older one out.
    """
    (folder / FOLDER).mkdir(0o700, exist_ok=True)
    earlier = _listed(folder)
    if earlier and _has_same_games(earlier[0].path, database):
        return earlier[0].path
    made = folder / FOLDER / f"games-{time_stamp()}-{earlier[0].number + 1 if earlier else 1}.sqlite3"
    copy(database, made)
    found = _listed(folder)
    last_of_day: dict[str, _Backup] = {}
    for backup in found:
        last_of_day.setdefault(backup.day, backup)
    for backup in {*found} - {*found[:LATEST_KEPT], *list(last_of_day.values())[:DAYS_KEPT]}:
        backup.path.unlink()
    for draft in made.parent.glob(".games-*.tmp*"):  # Left by a server that was killed while it wrote one.
        if abs(time.time() - draft.stat().st_mtime) > _ABANDONED_SECONDS:
            draft.unlink()
    return made


def _has_same_games(backup: Path, database: sqlite3.Connection) -> bool:
    """The owners' links do not count, since every start adds one."""
    queries = (
        "SELECT code, CAST(state AS BLOB) FROM games ORDER BY code",
        "SELECT code, position, CAST(record AS BLOB) FROM rounds ORDER BY code, position",
    )
    with suppress(sqlite3.Error, UnicodeDecodeError, InputError), schema.reading(backup) as saved:
        pairs = (zip_longest(saved.execute(query), database.execute(query)) for query in queries)
        return all(then == now for then, now in chain.from_iterable(pairs)) and not damage_in(backup)
    return False


def keep_before_migration(database: sqlite3.Connection, folder: Path, version: int) -> None:
    """This backup is never deleted, since going back to the older program needs it."""
    (folder / FOLDER).mkdir(0o700, exist_ok=True)
    copy(database, folder / FOLDER / f"games-schema-{version}.sqlite3")


def copy(database: sqlite3.Connection, target: Path) -> None:
    with replacing(target) as draft:
        database.execute("VACUUM INTO ?", (str(draft),))


def new_name() -> str:
    return f"games-{time_stamp()}.sqlite3"


def time_stamp() -> str:
    """In UTC, so that names sort by age whatever the clocks do in autumn."""
    return time.strftime("%Y-%m-%d-%H%M%SZ", time.gmtime())
