"""Comparing what a student's function returned with the right value, and showing both."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from itertools import count
from numbers import Real
from typing import Any

from hexwidgets._common.checks import short_repr
from hexwidgets.grid import Hex

# A collection of more than so many items is cut down to its first few.
_MOST_SHOWN, _FIRST_FEW = 7, 5
_USUAL_DECIMALS, _ALL_DECIMALS = 4, 324


class WrongType(Exception):
    """Raised when a value is not even the right sort of thing."""


def coerce(value: Any, model: Any) -> Any:
    """Convert `value` to the form of `model`. Lists pass for tuples and sets, pairs for cells."""
    value = _without_numpy(value)
    if isinstance(model, bool):
        _require(isinstance(value, bool))
    elif isinstance(model, Real):
        _require(isinstance(value, Real) and not isinstance(value, bool))
        _require(-1e300 < value < 1e300)  # Not NaN, nor too large for a float.
    elif isinstance(model, Mapping):
        _require(isinstance(value, Mapping))
        key, item = next(iter(model.items()), (None, None))
        return {coerce(k, key): coerce(v, item) for k, v in value.items()}
    elif isinstance(model, Set | list):
        kind = Collection if isinstance(model, Set) else Sequence
        _require(isinstance(value, kind) and not isinstance(value, str | Mapping))
        items = _items(value, model)
        try:
            return set(items) if isinstance(model, Set) else items
        except TypeError:  # An item such as a list, which no set can hold.
            raise WrongType from None
    elif isinstance(model, tuple):
        _require(isinstance(value, tuple | list) and len(value) == len(model))
        parts = tuple(map(coerce, value, model))
        whole = isinstance(model, Hex) and all(part % 1 == 0 for part in parts)
        return Hex(*parts) if whole else parts
    return value


def matches(value: Any, wanted: Any) -> bool:
    """Return whether two values are equal, forgiving rounding errors in floats."""
    if isinstance(wanted, float) and isinstance(value, Real):
        return math.isclose(value, wanted, rel_tol=1e-6, abs_tol=1e-6)
    if (indices := _shared_indices(value, wanted)) is not None:
        return all(matches(value[index], wanted[index]) for index in indices)
    return bool(value == wanted)


def type_in_words(model: Any) -> str:
    """Say what sort of thing a value is, in a student's words."""
    match model:
        case bool():
            return "True or False"
        case Real():
            return "a number"
        case Hex():
            return "a cell (q, r)"
        case tuple():
            return f"a tuple of {len(model)} values"
        case Mapping():
            return "a dict"
        case Set() | list():
            items = "cells" if isinstance(next(iter(model), Hex(0, 0)), Hex) else "values"
            return f"a {'list' if isinstance(model, list) else 'list or set'} of {items}"
    return f"a {type(model).__name__}"


def cells_in(value: Any) -> set[Hex]:
    """Return the cells that a value is, or holds."""
    items = value if isinstance(value, Set | list | Mapping) else [value]
    return {item for item in items if isinstance(item, Hex)}


def describe_difference(value: Any, wanted: Any) -> list[str]:
    """Return lines that show two unequal values, so that the difference can be seen.

    >>> describe_difference((15.0, 8.6603), (15.0, 8.660254))
    ['It returned', '  (15.0, 8.6603)', 'instead of', '  (15.0, 8.66025)']
    """
    place, got, expected = _first_difference(value, wanted)
    decimals = _decimals_needed(got, expected)
    if place and isinstance(wanted, Mapping):
        texts = [show_value(each[place[0]], decimals) for each in (value, wanted)]
        lines = [f"For {show_value(place[0])} it has {texts[0]} instead of {texts[1]}."]
    else:
        texts = [show_value(each, decimals) for each in (value, wanted)]
        lines = ["It returned", f"  {texts[0]}", "instead of", f"  {texts[1]}"]
    if isinstance(wanted, Set | Mapping) and not place:
        return lines + _missing_and_extra(set(value), set(wanted))
    left_out = "…" in texts[1] and any(isinstance(i, int) and i >= _FIRST_FEW for i in place)
    if texts[0] != texts[1] and not left_out:
        return lines
    where = "".join(f"[{show_value(index)}]" for index in place)
    if isinstance(got, str) and isinstance(expected, str):
        start = next(i for i in count() if got[i : i + 1] != expected[i : i + 1])
        where = f"{where}[{start}:]"
        got = got[start : start + 20]
        expected = expected[start : start + 20]
    detail = f"{show_value(got, decimals)} instead of {show_value(expected, decimals)}"
    return [*lines, f"At {where} it has {detail}."] if where else lines


def duplicates(value: Any, model: Set[Any]) -> list[Any]:
    """Return the items that `value` lists more than once. It must have the form of `model`."""
    counts = Counter(_items(_without_numpy(value), model))
    return [item for item in counts if counts[item] > 1]


