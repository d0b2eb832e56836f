"""The explorers with walls to paint: field of view and path search."""

import copy
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, Literal

from hexwidgets._common.checks import one_of, whole_number
from hexwidgets._common.words import count_of
from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import GOLD, INK, mix
from hexwidgets.grid import Hex, Search, as_hex, cells_touched, field_of_view
from hexwidgets.grid.cell import as_hexes
from hexwidgets.lessons import style
from hexwidgets.lessons.explorers import signs
from hexwidgets.lessons.explorers.base import AnchoredExplorer, Cell, SceneCheck
from hexwidgets.lessons.style import pair
from hexwidgets.widget import Button, Choice, Control, Effects, Pointer, Readout, Row, Slider

MUD_COST = 5
_METHODS = ("Breadth-first", "Dijkstra", "A*")
_PATH_WALLS = ((-1, -2), (-1, -1), (-1, 0), (-2, 3), (-1, 3), (0, 3))
_PATH_MUD = tuple((q, r) for q in (0, 1) for r in (-1, 0, 1, 2))
_SIGHT_WALLS = ((1, -1), (1, 0), (-2, 3), (-2, -1), (-1, -3))


class TerrainExplorer(AnchoredExplorer):
    """An explorer with `walls` that the pointer paints.

    A drag that starts on open ground paints, and one that starts on a wall erases.
    """

    walls: set[Hex]

    def __init__(self, orientation: str, radius: int) -> None:
        super().__init__(orientation, radius)
        self.brush = "wall"
        self._stroke: tuple[Hex, bool] | None = None

    def click(self, pointer: Pointer) -> None:
        self._stroke = None
        if (cell := pointer.target) is None:
            return
        self.cell = self._clicked = cell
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

    def _set_first_scene(self, **scene: Any) -> None:
        """Set the scene, and keep it for the Reset button."""
        self.set_scene(**scene)
        self._first_scene = {name: copy.copy(getattr(self, name)) for name in scene}

    def footer(self) -> list[Button]:
        back = partial(self.set_scene, **self._first_scene)
        reset = Button("Reset", back, icon="restart", tip="Back to the first scene", style="icon")
        return [*super().footer(), reset]

    def _fit_to_board(self, cells: Iterable[Cell], *ends: Cell) -> set[Hex]:
        """Return those of the cells that are on this board, leaving out the `ends`."""
        return set(self.board).intersection(cells) - set(map(as_hex, ends))

    def scene_checks(self) -> dict[str, SceneCheck]:
        return {**super().scene_checks(), "walls": self._all_on_board}

    def _all_on_board(self, name: str, value: Any) -> set[Hex]:
        return {self._on_board(name, cell) for cell in as_hexes(value, name)}

    def set_scene(self, **scene: Any) -> None:
        super().set_scene(**scene)
        if self.anchor in self.walls:
            raise ValueError(f"A is on a wall, at {pair(self.anchor)}; give another anchor")

    def _is_painted(self, cell: Hex) -> bool:
        return cell in self.walls

    def _apply(self, cell: Hex, adding: bool) -> None:
        if self.brush == "look":
            return
        if not adding:
            self.walls.discard(cell)
        elif cell != self.anchor:
            self.walls.add(cell)

    def _drag_over(self, cell: Hex, adding: bool) -> None:
        self._apply(cell, adding)

    def _move_anchor(self, cell: Hex) -> None:
        self.walls.discard(cell)
        self.anchor = cell


