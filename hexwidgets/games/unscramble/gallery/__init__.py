"""The built-in pictures, painted afresh for each size so that none is ever stretched."""

from PIL import Image

from hexwidgets._common.checks import one_of, whole_number

from . import balloons, harbor, koi, window
from .sheet import Sheet

__all__ = ["NAMES", "paint"]

_PAINTERS = {
    "balloons": balloons.paint,
    "koi": koi.paint,
    "harbor": harbor.paint,
    "window": window.paint,
}

NAMES: tuple[str, ...] = tuple(_PAINTERS)


def paint(name: str, size: tuple[int, int]) -> Image.Image:
    """Paint the picture `name` as an RGB image of `size` pixels, the same every time.

    >>> paint("koi", (60, 40)).size
    (60, 40)
    """
    painter = _PAINTERS[one_of("picture", name, NAMES)]
    width, height = (whole_number("a picture's side", side, 1) for side in size)
    # The scenes are composed for proportions from 1:2 to 2:1. A thinner strip is cut from one.
    whole = max(width, height // 2), max(height, width // 2)
    sheet = Sheet(whole)
    painter(sheet)
    left, top = (whole[0] - width) // 2, (whole[1] - height) // 2
    return sheet.finished().crop((left, top, left + width, top + height))
