"""Comparing what a function returned with what it should have returned."""

import math
from collections.abc import Collection, Mapping, Sequence, Set
from numbers import Real
from typing import Any

from hexwidgets._checks import shown
from hexwidgets.grid import Hex

_MOST_SHOWN = 7


class WrongKind(Exception):
    """The value is not even the right sort of thing."""


def conform(value: Any, model: Any) -> Any:
    """`value` in the form of `model`: lists pass for tuples and sets, and pairs for cells."""
    if hasattr(value, "tolist"):
        value = value.tolist()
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
        items = [conform(item, next(iter(model), Hex(0, 0))) for item in value]
        return set(items) if isinstance(model, Set) else items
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
    if isinstance(wanted, tuple | list) and isinstance(value, tuple | list):
        return len(value) == len(wanted) and all(map(agree, value, wanted))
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


def written(value: Any) -> str:
    """A value as a student would type it, cut short if it is long."""
    if isinstance(value, float):
        return repr(round(value, 4))
    if isinstance(value, Mapping):
        ends, items = "{}", [f"{written(key)}: {written(item)}" for key, item in value.items()]
    elif isinstance(value, Set) and value:
        ends, items = "{}", sorted(map(written, value))
    elif isinstance(value, tuple | list):
        ends, items = "[]" if isinstance(value, list) else "()", list(map(written, value))
    else:
        return shown(value)
    if len(items) > _MOST_SHOWN:
        items[_MOST_SHOWN - 2 :] = [f"… {len(items) - _MOST_SHOWN + 2} more"]
    return ends[0] + ", ".join(items) + ends[1]


def _require(condition: bool) -> None:
    if not condition:
        raise WrongKind
