"""Boards with walls to paint, and the explorer of sight."""

import copy
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, Literal

from hexwidgets._common.checks import whole_number
from hexwidgets._common.words import count_of
from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import GOLD, mix
from hexwidgets.grid import Hex, as_hex, cells_touched, field_of_view
from hexwidgets.grid.cell import as_hexes
from hexwidgets.lessons import style
from hexwidgets.lessons.explorers.base import AnchoredExplorer, Cell, Check
from hexwidgets.lessons.style import pair
from hexwidgets.widget import Button, Control, Pointer, Readout, Row, Slider

_WALLS = ((1, -1), (1, 0), (-2, 3), (-2, -1), (-1, -3))


class Terrain(AnchoredExplorer):
    """A drag lays what its first click laid: walls if it began on open ground, or else erases."""

    walls: set[Hex]

    def __init__(self, orientation: str, radius: int) -> None:
        super().__init__(orientation, radius)
        self._stroke: tuple[Hex, bool] | None = None

    def click(self, pointer: Pointer) -> None:
        self._stroke = None
        if (cell := pointer.target) is None:
            return
        self.cell = self._kept = cell
        if pointer.button == "right":
            self._move_anchor(cell)
        else:
            self._stroke = cell, not self._is_painted(cell)
            self._apply(*self._stroke)

    def hover(self, pointer: Pointer | None) -> None:
        if pointer is None or pointer.button != "left":
            self._stroke = None
        elif self._stroke and pointer.target not in (None, self._stroke[0]):
            # A quick hand skips cells, so join this one to the last.
            last, adding = self._stroke
            for cell in last.line_to(pointer.target)[1:]:
                self._drag_over(cell, adding)
            self._stroke = pointer.target, adding
        super().hover(pointer)

    def _begin(self, **scene: Any) -> None:
        """Arrange the scene, and keep it for Reset."""
        self._arrange(**scene)
        self._opening = {name: copy.copy(getattr(self, name)) for name in scene}

    def _footer(self) -> list[Button]:
        back = partial(self._arrange, **self._opening)
        reset = Button("Reset", back, icon="restart", tip="Back to the first scene", style="icon")
        return [*super()._footer(), reset]

    def _sample(self, cells: Iterable[Cell], *ends: Cell) -> set[Hex]:
        """As much of a built-in scene as fits this board, and leaves its ends free."""
        return set(self.board).intersection(cells) - set(map(as_hex, ends))

    def _checks(self) -> dict[str, Check]:
        return {**super()._checks(), "walls": self._all_on_board}

    def _all_on_board(self, name: str, value: Any) -> set[Hex]:
        cells = set(as_hexes(value, name))
        if strays := cells - set(self.board):
            raise self._off_board(name, min(strays))
        return cells

    def _arrange(self, **scene: Any) -> None:
        super()._arrange(**scene)
        if self.anchor in self.walls:
            raise ValueError(f"A is on a wall, at {pair(self.anchor)}; give another anchor")

    def _is_painted(self, cell: Hex) -> bool:
        return cell in self.walls

    def _apply(self, cell: Hex, adding: bool) -> None:
        if not adding:
            self.walls.discard(cell)
        elif cell != self.anchor:
            self.walls.add(cell)

    def _drag_over(self, cell: Hex, adding: bool) -> None:
        self._apply(cell, adding)

    def _move_anchor(self, cell: Hex) -> None:
        self.walls.discard(cell)
        self.anchor = cell


class Sight(Terrain):
    """What A can see. Read `anchor`, `walls`, `reach` and `visible`."""

    title = "Field of view"
    help = (
        "A sees a cell if the segment between their centres gets past every wall. It may slide "
        "along a wall's edge, but not squeeze between two walls.\n\nPoint at a cell to see its "
        "segment. Start a drag on a wall to rub walls out."
    )
    instructions = "Click or drag to paint walls. Right-click to move A."
    reach: int

    def __init__(
        self,
        orientation: str = "flat",
        *,
        walls: Iterable[Cell] | None = None,
        anchor: Cell = (-1, 0),
        cell: Cell | None = None,
        reach: int | None = None,
        radius: int = 5,
    ) -> None:
        super().__init__(orientation, radius)
        self._begin(
            walls=self._sample(_WALLS, anchor) if walls is None else walls,
            anchor=anchor,
            cell=(min(4, self.radius), -min(2, self.radius)) if cell is None else cell,
            reach=self.radius + 1 if reach is None else reach,
        )

    @property
    def visible(self) -> set[Hex]:
        """The cells of the board that A sees."""
        return field_of_view(self.anchor, self.reach, self.walls) & set(self.board)

    def paint(self, picture: Picture) -> None:
        visible = self.visible
        style.paint(picture, set(self.board) - visible, style.SHADOW)
        style.paint(
            picture, visible, lambda cell: mix("#ffe48a", "#fffbea", self.anchor.distance(cell) / 6)
        )
        style.paint(picture, self.walls, style.WALL)
        style.paint(picture, [self.anchor], GOLD, "A")
        if self.cell != self.anchor:
            seen = self.cell in visible
            color = style.GOOD if seen else style.BAD
            end = self.layout.to_pixel(self.cell)
            picture.line([self.layout.to_pixel(self.anchor), end], color, width=0.1)
            style.badge(picture, end, 0.4, "tick" if seen else "cross", color)

    def tools(self) -> Sequence[Control]:
        return [
            Row(
                Readout("Seen", str(len(self.visible)), large=True),
                Readout("Walls", str(len(self.walls)), large=True),
            ),
            Slider("Reach", partial(self._set, "reach"), self.reach, 0, 2 * self.radius),
            Button("Clear walls", self.walls.clear, icon="cross"),
        ]

    def formula(self) -> str:
        steps = self.anchor.distance(self.cell)
        met = set(cells_touched(self.anchor, self.cell)) & self.walls - {self.cell}
        verdict = "seen, along an edge" if met else "seen"
        if self.cell not in self.visible:
            verdict = "out of reach" if steps > self.reach else "hidden"
        return (
            f"from {pair(self.anchor)} to {pair(self.cell)}\n"
            f"distance {steps} {'>' if steps > self.reach else '<='} reach {self.reach}\n"
            f"the segment meets {count_of(len(met), 'wall')}\n\n{verdict}"
        )

    def _foresees(self) -> Literal["hover"]:
        return "hover"

    def _checks(self) -> dict[str, Check]:
        return {**super()._checks(), "reach": partial(whole_number, low=0, high=2 * self.radius)}
