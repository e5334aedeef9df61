"""The whole way from a photograph's pixels to its tiles. Both editions run it."""

import numpy as np

from ..game.errors import InputError
from ..game.tiles import Tile, full_set
from . import detection, quality
from .geometry import Floats, breadth, frame_of
from .pixels import Pixels
from .seen import SeenTile

_SURE_NUMBERS = 0.85
_SURE_TILE = 0.88


async def find_tiles(
    pixels: Pixels, width: int, height: int, highest: int, networks: detection.Networks
) -> tuple[SeenTile, ...]:
    """`width` and `height` are the upright photograph's, of which `pixels` may be a smaller copy."""
    found = await detection.read(pixels, *await detection.propose(pixels, networks), networks)
    if quality.is_dark(pixels, found_tiles=len(found.outlines) > 0):
        raise InputError("photo_too_dark")
    numbers = found.numbers.argmax(-1)
    if quality.is_blurred(pixels, found.crops, numbers):
        raise InputError("photo_too_blurred")
    if not len(found.outlines):
        raise InputError("photo_no_tiles")
    if len(found.outlines) > len(full_set(highest)):
        raise InputError("photo_too_many_tiles", set=highest)
    outlines = found.outlines * np.divide((width, height), pixels.size)
    chosen = decode(found.numbers, highest)
    likeliest = [Tile(*halves) for halves in numbers]
    tiles = []
    for place in _reading_order(outlines):
        (first, second), chance = chosen[place]
        beyond = float(np.exp(found.numbers[place, :, highest + 1 :]).sum(-1).max())
        too_high = int(numbers[place].max()) if beyond > _SURE_NUMBERS else None
        warning_signs = (
            chance < _SURE_NUMBERS,
            found.beliefs[place] < _SURE_TILE,
            likeliest.count(likeliest[place]) > 1,
            quality.is_soft(found.crops[place], numbers[place]),
            _is_cut_off(outlines[place], width, height),
            # A lone double blank is also what a smear or a face-down tile looks like.
            len(chosen) == 1 and first == second == 0,
        )
        corners = tuple((round(x), round(y)) for x, y in outlines[place].tolist())
        tiles.append(SeenTile((second, first), corners, any(warning_signs), too_high))
    return tuple(tiles)


def _is_cut_off(outline: Floats, width: int, height: int) -> bool:
    """Whether the picture's edge may hide a pip. An outline tends to stop at that edge."""
    margin = 0.06 * breadth(frame_of(outline))
    return bool(((outline < margin) | (outline > np.subtract((width, height), margin))).any())


def _reading_order(outlines: Floats) -> list[int]:
    frames = frame_of(outlines)
    x, y = frames[:, 0].T
    rows, top = np.empty(len(y)), -np.inf
    for place in np.argsort(y):
        if y[place] > top + 0.7 * breadth(frames[place]):
            top = y[place]
        rows[place] = top
    return [int(place) for place in np.lexsort((x, rows))]


def decode(numbers: Floats, highest: int) -> list[tuple[tuple[int, int], float]]:
    """Choose tiles that one set can hold: no number above its highest, and no tile twice.

    From each tile's log-probabilities, it gives the numbers chosen for its halves, and their probability.
    There must be no more tiles than the set has.
    """
    tiles = full_set(highest)
    high, low = np.array(tiles).T
    forward, backward = numbers[:, 0, high] + numbers[:, 1, low], numbers[:, 0, low] + numbers[:, 1, high]
    scores = np.maximum(forward, backward)
    chosen = []
    for row, column in enumerate(_assignment(-scores)):
        tile: Tile = tiles[column]
        halves = (tile.high, tile.low) if forward[row, column] >= backward[row, column] else tile[::-1]
        chosen.append((halves, float(np.exp(scores[row, column]))))
    return chosen


def _assignment(costs: Floats) -> list[int]:
    """A different column for each row, at the least cost in all.

    Rows join one by one. Each takes the cheapest chain in which it displaces a row, which displaces
    another, until one takes a free column.
    """
    row_of = np.full(costs.shape[1], -1)
    for row, own in enumerate(costs):
        taken = np.flatnonzero(row_of >= 0)
        moving = costs[row_of[taken]] - costs[row_of[taken], taken][:, None]
        price, before = own.astype(float), np.full(len(own), -1)
        for _ in taken:
            costs_via = price[taken, None] + moving
            better = costs_via.min(0) < price - 1e-4
            if not better.any():
                break
            price[better], before[better] = costs_via.min(0)[better], taken[costs_via.argmin(0)][better]
        column = np.where(row_of < 0, price, np.inf).argmin()
        while before[column] >= 0:
            row_of[column], column = row_of[before[column]], before[column]
        row_of[column] = row
    return [row_of.tolist().index(row) for row in range(len(costs))]
