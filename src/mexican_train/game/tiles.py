"""Tiles, sets of them, and the one reader for tiles that people type."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from .errors import InputError, quoted

HIGHEST_NUMBER = 15
MAX_TEXT = 10_000


class _Halves(NamedTuple):
    high: int
    low: int


class Tile(_Halves):
    """A domino. `Tile(5, 12)` and `Tile(12, 5)` are the same tile, written `12-5`."""

    __slots__ = ()

    def __new__(cls, one: int, other: int) -> Tile:
        return tuple.__new__(cls, (one, other) if one >= other else (other, one))

    @classmethod
    def parse(cls, text: str, highest: int = HIGHEST_NUMBER) -> Tile:
        """Read one tile, in any form that `parse_tiles` takes."""
        tiles = parse_tiles(text, highest)
        if len(tiles) != 1:
            raise _unreadable(text)
        return tiles[0]

    @property
    def pips(self) -> int:
        return self.high + self.low

    @property
    def is_double(self) -> bool:
        return self.high == self.low

    def other(self, number: int) -> int:
        """The number left showing when this tile is laid on `number`."""
        return self.high + self.low - number

    def __str__(self) -> str:
        return NAMES.get(self) or f"{self.high}-{self.low}"

    def __repr__(self) -> str:
        return f"Tile({self.high}, {self.low})"


@cache
def full_set(highest: int) -> tuple[Tile, ...]:
    """Every tile of a set, in rising order: 0-0, 1-0, 1-1, 2-0..."""
    return tuple(Tile(high, low) for high in range(highest + 1) for low in range(high + 1))


# A server writes every tile of a round at each move, and looking one up is quicker than formatting it.
NAMES = {tile: f"{tile.high}-{tile.low}" for tile in full_set(HIGHEST_NUMBER)}


def in_hand_order(tiles: Iterable[Tile]) -> tuple[Tile, ...]:
    return tuple(sorted(tiles, reverse=True))


# Phones and word processors turn a typed hyphen into any of these dashes.
_JOINER = r"\s*[-‐‑‒–—−|/:x×_\\]\s*"
_NUMBER = r"([0-9]{1,6})"
_TILE = re.compile(
    rf"[\[({{]\s*{_NUMBER}(?:{_JOINER}|\s*,\s*|\s+){_NUMBER}\s*[\])}}]|{_NUMBER}{_JOINER}{_NUMBER}",
    re.IGNORECASE,
)
_GAP = re.compile(r"""[\s,;.+"'“”‘’\ufeff\u200b]*""")
_AFTER_BARE_TILE = re.compile(r"""$|[\s,;+"'“”‘’\[({]|\.(?![0-9])""")
_LIST = re.compile(r"\s*[\[({](.*)[\])}]\s*", re.DOTALL)


def parse_tiles(text: str, highest: int = HIGHEST_NUMBER) -> tuple[Tile, ...]:
    """Read tiles as people type them: `12-5`, `5|12`, `12/5`, `12:5`, `[12 5]`.

    Commas, semicolons or white space go between tiles. A tile that is unreadable, is not in the
    double-`highest` set, or comes twice raises `InputError`, which names it.
    """
    if len(text) > MAX_TEXT:
        raise InputError("text_too_long", f"a list of tiles may have {MAX_TEXT} characters", most=MAX_TEXT)
    text = unicodedata.normalize("NFKC", text).replace("\ufeff", " ")
    try:
        tiles = _scan(text)
    except InputError as error:
        # A whole list in brackets, as programs print one.
        if not (wrapped := _LIST.fullmatch(text)):
            raise
        try:
            tiles = _scan(wrapped[1])
        except InputError:
            raise error from None
    check_tiles(tiles, highest)
    return tuple(tiles)


def check_tiles(tiles: Iterable[Tile], highest: int) -> None:
    """Raise `InputError` at the first tile that is outside the set or comes twice."""
    seen: set[Tile] = set()
    for tile in tiles:
        if tile.high > highest or tile.low < 0:
            message = f"there is no {tile} in a double-{highest} set"
            raise InputError("tile_not_in_set", message, tile=str(tile), set=highest)
        if tile in seen:
            raise InputError("duplicate_tile", f"{tile} is there twice", tile=str(tile))
        seen.add(tile)


def _scan(text: str) -> list[Tile]:
    tiles = []
    at = _skip_gap(text, 0)
    while at < len(text):
        found = _TILE.match(text, at)
        if not found or (found[3] and not _AFTER_BARE_TILE.match(text, found.end())):
            raise _unreadable(re.split(r"[\s,;]", text[at:], maxsplit=1)[0])
        tiles.append(Tile(int(found[1] or found[3]), int(found[2] or found[4])))
        at = _skip_gap(text, found.end())
    return tiles


def _skip_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _unreadable(text: str) -> InputError:
    message = f"cannot read {quoted(text)} as a tile: write its two numbers, like 12-5"
    return InputError("unreadable_tile", message, text=text[:40])
