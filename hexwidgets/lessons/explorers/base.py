"""The base classes of the explorers."""

import copy
import math
import re
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any, Literal, Self

from hexwidgets._common.checks import one_of, real_number, short_repr, whole_number
from hexwidgets._common.files import FilePath, check_writable, write_atomically
from hexwidgets._common.words import capitalized, count_of
from hexwidgets.drawing import Picture, Rect
from hexwidgets.drawing.colors import ACCENT, GOLD, INK, PAPER, css
from hexwidgets.drawing.gif import GIF, MOST_FRAMES, GifFrame, looping_gif
from hexwidgets.grid import Hex, Layout, as_hex, hexagon
from hexwidgets.lessons import style
from hexwidgets.widget import Button, Control, Hotspot, Note, Pointer, Row, View
from hexwidgets.widget.hex_map import HexMap

ORIENTATIONS = ("flat", "pointy")
LARGEST_RADIUS = 100
_LARGEST_UNPINNED = 12

Cell = tuple[int, int]
# Takes the name of a part of the scene and a user's value, and returns the value to keep.
SceneCheck = Callable[[str, Any], Any]

# A recording's pace, in seconds: the whole, the limits for one frame, and the pause at the end.
_WHOLE, _SHORTEST_FRAME, _LONGEST_FRAME, _PAUSE = 8, 0.06, 0.8, 1.5
_HYPHEN = re.compile(r"(?<![a-z])-")


