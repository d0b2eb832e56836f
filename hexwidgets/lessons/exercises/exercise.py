"""What an exercise is: a function that takes `Dice` and returns a question."""

import hashlib
from collections.abc import Callable, Iterable
from typing import TypeVar

from hexwidgets._common.checks import whole_number
from hexwidgets.engine import Chance
from hexwidgets.grid import Hex, hexagon
from hexwidgets.lessons.exercises.functions import WriteFunction
from hexwidgets.lessons.exercises.questions import QuizQuestion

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


Question = QuizQuestion | WriteFunction
Exercise = Callable[[Dice], Question]
