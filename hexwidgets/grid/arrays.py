"""Maps of `{cell: value}` stored in numpy arrays, and read back."""

from collections.abc import Iterable, Mapping
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hexwidgets._common.checks import check_kind, short_repr, whole_number
from hexwidgets.grid.cell import Cell, Hex, as_hexes, check_size


def map_to_array(
    values: Mapping[Any, Any], *, fill: Any = 0, form: str | None = None
) -> tuple[NDArray[Any], tuple[int, int]]:
    """The smallest array that holds `{cell: value}`, and the `(col, row)` of its `[0, 0]`.

    It is indexed `[row, col]`: `[r, q]`, unless an offset `form` is given. Gaps hold `fill`.
    Unless every value is a number, the array holds Python objects.

    >>> array, first = map_to_array({(-1, 0): 7, (1, 0): 8, (0, 1): 9})
    >>> array.tolist(), first
    ([[7, 0, 8], [0, 9, 0]], (-1, 0))
    """
    check_kind("values", values, Mapping, "a mapping from cell to value")
    places = [_place(cell, form) for cell in as_hexes(values)]
    if not places:
        return np.empty((0, 0)), (0, 0)
    cols, rows = zip(*places, strict=True)
    left, top = min(cols), min(rows)
    shape = max(rows) - top + 1, max(cols) - left + 1
    check_size("array", shape[0] * shape[1])
    items = [fill, *values.values()]
    numeric = all(issubclass(kind, Number | np.bool_) for kind in set(map(type, items)))
    choices = np.array(items) if numeric else np.fromiter(items, object)
    chosen = np.zeros(shape, np.intp)
    chosen[[row - top for row in rows], [col - left for col in cols]] = range(1, len(items))
    return choices[chosen], (left, top)


def map_from_array(
    array: ArrayLike,
    first: tuple[int, int] = (0, 0),
    *,
    cells: Iterable[Cell] | None = None,
    form: str | None = None,
) -> dict[Hex, Any]:
    """Read `{cell: value}` from an array laid out as by `map_to_array`: all of it, or `cells`.

    >>> map_from_array([[7, 0, 8], [0, 9, 0]], (-1, 0), cells=[(1, 0), (0, 1)])
    {Hex(1, 0): 8, Hex(0, 1): 9}
    """
    # Left to choose, numpy would turn the numbers of a list like [1, "wild"] into text.
    table = array if isinstance(array, np.ndarray) else np.array(array, object)
    if table.ndim != 2:
        raise ValueError(f"the array must have shape (rows, columns), not {table.shape}")
    check_size("array", table.size)
    if not isinstance(first, tuple | list) or len(first) != 2:
        raise TypeError(f"first must be a pair (col, row), not {short_repr(first)}")
    left, top = (whole_number("first", number) for number in first)
    height, width = table.shape
    rows = table.tolist()
    if cells is None:
        return {
            Hex.from_offset(col, row, form) if form else Hex(col, row): value
            for row, values in enumerate(rows, top)
            for col, value in enumerate(values, left)
        }
    found = {}
    for cell in as_hexes(cells):
        col, row = _place(cell, form)
        if not (0 <= col - left < width and 0 <= row - top < height):
            raise ValueError(f"{cell!r} lies outside the array of shape {table.shape}")
        found[cell] = rows[row - top][col - left]
    return found


def _place(cell: Hex, form: str | None) -> tuple[int, int]:
    return cell.to_offset(form) if form else cell
