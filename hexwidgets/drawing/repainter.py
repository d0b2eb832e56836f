"""Painting one picture after another with Pillow, each only where it differs from the last."""

from collections.abc import Hashable
from typing import NamedTuple

from PIL import Image

from hexwidgets.drawing.camera import Rect
from hexwidgets.drawing.colors import PAPER
from hexwidgets.drawing.picture import Picture
from hexwidgets.drawing.pillow import Box, paint_image, pixel_box, reach
from hexwidgets.drawing.shapes import Shape, Sprite


class _Painted(NamedTuple):
    key: Hashable
    shape: Shape  # Also keeps a sprite's image alive, so that no other takes its id.
    box: Box | None


class Repainter:
    """`image` shows the last picture given."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.image = Image.new("RGB", size)
        self._setting: tuple[Rect, str] | None = None
        self._painted: list[_Painted] = []

    def show(self, picture: Picture, window: Rect) -> Box | None:
        """Bring `image` up to date. Returns the part that may have changed, if any."""
        size = self.image.size
        background = picture.background or PAPER
        same_setting = self._setting == (window, background)
        before = self._painted if same_setting else []
        known = {painted.key: painted for painted in before}
        camera = window.fit(*size)
        after = []
        for shape in picture.shapes:
            key = _key(shape)
            after.append(
                known.get(key) or _Painted(key, shape, pixel_box(reach(shape), camera, size))
            )
        self._setting, self._painted = (window, background), after

        part = _around(_differences(before, after)) if same_setting else (0, 0, *size)
        if part:
            shapes = [shape for _, shape, box in after if box and _overlap(box, part)]
            self.image.paste(paint_image(shapes, window, size, background, part), part)
        return part


def _key(shape: Shape) -> Hashable:
    """Images cannot be hashed, and are slow to compare."""
    return (id(shape.image), *shape[1:]) if isinstance(shape, Sprite) else shape


def _differences(before: list[_Painted], after: list[_Painted]) -> list[_Painted]:
    """Shapes that came, went or changed their order. All the others are the same in both."""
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


def _around(shapes: list[_Painted]) -> Box | None:
    boxes = [painted.box for painted in shapes if painted.box]
    if not boxes:
        return None
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _overlap(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
