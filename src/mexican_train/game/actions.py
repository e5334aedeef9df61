"""The three things a player can do, and their form in records and on the wire."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Final, Literal

from .errors import InputError, quoted
from .tiles import NAMES, Tile

MEXICAN: Final = "mexican"
TrainId = int | Literal["mexican"]
"""A train is named by its owner's seat, or is the Mexican train."""


@dataclass(frozen=True, slots=True)
class Play:
    """Lay `tile` on `train`, touching the tile `on`."""

    seat: int
    tile: Tile
    train: TrainId
    on: Tile

    def to_json(self) -> dict[str, Any]:
        return {
            "seat": self.seat,
            "do": "play",
            "tile": str(self.tile),
            "train": self.train,
            "on": str(self.on),
        }

    def __str__(self) -> str:
        return f"seat {self.seat} lays {self.tile} on {self.on} of {train_name(self.train)}"


@dataclass(frozen=True, slots=True)
class Draw:
    """Take the top tile of the yard."""

    seat: int

    def to_json(self) -> dict[str, Any]:
        return {"seat": self.seat, "do": "draw"}

    def __str__(self) -> str:
        return f"seat {self.seat} draws"


@dataclass(frozen=True, slots=True)
class End:
    """Pass, or close an opening."""

    seat: int

    def to_json(self) -> dict[str, Any]:
        return {"seat": self.seat, "do": "end"}

    def __str__(self) -> str:
        return f"seat {self.seat} ends the turn"


Action = Play | Draw | End

_TILES_BY_NAME = {name: tile for tile, name in NAMES.items()}


def train_name(train: TrainId) -> str:
    return "the Mexican train" if train == MEXICAN else f"train {train}"


def tile_from_json(value: object) -> Tile:
    if not isinstance(value, str):
        raise InputError(
            "unreadable_tile", f'a tile is text like "12-5", not {quoted(value)}', text=quoted(value)
        )
    return _TILES_BY_NAME.get(value) or Tile.parse(value)


def action_from_json(data: object) -> Action:
    """Read an action as `to_json` writes it. Unknown keys are ignored."""
    if not isinstance(data, dict):
        raise _bad_action(f"an action is a JSON object, not {quoted(data)}")
    seat, kind = _field(data, "seat"), _field(data, "do")
    if not _is_small_integer(seat):
        raise _bad_action(f'"seat" is a seat\'s number, not {quoted(seat)}')
    if kind == "draw":
        return Draw(seat)
    if kind == "end":
        return End(seat)
    if kind != "play":
        raise _bad_action(f'"do" is "play", "draw" or "end", not {quoted(kind)}')
    train = _field(data, "train")
    if not _is_small_integer(train) and train != MEXICAN:
        raise _bad_action(f'"train" is a seat or "mexican", not {quoted(train)}')
    return Play(seat, tile_from_json(_field(data, "tile")), train, tile_from_json(_field(data, "on")))


def _is_small_integer(value: object) -> bool:
    """Whether the table has such a seat is for the rules to say, in a message that repeats it."""
    return type(value) is int and abs(value) < 1_000_000


def _field(data: dict[str, Any], key: str) -> Any:
    if key not in data:
        raise _bad_action(f'the action has no "{key}"')
    return data[key]


def _bad_action(message: str) -> InputError:
    return InputError("unreadable_action", message)
