"""One written number, with whichever marks its writer uses for decimals and thousands."""

import re
from dataclasses import dataclass

from hexwidgets._common.checks import short_repr
from hexwidgets.reading.errors import Ambiguous, Unreadable

# Generous, so that `1,2,3` is refused as a whole and never read in part.
NUMERAL = r"(?:[0-9]+|(?=\.[0-9]))(?:[.,'_][0-9]+| [0-9]{3}(?![0-9/]))*\.?"

_DECIMAL = re.compile(r"[0-9]*[.,]?[0-9]*")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([., '_])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?")


@dataclass(frozen=True)
class Marks:
    """What the point or comma means in a number such as 13.800, which can be read in two ways.

    A mark that is in neither string is asked about.
    """

    decimal: str = "."
    thousands: str = ""


def standard_numeral(numeral: str, marks: Marks) -> str:
    """The number as Python writes it.

    >>> [standard_numeral(text, Marks()) for text in ("41,6", "0,333", "1.234,5", "1 261")]
    ['41.6', '0.333', '1234.5', '1261']
    """
    numeral = numeral.removesuffix(".")
    as_decimal = numeral.replace(",", ".") if _DECIMAL.fullmatch(numeral) else None
    if not (grouped := _GROUPED.fullmatch(numeral)):
        if as_decimal is None:
            raise Unreadable(f"{short_repr(numeral)} is not one number.")
        return as_decimal
    mark = grouped[1]
    as_thousands = numeral.replace(mark, "").replace(",", ".")
    if as_decimal is None or mark in marks.thousands:
        return as_thousands
    if mark in marks.decimal:
        return as_decimal
    short = as_decimal.rstrip("0").rstrip(".")
    # A fourth decimal place settles it.
    retyped = short + "0" if short == as_decimal and "." not in marks.decimal else short
    raise Ambiguous(
        f"Is the {'point' if mark == '.' else 'comma'} in {numeral} for thousands, or for "
        f"decimals? Type {as_thousands} or {retyped}."
    )
