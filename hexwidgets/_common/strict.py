"""The switch behind `testing.strict`, below every layer that reads it."""

from collections.abc import Iterator
from contextlib import contextmanager

on = False
_browser_messages: list[None] = []


def errors_are_raised() -> bool:
    """Not while a person's click is being answered: no cell is there to show the error."""
    return on and not _browser_messages


@contextmanager
def answering_the_browser() -> Iterator[None]:
    _browser_messages.append(None)
    try:
        yield
    finally:
        _browser_messages.pop()
