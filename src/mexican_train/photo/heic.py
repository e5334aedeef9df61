"""Decodes HEIC in a process of its own, since a damaged file can crash the decoder, and a server with it.

That process runs this file as a script, so that it starts without the rest of the package. A `Worker` would
import the caller's own script again, which a library function must not do.
"""

import ctypes
import subprocess
import sys
from collections.abc import Iterator
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint32, c_void_p
from importlib import metadata
from itertools import product
from math import ceil
from typing import Any

from PIL import Image

AT_ONCE_PIXELS = 26_000_000
"""A larger picture is decoded tile by tile. Every phone saves its large pictures as a grid of tiles."""
_SECONDS = 100
_STRIP_ROWS = 512
_TOO_LARGE, _NO_DECODER = 3, 4
_RGB, _INTERLEAVED = 1, 10
"""libheif's `heif_colorspace_RGB`; its `heif_chroma_interleaved_RGB` and `heif_channel_interleaved`."""


class TooLarge(Exception):
    """Its argument is the most pixels that a picture of this kind may have."""


def decode(photo: bytes, side: int, most_pixels: int) -> tuple[Image.Image, int, int]:
    """The upright picture, shrunk towards `side`, and its full width and height."""
    command = [sys.executable, "-P", __file__, *map(str, (side, most_pixels, AT_ONCE_PIXELS))]
    done = subprocess.run(command, input=photo, capture_output=True, timeout=_SECONDS)
    if done.returncode == _TOO_LARGE:
        raise TooLarge(int(done.stdout))
    if done.returncode == _NO_DECODER:
        raise ImportError("pi_heif")
    done.check_returncode()
    header, _, pixels = done.stdout.partition(b"\n")
    mode, *sizes = header.decode().split()
    columns, rows, width, height = map(int, sizes)
    return Image.frombytes(mode, (columns, rows), pixels), width, height


def _answer(side: int, most_pixels: int, at_once: int) -> None:
    try:
        import pi_heif

        pi_heif.libheif_version()  # It puts off any fault in loading until its first use.
    except (ImportError, OSError):
        sys.exit(_NO_DECODER)
    photo = sys.stdin.buffer.read()
    file = pi_heif.open_heif(photo)
    width, height = file.size
    if width * height > most_pixels:
        _refuse(most_pixels)
    step = max(1, max(file.size) // side)
    if width * height <= at_once:
        small = file.to_pillow().reduce(step)
    else:
        grid = _Grid(photo)
        # A picture that is no grid is one tile. It is never copied whole, so it may be twice as large.
        if grid.tiling.tile_width * grid.tiling.tile_height > 2 * at_once:
            _refuse(2 * at_once)
        small = _from_tiles(grid, step)
    header = " ".join(map(str, (small.mode, *small.size, width, height)))
    sys.stdout.buffer.write(header.encode() + b"\n")
    sys.stdout.buffer.write(small.tobytes())


def _refuse(most_pixels: int) -> None:
    print(most_pixels)
    sys.exit(_TOO_LARGE)


class _Error(ctypes.Structure):
    _fields_ = (("code", c_int), ("subcode", c_int), ("message", c_char_p))


class _Tiling(ctypes.Structure):
    """libheif's `heif_image_tiling`, with room at the end for the fields that are not read."""

    _fields_ = (
        *((name, c_uint32) for name in ("version", "columns", "rows", "tile_width", "tile_height")),
        *((name, c_uint32) for name in ("width", "height", "top", "left")),
        ("rest", c_uint32 * 32),
    )


class _Grid:
    """A picture's tiles, upright. pi-heif decodes only whole pictures, so this calls its copy of libheif."""

    def __init__(self, photo: bytes) -> None:
        (bundled,) = (file for file in metadata.files("pi-heif") or () if file.name.startswith("libheif"))
        self._library = ctypes.CDLL(str(bundled.locate()))
        self._library.heif_context_alloc.restype = c_void_p
        self._library.heif_image_get_plane_readonly.restype = c_void_p
        context = c_void_p(self._library.heif_context_alloc())
        self._photo, self._handle, self.tiling = photo, c_void_p(), _Tiling()
        self._call("heif_context_read_from_memory_without_copy", context, photo, c_size_t(len(photo)), None)
        self._call("heif_context_get_primary_image_handle", context, byref(self._handle))
        self._call("heif_image_handle_get_image_tiling", self._handle, 1, byref(self.tiling))

    def strips(self, column: int, row: int) -> Iterator[Image.Image]:
        """One tile from the top down, in pieces small enough to copy freely."""
        library, tile, stride = self._library, c_void_p(), c_int()
        self._call(
            "heif_image_handle_decode_image_tile",
            self._handle,
            byref(tile),
            _RGB,
            _INTERLEAVED,
            None,
            column,
            row,
        )
        start = library.heif_image_get_plane_readonly(tile, _INTERLEAVED, byref(stride))
        width, height = (
            library.heif_image_get_width(tile, _INTERLEAVED),
            library.heif_image_get_height(tile, _INTERLEAVED),
        )
        for top in range(0, height, _STRIP_ROWS):
            rows = min(_STRIP_ROWS, height - top)
            pixels = ctypes.string_at(start + top * stride.value, rows * stride.value)
            yield Image.frombytes("RGB", (width, rows), pixels, "raw", "RGB", stride.value)
        library.heif_image_release(tile)

    def _call(self, name: str, *arguments: Any) -> None:
        function = getattr(self._library, name)
        function.restype = _Error
        if (error := function(*arguments)).code:
            raise ValueError(error.message)


def _from_tiles(grid: _Grid, step: int) -> Image.Image:
    tiling = grid.tiling
    small = Image.new("RGB", (ceil(tiling.width / step), ceil(tiling.height / step)))
    # Once turned, tiles may overhang the left or the top. libheif's offsets say where, but not by how much.
    over_left = tiling.left and tiling.columns * tiling.tile_width - tiling.width
    over_top = tiling.top and tiling.rows * tiling.tile_height - tiling.height

    def shrink(x: int, y: int) -> tuple[int, int]:
        return round((x - over_left) / step), round((y - over_top) / step)

    for row, column in product(range(tiling.rows), range(tiling.columns)):
        x, y = column * tiling.tile_width, row * tiling.tile_height
        for strip in grid.strips(column, row):
            (left, top), (right, bottom) = shrink(x, y), shrink(x + strip.width, y + strip.height)
            y += strip.height
            if right > left and bottom > top:
                small.paste(strip.resize((right - left, bottom - top), Image.Resampling.BOX), (left, top))
    return small


if __name__ == "__main__":
    _answer(*map(int, sys.argv[1:]))
