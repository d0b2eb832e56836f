"""The weights, spread into lists that a cell's code indexes.

A code has one decimal digit for each axis: the `Shape` that one player would make along it.
"""

from functools import cache
from itertools import combinations_with_replacement, permutations
from typing import NamedTuple

from hexwidgets.games.vertex.player import weights
from hexwidgets.games.vertex.player.shapes import threat_of

CODES = 10**4
_SHAPE_NAMES = ("-", "2", "o2", "w2", "3", "o3", "w3", "4", "o4")

# A board keeps six sums, three stances for either player to move, as fields of one integer,
# so that a single addition updates them all. The bias keeps every field positive.
_BITS = 24
_MASK, _BIAS = (1 << _BITS) - 1, 1 << _BITS - 1


class Tables(NamedTuple):
    """`worth[player][code]` is what such a cell of that player adds to a board's sums."""

    threat: list[int]
    own_rating: list[int]
    other_rating: list[int]
    worth: tuple[list[int], list[int]]
    empty_sums: int


@cache
def tables() -> Tables:
    """Built on first use."""
    pairs, thirds = _read(weights.BEST_TWO_SHAPES), _read(weights.THIRD_SHAPE)
    rows: list[tuple[int, ...]] = [()] * CODES
    for shapes in combinations_with_replacement(range(9, -1, -1), 4):
        # A cell that wins outright needs no weights: the search never values such a position.
        pair, third = pairs.get(shapes[:2], [0] * 8), thirds.get(shapes[2:3], [0] * 8)
        *values, own_rating, other_rating = (a + b for a, b in zip(pair, third, strict=True))
        moving, waiting = values[0::2], values[1::2]
        worth = _packed(moving + waiting), _packed(waiting + moving)
        row = threat_of(*shapes[:2]), own_rating, other_rating, *worth
        for a, b, c, d in permutations(shapes):
            rows[1000 * a + 100 * b + 10 * c + d] = row
    threat, own, other, worth_0, worth_1 = map(list, zip(*rows, strict=True))
    empty_sums = _packed([_BIAS + tempo for tempo in weights.TEMPO] * 2)
    return Tables(threat, own, other, (worth_0, worth_1), empty_sums)


@cache
def shapes_in(code: int) -> tuple[int, ...]:
    """The four shapes of a code, best first."""
    return tuple(sorted(map(int, f"{code:04}"), reverse=True))


def value_of(sums: int, turn: int, threatened: bool) -> int:
    """A position's value for the mover, who takes the best stance that is open to them."""
    sums >>= 3 * _BITS * turn
    if threatened:
        return (sums >> 2 * _BITS & _MASK) - _BIAS
    return max(sums & _MASK, sums >> _BITS & _MASK) - _BIAS


def _packed(fields: list[int]) -> int:
    return sum(field << _BITS * place for place, field in enumerate(fields))


def _read(table: str) -> dict[tuple[int, ...], list[int]]:
    rows = (line.split() for line in table.strip().splitlines())
    return {tuple(map(_SHAPE_NAMES.index, row[:-8])): [int(n) for n in row[-8:]] for row in rows}
