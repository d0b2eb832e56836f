"""`Picture`: cells, labels and arrows on a hex layout, ready to show or save."""

import copy
import io
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, cycle, pairwise
from statistics import mode
from typing import Any, Self

from PIL.Image import Image

from hexwidgets._common import strict
from hexwidgets._common.checks import check_kind, real_number, short_repr, whole_number
from hexwidgets._common.files import (
    FilePath,
    Kind,
    as_path,
    check_writable,
    starts_like,
    write_atomically,
)
from hexwidgets.drawing.camera import Camera, Point, Rect
from hexwidgets.drawing.colors import (
    ACCENT,
    CELL,
    INK,
    PAPER,
    RULE,
    Color,
    channels,
    color_name,
    css,
    ink_on,
    mix,
)
from hexwidgets.drawing.description import describe_shapes, point_text
from hexwidgets.drawing.heatmap import (
    DEFAULT_COLORS,
    ColorMap,
    ColorScale,
    legend_names,
    short_number,
    split_blanks,
)
from hexwidgets.drawing.pillow import paint_image
from hexwidgets.drawing.runs import (
    CellRun,
    LabelRun,
    Layer,
    Run,
    bounds_of_layers,
    expanded,
    outlines,
)
from hexwidgets.drawing.shapes import (
    LARGEST_NUMBER,
    LETTER_WIDTH,
    Circle,
    Path,
    Shape,
    Sprite,
    Text,
    checked_point,
    moved,
    text_lines,
)
from hexwidgets.drawing.svg import svg_document
from hexwidgets.grid import Corner, Edge, FractionalHex, Hex, Layout, as_hex

SVG = Kind("an SVG picture", starts_like(r"(?><!--.*?-->|<[?!][^>]*>|\s)*+<svg\b"), ".svg")
PNG = Kind("a PNG picture", lambda data: data.startswith(b"\x89PNG"), ".png")

Cell = tuple[int, int]
# One value for every cell, or a function or mapping that gives each its own.
PerCell = Any

MAX_PIXELS_WIDE = 4096
# Mid tones, so that they show on a light ground and on a dark one.
Q_COLOR, R_COLOR, S_COLOR = "#12996b", "#cf4aa8", "#3585dc"
# The default scale, in pixels: a cell's radius, the smallest label, and the longest side allowed.
_CELL_PIXELS, _LABEL_PIXELS, _LONGEST_SIDE = 30, 14, 640

_MOST_TEXT_ROWS = 200