class Explorer(View):
    """A board whose `cell` follows the pointer, with a formula in the panel beside it.

    When the pointer leaves, `cell` goes back to the last one clicked, because the pointer crosses
    the board on its way to the next notebook cell. A subclass writes `paint` and `formula`. Its
    scene is the attributes that `scene_checks` names, which `record` can animate.

    The board is a hexagon of some `radius`, or else `cells`. `fill` is as in `HexBoard`.
    """

    instructions = "Point at a cell. Click to keep it."
    shows_code = False  # Otherwise the formula is maths, and gets true minus signs.

    def __init__(
        self,
        orientation: str = "flat",
        radius: int = 4,
        cells: Iterable[Cell] | None = None,
        fill: Any = None,
    ) -> None:
        super().__init__()
        self.orientation = one_of("orientation", orientation, ORIENTATIONS)
        self.radius = whole_number("radius", radius, 1, LARGEST_RADIUS)
        self._own_cells, self._fill = cells is not None, fill
        first = self._new_map(hexagon(self.radius) if cells is None else cells)
        self._cells, self._maps = first.cells, {self.orientation: first}
        self._middle, self.cell = Hex(0, 0), Hex(min(2, self.radius), -1)
        if self._own_cells:
            self._middle, self.cell = (self._across(self._cells, share) for share in (0.5, 0.6))
            self.radius = min(max(map(self._middle.distance, self._cells)) or 1, LARGEST_RADIUS)
        self._clicked = self.cell

    @abstractmethod
    def paint(self, picture: Picture) -> None:
        """Draw the scene on a picture of the empty board."""

    @abstractmethod
    def formula(self) -> str:
        """Return the working with the present numbers. Lines of up to 30 characters fit."""

    def tools(self) -> Sequence[Control]:
        """Return the controls that go above the formula."""
        return ()

    def footer(self) -> list[Button]:
        """Return the buttons at the foot of the panel."""
        return [
            Button(
                name.title(),
                partial(self.set_part, "orientation", name),
                icon=Picture(name).cells([(0, 0)], ACCENT + "30", style.CAPTION, width=0.2),
                tip=f"{name.title()}-top cells",
                selected=name == self.orientation,
            )
            for name in ORIENTATIONS
        ]

    def scene_checks(self) -> dict[str, SceneCheck]:
        """Return the name of each part of the scene, with the check on its values."""
        return {"orientation": partial(one_of, choices=ORIENTATIONS), "cell": self._on_board}

    def set_scene(self, **scene: Any) -> None:
        """Check and set parts of the scene."""
        checks = self.scene_checks()
        for name, value in scene.items():
            if name not in checks:
                raise TypeError(f"this scene has no {name!r}; it has {', '.join(checks)}")
            self.set_part(name, checks[name](name, value))

    def set_part(self, name: str, value: Any) -> None:
        """Set one part of the scene, without checking the value."""
        setattr(self, name, value)
        if name == "cell":
            self._clicked = value

    def default_tour(self) -> dict[str, Iterable[Any]]:
        """Return the changes that `record` shows by default, ending on this scene if possible."""
        return self._tour_around(self._middle)

    @property
    def layout(self) -> Layout:
        return Layout(self.orientation)

    @property
    def board(self) -> tuple[Hex, ...]:
        """The cells on show."""
        return self._cells

    def picture(self) -> Picture:
        """Return a picture of the board as it is now, to show, add to, or save as PNG or SVG."""
        with self.lock:
            return self.draw()

    def record(
        self, path: FilePath, width: int = 720, *, seconds: float | None = None, **changes: Any
    ) -> None:
        """Write an animated GIF, `width` pixels wide. The explorer itself does not change.

        `changes` give a part of the scene a value for each frame, as in `n=range(4)`; without
        them, each explorer has a tour of its own. A frame lasts `seconds`.
        """
        check_writable(path, GIF)
        if seconds is not None:
            seconds = real_number("seconds", seconds, 0.02, 60)
        with self.lock:
            stills = [self._copy_with(scene) for scene in _scenes(changes or self.default_tour())]
            pace = seconds or min(max(_WHOLE / len(stills), _SHORTEST_FRAME), _LONGEST_FRAME)

            def frames() -> Iterator[GifFrame]:
                for still in stills:
                    picture = still.draw()
                    lasts = max(pace, _PAUSE) if still is stills[-1] else pace
                    yield GifFrame(picture, picture.bounds, round(lasts * 1000))

            gif = looping_gif(frames(), width)
        write_atomically(path, gif, GIF)

    def draw(self) -> Picture:
        self.paint(picture := self._map.picture())
        return picture

    def hotspots(self) -> Sequence[Hotspot]:
        return self._map.hotspots

    def status(self) -> str:
        return self.instructions

    def controls(self) -> Sequence[Control]:
        working = self.formula() if self.shows_code else _HYPHEN.sub("−", self.formula())
        return [*self.tools(), Note(working, code=True), Row(*self.footer(), footer=True)]

    def hover(self, pointer: Pointer | None) -> None:
        super().hover(pointer)
        cell = self._clicked if self.hovered is None else self.hovered
        if cell != self.cell:
            self.cell = cell
            self.refresh()

    def click(self, pointer: Pointer) -> None:
        if pointer.target is not None:
            self.cell = self._clicked = pointer.target

    def __repr__(self) -> str:
        return f"{self.title}\n{self.formula()}"

    def prefetch_kind(self) -> Literal["hover"] | None:
        """Allow hovers to be drawn ahead, unless a subclass has its own `hover`."""
        return "hover" if type(self).hover is Explorer.hover else None

    def prefetch_hover(self, target: Any) -> Self:
        other = self._copy_with({})
        other.cell = other.hovered = target
        return other

    @property
    def _map(self) -> HexMap:
        if self.orientation not in self._maps:
            self._maps[self.orientation] = self._new_map(self._cells)
        return self._maps[self.orientation]

    def _new_map(self, cells: Iterable[Cell]) -> HexMap:
        tiles = HexMap(cells, style.TILE, None, self.layout, stroke=style.GROUT)
        if self._fill is not None:
            tiles.paint(tiles.cells, self._fill)
        return tiles

    def _tint(self, color: str) -> str:
        """Return a color to paint cells with, which lets the map's own colors show through."""
        return color if self._fill is None else css(color, 0.6)

    def _across(self, cells: Sequence[Hex], share: float) -> Hex:
        """Return the one of `cells` that is halfway down them and `share` of the way across."""
        box = Rect.around(map(self.layout.to_pixel, cells))
        point = box.left + share * box.width, box.center[1]
        return min(cells, key=lambda cell: round(math.dist(self.layout.to_pixel(cell), point), 6))

    def _on_board(self, name: str, value: Any) -> Hex:
        if (cell := as_hex(value)) not in self._map:
            extent = f", which reaches {count_of(self.radius, 'step')} from (0, 0)"
            problem = "is off the board" + ("" if self._own_cells else extent)
            raise ValueError(f"{name}: {short_repr(tuple(cell))} {problem}")
        return cell

    def _copy_with(self, scene: Mapping[str, Any]) -> Self:
        """Return a copy to draw, with some parts of the scene changed."""
        other = copy.copy(self)
        other.set_scene(**scene)
        return other

    def _tour_around(self, center: Hex) -> dict[str, Iterable[Any]]:
        """Return the changes that take `cell` once round `center`."""
        ring = [cell for cell in center.ring(center.distance(self.cell) or 1) if cell in self._map]
        after = ring.index(self.cell) + 1 if self.cell in ring else 0
        return {"cell": ring[after:] + ring[:after] or [self.cell]}

    def _tabs(self, name: str, options: Sequence[str], keys: str = "", **labels: str) -> Row:
        """Return a row of buttons that set one attribute. `labels` renames options."""
        key_of = dict(zip(options, keys, strict=False))
        return Row(
            *(
                Button(
                    capitalized(labels.get(option, option)),
                    partial(self.set_part, name, option),
                    key=key_of.get(option),
                    selected=getattr(self, name) == option,
                    id=capitalized(option),
                )
                for option in options
            )
        )


