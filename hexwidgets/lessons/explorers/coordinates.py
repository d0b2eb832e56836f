"""The explorers of coordinates, pixels and wraparound."""

import math
from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import Any

from hexwidgets._common.checks import flag, one_of, real_number, short_repr
from hexwidgets.drawing import Picture, Point, Rect
from hexwidgets.drawing.colors import ACCENT, GOLD, INK, PAPER, mix
from hexwidgets.drawing.picture import Q_COLOR, R_COLOR, S_COLOR
from hexwidgets.drawing.shapes import turned
from hexwidgets.grid import (
    Edge,
    FractionalHex,
    Hex,
    Layout,
    hexagon,
    parallelogram,
    wrap_hexagon,
    wrap_parallelogram,
)
from hexwidgets.lessons import style
from hexwidgets.lessons.explorers import signs
from hexwidgets.lessons.explorers.base import Cell, Explorer, SceneCheck
from hexwidgets.lessons.style import pair, term
from hexwidgets.widget import Choice, Control, Hotspot, Pointer, Slider
from hexwidgets.widget.controls import toggle

_SYSTEMS = ("Odd offset", "Even offset", "Cube", "Doubled", "Spiral")
_MAPS = ("hexagon", "parallelogram")
_BAND_COLORS = Q_COLOR, R_COLOR, S_COLOR
_TO_AXIAL = {
    "flat": "q = x ÷ (1.5 × 40)\nr = y ÷ (√3 × 40) - q ÷ 2",
    "pointy": "r = y ÷ (1.5 × 40)\nq = x ÷ (√3 × 40) - r ÷ 2",
}
_NUMBER_NAMES = {"Axial": ("q", "r"), "Cube": ("q", "r", "s"), "Spiral": ("index",)}