class Sight(TerrainExplorer):
    """Shows what A can see past the walls. Read `anchor`, `walls`, `reach` and `visible`."""

    title = "Field of view"
    help = (
        "A sees a cell if the segment between their centres gets past every wall. It may slide "
        "along a wall's edge, but not squeeze between two walls.\n\nPoint at a cell to see its "
        "segment; with Look chosen, a click does too. Cells that A cannot see are struck "
        "through. Start a drag on a wall to rub walls out."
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
        self._set_first_scene(
            walls=self._fit_to_board(_SIGHT_WALLS, anchor) if walls is None else walls,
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
        hidden = set(self.board) - visible - self.walls
        light = {c: mix("#ffe48a", "#fffbea", self.anchor.distance(c) / 6) for c in visible}
        signs.mark(picture, hidden, style.SHADOW, "hidden", sign=signs.HATCH)
        signs.mark(picture, visible, light, "seen")
        signs.mark(picture, self.walls, style.WALL, "wall", sign=signs.BRICKS)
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
            self._tabs("brush", ("wall", "look"), keys="wl"),
            Slider("Reach", partial(self.set_part, "reach"), self.reach, 0, 2 * self.radius),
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
            f"distance {steps} {'>' if steps > self.reach else '≤'} reach {self.reach}\n"
            f"the segment meets {count_of(len(met), 'wall')}\n\n{verdict}"
        )

    def prefetch_kind(self) -> Literal["hover"]:
        return "hover"

    def scene_checks(self) -> dict[str, SceneCheck]:
        return {
            **super().scene_checks(),
            "reach": partial(whole_number, low=0, high=2 * self.radius),
        }


class Paths(TerrainExplorer):
    """Shows a search from A to B, a step at a time. Read `walls`, `mud`, `search` and `path`.

    Give `walls` or `mud` to start from a map of your own. `steps` is how many cells are settled;
    None stays at the end, however the map changes.

    >>> Paths(walls=[(0, 0)], anchor=(-1, 0), goal=(1, 0), steps=None).path[-1]
    Hex(1, 0)
    """

    title = "Path search"
    help = (
        "Each step settles the most promising cell of the frontier, and adds its neighbours. "
        "Numbers are costs from A. On the frontier they have a question mark, as a cheaper way "
        "may yet be found.\n\nMud, marked with a wave, costs 5 to enter. Breadth-first search "
        "takes no notice; Dijkstra's search does; A* also guesses the cost still to pay.\n\n"
        "S takes a step, and P plays. W, M, A and B choose what a click lays."
    )

    mud: set[Hex]
    goal: Hex
    method: str
    steps: int | None

    def __init__(
        self,
        orientation: str = "flat",
        *,
        walls: Iterable[Cell] | None = None,
        mud: Iterable[Cell] | None = None,
        anchor: Cell = (-3, 1),
        goal: Cell = (3, -1),
        method: str = _METHODS[0],
        steps: int | None = 1,
        radius: int = 5,
    ) -> None:
        super().__init__(orientation, radius)
        self._playing = False
        self._searched_scene: object = None
        if walls is None and mud is None:
            walls, mud = (
                self._fit_to_board(_PATH_WALLS, anchor, goal),
                self._fit_to_board(_PATH_MUD),
            )
        self._set_first_scene(
            walls=() if walls is None else walls,
            mud=() if mud is None else mud,
            anchor=anchor,
            goal=goal,
            method=method,
            steps=steps,
        )

    @property
    def search(self) -> Search:
        """The search so far, on the map as it is now."""
        return self._searched()[0]

    @property
    def path(self) -> list[Hex] | None:
        """The path found, once the search has settled B."""
        return self.search.path_to(self.goal) if self.goal in self.search.settled else None

    def cost(self, cell: Hex) -> int:
        """Return the cost of entering a cell."""
        return MUD_COST if cell in self.mud else 1

    def paint(self, picture: Picture) -> None:
        settled, frontier = self.search.settled, self.search.frontier
        signs.mark(picture, settled, style.CHOSEN, "settled", label=lambda c: f"{settled[c]:g}")
        signs.mark(
            picture, frontier, style.GOOD_TINT, "frontier", label=lambda c: f"{frontier[c]:g}?"
        )
        signs.mark(picture, self.mud, style.MUD, "mud", sign=signs.WAVE)
        signs.mark(picture, self.walls, style.WALL, "wall", sign=signs.BRICKS)
        self._paint_end(picture, self.goal, style.FOCUS, "B")
        self._paint_end(picture, self.anchor, GOLD, "A")
        picture.cells(sorted(frontier), None, style.GOOD, width=0.07)
        if settled and not (self._finished and self.path is None):
            latest = list(settled)[-1]
            style.outline(picture, latest)
            if latest != self.anchor:
                way = self.search.path_to(latest) or []
                picture.cells(way, None, None, alt="on the path").path(way, INK)

    def status(self) -> str:
        if self.path:
            return f"Found a path after settling {count_of(self._total, 'cell')}."
        if self._finished:
            return "The frontier is empty: there is no way to B."
        if self.brush in ("A", "B"):
            return f"Click a cell to move {self.brush} there."
        return f"Press Step or Play. Drag to paint {'mud' if self.brush == 'mud' else 'walls'}."

    def tools(self) -> Sequence[Control]:
        done = len(self.search.settled)
        return [
            Choice("Search", partial(self.set_part, "method"), _METHODS, self.method),
            self._tabs("brush", ("wall", "mud", "A", "B"), keys="wmab"),
            Row(
                Button("Step", self._step, icon="step", key="s", enabled=not self._finished),
                Button(
                    "Play",
                    self._play,
                    icon="stop" if self._playing else "play",
                    key="p",
                    selected=self._playing,
                ),
                Button("Clear", self._clear, tip="Remove all walls and mud"),
            ),
            Slider("Settled", self._seek, done, 1, self._total),
        ]

    def formula(self) -> str:
        latest, cost = list(self.search.settled.items())[-1]
        lines = [f"settled {pair(latest)}"]
        if way := (self.search.path_to(latest) or [])[:-1]:
            before = self.search.settled[way[-1]]
            lines.append(f"cost = {before:g} + {cost - before:g} = {cost:g}")
        else:
            lines.append("cost = 0")
        guess = self.goal.distance(latest)
        if self.method == "A*":
            lines += [
                "rank = cost + distance to B",
                f"     = {cost:g} + {guess} = {cost + guess:g}",
            ]
        lines.append(f"frontier: {count_of(len(self.search.frontier), 'cell')}")
        if path := self.path:
            price = sum(map(self.cost, path[1:]))
            lines += [
                "",
                f"path: {count_of(len(path) - 1, 'step')}",
                f"with mud it costs {price}",
            ]
        return "\n".join(lines)

    def effects(self) -> Effects:
        return Effects(tick=0.06 if self._playing else None)

    def tick(self) -> None:
        if self._playing:
            self._step()

    @property
    def _total(self) -> int:
        """How many cells the whole search settles."""
        return self._searched()[1]

    @property
    def _finished(self) -> bool:
        return len(self.search.settled) == self._total

    def _searched(self) -> tuple[Search, int]:
        """Return the search so far and its full length, searching again if the scene changed."""
        scene = set(self.walls), set(self.mud), self.anchor, self.goal, self.method, self.steps
        if scene != self._searched_scene:
            order = list(self._start())
            total = order.index(self.goal) + 1 if self.goal in order else len(order)
            search = self._start()
            for _ in range(min(self.steps or total, total)):
                next(search)
            self._searched_scene, self._result = scene, (search, total)
        return self._result

    def _start(self) -> Search:
        cost = None if self.method == "Breadth-first" else self.cost
        estimate = self.goal.distance if self.method == "A*" else None
        return Search([self.anchor], set(self.board) - self.walls, cost, estimate=estimate)

    def _paint_end(self, picture: Picture, cell: Hex, color: str, letter: str) -> None:
        """Paint A or B. On mud it is a disc, so that the mud and its sign show round it."""
        if cell in self.mud:
            picture.circle(self.layout.to_pixel(cell), 0.4, color)
        style.paint(picture, [cell], None if cell in self.mud else color, letter)

    def _seek(self, steps: int) -> None:
        self.steps = None if steps >= self._total else steps
        self._playing = self._playing and not self._finished

    def _step(self) -> None:
        self._seek(len(self.search.settled) + 1)

    def _play(self) -> None:
        self._playing = not self._playing
        if self._finished:
            self._seek(1)

    def _clear(self) -> None:
        self.walls.clear()
        self.mud.clear()

    def scene_checks(self) -> dict[str, SceneCheck]:
        checks: dict[str, SceneCheck] = {
            **super().scene_checks(),
            "mud": self._all_on_board,
            "goal": self._on_board,
            "method": partial(one_of, choices=_METHODS),
            "steps": lambda name, value: None if value is None else whole_number(name, value, 1),
        }
        del checks["cell"]  # Nothing on this board depends on it.
        return checks

    def set_scene(self, **scene: Any) -> None:
        super().set_scene(**scene)
        if self.goal == self.anchor:
            raise ValueError(f"A and B are both on {pair(self.goal)}; give another anchor or goal")
        if self.goal in self.walls:
            raise ValueError(f"B is on a wall, at {pair(self.goal)}; give another goal")
        self.mud = self.mud - self.walls

    def default_tour(self) -> dict[str, Iterable[Any]]:
        return {"steps": range(1, self._total + 1)}

    def _is_painted(self, cell: Hex) -> bool:
        return cell in self._painted_by_brush()

    def _painted_by_brush(self) -> set[Hex]:
        return self.mud if self.brush == "mud" else self.walls

    def _apply(self, cell: Hex, adding: bool) -> None:
        if self.brush == "A":
            self._move_anchor(cell)
        elif self.brush == "B":
            if cell != self.anchor:
                self.walls.discard(cell)
                self.goal = cell
        elif self.brush == "mud" or cell not in (self.anchor, self.goal):
            self.walls.discard(cell)
            self.mud.discard(cell)
            if adding:
                self._painted_by_brush().add(cell)

    def _drag_over(self, cell: Hex, adding: bool) -> None:
        # An end that is dragged across the map hops over walls, and does not knock them down.
        if self.brush not in ("A", "B") or cell not in self.walls:
            self._apply(cell, adding)

    def _move_anchor(self, cell: Hex) -> None:
        if cell != self.goal:
            super()._move_anchor(cell)
