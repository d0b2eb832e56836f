"""A short code for a value, the same in every process and every release."""

import zlib
from collections.abc import Mapping, Set
from dataclasses import fields, is_dataclass
from numbers import Number


def fingerprint(value: object) -> str:
    """A short code that is equal for equal values. `repr` would not do, as a set's order varies.

    >>> fingerprint({"a", "b", (1, 2)})
    'ad418d31'
    """
    return f"{zlib.crc32(_spelled(value).encode(errors='replace')):08x}"


def _spelled(value: object) -> str:
    if value is None or isinstance(value, str | bytes | Number):
        return str(value)
    if is_dataclass(value):
        return _spelled({f.name: getattr(value, f.name) for f in fields(value) if f.compare})
    if isinstance(value, Mapping | Set):
        items = value.items() if isinstance(value, Mapping) else value
        return "{" + ",".join(sorted(map(_spelled, items))) + "}"
    if isinstance(value, tuple | list):
        return "(" + ",".join(map(_spelled, value)) + ")"
    return type(value).__name__
