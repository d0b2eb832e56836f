"""The explorers of neighbours, distance, ranges and lines."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from hexwidgets._common.checks import flag, one_of, whole_number
from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import ACCENT, GOLD, INK, PAPER, mix
from hexwidgets.grid import DIRECTIONS, FractionalHex, Hex, cells_touched, hexagon, within
from hexwidgets.lessons import style
from hexwidgets.lessons.explorers import signs
from hexwidgets.lessons.explorers.base import AnchoredExplorer, Cell, Explorer, SceneCheck
from hexwidgets.lessons.style import pair, term
from hexwidgets.widget import Choice, Control, Readout, Row, Slider
from hexwidgets.widget.controls import toggle

_SHAPES = ("Range", "Ring", "Spiral", "Overlap")
_MOST_STEPS = 5


class Neighbors(Explorer):
    """Shows the six steps from a cell. Read `cell` and `cells`."""

    title = "Neighbours"
    help = "The same six steps lead to a cell's neighbours, wherever the cell is."

    def __init__(self, orientation: str = "flat", *, cell: Cell = (1, -1)) -> None:
        super().__init__(orientation, 3)
        self.set_scene(cell=cell)

    @property
    def cells(self) -> tuple[Hex, ...]:
        """The neighbours of `cell`, in order of direction."""
        return self.cell.neighbors()

    def paint(self, picture: Picture) -> None:
        style.paint(picture, self.board, None, style.small_label)
        signs.mark(picture, set(self.cells) & set(self.board), style.CHOSEN, "neighbour")
        style.outline(style.paint(picture, [self.cell], GOLD), self.cell, INK)
        for direction, neighbor in enumerate(self.cells):
            if neighbor in self.board:
                middle = self.layout.to_pixel(FractionalHex.between(self.cell, neighbor, 0.5))
                picture.circle(middle, 0.23, ACCENT, PAPER)
                picture.text(middle, direction, PAPER, size=0.32, bold=True)

    def formula(self) -> str:
        rows = [
            f"{direction:^3}  {pair(step):<9}{pair(self.cell + step)}"
            for direction, step in enumerate(DIRECTIONS)
        ]
        return "\n".join([f"From {pair(self.cell)}", "", "way  add      to reach", *rows])


class Distance(AnchoredExplorer):
    """Shows the fewest steps from A to B. Read `anchor`, `cell` and `distance`."""

    title = "Distance"
    help = (
        "Each cell shows its distance from A, and those with a dot are as far as B. A shortest "
        "walk never needs more than two directions.\n\nEvery step changes two of q, r and s by "
        "one, so the coordinate with the furthest to go sets the distance."
    )

    def __init__(
        self, orientation: str = "flat", *, anchor: Cell = (-2, 0), cell: Cell = (1, 2)
    ) -> None:
        super().__init__(orientation)
        self.set_scene(anchor=anchor, cell=cell)

    @property
    def distance(self) -> int:
        return self.anchor.distance(self.cell)

    def paint(self, picture: Picture) -> None:
        steps = {cell: self.anchor.distance(cell) for cell in self.board}
        shades = {cell: mix(PAPER, ACCENT, 0.02 + 0.05 * steps[cell]) for cell in steps}
        style.paint(picture, self.board, shades, steps)
        ring = [cell for cell in steps if steps[cell] == self.distance > 0]
        signs.mark(picture, ring, style.MISSED_TINT, "as far from A as B is", sign=signs.DOT)
        self._paint_ends(picture)
        walk = [self.anchor]
        while walk[-1] != self.cell:
            # The first of equally good directions, so that the walk turns only once.
            onward = (cell for cell in walk[-1].neighbors() if cell in steps)
            walk.append(min(onward, key=self.cell.distance))
        if self.distance:
            picture.path(walk, INK)

    def tools(self) -> Sequence[Control]:
        return [Readout("Steps from A to B", str(self.distance), large=True)]

    def formula(self) -> str:
        a, b = self.anchor.to_cube(), self.cell.to_cube()
        gaps = [abs(end - start) for start, end in zip(a, b, strict=True)]
        rows = [
            f"change in {name}: {end} - {term(start)} = {end - start}"
            for name, start, end in zip("qrs", a, b, strict=True)
        ]
        working = [
            "Ignoring signs, the largest",
            "of {}, {} and {} is {}.".format(*gaps, self.distance),
        ]
        return "\n".join([f"A = {pair(a)}", f"B = {pair(b)}", "", *rows, "", *working])


class Ranges(AnchoredExplorer):
    """Shows ranges, rings, spirals and overlaps. Read `cell`, `n`, `shape` and `cells`."""

    title = "Ranges and rings"
    help = (
        "A ring is the cells exactly n steps away, and a range those at most n steps away. A "
        "spiral lists a range ring by ring.\n\nOverlap marks the cells in range of A with a, "
        "those in range of B with b, and those in range of both with ab."
    )

    shape: str
    n: int
    show_rule: bool

    def __init__(
        self,
        orientation: str = "flat",
        *,
        anchor: Cell = (-2, 0),
        cell: Cell = (1, -1),
        shape: str = _SHAPES[0],
        n: int = 2,
        show_rule: bool = False,
    ) -> None:
        super().__init__(orientation, 5)
        self.set_scene(anchor=anchor, cell=cell, shape=shape, n=n, show_rule=show_rule)

    @property
    def cells(self) -> tuple[Hex, ...]:
        """The whole shape, even where it leaves the board."""
        match self.shape:
            case "Ring":
                return self.cell.ring(self.n)
            case "Spiral":
                return self.cell.spiral(self.n)
            case "Overlap":
                return within((self.anchor, self.n), (self.cell, self.n))
        return hexagon(self.n, self.cell)

    def status(self) -> str:
        return self.instructions if self.shape == "Overlap" else Explorer.instructions

    def paint(self, picture: Picture) -> None:
        board = set(self.board)
        order = {cell: index for index, cell in enumerate(self.cells) if cell in board}
        if self.shape == "Overlap":
            near_a, near_b = (board & set(hexagon(self.n, end)) for end in (self.anchor, self.cell))
            both = mix(style.GOOD_TINT, style.GOOD, 0.35)
            signs.mark(picture, near_a - near_b, style.MISSED_TINT, "near A only", label="a")
            signs.mark(picture, near_b - near_a, style.CHOSEN, "near B only", label="b")
            signs.mark(picture, order, both, "near both", label="ab")
            self._paint_ends(picture)
            return
        bands = style.CHOSEN, mix(style.CHOSEN, PAPER, 0.5)
        counted = {cell: index + (self.shape == "Ring") for cell, index in order.items()}
        labels = self.cell.distance if self.shape == "Range" else counted
        shades = {cell: bands[self.cell.distance(cell) % 2] for cell in order}
        signs.mark(picture, order, shades, f"in the {self.shape.lower()}", label=labels)
        signs.mark(picture, [self.cell], ACCENT, "centre", sign=signs.DOT)
        if self.shape == "Spiral":
            for start, end in zip(self.cells, self.cells[1:], strict=False):
                if start in board and end in board:
                    picture.arrow(start, end)

    def tools(self) -> Sequence[Control]:
        return [
            Choice("Shape", partial(self.set_part, "shape"), _SHAPES, self.shape),
            Slider("Steps", partial(self.set_part, "n"), self.n, 0, _MOST_STEPS),
            Row(Readout("Cells", str(len(self.cells)), large=True)),
            toggle("Show the rule", self, "show_rule", icon="eye"),
        ]

    def formula(self) -> str:
        n, size = self.n, len(self.cells)
        if not self.show_rule:
            return f"n = {n}\n\nHow many cells will there be\nfor the next n? Can you find\na rule?"
        if self.shape == "Ring":
            rule = f"6n = 6 × {n} = {size}" if n else "Ring 0 is the centre alone."
            return f"centre = {pair(self.cell)}\nsix sides of n cells\n\n{rule}"
        if self.shape == "Spiral":
            rings = " + ".join(str(len(self.cell.ring(k))) for k in range(n + 1))
            return f"centre = {pair(self.cell)}\nring after ring\n\n{rings}\n= {size}"
        centers = [self.cell, self.anchor] if self.shape == "Overlap" else [self.cell]
        bands = [
            f"{max(values) - n:3} ≤ {name} ≤ {min(values) + n}"
            for name, *values in zip("qrs", *(cell.to_cube() for cell in centers), strict=True)
        ]
        if self.shape == "Overlap":
            return "\n".join(["In each band, keep the\ntighter limits:\n", *bands])
        total = f"3n(n + 1) + 1\n= 3 × {n} × {n + 1} + 1\n= {size}"
        return "\n".join([f"centre = {pair(self.cell.to_cube())}", *bands, "", total])

    def scene_checks(self) -> dict[str, SceneCheck]:
        return {
            **super().scene_checks(),
            "shape": partial(one_of, choices=_SHAPES),
            "n": partial(whole_number, low=0, high=_MOST_STEPS),
            "show_rule": flag,
        }

    def default_tour(self) -> dict[str, Iterable[Any]]:
        return {"n": range((self.n or _MOST_STEPS) + 1)}


class Lines(AnchoredExplorer):
    """Shows a straight line as cells. Read `anchor`, `cell`, `samples` and `cells`."""

    title = "Lines"
    help = (
        "If B is N steps from A, put N + 1 evenly spaced dots on the segment, and round each to "
        "its cell.\n\nLook for lines whose dots fall exactly on an edge, and for cells that the "
        "segment touches although they get no dot. Those are starred."
    )

    show_touched: bool

    def __init__(
        self,
        orientation: str = "flat",
        *,
        anchor: Cell = (-3, 1),
        cell: Cell = (2, -1),
        show_touched: bool = False,
    ) -> None:
        super().__init__(orientation)
        self.set_scene(anchor=anchor, cell=cell, show_touched=show_touched)

    @property
    def cells(self) -> tuple[Hex, ...]:
        return self.anchor.line_to(self.cell)

    @property
    def samples(self) -> list[FractionalHex]:
        """The dots, before rounding."""
        steps = self.anchor.distance(self.cell)
        shares = (i / max(steps, 1) for i in range(steps + 1))
        return [FractionalHex.between(self.anchor, self.cell, t) for t in shares]

    def paint(self, picture: Picture) -> None:
        if self.show_touched:
            touched = set(cells_touched(self.anchor, self.cell)) & set(self.board)
            touched -= set(self.cells)
            signs.mark(picture, touched, style.MISSED_TINT, "only touched", sign=signs.STAR)
        signs.mark(picture, self.cells, style.CHOSEN, "on the line")
        picture.cells(self.cells, None, ACCENT, width=0.08)
        self._paint_ends(picture)
        dots = [self.layout.to_pixel(point) for point in self.samples]
        picture.line([dots[0], dots[-1]], INK, width=0.05)
        for number, dot in enumerate(dots[1:-1], 1):
            picture.circle(dot, 0.27, INK).text(dot, number, PAPER, size=0.36, bold=True)

    def tools(self) -> Sequence[Control]:
        return [toggle("Every cell touched", self, "show_touched", icon="eye")]

    def formula(self) -> str:
        rows = [
            f"{i} {point.q:z5.2f} {point.r:z5.2f} {point.s:z5.2f}  {pair(cell)}"
            for i, (point, cell) in enumerate(zip(self.samples, self.cells, strict=True))
        ]
        top = [f"N = distance = {len(rows) - 1}", "dot i = A + (B - A) × i ÷ N", ""]
        return "\n".join([*top, "i     q     r     s  cell", *rows])

    def scene_checks(self) -> dict[str, SceneCheck]:
        return {**super().scene_checks(), "show_touched": flag}
