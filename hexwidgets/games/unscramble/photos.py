"""Turn whatever a player offers as a photo into an upright sRGB image."""

import io
import os
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, UnidentifiedImageError

from hexwidgets._checks import shown, whole_number

ImageSource: TypeAlias = (
    str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes] | Image.Image | NDArray[Any]
)

# Enough for a 108-megapixel phone, and short of the size at which Pillow itself gives up.
MAX_PIXELS = 120_000_000

# Bytes may come from a stranger's save file, so this lists only raster formats that are decoded
# in this process. Pillow would hand an EPS file to Ghostscript.
_PILLOW_FORMATS = ("JPEG", "PNG", "GIF", "BMP", "PPM", "WEBP", "TIFF", "AVIF")
_FORMAT_NAMES = "JPEG, PNG, HEIC, AVIF, WebP, GIF, TIFF, BMP or PNM"

_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def load_image(source: ImageSource) -> Image.Image:
    """`source` as an upright RGB image, uncropped and at full size.

    `source` is a path, a file's bytes, a binary file, a Pillow image or a numpy array.
    Transparency goes on white, an animated file gives its first frame, and colours are
    converted from an embedded profile to sRGB.

    >>> load_image(np.zeros((2, 3, 4))).getcolors()
    [(6, (255, 255, 255))]
    """
    return _load(source, None)


def load_photo(source: ImageSource, longest: int) -> Image.Image:
    """Like `load_image`, but shrunk so that neither side is more than `longest` pixels.

    A JPEG is shrunk as it is decoded, which saves most of the time and memory.

    >>> load_photo(Image.new("L", (400, 300)), 100).size
    (100, 75)
    """
    return _load(source, whole_number("longest", longest, 1))


def _load(source: ImageSource, longest: int | None) -> Image.Image:
    # Pillow warns of odd metadata and of large images; a player can do nothing about either.
    with warnings.catch_warnings(action="ignore"):
        if isinstance(source, np.ndarray):
            source = _from_array(source)
        if isinstance(source, Image.Image):
            _check_size(source.size, "the image")
            with _decoding("the image"):
                source.load()
            return _develop(source, _fitted(source.size, longest))
        file, name = _as_file(source)
        with file:
            return _from_file(file, name, longest)


def _as_file(source: object) -> tuple[IO[bytes], str]:
    """A file of our own to read `source` from, and what to call it in a message."""
    if isinstance(source, str | os.PathLike):
        path = _find(os.fsdecode(source))
        return path.open("rb"), repr(path.name)
    if hasattr(source, "read") and not isinstance(source, io.TextIOBase):
        # A buffer that has just been written to stands at its end.
        with suppress(AttributeError, OSError):
            source.seek(0)  # type: ignore[attr-defined]
        source = source.read()
    if isinstance(source, bytes | bytearray | memoryview):
        return io.BytesIO(bytes(source)), "the file"
    raise TypeError(
        "an image must be a path, bytes, a file opened in binary mode, a Pillow image or a "
        f"numpy array, not {shown(source)}"
    )


def _find(typed: str) -> Path:
    """The file that `typed` names, as it stands or without what pasting adds to a path."""
    tidied = typed.strip().strip("\"'“”‘’").strip()
    if not tidied:
        raise ValueError("the image's path is empty")
    if re.match(r"[a-z][a-z0-9+.-]+://|data:", tidied, re.IGNORECASE):
        raise ValueError(f"{shown(tidied)} is a URL: save the image as a file and give its path")
    for text in (typed, tidied, tidied.replace("\\ ", " ")):
        # Text that cannot be a path at all (too long, or an unknown ~user) names no file.
        with suppress(OSError, RuntimeError):
            path = Path(text).expanduser()
            if path.is_file():
                return path
            if path.exists():
                kind = "a folder" if path.is_dir() else "a device or a pipe"
                raise ValueError(f"{text!r} is {kind}, not an image file")
    where = "" if tidied.startswith("~") or Path(tidied).is_absolute() else f" in {Path.cwd()}"
    raise FileNotFoundError(f"there is no file {tidied[:300]!r}{where}")


def _from_file(file: IO[bytes], name: str, longest: int | None) -> Image.Image:
    if not file.read(1):
        raise ValueError(f"{name} is empty")
    with _decoding(name):
        image = _open(file)
    _check_size(image.size, name)
    size = _fitted(image.size, longest)
    with _decoding(name):
        image.draft(None, size)
        image.load()
    return _develop(image, size)


def _open(file: IO[bytes]) -> Image.Image:
    """Read the header alone."""
    file.seek(4)
    may_be_heif = file.read(4) == b"ftyp"
    try:
        return Image.open(file, formats=_PILLOW_FORMATS)
    except UnidentifiedImageError as unidentified:
        if not may_be_heif:
            raise
        # Used directly: registering the plugin would change Pillow for the whole notebook.
        from pillow_heif.as_plugin import HeifImageFile

        _check_heif_is_whole(file)
        file.seek(0)
        try:
            image: Image.Image = HeifImageFile(file)  # type: ignore[no-untyped-call]
        except SyntaxError:
            raise unidentified from None
        return image


def _check_heif_is_whole(file: IO[bytes]) -> None:
    """Phones store a photo as a grid of pieces, and libheif passes over any that are missing."""
    end, position = file.seek(0, os.SEEK_END), 0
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
def _decoding(name: str) -> Iterator[None]:
    """Report a decoder's failure as a ValueError that a player can act on."""
    try:
        yield
    except UnidentifiedImageError:
        raise ValueError(f"{name} is not an image ({_FORMAT_NAMES}), or is cut short") from None
    except Image.DecompressionBombError:
        raise ValueError(f"{name} is too large: the limit is {_pixel_limit():,} pixels") from None
    except (MemoryError, ImportError):
        raise
    except Exception as error:  # Decoders raise a dozen unrelated types on bad data.
        raise ValueError(f"{name} cannot be read: it is damaged or cut short") from error


