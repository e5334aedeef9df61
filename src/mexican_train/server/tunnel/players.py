"""The seats that are played through the tunnel, and new links to them once its address has changed.

A browser keeps its tokens by address, so at a new address every far-away player is a stranger.
"""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from ...files import write_atomically
from ...rooms.directory import GameDirectory, peek
from ...rooms.errors import Conflict
from ...rooms.identity import key_of, new_token
from ...rooms.room import Room
from ...rooms.table.rematches import move_seat
from ...rooms.table.room import TableRoom
from ...rooms.table.state import Seat, Table

PLAYERS_FILE = "tunnel-players.json"
MAX_SEATS = 200


class LastSeen(NamedTuple):
    code: str
    url: str
    link_unopened: bool = False
    """The seat's token is in a new link, which nobody has used yet."""
    put_out: bool = False
    """The links were voided, and its player has not come back by a new one."""


_SEEN = TypeAdapter(dict[str, LastSeen])


class FarPlayer(TypedDict):
    code: str
    seat_id: int
    name: str
    token: str | None
    """That of their new link, once the owner has asked for it."""


class FarPlayers:
    def __init__(self, folder: Path, games: GameDirectory) -> None:
        self._file, self._games = folder / PLAYERS_FILE, games
        self._seen: dict[str, LastSeen] = {}
        """By the seat's key, the latest last."""
        with suppress(OSError, ValueError):
            self._seen = _SEEN.validate_json(self._file.read_bytes())
        self._new_tokens: dict[str, str] = {}
        """By key. They are kept, in memory only, so that a second tap does not cancel the link just sent."""
        self._lock = asyncio.Lock()

    def note_visit(self, room: Room[Any], keys: Iterable[str], url: str) -> None:
        for key in keys:
            seen = self._seen.get(key)
            is_news = seen is None or seen.url != url or seen.put_out
            if is_news and isinstance(room, TableRoom) and room.seat_of(key) is not None:
                self._replace(key, {key: LastSeen(room.code, url)})

    def note_at_home(self, keys: Iterable[str], url: str | None) -> None:
        """Whoever has come home needs no new link, which would take the seat from the device in use."""
        for key in keys:
            if self.is_cut_off(key, url):
                self._replace(key, {})

    def note_voiding(self, stays_in: Callable[[Table, str], bool]) -> None:
        for key, seen in self._seen.items():
            found = self._seat_in_play(key)
            _, table = peek(self._games.services.store, found[0] if found else seen.code)
            if isinstance(table, Table) and not stays_in(table, key):
                self._seen[key] = seen._replace(put_out=True)
        self._save()

    def is_cut_off(self, key: str, url: str | None) -> bool:
        """`url` is the address that works now, if any does."""
        seen = self._seen.get(key)
        return seen is not None and (seen.url != url or seen.put_out)

    def last_url(self, key: str) -> str | None:
        """The tunnel's address when this seat was last played through it. None for a seat at home."""
        return self._seen[key].url if key in self._seen else None

    def needing_new_links(self, url: str | None) -> list[FarPlayer]:
        """Those in unfinished matches who have not been seen at this address, in a steady order.

        Whoever was put out is left off, since they may be a stranger.
        """
        keys = (key for key, seen in self._seen.items() if seen.url != url and not seen.put_out)
        found = map(self._seat_in_play, keys)
        return [
            {
                "code": code,
                "seat_id": seat.id,
                "name": seat.name,
                "token": self._new_tokens.get(seat.key or ""),
            }
            for code, seat in sorted(filter(None, found), key=lambda it: (it[0], it[1].id))
        ]

    async def new_token(self, room: TableRoom, seat_id: int, url: str | None) -> str:
        async with self._lock:
            seat = room.state.seats[room.state.index_of(seat_id)]
            if seat.key not in self._seen or self._seen[seat.key].url == url:
                raise Conflict("needs_no_link", name=seat.name)
            if seat.key in self._new_tokens:
                return self._new_tokens[seat.key]
            token = await self._change_token(room, seat, link_unopened=True)
            self._new_tokens[key_of(token)] = token
            return token

    async def void_unopened_links(self) -> None:
        async with self._lock:
            for key, seen in list(self._seen.items()):
                found = self._seat_in_play(key) if seen.link_unopened else None
                if found and isinstance(room := self._games.find(found[0]), TableRoom):
                    await self._change_token(room, found[1], link_unopened=False)

    async def _change_token(self, room: TableRoom, seat: Seat, link_unopened: bool) -> str:
        token, old = new_token(self._games.services.entropy), seat.key or ""
        last_url = self._seen[old].url
        async with room.rematch_lock:
            await move_seat(self._games, room, seat.id, key_of(token), None)
        self._replace(old, {key_of(token): LastSeen(room.code, last_url, link_unopened)})
        return token

    def _seat_in_play(self, key: str) -> tuple[str, Seat] | None:
        """At the table where it was seen, or in that one's latest rematch, which has the same keys."""
        code, passed = self._seen[key].code, set()
        while code not in passed:
            _, table = peek(self._games.services.store, code)
            if not isinstance(table, Table) or (seat := table.seat_of(key)) is None:
                break
            if not table.finished:
                return code, table.seats[seat]
            passed.add(code)
            code = table.rematch or code
        return None

    def _replace(self, key: str, entries: dict[str, LastSeen]) -> None:
        self._seen.pop(key, None)
        self._new_tokens.pop(key, None)
        self._seen = dict([*self._seen.items(), *entries.items()][-MAX_SEATS:])
        self._save()

    def _save(self) -> None:
        # If it cannot be saved, the owner can still hand each seat back from the list of games.
        with suppress(OSError):
            write_atomically(self._file, _SEEN.dump_json(self._seen), 0o600)
