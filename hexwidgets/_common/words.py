"""Helpers for English messages: plurals, capitals and shortening."""

from collections.abc import Sequence


def plural(noun: str, number: float) -> str:
    """Return a regular noun in the singular or the plural, to go with this number.

    >>> plural("tile", 1), plural("tile", 0), plural("try", 2), plural("day", 2)
    ('tile', 'tiles', 'tries', 'days')
    """
    if number == 1:
        return noun
    if noun.endswith("y") and noun[-2] not in "aeiou":
        return f"{noun[:-1]}ies"
    return f"{noun}s"


def count_of(number: int, noun: str) -> str:
    """Write a number and its noun.

    >>> count_of(3, "move")
    '3 moves'
    """
    return f"{number} {plural(noun, number)}"


def capitalized(text: str) -> str:
    """Capitalize the first letter. Unlike `str.capitalize`, leave the others as they are."""
    return text[:1].upper() + text[1:]


def first_few(items: Sequence[str], most: int) -> str:
    """List at most `most` items, and say how many more there are.

    >>> first_few(["a", "b", "c", "d"], 2)
    'a, b and 2 more'
    """
    listed = ", ".join(items[:most])
    return f"{listed} and {len(items) - most:,} more" if len(items) > most else listed


def shortened(text: str, longest: int) -> str:
    """Cut text to at most `longest` characters, ending with an ellipsis if it was longer.

    >>> shortened("honeycomb", 6)
    'honey…'
    """
    return text if len(text) <= longest else f"{text[: longest - 1]}…"
