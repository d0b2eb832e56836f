"""`Picture`: cells, labels and arrows on a hex layout, ready to show or save."""

import math
import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Self

from PIL.Image import Image

from hexwidgets._checks import real_number, shown, whole_number
from hexwidgets.drawing.camera import Rect
from hexwidgets.drawing.colors import ACCENT, CELL, INK, PAPER, RULE, Color, along, css, ink_on
from hexwidgets.drawing.pillow import paint_image
from hexwidgets.drawing.shapes import LETTER_WIDTH, Shape
from hexwidgets.drawing.sketch import Sketch
from hexwidgets.drawing.svg import svg_document
from hexwidgets.drawing.text_board import text_board
from hexwidgets.grid import Corner, Edge, Hex, Layout, as_hex

Cell = tuple[int, int]
# One value for every cell, or a function or mapping that gives each its own.
PerCell = Any

MAX_PIXELS_WIDE = 4096
_CELL_PIXELS, _LARGEST = 30, 640
# Light to dark, so that the order survives grey print and colour blindness.
_HEAT = ("#fff6c9", "#a8dbb0", "#3fb0c0", "#2a68b0", "#1c2566")


class Picture(Sketch):
    """A drawing on a hex grid. Each method adds in place and returns the picture.

    `window` is the part that is shown; by default, everything.

    >>> from hexwidgets import hexagon
    >>> Picture("pointy").cells(hexagon(1)).cells([(1, 0)], fill="gold")
      .   .
    .   .   #
      .   .
    """

    def __init__(
        self,
        layout: Layout | str = "flat",
        *,
        background: Color | None = None,
        window: Rect | None = None,
    ) -> None:
        self.layout = layout if isinstance(layout, Layout) else Layout(layout, size=1)
        self.background = None if background is None else css(background)
        self.window = window
        super().__init__(unit=min(map(abs, self.layout.size)))
        self._fills: dict[Hex, str | None] = {}
        self._labels: dict[Hex, str] = {}

    def cells(
        self,
        cells: Iterable[Cell],
        fill: PerCell = CELL,
        stroke: Color | None = RULE,
        *,
        label: PerCell = None,
        width: float | None = None,
        opacity: float = 1.0,
    ) -> Self:
        """Add hexagons. `fill` and `label` may be functions of the cell, or mappings.

        Labels stay on top of whatever is added later.
        """
        for cell in _in_order(cells, as_hex):
            color, text = _value_for(cell, fill), _value_for(cell, label)
            self.polygon(self.layout.polygon(cell), color, stroke, width=width, opacity=opacity)
            self._fills[cell] = self._fills.get(cell) if color is None else css(color, opacity)
            if text is not None:
                self._labels[cell] = str(text)
        return self

    def heatmap(self, values: Mapping[Any, float], *, label: bool = True) -> Self:
        """Add a cell for each entry, from pale for the lowest value to dark for the highest."""
        numbers = {as_hex(c): real_number(f"the value at {c}", v) for c, v in values.items()}
        low, high = min(numbers.values(), default=0), max(numbers.values(), default=0)
        return self.cells(
            sorted(numbers),
            fill=lambda cell: along(_HEAT, (numbers[cell] - low) / (high - low or 1)),
            label=(lambda cell: f"{numbers[cell]:.4g}") if label else None,
        )

    def path(self, cells: Iterable[Cell], color: Color = ACCENT, *, arrow: bool = True) -> Self:
        """Add a line through the centres of the cells."""
        if cells is None:
            raise TypeError("path needs cells, not None; find_path gives None when there is no way")
        points = [self.layout.to_pixel(cell) for cell in cells]
        if points:
            self.circle(points[0], self._unit * 0.16, color)
        return self.line(points, color, width=self._unit * 0.13, arrow=arrow)

    def arrow(self, start: Cell, end: Cell, color: Color = ACCENT) -> Self:
        """Add an arrow between two cells that stops short of their labels."""
        (x0, y0), (x1, y1) = self.layout.to_pixel(start), self.layout.to_pixel(end)
        gap = min(0.3, self._unit * 0.42 / (math.hypot(x1 - x0, y1 - y0) or 1))
        points = [(x0 + (x1 - x0) * share, y0 + (y1 - y0) * share) for share in (gap, 1 - gap)]
        return self.line(points, color, width=self._unit * 0.1, arrow=True)

    def corners(self, corners: Iterable[Corner], color: Color = ACCENT) -> Self:
        """Add a dot on each corner."""
        for corner in _in_order(corners, _instance_of(Corner)):
            self.circle(self.layout.to_pixel(corner), self._unit * 0.17, color, PAPER)
        return self

    def edges(self, edges: Iterable[Edge], color: Color = ACCENT) -> Self:
        """Add a thick line along each edge."""
        for edge in _in_order(edges, _instance_of(Edge)):
            self.line(map(self.layout.to_pixel, edge.corners), color, width=self._unit * 0.16)
        return self

    def axes(self, length: int | None = None) -> Self:
        """Add arrows from the origin, one in which only q grows and one in which only r does."""
        if length is None:
            on_axes = (cell for cell in self._fills if cell.q == 0 or cell.r == 0)
            length = max((max(cell) for cell in on_axes), default=1)
        reach = max(whole_number("length", length), 1)
        x0, y0 = self.layout.to_pixel((0, 0))
        for name, step, color in ("+q", (1, 0), "#0b8a5c"), ("+r", (0, 1), "#b5308f"):
            x, y = self.layout.to_pixel(step)
            tip, tag = (
                (x0 + (x - x0) * k, y0 + (y - y0) * k) for k in (reach + 0.95, reach + 1.25)
            )
            self.line([(x0, y0), tip], color, width=self._unit * 0.09, arrow=True, opacity=0.6)
            self.text(tag, name, color, size=self._unit * 0.6, bold=True)
        return self

    def add(self, other: "Picture") -> Self:
        """Add everything in another picture."""
        self._shapes += other.shapes
        return self

    @property
    def shapes(self) -> list[Shape]:
        """Everything to paint, in order."""
        labels = Sketch()
        for cell, text in self._labels.items():
            lines = text.splitlines() or [""]
            letters = max(*map(len, lines), 1)
            size = self._unit * min(0.56, 1.5 / (letters * LETTER_WIDTH), 1.25 / len(lines))
            labels.text(self.layout.to_pixel(cell), text, self._ink(cell), size=size)
        return self._shapes + labels._shapes

    @property
    def drawn_cells(self) -> tuple[Hex, ...]:
        """Every cell that was added with `cells`."""
        return tuple(self._fills)

    @property
    def bounds(self) -> Rect:
        """The window or, if there is none, a rectangle around everything with a margin."""
        if self.window is not None:
            if not 0 < self.window.width * self.window.height < math.inf:
                raise ValueError(f"a picture's window must have an area, not {self.window}")
            return self.window
        corners = [corner for shape in self.shapes for corner in shape.bounds.corners[::2]]
        return Rect.around(corners or [(0, 0)]).padded(self._unit * 0.3)

    def to_svg(self, width: int | None = None) -> str:
        """The picture as an SVG document, `width` pixels wide or at a comfortable size."""
        return svg_document(self.shapes, self.bounds, self._pixels(width), self.background)

    def to_image(self, width: int | None = None) -> Image:
        """The picture as an RGB Pillow image; on white, unless it has a background."""
        size = self._pixels(width, density=2)
        return paint_image(self.shapes, self.bounds, size, self.background or PAPER)

    def save(self, path: str | os.PathLike[str], width: int | None = None) -> None:
        """Write a `.svg` or `.png` file."""
        file = Path(path).expanduser()
        if file.suffix.lower() == ".svg":
            file.write_text(self.to_svg(width), encoding="utf-8")
        elif file.suffix.lower() == ".png":
            self.to_image(width).save(file, "PNG")
        else:
            raise ValueError(f"a picture is saved as .svg or .png, not as {file.name!r}")

    def _repr_svg_(self) -> str:
        # Dark ink needs paper under it in a dark theme.
        return svg_document(self.shapes, self.bounds, self._pixels(None), self.background or PAPER)

    def __repr__(self) -> str:
        fills = {fill for fill in self._fills.values() if fill and fill != CELL}
        signs = dict(zip(sorted(fills), "#ox*+%@&", strict=False))
        marks = {
            cell: " ".join(self._labels.get(cell, "").split()) or signs.get(fill or CELL, ".")
            for cell, fill in self._fills.items()
        }
        return text_board(marks, self.layout.orientation) or f"<Picture: {len(self.shapes)} shapes>"

    def _ink(self, cell: Hex) -> str:
        ground = self._fills[cell] or self.background
        return ink_on(ground) if ground else INK

    def _pixels(self, width: int | None, density: int = 1) -> tuple[int, int]:
        bounds = self.bounds
        longest = max(bounds.width, bounds.height)
        if width is None:
            scale = density * min(_CELL_PIXELS / self._unit, _LARGEST / longest)
        else:
            scale = whole_number("width", width, 1, MAX_PIXELS_WIDE) / bounds.width
            scale = min(scale, MAX_PIXELS_WIDE / longest)
        return max(round(bounds.width * scale), 1), max(round(bounds.height * scale), 1)


def _in_order(items: Iterable[Any], check: Callable[[Any], Any]) -> list[Any]:
    """The items, checked; a set is sorted so that the same picture gives the same SVG."""
    if isinstance(items, tuple) and len(items) == 2 and all(isinstance(i, int) for i in items):
        raise TypeError(f"expected several cells, not the one cell {items}; write [{items!r}]")
    checked = [check(item) for item in items]
    return sorted(checked, key=repr) if isinstance(items, set | frozenset) else checked


def _instance_of(kind: type) -> Callable[[Any], Any]:
    def check(item: Any) -> Any:
        if not isinstance(item, kind):
            raise TypeError(f"expected a {kind.__name__}, not {shown(item)}")
        return item

    return check


def _value_for(cell: Hex, source: PerCell) -> Any:
    if isinstance(source, Mapping):
        return source.get(cell)
    return source(cell) if callable(source) else source
