"""Bytes as text, whichever encoding they were saved in."""

import codecs
import re

from hexwidgets._checks import shown

# UTF-32's marks begin with UTF-16's, so they come first.
_MARKED = "utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"
_BYTE_ORDER_MARKS = {encoding: "\ufeff".encode(encoding) for encoding in _MARKED}


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, with any byte-order mark, and the name of its encoding."""
    marked = (name for name, mark in _BYTE_ORDER_MARKS.items() if data.startswith(mark))
    if known := next(marked, encoding):
        try:
            return data.decode(known), codecs.lookup(known).name
        except LookupError:
            raise ValueError(f"there is no encoding called {shown(known)}") from None
        except UnicodeError:
            raise ValueError(f"it is damaged, or is not in the encoding {known}") from None
    if re.search(rb"[\0-\x08]", data.rstrip(b"\0")):
        raise ValueError("it is not text")
    try:
        return data.decode(), "utf-8"
    except UnicodeDecodeError:
        return data.decode("cp1252"), "cp1252"
