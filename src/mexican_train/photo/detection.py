"""Finding and reading tiles, with the two networks that `training/photo` makes.

The *finder* proposes where tiles lie. It knows tiles 13 to 32 pixels broad, so it looks at several sizes.
The *reader* then looks closely at each half: is it one, where are its corners, and what does it show?
"""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

import numpy as np

from .geometry import CORNERS, Floats, best_apart, breadth, frame_of, halves_of, outline_of, placed
from .pixels import Pixels

CELL = 8
"""The network answers once for each square of this many pixels."""
USUAL_BREADTH = 20
MOST_PROPOSALS = 110
_SIDES = (960, 640, 424, 280, 184, 120, 80, 56)
_BREADTHS = (12, 34)
_LEAST_CHANCE = 0.12
_MOST_CELLS = 400
CROP = 40
HALF = 28
"""A half is shown this many pixels wide, in the middle of its crop."""
_HOPELESS = 0.03
# Limits here and in `quality` were chosen on rendered scenes.
_LEAST_BELIEF = 0.68
_LEAST_FIRST_BELIEF = 0.8
_LEAST_ODD_BELIEF = 0.95
_ODD_SIZE = 1.6

Networks = Callable[[str, Floats], Awaitable[list[Floats]]]
"""Gives the outputs of the network of that name for a batch. In a browser, that has to be awaited."""


async def _run(networks: Networks, name: str, pictures: Floats) -> list[Floats]:
    """A network's outputs for a batch of pictures: rows of RGB pixels, from 0 to 255."""
    return await networks(name, np.ascontiguousarray(pictures.transpose(0, 3, 1, 2), np.float32))


async def propose(picture: Pixels, networks: Networks) -> tuple[Floats, Floats]:
    """The frames of what may be tiles, and the chance of each. The reader has the last word."""
    frames, chances, level = [], [], picture
    for side in _SIDES:
        size = [max(2, round(side * length / max(picture.size) / CELL)) * CELL for length in picture.size]
        level = level.resized(size[0], size[1])
        found, chance = await _search(level.array.astype(np.float32), networks)
        frames.append(found * np.divide(picture.size, size))
        chances.append(chance)
    every, chance = np.concatenate(frames), np.concatenate(chances)
    kept = best_apart(every, chance, 0.7, MOST_PROPOSALS)
    return every[kept], chance[kept]


def shape_code(frames: Floats) -> Floats:
    """A tile's shape as the network gives it. The angle is doubled, since a tile has no top."""
    across, along = frames[:, 1] @ (1, 1j), frames[:, 2] @ (1, 1j)
    way = along / abs(along)
    square = across / way
    sizes = np.log(abs(along) / USUAL_BREADTH / 2), np.log(abs(square.imag) / USUAL_BREADTH)
    return np.stack([(way**2).real, (way**2).imag, *sizes, square.real / square.imag], -1)


def _frames(centres: Floats, code: Floats) -> Floats:
    """The reverse of `shape_code`."""
    cosine, sine, length, width, shear = code.clip(-2, 2).T
    way = np.exp(0.5j * np.arctan2(sine, cosine))
    steps = USUAL_BREADTH * np.stack([-way * np.exp(width) * (shear + 1j), way * np.exp(length) * 2], -1)
    return np.concatenate([centres[:, None], np.stack([steps.real, steps.imag], -1)], 1)


async def _search(pixels: Floats, networks: Networks) -> tuple[Floats, Floats]:
    brightened = pixels * (235 / max(40, np.percentile(pixels[::2, ::2], 99.7)))
    answers = (await _run(networks, "finder", brightened.clip(0, 255)[None]))[0][0]
    chances = 0.5 + 0.5 * np.tanh(answers[0] / 2)
    cells = np.argsort(-chances, axis=None)[:_MOST_CELLS]
    rows, columns = np.unravel_index(cells[chances.flat[cells] > _LEAST_CHANCE], chances.shape)
    found = answers[:, rows, columns].T
    frames = _frames((np.stack([columns, rows], -1) + 0.5 + found[:, 1:3]) * CELL, found[:, 3:])
    known = (breadth(frames) > _BREADTHS[0]) & (breadth(frames) < _BREADTHS[1])
    return frames[known], chances[rows, columns][known]


