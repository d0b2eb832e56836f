"""What the shapes on an empty cell are worth, as a table in a text file.

A row is for a cell's best two shapes, or for its third. A shape is written as its length, after
`o` if it is open or `w` if it is wide. The row `tempo` is for having the move, and `near` for each
of the last two markers that is within two steps of a move.

Each pair of columns is for a cell of the player to move, then for a cell of the player who waits.
The first three pairs value a position: when the mover would rather attack, would rather defend, or
must answer an open three. The last pair rates the cell as a move.
"""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Self

from hexwidgets.games.vertex.player.shapes import Shape

# The value that multiplies the odds of winning by e, and the rating that does so for being best.
VALUE_UNIT, RATING_UNIT = 200, 10
COLUMNS = 8

_SHAPE_NAMES = ("-", "2", "o2", "w2", "3", "o3", "w3", "4", "o4")
_HEADING = "#                 attack        defend        answer          move"


@dataclass(frozen=True, eq=False)
class Weights:
    """The table's rows, by name."""

    rows: dict[str, list[int]]

    @classmethod
    def read(cls, text: str) -> Self:
        lines = [line.split() for line in text.splitlines() if not line.startswith("#")]
        return cls({" ".join(line[:-COLUMNS]): list(map(int, line[-COLUMNS:])) for line in lines})

    def __str__(self) -> str:
        lines = [
            f"{name:10}" + "".join(f"{weight:7}" for weight in row)
            for name, row in self.rows.items()
        ]
        return "\n".join([_HEADING, *lines, ""])


def row_names(shapes: tuple[int, ...]) -> list[str]:
    """The rows that add up to a cell with these shapes, best first.

    A cell that wins outright has none, because the search never values such a position.

    >>> row_names((Shape.FOUR, Shape.OPEN_THREE, Shape.TWO, Shape.NONE))
    ['4 o3', 'third 2']
    """
    if shapes[0] in (Shape.NONE, Shape.FIVE):
        return []
    best, second, third = (_SHAPE_NAMES[shape] for shape in shapes[:3])
    return [f"{best} {second}", f"third {third}"] if shapes[2] else [f"{best} {second}"]


@cache
def trained_weights() -> Weights:
    """For the strongest play. benchmarks/vertex_train.py can replace them."""
    return _packaged("weights.txt")


@cache
def fixed_weights() -> Weights:
    """For the levels whose seeded games must never change."""
    return _packaged("fixed_weights.txt")


def _packaged(name: str) -> Weights:
    return Weights.read(files(__package__).joinpath(name).read_text(encoding="utf-8"))
