"""The static evaluation of Vertex: what the shapes on each empty cell are worth.

The weights are a table in a text file. A row is for a cell's best two shapes, or for its third. A
shape is written as its length, after `o` if it is open or `w` if it is wide. The row `tempo` is for
having the move, and `near` for each of the last two markers that is within two steps of a move.

Each pair of columns is for a cell of the player to move, then for a cell of the player who waits.
The first three pairs value a position: when the mover would rather attack, would rather defend, or
must answer an open three. The last pair rates the cell as a move.

For speed, the weights are spread into lists that are indexed by a cell's code. A code has one
decimal digit for each axis: the `Shape` that one player would make along it.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import combinations_with_replacement, permutations
from typing import NamedTuple, Self

from hexwidgets.games.vertex.player.shapes import Shape, threat_of

COLUMNS = 8

_SHAPE_NAMES = ("-", "2", "o2", "w2", "3", "o3", "w3", "4", "o4")

CODES = 10**4

# A board keeps six sums: attack, defend and answer, for either player to move. They are fields of
# one integer, so that a single addition updates them all. The bias keeps every field positive.
_BITS = 24
_MASK, _BIAS = (1 << _BITS) - 1, 1 << (_BITS - 1)


@dataclass(frozen=True, eq=False)
class Weights:
    """A table of weights, with its rows by name."""

    rows: dict[str, list[int]]

    @classmethod
    def read(cls, text: str) -> Self:
        lines = [line.split() for line in text.splitlines() if not line.startswith("#")]
        return cls({" ".join(line[:-COLUMNS]): list(map(int, line[-COLUMNS:])) for line in lines})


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
    """The weights of hard play, hints and reviews. benchmarks/vertex_train.py can replace them."""
    return Weights.read(files(__package__).joinpath("weights.txt").read_text("utf-8"))


@cache
def fixed_weights() -> Weights:
    """The weights of the easy and medium levels, which must never change.

    A challenge code holds a level and a seed, and must give the same opponent in every release.
    """
    return Weights.read(files(__package__).joinpath("fixed_weights.txt").read_text("utf-8"))


class EvaluationTables(NamedTuple):
    """The weights, as lists that are indexed by a cell's code.

    `value[player][code]` is what such a cell of that player adds to a board's sums.
    """

    threat: list[int]
    own_rating: list[int]
    other_rating: list[int]
    value: tuple[list[int], list[int]]
    empty_sums: int
    near_rating: int


@lru_cache(maxsize=4)
def tables_for(weights: Weights) -> EvaluationTables:
    """Build the look-up tables for some weights, or return those built before."""
    by_code: list[tuple[int, ...]] = [()] * CODES
    for shapes in combinations_with_replacement(range(9, -1, -1), 4):
        rows = [weights.rows[name] for name in row_names(shapes)]
        totals = [sum(row[column] for row in rows) for column in range(COLUMNS)]
        *values, own_rating, other_rating = totals
        moving, waiting = values[0::2], values[1::2]
        value = _packed(moving + waiting), _packed(waiting + moving)
        entry = threat_of(*shapes[:2]), own_rating, other_rating, *value
        for a, b, c, d in permutations(shapes):
            by_code[1000 * a + 100 * b + 10 * c + d] = entry
    threat, own, other, value_0, value_1 = map(list, zip(*by_code, strict=True))
    attack, _, defend, _, answer, *_ = weights.rows["tempo"]
    *_, near_rating, _ = weights.rows["near"]
    empty_sums = _packed([_BIAS + attack, _BIAS + defend, _BIAS + answer] * 2)
    return EvaluationTables(threat, own, other, (value_0, value_1), empty_sums, near_rating)


@cache
def shapes_in(code: int) -> tuple[int, ...]:
    """The four shapes of a code, best first."""
    return tuple(sorted(map(int, f"{code:04}"), reverse=True))


def evaluate(sums: int, turn: int, threatened: bool) -> int:
    """A position's value for the mover, from a board's sums.

    A mover who is `threatened` by an open three must answer. Any other attacks or defends,
    whichever is worth more.
    """
    sums >>= 3 * _BITS * turn
    if threatened:
        return ((sums >> (2 * _BITS)) & _MASK) - _BIAS
    return max(sums & _MASK, (sums >> _BITS) & _MASK) - _BIAS


def _packed(fields: list[int]) -> int:
    return sum(field << (_BITS * place) for place, field in enumerate(fields))
