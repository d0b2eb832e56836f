"""Check arguments, so that every layer words its errors the same way."""

import math
import reprlib
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any


def short_repr(value: object) -> str:
    """Return a value's `repr`, cut short enough for an error message."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print integers with thousands of digits.
        return "a huge number"


def whole_number(name: str, value: object, low: float = -math.inf, high: float = math.inf) -> int:
    """Check that `value` is a whole number from `low` to `high`, and return it as an int."""
    if type(value) is int and low <= value <= high:  # Asking about Integral is slow.
        return value
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number, not {short_repr(value)}")
    _check_range(name, int(value), low, high)
    return int(value)


def real_number(name: str, value: object, low: float = -math.inf, high: float = math.inf) -> float:
    """Check that `value` is a finite number from `low` to `high`, and return it as a float."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {short_repr(value)}")
    try:
        number = float(value)
    except OverflowError:
        number = math.inf
    if not math.isfinite(number):
        raise ValueError(f"{name} must be a finite number, not {short_repr(value)}")
    _check_range(name, number, low, high)
    return number


def flag(name: str, value: object) -> bool:
    """Check that `value` is True or False, and return it."""
    if not isinstance(value, bool):
        raise TypeError(f"{name} must be True or False, not {short_repr(value)}")
    return value


def check_kind(name: str, value: object, kind: Any, wanted: str) -> None:
    """Check that `value` is an instance of `kind`. `wanted` describes that type in the error."""
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be {wanted}, not {short_repr(value)}")


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    """Return the choice that `value` names, whatever its case and surrounding spaces."""
    if isinstance(value, str):
        for choice in choices:
            if choice.lower() == value.strip().lower():
                return choice
    error = ValueError if isinstance(value, str) else TypeError
    raise error(f"{name} must be one of {', '.join(map(repr, choices))}, not {short_repr(value)}")


def _check_range(name: str, number: float, low: float, high: float) -> None:
    if number < low:
        raise ValueError(f"{name} must be at least {low:,}, not {short_repr(number)}")
    if number > high:
        raise ValueError(f"{name} must be at most {high:,}, not {short_repr(number)}")
