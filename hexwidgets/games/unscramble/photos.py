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
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError, features

from hexwidgets._common.checks import short_repr, whole_number

# Enough for a 108-megapixel phone, and short of the size at which Pillow itself gives up.
MAX_PIXELS = 120_000_000

# Bytes may come from a stranger's save file, so this lists only raster formats that are decoded
# in this process. Pillow would hand an EPS file to Ghostscript.
_PILLOW_FORMATS = ("JPEG", "PNG", "GIF", "TIFF", "BMP", "PPM", "WEBP", "AVIF")
_FORMAT_NAMES = "JPEG, PNG, HEIC, AVIF, WebP, GIF, TIFF, BMP or PNM"

ImageSource: TypeAlias = (
    str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes] | Image.Image | NDArray[Any]
)


def load_image(source: ImageSource, longest: int | None = None) -> Image.Image:
    """Load `source` as an upright RGB image: at full size, or with no side over `longest` pixels.

    `source` is a path, a file's bytes, a binary file, a Pillow image or a numpy array.
    Transparency goes on white, an animated file gives its first frame, and colours are
    converted from an embedded profile to sRGB.

    >>> load_image(np.zeros((300, 400, 4)), 100).getcolors()
    [(7500, (255, 255, 255))]
    """
    if longest is not None:
        longest = whole_number("longest", longest, 1)
    # Pillow warns of odd metadata and of large images; a player can do nothing about either.
    with warnings.catch_warnings(action="ignore"):
        if isinstance(source, np.ndarray):
            source = _from_array(source)
        if isinstance(source, Image.Image):
            _check_size(source.size, "the image")
            with _reporting_failure("the image"):
                source.load()
                return _finished(source, _fitted(source.size, longest))
        file, name = _as_file(source)
        with file:
            return _from_file(file, name, longest)


def _as_file(source: object) -> tuple[IO[bytes], str]:
    """Open a new file to read `source` from, and return it with its name for messages."""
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
        f"numpy array, not {short_repr(source)}"
    )


def _find(typed: str) -> Path:
    """Find the file that `typed` names, allowing for the quotes and escapes of a pasted path."""
    tidied = typed.strip().strip("\"'“”‘’").strip()
    if not tidied:
        raise ValueError("the image's path is empty")
    if re.match(r"[a-z][a-z0-9+.-]+://|data:", tidied, re.IGNORECASE):
        raise ValueError(
            f"{short_repr(tidied)} is a URL: save the image as a file and give its path"
        )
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
    with _reporting_failure(name):
        image = _open(file)
    _check_size(image.size, name)
    size = _fitted(image.size, longest)
    with _reporting_failure(name):
        image.draft(None, size)  # Shrinks a JPEG as it is decoded, saving time and memory.
        image.load()
        return _finished(image, size)


def _open(file: IO[bytes]) -> Image.Image:
    """Read an image file's header, and leave its pixels for later."""
    file.seek(0)
    try:
        return Image.open(file, formats=_PILLOW_FORMATS)
    except UnidentifiedImageError:
        file.seek(4)
        if file.read(4) != b"ftyp":  # How every HEIC file starts.
            raise
    # Used directly: registering the plugin would change Pillow for the whole notebook.
    from pillow_heif.as_plugin import HeifImageFile

    file.seek(0)
    image: Image.Image = HeifImageFile(file)  # type: ignore[no-untyped-call]
    return image


@contextmanager
def _reporting_failure(name: str) -> Iterator[None]:
    """Turn a decoder's error into a ValueError that names the file and gives the reason."""
    try:
        yield
    except UnidentifiedImageError:
        raise ValueError(
            f"{name} is not an image that can be read. It may be cut short, of a rare kind, or "
            f"in a format other than {_FORMAT_NAMES}"
        ) from None
    except Image.DecompressionBombError:
        raise ValueError(f"{name} is too large: the limit is {MAX_PIXELS:,} pixels") from None
    except MemoryError:
        raise
    except Exception as error:  # Decoders raise a dozen unrelated types on bad data.
        reason = str(error).strip().rstrip(".")
        raise ValueError(f"{name} cannot be read: {reason}. Try a copy saved as JPEG") from error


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


def _finished(decoded: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Make a new upright sRGB image, of `size` before it is turned. `decoded` is left alone."""
    image = _opaque(decoded)
    # Shrinking comes first, so that the other steps have few pixels to work on.
    if max(size) < max(image.size):
        if (image.width > image.height) != (size[0] > size[1]):
            size = _fitted(image.size, max(size))  # Some decoders turn the image as they load it.
        image = image.resize(size, Image.Resampling.LANCZOS, reducing_gap=1.0)
    image = _in_srgb(image, decoded.info.get("icc_profile"))
    # Stale metadata would turn the image a second time, and may say where a photo was taken.
    image.info = {}
    _turn_upright(image, decoded)
    return image


def _opaque(image: Image.Image) -> Image.Image:
    """Put `image` on white with 8 bits a channel, still in the colour space of its profile."""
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
    """Convert `image` from its color profile to sRGB. The result is always a new image."""
    if profile and features.check("littlecms2"):  # Pyodide's Pillow has no colour management.
        from PIL import ImageCms

        # A broken profile, or one for another colour space, is ignored, as browsers ignore it.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            transform = ImageCms.buildTransform(io.BytesIO(profile), srgb, image.mode, "RGB")
            return transform.apply(image)
    return image.convert("RGB")


def _turn_upright(image: Image.Image, decoded: Image.Image) -> None:
    """Turn `image` as the orientation tag of `decoded` says. Its other tags may be damaged."""
    with suppress(Exception):  # Damaged metadata is no reason to refuse sound pixels.
        orientation = decoded.getexif().get(ExifTags.Base.Orientation)
        image.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(image, in_place=True)
    image.getexif().clear()


def _eight_bit(values: NDArray[Any]) -> NDArray[np.uint8]:
    """Scale `values` to levels from 0 to 255, judging by their range what stands for white."""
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
    """Scale opacities to levels from 0 to 255. Unlike brightness, they are never stretched."""
    if values.dtype == np.uint8:
        return values
    high = np.nanmax(values)
    if high < 2:
        return _scaled(values, 0, 1)
    return _scaled(values, 0, 255 if high < 256 else 65535)


def _scaled(values: NDArray[Any], black: float, white: float) -> NDArray[np.uint8]:
    levels = values.astype(np.result_type(values.dtype, np.float32))
    levels -= black
    levels *= 255 / (white - black)
    np.nan_to_num(levels, copy=False)
    return np.asarray(levels.clip(0, 255, out=levels).round(out=levels), dtype=np.uint8)
