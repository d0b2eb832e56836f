"""Comparing two formulas, by working both out for many values of their letters."""

import math
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from hexwidgets.lessons.exercises.dice import Dice
from hexwidgets.reading import NotReal, Unreadable, read_formula

Point = dict[str, Decimal]
# A formula's value at each point: None where it divides by 0 or is too large, and NaN where it
# takes a root of a negative number.
Values = tuple[Fraction | float | None, ...]

# Points are drawn as (largest numerator, denominator). Small whole numbers meet the ties and zeros
# where max and |x| change course, and small decimals suit a formula such as √(1 - n²).
_SCALES = (1, 1), (3, 1), (12, 1), (120, 1), (1200, 1), (999, 1000), (1999, 100)
_POINTS_OF_EACH_SCALE = 30


class Letters(NamedTuple):
    """A formula's letters, and those among them that stand for `positive` or `whole` numbers."""

    names: str
    positive: str
    whole: str


@lru_cache
def points_for(letters: Letters) -> list[Point]:
    """Return the points at which formulas are compared, the simplest first."""
    dice, points = Dice("formulas"), {}
    for largest, denominator in _SCALES:
        for _ in range(_POINTS_OF_EACH_SCALE):
            point = {}
            for name in letters.names:
                top = dice.number(1 if name in letters.positive else -largest, largest)
                point[name] = Decimal(top) / (1 if name in letters.whole else denominator)
            points[tuple(point.values())] = point
    return list(points.values())


@lru_cache
def values_of(formula: str, letters: Letters) -> Values:
    """Work out a formula at every point. A class has few different ones, so they are cached."""
    expression = read_formula(formula, letters.names)
    values: list[Fraction | float | None] = []
    for point in points_for(letters):
        try:
            values.append(expression.value(point))
        except Unreadable as reason:
            values.append(math.nan if isinstance(reason, NotReal) else None)
    if not any(isinstance(value, Fraction) for value in values):
        raise Unreadable("It has no value.")
    return tuple(values)


def difference(given: Values, wanted: Values, letters: Letters) -> Point | None:
    """Return a point that shows that two formulas differ, or None if they are equal.

    Points where `wanted` has no value are left out. `given` may have gaps too, so (n² - n)/(n - 1)
    equals n; but √n √n does not, and nor does a formula that has more gaps than values.
    """
    gaps, agreed = [], 0
    for point, value, key in zip(points_for(letters), given, wanted, strict=True):
        if not isinstance(key, Fraction):
            continue
        if value is None:
            gaps.append(point)
        elif isinstance(value, Fraction) and abs(value - key) * 10**25 <= 1 + abs(key):
            agreed += 1
        else:
            return point
    return gaps[0] if len(gaps) >= agreed else None
