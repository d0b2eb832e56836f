"""`explore`: an explorer made from one function."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from typing import Any

from hexwidgets._checks import shown
from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import GOLD
from hexwidgets.grid import as_hex
from hexwidgets.lessons import style
from hexwidgets.lessons.explorers.base import Explorer

_LARGEST_LABELED = 4


def explore(function: Callable[..., Any], orientation: str = "flat", radius: int = 4) -> Explorer:
    """An explorer that shows `function(cell)` for the cell under the pointer.

    The function may return a cell, several cells, a mapping from cells to numbers or labels,
    or text for the panel. If it needs a second argument, that is the picture, to draw on.

    >>> def opposite(cell):
    ...     return -cell
    >>> explore(opposite)
    Opposite
    opposite(Hex(2, -1))
    = (-2, 1)
    """
    if not callable(function):
        raise TypeError(f"explore needs a function of a cell, not {shown(function)}")
    return _FunctionExplorer(function, orientation, radius)


class _FunctionExplorer(Explorer):
    def __init__(self, function: Callable[..., Any], orientation: str, radius: int) -> None:
        super().__init__(orientation, radius)
        self._function = function
        self._name = getattr(function, "__name__", "f").replace("<lambda>", "f")
        parameters = inspect.signature(function).parameters.values()
        needed = [p for p in parameters if p.default is p.empty and p.kind < p.VAR_POSITIONAL]
        if len(needed) > 2 or not parameters:
            raise TypeError(f"{self._name} must take a cell, or a cell and a picture")
        self._draws = len(needed) == 2
        self.title = self._name.replace("_", " ").capitalize()
        self.help = inspect.getdoc(function) or ""

    @property
    def value(self) -> Any:
        """What the function gives for `cell`."""
        return self._call(Picture(self.layout))

    def paint(self, picture: Picture) -> None:
        if not self._draws and self.radius <= _LARGEST_LABELED:
            style.paint(picture, self.board, None, style.small_label)
        style.paint(picture, [self.cell], GOLD)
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
        style.ring_round(picture, self.cell)

    def formula(self) -> str:
        value, call = self.value, f"{self._name}({self.cell!r})"
        if isinstance(value, str):
            return value
        if isinstance(value, Mapping | list):
            return f"{call}\ngives {style.count(len(value), 'cell')}"
        if value is None:
            return call if self._draws else f"{call}\n= None"
        return f"{call}\n= {style.pair(value) if isinstance(value, tuple) else shown(value)}"

    def _call(self, picture: Picture) -> Any:
        """The function's value, with any collection of cells as a list."""
        value = self._function(self.cell, picture) if self._draws else self._function(self.cell)
        if isinstance(value, Picture):
            if value is not picture:
                raise TypeError(f"to draw, write {self._name}(cell, picture) and add to that")
            return None
        if isinstance(value, str | Mapping) or not isinstance(value, Iterable):
            return value
        items = list(value)
        if items and all(isinstance(item, Real) for item in items):
            return tuple(items)
        return list(map(as_hex, items))
