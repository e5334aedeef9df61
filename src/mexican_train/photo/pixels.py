"""What counting asks of a picture, and the same in NumPy alone, since Pillow has no wheel for browsers.

`ArrayPixels` rounds as Pillow does, so that both editions show the networks the same numbers.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from .geometry import Floats

GREY = 128
_WEIGHT_BITS = 22


class Pixels(Protocol):
    @property
    def size(self) -> tuple[int, int]:
        """The width and the height."""

    @property
    def array(self) -> Floats:
        """Rows of RGB bytes."""

    def resized(self, width: int, height: int) -> "Pixels":
        """Bilinear, over as many pixels as it shrinks by."""

    def reduced(self, step: int) -> "Pixels":
        """Each square of `step` pixels a side becomes one."""

    def transformed(self, side: int, affine: Sequence[float]) -> "Pixels":
        """A square whose (x, y) shows (ax + by + c, dx + ey + f) of this picture, or grey outside it."""


@dataclass(frozen=True)
class ArrayPixels:
    array: Floats

    @property
    def size(self) -> tuple[int, int]:
        return self.array.shape[1], self.array.shape[0]

    def resized(self, width: int, height: int) -> "ArrayPixels":
        columns = _resampled(self.array.swapaxes(0, 1), width)
        return ArrayPixels(_resampled(columns.swapaxes(0, 1), height))

    def reduced(self, step: int) -> "ArrayPixels":
        width, height = self.size
        sums = np.zeros((-(-height // step), -(-width // step), 3), np.uint32)
        counts = np.zeros((*sums.shape[:2], 1), np.uint32)
        for down, across in np.ndindex(step, step):
            part = self.array[down::step, across::step]
            sums[: part.shape[0], : part.shape[1]] += part
            counts[: part.shape[0], : part.shape[1]] += 1
        return ArrayPixels(((sums + counts // 2) * (2**24 // counts) >> 24).astype(np.uint8))

    def transformed(self, side: int, affine: Sequence[float]) -> "ArrayPixels":
        (width, height), (a, b, c, d, e, f) = self.size, affine
        across = np.arange(side) + 0.5
        down = across[:, None]
        x, y = a * across + b * down + c, d * across + e * down + f
        (left, right, x_share), (top, bottom, y_share) = _neighbours(x, width), _neighbours(y, height)
        flat = self.array.reshape(-1, 3)

        def along(row: Floats) -> Floats:
            one, other = (flat.take(row * width + column, 0).astype(float) for column in (left, right))
            return np.asarray(one + (other - one) * x_share)

        upper = along(top)
        square = (upper + (along(bottom) - upper) * y_share).astype(np.uint8)
        square[(x < 0) | (x >= width) | (y < 0) | (y >= height)] = GREY
        return ArrayPixels(square)


def _neighbours(places: Floats, length: int) -> tuple[Floats, Floats, Floats]:
    """The pixels on either side of each place, and the second one's share."""
    before = np.floor(places - 0.5)
    first, second = (np.clip(pixel, 0, length - 1).astype(np.intp) for pixel in (before, before + 1))
    return first, second, (places - 0.5 - before)[..., None]


def _resampled(lines: Floats, count: int) -> Floats:
    """`count` lines, each a weighted mean of those around its place."""
    lines, scale = np.ascontiguousarray(lines), len(lines) / count
    reach, centres = max(scale, 1), (np.arange(count)[:, None] + 0.5) * scale
    sources = np.floor(centres - reach + 0.5).astype(np.intp) + np.arange(int(np.ceil(2 * reach)) + 1)
    weights = (1 - np.abs(sources + 0.5 - centres) / reach).clip(0) * (sources >= 0) * (sources < len(lines))
    whole = (weights / weights.sum(1, keepdims=True) * 2**_WEIGHT_BITS + 0.5).astype(np.int32)
    sums = np.full((count, *lines.shape[1:]), 2 ** (_WEIGHT_BITS - 1), np.int32)
    for source, weight in zip(sources.T, whole.T, strict=True):
        sums += lines.take(source, 0, mode="clip") * weight[:, None, None]
    return (sums >> _WEIGHT_BITS).clip(0, 255).astype(np.uint8)
