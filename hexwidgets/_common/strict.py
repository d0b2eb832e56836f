"""The state of strict mode, which `testing.strict` sets and the lower layers read."""

from collections.abc import Iterator
from contextlib import contextmanager

on = False
_browser_messages: list[None] = []


def errors_are_raised() -> bool:
    """Whether a display's error should be raised, and not just shown on the board.

    It is in strict mode, except during a message from the browser, when no cell could show it.
    """
    return on and not _browser_messages


@contextmanager
def answering_the_browser() -> Iterator[None]:
    """Mark the time in which a message from the browser, such as a click, is handled."""
    _browser_messages.append(None)
    try:
        yield
    finally:
        _browser_messages.pop()