class Picture:
    """A drawing on a hex grid. Each method adds in place and returns the picture.

    `window` is the part that is shown; by default, everything. Every number is checked as it is
    added, because one NaN or negative radius would stop a browser's canvas for good.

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
        self._unit = min(map(abs, self.layout.size))  # Scales the default widths and text sizes.
        self._drawable = -1  # Cells up to this far out are known to have corners that can be drawn.
        self._layers: list[Layer] = []
        # Cells that come one at a time in one style wait here, to become a single run.
        self._waiting: dict[Hex, str | None] = {}
        self._waiting_style: tuple[str | None, float] = None, 0
        self._fills: dict[Hex, str | None] = {}
        self._labels: dict[Hex, tuple[str, float]] = {}
        self.alts: list[tuple[Point, str]] = []  # Words for a screen reader, and their places.

    def cells(
        self,
        cells: Iterable[Cell],
        fill: PerCell = CELL,
        stroke: Color | None = RULE,
        *,
        label: PerCell = None,
        label_size: PerCell = None,
        alt: PerCell = None,
        width: float | None = None,
        opacity: float = 1.0,
    ) -> Self:
        """Add hexagons. `fill`, `label` and `alt` may be functions of the cell, or mappings.

        Labels stay on top of whatever is added later. Those of one call share the largest size that
        fits, unless `label_size` gives it as a share of a cell's. `alt` is not drawn: it tells a
        screen reader what is on the cell, such as "wall".
        """
        # All that can fail comes first, so that a refused call leaves the picture as it was.
        _, stroke, width = self._style(None, stroke, width, opacity)
        places = tuple(checked_list(cells, as_hex))
        if (farthest := max(map(abs, chain.from_iterable(places)), default=0)) > self._drawable:
            outlines(self.layout)(Hex(farthest, farthest))  # This raises if it is too far out.
            self._drawable = farthest
        if find := _finder(fill):
            fills = tuple([None if c is None else css(c, opacity) for c in map(find, places)])
        else:
            fills = (None if fill is None else css(fill, opacity),) * len(places)
        labels = {} if label is None else self._sized_labels(places, label, label_size)
        if alt is not None:
            texts = values_for(places, alt).items()
            self.alts += [(self.layout.to_pixel(cell), str(text)) for cell, text in texts if text]
        if len(places) == 1:
            if (stroke, width) != self._waiting_style or places[0] in self._waiting:
                self._end_run()
            self._waiting[places[0]], self._waiting_style = fills[0], (stroke, width)
        elif places:
            self.add_layers([CellRun(self.layout, places, fills, (stroke, width))])
        shown = self._fills
        for cell, color in zip(places, fills, strict=True):
            shown[cell] = _blended(shown[cell], color) if cell in shown else color
        self._labels |= labels
        return self

    def heatmap(
        self,
        values: Mapping[Any, float | None],
        *,
        cmap: ColorMap = DEFAULT_COLORS,
        vmin: float | None = None,
        vmax: float | None = None,
        label: bool = True,
        stroke: Color | None = RULE,
        colorbar: bool | str = False,
        legend: bool | Mapping[float, object] = False,
    ) -> Self:
        """Add a cell for each entry, colored by its number. NaN and None are left blank.

        `cmap` is a Matplotlib color map or its name, or a list of colors, from `vmin` to `vmax`.
        `colorbar` may be the bar's title, and `legend` may give names to numbers.
        """
        numbers, blanks = split_blanks(values)
        scale = ColorScale(cmap, numbers.values(), vmin, vmax)
        names = legend_names(legend, numbers.values())
        labels = {cell: short_number(number) for cell, number in numbers.items() if label}
        self.cells(sorted(numbers), lambda cell: scale.color(numbers[cell]), stroke, label=labels)
        self.cells(blanks, None, None)  # Unseen, but the map keeps its extent.
        if colorbar:
            scale.add_bar(self, colorbar if isinstance(colorbar, str) else "")
        if names:
            scale.add_legend(self, names)
        return self

    def path(self, cells: Iterable[Cell], color: Color = ACCENT, *, arrow: bool = True) -> Self:
        """Add a line through the centres of the cells. It leaves a gap for each label."""
        if cells is None:
            raise TypeError("path needs cells, not None; find_path gives None when there is no way")
        if isinstance(cells, set | frozenset):
            raise TypeError("path needs cells in order, such as a list; a set has no order")
        places = checked_list(cells, as_hex)
        if len(places) == 1 or (places and places[0] not in self._labels):
            self.circle(self.layout.to_pixel(places[0]), self._unit * 0.16, color)
        return self._line_through(places, color, 0.13, arrow)

    def arrow(self, start: Cell, end: Cell, color: Color = ACCENT) -> Self:
        """Add an arrow between two cells that stops short of their labels."""
        tail, tip = self.layout.to_pixel(start), self.layout.to_pixel(end)
        points = [self._outside_label(tail, tip), self._outside_label(tip, tail)]
        return self.line(points, color, width=self._unit * 0.1, arrow=True)

    def corners(self, corners: Iterable[Corner], color: Color = ACCENT) -> Self:
        """Add a dot on each corner."""
        for corner in checked_list(corners, _instance_of(Corner)):
            self.circle(self.layout.to_pixel(corner), self._unit * 0.17, color, PAPER)
        return self

    def edges(self, edges: Iterable[Edge], color: Color = ACCENT) -> Self:
        """Add a thick line along each edge."""
        for edge in checked_list(edges, _instance_of(Edge)):
            self.line(map(self.layout.to_pixel, edge.corners), color, width=self._unit * 0.16)
        return self

    def axes(self, length: int | None = None) -> Self:
        """Add arrows from the origin, one in which only q grows and one in which only r does."""
        if length is None:
            on_axes = (cell for cell in self._fills if cell.q == 0 or cell.r == 0)
            length = max((max(cell) for cell in on_axes), default=1)
        reach = max(whole_number("length", length), 1)
        for name, step, color in ("+q", Hex(1, 0), Q_COLOR), ("+r", Hex(0, 1), R_COLOR):
            self._line_through([step * k for k in range(reach + 2)], color, 0.09, arrow=True)
            tag = self.layout.to_pixel(FractionalHex(*step) * (reach + 1.35))
            self.text(tag, name, color, size=self._unit * 0.6, bold=True)
        return self

    def polygon(
        self,
        points: Iterable[Point],
        fill: Color | None = None,
        stroke: Color | None = None,
        *,
        width: float | None = None,
        opacity: float = 1.0,
    ) -> Self:
        """Add a closed shape."""
        return self._add_path(points, True, *self._style(fill, stroke, width, opacity))

    def line(
        self,
        points: Iterable[Point],
        color: Color = INK,
        *,
        width: float | None = None,
        opacity: float = 1.0,
        arrow: bool = False,
    ) -> Self:
        """Add a line through the points, with an arrowhead on the last if asked."""
        points = [checked_point(point) for point in points]
        _, stroke, width = self._style(None, color, width, opacity)
        if arrow and len(points) > 1 and points[-1] != points[-2]:
            points, head = _arrow(points, width * 3.2)
            self._add_path(head, True, stroke, None, 0)
        return self._add_path(points, False, None, stroke, width)

    def circle(
        self,
        center: Point,
        radius: float,
        fill: Color | None = None,
        stroke: Color | None = None,
        *,
        width: float | None = None,
        opacity: float = 1.0,
    ) -> Self:
        """Add a disc or a ring."""
        style = self._style(fill, stroke, width, opacity)
        circle = Circle(checked_point(center), _checked_length("radius", radius), *style)
        return self.add_layers([circle])

    def text(
        self,
        center: Point,
        text: object,
        color: Color = INK,
        *,
        size: float | None = None,
        bold: bool = False,
        halo: Color | None = None,
        opacity: float = 1.0,
    ) -> Self:
        """Add plain text, centred on a point. It is never read as markup."""
        size = self._unit * 0.5 if size is None else _checked_length("size", size)
        ink, halo, _ = self._style(color, halo, 0, opacity)
        return self.add_layers(text_lines(center, str(text), size, ink or INK, bold, halo))

    def sprite(
        self,
        image: Image,
        center: Point,
        width: float,
        *,
        angle: float = 0.0,
        opacity: float = 1.0,
        clip: Iterable[Point] | None = None,
    ) -> Self:
        """Add a Pillow image, turned clockwise by `angle` degrees and seen through `clip`.

        A board uploads each image object once, so reuse them, and do not change them.
        """
        if not isinstance(image, Image) or 0 in image.size:
            raise TypeError(f"a sprite needs a Pillow image with pixels, not {short_repr(image)}")
        size = _checked_length("width", width), float(width) * image.height / image.width
        outline = None if clip is None else tuple(map(checked_point, clip))
        opacity = min(_checked_length("opacity", opacity), 1)
        angle = real_number("angle", angle) if angle else 0.0
        if width and opacity:
            self.add_layers([Sprite(image, checked_point(center), size, angle, opacity, outline)])
        return self

    def add(self, other: "Picture", camera: Camera | None = None) -> Self:
        """Add everything in another picture; with a `camera`, scaled and shifted by it."""
        layers, alts = other.layers, other.alts
        if camera is not None:
            real_number("a camera's scale", camera.scale, 0)
            checked_point((camera.x, camera.y))
            layers = [moved(shape, camera) for shape in expanded(layers)]
            alts = [(camera.to_pixel(point), words) for point, words in alts]
        self.alts += alts
        return self.add_layers(layers)

    def add_layers(self, layers: Iterable[Layer]) -> Self:
        """Add shapes and runs as they are, such as the `layers` of another picture."""
        self._end_run()
        self._layers += layers
        return self

    def copy(self) -> Self:
        """Return a copy. Adding to it does not change this picture."""
        twin: Self = copy.copy(self)
        twin._layers, twin._fills = list(self._layers), dict(self._fills)
        twin._labels, twin.alts = dict(self._labels), list(self.alts)
        twin._waiting = dict(self._waiting)
        return twin

    @property
    def shapes(self) -> list[Shape]:
        """Everything to paint, in order."""
        return expanded(self.layers)

    @property
    def layers(self) -> list[Layer]:
        """The same as `shapes`, but with cells and labels kept together in runs."""
        self._end_run()
        if not self._labels:
            return list(self._layers)
        # A halo in the cell's own colour keeps a label readable where a line runs under it.
        crossed = any(isinstance(shape, Path) and not shape.closed for shape in self._layers)
        values = []
        for cell, (text, size) in self._labels.items():
            fill = self._fills[cell]
            ink = ink_on(ground) if (ground := fill or self.background) else INK
            values.append((text, size, ink, fill if crossed else None))
        return [*self._layers, LabelRun(self.layout, tuple(self._labels), tuple(values))]

    @property
    def drawn_cells(self) -> tuple[Hex, ...]:
        """Every cell that was added with `cells`."""
        return tuple(self._fills)

    @property
    def bounds(self) -> Rect:
        """The window or, if there is none, a rectangle around everything with a margin."""
        if self.window is None:
            self._end_run()
            return bounds_of_layers(self._layers).padded(self._unit * 0.3)
        if not 0 < self.window.width * self.window.height < math.inf:
            raise ValueError(f"a picture's window must have an area, not {self.window}")
        return self.window

    def text_at(self, point: Point, reach: float | None = None) -> str:
        """What is within `reach` of a point, in words: its `alt` texts and any text drawn there.

        Where there are neither, it is the colour of a disc, or of a cell that stands out.
        """
        reach = self._unit * 0.8 if reach is None else reach
        near = [
            shape
            for layer in self.layers
            for shape in (layer.texts_near(point) if isinstance(layer, Run) else [layer])
            if isinstance(shape, Text | Circle) and math.dist(shape.center, point) <= reach
        ]
        words = [text for place, text in self.alts if math.dist(place, point) <= reach]
        words += [shape.text.strip() for shape in near if isinstance(shape, Text)]
        if any(words):
            return ", ".join(dict.fromkeys(filter(None, words)))
        if discs := [shape.fill for shape in near if isinstance(shape, Circle) and shape.fill]:
            return f"{color_name(discs[-1])} disc"
        fill = self._fills.get(self.layout.to_hex(*point))
        return color_name(fill) if fill and fill != mode(self._fills.values()) else ""

    def to_svg(self, width: int | None = None) -> str:
        """The picture as an SVG document, `width` pixels wide or at a comfortable size."""
        return self._svg(width, self.background)

    def to_image(self, width: int | None = None) -> Image:
        """The picture as an RGB Pillow image; on white, unless it has a background."""
        bounds = self.bounds
        size = self._size_in_pixels(bounds, width, density=2)
        return paint_image(self.layers, bounds, size, self.background or PAPER)

    def plot(self, ax: Any = None) -> Any:
        """Draw the picture as vector shapes on Matplotlib axes, and return them.

        The default is the current axes. Their data coordinates become the picture's own.
        """
        from hexwidgets.drawing.figures import plot_shapes

        return plot_shapes(self.shapes, self.bounds, self.background, ax)

    def save(self, path: FilePath, width: int | None = None) -> None:
        """Write a `.svg` or `.png` file."""
        file = as_path(path)
        if file.suffix.lower() == ".svg":
            write_atomically(file, self.to_svg(width).encode(), SVG)
        elif file.suffix.lower() == ".png":
            check_writable(file, PNG)  # Painting is slow, so a bad path is refused first.
            png = io.BytesIO()
            self.to_image(width).save(png, "PNG")
            write_atomically(file, png.getvalue(), PNG)
        else:
            raise ValueError(f"a picture is saved as .svg or .png, not {file.name!r}; try plot()")

    def _repr_svg_(self) -> str | None:
        # Dark ink needs paper under it in a dark theme.
        return None if strict.on else self._svg(None, self.background or PAPER)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]] | None:
        """In strict mode, a PNG replaces the SVG, whose embedded photos nbval would compare."""
        if not strict.on:
            return None
        image, png = self.to_image(), io.BytesIO()
        image.quantize(256).save(png, "PNG")
        return png.getvalue(), {"width": image.width // 2}

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/plain": "\n".join([repr(self), *self.description()])} if strict.on else {}

    def description(self) -> list[str]:
        """What is drawn, as lines of text for tests. `testing.describe` shows an example."""
        box = self.bounds
        ground = f" on {self.background}" if self.background else ""
        corners = f"{point_text((box.left, box.top))} to {point_text((box.right, box.bottom))}"
        return [f"Drawn from {corners}{ground}", *describe_shapes(self.shapes, self.layout)]

    def __repr__(self) -> str:
        fills = {fill for fill in self._fills.values() if fill and fill != CELL}
        signs = dict(zip(sorted(fills), cycle("#ox*+%@&")))
        texts = {cell: " ".join(text.split()) for cell, (text, _) in self._labels.items()}
        marks = {
            cell: texts.get(cell) or signs.get(fill or CELL, ".")
            for cell, fill in self._fills.items()
        }
        return (
            _text_board(marks, self.layout.orientation) or f"<Picture: {len(self.shapes)} shapes>"
        )

    def _end_run(self) -> None:
        if waiting := self._waiting:
            self._waiting = {}
            run = CellRun(self.layout, tuple(waiting), tuple(waiting.values()), self._waiting_style)
            self._layers.append(run)

    def _add_path(
        self,
        points: Iterable[Point],
        closed: bool,
        fill: str | None,
        stroke: str | None,
        width: float,
    ) -> Self:
        if checked := tuple(map(checked_point, points)):
            self.add_layers([Path(checked, closed, fill, stroke, width)])
        return self

    def _style(
        self, fill: Color | None, stroke: Color | None, width: float | None, opacity: float
    ) -> tuple[str | None, str | None, float]:
        """Return the checked fill, stroke and line width."""
        opacity = _checked_length("opacity", opacity)
        return (
            None if fill is None else css(fill, opacity),
            None if stroke is None else css(stroke, opacity),
            self._unit * 0.05 if width is None else _checked_length("width", width),
        )

    def _line_through(self, cells: list[Hex], color: Color, width: float, arrow: bool) -> Self:
        """Add a line from centre to centre, broken at each label."""
        steps = [(start, end) for start, end in pairwise(cells) if start != end]
        for number, (start, end) in enumerate(steps, 1):
            tail, tip = self.layout.to_pixel(start), self.layout.to_pixel(end)
            points = [
                self._outside_label(tail, tip) if start in self._labels else tail,
                self._outside_label(tip, tail) if end in self._labels else tip,
            ]
            self.line(points, color, width=self._unit * width, arrow=arrow and number == len(steps))
        return self

    def _outside_label(self, center: Point, toward: Point) -> Point:
        """The point just outside the label at `center`, on the way to another."""
        share = min(0.3, self._unit * 0.5 / (math.dist(center, toward) or 1))
        (x0, y0), (x1, y1) = center, toward
        return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share

    def _svg(self, width: int | None, background: str | None) -> str:
        bounds = self.bounds
        return svg_document(self.shapes, bounds, self._size_in_pixels(bounds, width), background)

    def _sized_labels(
        self, cells: Sequence[Hex], label: PerCell, size: PerCell
    ) -> dict[Hex, tuple[str, float]]:
        texts = {cell: str(text) for cell, text in values_for(cells, label).items()}
        sizes = values_for(texts, size)
        fitting = label_size_for(texts.values()) if len(sizes) < len(texts) else 0
        return {
            cell: (text, self._unit * _checked_length("label_size", sizes.get(cell, fitting)))
            for cell, text in texts.items()
        }

    def _size_in_pixels(self, bounds: Rect, width: int | None, density: int = 1) -> tuple[int, int]:
        longest = max(bounds.width, bounds.height)
        if width is None:
            readable = (_LABEL_PIXELS / size for _, size in self._labels.values())
            scale = density * min(
                max([_CELL_PIXELS / self._unit, *readable]), _LONGEST_SIDE / longest
            )
        else:
            scale = whole_number("width", width, 1, MAX_PIXELS_WIDE) / bounds.width
            scale = min(scale, MAX_PIXELS_WIDE / longest)
        return max(round(bounds.width * scale), 1), max(round(bounds.height * scale), 1)


def checked_list(items: Iterable[Any], check: Callable[[Any], Any]) -> list[Any]:
    """Return the checked items. A set is sorted, so that the same picture gives the same SVG."""
    if isinstance(items, tuple) and len(items) == 2 and all(isinstance(i, int) for i in items):
        raise TypeError(f"expected several cells, not the one cell {items}; write [{items!r}]")
    checked = list(map(check, items))
    return sorted(checked, key=repr) if isinstance(items, set | frozenset) else checked


def _instance_of(kind: type) -> Callable[[Any], Any]:
    def check(item: Any) -> Any:
        check_kind("each item", item, kind, f"of type {kind.__name__}")
        return item

    return check


def values_for(cells: Iterable[Hex], source: PerCell) -> dict[Hex, Any]:
    """What one value, a mapping or a function gives each cell. Those given None are left out."""
    if find := _finder(source):
        return {cell: value for cell in cells if (value := find(cell)) is not None}
    return {} if source is None else dict.fromkeys(cells, source)


def _finder(source: PerCell) -> Callable[[Hex], Any] | None:
    """A mapping or a function as a function of the cell; None for one value."""
    if source is None or type(source) is str:
        return None
    if isinstance(source, Mapping):
        return source.get
    return source if callable(source) else None


def label_size_for(texts: Iterable[str]) -> float:
    """The largest size, as a share of a cell's, at which each of the texts fits inside one."""
    return min(map(_label_size, set(texts)), default=0)


