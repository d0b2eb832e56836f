"""`Explorer`: what every explorer shares."""

import copy
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any, Literal, Self

from hexwidgets._common.checks import one_of, real_number, short_repr, whole_number
from hexwidgets._common.files import FilePath, check_writable, write_atomically
from hexwidgets._common.words import capitalized, count_of
from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import ACCENT, GOLD
from hexwidgets.drawing.gif import GIF, MOST_FRAMES, Frame, looping_gif
from hexwidgets.grid import Hex, Layout, as_hex, hexagon
from hexwidgets.lessons import style
from hexwidgets.widget import Button, Control, Hotspot, Note, Pointer, Row, View

ORIENTATIONS = ("flat", "pointy")
LARGEST_RADIUS = 12

Cell = tuple[int, int]
# From the name of a part of the scene and a user's value, to the value to keep.
Check = Callable[[str, Any], Any]

# A recording's pace, in seconds: the whole, the limits for one frame, and the pause at the end.
_WHOLE, _BRIEFEST, _LONGEST, _PAUSE = 8, 0.06, 0.8, 1.5


class Explorer(View):
    """A board whose `cell` follows the pointer, and goes back to the last one clicked.

    Going back matters: the pointer crosses the board on its way to the next notebook cell.
    A subclass writes `paint` and `formula`, whose lines fit if they have at most 30 characters.
    Its scene is the attributes that `_checks` names, which `_arrange` sets.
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

    def picture(self) -> Picture:
        """The board as it is now, to show, add to, or save as PNG or SVG."""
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
            stills = [self._twin(scene) for scene in _scenes(changes or self._tour())]
            pace = seconds or min(max(_WHOLE / len(stills), _BRIEFEST), _LONGEST)

            def frames() -> Iterator[Frame]:
                for still in stills:
                    picture = still.draw()
                    lasts = max(pace, _PAUSE) if still is stills[-1] else pace
                    yield Frame(picture, picture.bounds, round(lasts * 1000))

            gif = looping_gif(frames(), width)
        write_atomically(path, gif, GIF)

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
        return [*self.tools(), Note(self.formula(), code=True), Row(*self._footer(), footer=True)]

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

    def _foresees(self) -> Literal["hover"] | None:
        """What a `hover` of a subclass's own would show cannot be known without doing it."""
        return "hover" if type(self).hover is Explorer.hover else None

    def _foreseen_hover(self, target: Any) -> Self:
        twin = self._twin({})
        twin.cell = twin.hovered = target
        return twin

    def _footer(self) -> list[Button]:
        return [
            Button(
                name.title(),
                partial(self._set, "orientation", name),
                icon=Picture(name).cells([(0, 0)], ACCENT + "30", style.CAPTION, width=0.2),
                tip=f"{name.title()}-top cells",
                selected=name == self.orientation,
            )
            for name in ORIENTATIONS
        ]

    def _highlight(self) -> Picture:
        return Picture(self.orientation).cells([(0, 0)], None, ACCENT, width=0.1)

    def _checks(self) -> dict[str, Check]:
        return {"orientation": partial(one_of, choices=ORIENTATIONS), "cell": self._on_board}

    def _arrange(self, **scene: Any) -> None:
        """Check and set parts of the scene."""
        checks = self._checks()
        for name, value in scene.items():
            if name not in checks:
                raise TypeError(f"this scene has no {name!r}; it has {', '.join(checks)}")
            self._set(name, checks[name](name, value))

    def _set(self, name: str, value: Any) -> None:
        setattr(self, name, value)
        if name == "cell":
            self._kept = value

    def _on_board(self, name: str, value: Any) -> Hex:
        if (cell := as_hex(value)) not in self.board:
            raise self._off_board(name, cell)
        return cell

    def _off_board(self, name: str, cell: Hex) -> ValueError:
        return ValueError(
            f"{name}: {short_repr(tuple(cell))} is off the board, which reaches "
            f"{count_of(self.radius, 'step')} from (0, 0)"
        )

    def _twin(self, scene: Mapping[str, Any]) -> Self:
        """A copy with some of the scene changed, and no widget."""
        twin = copy.copy(self)
        twin._widget = None
        twin._arrange(**scene)
        return twin

    def _tour(self) -> dict[str, Iterable[Any]]:
        """What `record` changes unless it is told. A tour ends on the present scene if it can."""
        return self._circuit(Hex(0, 0))

    def _circuit(self, center: Hex) -> dict[str, Iterable[Any]]:
        """`cell` going once round the center."""
        ring = [cell for cell in center.ring(center.distance(self.cell) or 1) if cell in self.board]
        after = ring.index(self.cell) + 1 if self.cell in ring else 0
        return {"cell": ring[after:] + ring[:after]}

    def _tabs(self, name: str, options: Sequence[str], keys: Sequence[str] = ()) -> Row:
        """Buttons that set one attribute."""
        key_of = dict(zip(options, keys, strict=False))
        return Row(
            *(
                Button(
                    capitalized(option),
                    partial(self._set, name, option),
                    key=key_of.get(option),
                    selected=getattr(self, name) == option,
                )
                for option in options
            )
        )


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

    def _checks(self) -> dict[str, Check]:
        return {**super()._checks(), "anchor": self._on_board}

    def _tour(self) -> dict[str, Iterable[Any]]:
        return self._circuit(self.anchor)

    def _paint_ends(self, picture: Picture) -> None:
        style.paint(picture, [self.cell], style.FOCUS, "B")
        style.paint(picture, [self.anchor], GOLD, "A")


def _scenes(changes: Mapping[str, Any]) -> list[dict[str, Any]]:
    """A scene for each frame, from a list of values for each name."""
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
