"""The pocket edition's versions of the routes that the server has outside rooms/."""

import importlib
import json
from collections.abc import Awaitable, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Protocol, cast

from pydantic import Field

from .. import __version__
from ..bots import LEVELS, can_play
from ..game.errors import InputError
from ..game.tiles import HIGHEST_NUMBER
from ..photo.seen import PhotoView, photo_view
from ..rooms.errors import Unavailable
from ..rooms.lists import MAX_TOKENS, MyGames
from ..rooms.operation import Caller, Operations
from ..rooms.requests import Body, Text
from ..rooms.views import rule_choices
from .store import PocketStore

if TYPE_CHECKING:
    from ..photo.geometry import Floats

operations = Operations("general", "/api")


class DeviceTokens(MyGames):
    owner: Text | None = None
    dropped: tuple[Text, ...] = ()


class Link(Body):
    text: Text


@operations.get("/server")
async def server_info(caller: Caller) -> dict[str, Any]:
    """`trouble` is always None here: the browser's database reports its own failures."""
    return {
        "version": __version__,
        "owner": True,
        "levels": [*filter(can_play, LEVELS)],
        "trouble": None,
        "open_to_network": False,
        "public": False,
        "urls": [],
        "invitation": None,
        "far": False,
        "tunnel_down": False,
        "tunnel": None,
        **rule_choices(),
    }


@operations.post("/qr")
async def qr_code(caller: Caller, body: Link) -> dict[str, Any]:
    import segno  # Not at start-up, which it would slow.

    code = segno.make_qr(body.text.encode(errors="replace"), error="m")
    return {"rows": ["".join(map(str, row)) for row in code.matrix]}


@operations.post("/device/tokens")
async def spare_tokens(caller: Caller, body: DeviceTokens) -> dict[str, Any]:
    """Backs tokens up in the database, since a browser that is killed may lose its latest localStorage."""
    store = cast(PocketStore, caller.services.store)
    spare: dict[str, list[str]] = json.loads(store.note("tokens") or "{}")
    sent = {game.code: game.tokens for game in body.games}
    merged = {}
    for code in sent | spare:
        known = dict.fromkeys([*spare.get(code, ()), *sent.get(code, ())])
        tokens = [token for token in known if token not in body.dropped]
        if tokens and store.exists(code):
            merged[code] = tokens[-MAX_TOKENS:]
    if merged != spare:
        await store.save_note("tokens", json.dumps(merged))
    return {"games": [{"code": code, "tokens": tokens} for code, tokens in merged.items()], "owner": None}


# Photographs. The browser decodes the picture and runs the networks, and `photo/` does the rest.


class Camera(Protocol):
    """browser/camera.js. What it gives are JavaScript's objects."""

    def load(self) -> Awaitable[bool]:
        """Fetches NumPy, the networks and what runs them, if it has not yet. False if it cannot."""

    def decode(self, file: bytes) -> Awaitable[Any]:
        """The upright `width` and `height`, `rgba` in so many `rows`, and a `preview`. None if unreadable."""

    def run(self, name: str, batch: "Floats", shape: Sequence[int]) -> Awaitable[Sequence[Any]]:
        """The network's outputs, each with its `data` and `dims`."""


def photo_operations(camera: Camera) -> Operations:
    photos = Operations("photographs", "/api/photo")

    @photos.post("/fetch")
    async def fetch_counter(caller: Caller) -> None:
        """Gets ready to count, now and with no network."""
        if not await camera.load():
            raise Unavailable("photo_not_fetched")
        importlib.invalidate_caches()
        # NumPy is slow to import, so that is done while the photograph is still being taken.
        importlib.import_module("..photo.counting", __package__)

    @photos.post("", thinks=True)
    async def count_photograph(
        caller: Caller, body: bytes, set: Annotated[int, Field(ge=1, le=HIGHEST_NUMBER)] = HIGHEST_NUMBER
    ) -> PhotoView:
        await fetch_counter(caller)
        return await _counted(camera, body, set)

    return photos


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