class AnchoredExplorer(Explorer):
    """An explorer with a second cell, `anchor`, which is drawn as A."""

    instructions = "Point at a cell. Click to keep it. Right-click to move A."

    def __init__(self, *board: Any) -> None:
        super().__init__(*board)
        usual = Hex(-min(2, self.radius), 0)
        self.anchor = self._across(self.board, 0.4) if self._own_cells else usual

    def click(self, pointer: Pointer) -> None:
        if pointer.button != "right":
            super().click(pointer)
        elif pointer.target is not None:
            self.anchor = pointer.target

    def scene_checks(self) -> dict[str, SceneCheck]:
        return {**super().scene_checks(), "anchor": self._on_board}

    def default_tour(self) -> dict[str, Iterable[Any]]:
        return self._tour_around(self.anchor)

    def _paint_ends(self, picture: Picture) -> None:
        self._paint_end(picture, self.cell, style.FOCUS, "B")
        self._paint_end(picture, self.anchor, GOLD, "A")

    def _paint_end(self, picture: Picture, cell: Hex, color: str | None, letter: str) -> None:
        self._add_pin(style.paint(picture, [cell], color, letter), cell, letter)

    def _add_pin(self, picture: Picture, cell: Hex, letter: str) -> None:
        """Add a lettered pin above a cell, if the map is so large that the cell is hard to find."""
        if self.radius > _LARGEST_UNPINNED:
            (x, y), size = self.layout.to_pixel(cell), self.radius / 18
            head = x, y - 0.6 - size * 2
            picture.line([(x, y - 0.6), head], INK, width=size / 5).circle(head, size, INK)
            picture.text(head, letter, PAPER, size=size * 1.3, bold=True)


def _scenes(changes: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Turn a list of values for each name into a scene for each frame."""
    columns = []
    for name, values in changes.items():
        if not isinstance(values, Iterable) or isinstance(values, str | Hex):
            raise TypeError(
                f"{name} needs a list, a value for each frame, not {short_repr(values)}"
            )
        columns.append(list(islice(values, MOST_FRAMES + 1)))
        if not 1 <= len(columns[-1]) <= MOST_FRAMES:
            raise ValueError(f"{name} needs from 1 to {MOST_FRAMES} values, one for each frame")
    if len(set(map(len, columns))) > 1:
        raise ValueError(f"{' and '.join(changes)} need the same number of values")
    return [dict(zip(changes, row, strict=True)) for row in zip(*columns, strict=True)]
