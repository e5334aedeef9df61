import io
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageOps

from mexican_train import photo
from mexican_train.game.errors import InputError
from mexican_train.photo.picture import open_picture, preview
from tests.support.photos import saved

HEIC = Path(__file__).with_name("quarters.heic")
"""`quarters()` with orientation 6, saved by pillow-heif: the reader that we install cannot write."""
HEIC_GRID = HEIC.with_name("grid.heic")
"""The same at 300 by 200, in tiles of 64 that overhang two edges."""


def quarters():
    colours = np.uint8([[(220, 40, 40), (40, 220, 40)], [(40, 40, 220), (230, 230, 230)]])
    return Image.fromarray(colours).resize((96, 64), Image.Resampling.NEAREST)


def turned(orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    return exif


def alike(one, other):
    return one.size == other.size and np.abs(np.int16(one) - np.int16(other)).mean() < 8


def refusal(content):
    with pytest.raises(InputError) as raised:
        photo.count(content)
    return raised.value.code


def png_that_claims(width, height):
    content = saved(quarters(), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF"])
def test_every_orientation_comes_out_upright(kind):
    for orientation in range(10):
        content = saved(quarters(), kind, exif=turned(orientation))
        upright, opened = ImageOps.exif_transpose(Image.open(io.BytesIO(content))), open_picture(content)
        assert alike(opened.pixels, upright)
        assert (opened.width, opened.height) == ((64, 96) if 5 <= orientation <= 8 else (96, 64))


def test_heic_is_turned_once():
    opened = open_picture(HEIC.read_bytes())
    assert alike(opened.pixels, quarters().transpose(Image.Transpose.ROTATE_270))
    assert (opened.width, opened.height) == (64, 96)


@pytest.mark.parametrize(("mode", "kind"), [("CMYK", "JPEG"), ("L", "JPEG"), ("RGBA", "PNG"), ("LA", "PNG")])
def test_other_ways_to_store_colour(mode, kind):
    picture = quarters().convert(mode)
    assert alike(open_picture(saved(picture, kind)).pixels, picture.convert("RGB"))


def test_sixteen_bit_greys_are_not_clipped():
    grey = quarters().convert("L")
    assert alike(
        open_picture(saved(Image.fromarray(np.uint16(grey) * 257), "PNG")).pixels, grey.convert("RGB")
    )


def test_the_first_picture_of_a_phones_several_is_used():
    content = saved(quarters(), "MPO", save_all=True, append_images=[Image.new("RGB", (48, 32))])
    assert alike(open_picture(content).pixels, quarters())


def test_unreadable_exif_does_not_lose_the_picture():
    for kind in ("JPEG", "PNG", "WEBP"):
        assert alike(open_picture(saved(quarters(), kind, exif=b"Exif\0\0nonsense")).pixels, quarters())


def test_a_preview_is_small_upright_and_tells_nothing_more():
    exif = turned(6)
    exif[ExifTags.Base.Artist] = "Grandmother"
    content = preview(
        open_picture(saved(quarters().resize((3000, 2000)), exif=exif, comment="Grandmother")).pixels
    )
    shown = Image.open(io.BytesIO(content))
    assert (shown.format, shown.size, dict(shown.getexif())) == ("JPEG", (1067, 1600), {})
    assert b"Grandmother" not in content


@pytest.mark.parametrize("content", [b"", b"12-5", b"%PDF-1.7\n", saved(quarters(), "TIFF")], ids=len)
def test_what_is_no_picture_is_refused(content):
    assert refusal(content) == "photo_not_a_picture"


def test_a_file_cut_short_is_called_damaged():
    noise = Image.effect_noise((200, 200), 60).convert("RGB")
    for content in (
        saved(noise),
        saved(noise, "PNG"),
        saved(noise, "WEBP"),
        saved(noise, "AVIF"),
        HEIC.read_bytes(),
    ):
        assert refusal(content[: len(content) * 9 // 10]) == "photo_damaged"


def test_corrupt_files_are_read_or_refused():
    rng, outcomes = np.random.default_rng(0), set()
    whole = [saved(quarters(), kind, exif=turned(6)) for kind in ("JPEG", "PNG", "WEBP", "AVIF")]
    for content in whole:
        for _ in range(100):
            changed = np.frombuffer(content, np.uint8).copy()
            changed[rng.integers(len(changed), size=2)] = rng.integers(256, size=2)
            try:
                outcomes.add(open_picture(changed.tobytes()).pixels.mode)
            except InputError as error:
                outcomes.add(error.code)
    assert {"RGB", "photo_damaged"} <= outcomes


def test_a_heic_that_crashes_its_decoder_is_only_refused():
    content = bytearray(HEIC.read_bytes())
    content[179], content[553] = 196, 63
    assert refusal(bytes(content)) == "photo_damaged"


def test_a_heic_of_too_many_pixels_is_refused(monkeypatch):
    monkeypatch.setattr("mexican_train.photo.picture.MAX_PIXELS", 96 * 64 - 1)
    assert refusal(HEIC.read_bytes()) == "photo_too_many_pixels"


def test_too_many_bytes_are_refused():
    assert refusal(saved(quarters()).ljust(photo.MAX_BYTES + 1)) == "photo_too_many_bytes"


@pytest.mark.parametrize("size", [(1, 50_000_000), (50_000_000, 1), (12_000, 9000), (60_000, 60_000)])
def test_too_many_pixels_are_refused_from_the_header_alone(size, recwarn):
    assert refusal(png_that_claims(*size)) == "photo_too_many_pixels"
    assert not recwarn


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_without_its_end_marker_is_read_whole(progressive):
    for picture in (quarters(), quarters().resize((1001, 703)).effect_spread(40)):
        content = saved(picture, progressive=progressive)
        for missing in (1, 2):
            assert open_picture(content[:-missing]).pixels == open_picture(content).pixels


def test_a_large_heic_is_put_together_from_its_tiles(monkeypatch):
    whole = open_picture(HEIC_GRID.read_bytes())
    monkeypatch.setattr("mexican_train.photo.heic.AT_ONCE_PIXELS", 64 * 64 // 2)
    tiled = open_picture(HEIC_GRID.read_bytes())
    assert (tiled.width, tiled.height) == (200, 300)
    assert alike(tiled.pixels, whole.pixels)
    assert refusal(HEIC.read_bytes()) == "photo_too_many_pixels"


def test_shrinking_by_strips_leaves_no_seam():
    picture = quarters().resize((4100, 701), Image.Resampling.BILINEAR)
    assert open_picture(saved(picture, "PNG")).pixels == picture.reduce(2)


def test_a_jpeg_that_must_be_held_whole_is_refused_from_its_header():
    content = saved(quarters(), progressive=True)
    size_at = content.index(b"\xff\xc2") + 5
    claimed = content[:size_at] + struct.pack(">HH", 12_240, 16_320) + content[size_at + 4 :]
    assert refusal(claimed) == "photo_too_many_pixels"


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak of memory as Linux gives it")
def test_200_megapixels_are_read_in_under_500_mb():
    program = """
import sys
from mexican_train.photo.picture import open_picture
print(*open_picture(sys.stdin.buffer.read())[1:])
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
    content = saved(Image.new("L", (16_320, 12_240), 128))
    printed = subprocess.run([sys.executable, "-c", program], input=content, capture_output=True, check=True)
    width, height, kilobytes = map(int, printed.stdout.split())
    assert (width, height, kilobytes < 500_000) == (16_320, 12_240, True)