def _label_size(text: str) -> float:
    lines = text.splitlines() or [""]
    letters = max(*map(len, lines), 1)
    return min(0.62, 1.5 / (letters * LETTER_WIDTH), 1.15 / len(lines))


def _blended(under: str | None, color: str | None) -> str | None:
    """The colour that shows when one is laid over another."""
    if color is None:
        return under
    alpha = channels(color)[3]
    return color if under is None or alpha == 255 else mix(under, color[:7], alpha / 255)


def _checked_length(name: str, value: float) -> float:
    if type(value) in (float, int) and 0 <= value < LARGEST_NUMBER:
        return float(value)
    return real_number(name, value, 0, LARGEST_NUMBER)


def _arrow(points: Sequence[Point], length: float) -> tuple[list[Point], list[Point]]:
    """Return the shaft and the head of an arrow along `points`."""
    (x, y), shaft = points[-1], list(points[:-1])
    while len(shaft) > 1 and math.dist(shaft[-1], (x, y)) < length:
        shaft.pop()
    share = length / (math.dist(shaft[-1], (x, y)) or 1)
    dx, dy = (shaft[-1][0] - x) * share, (shaft[-1][1] - y) * share
    wings = [(x + dx + side * dy, y + dy - side * dx) for side in (0.52, -0.52)]
    return [*shaft, (x + dx * 0.9, y + dy * 0.9)], [(x, y), *wings]


def _text_board(marks: Mapping[Hex, str], orientation: str) -> str:
    """Lay out each cell's mark in staggered rows. Empty if the cells are too far apart to print."""
    flat = orientation == "flat"
    places = {
        ((2 * r + q, q) if flat else (r, 2 * q + r)): mark[:12] for (q, r), mark in marks.items()
    }
    if not places:
        return ""
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*places, strict=True))
    if max(len(rows), len(columns)) > _MOST_TEXT_ROWS:
        return ""
    width = max(map(len, places.values())) + (2 if flat else 1)
    lines = ["".join(places.get((row, c), "").center(width) for c in columns) for row in rows]
    indent = min(len(line) - len(line.lstrip()) for line in lines)
    return "\n".join(line[indent:].rstrip() for line in lines)
