"""The explorer of path search."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from hexwidgets._common.checks import one_of, whole_number
from hexwidgets._common.words import count_of
from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import GOLD, INK
from hexwidgets.grid import Hex, Search
from hexwidgets.lessons import style
from hexwidgets.lessons.explorers.base import Cell, Check
from hexwidgets.lessons.explorers.terrain import Terrain
from hexwidgets.lessons.style import pair
from hexwidgets.widget import Button, Choice, Control, Effects, Row, Slider

MUD_COST = 5
_METHODS = ("Breadth-first", "Dijkstra", "A*")
_WALLS = ((-1, -2), (-1, -1), (-1, 0), (-2, 3), (-1, 3), (0, 3))
_MUD = tuple((q, r) for q in (0, 1) for r in (-1, 0, 1, 2))


class Paths(Terrain):
    """A search from A to B, a step at a time. Read `walls`, `mud`, `search` and `path`.

    Give `walls` or `mud` to start from a map of your own. `steps` is how many cells are settled;
    None stays at the end, however the map changes.

    >>> Paths(walls=[(0, 0)], anchor=(-1, 0), goal=(1, 0), steps=None).path[-1]
    Hex(1, 0)
    """

    title = "Path search"
    help = (
        "Each step settles the most promising cell of the frontier (green), and adds its "
        "neighbours. Numbers are costs from A.\n\nMud costs 5 to enter. Breadth-first search "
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
        self.brush, self._playing = "wall", False
        self._searched_scene: object = None
        if walls is None and mud is None:
            walls, mud = self._sample(_WALLS, anchor, goal), self._sample(_MUD)
        self._begin(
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
        """The price of entering a cell."""
        return MUD_COST if cell in self.mud else 1

    def paint(self, picture: Picture) -> None:
        settled, frontier = self.search.settled, self.search.frontier

        def fill(cell: Hex) -> str:
            if cell in self.mud:
                return style.MUD
            return style.CHOSEN if cell in settled else style.GOOD_TINT

        costs = {cell: f"{cost:g}" for cell, cost in {**frontier, **settled}.items()}
        style.paint(picture, {*costs, *self.mud}, fill, costs)
        style.paint(picture, self.walls, style.WALL)
        self._paint_end(picture, self.goal, style.FOCUS, "B")
        self._paint_end(picture, self.anchor, GOLD, "A")
        picture.cells(sorted(frontier), None, style.GOOD, width=0.07)
        if settled and not (self._finished and self.path is None):
            latest = list(settled)[-1]
            style.ring_round(picture, latest)
            if latest != self.anchor:
                picture.path(self.search.path_to(latest) or [], INK)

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
            Choice("Search", partial(self._set, "method"), _METHODS, self.method),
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
        """The search and its total, worked out again whenever a click or code changes the scene."""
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
        """On mud the end is a disc, so that the mud shows round it."""
        style.paint(picture, [cell], color, letter)
        if cell in self.mud:
            rim = Picture(self.layout).cells([cell], style.MUD, style.GROUT)
            picture.add(rim).circle(self.layout.to_pixel(cell), 0.52, color)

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

    def _checks(self) -> dict[str, Check]:
        checks: dict[str, Check] = {
            **super()._checks(),
            "mud": self._all_on_board,
            "goal": self._on_board,
            "method": partial(one_of, choices=_METHODS),
            "steps": lambda name, value: None if value is None else whole_number(name, value, 1),
        }
        del checks["cell"]  # Nothing on this board depends on it.
        return checks

    def _arrange(self, **scene: Any) -> None:
        super()._arrange(**scene)
        if self.goal == self.anchor:
            raise ValueError(f"A and B are both on {pair(self.goal)}; give another anchor or goal")
        if self.goal in self.walls:
            raise ValueError(f"B is on a wall, at {pair(self.goal)}; give another goal")
        self.mud = self.mud - self.walls

    def _tour(self) -> dict[str, Iterable[Any]]:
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
