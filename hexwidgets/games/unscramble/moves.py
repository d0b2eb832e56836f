"""The moves of Unscramble: one of four operators, which turns some tiles about a pivot."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import Any

from hexwidgets._common.checks import check_kind, one_of, short_repr
from hexwidgets.engine import IllegalMove, tokens
from hexwidgets.grid import Hex, as_hex

OPERATORS = ("ring", "even", "odd", "triad")

_NEIGHBORS_TURNED = {"ring": slice(0, 6), "even": slice(0, 6, 2), "odd": slice(1, 6, 2)}
_CLOCKWISE = {
    "cw": True,
    "clockwise": True,
    "ccw": False,
    "counterclockwise": False,
    "anticlockwise": False,
}


@dataclass(frozen=True, repr=False)
class Move:
    """A rigid turn of some tiles about a pivot.

    `pivot` holds one cell or, for a triad, the three cells at a corner in clockwise order.

    >>> move = Move.parse("Triad (4, 4) (3, 5) (3, 4) CW")
    >>> print(move.inverse)
    triad 3,4 4,4 3,5 ccw
    """

    operator: str
    pivot: tuple[Hex, ...]
    clockwise: bool = True

    def __post_init__(self) -> None:
        if self.operator not in OPERATORS:
            object.__setattr__(self, "operator", one_of("operator", self.operator, OPERATORS))
        if type(self.pivot) is not tuple or not self.pivot or type(self.pivot[0]) is not Hex:
            object.__setattr__(self, "pivot", _read_pivot(self.pivot))

    @cached_property
    def cells(self) -> tuple[Hex, ...]:
        """The cells that turn, in clockwise order."""
        if self.operator == "triad":
            return self.pivot
        return tuple(self.pivot[0].neighbors())[_NEIGHBORS_TURNED[self.operator]]

    @property
    def steps(self) -> int:
        """The turn in sixths of a circle; clockwise is positive."""
        return 6 // len(self.cells) * (1 if self.clockwise else -1)

    @property
    def destinations(self) -> dict[Hex, Hex]:
        """Where the tile on each cell goes."""
        shift = 1 if self.clockwise else -1
        return dict(zip(self.cells, self.cells[shift:] + self.cells[:shift], strict=True))

    @property
    def inverse(self) -> "Move":
        """The move that takes this one back."""
        return Move(self.operator, self.pivot, not self.clockwise)

    @classmethod
    def parse(cls, text: str) -> "Move":
        """Read a move such as `ring 3,4 cw` or `triad 3,4 4,4 3,5 ccw`."""
        words = tokens(text)
        if words[-3:-1] in (["counter", "-"], ["anti", "-"]) and words[-1] == "clockwise":
            words[-3:] = ["ccw"]
        match words:
            case ["ring" | "even" | "odd" as operator, int(q), int(r), str(way)] if (
                way in _CLOCKWISE
            ):
                return cls(operator, (Hex(q, r),), _CLOCKWISE[way])
            case ["triad", int(a), int(b), int(c), int(d), int(e), int(f), str(way)] if (
                way in _CLOCKWISE
            ):
                return cls("triad", _corner([Hex(a, b), Hex(c, d), Hex(e, f)]), _CLOCKWISE[way])
        raise IllegalMove(
            f"{short_repr(text)} is not a move. Write one like 'ring 3,4 cw', 'even 3,4 ccw', "
            "'odd 3,4 cw' or 'triad 3,4 4,4 3,5 cw'."
        )

    def __str__(self) -> str:
        return (
            f"{self.operator} {' '.join(map(str, self.pivot))} {'cw' if self.clockwise else 'ccw'}"
        )

    def __repr__(self) -> str:
        return f"Move.parse({str(self)!r})"


def pivots_at(cell: Hex, operator: str) -> tuple[tuple[Hex, ...], ...]:
    """The pivots that belong to a cell: itself, or for triads its two corners on the right."""
    if operator != "triad":
        return ((cell,),)
    return (cell, cell + (1, -1), cell + (1, 0)), (cell, cell + (1, 0), cell + (0, 1))


def _read_pivot(pivot: Any) -> tuple[Hex, ...]:
    check_kind("pivot", pivot, tuple | list, "a cell or a tuple of cells")
    is_one_cell = not pivot or isinstance(pivot[0], Integral)
    return (as_hex(pivot),) if is_one_cell else tuple(map(as_hex, pivot))


def _corner(cells: Sequence[Hex]) -> tuple[Hex, ...]:
    """Put three cells in the order of a triad's pivot, or refuse them if they meet at no corner."""
    for pivot in pivots_at(min(cells), "triad"):
        if set(pivot) == set(cells):
            return pivot
    raise IllegalMove(f"The cells {' '.join(map(str, cells))} do not meet at a corner.")
