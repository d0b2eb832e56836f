"""Write CSV in which no text is run as a formula, whichever spreadsheet opens it."""

import re
from collections.abc import Iterable

from hexwidgets.reading.characters import plain

# Where decimals have a comma, spreadsheets split cells at semicolons, even inside these quotes.
_FORMULA_AFTER_SEMICOLON = re.compile(r"(?<=;)(?=[=@]|[-+][^\d\s])")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    r"""Write rows as CSV, with the byte-order mark that Excel needs to read accents.

    >>> csv_text([["=1+1", -3, "a\rb"]])
    '\ufeff\'=1+1,-3,"a\rb"\n'
    """
    return "\ufeff" + "".join(",".join(map(_field, row)) + "\n" for row in rows)


def as_text(value: object) -> str:
    """Write a value as text, with an apostrophe wherever a spreadsheet would start a formula."""
    text = _FORMULA_AFTER_SEMICOLON.sub("'", str(value).replace("\0", ""))
    # Spreadsheets skip blanks before a formula, and take the full-width signs too.
    formula = plain(text).lstrip().startswith(tuple("=+-@")) or text.startswith(("\t", "\r", "\n"))
    if formula and not re.fullmatch(r"-[0-9.]+", text):
        return f"'{text}"
    return text


def _field(value: object) -> str:
    text = as_text(value)
    # Any of these may end a cell or a row in some spreadsheet. The csv module can only quote for
    # its own separator and line end, or else quote every cell.
    if re.search(r'[",;\t\r\n\v\f\x1c-\x1e\x85\u2028\u2029]', text):
        return '"' + text.replace('"', '""') + '"'
    return text
