"""The store of rooms/, on the browser's database. Each game is one entry, written whole or not at all."""

import json
import re
import time
from collections.abc import Awaitable, Collection, Mapping, Sequence
from typing import Protocol

from ..rooms.errors import Conflict, Unavailable
from ..rooms.services import Saved, WholeGame

MAX_RECEIPTS = 300
"""For each game. A command is only ever sent again soon after it was first sent."""
_NOT_A_GAME = "note"
_ID_IN_HEAD = re.compile(r'\\"identity\\":\{\\"id\\":\\"([\w-]+)')
"""Much faster than parsing every game. Quotes in a name are escaped once more, so no name matches."""
_NIGHT_IN_HEAD = r"\"night\":\""


class Database(Protocol):
    """browser/database.js. Reads come from its copy in memory, which every tab keeps for itself."""

    def listing(self) -> str:
        """JSON: the code and kind of every entry, the one written last first."""

    def head(self, code: str) -> str:
        """Empty if there is no such entry."""

    def tail(self, code: str) -> str:
        """The rounds and receipts of an entry, which lists do not need."""

    def write(self, code: str, kind: str, head: str, tail: str) -> Awaitable[str]:
        """Gives "saved", "full", "failed", or "stale" if another tab wrote first. No head deletes."""

    def writeAll(self, entries: str) -> Awaitable[str]:
        """The same in one transaction, for a JSON list of `write`'s arguments."""


class PocketStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._code_of: dict[str, str] = {}
        """By id, as last found. A season looks up each night's pads, and cannot read every game each time."""

    async def save(
        self,
        code: str,
        kind: str,
        state: str,
        rounds: Mapping[int, str],
        receipt: tuple[str, int] | None = None,
    ) -> None:
        all_rounds, receipts = self._tail(code)
        all_rounds |= {str(index): text for index, text in rounds.items()}
        receipts = [*receipts, receipt][-MAX_RECEIPTS:] if receipt else receipts
        now, before = int(time.time()), self.game(code)
        head = json.dumps([kind, now, state, before.created if before else now])
        await self._write(code, kind, head, json.dumps([all_rounds, receipts]))

    async def save_whole(self, games: Sequence[WholeGame]) -> None:
        now, entries = int(time.time()), []
        for (code, kind, updated, state, created), rounds in games:
            head = json.dumps([kind, updated or now, state, created or now])
            entries.append([code, kind, head, json.dumps([dict(enumerate(rounds)), self._tail(code)[1]])])
        _check(await self._database.writeAll(json.dumps(entries)))

    async def delete(self, code: str) -> None:
        await self._write(code, "", "", "")

    def is_owner(self, key: str) -> bool:
        return True

    def count(self) -> int:
        return len(self._codes())

    def count_listed(self) -> int:
        return len(self._listed())

    def exists(self, code: str) -> bool:
        return bool(self._database.head(code))

    def game(self, code: str) -> Saved | None:
        head = self._database.head(code)
        return Saved(code, *json.loads(head)) if head else None

    def latest_games(self, count: int, skip: int) -> list[Saved]:
        return [*filter(None, map(self.game, self._listed()[skip : skip + count]))]

    def codes_of(self, kind: str) -> list[str]:
        return [code for code, its_kind in json.loads(self._database.listing()) if its_kind == kind]

    def codes_by_id(self, ids: Collection[str]) -> dict[str, str]:
        if not all(it in self._code_of and self._id_at(self._code_of[it]) == it for it in ids):
            self._code_of = {found: code for code in self._codes() if (found := self._id_at(code))}
        return {it: self._code_of[it] for it in ids if it in self._code_of}

    def codes_to_wake(self, now: float) -> list[str]:
        """Nothing runs here while the page is closed, and a table catches up when it is opened."""
        return []

    def latest_rounds(self, code: str, count: int) -> dict[int, str]:
        rounds = sorted((int(index), text) for index, text in self._tail(code)[0].items())
        return dict(rounds[max(0, len(rounds) - count) :])

    def receipt(self, code: str, command: str) -> int | None:
        return dict(self._tail(code)[1]).get(command)

    def note(self, name: str) -> str:
        """A text that is kept beside the games; empty at first."""
        return self._database.tail(f"{_NOT_A_GAME}-{name}")

    async def save_note(self, name: str, text: str) -> None:
        # No game code can reach this entry, because hyphens are stripped from codes.
        await self._write(f"{_NOT_A_GAME}-{name}", _NOT_A_GAME, json.dumps([_NOT_A_GAME, 0, ""]), text)

    def _id_at(self, code: str) -> str | None:
        found = _ID_IN_HEAD.search(self._database.head(code))
        return found[1] if found else None

    def _codes(self) -> list[str]:
        return [code for code, kind in json.loads(self._database.listing()) if kind != _NOT_A_GAME]

    def _listed(self) -> list[str]:
        return [code for code in self._codes() if _NIGHT_IN_HEAD not in self._database.head(code)]

    def _tail(self, code: str) -> tuple[dict[str, str], list[tuple[str, int]]]:
        rounds, receipts = json.loads(self._database.tail(code) or "[{}, []]")
        return rounds, receipts

    async def _write(self, code: str, kind: str, head: str, tail: str) -> None:
        _check(await self._database.write(code, kind, head, tail))


def _check(outcome: str) -> None:
    if outcome == "stale":
        raise Conflict("changed_in_another_tab")
    if outcome == "full":
        raise Unavailable("browser_full")
    if outcome != "saved":
        raise Unavailable("browser_cannot_save")
