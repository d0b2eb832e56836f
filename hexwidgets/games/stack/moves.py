"""A move: a cell and, for a wild, the number that it becomes."""

from dataclasses import dataclass

from hexwidgets._common.checks import short_repr, whole_number
from hexwidgets.engine import IllegalMove, tokens
from hexwidgets.games.stack.tiles import NUMBERS
from hexwidgets.grid import Hex, as_hex


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Move:
    """The tile in hand, played on `cell`. Without a `number` it is equal to its cell.

    >>> Move.parse("(0, 3)") == (0, 3)
    True
    >>> print(Move((0, 3), 2))
    0,3 as 2
    """

    cell: Hex
    number: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "cell", as_hex(self.cell))
        if self.number is not None:
            number = whole_number("a wild's number", self.number)
            if number not in NUMBERS:
                raise IllegalMove(f"A wild can be 1 to 9, not {short_repr(number)}.")
            object.__setattr__(self, "number", number)

    @classmethod
    def parse(cls, text: str) -> "Move":
        """Read a move such as `0,3` or `0,3 as 2`."""
        match tokens(text):
            case [int(q), int(r)]:
                return cls(Hex(q, r))
            case [int(q), int(r), "as", int(number)]:
                return cls(Hex(q, r), number)
        raise IllegalMove(
            f"{short_repr(text)} is not a move. Write a cell like '0,3', or '0,3 as 2' for a wild."
        )

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Move):
            return (self.cell, self.number) == (other.cell, other.number)
        if isinstance(other, tuple):
            return self.number is None and self.cell == other
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self.cell if self.number is None else (self.cell, self.number))

    def __str__(self) -> str:
        return str(self.cell) if self.number is None else f"{self.cell} as {self.number}"

    def __repr__(self) -> str:
        return f"Move.parse({str(self)!r})"
