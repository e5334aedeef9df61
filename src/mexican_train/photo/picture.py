"""From a file's bytes to an upright picture of a size to work on."""

import io
import re
import struct
from collections.abc import Callable
from math import ceil
from subprocess import SubprocessError
from typing import NamedTuple

from PIL import ExifTags, Image, ImageOps
from PIL.AvifImagePlugin import AvifImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from ..game.errors import InputError, phrase
from . import heic

MAX_BYTES = 80_000_000
MAX_PIXELS = 202_000_000
"""Cameras sold as 200 megapixels make a little more than that."""
MAX_SIDE = 65_535
"""JPEG's own limit. Each row costs memory, however few pixels it has."""
DECODING_BYTES = 340_000_000
"""With the program itself, that keeps any picture under 500 MB."""
WORKING_SIDE = 2000
PREVIEW_SIDE = 1600

_WEBP_BYTES = 18
"""For each pixel: its decoder keeps two canvases, and Pillow makes two more copies."""
_STRIP_PIXELS = 1_000_000
_JPEG_START, _JPEG_SCAN, _JPEG_END = b"\xff\xd8\xff", b"\xff\xda", b"\xff\xd9"
_SIGNATURES: dict[bytes, Callable[[io.BytesIO], Image.Image]] = {
    _JPEG_START: JpegImageFile,
    rb"\x89PNG": PngImageFile,
    rb"RIFF....WEBP": WebPImageFile,
    rb"....ftyp(avi[fs]|(mif1|msf1)....(....){0,4}avi[fs])": AvifImageFile,
}
_HEIC_SIGNATURE = rb"....ftyp(hei[cxms]|hev[cxms]|mif1|msf1)"
_AV1_FORMAT = re.compile(rb"av1C\x81.(.)", re.DOTALL)
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error, SubprocessError)
_SIDEWAYS = (5, 6, 7, 8)


class Picture(NamedTuple):
    pixels: Image.Image
    """Upright, in RGB, and perhaps smaller than the photograph."""
    width: int
    height: int


def open_picture(photo: bytes) -> Picture:
    """The photograph, shrunk until its longer side is less than twice `WORKING_SIDE`."""
    if len(photo) > MAX_BYTES:
        raise InputError("photo_too_many_bytes", megabytes=MAX_BYTES // 10**6)
    kind = next((kind for start, kind in _SIGNATURES.items() if re.match(start, photo, re.DOTALL)), None)
    if not kind and not re.match(_HEIC_SIGNATURE, photo, re.DOTALL):
        raise InputError("photo_not_a_picture")
    try:
        if kind:
            return _decoded(kind, photo)
        pixels, width, height = heic.decode(photo, WORKING_SIDE, MAX_PIXELS)
        return Picture(_in_rgb(pixels), width, height)
    except heic.TooLarge as error:
        raise _too_many_pixels(*error.args) from None
    except Image.DecompressionBombError:
        raise _too_many_pixels(DECODING_BYTES / _WEBP_BYTES) from None
    except ImportError as error:
        raise InputError("photo_unavailable", phrase("error.photo_unavailable.heic")) from error
    except InputError:  # It is a ValueError too.
        raise
    except _DAMAGE as error:
        raise InputError("photo_damaged") from error


def preview(picture: Image.Image) -> bytes:
    """A small JPEG that any browser shows, without the photograph's place, time or other metadata."""
    pixels = picture.copy()
    pixels.thumbnail((PREVIEW_SIDE, PREVIEW_SIDE))
    pixels.info.clear()
    file = io.BytesIO()
    pixels.save(file, "JPEG", quality=80)
    return file.getvalue()


def _decoded(kind: Callable[[io.BytesIO], Image.Image], photo: bytes) -> Picture:
    image = kind(file := io.BytesIO(photo))
    width, height = image.size
    in_scans = isinstance(image, JpegImageFile) and _has_several_scans(image, photo[: file.tell()])
    room = DECODING_BYTES - 2 * len(photo)
    if width * height > (most := min(MAX_PIXELS, room / _bytes_per_pixel(image, photo, in_scans))):
        raise _too_many_pixels(most)
    if max(width, height) > MAX_SIDE:
        raise InputError("photo_too_many_pixels", phrase("error.photo_too_many_pixels.side", most=MAX_SIDE))
    if isinstance(image, JpegImageFile):
        # Some cameras leave out the end marker. One scan needs only a few bytes to read ahead into, and
        # so is still refused if part of the picture is missing. Several are shown only at the marker.
        file.seek(0, io.SEEK_END)
        file.write(_JPEG_END if in_scans else bytes(16))
    # JPEG can skip most of the work of decoding at a half, a quarter or an eighth of its size.
    step = max(1, max(image.size) // WORKING_SIDE)
    image.draft("RGB", (max(1, width // step), max(1, height // step)))
    pixels, orientation = _shrunk(image), _orientation(image)
    del image  # Its memory is needed for turning.
    # Only this tag is copied, since damage in another would make Pillow refuse the turn.
    pixels.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(pixels, in_place=True)
    return Picture(pixels, height, width) if orientation in _SIDEWAYS else Picture(pixels, width, height)


def _too_many_pixels(most: float) -> InputError:
    return InputError("photo_too_many_pixels", megapixels=int(most // 10**6))


def _has_several_scans(image: JpegImageFile, head: bytes) -> bool:
    """`head` ends with the first scan's header, whose length shows whether that scan has every colour."""
    return "progressive" in image.info or not head[-8 - 2 * image.layers :].startswith(_JPEG_SCAN)


def _bytes_per_pixel(image: Image.Image, photo: bytes, in_scans: bool) -> float:
    """The most that decoding holds at once."""
    if isinstance(image, JpegImageFile):
        samples: list[int] = [across * down for _, across, down, _ in image.layer]
        # In several scans, every sample waits in two bytes for the last, whatever size is asked for.
        return 1 + (2 * sum(samples) / max([1, *samples]) if in_scans else 0)
    if isinstance(image, AvifImageFile):
        is_8_bit_420 = {flags[0] & 0x7C for flags in _AV1_FORMAT.findall(photo)} == {0x0C}
        return 10 if is_8_bit_420 else 20
    return _WEBP_BYTES if isinstance(image, WebPImageFile) else 5


def _shrunk(image: Image.Image) -> Image.Image:
    """In RGB. It goes strip by strip, so that there is never a second copy at full size."""
    step = max(1, max(image.size) // WORKING_SIDE)
    small = Image.new("RGB", (ceil(image.width / step), ceil(image.height / step)))
    rows = step * max(1, _STRIP_PIXELS // (step * image.width))
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        small.paste(_in_rgb(strip).reduce(step), (0, top // step))
    return small


def _orientation(image: Image.Image) -> int | None:
    try:
        return image.getexif().get(ExifTags.Base.Orientation)
    except _DAMAGE:
        return None


def _in_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit greys to white.
        image = image.point(lambda value: value / 257).convert("L")
    if image.has_transparency_data:
        layer, image = image.convert("RGBA"), Image.new("RGB", image.size, "grey")
        image.paste(layer, mask=layer)
    return image if image.mode == "RGB" else image.convert("RGB")
