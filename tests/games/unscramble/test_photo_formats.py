"""TIFF and PNG files that Pillow cannot write, put together byte by byte."""

import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from hexwidgets.games.unscramble.photos import load_image, load_photo
from hexwidgets.games.unscramble.photos.png import MOST_METADATA_BYTES
from tests.games.unscramble.test_photos import display_p3_profile, encoded, grays, pixels

pytestmark = pytest.mark.filterwarnings("error")

RGB = [(255, 255, 255), (128, 128, 128), (200, 100, 50), (70, 130, 180)]


def lab(colors):
    """Light sRGB colours in CIE Lab under D50, by the formulas."""
    linear = ((np.array(colors) / 255 + 0.055) / 1.055) ** 2.4
    to_xyz = np.array([(0.436, 0.385, 0.143), (0.222, 0.717, 0.061), (0.014, 0.097, 0.714)])
    x, y, z = np.cbrt(linear @ to_xyz.T / to_xyz.sum(axis=1)).T
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=1)


def tiff(row, dtype, meaning, *, deflate=False, planar=False, extra=None):
    """A TIFF of one row of pixels, in the byte order of `dtype`."""
    samples, order = np.array(row).astype(dtype).reshape(len(row), -1), dtype[0]
    channels = samples.shape[1]
    strips = [plane.tobytes() for plane in (samples.T if planar else [samples])]
    strips = [zlib.compress(strip) if deflate else strip for strip in strips]
    tags = {
        256: [len(row)],
        257: [1],
        258: [8 * samples.itemsize] * channels,
        259: [8 if deflate else 1],
        262: [meaning],
        273: [8 + sum(map(len, strips[:number])) for number in range(len(strips))],
        277: [channels],
        278: [1],
        279: list(map(len, strips)),
        284: [2 if planar else 1],
        339: [{"u": 1, "i": 2, "f": 3}[dtype[1]]] * channels,
    } | (extra or {})
    body, entries = b"".join(strips), b""
    body += bytes(len(body) % 2)
    for tag, values in sorted(tags.items()):
        value = struct.pack(f"{order}{len(values)}H", *values)
        if len(value) > 4:
            body, value = body + value, struct.pack(f"{order}I", 8 + len(body))
        entries += struct.pack(f"{order}HHI4s", tag, 3, len(values), value)
    header = (b"II" if order == "<" else b"MM") + struct.pack(f"{order}HI", 42, 8 + len(body))
    return header + body + struct.pack(f"{order}H", len(tags)) + entries + bytes(4)


def png_with(*chunks, late=False):
    """A black pixel and an orange one, with more chunks before or after them."""
    data = encoded(Image.fromarray(np.array([[(0, 0, 0), (200, 100, 50)]], np.uint8)), "PNG")
    added = b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
    place = -12 if late else 33
    return data[:place] + added + data[place:]


def xmp(text):
    return b"iTXtXML:com.adobe.xmp\0\1\0\0\0" + zlib.compress(text, 1)


@pytest.mark.parametrize("deflate", [False, True])
@pytest.mark.parametrize(
    ("dtype", "most"), [("<u1", 255), ("<u2", 65535), (">u2", 65535), ("<f4", 1), (">f4", 1)]
)
def test_min_is_white_at_every_depth(dtype, most, deflate):
    row = [0, most / 5, most]
    assert grays(load_image(tiff(row, dtype, 0, deflate=deflate))) == [255, 204, 0]
    assert grays(load_image(tiff(row, dtype, 1, deflate=deflate))) == [0, 51, 255]


@pytest.mark.parametrize("dtype", ["<i2", ">i2", "<i4", ">i4"])
def test_compressed_signed_numbers_in_either_byte_order(dtype):
    assert grays(load_image(tiff([-500, 0, 2000], dtype, 1, deflate=True))) == [0, 51, 255]


def test_min_is_white_that_the_user_opened_or_that_is_turned():
    assert grays(load_image(Image.open(io.BytesIO(tiff([0, 65535], "<u2", 0))))) == [255, 0]
    assert grays(load_image(tiff([0, 65535], "<u2", 0, extra={274: [3]}))) == [0, 255]


@pytest.mark.parametrize("options", [{}, {"deflate": True}, {"planar": True}])
@pytest.mark.parametrize("dtype", ["<u1", "<u2", ">u2"])
@pytest.mark.parametrize(("meaning", "zero"), [(8, 0), (9, 128)])
def test_lab_gives_its_colors(meaning, zero, dtype, options):
    steps = 256 ** int(dtype[2])
    stored = (lab(RGB) + (0, zero, zero)) * ((steps - 1) / 100, steps / 256, steps / 256)
    image = load_image(tiff(stored.round().astype(int) % steps, dtype, meaning, **options))
    assert np.abs(np.array(pixels(image)) - RGB).max() <= 4


def test_lab_with_opacity_goes_on_white():
    data = tiff([(0, 0, 0, 65535), (0, 0, 0, 0)], "<u2", 8, extra={338: [2]})
    assert grays(load_image(data)) == pytest.approx([0, 255], abs=2)


@pytest.mark.parametrize("dtype", ["<u2", ">u2"])
def test_sixteen_bit_planes(dtype):
    assert pixels(load_image(tiff(np.array(RGB) * 257, dtype, 2, planar=True))) == RGB


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (tiff(RGB, "<f4", 2), "TIFF of a rare kind: 32-bit floating point, 3 to a pixel"),
        (tiff([(0, 9)], "<u2", 1, extra={338: [2]}), "16-bit whole numbers, 2 to a pixel"),
        (tiff([0], "<u1", 1, extra={259: [34712]}), "rare compression, number 34712"),
        (tiff([0], "<u1", 1, extra={256: [20000], 257: [20000]}), "too large"),
        (
            encoded(Image.new("L", (8, 8)), "JPEG").replace(b"\xc0\0\x0b\x08", b"\xc1\0\x0b\x0c"),
            "JPEG .* 12-bit",
        ),
    ],
    ids=["float", "gray and opacity", "JPEG 2000", "huge", "12-bit"],
)
def test_a_sound_file_that_cannot_be_read_gets_the_true_reason(data, reason):
    with pytest.raises(ValueError, match=reason):
        load_photo(data, 100)


@pytest.mark.parametrize("late", [False, True])
def test_long_xmp_is_read_and_turns_the_picture(late):
    data = png_with(xmp(b" " * 2**21 + b'tiff:Orientation="3"'), late=late)
    assert grays(load_image(data)) == [200, 0]


def test_metadata_past_the_limit_or_damaged_is_passed_over():
    comment = b"zTXtComment\0\0" + zlib.compress(bytes(2**21))
    endless = xmp(b" " * MOST_METADATA_BYTES + b'tiff:Orientation="3"')
    data = png_with(*[comment] * 100, *[endless] * 20, b"iCCPx\0\0junk", b"iTXtexif")
    assert pixels(load_image(data)) == [(0, 0, 0), (200, 100, 50)]


def test_a_long_color_profile_is_applied():
    short, long = (
        pixels(load_image(png_with(b"iCCPP3\0\0" + zlib.compress(display_p3_profile() + padding))))
        for padding in (b"", bytes(2**21))
    )
    assert short == long and long[1][0] > 210
