"""The pocket edition's arithmetic on pictures gives Pillow's very bytes."""

import numpy as np
import pytest
from PIL import Image

from mexican_train.photo.native import PillowPixels
from mexican_train.photo.pixels import ArrayPixels


@pytest.mark.parametrize("seed", range(20))
def test_numpy_alone_gives_what_pillow_does(seed):
    rng = np.random.default_rng(seed)
    noise = rng.integers(0, 256, (*rng.integers(1, 150, 2), 3), np.uint8)
    asked = {
        "resized": rng.integers(1, 120, 2).tolist(),
        "reduced": [1 + seed % 9],
        "transformed": [40, (rng.normal(size=6) * (1, 1, 30, 1, 1, 30) + (0, 0, 30, 0, 0, 30)).tolist()],
    }
    for method, values in asked.items():
        ours, pillows = (
            getattr(pixels, method)(*values)
            for pixels in (ArrayPixels(noise), PillowPixels(Image.fromarray(noise)))
        )
        assert ours.size == pillows.size
        assert np.array_equal(ours.array, pillows.array), method
