"""The tiles that were seen in a photograph, and the answer that a page is sent. It needs no NumPy."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass

from typing_extensions import TypedDict

from ..game.tiles import Tile


@dataclass(frozen=True)
class SeenTile:
    numbers: tuple[int, int]
    """The first is on the half between the outline's first two corners."""
    outline: tuple[tuple[int, int], ...]
    """Four corners, clockwise, as (x, y) in the upright photograph's pixels. They may lie outside it."""
    doubtful: bool
    too_high: int | None = None
    """A number that it seems to show, though the set has none so high. `numbers` are then wrong."""

    @property
    def tile(self) -> Tile:
        return Tile(*self.numbers)


class SeenTileView(TypedDict):
    tile: str
    outline: list[list[int]]
    doubtful: bool
    too_high: int | None
    """A number that the tile seems to show, above the highest of the set."""


class PhotoView(TypedDict):
    width: int
    height: int
    tiles: list[SeenTileView]
    total: int
    preview: str
    """A small upright JPEG, in Base64."""


def photo_view(width: int, height: int, tiles: Sequence[SeenTile], preview: bytes) -> PhotoView:
    return {
        "width": width,
        "height": height,
        "tiles": [
            {
                "tile": str(seen.tile),
                "outline": [*map(list, seen.outline)],
                "doubtful": seen.doubtful,
                "too_high": seen.too_high,
            }
            for seen in tiles
        ],
        "total": sum(seen.tile.pips for seen in tiles),
        "preview": base64.b64encode(preview).decode(),
    }
