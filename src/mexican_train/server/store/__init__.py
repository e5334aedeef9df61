"""Saved games in SQLite. A game is one JSON state, and a table also has a row for each round."""

import asyncio
import json
import sqlite3
import time
from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from ...game.errors import phrase
from ...rooms.errors import Damaged, Unavailable
from ...rooms.services import Saved, WholeGame
from ..logs import report
from . import schema
from .faults import cause, fault_of, refusal_for
from .folder import Maintenance, explaining_errors, lock_folder, prepare
from .writer import PLAY_BYTES, Reserve, Statement, Writer

OWNER_LINKS_KEPT = 50
RETRY_SECONDS = 1
_STAGED_AT_ONCE = 10

_SAVE_GAME = (
    "INSERT INTO games VALUES (?, ?, ?, ?, ?) "
    "ON CONFLICT DO UPDATE SET kind = excluded.kind, updated = excluded.updated, state = excluded.state"
)
_TEST_COMMITS: list[list[Statement]] = [
    [("REPLACE INTO owners VALUES (zeroblob(10000))", ())],
    [("DELETE FROM owners WHERE typeof(key) = 'blob'", ())],
]
"""Two commits that write as much as a move does, and leave nothing behind."""


class Store:
    """Reads are single index look-ups, which WAL never blocks, so they run on the event loop."""

    def __init__(self, folder: Path) -> None:
        path = folder / schema.DATABASE_FILE
        with ExitStack() as opened, explaining_errors(path):
            opened.enter_context(closing(lock_folder(folder)))
            self._reserve = Reserve(folder)
            with self._reserve.released_if_needed():
                prepare(folder)
                self.writer = opened.enter_context(closing(Writer(path, self._reserve)))
                self._reader = opened.enter_context(closing(schema.connect(path, wait=0.05)))
            self.maintenance = opened.enter_context(closing(Maintenance(folder)))
            self._opened = opened.pop_all()
        self.cannot_save: Unavailable | None = None
        """Why changes are being refused."""
        self._unsaved_owners: list[str] = []

    def close(self) -> None:
        self._opened.close()

    @property
    def trouble(self) -> Unavailable | None:
        return Unavailable("storage_damaged") if self.maintenance.damage else self.cannot_save

    async def watch_disk(self) -> None:
        """Notices that the disk has filled, or that saving works again, even while nobody is playing."""
        await self._drop_staged()
        was_tight = False
        while True:
            tight = self._reserve.free_bytes < PLAY_BYTES
            if self.cannot_save or self._unsaved_owners or tight > was_tight:
                with suppress(Unavailable):
                    for statements in _TEST_COMMITS:
                        await self._commit(statements)
                    await self._save_owners()
            was_tight = tight
            await asyncio.sleep(RETRY_SECONDS)

    async def save(
        self,
        code: str,
        kind: str,
        state: str,
        rounds: Mapping[int, str],
        receipt: tuple[str, int] | None = None,
    ) -> None:
        now = int(time.time())
        statements: list[Statement] = [(_SAVE_GAME, (code, kind, now, now, state))]
        statements += [
            (
                "INSERT INTO rounds VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET record = excluded.record",
                (code, *row),
            )
            for row in rounds.items()
        ]
        if receipt:
            statements.append(("INSERT INTO receipts VALUES (?, ?, ?)", (code, *receipt)))
        await self._commit(statements)
        self.maintenance.changed = True

    async def save_whole(self, games: Sequence[WholeGame]) -> None:
        """One long commit would hold up every table. So new games' rounds go first, a few at a time.

        Until the last commit makes them all games at once, they are `STAGED`, and no read finds them.
        """
        now, last = int(time.time()), list[Statement]()
        try:
            for first in range(0, len(games), _STAGED_AT_ONCE):
                staged = list[Statement]()
                for (code, kind, updated, state, created), rounds in games[first : first + _STAGED_AT_ONCE]:
                    last.append((_SAVE_GAME, (code, kind, created or now, updated or now, state)))
                    if self.exists(code):
                        last += [
                            ("DELETE FROM rounds WHERE code = ?", (code,)),
                            *_insert_rounds(code, rounds),
                        ]
                    elif rounds:
                        staged += [
                            (_SAVE_GAME, (code, schema.STAGED, created or now, 0, "")),
                            *_insert_rounds(code, rounds),
                        ]
                await (self._commit(staged) if staged else asyncio.sleep(0))
            await self._commit(last)
        except Unavailable:
            await self._drop_staged()
            raise
        self.maintenance.changed = True

    async def delete(self, code: str) -> None:
        await self._commit([("DELETE FROM games WHERE code = ?", (code,))], makes_room=True)
        self.maintenance.changed = True

    async def add_owner(self, key: str) -> None:
        """It works at once even if it cannot be saved yet, since only the owner can make room."""
        self._unsaved_owners.append(key)
        with suppress(Unavailable):
            await self._save_owners()

    def is_owner(self, key: str) -> bool:
        return key in self._unsaved_owners or bool(self._read("SELECT 1 FROM owners WHERE key = ?", key))

    def count(self) -> int:
        return int(self._read("SELECT count(*) FROM games WHERE kind != ?", schema.STAGED)[0][0])

    def count_listed(self) -> int:
        return int(self._read(f"SELECT count(*) FROM games WHERE {schema.LISTED}")[0][0])

    def exists(self, code: str) -> bool:
        return bool(self._read("SELECT 1 FROM games WHERE code = ?", code))

    def game(self, code: str) -> Saved | None:
        rows = self._read("SELECT code, kind, updated, state, created FROM games WHERE code = ?", code)
        return Saved(*rows[0]) if rows and rows[0][1] != schema.STAGED else None

    def codes_of(self, kind: str) -> list[str]:
        return [code for (code,) in self._read("SELECT code FROM games WHERE kind = ?", kind)]

    def codes_by_id(self, ids: Collection[str]) -> dict[str, str]:
        return dict(self._read(schema.CODES_BY_ID, json.dumps([*ids])))

    def codes_to_wake(self, now: float) -> list[str]:
        return [code for (code,) in self._read(f"SELECT code FROM games WHERE {schema.WAKE_AT} <= ?", now)]

    def latest_games(self, count: int, skip: int) -> list[Saved]:
        # As bytes, so that one game with damaged text does not fail the list.
        rows = self._read(
            f"SELECT code, kind, updated, CAST(state AS BLOB) FROM games WHERE {schema.LISTED} "
            "ORDER BY updated DESC, rowid DESC LIMIT ? OFFSET ?",
            count,
            skip,
        )
        return [
            Saved(code, kind, updated, state.decode(errors="replace")) for code, kind, updated, state in rows
        ]

    def latest_rounds(self, code: str, count: int) -> dict[int, str]:
        """A table's last `count` rounds as the record writes them, by position, earliest first."""
        query = "SELECT position, record FROM rounds WHERE code = ? ORDER BY position DESC LIMIT ?"
        return dict(reversed(self._read(query, code, count)))

    def receipt(self, code: str, command: str) -> int | None:
        """The version with which a command was answered, if it has been."""
        rows = self._read("SELECT version FROM receipts WHERE code = ? AND command = ?", code, command)
        return rows[0][0] if rows else None

    async def _drop_staged(self) -> None:
        """Delete what an unfinished import left. If that fails, the next start tries again."""
        with suppress(Unavailable, Damaged):
            if self.codes_of(schema.STAGED):
                await self._commit([("DELETE FROM games WHERE kind = ?", (schema.STAGED,))], makes_room=True)

    async def _save_owners(self) -> None:
        for key in list(self._unsaved_owners):
            await self._commit(owner_statements(key))
            self._unsaved_owners.remove(key)

    async def _commit(self, statements: Sequence[Statement], makes_room: bool = False) -> None:
        try:
            await self.writer.commit(statements, makes_room)
        except Exception as error:
            if not self.cannot_save:
                report(phrase("serve.log.cannot_save", cause=cause(error)))
            if self._note_fault(error):
                self.cannot_save = refusal_for(error)
            raise refusal_for(error) from error
        if self.cannot_save:
            report(phrase("serve.log.saving_again"))
        self.cannot_save = None

    def _read(self, query: str, *values: object) -> list[Any]:
        try:
            return self._reader.execute(query, values).fetchall()
        except sqlite3.Error as error:
            # If the storage is not at fault, this one row is: its text is not UTF-8.
            raise refusal_for(error) if self._note_fault(error) else Damaged("damaged_game") from error

    def _note_fault(self, error: Exception) -> str | None:
        if (fault := fault_of(error)) == "storage_damaged":
            self.maintenance.note_damage(cause(error))
        return fault


def _insert_rounds(code: str, rounds: Sequence[str]) -> list[Statement]:
    """In one statement, since the writer must wait for the GIL after each."""
    values = tuple(value for row in enumerate(rounds) for value in (code, *row))
    return [(f"INSERT INTO rounds VALUES {','.join(['(?, ?, ?)'] * len(rounds))}", values)] if rounds else []


def owner_statements(key: str) -> list[Statement]:
    forget_old = "DELETE FROM owners WHERE rowid <= (SELECT max(rowid) FROM owners) - ?"
    return [("INSERT INTO owners VALUES (?)", (key,)), (forget_old, (OWNER_LINKS_KEPT,))]
