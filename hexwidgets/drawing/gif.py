"""Pictures as an animated GIF."""

import io
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from PIL import GifImagePlugin, Image, ImageChops

from hexwidgets._common.checks import whole_number
from hexwidgets._common.files import Kind
from hexwidgets.drawing.camera import Rect
from hexwidgets.drawing.picture import Picture
from hexwidgets.drawing.repainter import Repainter

GIF = Kind("a GIF", lambda data: data.startswith((b"GIF87a", b"GIF89a")), ".gif")

MOST_FRAMES = 900  # Keeps a file small enough to send.
_TALLEST = 2  # Times the width
_LOOKED_AT = 200  # Milliseconds. A frame that stays so long is written whole, in one palette.
_UNCHANGED = 255  # The transparent colour, through which the frame before shows.
_KEEP_FRAME = 1  # A disposal method
_TRAILER = b";"


class Frame(NamedTuple):
    """The part of a picture to show, and for how long."""

    picture: Picture
    window: Rect
    milliseconds: int


def looping_gif(frames: Iterable[Frame], width: int) -> bytes:
    """The bytes of a GIF in the proportions of its first frame.

    Pillow's `save` would hold every frame in memory, so each is encoded here as it comes.
    """
    width = whole_number("width", width, 16, 1600)
    frames = iter(frames)
    first = next(frames)
    size = width, max(round(width * min(first.window.height / first.window.width, _TALLEST)), 1)
    painter, file = Repainter(size), io.BytesIO()
    for frame in chain([first], frames):
        before = painter.image.copy()
        part = painter.show(frame.picture, frame.window) or (0, 0, 1, 1)
        if frame.milliseconds >= _LOOKED_AT or part == (0, 0, *size):
            patch, offset = _with_palette(painter.image), (0, 0)
        else:
            patch = _changes(before.crop(part), painter.image.crop(part))
            offset = part[:2]
        if not file.tell():
            header, _ = GifImagePlugin.getheader(patch, info={"loop": 0})
            file.writelines(header)
        file.writelines(
            GifImagePlugin.getdata(
                patch,
                offset,
                duration=frame.milliseconds,
                disposal=_KEEP_FRAME,
                transparency=patch.info.get("transparency"),
                include_color_table=True,
            )
        )
    file.write(_TRAILER)
    return file.getvalue()


def _with_palette(image: Image.Image) -> Image.Image:
    """The corner keeps its exact colour, or a white ground would be a grey box on a slide."""
    reduced = image.quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    palette = reduced.getpalette() or []
    corner = (0, 0, 1, 1)
    start = 3 * reduced.crop(corner).tobytes()[0]
    palette[start : start + 3] = image.crop(corner).tobytes()
    reduced.putpalette(palette + [0] * (3 * 256 - len(palette)))
    return reduced


def _changes(before: Image.Image, after: Image.Image) -> Image.Image:
    """`after`, transparent where it is as before. Or a patch's edge would show by its palette."""
    patch = _with_palette(after)
    red, green, blue = ImageChops.difference(before, after).split()
    change = ImageChops.lighter(red, ImageChops.lighter(green, blue))
    patch.paste(_UNCHANGED, mask=change.point(lambda level: 255 if level == 0 else 0))
    patch.info["transparency"] = _UNCHANGED
    return patch
