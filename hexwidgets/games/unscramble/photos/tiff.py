"""The kinds of TIFF that Pillow refuses or misreads."""

from typing import IO

import numpy as np
from PIL import Image, ImageChops, features
from PIL.TiffImagePlugin import (
    BITSPERSAMPLE,
    COMPRESSION,
    COMPRESSION_INFO,
    PHOTOMETRIC_INTERPRETATION,
    PLANAR_CONFIGURATION,
    PREFIXES,
    SAMPLEFORMAT,
    SAMPLESPERPIXEL,
    TiffImageFile,
)

from hexwidgets.games.unscramble.photos.levels import eight_bit

SIGNATURES = tuple(PREFIXES)

# Values of the photometric interpretation, the planar configuration and the compression.
_MIN_IS_WHITE, _MIN_IS_BLACK, _RGB, _CIE_LAB, _ICC_LAB = 0, 1, 2, 8, 9
_SEPARATE_PLANES = 2
_NONE, _LZW = 1, 5
# libtiff puts bytes in this machine's order, which Pillow allows for only in unsigned numbers.
_NATIVE_ORDER = {"F;32BF": "F;32NF", "I;32BS": "I;32NS", "I;16BS": "I;16NS"}
_NUMBERS = {1: "whole numbers", 2: "signed numbers", 3: "floating point"}
_ADVICE = "Save it as a PNG or a JPEG"


def open_tiff(file: IO[bytes]) -> Image.Image:
    """The samples as they are stored. `as_meant` makes colours of them."""
    file.seek(0)
    return _StoredSamples(file)


def as_meant(image: Image.Image) -> Image.Image:
    """`image`, or a corrected copy if it is a TIFF whose samples are not what its mode says."""
    meaning = getattr(image, "tag_v2", {}).get(PHOTOMETRIC_INTERPRETATION)
    if meaning == _MIN_IS_WHITE and image.mode.startswith(("I", "F")):
        return ImageChops.invert(Image.fromarray(eight_bit(np.asarray(image))))
    if meaning in (_CIE_LAB, _ICC_LAB) and image.mode in ("RGB", "RGBA"):
        if not features.check("littlecms2"):
            raise ValueError(f"Lab colour needs a Pillow with colour management. {_ADVICE}")
        lightness, a, b, *alpha = image.split()
        if meaning == _CIE_LAB:  # Here a and b are signed, and Pillow wants 128 for zero.
            a, b = (band.point(lambda level: level ^ 128) for band in (a, b))
        colors = Image.merge("LAB", (lightness, a, b)).convert("RGB")
        return Image.merge(image.mode, (*colors.split(), *alpha))
    return image


class _StoredSamples(TiffImageFile):
    """Pillow chooses a decoder by the tags, so for that moment they name a kind that it knows."""

    def _setup(self) -> None:
        tags, disguise = self.tag_v2, {}
        meaning = tags.get(PHOTOMETRIC_INTERPRETATION)
        bits = tags.get(BITSPERSAMPLE, (1,))[0]
        compression = tags.get(COMPRESSION, _NONE)
        if compression not in COMPRESSION_INFO:
            raise NotImplementedError(
                f"it is a TIFF with a rare compression, number {compression}. {_ADVICE}"
            )
        if meaning == _MIN_IS_WHITE and bits > 8:
            disguise[PHOTOMETRIC_INTERPRETATION] = _MIN_IS_BLACK
        if meaning in (_CIE_LAB, _ICC_LAB):
            disguise[PHOTOMETRIC_INTERPRETATION] = _RGB
        if tags.get(PLANAR_CONFIGURATION) == _SEPARATE_PLANES and bits > 8 and compression == _NONE:
            # Pillow would take the planes for 8-bit. It leaves compressed files to libtiff,
            # which reads the true tags for itself.
            disguise[COMPRESSION] = _LZW
        true_tags = {tag: tags.get(tag, _NONE) for tag in disguise}
        tags.update(disguise)
        try:
            super()._setup()
        except SyntaxError as error:
            if "pixel mode" not in str(error):
                raise
            channels = tags.get(SAMPLESPERPIXEL, 1)
            numbers = tags.get(SAMPLEFORMAT, (1,))[0]
            raise NotImplementedError(
                f"it is a TIFF of a rare kind: {bits}-bit {_NUMBERS.get(numbers, 'samples')}, "
                f"{channels} to a pixel, in colour model {meaning}. {_ADVICE}"
            ) from None
        finally:
            tags.update(true_tags)
        if self.use_load_libtiff and isinstance(arguments := self.tile[0].args, tuple):
            packing = _NATIVE_ORDER.get(arguments[0], arguments[0])
            self.tile = [self.tile[0]._replace(args=(packing, *arguments[1:]))]