class Coordinates(Explorer):
    """Shows axial coordinates beside another `system`. Read `cell` and `converted`."""

    title = "Coordinates"
    help = (
        "Both boards show the same cells. Each band joins the cells that share one number with "
        "yours, and the name of that number stands at its end.\n\nWhich bands are straight?"
    )

    system: str

    def __init__(
        self, orientation: str = "flat", *, cell: Cell = (2, -1), system: str = _SYSTEMS[0]
    ) -> None:
        super().__init__(orientation, 3)
        self.set_scene(cell=cell, system=system)

    @property
    def converted(self) -> tuple[int, ...]:
        """`cell` in the system on the right."""
        return self._convert(self.cell, self.system)

    def draw(self) -> Picture:
        picture = Picture(self.layout, window=Rect(-6.9, -8.3, 20.3, 7.2))
        self.paint(picture)
        return picture

    def paint(self, picture: Picture) -> None:
        for layout, system in zip(self._layouts(), ("Axial", self.system), strict=True):
            names = {cell: self._convert(cell, system) for cell in self.board}
            side = style.tiles(self.board, layout, {c: _label(n) for c, n in names.items()})
            numbers = _NUMBER_NAMES.get(system, ("col", "row"))
            if system == "Spiral":
                ring = Hex(0, 0).ring(self.cell.distance())
                signs.mark(side, ring, style.CHOSEN, "same ring", sign=signs.DOT)
            else:
                for axis, name in enumerate(numbers):
                    self._paint_band(side, system, axis, name)
            signs.mark(side, [self.cell], ACCENT, self._form(system))
            heading = f"{self._form(system)}: {', '.join(numbers)}"
            side.text((layout.origin[0], -7.6), heading, style.CAPTION, size=0.7, bold=True)
            picture.add(side)

    def hotspots(self) -> Sequence[Hotspot]:
        ring = self._map.hotspots[0].highlight
        return [
            Hotspot(cell, layout.to_pixel(cell), 1, ring, centered=True)
            for layout in self._layouts()
            for cell in self.board
        ]

    def tools(self) -> Sequence[Control]:
        return [Choice("Beside", partial(self.set_part, "system"), _SYSTEMS, self.system)]

    def formula(self) -> str:
        names = [
            f"{self._form(system):<14}{pair(self._convert(self.cell, system))}"
            for system in ("Axial", *_SYSTEMS[:-1])
        ]
        return "\n".join(
            [*names, f"{'spiral':<14}{self.cell.to_spiral()}", "", self._conversion_steps()]
        )

    def scene_checks(self) -> dict[str, SceneCheck]:
        return {**super().scene_checks(), "system": partial(one_of, choices=_SYSTEMS)}

    def _paint_band(self, picture: Picture, system: str, axis: int, name: str) -> None:
        """Join the cells that share a number with `cell`, and write its name where they end."""
        number, color = self._convert(self.cell, system)[axis], _BAND_COLORS[axis]
        band = [cell for cell in hexagon(5) if self._convert(cell, system)[axis] == number]
        inside = [cell for cell in band if cell in self.board]
        picture.cells(inside, mix(color, PAPER, 0.72), color, alt=f"same {name}", width=0.09)
        x, y = self.layout.to_pixel(min(set(band) - set(inside), key=lambda c: (c.distance(), c)))
        place = picture.layout.origin[0] + min(max(x, -6.1), 6.1), min(max(y, -6.6), 6.6)
        picture.text(place, name, color, size=0.75, bold=True)

    def _conversion_steps(self) -> str:
        q, r = self.cell
        if self.system == "Cube":
            return f"s = -q - r\n  = -{term(q)} - {term(r)}\n  = {self.cell.s}"
        if self.system == "Spiral":
            n, index = self.cell.distance(), self.cell.to_spiral()
            first = 3 * n * (n - 1) + 1
            if n == 0:
                return "The spiral starts here."
            return (
                f"ring n starts at 3n(n - 1) + 1\nring {n} starts at {first}\n"
                f"{first} + {index - first} steps on = {index}"
            )
        col, row = self.converted
        flat = self.orientation == "flat"
        kept = f"col = q = {q}" if flat else f"row = r = {r}"
        name, own, other, result = ("row", "r", "q", row) if flat else ("col", "q", "r", col)
        first, second = (r, q) if flat else (q, r)
        if self.system == "Doubled":
            rule, numbers = f"2{own} + {other}", f"2 × {term(first)} + {term(second)}"
        else:
            way = "down" if self.system == "Odd offset" else "up"
            kept += f"\nh = {other} ÷ 2, rounded {way} = {result - first}"
            rule, numbers = f"{own} + h", f"{first} + {term(result - first)}"
        return f"{kept}\n{name} = {rule}\n    = {numbers}\n    = {result}"

    def _layouts(self) -> tuple[Layout, Layout]:
        return self.layout, Layout(self.orientation, 1, (13.4, 0))

    def _form(self, system: str) -> str:
        flat = self.orientation == "flat"
        if system == "Doubled":
            return "double-height" if flat else "double-width"
        return system.lower().replace(" offset", "-q" if flat else "-r")

    def _convert(self, cell: Hex, system: str) -> tuple[int, ...]:
        match system:
            case "Axial":
                return cell
            case "Cube":
                return cell.to_cube()
            case "Doubled":
                return cell.to_doubled(self._form(system))
            case "Spiral":
                return (cell.to_spiral(),)
        return cell.to_offset(self._form(system))


def _label(numbers: tuple[int, ...]) -> str:
    text = ",".join(map(str, numbers[:2]))
    return f"{text}\n{numbers[2]}" if len(numbers) == 3 else text


