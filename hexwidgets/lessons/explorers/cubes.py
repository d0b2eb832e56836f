"""The explorer that turns a stack of cubes into the hex grid."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from hexwidgets._common.checks import whole_number
from hexwidgets.drawing import Picture, Point, Rect
from hexwidgets.drawing.colors import ACCENT, GOLD, INK, mix
from hexwidgets.drawing.picture import Q_COLOR, R_COLOR, S_COLOR
from hexwidgets.drawing.shapes import turned
from hexwidgets.grid import Hex
from hexwidgets.lessons import style
from hexwidgets.lessons.explorers.base import Cell, Explorer, SceneCheck
from hexwidgets.lessons.style import pair, term
from hexwidgets.widget import Control, Hotspot, Note, Slider

# Takes a place (q, r, s) in space to its point in the picture.
Projection = Callable[[Iterable[float]], Point]

# Each stage lasts 20 steps of the slider, and has a name and a caption.
_STAGES = {
    "Stack": "A stack of cubes. Three numbers, q, r and s, say where each cube is.",
    "Slice": "Each cube shows q + r + s. One flat slice goes through all those that make 0.",
    "Lift": "Take away the cubes in front of the slice, where q + r + s is more than 0.",
    "Clear": "Take away those behind it. Each cube that is left shows its q, r and s.",
    "Turn": "Look straight at the slice. What shape is the outline of each cube?",
    "Flatten": "Hexagons! Every cell is a cube with q + r + s = 0. Point at one to check.",
}
_STAGE_STEPS = 20
_AXES = np.eye(3)
_AXIS_COLORS = Q_COLOR, R_COLOR, S_COLOR
# The corners of the three faces that can be seen, toward +q, +r and +s, and of their outline.
_SQUARE = np.array([(1, 1, 1), (1, 1, -1), (1, -1, -1), (1, -1, 1)]) / 2
_FACES = [np.roll(_SQUARE, axis, axis=1) for axis in range(3)]
_OUTLINE = np.array([(1, 1, -1), (1, -1, -1), (1, -1, 1), (-1, -1, 1), (-1, 1, 1), (-1, 1, -1)]) / 2
# The colors of those three faces.
_PLAIN = "#b4c0e8", "#d3dcf7", "#eef2ff"
_SLICED = "#f5b13d", "#ffd05e", "#ffeaa8"
_CHOSEN = "#9dadff", style.CHOSEN, "#dde3ff"
# For each ruler, the middle of the edge that it lies along, and the way out from the stack.
_RULERS = np.array(
    [[(0, 2.5, -2.5), (0, 0, -1)], [(2.5, 0, -2.5), (0.4, 0, -1)], [(-2.5, 2.5, 0), (-0.7, 0.7, 0)]]
)


class Cubes(Explorer):
    """Shows why cube coordinates are so called. Read `progress`, from 0 to 100, and `cell`."""

    title = "Cube coordinates"
    help = (
        "Drag the slider slowly, from one end to the other and back.\n\nThe cubes for which "
        "q + r + s = 0 form one slanting layer of the stack. Seen from straight in front, each "
        "has the outline of a regular hexagon, and together they are the hex grid."
    )
    progress: int

    def __init__(
        self, orientation: str = "flat", *, progress: int = 0, cell: Cell = (2, -1)
    ) -> None:
        super().__init__(orientation, 2)
        self.set_scene(progress=progress, cell=cell)

    def draw(self) -> Picture:
        self.paint(picture := Picture(self.layout, window=Rect(-6.6, -5.8, 6.6, 6.2)))
        return picture

    def paint(self, picture: Picture) -> None:
        project, cubes = self._projection(), sorted(product(range(-2, 3), repeat=3), key=sum)
        for cube in cubes:
            if sum(cube) < 0:
                self._paint_cube(picture, project, cube)
        if opacity := self._done("Slice") - self._done("Clear"):
            rim = [project(np.array(step.to_cube()) * 3.2) for step in Hex(0, 0).neighbors()]
            picture.polygon(rim, GOLD + "48", style.MISSED, width=0.05, opacity=opacity)
        self._paint_axes(picture, project)
        for cube in cubes:
            if sum(cube) >= 0:
                self._paint_cube(picture, project, cube)
        if flat := self._done("Flatten"):
            for cell in self.board:
                rim = list(map(project, _OUTLINE + cell.to_cube()))
                picture.polygon(rim, None, style.CAPTION, width=0.05, opacity=flat)
        if self._done("Lift") == 1:
            picture.polygon(map(project, _OUTLINE + self.cell.to_cube()), None, ACCENT, width=0.1)

    def hotspots(self) -> Sequence[Hotspot]:
        exposed = self.board if self._done("Lift") == 1 else ()
        return [
            Hotspot(c, self.locate(c), 1.3, None, pair(c.to_cube()), alt=lambda _: "cube")
            for c in exposed
        ]

    def locate(self, target: Any) -> Point:
        return self._projection()(self._on_board("cell", target).to_cube())

    def status(self) -> str:
        return list(_STAGES.values())[math.ceil(self.progress / _STAGE_STEPS)]

    def tools(self) -> Sequence[Control]:
        names = [list(_STAGES)[math.ceil(step / _STAGE_STEPS)] for step in range(101)]
        slide = partial(self.set_part, "progress")
        return [
            Note("Drag the slider slowly to the right."),
            Slider("Progress", slide, self.progress, 0, 100, labeled=False, readings=names),
        ]

    def formula(self) -> str:
        if self._done("Lift") < 1:
            return "5 × 5 × 5 = 125 cubes\n\nq, r and s each run\nfrom -2 to 2."
        q, r, s = self.cell.to_cube()
        return (
            f"The outlined one has\nq = {q}, r = {r}, s = {s}\n\n"
            f"q + r + s\n= {q} + {term(r)} + {term(s)}\n= 0"
        )

    def scene_checks(self) -> dict[str, SceneCheck]:
        return {**super().scene_checks(), "progress": partial(whole_number, low=0, high=100)}

    def default_tour(self) -> dict[str, Iterable[Any]]:
        return {"progress": range(0, 101, 2)}

    def _done(self, stage: str) -> float:
        """How much of a stage is over, from 0 to 1. It rests at both ends, to be looked at."""
        start = (list(_STAGES).index(stage) - 1) * _STAGE_STEPS
        return _ramp((self.progress - start) / (_STAGE_STEPS - 4))

    def _projection(self) -> Projection:
        """The view, which swings round until it looks along the stack's long diagonal."""
        share = self._done("Turn")
        around = math.radians(28 + (45 - 28) * share)
        above = math.radians(22) * (1 - share) + math.asin(3**-0.5) * share
        roll = (-30 if self.orientation == "flat" else -60) * share
        scale = 1.5**0.5 * (1 + 0.15 * share)
        sin, cos = math.sin(around), math.cos(around)
        right = np.array([cos, -sin, 0])
        down = np.array([sin * math.sin(above), cos * math.sin(above), -math.cos(above)])
        axes = np.array([turned(axis, (0, 0), roll) for axis in zip(right, down, strict=True)])
        return lambda place: tuple(np.asarray(place) @ axes * scale)

    def _size(self, total: int) -> float:
        """The size of the cubes with this q + r + s. They shrink away, outermost layer first."""
        if total == 0:
            return 1
        gone = self._done("Lift" if total > 0 else "Clear")
        return 1 - _ramp((8 * gone - 6 + abs(total)) / 3)

    def _paint_cube(self, picture: Picture, project: Projection, cube: tuple[int, ...]) -> None:
        total, flat = sum(cube), self._done("Flatten")
        if not (size := self._size(total)):
            return
        center = np.array(cube) + math.copysign(1 - size, total)
        chosen = cube == self.cell.to_cube() and self._done("Lift") == 1
        # A face shows the sum while this is negative, and then the coordinate that it faces along.
        swap = 2 * self._done("Clear") - 1 if total == 0 else -1
        for axis, face in enumerate(_FACES):
            if cube[axis] < 2 and self._size(total + 1) == 1:
                continue  # The next cube hides it.
            fill = mix(_PLAIN[axis], _SLICED[axis], self._done("Slice") * (total == 0))
            fill = mix(_CHOSEN[axis], style.CHOSEN, flat) if chosen else mix(fill, style.TILE, flat)
            edge = mix(style.WALL, fill, 0.4 + 0.6 * flat)
            picture.polygon(map(project, center + face * size), fill, edge, width=0.03)
            if size == 1 and (opacity := self._done("Slice") * abs(swap)):
                place = project(center + _AXES[axis] * (0.5 - 0.08 * flat))
                number = cube[axis] if swap > 0 else total
                ink = mix(_AXIS_COLORS[axis], INK, 0.45) if swap > 0 else INK
                picture.text(place, number, ink, size=0.44, bold=total == 0, opacity=opacity)

    def _paint_axes(self, picture: Picture, project: Projection) -> None:
        """Paint a ruler along three edges of the stack or, once it has turned, three arrows."""
        swap = 2 * self._done("Turn") - 1
        for name, axis, (edge, out), color in zip("qrs", _AXES, _RULERS, _AXIS_COLORS, strict=True):
            write = partial(picture.text, color=color, bold=True, opacity=abs(swap))
            ends, tag = [axis * 4.1, axis * 4.75], axis * 5.1
            if swap < 0:
                ends, tag = [edge + out * 0.3 + axis * k for k in (-2.5, 2.5)], edge + out * 1.4
                for number in range(-2, 3):
                    write(project(edge + out * 0.7 + axis * number), number, size=0.44)
            picture.line(map(project, ends), color, width=0.07, opacity=abs(swap), arrow=True)
            write(project(tag), name, size=0.7)


def _ramp(share: float) -> float:
    """Rise smoothly from 0 to 1 as `share` does, and stay level outside that."""
    share = min(max(share, 0), 1)
    return share * share * (3 - 2 * share)
