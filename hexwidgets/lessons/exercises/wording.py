"""Writing values for a student: short enough to read, or whole enough to paste."""

import math
from collections.abc import Iterable, Mapping, Set
from typing import Any

from hexwidgets._common.checks import short_repr
from hexwidgets.grid import Hex

# A collection of more than so many items is cut down to its first few.
_MOST_SHOWN, FIRST_FEW = 7, 5
USUAL_DECIMALS, ALL_DECIMALS = 4, 324


def written(value: Any, decimals: int = USUAL_DECIMALS) -> str:
    """A value as a student would type it, cut short if it is long.

    >>> written([Hex(1, 2), (2 / 3,)]), written(list(range(20)))
    ('[(1, 2), (0.6667,)]', '[0, 1, 2, 3, 4, … 15 more]')
    """
    return _abridged(value, decimals, depth=4)


def as_code(value: Any) -> str:
    """Python for exactly this value, in a notebook that has `import hexwidgets as hw`.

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
        return f"{{hw.Hex(q, r) for q, r in {list(map(tuple, in_order(value)))}}}"
    if type(value) in (set, list, tuple):
        return _bracketed(value, list(map(as_code, in_order(value))))
    return repr(value)


def in_order(items: Iterable[Any]) -> list[Any]:
    """The items as they are shown. A set's own order may change from one run to the next."""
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
        items[FIRST_FEW:] = [f"… {len(value) - FIRST_FEW} more"]
    return _bracketed(value, items)


def _bracketed(value: Any, items: list[str]) -> str:
    inside = ", ".join(items)
    if isinstance(value, list):
        return f"[{inside}]"
    if isinstance(value, tuple):
        return f"({inside},)" if len(items) == 1 else f"({inside})"
    return f"{{{inside}}}" if items or isinstance(value, Mapping) else "set()"
