"""A season in memory, with its tallies."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from pydantic import TypeAdapter

from ..errors import RequestError
from ..room import KeyedRoom
from ..services import Services
from .standings import Tally
from .state import Season


def _lasting_stamps(season: Season) -> list[str]:
    """Changes to these are saved, so that finished games need not be read again after a restart."""
    return [game.stamp for game in season.games if game.finished]


class SeasonRoom(KeyedRoom[Season]):
    kind = "season"
    adapter = TypeAdapter(Season)

    def __init__(self, code: str, season: Season, services: Services) -> None:
        super().__init__(code, season, services)
        self._unsaved = False
        self._tallies: dict[bool, tuple[int, Tally]] = {}
        self._counting = asyncio.Lock()

    def view(self, key: str | None) -> dict[str, str]:
        """Only its name, since a season has no live screens. view.py makes the full view from a `tally`."""
        return {"code": self.code, "name": self.state.name}

    async def apply_results(self, updated: Callable[[Season], Awaitable[Season]]) -> None:
        """Applies the games' latest results. They can be read again, so a failed save is ignored."""
        async with self._lock:
            before, now = self.state, await updated(self.state)
            if now != before:
                now, self._unsaved = replace(now, version=before.version + 1), True
            self._unsaved |= _lasting_stamps(now) != _lasting_stamps(before)
            self.state = now
            if self._unsaved and not self.closed:
                with suppress(RequestError):
                    await self._save(now, before)
                    self._unsaved = False

    async def tally(self, private: bool) -> Tally:
        async with self._counting:
            season = self.state
            private = private and any(game.access != "open" for game in season.games)
            version, tally = self._tallies.get(private, (None, None))
            if tally is None or version != season.version:
                tally = Tally(season, private)
                await tally.count()
                self._tallies[private] = season.version, tally
            return tally
