"""Pictures as an animated GIF."""

import io
from collections.abc import Iterable
from typing import NamedTuple

from PIL import Image

from hexwidgets._checks import whole_number
from hexwidgets.drawing.camera import Rect
from hexwidgets.drawing.colors import PAPER
from hexwidgets.drawing.picture import Picture
from hexwidgets.drawing.pillow import paint_image

# Pillow holds every frame in memory.
MOST_FRAMES = 900
_TALLEST = 2  # Times the width


class Frame(NamedTuple):
    """The part of a picture to show, and for how long."""

    picture: Picture
    window: Rect
    milliseconds: int


def looping_gif(frames: Iterable[Frame], width: int) -> bytes:
    """The bytes of a GIF in the proportions of its first frame. Each is painted as it comes."""
    width = whole_number("width", width, 16, 1600)
    frames = iter(frames)
    first = next(frames)
    size = width, max(round(width * min(first.window.height / first.window.width, _TALLEST)), 1)

    def paint(frame: Frame) -> Image.Image:
        ground = frame.picture.background or PAPER
        image = _with_palette(paint_image(frame.picture.shapes, frame.window, size, ground))
        image.info["duration"] = frame.milliseconds
        return image

    file = io.BytesIO()
    paint(first).save(file, "GIF", save_all=True, append_images=map(paint, frames), loop=0)
    return file.getvalue()


def _with_palette(image: Image.Image) -> Image.Image:
    """The corner keeps its exact colour, or a white ground would be a grey box on a slide."""
    reduced = image.quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    palette, corner = reduced.getpalette() or [], (0, 0, 1, 1)
    start = 3 * reduced.crop(corner).tobytes()[0]
    palette[start : start + 3] = image.crop(corner).tobytes()
    reduced.putpalette(palette)
    return reduced