def _first_difference(value: Any, wanted: Any) -> tuple[list[Any], Any, Any]:
    """Return the indices that lead to the first two parts that differ, and those parts."""
    for index in _shared_indices(value, wanted) or ():
        if not matches(value[index], wanted[index]):
            place, got, expected = _first_difference(value[index], wanted[index])
            return [index, *place], got, expected
    return [], value, wanted


def _shared_indices(value: Any, wanted: Any) -> Iterable[Any] | None:
    """Return the keys or indices of two containers, or None unless they have the same ones."""
    if isinstance(wanted, Mapping) and isinstance(value, Mapping):
        return wanted.keys() if value.keys() == wanted.keys() else None
    if isinstance(wanted, tuple | list) and isinstance(value, tuple | list):
        return range(len(wanted)) if len(value) == len(wanted) else None
    return None


def _decimals_needed(got: Any, expected: Any) -> int:
    if not isinstance(got, int | float) or not isinstance(expected, int | float):
        return _USUAL_DECIMALS
    choices = range(_USUAL_DECIMALS, _ALL_DECIMALS)
    return next((n for n in choices if round(got, n) != round(expected, n)), _ALL_DECIMALS)


def _missing_and_extra(given: set[Any], wanted: set[Any]) -> list[str]:
    lines = []
    groups = ("Missing", "amber +", wanted - given), ("Extra", "red ×", given - wanted)
    for heading, mark, items in groups:
        if items and items == cells_in(items):
            lines.append(f"{heading} ({mark}): {show_value(sorted(items))}")
        elif items:
            lines.append(f"{heading}: {show_value(stable_order(items), _ALL_DECIMALS)}")
    return lines


def _items(value: Any, model: Collection[Any]) -> list[Any]:
    sample = next(iter(model), Hex(0, 0))
    return [coerce(item, sample) for item in value]


def _without_numpy(value: Any) -> Any:
    return value.tolist() if hasattr(type(value), "tolist") else value


def _require(condition: bool) -> None:
    if not condition:
        raise WrongType


def show_value(value: Any, decimals: int = _USUAL_DECIMALS) -> str:
    """Write a value as a student would type it, cut short if it is long.

    >>> show_value([Hex(1, 2), (2 / 3,)]), show_value(list(range(20)))
    ('[(1, 2), (0.6667,)]', '[0, 1, 2, 3, 4, … 15 more]')
    """
    return _abridged(value, decimals, depth=4)


def as_code(value: Any) -> str:
    """Write Python for exactly this value, for a notebook that has `import hexwidgets as hw`.

    >>> as_code({Hex(1, 2): (2 / 3, set())})
    '{hw.Hex(1, 2): (0.6666666666666666, set())}'
    """
    if isinstance(value, Hex):
        return f"hw.{value!r}"
    if isinstance(value, float):
        return repr(float(value)) if math.isfinite(value) else f"float('{value}')"
    if type(value) is frozenset:
        return f"frozenset({as_code(set(value))})"
    if type(value) is dict:
        return _bracketed(value, [f"{as_code(key)}: {as_code(value[key])}" for key in value])
    if type(value) is set and len(value) > _MOST_SHOWN and set(map(type, value)) == {Hex}:
        return f"{{hw.Hex(q, r) for q, r in {list(map(tuple, stable_order(value)))}}}"
    if type(value) in (set, list, tuple):
        return _bracketed(value, list(map(as_code, stable_order(value))))
    return repr(value)


def stable_order(items: Iterable[Any]) -> list[Any]:
    """List the items in the order shown, since a set's own order may change between runs."""
    return sorted(items, key=repr) if isinstance(items, Set) else list(items)


def _abridged(value: Any, decimals: int, depth: int) -> str:
    def part(item: Any) -> str:
        # A list can hold itself.
        return _abridged(item, decimals, depth - 1) if depth else "…"

    if isinstance(value, float):
        return repr(round(float(value), decimals))
    if isinstance(value, Mapping):
        items = [f"{part(key)}: {part(value[key])}" for key in list(value)[:_MOST_SHOWN]]
    elif isinstance(value, Set):
        items = sorted(map(part, value))
    elif isinstance(value, tuple | list):
        items = list(map(part, value[:_MOST_SHOWN]))
    else:
        return short_repr(value)
    if len(value) > _MOST_SHOWN:
        items[_FIRST_FEW:] = [f"… {len(value) - _FIRST_FEW} more"]
    return _bracketed(value, items)


def _bracketed(value: Any, items: list[str]) -> str:
    inside = ", ".join(items)
    if isinstance(value, list):
        return f"[{inside}]"
    if isinstance(value, tuple):
        return f"({inside},)" if len(items) == 1 else f"({inside})"
    return f"{{{inside}}}" if items or isinstance(value, Mapping) else "set()"