def _pixel_limit() -> int:
    """Our limit, or Pillow's if the user has set that lower."""
    return min(MAX_PIXELS, 2 * (Image.MAX_IMAGE_PIXELS or MAX_PIXELS))


def _check_size(size: tuple[int, int], name: str) -> None:
    width, height = size
    if width * height == 0:
        raise ValueError(f"{name} is empty: it is {width} x {height} pixels")
    if width * height > MAX_PIXELS:
        raise ValueError(
            f"{name} is too large at {width:,} x {height:,}: the limit is {MAX_PIXELS:,} pixels"
        )


def _fitted(size: tuple[int, int], longest: int | None) -> tuple[int, int]:
    if longest is None or max(size) <= longest:
        return size
    width, height = (max(1, round(side * longest / max(size))) for side in size)
    return width, height


def _from_array(array: NDArray[Any]) -> Image.Image:
    if array.dtype.kind not in "buif":
        raise TypeError(f"an image array must hold real numbers or booleans, not {array.dtype}")
    if array.ndim not in (2, 3) or (array.ndim == 3 and not 1 <= array.shape[2] <= 4):
        raise ValueError(
            "an image array must have the shape (height, width), (height, width, 3) or "
            f"(height, width, 4), not {array.shape}"
        )
    _check_size((array.shape[1], array.shape[0]), "the array")
    channels = np.atleast_3d(np.asarray(array))
    if channels.shape[2] in (2, 4):
        levels = np.dstack([_eight_bit(channels[..., :-1]), _opacity(channels[..., -1])])
    else:
        levels = _eight_bit(channels)
    return Image.fromarray(levels[..., 0] if levels.shape[2] == 1 else levels)


def _eight_bit(values: NDArray[Any]) -> NDArray[np.uint8]:
    """`values` as levels from 0 to 255, judging by their range what stands for white."""
    if values.dtype == np.uint8:
        return values
    known = values[np.isfinite(values)] if values.dtype.kind == "f" else values
    low, high = (float(known.min()), float(known.max())) if known.size else (0.0, 0.0)
    # Filters overshoot a little, and that should not change how floats are read.
    slack = 0.25 if values.dtype.kind == "f" else 0.0
    for white, dimmest in ((1, 0), (255, 16), (65535, 16384)):
        if low >= -slack * white and dimmest <= high <= (1 + slack) * white:
            return _scaled(values, 0, white)
    # A sensor's raw counts fill a sliver of 16 bits, and would come out black.
    if low < high:
        return _scaled(values, low, high)
    return _scaled(values, 0, 255 if high <= 255 else 65535)


def _opacity(values: NDArray[Any]) -> NDArray[np.uint8]:
    """Unlike brightness, opacity is never stretched: its least value need not be clear."""
    if values.dtype == np.uint8:
        return values
    high = np.nanmax(values)
    return _scaled(values, 0, 1 if high < 2 else 255 if high < 256 else 65535)


def _scaled(values: NDArray[Any], black: float, white: float) -> NDArray[np.uint8]:
    levels = values.astype(np.result_type(values.dtype, np.float32))
    levels -= black
    levels *= 255 / (white - black)
    np.nan_to_num(levels, copy=False)
    return np.asarray(levels.clip(0, 255, out=levels).round(out=levels), dtype=np.uint8)


def _develop(decoded: Image.Image, size: tuple[int, int]) -> Image.Image:
    """A new upright sRGB image, of `size` before it is turned. `decoded` is left alone."""
    image = _opaque(decoded)
    # Shrinking comes first, so that the other steps have few pixels to work on.
    if max(size) < max(image.size):
        if (image.width > image.height) != (size[0] > size[1]):
            size = _fitted(image.size, max(size))  # Some decoders turn the image as they load it.
        image = image.resize(size, Image.Resampling.LANCZOS, reducing_gap=1.0)
    image = _in_srgb(image, decoded.info.get("icc_profile"))
    turn = _turn_to_upright(decoded)
    if turn is not None:
        image = image.transpose(turn)
    # Stale metadata would turn the image a second time, and may say where a photo was taken.
    image.info = {}
    return image


def _opaque(image: Image.Image) -> Image.Image:
    """`image` on white with 8 bits a channel, still in the colour space of its profile."""
    if image.mode.startswith(("I", "F")):
        values = np.asarray(image)
        levels = _eight_bit(values)
        if "transparency" in image.info:
            levels[values == image.info["transparency"]] = 255
        return Image.fromarray(levels)
    mode = "L" if image.mode in ("1", "L", "LA", "La") else "RGB"
    if image.has_transparency_data:
        layer = image if image.mode == mode + "A" else image.convert(mode + "A")
        backing = Image.new(mode, image.size, "white")
        backing.paste(layer, mask=layer)
        return backing
    return image if image.mode in (mode, "CMYK") else image.convert(mode)


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Always a new image."""
    if profile:
        from PIL import ImageCms

        # A broken profile, or one for another colour space, is ignored, as browsers ignore it.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            transform = ImageCms.buildTransform(io.BytesIO(profile), srgb, image.mode, "RGB")
            return transform.apply(image)
    return image.convert("RGB")


def _turn_to_upright(image: Image.Image) -> Image.Transpose | None:
    try:
        return _UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # Damaged metadata is no reason to refuse sound pixels.
        return None
