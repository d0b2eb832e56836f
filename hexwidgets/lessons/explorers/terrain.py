"""The explorers with paintable walls: sight and path search."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import Any

from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import GOLD, INK, mix
from hexwidgets.grid import Hex, Search, cells_touched, field_of_view
from hexwidgets.lessons import style
from hexwidgets.lessons.explorers.base import AnchoredExplorer
from hexwidgets.lessons.style import pair
from hexwidgets.widget import Button, Choice, Control, Effects, Pointer, Readout, Row, Slider

MUD_COST = 5
_METHODS = ("Breadth-first", "Dijkstra", "A*")


class _Terrain(AnchoredExplorer):
    """A drag lays what its first click laid: walls if it began on open ground, or else erases."""

    def __init__(self, orientation: str, walls: Sequence[tuple[int, int]]) -> None:
        super().__init__(orientation, 5)
        self.walls = {Hex(*cell) for cell in walls}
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
                self._apply(cell, adding)
            self._stroke = pointer.target, adding
        super().hover(pointer)

    def _is_painted(self, cell: Hex) -> bool:
        return cell in self.walls

    def _apply(self, cell: Hex, adding: bool) -> None:
        if cell != self.anchor:
            (self.walls.add if adding else self.walls.discard)(cell)

    def _move_anchor(self, cell: Hex) -> None:
        self.walls.discard(cell)
        self.anchor = cell


class Sight(_Terrain):
    """What A can see. Read `anchor`, `walls`, `reach` and `visible`."""

    title = "Field of view"
    help = (
        "A sees a cell if the segment between their centres gets past every wall. It may slide "
        "along a wall's edge, but not squeeze between two walls.\n\nPoint at a cell to see its "
        "segment. Start a drag on a wall to rub walls out."
    )
    instructions = "Click or drag to paint walls. Right-click to move A."

    def __init__(self, orientation: str = "flat") -> None:
        super().__init__(orientation, [(1, -1), (1, 0), (-2, 3), (-2, -1), (-1, -3)])
        self.anchor, self.reach = Hex(-1, 0), 6
        self.cell = self._kept = Hex(4, -2)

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
            color, end = style.GOOD if seen else style.BAD, self.layout.to_pixel(self.cell)
            picture.line([self.layout.to_pixel(self.anchor), end], color, width=0.1)
            style.badge(picture, end, 0.4, "tick" if seen else "cross", color)

    def tools(self) -> Sequence[Control]:
        return [
            Row(
                Readout("Seen", str(len(self.visible)), large=True),
                Readout("Walls", str(len(self.walls)), large=True),
            ),
            Slider("Reach", partial(self._set, "reach"), self.reach, 0, 10),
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
            f"the segment meets {style.count(len(met), 'wall')}\n\n{verdict}"
        )


class Paths(_Terrain):
    """A search from A to B, a step at a time. Read `walls`, `mud`, `search` and `path`."""

    title = "Path search"
    help = (
        "Each step settles the most promising cell of the frontier (green), and adds its "
        "neighbours. Numbers are costs from A.\n\nMud costs 5 to enter. Breadth-first search "
        "takes no notice; Dijkstra's search does; A* also guesses the cost still to pay.\n\n"
        "S takes a step, and P plays."
    )

    def __init__(self, orientation: str = "flat") -> None:
        super().__init__(orientation, [(-1, -2), (-1, -1), (-1, 0), (-2, 3), (-1, 3), (0, 3)])
        self.mud = {Hex(q, r) for q in (0, 1) for r in (-1, 0, 1)} | {Hex(0, 2), Hex(1, 2)}
        self.anchor, self.goal = Hex(-3, 1), Hex(3, -1)
        self.method, self.brush = _METHODS[0], "wall"
        self._playing = False
        self._steps: int | None = 1  # None stays at the end, however the map changes.
        self._replay()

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
        style.paint(picture, [self.goal], style.FOCUS, "B")
        style.paint(picture, [self.anchor], GOLD, "A")
        picture.cells(sorted(frontier), None, style.GOOD, width=0.07)
        if settled and not (self._finished and self.path is None):
            latest = list(settled)[-1]
            style.ring_round(picture, latest)
            if latest != self.anchor:
                picture.path(self.search.path_to(latest) or [], INK)

    def status(self) -> str:
        if self.path:
            return f"Found a path after settling {style.count(self._total, 'cell')}."
        if self._finished:
            return "The frontier is empty: there is no way to B."
        if self.brush in ("A", "B"):
            return f"Click a cell to move {self.brush} there."
        return f"Press Step or Play. Drag to paint {'mud' if self.brush == 'mud' else 'walls'}."

    def tools(self) -> Sequence[Control]:
        done = len(self.search.settled)
        return [
            Choice("Search", partial(self._set, "method"), _METHODS, self.method),
            self._tabs("brush", ("wall", "mud", "A", "B")),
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
        lines.append(f"frontier: {style.count(len(self.search.frontier), 'cell')}")
        if path := self.path:
            price = sum(map(self.cost, path[1:]))
            lines += [
                "",
                f"path: {style.count(len(path) - 1, 'step')}",
                f"with mud it costs {price}",
            ]
        return "\n".join(lines)

    def effects(self) -> Effects:
        return Effects(tick=0.06 if self._playing else None)

    def tick(self) -> None:
        if self._playing:
            self._step()

    @property
    def _finished(self) -> bool:
        return len(self.search.settled) == self._total

    def _start(self) -> Search:
        cost = None if self.method == "Breadth-first" else self.cost
        estimate = self.goal.distance if self.method == "A*" else None
        return Search([self.anchor], set(self.board) - self.walls, cost, estimate=estimate)

    def _replay(self) -> None:
        order = list(self._start())
        self._total = order.index(self.goal) + 1 if self.goal in order else len(order)
        self.search = self._start()
        list(islice(self.search, min(self._steps or self._total, self._total)))
        self._playing = self._playing and not self._finished

    def _seek(self, steps: int) -> None:
        self._steps = None if steps >= self._total else steps
        self._replay()

    def _step(self) -> None:
        self._seek(len(self.search.settled) + 1)

    def _play(self) -> None:
        self._playing = not self._playing
        if self._finished:
            self._seek(1)

    def _clear(self) -> None:
        self.walls.clear()
        self.mud.clear()
        self._replay()

    def _set(self, name: str, value: Any) -> None:
        super()._set(name, value)
        self._replay()

    def _is_painted(self, cell: Hex) -> bool:
        return cell in (self.mud if self.brush == "mud" else self.walls)

    def _apply(self, cell: Hex, adding: bool) -> None:
        if self.brush == "A":
            self._move_anchor(cell)
        elif self.brush == "B" and cell != self.anchor:
            self.goal = cell
            self.walls.discard(cell)
            self._replay()
        elif cell not in (self.anchor, self.goal):
            self.walls.discard(cell)
            self.mud.discard(cell)
            if adding:
                (self.mud if self.brush == "mud" else self.walls).add(cell)
            self._replay()

    def _move_anchor(self, cell: Hex) -> None:
        if cell != self.goal:
            self.mud.discard(cell)
            super()._move_anchor(cell)
            self._replay()
