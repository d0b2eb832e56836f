"""`Explorer`: what every explorer shares."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import Any

from hexwidgets._checks import one_of, whole_number
from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import ACCENT, GOLD
from hexwidgets.grid import Hex, Layout, hexagon
from hexwidgets.lessons import style
from hexwidgets.widget import Button, Control, Hotspot, Note, Pointer, Row, View

ORIENTATIONS = ("flat", "pointy")
LARGEST_RADIUS = 12


class Explorer(View):
    """A board whose `cell` follows the pointer, and goes back to the last one clicked.

    Going back matters: the pointer crosses the board on its way to the next notebook cell.
    A subclass writes `paint` and `formula`, whose lines fit if they have at most 30 characters.
    """

    instructions = "Point at a cell. Click to keep it."

    def __init__(self, orientation: str = "flat", radius: int = 4) -> None:
        super().__init__()
        self.orientation = one_of("orientation", orientation, ORIENTATIONS)
        self.radius = whole_number("radius", radius, 1, LARGEST_RADIUS)
        self.cell = self._kept = Hex(min(2, self.radius), -1)

    @abstractmethod
    def paint(self, picture: Picture) -> None:
        """Add to a picture of the empty board."""

    @abstractmethod
    def formula(self) -> str:
        """The working, with the present numbers filled in."""

    def tools(self) -> Sequence[Control]:
        """Controls that go above the formula."""
        return ()

    @property
    def layout(self) -> Layout:
        return Layout(self.orientation)

    @property
    def board(self) -> tuple[Hex, ...]:
        """The cells on show."""
        return hexagon(self.radius)

    def draw(self) -> Picture:
        picture = style.tiles(self.board, self.layout)
        picture.window = picture.bounds  # So that nothing painted later can move the board.
        self.paint(picture)
        return picture

    def hotspots(self) -> Sequence[Hotspot]:
        ring, place = self._highlight(), self.layout.to_pixel
        return [Hotspot(cell, place(cell), 1, ring, str(cell), True) for cell in self.board]

    def status(self) -> str:
        return self.instructions

    def controls(self) -> Sequence[Control]:
        switch = [
            Button(
                name.title(),
                partial(self._set, "orientation", name),
                icon=Picture(name).cells([(0, 0)], ACCENT + "30", style.CAPTION, width=0.2),
                tip=f"{name.title()}-top cells",
                selected=name == self.orientation,
            )
            for name in ORIENTATIONS
        ]
        return [*self.tools(), Note(self.formula(), code=True), Row(*switch, footer=True)]

    def hover(self, pointer: Pointer | None) -> None:
        super().hover(pointer)
        cell = self._kept if self.hovered is None else self.hovered
        if cell != self.cell:
            self.cell = cell
            self.refresh()

    def click(self, pointer: Pointer) -> None:
        if pointer.target is not None:
            self.cell = self._kept = pointer.target

    def __repr__(self) -> str:
        return f"{self.title}\n{self.formula()}"

    def _highlight(self) -> Picture:
        return Picture(self.orientation).cells([(0, 0)], None, ACCENT, width=0.1)

    def _set(self, name: str, value: Any) -> None:
        setattr(self, name, value)

    def _tabs(self, name: str, options: Sequence[str]) -> Row:
        """Buttons that set one attribute."""
        return Row(
            *(
                Button(
                    option[0].upper() + option[1:],
                    partial(self._set, name, option),
                    selected=getattr(self, name) == option,
                )
                for option in options
            )
        )

    def _toggle(self, label: str, name: str) -> Button:
        value = getattr(self, name)
        return Button(label, partial(self._set, name, not value), icon="eye", selected=value)


class AnchoredExplorer(Explorer):
    """An explorer with a second cell, `anchor`, which is drawn as A."""

    instructions = "Point at a cell. Click to keep it. Right-click to move A."

    def __init__(self, orientation: str = "flat", radius: int = 4) -> None:
        super().__init__(orientation, radius)
        self.anchor = Hex(-min(2, self.radius), 0)

    def click(self, pointer: Pointer) -> None:
        if pointer.button != "right":
            super().click(pointer)
        elif pointer.target is not None:
            self.anchor = pointer.target

    def _paint_ends(self, picture: Picture) -> None:
        style.paint(picture, [self.cell], style.FOCUS, "B")
        style.paint(picture, [self.anchor], GOLD, "A")
