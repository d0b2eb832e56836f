"""`Dice`, the seeded random choices from which questions and their cases are made."""

import hashlib
from collections.abc import Iterable
from typing import TypeVar

from hexwidgets._common.checks import whole_number
from hexwidgets.engine import Chance
from hexwidgets.grid import Hex, hexagon

Item = TypeVar("Item")


class Dice:
    """A source of random choices that depend only on some text, on any machine and Python.

    >>> Dice("Ada").number(1, 100) == Dice("Ada").number(1, 100)
    True
    """

    def __init__(self, text: str) -> None:
        digest = hashlib.sha256(text.encode(errors="replace")).digest()
        self._chance = Chance(int.from_bytes(digest[:8]))

    def number(self, low: int, high: int) -> int:
        """Draw a whole number from `low` to `high`, both included."""
        span = whole_number("high", high, whole_number("low", low)) - low + 1
        offset, self._chance = self._chance.below(span)
        return low + offset

    def choice(self, items: Iterable[Item]) -> Item:
        """Draw one of the items."""
        return self.sample(items, 1)[0]

    def sample(self, items: Iterable[Item], count: int) -> list[Item]:
        """Draw `count` of the items, none of them twice."""
        left = sorted(items, key=repr) if isinstance(items, set | frozenset) else list(items)
        if whole_number("count", count, 0) > len(left):
            raise ValueError(f"cannot choose {count} from {len(left)} items")
        return [left.pop(self.number(0, len(left) - 1)) for _ in range(count)]

    def cell(self, radius: int) -> Hex:
        """Draw a cell within `radius` steps of `(0, 0)`."""
        return self.choice(hexagon(radius))


def random_cell(dice: Dice, size: int) -> Hex:
    """Draw a cell for a case. Its coordinates reach 1 at size 1, and twice as far at each size."""
    reach = 2 ** (size - 1)
    return Hex(dice.number(-reach, reach), dice.number(-reach, reach))
