"""Moves as text, read as forgivingly as people type them."""

import re
import unicodedata
from typing import Any

from hexwidgets._checks import shown
from hexwidgets.grid import Hex, as_hex
from hexwidgets.model.errors import IllegalMove

MAX_MOVE_LENGTH = 200

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
_TOKEN = re.compile(r"(?P<number>[-+]?\s*[0-9]+)|[^\W\d]+|[^\s,;()\[\]\u200b\ufeff]")


def tokens(text: str) -> list[int | str]:
    """The numbers, lower-case words and other signs in a move, without brackets and commas.

    >>> tokens(" Ring (3, -4) CW")
    ['ring', 3, -4, 'cw']
    """
    if len(text) > MAX_MOVE_LENGTH:
        raise IllegalMove(f"{shown(text)} is too long for a move ({MAX_MOVE_LENGTH} characters).")
    plain = unicodedata.normalize("NFKC", text).translate(_DASHES).casefold()
    return [
        int("".join(match[0].split())) if match["number"] else match[0]
        for match in _TOKEN.finditer(plain)
    ]


def read_cell(cell: Any) -> Hex:
    """A cell, or its text.

    >>> read_cell("(3, 4)")
    Hex(3, 4)
    """
    if not isinstance(cell, str):
        return as_hex(cell)
    match tokens(cell):
        case [int(q), int(r)]:
            return Hex(q, r)
    raise IllegalMove(f"{shown(cell)} is not a cell. Write two whole numbers, such as 2,-1.")


def move_text(move: object) -> str:
    """A move as it is written in a save. A plain pair is written like a cell.

    >>> move_text((3, 4))
    '3,4'
    """
    if isinstance(move, frozenset | set):  # Their own order differs from one process to the next.
        return " ".join(sorted(map(move_text, move)))
    return ",".join(map(move_text, move)) if type(move) is tuple else str(move)
