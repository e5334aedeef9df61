"""Building a new database in place of a damaged one, which is set aside unchanged."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from ...files import replacing
from ...game.errors import InputError, phrase
from ...rooms.directory import check_saved
from ...rooms.table import saving
from . import backups, schema
from .faults import damage_in
from .folder import check_was_used, explaining_errors, lock_folder
from .salvage import Row, readable_rows

SET_ASIDE_FOLDER = "set-aside"
_SIDE_FILES = ("wal", "shm", "journal")
_GAME_TABLES = ("games", "rounds", "receipts")
_WHOLE_GAMES = f"games WHERE kind != '{schema.STAGED}'"
_TYPES = {"TEXT": str, "INTEGER": int}


@dataclass
class Restored:
    games: int = 0
    from_backups: dict[str, Path] = field(default_factory=dict)
    """The games that could not be read, by code, and the backup that each was taken from."""
    mended: list[str] = field(default_factory=list)
    """The games that had a finished round replaced by a backup's, and so lost no move."""
    without_record: list[str] = field(default_factory=list)
    """The games that open, but have a finished round that is damaged in every copy."""
    lost: list[str] = field(default_factory=list)
    """The codes of games that are damaged in every copy."""
    list_was_damaged: bool = False
    """If so, a game may be missing without being in `lost`, or a deleted one may be back."""
    set_aside: Path | None = None


def restore_backup(folder: Path, backup: Path) -> Restored:
    """Go back to exactly what a backup holds."""
    with explaining_errors(backup):
        if damage := damage_in(backup):
            raise InputError(
                "unusable_database", phrase("serve.restore.bad_backup", path=str(backup), damage=damage)
            )
    with _locked_database(folder) as path, replacing(path) as draft:
        with schema.reading(backup) as source:
            (games,) = source.execute(f"SELECT count(*) FROM {_WHOLE_GAMES}").fetchone()
            source.execute("VACUUM INTO ?", (str(draft),))
        return Restored(games, set_aside=_set_aside(path))


def salvage(folder: Path) -> Restored:
    """Keep all that can be read, and take the rest from the newest backup that has it.

    Where that would mend nothing, nothing is changed.
    """
    check_was_used(folder)
    with _locked_database(folder) as path, suppress(_NothingToMend), replacing(path) as draft:
        damage = damage_in(path)
        with closing(sqlite3.connect(draft, isolation_level=None)) as database:
            schema.migrate(database)
            restored = _rebuild(database, path)
        if not (damage or restored.from_backups or restored.mended):
            raise _NothingToMend
        restored.set_aside = _set_aside(path)
    return restored


class _NothingToMend(Exception):
    pass


@contextmanager
def _locked_database(folder: Path) -> Iterator[Path]:
    path = folder / schema.DATABASE_FILE
    with closing(lock_folder(folder)), explaining_errors(path):
        yield path


def _rebuild(database: sqlite3.Connection, path: Path) -> Restored:
    tables = _tables_by_shape(database)
    database.execute("BEGIN")
    for row in readable_rows(path):
        if table := tables.get(tuple(map(type, row))):
            _insert(database, table, [row])
    database.execute("DELETE FROM rounds WHERE NOT json_valid(record)")
    listed = _listed_codes(path)
    restored = Restored(list_was_damaged=listed is None)
    codes = set().union(listed or (), *(_codes(database, table) for table in _GAME_TABLES))
    codes -= _codes(database, f"games WHERE kind = '{schema.STAGED}'")

    with ExitStack() as opened:
        copies = {
            backup: opened.enter_context(schema.reading(backup))
            for backup in backups.newest_first(path.parent)
            if not damage_in(backup)
        }
        for copy in copies.values():
            # A backup may hold a row that is no longer UTF-8, which must not stop the rest.
            copy.text_factory = lambda text: text.decode(errors="replace")
        for copy in list(copies.values())[:1]:
            _insert(database, "owners", copy.execute("SELECT * FROM owners").fetchall())
            codes |= _codes(copy, _WHOLE_GAMES) if restored.list_was_damaged else set()
        for code in sorted(codes):
            _mend_game(database, copies, code, restored)

    for table in _GAME_TABLES:
        database.execute(f"DELETE FROM {table} WHERE code NOT IN (SELECT code FROM games)")
    database.execute("COMMIT")
    restored.games = len(codes) - len(restored.lost)
    return restored


def _tables_by_shape(database: sqlite3.Connection) -> dict[tuple[type, ...], str]:
    """A loose row's table is told by the types of its columns, which differ for every table and index."""
    names = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    columns = "SELECT type FROM pragma_table_info(?)"
    return {tuple(_TYPES[kind] for (kind,) in database.execute(columns, (name,))): name for name in names}


def _listed_codes(path: Path) -> set[str] | None:
    """Every game's code, if SQLite can still read their table or its index, and the two do not disagree."""
    lists = set()
    for way in ("NOT INDEXED", "INDEXED BY sqlite_autoindex_games_1") if schema.size_of(path) else ():
        with suppress(sqlite3.Error, UnicodeDecodeError), schema.reading(path) as damaged:
            codes = _codes(damaged, f"games {way}")
            if len(codes) == len(damaged.execute(f"SELECT code FROM games {way}").fetchall()):
                lists.add(frozenset(codes))
    return set(*lists) if len(lists) == 1 else None


