"""A large picture and its hotspots, which the browser keeps. Only their changes are sent."""

from collections.abc import Callable, Sequence
from itertools import compress, count
from operator import is_not
from typing import Any

from PIL.Image import Image

from hexwidgets.drawing.runs import TILE, LabelRun, Layer, Run, tiled
from hexwidgets.drawing.shapes import Sprite, printable_lines


class KeptPicture:
    """Remembers the list of items that the browser has: shapes, tiles of runs, and hotspots.

    `upload` sends an image if need be, and returns the name of the canvas that holds it.
    """

    def __init__(self, upload: Callable[[Image], str]) -> None:
        self._upload = upload
        self._version = 0
        self._items: list[Any] = []
        # Holding the layers keeps their images' canvases from being reused.
        self.layers: Sequence[Layer] = ()
        self.hotspots: Sequence[Any] = ()

    def forget(self) -> None:
        """Make the next changes start from nothing."""
        self._items = []

    def changes_to(self, layers: Sequence[Layer]) -> tuple[int, int, list[Any]]:
        """Go on to these layers and `hotspots`. Returns the old and new versions, and the edits."""
        old, new = self._items, [*layers, *self.hotspots]
        # What is already an item, as a `HexBoard`'s tiles are, need not be looked at.
        start, end = _shared_ends(old, new)
        middle = list(map(self._item, tiled(new[start : len(new) - end])))
        new[start : len(new) - end] = middle
        self._items, self.layers = new, layers
        base, self._version = self._version if old else 0, self._version + 1
        return base, self._version, _edits(old, start, len(old) - end, middle)

    def _item(self, layer: Any) -> Any:
        if type(layer) is not Sprite:
            return layer
        name: Any = self._upload(layer.image)
        return layer._replace(image=name)


def _edits(old: list[Any], start: int, stop: int, middle: list[Any]) -> list[Any]:
    """Describe `old` with `middle` in place of the items from `start` to `stop`.

    Each stretch of old items is given as `[start, stop]`, and each new item as its data.
    """
    numbers = dict(zip(old[start:stop], count(start)))
    edits: list[Any] = [[0, start]]
    for item in middle:
        if (number := numbers.get(item)) is None:
            edits.append(_item_data(item))
        elif type(edits[-1]) is list and edits[-1][1] == number:
            edits[-1][1] += 1
        else:
            edits.append([number, number + 1])
    return [*edits, [stop, len(old)]]


def _shared_ends(first: Sequence[Any], second: Sequence[Any]) -> tuple[int, int]:
    """How many items at the start of both lists are the very same, and how many at the end."""
    shorter = min(len(first), len(second))
    start = next(compress(count(), map(is_not, first, second)), shorter)
    end = next(compress(count(), map(is_not, reversed(first), reversed(second))), shorter)
    return start, min(end, shorter - start)


def _item_data(item: Any) -> dict[str, Any]:
    if not isinstance(item, Run):
        return {"kind": type(item).__name__, **item._asdict()}
    codes = dict(zip(dict.fromkeys(item.values), count()))
    palette = list(codes)
    if isinstance(item, LabelRun):
        palette = [(printable_lines(text), *look) for text, *look in palette]
    return {
        "kind": type(item).__name__,
        "layout": [item.layout.orientation == "flat", *item.layout.size, *item.layout.origin],
        "corner": [number - number % TILE for number in item.cells[0]],
        "places": [q % TILE * TILE + r % TILE for q, r in item.cells],
        "palette": palette,
        "codes": list(map(codes.__getitem__, item.values)),
        "style": item.style,
    }
