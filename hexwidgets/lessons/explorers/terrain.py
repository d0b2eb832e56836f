"""The explorers with walls to paint: field of view and path search."""

import copy
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import islice, takewhile
from typing import Any, Literal

from hexwidgets._common.checks import check_kind, one_of, real_number, whole_number
from hexwidgets._common.words import count_of
from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import GOLD, INK, mix
from hexwidgets.drawing.heatmap import short_number
from hexwidgets.grid import Hex, Search, as_hex, cells_touched, field_of_view, regions
from hexwidgets.grid.cell import as_hexes
from hexwidgets.lessons import style
from hexwidgets.lessons.explorers import signs
from hexwidgets.lessons.explorers.base import AnchoredExplorer, Cell, SceneCheck
from hexwidgets.lessons.style import pair
from hexwidgets.widget import Button, Choice, Control, Effects, Pointer, Readout, Row, Slider

MUD_COST = 5
_MOST_SINGLE_STEPS = 500
_BRUSHES = ("wall", "mud", "A", "B", "look")
_METHODS = ("Breadth-first", "Dijkstra", "A*")
_PATH_WALLS = ((-1, -2), (-1, -1), (-1, 0), (-2, 3), (-1, 3), (0, 3))
_PATH_MUD = tuple((q, r) for q in (0, 1) for r in (-1, 0, 1, 2))
_SIGHT_WALLS = ((1, -1), (1, 0), (-2, 3), (-2, -1), (-1, -3))


