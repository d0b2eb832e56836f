"""What a step costs, by a caller's functions."""

import math
from collections.abc import Callable
from typing import TypeAlias

from hexwidgets._common.checks import real_number, short_repr
from hexwidgets.grid.cell import Hex

Price: TypeAlias = Callable[[Hex], float]
StepPrice: TypeAlias = Callable[[Hex, Hex], float]


def step_price(cost: Price | None, step_cost: StepPrice | None) -> StepPrice:
    """The whole price of a step from one cell to the next: the sum of those given, or else 1."""
    check_function("cost", cost)
    check_function("step_cost", step_cost, "two cells")
    if cost is None and step_cost is None:
        return lambda _source, _target: 1

    def price(source: Hex, target: Hex) -> float:
        total = 0 if cost is None else ask("cost", cost, target)
        if step_cost is not None:
            total += ask("step_cost", step_cost, source, target)
        return total

    return price


def check_function(name: str, function: object, takes: str = "a cell") -> None:
    """Refuse, say, a dict of costs at once, not when the first cost is wanted."""
    if function is not None and not callable(function):
        raise TypeError(f"{name} must be a function of {takes}, not {short_repr(function)}")


def ask(name: str, function: Callable[..., float], *cells: Hex) -> float:
    """`function(*cells)`, which must be a number from 0 to infinity."""
    price = function(*cells)
    if type(price) in (int, float) and price >= 0:
        return price
    if isinstance(price, float) and price == math.inf:
        return math.inf
    return real_number(f"the {name} of {' to '.join(map(repr, cells))}", price, 0)
