"""The three things a player can do, and their form in records and on the wire."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Final, Literal

from .errors import InputError, Phrase, phrase, quoted
from .tiles import NAMES, Tile
from .typed import plain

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
        return InputError.in_english(action_phrase(self))


@dataclass(frozen=True, slots=True)
class Draw:
    """Take the top tile of the yard."""

    seat: int

    def to_json(self) -> dict[str, Any]:
        return {"seat": self.seat, "do": "draw"}

    def __str__(self) -> str:
        return InputError.in_english(action_phrase(self))


@dataclass(frozen=True, slots=True)
class End:
    """Pass, or close an opening."""

    seat: int

    def to_json(self) -> dict[str, Any]:
        return {"seat": self.seat, "do": "end"}

    def __str__(self) -> str:
        return InputError.in_english(action_phrase(self))


Action = Play | Draw | End

_TILES_BY_NAME = {name: tile for tile, name in NAMES.items()}


def train_phrase(train: TrainId) -> Phrase:
    return (
        phrase("error.train.mexican")
        if train == MEXICAN
        else phrase("error.train.numbered", train=str(train))
    )


def action_phrase(action: Action) -> Phrase:
    if isinstance(action, Play):
        tiles = {"tile": str(action.tile), "on": str(action.on)}
        return phrase("error.action.play", seat=action.seat, train=train_phrase(action.train), **tiles)
    return phrase("error.action.draw" if isinstance(action, Draw) else "error.action.end", seat=action.seat)


def tile_from_json(value: object) -> Tile:
    if not isinstance(value, str):
        text = quoted(value)
        raise InputError("unreadable_tile", phrase("error.unreadable_tile.not_text", text=text), text=text)
    return _TILES_BY_NAME.get(value) or Tile.parse(value)


def action_from_json(data: object) -> Action:
    """Read an action as `to_json` writes it. Unknown keys are ignored."""
    if not isinstance(data, dict):
        raise _bad_action("error.unreadable_action.not_object", data)
    seat, kind = plain(_field(data, "seat")), _field(data, "do")
    if not _is_small_integer(seat):
        raise _bad_action("error.unreadable_action.seat", seat)
    if kind == "draw":
        return Draw(seat)
    if kind == "end":
        return End(seat)
    if kind != "play":
        raise _bad_action("error.unreadable_action.do", kind)
    train = plain(_field(data, "train"))
    if not _is_small_integer(train) and train != MEXICAN:
        raise _bad_action("error.unreadable_action.train", train)
    return Play(seat, tile_from_json(_field(data, "tile")), train, tile_from_json(_field(data, "on")))


def _is_small_integer(value: object) -> bool:
    """Whether the table has such a seat is for the rules to say, in a message that repeats it."""
    return type(value) is int and abs(value) < 1_000_000


def _field(data: dict[str, Any], key: str) -> Any:
    if key not in data:
        raise InputError("unreadable_action", phrase("error.unreadable_action.missing", field=key))
    return data[key]


def _bad_action(key: str, value: object) -> InputError:
    return InputError("unreadable_action", phrase(key, value=quoted(value)))