class Readings(NamedTuple):
    """One row a tile."""

    outlines: Floats
    beliefs: Floats
    """From 0 to 1, how surely it is a tile."""
    numbers: Floats
    """For each half, the logarithm of each number's chance."""
    crops: Floats


async def read(picture: Pixels, proposals: Floats, chances: Floats, networks: Networks) -> Readings:
    """The proposals that prove to be tiles."""
    sizes = [picture]
    while min(sizes[-1].size) > CROP:
        sizes.append(sizes[-1].reduced(2))
    halves = halves_of(proposals)
    for _ in range(2):
        _, is_half, corners = await _look(_crops(sizes, halves), networks)
        hopeful = is_half.mean(1) > _HOPELESS
        halves, chances = frame_of(placed(corners, halves))[hopeful], chances[hopeful]
    crops = _crops(sizes, halves)
    numbers, is_half, corners = await _look(crops, networks)
    mirrored_numbers, mirrored_is_half, _ = await _look(crops[..., ::-1, :], networks)
    outlines = outline_of(placed(corners, halves))
    numbers = (numbers + mirrored_numbers) / 2
    numbers -= np.logaddexp.reduce(numbers, -1, keepdims=True)
    # The close look counts most. What only looks like a tile also seldom shows clear numbers.
    clarity = np.exp(numbers.max(-1).sum(1))
    beliefs = ((is_half + mirrored_is_half) / 2).prod(1) ** 2 * (chances * clarity) ** 0.25
    kept = _believed(frame_of(outlines), beliefs)
    return Readings(outlines[kept], beliefs[kept], numbers[kept], crops[kept])


def _believed(frames: Floats, beliefs: Floats) -> list[int]:
    """Tiles do not lie on each other, and those of one set are about as large as the surest of them."""
    if not (beliefs > _LEAST_FIRST_BELIEF).any():
        return []
    areas = np.abs(np.linalg.det(frames[:, 1:]))
    sizes = np.sqrt(areas / areas[beliefs.argmax()])
    least = np.where((sizes > _ODD_SIZE) | (sizes < 1 / _ODD_SIZE), _LEAST_ODD_BELIEF, _LEAST_BELIEF)
    likely = np.flatnonzero(beliefs > least)
    return [int(likely[place]) for place in best_apart(frames[likely], beliefs[likely], 0.3, len(likely))]


def crop(picture: Pixels, half: Floats) -> Floats:
    """A half, straightened, with its dividing line at the top. Drawn large and shrunk, to be smooth."""
    corner = placed(CORNERS[:1] * CROP / HALF, half)[0]
    transform = np.vstack([half[1:] / (2 * HALF), corner]).T.ravel().tolist()
    return picture.transformed(2 * CROP, transform).reduced(2).array


def _crops(sizes: list[Pixels], halves: Floats) -> Floats:
    crops = []
    for half in halves.reshape(-1, 3, 2):
        halvings = min(int(np.log2(max(1.0, float(breadth(half)) / (1.5 * HALF)))), len(sizes) - 1)
        crops.append(crop(sizes[halvings], half / 2**halvings))
    return np.array(crops, np.uint8).reshape(-1, 2, CROP, CROP, 3)


async def _look(crops: Floats, networks: Networks) -> tuple[Floats, Floats, Floats]:
    """For each half of each tile: its numbers' scores, the chance that it is a half, and its corners."""
    if not len(crops):
        return np.empty((0, 2, 1)), np.empty((0, 2)), np.empty((0, 2, 4, 2))
    numbers, is_half, moves = await _run(networks, "reader", crops.reshape(-1, CROP, CROP, 3))
    chances = 0.5 + 0.5 * np.tanh(is_half.reshape(-1, 2) / 2)
    return numbers.reshape(len(crops), 2, -1), chances, CORNERS + moves.reshape(-1, 2, 4, 2)
