"""Comparing what a function returned with what it should have returned."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from itertools import count
from numbers import Real
from typing import Any

from hexwidgets.grid import Hex
from hexwidgets.lessons.exercises.wording import (
    ALL_DECIMALS,
    FIRST_FEW,
    USUAL_DECIMALS,
    in_order,
    written,
)


class WrongKind(Exception):
    """The value is not even the right sort of thing."""


def conform(value: Any, model: Any) -> Any:
    """`value` in the form of `model`: lists pass for tuples and sets, and pairs for cells."""
    value = _without_numpy(value)
    if isinstance(model, bool):
        _require(isinstance(value, bool))
    elif isinstance(model, Real):
        _require(isinstance(value, Real) and not isinstance(value, bool))
        _require(-1e300 < value < 1e300)  # Not NaN, nor too large for a float.
    elif isinstance(model, Mapping):
        _require(isinstance(value, Mapping))
        key, item = next(iter(model.items()), (None, None))
        return {conform(k, key): conform(v, item) for k, v in value.items()}
    elif isinstance(model, Set | list):
        kind = Collection if isinstance(model, Set) else Sequence
        _require(isinstance(value, kind) and not isinstance(value, str | Mapping))
        items = _items(value, model)
        try:
            return set(items) if isinstance(model, Set) else items
        except TypeError:  # An item such as a list, which no set can hold.
            raise WrongKind from None
    elif isinstance(model, tuple):
        _require(isinstance(value, tuple | list) and len(value) == len(model))
        parts = tuple(map(conform, value, model))
        whole = isinstance(model, Hex) and all(part % 1 == 0 for part in parts)
        return Hex(*parts) if whole else parts
    return value


def agree(value: Any, wanted: Any) -> bool:
    """Equality, which forgives rounding errors in floats."""
    if isinstance(wanted, float) and isinstance(value, Real):
        return math.isclose(value, wanted, rel_tol=1e-6, abs_tol=1e-6)
    if (indices := _shared_indices(value, wanted)) is not None:
        return all(agree(value[index], wanted[index]) for index in indices)
    return bool(value == wanted)


def kind_of(model: Any) -> str:
    """What sort of thing a value is, in a student's words."""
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
    """The cells that a value is, or holds."""
    items = value if isinstance(value, Set | list | Mapping) else [value]
    return {item for item in items if isinstance(item, Hex)}


def contrast(value: Any, wanted: Any) -> list[str]:
    """Lines that show two values which do not agree, so that the difference can be seen.

    >>> contrast((15.0, 8.6603), (15.0, 8.660254))
    ['It returned', '  (15.0, 8.6603)', 'instead of', '  (15.0, 8.66025)']
    """
    place, gave, due = _first_difference(value, wanted)
    decimals = _decimals_to_tell(gave, due)
    if place and isinstance(wanted, Mapping):
        texts = [written(each[place[0]], decimals) for each in (value, wanted)]
        lines = [f"For {written(place[0])} it has {texts[0]} instead of {texts[1]}."]
    else:
        texts = [written(each, decimals) for each in (value, wanted)]
        lines = ["It returned", f"  {texts[0]}", "instead of", f"  {texts[1]}"]
    if isinstance(wanted, Set | Mapping) and not place:
        return lines + _missing_and_extra(set(value), set(wanted))
    left_out = "…" in texts[1] and any(isinstance(i, int) and i >= FIRST_FEW for i in place)
    if texts[0] != texts[1] and not left_out:
        return lines
    where = "".join(f"[{written(index)}]" for index in place)
    if isinstance(gave, str) and isinstance(due, str):
        start = next(i for i in count() if gave[i : i + 1] != due[i : i + 1])
        where = f"{where}[{start}:]"
        gave = gave[start : start + 20]
        due = due[start : start + 20]
    detail = f"{written(gave, decimals)} instead of {written(due, decimals)}"
    return [*lines, f"At {where} it has {detail}."] if where else lines


def repeated(value: Any, model: Set[Any]) -> list[Any]:
    """The items that are listed more than once, in a `value` that conforms to `model`."""
    counts = Counter(_items(_without_numpy(value), model))
    return [item for item in counts if counts[item] > 1]


def _first_difference(value: Any, wanted: Any) -> tuple[list[Any], Any, Any]:
    """The indices that lead to the first two parts that disagree, and those parts."""
    for index in _shared_indices(value, wanted) or ():
        if not agree(value[index], wanted[index]):
            place, gave, due = _first_difference(value[index], wanted[index])
            return [index, *place], gave, due
    return [], value, wanted


def _shared_indices(value: Any, wanted: Any) -> Iterable[Any] | None:
    """The keys or indices of two containers that have the same ones."""
    if isinstance(wanted, Mapping) and isinstance(value, Mapping):
        return wanted.keys() if value.keys() == wanted.keys() else None
    if isinstance(wanted, tuple | list) and isinstance(value, tuple | list):
        return range(len(wanted)) if len(value) == len(wanted) else None
    return None


def _decimals_to_tell(gave: Any, due: Any) -> int:
    if not isinstance(gave, int | float) or not isinstance(due, int | float):
        return USUAL_DECIMALS
    choices = range(USUAL_DECIMALS, ALL_DECIMALS)
    return next((n for n in choices if round(gave, n) != round(due, n)), ALL_DECIMALS)


def _missing_and_extra(given: set[Any], wanted: set[Any]) -> list[str]:
    lines = []
    groups = ("Missing", "amber +", wanted - given), ("Extra", "red ×", given - wanted)
    for heading, mark, items in groups:
        if items and items == cells_in(items):
            lines.append(f"{heading} ({mark}): {written(sorted(items))}")
        elif items:
            lines.append(f"{heading}: {written(in_order(items), ALL_DECIMALS)}")
    return lines


def _items(value: Any, model: Collection[Any]) -> list[Any]:
    sample = next(iter(model), Hex(0, 0))
    return [conform(item, sample) for item in value]


def _without_numpy(value: Any) -> Any:
    return value.tolist() if hasattr(type(value), "tolist") else value


def _require(condition: bool) -> None:
    if not condition:
        raise WrongKind
