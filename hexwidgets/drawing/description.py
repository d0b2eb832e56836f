"""Shapes described in text, for tests.

Shapes of one kind and style share a line, which ends in a checksum of the details that it leaves
out. Nothing here depends on fonts, on the last digits of a sine, or on the order of shapes that lie
apart, which a loop over a set would change from run to run.
"""

import math
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from hexwidgets._common.words import count_of
from hexwidgets.drawing.camera import Point, Rect
from hexwidgets.drawing.shapes import Circle, Path, Shape, Sprite, Text
from hexwidgets.grid import Hex, Layout

_MOST_LINES, _LIST_WIDTH = 14, 150
# Two shapes count as overlapping if the middles of their boxes do, so neighbouring cells do not.
_MIDDLE_SHARE = 0.6
# Keeps an exact half from rounding another way on another machine.
_NUDGE = 3e-8
# A board with more cells than this gets a line of sums, from which a changed cell is worked out.
_SMALL_BOARD = 37
_SUMS_LABEL, _PRIME = "Checksums by cell:", 65521


class _DescribedShape(NamedTuple):
    """What a description knows of one shape.

    `style` is printed, and `exact` is a checksum of the rest. `beneath` counts the shapes of other
    styles that this one covers.
    """

    kind: str
    style: str
    colors: tuple[str, ...]
    center: Point
    exact: str
    words: str = ""
    beneath: int = 0


def describe_shapes(shapes: Sequence[Shape], layout: Layout) -> list[str]:
    """Describe shapes in a few lines, from the bottom layer up.

    If there are too many styles, all the shapes of one kind share a line.
    """
    groups: dict[tuple[str, str], list[_DescribedShape]] = defaultdict(list)
    described = _describe_all(shapes)
    for item in described:
        groups[item.kind, item.style].append(item)
    while len(groups) > _MOST_LINES:
        kinds = sorted(kind for kind, _ in groups)
        busiest = max(dict.fromkeys(kinds), key=kinds.count)
        merged = [groups.pop(key) for key in list(groups) if key[0] == busiest]
        groups[busiest, ""] = [item for group in merged for item in group]
    ordered = sorted(groups.values(), key=lambda items: min(map(_painting_order, items)))
    lines = [_line(sorted(items, key=_reading_order), layout) for items in ordered]
    return lines + _cell_sums(described, layout)


def changed_cells_text(old: str, new: str) -> str:
    """Name the cells of large boards that differ between two descriptions, where the sums tell.

    If one cell of a group has changed, the group's first sum has changed by some amount, and the
    others by that amount times the cell's q, r and checksum. Division then gives the cell.
    """
    cells, are_more = [], False
    groups = (" ".join(re.findall(f"{_SUMS_LABEL}(.*)", text)).split() for text in (old, new))
    for before, after in zip(*groups, strict=False):
        if before == after or not re.fullmatch("[0-9a-f]{32}", before + after):
            continue
        change = [int(after[n : n + 4], 16) - int(before[n : n + 4], 16) for n in (0, 4, 8, 12)]
        inverse, half = pow(change[0], _PRIME - 2, _PRIME), _PRIME // 2
        q, r, check = (each * inverse % _PRIME for each in change[1:])
        cell = (q + half) % _PRIME - half, (r + half) % _PRIME - half
        if check == _residue(cell):
            cells.append(cell)
        else:
            are_more = True
    named = ", ".join(map(str, sorted(cells))) + (", and others" if are_more else "")
    return f"The board changed at {named}. " if cells else ""


def shapes_checksum(shapes: Sequence[Shape]) -> str:
    """A short checksum of everything that the shapes show."""
    return _checksum_of(_describe_all(shapes))


def checksum(value: object) -> str:
    """A short checksum of text, numbers, or nested sequences of them."""
    return f"[{zlib.crc32(ascii(_rounded(value)).encode()) % 16**5:05x}]"


