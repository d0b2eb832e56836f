"""Table codes: five digits that make a multiple of 11, so that a slip gives no other code."""

import random
import re
import secrets

from hexwidgets._common.checks import short_repr
from hexwidgets.model.errors import Refusal
from hexwidgets.reading import plain

_CODES = range(10_010, 100_000, 11)


def new_code() -> str:
    return str(secrets.choice(_CODES))


def usual_codes(key: str) -> list[str]:
    """The codes that a key's tables get, so that they can be found without reading any other."""
    return [str(code) for code in random.Random(key).choices(_CODES, k=50)]


def is_table_code(text: str) -> bool:
    """Whether this has the shape of a table's code.

    >>> is_table_code(" 48 213"), is_table_code("4821")
    (True, False)
    """
    return bool(re.fullmatch("[0-9]{5}", _digits(text)))


def read_code(code: str | int) -> str:
    """Read a typed or pasted code. One wrong digit, or two neighbours swapped, is refused."""
    if not isinstance(code, str | int) or not is_table_code(str(code)):
        raise Refusal(f"A table's code is five digits, not {short_repr(code)}.")
    digits = _digits(str(code))
    if int(digits) not in _CODES:
        raise Refusal(f"{digits} has a mistake in it. Check each digit.")
    return digits


def _digits(text: str) -> str:
    return re.sub(r"^table|[\s.,#-]", "", plain(text[:100]).strip().lower())
