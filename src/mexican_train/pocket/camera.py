"""Counting a photograph in the pocket edition. The browser decodes it and runs the networks for `photo/`."""

import importlib
from collections.abc import Awaitable, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Protocol

from pydantic import Field

from ..game.errors import InputError
from ..game.tiles import HIGHEST_NUMBER
from ..photo.seen import PhotoView, photo_view
from ..rooms.errors import Unavailable
from ..rooms.operation import Caller, Operations

if TYPE_CHECKING:
    from ..photo.geometry import Floats


class Camera(Protocol):
    """browser/camera.js. What it gives are JavaScript's objects."""

    def load(self) -> Awaitable[bool]:
        """Fetches NumPy, the networks and what runs them, if it has not yet. False if it cannot."""

    def decode(self, file: bytes) -> Awaitable[Any]:
        """The upright `width` and `height`, `rgba` in so many `rows`, and a `preview`. None if unreadable."""

    def run(self, name: str, batch: "Floats", shape: Sequence[int]) -> Awaitable[Sequence[Any]]:
        """The network's outputs, each with its `data` and `dims`."""


def photo_operations(camera: Camera) -> Operations:
    operations = Operations("photographs", "/api/photo")

    @operations.post("/fetch")
    async def fetch_counter(caller: Caller) -> None:
        """Gets ready to count, now and with no network."""
        if not await camera.load():
            raise Unavailable("photo_not_fetched")
        importlib.invalidate_caches()
        # NumPy is slow to import, so that is done while the photograph is still being taken.
        importlib.import_module("..photo.counting", __package__)

    @operations.post("", thinks=True)
    async def count_photograph(
        caller: Caller, body: bytes, set: Annotated[int, Field(ge=1, le=HIGHEST_NUMBER)] = HIGHEST_NUMBER
    ) -> PhotoView:
        await fetch_counter(caller)
        return await _counted(camera, body, set)

    return operations


async def _counted(camera: Camera, file: bytes, highest: int) -> PhotoView:
    # NumPy is there only once the camera has loaded.
    import numpy as np

    from ..photo.counting import find_tiles
    from ..photo.pixels import ArrayPixels

    async def run_network(name: str, batch: "Floats") -> list["Floats"]:
        outputs = await camera.run(name, batch.ravel(), batch.shape)
        return [np.frombuffer(it.data.to_bytes(), np.float32).reshape([*it.dims]) for it in outputs]

    if not (picture := await camera.decode(file)):
        raise InputError("photo_not_a_picture")
    rgba = np.frombuffer(picture.rgba.to_bytes(), np.uint8).reshape(picture.rows, -1, 4)
    pixels = ArrayPixels(np.ascontiguousarray(rgba[..., :3]))
    tiles = await find_tiles(pixels, picture.width, picture.height, highest, run_network)
    return photo_view(picture.width, picture.height, tiles, picture.preview.to_bytes())
