"""Asking whether a cell is among a caller's cells, whatever holds them."""

from collections.abc import Callable, Container, Iterable
from itertools import islice
from typing import Any, TypeAlias

from hexwidgets._common.checks import short_repr
from hexwidgets.grid.cell import Cell, Hex, as_hexes

Cells: TypeAlias = Container[Any] | Iterable[Cell]
Pair: TypeAlias = tuple[int, int]
Test: TypeAlias = Callable[[Pair], bool]


_HASHED: tuple[type, ...] = (set, frozenset, dict)
_LISTED: tuple[type, ...] = (list, tuple)


def searchable(name: str, cells: Cells) -> Container[Any]:
    """`cells` in a form that answers `in` quickly and rightly."""
    if isinstance(cells, str | bytes | Hex) or not isinstance(cells, Container | Iterable):
        raise TypeError(f"{name} must be a collection of cells, not {short_repr(cells)}")
    if not isinstance(cells, Container):
        return set(as_hexes(cells, name))  # `in` would use up a generator.
    if isinstance(cells, Iterable):
        # `in` is slow on a list, and on an array it matches q or r alone.
        if type(cells) in _LISTED or hasattr(cells, "dtype"):
            return set(as_hexes(cells, name))
        if type(cells) in _HASHED:
            # Checking all could cost more than the search; one shows up a set of the wrong thing.
            as_hexes(islice(cells, 1), name)
    return cells


def membership(cells: Container[Any]) -> Test:
    """`in` for plain pairs, which are quick to make. A caller's own class is still given a Hex."""
    return cells.__contains__ if type(cells) in _HASHED else lambda pair: Hex(*pair) in cells
