"""`explore`: an explorer made from one function."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import takewhile
from numbers import Real
from typing import Any

from hexwidgets._common.checks import short_repr
from hexwidgets._common.words import count_of
from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import GOLD, INK, PAPER
from hexwidgets.grid import FractionalHex, as_hex
from hexwidgets.lessons import style
from hexwidgets.lessons.explorers.base import AnchoredExplorer, Cell, Check, Explorer
from hexwidgets.lessons.explorers.dials import Dial
from hexwidgets.widget import Control

_LARGEST_LABELED = 4
_LONGEST_LINE = 30


def explore(
    function: Callable[..., Any],
    orientation: str = "flat",
    radius: int = 4,
    *,
    cell: Cell | None = None,
    anchor: Cell | None = None,
    sliders: Mapping[str, Any] | None = None,
) -> Explorer:
    """An explorer that shows `function(cell)` for the cell under the pointer.

    The function may return a cell, several cells, a mapping from cells to numbers or labels,
    or text for the panel. If it needs a second argument, that is the picture, to draw on.

    With `anchor`, there is a second point, A, and the call is `function(anchor, cell)`.
    `sliders` gives arguments by name: each from `(low, high)`, `(low, high, step)` or a list.

    >>> def opposite(cell):
    ...     return -cell
    >>> explore(opposite)
    Opposite
    opposite(Hex(2, -1))
    = (-2, 1)
    >>> def stride(a, b, n):
    ...     return a + (b - a) * n
    >>> explore(stride, anchor=(1, 0), sliders={"n": (0, 4)})
    Stride
    stride(
      Hex(1, 0),
      Hex(2, -1),
      n=2)
    = (3, -2)
    """
    if not callable(function):
        raise TypeError(f"explore needs a function of a cell, not {short_repr(function)}")
    if not isinstance(sliders := {} if sliders is None else sliders, Mapping):
        raise TypeError(
            f"sliders must be a dict such as {{'n': (0, 5)}}, not {short_repr(sliders)}"
        )
    names = set(_needed(inspect.signature(function)))
    two_points = anchor is not None or {"anchor", "cell"} <= names
    kind = _TwoPointExplorer if two_points else _FunctionExplorer
    explorer = kind(function, orientation, radius, sliders)
    points = {"cell": cell, "anchor": anchor}
    explorer._arrange(**{name: point for name, point in points.items() if point is not None})
    return explorer


def _needed(signature: inspect.Signature) -> list[str]:
    parameters = signature.parameters.values()
    return [p.name for p in parameters if p.default is p.empty and p.kind < p.VAR_POSITIONAL]


class _FunctionExplorer(Explorer):
    _POINTS: tuple[str, ...] = ("cell",)  # The attributes that the function is given, in order.

    def __init__(
        self,
        function: Callable[..., Any],
        orientation: str,
        radius: int,
        sliders: Mapping[str, Any],
    ) -> None:
        super().__init__(orientation, radius)
        self._function = function
        self._signature = inspect.signature(function)
        self._name = getattr(function, "__name__", "f").replace("<lambda>", "f")
        self.title = self._name.replace("_", " ").capitalize()
        self.help = inspect.getdoc(function) or ""
        parameters = self._signature.parameters.values()
        self._positional = [p.name for p in parameters if p.kind <= p.VAR_POSITIONAL]
        self._dials = {name: self._dial(name, values) for name, values in sliders.items()}
        self.settings = {name: dial.first for name, dial in self._dials.items()}
        self._roles = self._assign_roles()
        self._draws = "picture" in self._roles.values()

    @property
    def value(self) -> Any:
        """What the function gives for `cell`."""
        value = self._call(Picture(self.layout))
        return tuple(value) if isinstance(value, FractionalHex) else value

    def paint(self, picture: Picture) -> None:
        if not self._draws and self.radius <= _LARGEST_LABELED:
            style.paint(picture, self.board, None, style.small_label)
        self._paint_points(picture)
        value = self._call(picture)
        if isinstance(value, Mapping):
            shown_values = {cell: value[cell] for cell in self.board if cell in value}
            if all(isinstance(item, Real) for item in shown_values.values()):
                picture.heatmap({cell: float(item) for cell, item in shown_values.items()})
            else:
                style.paint(picture, shown_values, style.CHOSEN, shown_values)
        elif isinstance(value, list):
            style.paint(picture, set(value) & set(self.board), style.CHOSEN)
        elif isinstance(value, tuple) and value in self.board:
            style.paint(picture, [as_hex(value)], style.CHOSEN)
        if isinstance(value, FractionalHex):
            style.paint(picture, {value.round()} & set(self.board), style.CHOSEN)
            picture.circle(self.layout.to_pixel(value), 0.22, INK, PAPER)
        style.ring_round(picture, self.cell)

    def tools(self) -> Sequence[Control]:
        return [
            dial.control(partial(self._set, name), self.settings[name])
            for name, dial in self._dials.items()
        ]

    def formula(self) -> str:
        value, call = self.value, self._call_text()
        if isinstance(value, str):
            return value
        if isinstance(value, Mapping | list):
            return f"{call}\ngives {count_of(len(value), 'cell')}"
        if value is None:
            return call if self._draws else f"{call}\n= None"
        return f"{call}\n= {style.pair(value) if isinstance(value, tuple) else short_repr(value)}"

    def _paint_points(self, picture: Picture) -> None:
        style.paint(picture, [self.cell], GOLD)

    def _dial(self, name: str, values: Any) -> Dial:
        if name in (*super()._checks(), "anchor"):
            raise ValueError(f"a slider cannot be called {name!r}, which is part of the scene")
        if name not in self._signature.parameters:
            raise TypeError(f"{self._name} has no argument {short_repr(name)} for a slider to set")
        return Dial(name, values, self._signature.parameters[name].default)

    def _assign_roles(self) -> dict[str, str]:
        """What to give each argument that no slider sets: a point, or the picture."""
        names = [name for name in self._signature.parameters if name not in self._dials]
        needed = [name for name in _needed(self._signature) if name in names]
        roles = [*self._POINTS, "picture"]
        no_room_for_anchor = "anchor" in roles and "picture" in names[:2]
        if len(needed) > len(roles) or len(names) < len(self._POINTS) or no_room_for_anchor:
            points = "a cell" if len(self._POINTS) == 1 else "two cells"
            raise TypeError(
                f"{self._name} must take {points}, or {points} and a picture; give any other "
                "argument a default, or name it in sliders"
            )
        if "anchor" in roles and names[1:2] == ["anchor"]:
            roles[:2] = "cell", "anchor"
        return dict(zip(names, roles[: max(len(needed), len(self._POINTS))], strict=False))

    def _checks(self) -> dict[str, Check]:
        return super()._checks() | {name: dial.check for name, dial in self._dials.items()}

    def _set(self, name: str, value: Any) -> None:
        if name in self._dials:
            self.settings = {**self.settings, name: value}  # A twin shares the old one.
        else:
            super()._set(name, value)

    def _tour(self) -> dict[str, Iterable[Any]]:
        first = next(iter(self._dials.values()), None)
        return {first.name: first.tour} if first else super()._tour()

    def _call_text(self) -> str:
        points = [repr(getattr(self, role)) for role in self._roles.values() if role != "picture"]
        words = [*points, *(f"{name}={short_repr(value)}" for name, value in self.settings.items())]
        text = f"{self._name}({', '.join(words)})"
        if len(words) == 1 or len(text) <= _LONGEST_LINE:
            return text
        return f"{self._name}(\n  " + ",\n  ".join(words) + ")"

    def _call(self, picture: Picture) -> Any:
        """The function's value, with any collection of cells as a list."""
        given = {role: getattr(self, role) for role in self._POINTS} | {"picture": picture}
        arguments = {name: given[role] for name, role in self._roles.items()} | self.settings
        # By position as far as possible, as not every function takes names.
        leading = list(takewhile(arguments.__contains__, self._positional))
        value = self._function(*[arguments.pop(name) for name in leading], **arguments)
        if isinstance(value, Picture):
            if value is not picture:
                raise TypeError(f"to draw, write {self._name}(cell, picture) and add to that")
            return None
        if isinstance(value, str | Mapping | FractionalHex) or not isinstance(value, Iterable):
            return value
        items = list(value)
        if items and all(isinstance(item, Real) for item in items):
            return tuple(items)
        return list(map(as_hex, items))


class _TwoPointExplorer(_FunctionExplorer, AnchoredExplorer):
    _POINTS = ("anchor", "cell")

    def paint(self, picture: Picture) -> None:
        super().paint(picture)
        style.ring_round(picture, self.anchor, style.MISSED)

    def _paint_points(self, picture: Picture) -> None:
        self._paint_ends(picture)
