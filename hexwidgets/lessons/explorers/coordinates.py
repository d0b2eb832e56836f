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
from hexwidgets.lessons.explorers.base import Cell, Explorer, SceneCheck
from hexwidgets.lessons.style import pair, term
from hexwidgets.widget import Choice, Control, Hotspot, Pointer
from hexwidgets.widget.controls import toggle

_SYSTEMS = ("Odd offset", "Even offset", "Cube", "Doubled", "Spiral")
_MAPS = ("hexagon", "parallelogram")
_BANDS = [mix(color, PAPER, 0.72) for color in (Q_COLOR, R_COLOR, S_COLOR)]


class Coordinates(Explorer):
    """Shows axial coordinates beside another `system`. Read `cell` and `converted`."""

    title = "Coordinates"
    help = (
        "Both boards show the same cells. Green cells share the first number with yours, pink "
        "cells the second, and blue cells the third.\n\nWhich bands are straight?"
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
        picture = Picture(self.layout, window=Rect(-6.4, -7.6, 19.2, 6.6))
        self.paint(picture)
        return picture

    def paint(self, picture: Picture) -> None:
        for layout, system in zip(self._layouts(), ("Axial", self.system), strict=True):
            names = {cell: self._convert(cell, system) for cell in self.board}
            side = style.tiles(self.board, layout, {c: _label(n) for c, n in names.items()})
            if system == "Spiral":
                style.paint(side, Hex(0, 0).ring(self.cell.distance()), style.CHOSEN)
            else:
                for axis, number in enumerate(names[self.cell]):
                    style.paint(side, [c for c in names if names[c][axis] == number], _BANDS[axis])
            style.paint(side, [self.cell], ACCENT)
            heading = self._heading(system)
            side.text((layout.origin[0], -6.85), heading, style.CAPTION, size=0.66, bold=True)
            picture.add(side)

    def hotspots(self) -> Sequence[Hotspot]:
        ring = self._highlight()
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
                f"ring n starts at 3n(n-1) + 1\nring {n} starts at {first}\n"
                f"{first} + {index - first} steps on = {index}"
            )
        col, row = self.converted
        flat = self.orientation == "flat"
        kept = f"col = q = {q}" if flat else f"row = r = {r}"
        name, own, other, result = ("row", "r", "q", row) if flat else ("col", "q", "r", col)
        rule = {
            "Odd offset": "{} + {} // 2",
            "Even offset": "{} + ({} + 1) // 2",
            "Doubled": "2 * {} + {}",
        }[self.system]
        numbers = rule.format(*(term(getattr(self.cell, letter)) for letter in (own, other)))
        return f"{kept}\n{name} = {rule.format(own, other)}\n    = {numbers}\n    = {result}"

    def _layouts(self) -> tuple[Layout, Layout]:
        return self.layout, Layout(self.orientation, 1, (12.8, 0))

    def _form(self, system: str) -> str:
        flat = self.orientation == "flat"
        if system == "Doubled":
            return "double-height" if flat else "double-width"
        return system.lower().replace(" offset", "-q" if flat else "-r")

    def _heading(self, system: str) -> str:
        numbers = {"Axial": "q, r", "Cube": "q, r, s", "Spiral": "index"}.get(system, "col, row")
        return f"{self._form(system)}: {numbers}"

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
        "zones."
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
        style.paint(picture, [self.cell], style.CHOSEN)
        if self.show_errors:
            self._paint_danger_zones(picture)
        color = style.GOOD if self.naive == self.cell else style.BAD
        rhombus = self._pixels_around(
            self.naive, [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
        )
        picture.polygon(rhombus, color + "22", color, width=0.035)
        point = self.pixel[0] / self.size, self.pixel[1] / self.size
        picture.line([(0, 0), (point[0], 0), point], INK, width=0.02, opacity=0.5)
        picture.circle(point, 0.09, INK, PAPER, width=0.03)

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
        return [toggle("Show the danger zones", self, "show_errors", icon="eye")]

    def formula(self) -> str:
        (x, y), point = self.pixel, self.fractional
        values = dict(zip("qrs", (point.q, point.r, point.s), strict=True))
        moved = {name: abs(value - round(value)) for name, value in values.items()}
        rules = (
            ("2/3 * {x} / 40", "({y}/√3 - {x}/3) / 40")
            if self.orientation == "flat"
            else ("({x}/√3 - {y}/3) / 40", "2/3 * {y} / 40")
        )
        filled = [rule.format(x=x, y=y).replace("- -", "+ ") for rule in rules]
        total = sum(map(round, values.values()))
        # Taken from the answer, so that the working agrees with it on a boundary too.
        changed = [n for n in values if round(values[n]) != getattr(self.cell, n)]
        verdict = f"mend {' and '.join(changed)}: it moved most" if changed else "nothing to mend"
        return "\n".join(
            [
                f"x, y = {x}, {y}",
                f"q = {rules[0].format(x='x', y='y')}",
                f"  = {filled[0]}",
                f"r = {rules[1].format(x='x', y='y')}",
                f"  = {filled[1]}",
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
        "which is the same as coming back in on another side.\n\nGold cells are all one place."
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
        style.paint(picture, the_map, style.CHOSEN, str)
        style.paint(picture, [cell for cell in homes if homes[cell] == self.home], GOLD)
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
                "The copies are centred on\n(5, -2), its turns, and\nsums of those.\n\n"
                f"home = cell - centre\n     = {pair(self.cell)} - {pair(self.cell - home)}\n"
                f"     = {pair(home)}"
            )
        return (
            "The map is 4 by 3.\n\nhome = (q % 4, r % 3)\n"
            f"     = ({q} % 4, {r} % 3)\n     = {pair(home)}"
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
