"""Columns and rows: the offset and doubled ways of naming a cell."""

from typing import NamedTuple

from hexwidgets._common.checks import one_of

OFFSET_FORMS = ("odd-q", "even-q", "odd-r", "even-r")
DOUBLED_FORMS = ("double-height", "double-width")


class Offset(NamedTuple):
    """A column and a row in an offset form. Refused as a cell, since its arithmetic differs.

    >>> from hexwidgets.grid import Hex
    >>> Hex(2, -1).to_offset("odd-r")
    Offset(col=1, row=-1)
    """

    col: int
    row: int


class Doubled(NamedTuple):
    """A column and a row, one of them counted in half cells. Refused as a cell.

    >>> from hexwidgets.grid import Hex
    >>> Hex(2, -1).to_doubled("double-width")
    Doubled(col=3, row=-1)
    """

    col: int
    row: int


def shift(form: str, q: int, r: int) -> tuple[int, int]:
    """What an offset form adds to `(q, r)`.

    It depends only on the coordinate that the form leaves alone, so subtracting
    `shift(form, col, row)` goes back. Floor division keeps it right below zero.
    """
    form = one_of("form", form, OFFSET_FORMS)
    even = form.startswith("even")
    return (0, (q + even) // 2) if form.endswith("q") else ((r + even) // 2, 0)
