"""Encoding pictures as an animated GIF, in which each frame holds only what changed."""

import io
from collections.abc import Hashable, Iterable
from itertools import chain
from typing import NamedTuple

from PIL import GifImagePlugin, Image, ImageChops

from hexwidgets._common.checks import whole_number
from hexwidgets._common.files import Kind
from hexwidgets.drawing.camera import Rect
from hexwidgets.drawing.colors import PAPER
from hexwidgets.drawing.picture import Picture
from hexwidgets.drawing.pillow import Box, paint_image, pixel_box
from hexwidgets.drawing.shapes import Shape, Sprite

GIF = Kind("a GIF", lambda data: data.startswith((b"GIF87a", b"GIF89a")), ".gif")

MOST_FRAMES = 900  # Keeps a file small enough to send.
_TALLEST = 2  # The height is at most this many times the width.
_LONG_FRAME = 200  # Milliseconds. A frame that stays so long is written whole, in one palette.
_UNCHANGED = 255  # The transparent colour, through which the frame before shows.
_KEEP_FRAME = 1  # GIF's disposal method that leaves a frame under the next.
_TRAILER = b";"


class GifFrame(NamedTuple):
    """One frame of a GIF: a picture, the part of it to show, and for how long."""

    picture: Picture
    window: Rect
    milliseconds: int


def looping_gif(frames: Iterable[GifFrame], width: int) -> bytes:
    """The bytes of a GIF in the proportions of its first frame.

    Pillow's `save` would hold every frame in memory, so each is encoded here as it comes.
    """
    width = whole_number("width", width, 16, 1600)
    frames = iter(frames)
    first = next(frames)
    size = width, max(round(width * min(first.window.height / first.window.width, _TALLEST)), 1)
    painter, file = _IncrementalPainter(size), io.BytesIO()
    for frame in chain([first], frames):
        before = painter.image.copy()
        part = painter.show(frame.picture, frame.window) or (0, 0, 1, 1)
        if frame.milliseconds >= _LONG_FRAME or part == (0, 0, *size):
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
    """Reduce an image to 255 colours.

    The corner keeps its exact colour, or a white background would be a grey box on a slide.
    """
    reduced = image.quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    palette = reduced.getpalette() or []
    corner = (0, 0, 1, 1)
    start = 3 * reduced.crop(corner).tobytes()[0]
    palette[start : start + 3] = image.crop(corner).tobytes()
    reduced.putpalette(palette + [0] * (3 * 256 - len(palette)))
    return reduced


def _changes(before: Image.Image, after: Image.Image) -> Image.Image:
    """Return `after` with a palette, and transparent wherever it equals `before`.

    An opaque patch would show as a rectangle, since its palette differs from the last frame's.
    """
    patch = _with_palette(after)
    red, green, blue = ImageChops.difference(before, after).split()
    change = ImageChops.lighter(red, ImageChops.lighter(green, blue))
    patch.paste(_UNCHANGED, mask=change.point(lambda level: 255 if level == 0 else 0))
    patch.info["transparency"] = _UNCHANGED
    return patch


class _PaintedShape(NamedTuple):
    """A shape that is on the image, with the pixels that it covers."""

    key: Hashable
    shape: Shape  # Also keeps a sprite's image alive, so that no other takes its id.
    box: Box | None


class _IncrementalPainter:
    """Paints one picture after another on `image`, each only where it differs from the last."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.image = Image.new("RGB", size)
        self._window_and_background: tuple[Rect, str] | None = None
        self._painted: list[_PaintedShape] = []

    def show(self, picture: Picture, window: Rect) -> Box | None:
        """Bring `image` up to date. Returns the part that may have changed, if any."""
        size = self.image.size
        background = picture.background or PAPER
        same_view = self._window_and_background == (window, background)
        before = self._painted if same_view else []
        known = {painted.key: painted for painted in before}
        camera = window.fit(*size)
        after = []
        for shape in picture.shapes:
            key = _key(shape)
            after.append(
                known.get(key) or _PaintedShape(key, shape, pixel_box(shape, camera, size))
            )
        self._window_and_background, self._painted = (window, background), after

        part = _box_around(_differences(before, after)) if same_view else (0, 0, *size)
        if part:
            shapes = [shape for _, shape, box in after if box and _overlap(box, part)]
            self.image.paste(paint_image(shapes, window, size, background, part), part)
        return part


def _key(shape: Shape) -> Hashable:
    """A hashable key for a shape. An image counts by its identity, as comparing pixels is slow."""
    return (id(shape.image), *shape[1:]) if isinstance(shape, Sprite) else shape


def _differences(before: list[_PaintedShape], after: list[_PaintedShape]) -> list[_PaintedShape]:
    """The shapes that were added, removed or reordered."""
    places = {painted.key: place for place, painted in enumerate(before)}
    came, kept, last = [], set(), -1
    for painted in after:
        place = places.get(painted.key, -1)
        if place > last:
            kept.add(place)
            last = place
        else:
            came.append(painted)
    return came + [painted for place, painted in enumerate(before) if place not in kept]


def _box_around(shapes: list[_PaintedShape]) -> Box | None:
    boxes = [painted.box for painted in shapes if painted.box]
    if not boxes:
        return None
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _overlap(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
