"""Counting on a computer, where Pillow opens the file and ONNX Runtime runs the networks."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from PIL import Image

from ..game.errors import InputError
from ..game.tiles import HIGHEST_NUMBER
from .counting import find_tiles
from .geometry import Floats
from .picture import open_picture, preview
from .pixels import GREY
from .seen import SeenTile


@dataclass(frozen=True)
class Count:
    width: int
    height: int
    tiles: tuple[SeenTile, ...]
    """At least one and none twice, in rows from the top left."""
    _picture: Image.Image = field(repr=False, compare=False)

    @property
    def total(self) -> int:
        """Plain pips, whatever the house rules make of them."""
        return sum(seen.tile.pips for seen in self.tiles)

    def preview(self) -> bytes:
        """The photograph as a small upright JPEG, since not every browser can show every kind of file."""
        return preview(self._picture)


def count(photo: bytes, highest: int = HIGHEST_NUMBER) -> Count:
    """The tiles of a double-`highest` set in a JPEG, PNG, WebP, HEIC or AVIF file.

    A file that cannot be counted raises `InputError`, with a code that begins `photo_`.
    """
    if not 0 < highest <= HIGHEST_NUMBER:
        raise InputError("photo_bad_set", most=HIGHEST_NUMBER)
    image, width, height = open_picture(photo)
    try:
        # Only a browser's networks make it wait. Here its first step is its last, and needs no event loop.
        find_tiles(PillowPixels(image), width, height, highest, run_network).send(None)
    except StopIteration as done:
        return Count(width, height, done.value, image)
    raise AssertionError("counting waited for something")


@dataclass(frozen=True)
class PillowPixels:
    image: Image.Image

    @property
    def size(self) -> tuple[int, int]:
        return self.image.size

    @property
    def array(self) -> Floats:
        return np.asarray(self.image)

    def resized(self, width: int, height: int) -> "PillowPixels":
        # Left to itself, Pillow sometimes does the height first, which rounds differently.
        narrowed = self.image.resize((width, self.image.height), Image.Resampling.BILINEAR)
        return PillowPixels(narrowed.resize((width, height), Image.Resampling.BILINEAR))

    def reduced(self, step: int) -> "PillowPixels":
        return PillowPixels(self.image.reduce(step))

    def transformed(self, side: int, affine: Sequence[float]) -> "PillowPixels":
        how = Image.Transform.AFFINE, affine, Image.Resampling.BILINEAR
        return PillowPixels(self.image.transform((side, side), *how, fillcolor=(GREY,) * 3))


async def run_network(name: str, batch: Floats) -> list[Floats]:
    outputs: list[Floats] = _session(name).run(None, {"pictures": batch})
    return outputs


@cache
def _session(name: str) -> Any:
    # It is read as the library loads. Without it, ONNX Runtime stores a device id and reports to Microsoft.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import onnxruntime
    except (ImportError, OSError) as error:
        raise InputError("photo_unavailable") from error
    # Older builds for Windows do not read the variable.
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # One core, because a server has games to run meanwhile; and no memory kept between photographs.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    model = files(__package__).joinpath("models", f"{name}.onnx").read_bytes()
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