def listing(entries: Iterable[str], separator: str = " ", width: int = _LIST_WIDTH) -> str:
    """Join as many entries as fit in `width` characters, and end with dots if any are left out."""
    text = ""
    for entry in entries:
        if len(text) + len(entry) > width:
            return f"{text}{separator}..." if text else f"{entry[:width]}..."
        text += separator + entry if text else entry
    return text


def figure(number: float) -> str:
    """A number to two decimal places, without trailing zeros."""
    return f"{number + _NUDGE:z.2f}".rstrip("0").rstrip(".")


def point_text(point: Point) -> str:
    return f"{figure(point[0])},{figure(point[1])}"


def _describe_all(shapes: Sequence[Shape]) -> list[_DescribedShape]:
    images = {id(shape.image): shape.image for shape in shapes if isinstance(shape, Sprite)}
    image_summaries = {key: _image_summary(image) for key, image in images.items()}
    bounds = [shape.bounds for shape in shapes]
    items = [_describe(s, b.center, image_summaries) for s, b in zip(shapes, bounds, strict=True)]
    lefts, tops, rights, bottoms = (
        np.array([_rounded(_middle_of(b)) for b in bounds]).reshape(-1, 4).T
    )
    styles = np.unique([item.kind + item.style for item in items], return_inverse=True)[1]
    # Comparing every pair would take minutes on a large board, so this takes a strip at a time.
    for strip in np.array_split(np.argsort(lefts), len(items) // 200 + 1) if items else ():
        near = np.flatnonzero((lefts <= rights[strip].max()) & (rights >= lefts[strip].min()))
        each = strip[:, np.newaxis]
        across = (lefts[near] <= rights[each]) & (rights[near] >= lefts[each])
        down = (tops[near] <= bottoms[each]) & (bottoms[near] >= tops[each])
        covered = across & down & (near < each) & (styles[near] != styles[each])
        for n, count in zip(strip, covered.sum(axis=1).tolist(), strict=True):
            items[n] = items[n]._replace(beneath=count)
    return items


def _cell_sums(items: list[_DescribedShape], layout: Layout) -> list[str]:
    """The line that `changed_cells_text` reads, if this is a large board.

    It has four sums for each of seven groups of cells. A cell and its neighbors are all in
    different groups, so most moves change at most one cell of each.
    """
    board = {_cell_centered_at(item.center, layout) for item in items if item.kind == "hexagon"}
    if len(board - {None}) <= _SMALL_BOARD:
        return []
    sums = [[0, 0, 0, 0] for _ in range(7)]
    for item in items:
        if item.kind == "line":  # It may cross many cells.
            continue
        q, r = layout.to_hex(*_rounded(item.center))
        # The size of a label is left out, because all labels shrink when one of them grows.
        look = _residue([item.colors, item.words] if item.words else [item.style, item.exact])
        for n, weight in enumerate((1, q, r, _residue((q, r)))):
            sums[(q + 3 * r) % 7][n] += look * weight
    groups = ("".join(f"{total % _PRIME:04x}" for total in group) for group in sums)
    return [" ".join([_SUMS_LABEL, *groups])]


def _residue(value: object) -> int:
    """A checksum that is less than `_PRIME`, and never zero."""
    return zlib.crc32(ascii(value).encode()) % (_PRIME - 1) + 1


def _cell_centered_at(point: Point, layout: Layout) -> Hex | None:
    cell = layout.to_hex(*point)
    is_near = math.dist(point, layout.to_pixel(cell)) < 0.07 * min(map(abs, layout.size))
    return cell if is_near else None


def _describe(shape: Shape, center: Point, image_summaries: dict[int, str]) -> _DescribedShape:
    match shape:
        case Path(points, closed, fill, stroke, width):
            exact = checksum([points, width if stroke else 0])
            if not closed:
                style = f"{stroke} width {figure(width)}"
                return _DescribedShape("line", style, (str(stroke),), center, exact)
            kind = "hexagon" if len(points) == 6 else "polygon"
            return _DescribedShape(kind, *_fill_style(fill, stroke), center, exact)
        case Circle(_, radius, fill, stroke, width):
            style, colors = _fill_style(fill, stroke)
            exact = checksum([center, radius, width if stroke else 0])
            return _DescribedShape(
                "circle", f"{style} radius {figure(radius)}", colors, center, exact
            )
        case Text(_, text, size, color, bold, halo):
            style = f"{color}{' bold' if bold else ''} size {figure(size)}"
            return _DescribedShape(
                "text", style, (color,), center, checksum([center, size, halo]), text
            )
        case Sprite(image, middle, size, angle, opacity, clip):
            exact = checksum([middle, size, angle, opacity, clip])
            return _DescribedShape("image", image_summaries[id(image)], (), center, exact)


def _fill_style(fill: str | None, stroke: str | None) -> tuple[str, tuple[str, ...]]:
    style = (fill or "hollow") + (f" edge {stroke}" if stroke and stroke != fill else "")
    return style, tuple(filter(None, (fill, stroke)))


def _image_summary(image: Image.Image) -> str:
    """Describe an image by its size, and the average colour of each cell of a 3 x 3 grid.

    The colours are coarse, because decoders and resamplers differ in the last bit.
    """
    backed = Image.alpha_composite(Image.new("RGBA", image.size, "black"), image.convert("RGBA"))
    bands = [band.convert("F").resize((3, 3), Image.Resampling.BOX) for band in backed.split()[:3]]
    # The steps fall clear of common values such as 128.
    digits = ((np.dstack(list(map(np.asarray, bands))) + 10.4) // 17).astype(int)
    rows = (" ".join("#{:x}{:x}{:x}".format(*color) for color in row) for row in digits)
    return f"{image.width}x{image.height} ({' / '.join(rows)})"


def _middle_of(box: Rect) -> list[float]:
    x, y = box.center
    across = box.width * _MIDDLE_SHARE / 2
    down = box.height * _MIDDLE_SHARE / 2
    return [x - across, y - down, x + across, y + down]


def _rounded(value: Any) -> Any:
    if isinstance(value, float | int):
        return round(float(value) + _NUDGE, 4) + 0.0  # Adding zero makes -0.0 into 0.0.
    return [_rounded(each) for each in value] if isinstance(value, list | tuple) else value


def _reading_order(item: _DescribedShape) -> tuple[Any, ...]:
    return _rounded(item.center[::-1]), item.style, item.words


def _painting_order(item: _DescribedShape) -> tuple[Any, ...]:
    return item.beneath, item.kind, _reading_order(item)


def _checksum_of(items: Iterable[_DescribedShape]) -> str:
    return checksum(sorted(f"{i.kind} {i.style} {i.exact} {i.words} {i.beneath}" for i in items))


def _line(items: list[_DescribedShape], layout: Layout) -> str:
    """The line of a description for one group of shapes."""
    kind = items[0].kind
    styles = {item.style for item in items}
    parts = [count_of(len(items), kind)]
    if len(styles) == 1:
        parts.append(items[0].style)
    else:
        parts.append(listing(sorted({color for item in items for color in item.colors})))
    if kind == "text":
        parts.append(listing(repr(item.words) for item in items))
    if len(styles) == 1 and (kind != "text" or len(items) <= 6):
        parts.append(_places([item.center for item in items], layout))
    return " ".join(filter(None, [*parts, _checksum_of(items)]))


def _places(points: list[Point], layout: Layout) -> str:
    """Say where the points are: by their cells if all lie on centres, or else by coordinates."""
    cells = [cell for point in points if (cell := _cell_centered_at(point, layout)) is not None]
    if len(cells) == len(points):
        return f"on {listing(_runs(cells))}"
    return f"at {listing(map(point_text, points), width=_LIST_WIDTH // 2)}"


def _runs(cells: list[Hex]) -> list[str]:
    """Write cells as text, joining those that follow each other in r, as in `(2, -1..3)`."""
    runs: list[list[Hex]] = []
    for cell in sorted(set(cells)):
        if runs and runs[-1][-1] + (0, 1) == cell:
            runs[-1].append(cell)
        else:
            runs.append([cell])
    return [f"({first.q}, {first.r}{f'..{rest[-1].r}' if rest else ''})" for first, *rest in runs]
