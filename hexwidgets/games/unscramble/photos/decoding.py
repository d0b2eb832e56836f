"""Open an image file with the right decoder, or say why it cannot be done."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from PIL import Image, UnidentifiedImageError

from hexwidgets.games.unscramble.photos import png, tiff

# Enough for a 108-megapixel phone, and short of the size at which Pillow itself gives up.
MAX_PIXELS = 120_000_000

# Bytes may come from a stranger's save file, so this lists only raster formats that are decoded
# in this process. Pillow would hand an EPS file to Ghostscript.
_PILLOW_FORMATS = ("JPEG", "GIF", "BMP", "PPM", "WEBP", "AVIF")
_FORMAT_NAMES = "JPEG, PNG, HEIC, AVIF, WebP, GIF, TIFF, BMP or PNM"


def open_image(file: IO[bytes]) -> Image.Image:
    """Read the header alone. Call this within `decoding`."""
    file.seek(0)
    start = file.read(16)
    if start.startswith(png.SIGNATURE):
        return png.open_png(file)
    if start.startswith(tiff.SIGNATURES):
        return tiff.open_tiff(file)
    try:
        return Image.open(file, formats=_PILLOW_FORMATS)
    except UnidentifiedImageError:
        if start[4:8] == b"ftyp":
            return _open_heif(file)
        if start.startswith(b"\xff\xd8\xff"):
            raise NotImplementedError(
                "it is a JPEG that is damaged, cut short or of a rare kind, such as 12-bit"
            ) from None
        raise


def _open_heif(file: IO[bytes]) -> Image.Image:
    # Used directly: registering the plugin would change Pillow for the whole notebook.
    try:
        from pillow_heif.as_plugin import HeifImageFile
    except ImportError:
        raise NotImplementedError(
            "HEIC needs the package pillow-heif. Install that, or save the photo as a JPEG"
        ) from None

    _check_heif_is_whole(file)
    file.seek(0)
    try:
        image: Image.Image = HeifImageFile(file)  # type: ignore[no-untyped-call]
    except SyntaxError:
        raise UnidentifiedImageError from None
    return image


def _check_heif_is_whole(file: IO[bytes]) -> None:
    """Phones store a photo as a grid of pieces, and libheif passes over any that are missing."""
    end = file.seek(0, os.SEEK_END)
    position = 0
    # The file is a row of boxes, each starting with its length and kind. Pixels are in "mdat".
    while position + 8 <= end:
        file.seek(position)
        length, kind = int.from_bytes(file.read(4)), file.read(4)
        if length == 1:
            length = int.from_bytes(file.read(8))
        if length < 8:
            return
        position += length
        if kind == b"mdat" and position > end:
            raise EOFError


@contextmanager
def decoding(name: str) -> Iterator[None]:
    """Report a decoder's failure as a ValueError that a player can act on."""
    try:
        yield
    except UnidentifiedImageError:
        raise ValueError(
            f"{name} is not an image that can be read ({_FORMAT_NAMES}), or is cut short"
        ) from None
    except NotImplementedError as reason:
        raise ValueError(f"{name} cannot be read: {reason}") from None
    except Image.DecompressionBombError:
        raise ValueError(f"{name} is too large: the limit is {_pixel_limit():,} pixels") from None
    except (MemoryError, ImportError):
        raise
    except Exception as error:  # Decoders raise a dozen unrelated types on bad data.
        raise ValueError(f"{name} cannot be read: it is damaged or cut short") from error


def _pixel_limit() -> int:
    """Our limit, or Pillow's if the user has set that lower."""
    return min(MAX_PIXELS, 2 * (Image.MAX_IMAGE_PIXELS or MAX_PIXELS))


def check_size(size: tuple[int, int], name: str) -> None:
    width, height = size
    if width * height == 0:
        raise ValueError(f"{name} is empty: it is {width} x {height} pixels")
    if width * height > _pixel_limit():
        raise ValueError(
            f"{name} is too large at {width:,} x {height:,}: the limit is {_pixel_limit():,} pixels"
        )