def _codes(database: sqlite3.Connection, table: str) -> set[str]:
    rows = database.execute(f"SELECT DISTINCT code FROM {table}")
    return {code for (code,) in rows if isinstance(code, str) and code.isdecimal()}


def _mend_game(
    database: sqlite3.Connection, copies: dict[Path, sqlite3.Connection], code: str, restored: Restored
) -> None:
    """Round by round if that is enough, since taking the whole game from a backup loses its later moves."""
    damaged = _damaged_rounds(database, code)
    left = _replace_rounds(database, copies.values(), code, damaged)
    opens = _opens(database, code)
    with_lost_round = {
        backup: copy for backup, copy in copies.items() if opens and _has_lost_round(copy, database, code)
    }
    if opens and not left and not with_lost_round:
        restored.mended += [code] if damaged else []
        return
    for backup, copy in (with_lost_round or copies).items():
        if _opens(copy, code) and (
            not opens or with_lost_round or _is_whole_and_as_late(copy, database, code)
        ):
            _take_game(database, copy, code)
            left = _replace_rounds(database, copies.values(), code, _damaged_rounds(database, code))
            restored.from_backups[code], opens = backup, True
            break
    if not opens:
        restored.lost.append(code)
    elif left:
        restored.without_record.append(code)


def _replace_rounds(
    database: sqlite3.Connection, copies: Iterable[sqlite3.Connection], code: str, positions: list[int]
) -> list[int]:
    """A finished round never changes, so a backup's copy is as good. Returns those still damaged."""
    left = []
    for position in positions:
        table = saving.without_rounds(_saved(database, code)[1])
        texts = (_rounds(copy, code).get(position) for copy in copies)
        if text := next((text for text in texts if saving.is_whole(table, position, text)), None):
            database.execute("REPLACE INTO rounds VALUES (?, ?, ?)", (code, position, text))
        else:
            left.append(position)
    return left


def _damaged_rounds(database: sqlite3.Connection, code: str) -> list[int]:
    try:
        table = saving.without_rounds(_saved(database, code)[1])
    except Exception:  # It is no table, or has no sheet to hold its rounds against.
        return []
    return saving.damaged_rounds(table, _rounds(database, code))


def _has_lost_round(copy: sqlite3.Connection, database: sqlite3.Connection, code: str) -> bool:
    """Whether the backup has a round in play that is gone. Without it a table opens, but deals again."""
    kind, state = _saved(database, code)
    if kind != "table":
        return False
    table = saving.without_rounds(state)
    if len(table.sheet) in _rounds(database, code) or len(table.sheet) not in _rounds(copy, code):
        return False
    # After going back to an older backup, a newer one rightly has rounds that this table has yet to deal.
    return isinstance(table.turn_when_saved, int) or (_opens(copy, code) and _saved(copy, code)[1] == state)


def _is_whole_and_as_late(copy: sqlite3.Connection, database: sqlite3.Connection, code: str) -> bool:
    then, now = (json.loads(_saved(each, code)[1])["version"] for each in (copy, database))
    return then >= now and not _damaged_rounds(copy, code)


def _opens(database: sqlite3.Connection, code: str) -> bool:
    try:
        latest = list(_rounds(database, code).items())[-saving.ROUNDS_IN_MEMORY :]
        check_saved(*_saved(database, code), dict(latest))
    except Exception:
        return False
    return True


def _saved(database: sqlite3.Connection, code: str) -> tuple[str, str]:
    kind, state = database.execute("SELECT kind, state FROM games WHERE code = ?", (code,)).fetchone()
    return kind, state


def _rounds(database: sqlite3.Connection, code: str) -> dict[int, str]:
    return dict(database.execute("SELECT position, record FROM rounds WHERE code = ? ORDER BY 1", (code,)))


def _take_game(database: sqlite3.Connection, copy: sqlite3.Connection, code: str) -> None:
    for table in _GAME_TABLES:
        database.execute(f"DELETE FROM {table} WHERE code = ?", (code,))
        _insert(database, table, copy.execute(f"SELECT * FROM {table} WHERE code = ?", (code,)).fetchall())


def _insert(database: sqlite3.Connection, table: str, rows: list[Row]) -> None:
    for row in rows:
        database.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def _set_aside(path: Path) -> Path | None:
    # The database goes first: without its log it would open, and be silently out of date.
    files = [each for each in (path, *(schema.beside(path, kind) for kind in _SIDE_FILES)) if each.exists()]
    if not files:
        return None
    names = (path.parent / SET_ASIDE_FOLDER / f"{backups.time_stamp()}-{number}" for number in count(1))
    place = next(name for name in names if not name.exists())
    place.mkdir(0o700, parents=True)
    for each in files:
        each.rename(place / each.name)
    return place
