"""Whether a picture is too dark or too blurred to trust."""

import numpy as np

from .geometry import Floats
from .pixels import Pixels

_DARK = 28
_DIM = 60
_BLURRED_PICTURE = 0.31
_BLURRED_TILE = (0.285, 0.42)
_SOFT_TILE = (0.32, 0.55)
"""A sharpness and a roundness."""


def is_dark(picture: Pixels, *, found_tiles: bool) -> bool:
    """By its brightest part, since one white tile on a black table is well lit."""
    small = picture.reduced(max(1, max(picture.size) // 250)).array
    return bool(np.percentile(small.max(-1), 99.9) < (_DARK if found_tiles else _DIM))


def is_soft(crops: Floats, numbers: Floats) -> bool:
    """Whether one tile's halves are blurred enough that pips may have run together."""
    return bool(np.less(_focus(crops, numbers), _SOFT_TILE).any())


def is_blurred(picture: Pixels, tiles: Floats, numbers: Floats) -> bool:
    """By the crops of its tiles if it has any, since a table out of focus does no harm."""
    if len(tiles):
        return bool(np.less(np.median([*map(_focus, tiles, numbers)], 0), _BLURRED_TILE).any())
    small = picture.reduced(max(1, max(picture.size) // 320)).array
    return min(small.shape[:2]) > 8 and _sharpness(small, 99.98) < _BLURRED_PICTURE


def _focus(crops: Floats, numbers: Floats) -> tuple[float, float]:
    # On a half with hardly a pip, the edge of a shadow would pass for shaking.
    dotted = crops[numbers > 1]
    return _sharpness(np.concatenate(crops), 99.5), _roundness(dotted) if len(dotted) else 1


def _roundness(crops: Floats) -> float:
    """Pips have edges in every direction alike, which gives 1. A shaken camera wipes out one direction."""
    pips = crops[:, 10:33, 8:32].astype(np.float32)
    slopes = np.array(np.gradient(pips, axis=(1, 2))).reshape(2, -1)
    # With a little added to both, faint noise counts as round.
    least, most = np.linalg.eigvalsh(slopes @ slopes.T / slopes.shape[1]) + 4
    return float(least / most)


def _sharpness(pixels: Floats, percentile: float) -> float:
    """How much of the strongest edges' rise takes one pixel rather than four, in the worse direction.

    A sharp edge gives 1 and a slow slope 0.25. A plain surface has no edges to be blurred, and gives 1.
    """
    ratios = []
    for lines in (pixels.astype(np.float32), pixels.swapaxes(0, 1).astype(np.float32)):
        near, far = (np.percentile(np.abs(lines[gap:] - lines[:-gap]).max(-1), percentile) for gap in (1, 4))
        ratios.append(near / far if far > 8 else 1)
    return float(min(ratios))
