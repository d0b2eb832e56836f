"""The weights, spread into lists that a cell's code indexes.

A code has one decimal digit for each axis: the `Shape` that one player would make along it.
"""

from functools import cache, lru_cache
from itertools import combinations_with_replacement, permutations
from typing import NamedTuple

from hexwidgets.games.vertex.player.shapes import threat_of
from hexwidgets.games.vertex.player.weights import COLUMNS, Weights, row_names

CODES = 10**4

# A board keeps six sums, three stances for either player to move, as fields of one integer,
# so that a single addition updates them all. The bias keeps every field positive.
_BITS = 24
_MASK, _BIAS = (1 << _BITS) - 1, 1 << (_BITS - 1)


class Tables(NamedTuple):
    """`worth[player][code]` is what such a cell of that player adds to a board's sums."""

    threat: list[int]
    own_rating: list[int]
    other_rating: list[int]
    worth: tuple[list[int], list[int]]
    empty_sums: int
    near_rating: int


@lru_cache(maxsize=4)
def tables_for(weights: Weights) -> Tables:
    """Built on first use."""
    by_code: list[tuple[int, ...]] = [()] * CODES
    for shapes in combinations_with_replacement(range(9, -1, -1), 4):
        rows = [weights.rows[name] for name in row_names(shapes)]
        totals = [sum(row[column] for row in rows) for column in range(COLUMNS)]
        *values, own_rating, other_rating = totals
        moving, waiting = values[0::2], values[1::2]
        worth = _packed(moving + waiting), _packed(waiting + moving)
        entry = threat_of(*shapes[:2]), own_rating, other_rating, *worth
        for a, b, c, d in permutations(shapes):
            by_code[1000 * a + 100 * b + 10 * c + d] = entry
    threat, own, other, worth_0, worth_1 = map(list, zip(*by_code, strict=True))
    attack, _, defend, _, answer, *_ = weights.rows["tempo"]
    *_, near_rating, _ = weights.rows["near"]
    empty_sums = _packed([_BIAS + attack, _BIAS + defend, _BIAS + answer] * 2)
    return Tables(threat, own, other, (worth_0, worth_1), empty_sums, near_rating)


@cache
def shapes_in(code: int) -> tuple[int, ...]:
    """The four shapes of a code, best first."""
    return tuple(sorted(map(int, f"{code:04}"), reverse=True))


def value_of(sums: int, turn: int, threatened: bool) -> int:
    """A position's value for the mover, who takes the best stance that is open to them."""
    sums >>= 3 * _BITS * turn
    if threatened:
        return ((sums >> (2 * _BITS)) & _MASK) - _BIAS
    return max(sums & _MASK, (sums >> _BITS) & _MASK) - _BIAS


def _packed(fields: list[int]) -> int:
    return sum(field << (_BITS * place) for place, field in enumerate(fields))
