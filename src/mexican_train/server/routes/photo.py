"""Counting a photograph. It is held in memory while it is read, and never stored."""

import asyncio
from importlib import import_module
from typing import Annotated

from fastapi import APIRouter, Query, Request

from ... import photo
from ...game.errors import InputError
from ...game.tiles import HIGHEST_NUMBER
from ...photo.seen import PhotoView, photo_view
from ...rooms.errors import Busy, Invalid
from ..guards import read_body

MOST_AT_ONCE = 6
UPLOAD_SECONDS = 90

router = APIRouter(tags=["photographs"])

_FILE = {"required": True, "content": {"image/*": {"schema": {"type": "string", "format": "binary"}}}}


class Queue:
    """Photographs are large, so only a few may be arriving or waiting, and one is read at a time."""

    def __init__(self) -> None:
        self.length = 0
        self.reading = asyncio.Lock()


@router.post("/api/photo", openapi_extra={"requestBody": _FILE})
async def count_photograph(
    request: Request, highest: Annotated[int, Query(alias="set", ge=1, le=HIGHEST_NUMBER)] = HIGHEST_NUMBER
) -> PhotoView:
    """The tiles in a photograph. The body is the JPEG, PNG, WebP, HEIC or AVIF file itself."""
    queue: Queue = request.app.state.photos
    if queue.length >= MOST_AT_ONCE:
        raise Busy("photo_busy")
    queue.length += 1
    try:
        # Loaded by the first photograph, and off the event loop, since its libraries are slow to import.
        await asyncio.to_thread(import_module, "mexican_train.photo.native")
        content = await _upload(request, photo.MAX_BYTES)
        async with queue.reading:
            return await asyncio.to_thread(_counted, content, highest)
    finally:
        queue.length -= 1


async def _upload(request: Request, most: int) -> bytes:
    try:
        return await read_body(request.scope, request.receive, most, UPLOAD_SECONDS)
    except Invalid as error:
        if error.code == "body_too_large":
            raise InputError("photo_too_many_bytes", megabytes=most // 10**6) from None
        raise


def _counted(content: bytes, highest: int) -> PhotoView:
    found = photo.count(content, highest)
    return photo_view(found.width, found.height, found.tiles, found.preview())