class TerrainExplorer(AnchoredExplorer):
    """An explorer with `walls` that the pointer paints.

    A drag that starts on open ground paints, and one that starts on a wall erases.
    """

    walls: set[Hex]
    brush: str

    def __init__(self, *board: Any) -> None:
        super().__init__(*board)
        self._drawn: tuple[object, Picture] = None, Picture()
        # A user's map may be large, and then a drag is first of all for moving about it.
        self.set_part("brush", "look" if self._own_cells else "wall")
        self._stroke: tuple[Hex, bool] | None = None

    def draw(self) -> Picture:
        # A large map is slow to paint, and most draws are for a pointer that has only moved.
        if (scene := self._scene_without("cell")) != self._drawn[0]:
            self._drawn = scene, super().draw()
        return self._drawn[1].copy()

    def set_part(self, name: str, value: Any) -> None:
        super().set_part(name, value)
        self.drag_paints = self.brush != "look"

    def click(self, pointer: Pointer) -> None:
        self._stroke = None
        if (cell := pointer.target) is None:
            return
        self.cell = self._clicked = cell
        if pointer.button == "right":
            self._move_anchor(cell)
        elif self.brush != "look":
            self._stroke = cell, not self._is_painted(cell)
            self._apply(*self._stroke)

    def hover(self, pointer: Pointer | None) -> None:
        if pointer is None or self._stroke is None:
            self._stroke = None
        elif pointer.button != "left":
            # A quick press is followed by a hover with no button, which must not end the stroke.
            self._stroke = self._stroke if pointer.target == self._stroke[0] else None
        elif pointer.target not in (None, self._stroke[0]):
            # A quick hand skips cells, so join this one to the last.
            last, adding = self._stroke
            for cell in filter(self._map.__contains__, last.line_to(pointer.target)[1:]):
                self._drag_over(cell, adding)
            self._stroke = pointer.target, adding
        super().hover(pointer)

    def _scene_without(self, part: str) -> list[Any]:
        """Return a copy of the scene, by which to tell later whether it has changed."""
        return [copy.copy(getattr(self, name)) for name in self.scene_checks() if name != part]

    def _end(self, given: Cell | None, usual: Cell, barred: set[Hex], share: float) -> Cell:
        """Return where A or B starts. On a user's map, that is in the largest open region."""
        if given is not None or not self._own_cells:
            return usual if given is None else given
        if not (pieces := regions(set(self.board) - barred)):
            raise ValueError("this map has too few open cells to stand on")
        return self._across(max(pieces, key=len), share)

    def _set_first_scene(self, **scene: Any) -> None:
        """Set the scene, and keep it for the Reset button."""
        self.set_scene(**scene)
        self._first_scene = {name: copy.copy(getattr(self, name)) for name in scene}

    def footer(self) -> list[Button]:
        back = partial(self.set_scene, **self._first_scene)
        reset = Button("Reset", back, icon="restart", tip="Back to the first scene", style="icon")
        return [*super().footer(), reset]

    def _given_or(self, name: str, given: Any, usual: Iterable[Cell], *ends: Any) -> set[Hex]:
        """Return the checked cells; by default, those of `usual` that fit and are not `ends`."""
        if given is not None:
            return self._all_on_board(name, given)
        fitting = set() if self._own_cells else set(self.board).intersection(usual)
        return fitting - {as_hex(end) for end in ends if end is not None}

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
    """Shows what A can see past the walls. Read `anchor`, `walls`, `reach` and `visible`.

    `cells` and `fill`, as in `HexBoard`, give a map of your own.
    """

    title = "Field of view"
    help = (
        "A sees a cell if the segment between their centres gets past every wall. It may slide "
        "along a wall's edge, but not squeeze between two walls.\n\nPoint at a cell to see its "
        "segment; with Look chosen, a click does too. Cells that A cannot see are struck "
        "through. Start a drag on a wall to rub walls out."
    )
    reach: int

    def __init__(
        self,
        orientation: str = "flat",
        *,
        cells: Iterable[Cell] | None = None,
        fill: Any = None,
        walls: Iterable[Cell] | None = None,
        anchor: Cell | None = None,
        cell: Cell | None = None,
        reach: int | None = None,
        radius: int = 5,
    ) -> None:
        super().__init__(orientation, radius, cells, fill)
        walls = self._given_or("walls", walls, _SIGHT_WALLS, anchor)
        usual = self.cell if self._own_cells else (min(4, self.radius), -min(2, self.radius))
        self._set_first_scene(
            walls=walls,
            anchor=self._end(anchor, (-1, 0), walls, 0.4),
            cell=usual if cell is None else cell,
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
        signs.mark(picture, hidden, self._tint(style.SHADOW), "hidden", sign=signs.HATCH)
        signs.mark(picture, visible, light if self._fill is None else None, "seen")
        signs.add_walls(picture, self.walls)
        self._paint_end(picture, self.anchor, GOLD, "A")

    def draw(self) -> Picture:
        picture = super().draw()
        if self.cell != self.anchor:
            seen = self.cell in self.visible
            color = style.GOOD if seen else style.BAD
            end, size = self.layout.to_pixel(self.cell), max(0.4, self.radius / 30)
            picture.line([self.layout.to_pixel(self.anchor), end], color, width=size / 4)
            style.badge(picture, end, size, "tick" if seen else "cross", color)
        return picture

    def status(self) -> str:
        painting = "Click or drag to paint walls. Right-click to move A."
        return self.instructions if self.brush == "look" else painting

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

    Give `walls` or `mud` to start from a scene of your own, and `cells` and `fill`, as in
    `HexBoard`, for your own map. `costs` is a mapping or a function that gives the cost of entering
    a cell, where `math.inf` bars it. `steps` is how many cells are settled; None stays at the end,
    however the map changes.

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
        cells: Iterable[Cell] | None = None,
        fill: Any = None,
        walls: Iterable[Cell] | None = None,
        mud: Iterable[Cell] | None = None,
        costs: Mapping[Any, float] | Callable[[Hex], float] | None = None,
        anchor: Cell | None = None,
        goal: Cell | None = None,
        method: str | None = None,
        steps: int | None = 1,
        radius: int = 5,
    ) -> None:
        super().__init__(orientation, radius, cells, fill)
        self._playing = False
        self._searched: tuple[object, Search | None] = None, None
        self._counted: tuple[object, int] = None, 0
        self._costs = self._checked_costs(costs)
        self._barred = {cell for cell, cost in self._costs.items() if cost == math.inf}
        self._cheapest = min(self._costs.values(), default=1)
        if self._costs and fill is None:
            self._fill, self._maps = _shades(self._costs), {}
        as_usual = walls is None and mud is None and costs is None
        walls = self._given_or("walls", walls, _PATH_WALLS if as_usual else (), anchor, goal)
        anchor = self._end(anchor, (-3, 1), walls | self._barred, 0.15)
        self._set_first_scene(
            walls=walls,
            mud=self._given_or("mud", mud, _PATH_MUD if as_usual else ()),
            anchor=anchor,
            goal=self._end(goal, (3, -1), walls | self._barred | {as_hex(anchor)}, 0.85),
            method=_METHODS[bool(self._costs)] if method is None else method,
            steps=steps,
        )

    @property
    def search(self) -> Search:
        """The search so far, on the map as it is now."""
        scene, search = self._searched
        if search is None or scene != self._scene_without("orientation"):
            search = self._start()
            list(islice(search, min(self.steps or self._total, self._total)))
            self._searched = self._scene_without("orientation"), search
        return search

    @property
    def path(self) -> list[Hex] | None:
        """The path found, once the search has settled B."""
        return self.search.path_to(self.goal) if self.goal in self.search.settled else None

    def cost(self, cell: Hex) -> float:
        """Return the cost of entering a cell."""
        ground = self._costs.get(cell, 1)
        return max(ground, MUD_COST) if cell in self.mud else ground

    def paint(self, picture: Picture) -> None:
        settled, frontier = self.search.settled, self.search.frontier
        costs = {cell: short_number(cost) for cell, cost in settled.items()}
        guesses = {cell: f"{short_number(cost)}?" for cell, cost in frontier.items()}
        picture.cells(self._costs, None, None, alt=self._entry)
        signs.mark(picture, self._barred, None, None, sign=signs.HATCH)
        signs.mark(picture, settled, self._tint(style.CHOSEN), "settled", label=costs)
        signs.mark(picture, frontier, style.GOOD_TINT, "frontier", label=guesses)
        signs.mark(picture, self.mud, style.MUD, "mud", sign=signs.WAVE)
        signs.add_walls(picture, self.walls)
        for cell, color, letter in (self.goal, style.FOCUS, "B"), (self.anchor, GOLD, "A"):
            if cell in self.mud:  # A disc, so that the mud and its sign show round it.
                picture.circle(self.layout.to_pixel(cell), 0.4, color)
            style.paint(picture, [cell], None if cell in self.mud else color, letter)
        picture.cells(sorted(frontier), None, style.GOOD, width=0.07)
        if settled and not (self._finished and self.path is None):
            latest = list(settled)[-1]
            style.outline(picture, latest)
            if latest != self.anchor:
                way = self.search.path_to(latest) or []
                fill = GOLD if self._own_cells else None  # A line is too thin to see from afar.
                picture.cells(way[1:-1], fill, None, alt="on the path").path(way, INK)
        self._add_pin(picture, self.goal, "B")
        self._add_pin(picture, self.anchor, "A")

    def status(self) -> str:
        if self.path:
            return f"Found a path after settling {count_of(self._total, 'cell')}."
        if self._finished:
            return "The frontier is empty: there is no way to B."
        if self.brush == "look":
            return "Press Step or Play. Right-click to move A."
        if self.brush in ("A", "B"):
            return f"Click a cell to move {self.brush} there."
        return f"Press Step or Play. Drag to paint {'mud' if self.brush == 'mud' else 'walls'}."

    def tools(self) -> Sequence[Control]:
        done = len(self.search.settled)
        return [
            Choice("Search", partial(self.set_part, "method"), _METHODS, self.method),
            self._tabs("brush", _BRUSHES if self._own_cells else _BRUSHES[:-1], keys="wmabl"),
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
        guess = self._estimate(latest)
        if self.method == "A*":
            lines += [
                f"rank = cost + {'distance' if self._cheapest == 1 else 'least cost'} to B",
                f"     = {cost:g} + {guess:g} = {cost + guess:g}",
            ]
        lines.append(f"frontier: {count_of(len(self.search.frontier), 'cell')}")
        if path := self.path:
            price = sum(map(self.cost, path[1:]))
            lines += [
                "",
                f"path: {count_of(len(path) - 1, 'step')}",
                f"with {'terrain' if self._costs else 'mud'} it costs {price:g}",
            ]
        if self._costs:
            lines += ["", f"{pair(self.cell)} {self._entry(self.cell)}"]
        return "\n".join(lines)

    def effects(self) -> Effects:
        return Effects(tick=0.06 if self._playing else None)

    def tick(self) -> None:
        if self._playing:
            self._seek(len(self.search.settled) + self._stride)

    @property
    def _total(self) -> int:
        """How many cells the whole search settles."""
        if (scene := self._scene_without("steps")) != self._counted[0]:
            search = self._start()
            list(takewhile(self.goal.__ne__, search))
            self._counted = scene, len(search.settled)
        return self._counted[1]

    @property
    def _stride(self) -> int:
        """How many cells Play and a recording settle at a time."""
        return 1 if self._total <= _MOST_SINGLE_STEPS else self._total // 60

    @property
    def _finished(self) -> bool:
        return len(self.search.settled) == self._total

    def _start(self) -> Search:
        cost = None if self.method == "Breadth-first" else self.cost
        estimate = self._estimate if self.method == "A*" else None
        ground = set(self.board) - self.walls - self._barred
        return Search([self.anchor], ground, cost, estimate=estimate)

    def _estimate(self, cell: Hex) -> float:
        """The least that the way from a cell to B could cost."""
        return self.goal.distance(cell) * self._cheapest

    def _entry(self, cell: Hex) -> str:
        return "is barred" if cell in self._barred else f"costs {self.cost(cell):g} to enter"

    def _checked_costs(self, costs: Any) -> dict[Hex, float]:
        """Return the cost of every cell, or nothing if no costs are given."""
        if costs is None:
            return {}
        check_kind("costs", costs, Mapping | Callable, "a dict or a function of a cell")
        given = {
            cell: costs(cell) if callable(costs) else costs.get(cell, 1) for cell in self.board
        }
        return {
            cell: cost if cost == math.inf else real_number(f"the cost of {pair(cell)}", cost, 0)
            for cell, cost in given.items()
        }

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
        if barred := self._barred & {self.anchor, self.goal}:
            raise ValueError(f"A or B is on {pair(min(barred))}, whose cost is infinite")
        self.mud = self.mud - self.walls

    def default_tour(self) -> dict[str, Iterable[Any]]:
        return {"steps": [*range(1, self._total, self._stride), self._total]}

    def _is_painted(self, cell: Hex) -> bool:
        return cell in self._painted_by_brush()

    def _painted_by_brush(self) -> set[Hex]:
        return self.mud if self.brush == "mud" else self.walls

    def _apply(self, cell: Hex, adding: bool) -> None:
        if cell in self._barred:
            return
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
        if cell != self.goal and cell not in self._barred:
            super()._move_anchor(cell)


def _shades(costs: Mapping[Hex, float]) -> dict[Hex, str]:
    """Color a map by its costs: the dearer, the darker."""
    dearest = max((cost for cost in costs.values() if cost < math.inf), default=0) or 1
    return {
        cell: style.SHADOW if cost == math.inf else mix(style.TILE, "#a9763a", cost / dearest)
        for cell, cost in costs.items()
    }
