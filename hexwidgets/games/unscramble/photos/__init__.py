"""Turn whatever a player offers as a photo into an upright sRGB image."""

import io
import os
import re
import warnings
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps, features

from hexwidgets._common.checks import short_repr, whole_number
from hexwidgets.games.unscramble.photos import tiff
from hexwidgets.games.unscramble.photos.decoding import check_size, decoding, open_image
from hexwidgets.games.unscramble.photos.levels import eight_bit, opacity

ImageSource: TypeAlias = (
    str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes] | Image.Image | NDArray[Any]
)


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
            check_size(source.size, "the image")
            with decoding("the image"):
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
        f"numpy array, not {short_repr(source)}"
    )


def _find(typed: str) -> Path:
    """The file that `typed` names, as it stands or without what pasting adds to a path."""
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
    with decoding(name):
        image = open_image(file)
    check_size(image.size, name)
    size = _fitted(image.size, longest)
    with decoding(name):
        image.draft(None, size)
        image.load()
    return _develop(image, size)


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
    check_size((array.shape[1], array.shape[0]), "the array")
    channels = np.atleast_3d(np.asarray(array))
    if channels.shape[2] in (2, 4):
        levels = np.dstack([eight_bit(channels[..., :-1]), opacity(channels[..., -1])])
    else:
        levels = eight_bit(channels)
    return Image.fromarray(levels[..., 0] if levels.shape[2] == 1 else levels)


def _develop(decoded: Image.Image, size: tuple[int, int]) -> Image.Image:
    """A new upright sRGB image, of `size` before it is turned. `decoded` is left alone."""
    image = _opaque(tiff.as_meant(decoded))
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
    """`image` on white with 8 bits a channel, still in the colour space of its profile."""
    if image.mode.startswith(("I", "F")):
        values = np.asarray(image)
        levels = eight_bit(values)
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
    if profile and features.check("littlecms2"):  # Pyodide's Pillow has no colour management.
        from PIL import ImageCms

        # A broken profile, or one for another colour space, is ignored, as browsers ignore it.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            transform = ImageCms.buildTransform(io.BytesIO(profile), srgb, image.mode, "RGB")
            return transform.apply(image)
    return image.convert("RGB")


def _turn_upright(image: Image.Image, decoded: Image.Image) -> None:
    """`image` is lent the orientation alone, as Pillow would fail on other, damaged tags."""
    with suppress(Exception):  # Damaged metadata is no reason to refuse sound pixels.
        orientation = decoded.getexif().get(ExifTags.Base.Orientation)
        image.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(image, in_place=True)
    image.getexif().clear()