class Pixels(Explorer):
    """Shows how a pixel is rounded to its cell. Read `pixel`, `fractional`, `naive` and `cell`."""

    title = "Pixels and rounding"
    help = (
        "The cells have size 40, and pixel (0, 0) is the middle of the board.\n\nRounding q and r "
        "each by itself picks the cell whose rhombus holds the point. Near two of its corners, "
        "the rhombus pokes out of the hexagon, and the answer is wrong: those are the danger "
        "zones. A tick or a cross says whether simple rounding is right at your point."
    )
    instructions = "Move the pointer slowly. Click to keep a point."
    follows_pointer = True
    size = 40
    pixel: tuple[int, int]
    show_errors: bool

    def __init__(
        self, orientation: str = "flat", *, pixel: Point = (26, 42), show_errors: bool = False
    ) -> None:
        super().__init__(orientation, 2)
        self.set_scene(pixel=pixel, show_errors=show_errors)

    @property
    def fractional(self) -> FractionalHex:
        """`pixel` in axial coordinates, before rounding."""
        return Layout(self.orientation, self.size).to_fractional(*self.pixel)

    @property
    def naive(self) -> Hex:
        """The cell that rounding q and r separately gives."""
        return Hex(*map(round, self.fractional))

    def paint(self, picture: Picture) -> None:
        style.paint(picture, self.board, None, style.small_label)
        signs.mark(picture, [self.cell], style.CHOSEN, "holds the point")
        picture.cells([self.cell], None, ACCENT)
        if self.show_errors:
            self._paint_danger_zones(picture)
        color, sign = (style.GOOD, "tick") if self.naive == self.cell else (style.BAD, "cross")
        rhombus = self._pixels_around(
            self.naive, [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
        )
        picture.polygon(rhombus, color + "22", color, width=0.035)
        point = self.pixel[0] / self.size, self.pixel[1] / self.size
        picture.line([(0, 0), (point[0], 0), point], INK, width=0.02, opacity=0.5)
        picture.circle(point, 0.09, INK, PAPER, width=0.03)
        style.badge(picture, (point[0] + 0.3, point[1] - 0.3), 0.17, sign, color)

    def hotspots(self) -> Sequence[Hotspot]:
        return [Hotspot(cell, self.layout.to_pixel(cell), 1) for cell in self.board]

    def locate(self, target: Any) -> Point:
        """Return the point of a pixel, which `widget.hover` and `widget.click` take here."""
        x, y = target
        return x / self.size, y / self.size

    def hover(self, pointer: Pointer | None) -> None:
        before = self.pixel
        if pointer is None or pointer.target is None:
            self._go_to(self._clicked_pixel)
        else:
            self._go_to(self._pixel_at(pointer))
        if self.pixel != before:
            self.refresh()

    def click(self, pointer: Pointer) -> None:
        if pointer.target is not None:
            self.set_part("pixel", self._pixel_at(pointer))

    def tools(self) -> Sequence[Control]:
        # The arrow keys reach only the centers of cells, and a finger hides what it points at.
        x, y = self.pixel
        return [
            Slider("x", lambda x: self._slide_to((x, self.pixel[1])), x, -175, 175),
            Slider("y", lambda y: self._slide_to((self.pixel[0], y)), y, -175, 175),
            toggle("Show the danger zones", self, "show_errors", icon="eye"),
        ]

    def formula(self) -> str:
        point = self.fractional
        values = dict(zip("qrs", (point.q, point.r, point.s), strict=True))
        moved = {name: abs(value - round(value)) for name, value in values.items()}
        total = sum(map(round, values.values()))
        # Taken from the answer, so that the working agrees with it on a boundary too.
        changed = [n for n in values if round(values[n]) != getattr(self.cell, n)]
        verdict = f"mend {' and '.join(changed)}: it moved most" if changed else "nothing to mend"
        return "\n".join(
            [
                _TO_AXIAL[self.orientation],
                "s = -q - r",
                "",
                "   exact  rounded  moved",
                *(f"{n} {v:z6.2f} {round(v):8} {moved[n]:6.2f}" for n, v in values.items()),
                f"sum    0 {total:8}",
                "",
                verdict,
                f"cell = {pair(self.cell)}",
            ]
        )

    def _paint_danger_zones(self, picture: Picture) -> None:
        tip = [(0.5, 0), (0.5, 0.5), (0, 0.5), (1 / 3, 1 / 3)]
        for cell in self.board:
            for sign in 1, -1:
                if {cell + (sign, 0), cell + (0, sign)} <= set(self.board):
                    zone = self._pixels_around(cell, [(sign * q, sign * r) for q, r in tip])
                    picture.polygon(zone, style.BAD, opacity=0.35)
                    [middle] = self._pixels_around(cell, [(sign * 0.41, sign * 0.41)])
                    picture.text(middle, "!", size=0.24, bold=True)

    def _slide_to(self, pixel: tuple[int, int]) -> None:
        if self._is_in_sight(pixel):
            self.set_part("pixel", pixel)

    def _pixels_around(self, cell: Hex, offsets: Sequence[Point]) -> list[Point]:
        return [self.layout.to_pixel(FractionalHex(*offset) + cell) for offset in offsets]

    def _pixel_at(self, pointer: Pointer) -> tuple[int, int]:
        return round(pointer.point[0] * self.size), round(pointer.point[1] * self.size)

    def _go_to(self, pixel: tuple[int, int]) -> None:
        self.pixel = pixel
        self.cell = self.fractional.round()

    def set_part(self, name: str, value: Any) -> None:
        super().set_part(name, value)
        if name == "pixel":
            self._clicked_pixel = value
        self._go_to(self.pixel)

    def scene_checks(self) -> dict[str, SceneCheck]:
        checks = {**super().scene_checks(), "pixel": self._pixel_on_board, "show_errors": flag}
        del checks["cell"]  # It follows from the pixel.
        return checks

    def _pixel_on_board(self, name: str, value: Any) -> tuple[int, int]:
        if not isinstance(value, Sequence) or len(value) != 2:
            raise TypeError(f"{name} must be a pair (x, y), not {short_repr(value)}")
        x, y = (round(real_number(name, number)) for number in value)
        if not self._is_in_sight((x, y)):
            raise ValueError(f"{name}: {short_repr((x, y))} is off the board")
        return x, y

    def _is_in_sight(self, pixel: Point) -> bool:
        """Return whether the pixel is within reach of a cell's hotspot."""
        point = self.locate(pixel)
        return any(math.dist(point, spot.center) <= spot.reach + 0.02 for spot in self.hotspots())

    def default_tour(self) -> dict[str, Iterable[Any]]:
        circle = (turned(self.pixel, (0, 0), angle) for angle in range(6, 361, 6))
        pixels = [(round(x), round(y)) for x, y in circle]
        return {"pixel": filter(self._is_in_sight, pixels)}


class Wraparound(Explorer):
    """Shows a small map whose opposite sides are joined. Read `cell`, `home` and `shape`."""

    title = "Wraparound"
    help = (
        "The map in the middle is repeated without end. Walk off one side, and you are on a copy: "
        "which is the same as coming back in on another side.\n\nThe starred cells "
        "are all one place."
    )

    shape: str

    def __init__(
        self, orientation: str = "flat", *, cell: Cell = (4, -1), shape: str = _MAPS[0]
    ) -> None:
        super().__init__(orientation, 6)
        self.set_scene(cell=cell, shape=shape)

    @property
    def home(self) -> Hex:
        """Where `cell` lands on the map."""
        return _tiling(self.shape, self.radius)[0][self.cell]

    def paint(self, picture: Picture) -> None:
        homes, seams = _tiling(self.shape, self.radius)
        the_map = hexagon(2) if self.shape == "hexagon" else parallelogram(4, 3)
        copies = [cell for cell in homes if homes[cell] == self.home != cell]
        signs.mark(picture, the_map, style.CHOSEN, "on the map", label=str)
        signs.mark(picture, copies, GOLD, f"a copy of {pair(self.home)}", sign=signs.STAR)
        style.outline(style.paint(picture, [self.home], GOLD), self.home, INK)
        picture.edges(seams, style.CAPTION)
        style.outline(picture, self.cell)
        if self.cell != self.home:
            picture.path([self.cell, self.home], INK)

    def tools(self) -> Sequence[Control]:
        return [self._tabs("shape", _MAPS)]

    def formula(self) -> str:
        (q, r), home = self.cell, self.home
        if self.shape == "hexagon":
            return (
                "The copies are centred on\n(5, -2), its rotations, and\nsums of those.\n\n"
                f"home = cell - centre\n     = {pair(self.cell)} - {pair(self.cell - home)}\n"
                f"     = {pair(home)}"
            )
        return (
            f"The map is 4 by 3. Divide q\nby 4 and r by 3.\n\n"
            f"q = {q} = 4 × {term(q // 4)} + {home.q}\nr = {r} = 3 × {term(r // 3)} + {home.r}\n\n"
            f"The remainders give\nhome = {pair(home)}"
        )

    def scene_checks(self) -> dict[str, SceneCheck]:
        return {**super().scene_checks(), "shape": partial(one_of, choices=_MAPS)}


@cache
def _tiling(shape: str, radius: int) -> tuple[dict[Hex, Hex], list[Edge]]:
    """Return each cell's home on the map, and the edges between the copies of the map."""
    homes = {
        cell: wrap_hexagon(cell, 2) if shape == "hexagon" else wrap_parallelogram(cell, 4, 3)
        for cell in hexagon(radius)
    }
    seams = [
        Edge(cell, other)
        for cell in homes
        for other in cell.neighbors()[:3]
        if other in homes and other - homes[other] != cell - homes[cell]
    ]
    return homes, seams
