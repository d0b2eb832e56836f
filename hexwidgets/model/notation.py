"""The parts of a move: the places that it can name, and its text as people type it."""

import re
import unicodedata
from numbers import Integral
from typing import Any

from hexwidgets._common.checks import check_kind, short_repr
from hexwidgets.grid import Corner, Edge, Hex, as_hex
from hexwidgets.model.errors import IllegalMove
from hexwidgets.reading import Unreadable, plain, read_pair

Place = Hex | Edge | Corner


def is_cell(value: Any) -> bool:
    """Whether `value` is a `Hex`, or a plain pair that stands for one."""
    return (
        isinstance(value, tuple) and len(value) == 2 and all(isinstance(n, Integral) for n in value)
    )


def as_place(value: Any) -> Place | None:
    """The place that `value` is, if it is one."""
    if isinstance(value, Place):
        return value
    return Hex(*map(int, value)) if is_cell(value) else None


def cells_at(place: Place) -> tuple[Hex, ...]:
    """The cell itself, or those that meet at an edge or a corner."""
    return (place,) if isinstance(place, Hex) else place.cells


MAX_MOVE_LENGTH = 200

_TOKEN = re.compile(r"(?P<number>[-+]?\s*[0-9]+)|[^\W\d]+|[^\s,;()\[\]]")
_LABELED_CELL = re.compile(
    r"(?<![-+\w])(?<![-+] )([qr]) ?= ?[-+]? ?[0-9]+[ ,;]*(?!\1)[qr] ?= ?[-+]? ?[0-9]+"
)
_SMALL_DIGIT = re.compile(r"(?<=[0-9])(?=[⁰¹²³⁴-⁹₀-₉])")


def tokens(text: str) -> list[int | str]:
    """The numbers, lower-case words and other signs in a move, without brackets and commas.

    >>> tokens(" Ring (3, -4) CW")
    ['ring', 3, -4, 'cw']
    >>> tokens("ring r=-4, q=3 cw")
    ['ring', 3, -4, 'cw']
    """
    check_kind("a move", text, str, "text")
    if len(text) > MAX_MOVE_LENGTH:
        raise IllegalMove(
            f"{short_repr(text)} is too long for a move ({MAX_MOVE_LENGTH} characters)."
        )
    # A zero-width space parts two numbers, and 2² is kept from becoming 22.
    text = _SMALL_DIGIT.sub("^", plain(re.sub("[\u200b\ufeff]", " ", text)))
    text = " ".join(plain(unicodedata.normalize("NFKC", text)).casefold().split())
    text = _LABELED_CELL.sub(lambda cell: " {},{}".format(*read_pair(cell[0])), text)
    return [
        int("".join(match[0].split())) if match["number"] else match[0]
        for match in _TOKEN.finditer(text)
    ]


def read_cell(cell: Any) -> Hex:
    """A cell, or its text.

    >>> read_cell("(3, 4)"), read_cell("r=4, q=3")
    (Hex(3, 4), Hex(3, 4))
    """
    if not isinstance(cell, str):
        return as_hex(cell)
    match tokens(cell):
        case [int(q), int(r)]:  # Looser than an answer: as a move, 2-1 can only be a cell.
            return Hex(q, r)
    try:
        return Hex(*read_pair(cell))
    except Unreadable:
        raise IllegalMove(
            f"{short_repr(cell)} is not a cell. Write two whole numbers, such as 2,-1."
        ) from None


def move_text(move: object) -> str:
    """A move as it is written in a save. A plain pair is written like a cell.

    >>> move_text((3, 4))
    '3,4'
    """
    if isinstance(move, frozenset | set):  # Their own order differs from one process to the next.
        return " ".join(sorted(map(move_text, move)))
    return ",".join(map(move_text, move)) if type(move) is tuple else str(move)
