"""A pad in memory."""

import asyncio
from functools import cached_property

from pydantic import TypeAdapter

from ..room import KeyedRoom
from .state import Pad
from .view import PadView, pad_view


class PadRoom(KeyedRoom[Pad]):
    kind = "pad"
    adapter = TypeAdapter(Pad)

    def view(self, key: str | None) -> PadView:
        return pad_view(self.state, self.code, key, self._created, self.state.night and self._night_code)

    @cached_property
    def rematch_lock(self) -> asyncio.Lock:
        return asyncio.Lock()

    @cached_property
    def _created(self) -> int:
        saved = self.services.store.game(self.code)
        return (saved.created or saved.updated) if saved else 0

    @cached_property
    def _night_code(self) -> str | None:
        night = self.state.night or ""
        return self.services.store.codes_by_id([night]).get(night)
