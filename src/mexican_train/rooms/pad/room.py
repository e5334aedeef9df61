"""A pad in memory."""

from collections.abc import Callable, Mapping
from typing import Self

from pydantic import TypeAdapter
from pydantic_core import to_json

from ..errors import UnknownToken
from ..room import Room
from ..services import Saved, Services
from .state import Pad
from .view import pad_view

_PAD = TypeAdapter(Pad)


def read_pad(state: str) -> Pad:
    return _PAD.validate_json(state)


def write_pad(pad: Pad) -> str:
    return _PAD.dump_json(pad).decode()


class PadRoom(Room[Pad]):
    kind = "pad"

    @classmethod
    def load(cls, saved: Saved, services: Services) -> Self:
        return cls(saved.code, read_pad(saved.state), services)

    def knows(self, key: str) -> bool:
        return key in self.state.keys

    async def as_keeper(self, key: str | None, command: Callable[[Pad], Pad], command_id: str) -> int:
        if not (key and self.knows(key)):
            raise UnknownToken("wrong_token")
        return await self.change(command, command_id)

    def view(self, key: str | None) -> bytes:
        return to_json(pad_view(self.state, self.code, key))

    def _rows(self, state: Pad, before: Pad | None) -> tuple[str, Mapping[int, str]]:
        return write_pad(state), {}
