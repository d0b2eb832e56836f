"""The places on a board that a move can name."""

from numbers import Integral
from typing import Any

from hexwidgets.grid import Corner, Edge, Hex

Place = Hex | Edge | Corner


def is_cell(value: Any) -> bool:
    """Whether `value` is a `Hex`, or a plain pair that stands for one."""
    return (
        isinstance(value, tuple) and len(value) == 2 and all(isinstance(n, Integral) for n in value)
    )


def as_place(value: Any) -> Place | None:
    """The place that `value` is, if it is one."""
    if isinstance(value, Place):
        return value
    return Hex(*map(int, value)) if is_cell(value) else None


def cells_at(place: Place) -> tuple[Hex, ...]:
    """The cell itself, or those that meet at an edge or a corner."""
    return (place,) if isinstance(place, Hex) else place.cells
