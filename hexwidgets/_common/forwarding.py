"""Properties for an object that stands in for another."""

from operator import attrgetter
from typing import Any


def forwarded(path: str) -> Any:
    """A read-only property that gives the attribute at a dotted path, such as "view.title"."""
    return property(attrgetter(path))
