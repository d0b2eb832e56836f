"""PNG files whose metadata is more than Pillow will unpack, as Photoshop's often is."""

import io
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from PIL import Image

SIGNATURE = b"\x89PNG\r\n\x1a\n"
MOST_METADATA_BYTES = 16 * 2**20

# The texts that can say which way is up. No other is unpacked.
_WANTED = (b"XML:com.adobe.xmp", b"Raw profile type exif", b"exif")


def open_png(file: IO[bytes]) -> Image.Image:
    """Give Pillow the pixels, and unpack here the metadata that bears on them."""
    pixels = io.BytesIO()
    pixels.write(SIGNATURE)
    metadata: dict[str, str | bytes] = {}
    for chunk in _chunks(file):
        kind = chunk[4:8]
        if kind not in (b"tEXt", b"zTXt", b"iTXt", b"iCCP"):
            pixels.write(chunk)
            continue
        keyword, _, body = chunk[8:-4].partition(b"\0")
        name = "icc_profile" if kind == b"iCCP" else keyword.decode("latin-1")
        if (kind == b"iCCP" or keyword in _WANTED) and name not in metadata:
            value = _unpacked(kind, body)
            metadata[name] = value if name in ("icc_profile", "exif") else value.decode("latin-1")
    image = Image.open(pixels, formats=["PNG"])
    image.info.update(metadata.items())
    return image


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    """Each is a length, a kind, that many bytes and a checksum."""
    end = file.seek(0, io.SEEK_END)
    file.seek(len(SIGNATURE))
    while head := file.read(8):
        yield head + file.read(min(int.from_bytes(head[:4]) + 4, end))
        if head[4:] == b"IEND":
            return


def _unpacked(kind: bytes, body: bytes) -> bytes:
    """What follows a chunk's keyword, as far as the limit; nothing if it is damaged."""
    if kind == b"iTXt":  # A flag, a method, a language and a translated keyword come first.
        compressed, data = body[:1] != b"\0", body[2:].split(b"\0", 2)[-1]
    else:
        compressed = kind != b"tEXt"
        data = body[1:] if compressed else body
    with suppress(zlib.error):
        return zlib.decompressobj().decompress(data, MOST_METADATA_BYTES) if compressed else data
    return b""
