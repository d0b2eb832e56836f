"""Remove invisible characters from text, and replace those that look like others."""

import re
import unicodedata
from itertools import groupby

_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("\u02d7\u2010\u2011\u2012\u2013\u2014\u2015\u2043\u2212\u2796\ufe58", "-")
    | dict.fromkeys("`\u00b4\u02b9\u02bb\u02bc\u2018\u2019\u201b\u2032", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
)
# Variation selectors and fillers, which Unicode files under marks and letters.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)


def visible(text: str) -> str:
    r"""Remove the characters that take no room on the screen. Spaces and line ends stay.

    >>> visible("-\u200f11")
    '-11'
    """
    return "".join(
        letter
        for letter in _BLANKS.sub("", text)
        if letter.isspace() or unicodedata.category(letter) not in ("Cc", "Cf")
    )


def plain(text: str) -> str:
    """Remove invisible characters, and replace look-alikes with the signs that a keyboard has.

    Powers and fractions stay as they are, where Unicode's own NFKC would make 22 of 2².

    >>> plain("\uff12² \u2212 1½")
    '2² - 1½'
    """
    runs = groupby(visible(plain_signs(text)), key=_changes_value)
    return plain_signs(
        "".join(
            "".join(run) if kept else unicodedata.normalize("NFKC", "".join(run))
            for kept, run in runs
        )
    )


def plain_signs(text: str) -> str:
    """Replace every kind of dash, apostrophe and quotation mark with the ASCII one."""
    return text.translate(_LOOK_ALIKES)


def is_superscript(letter: str) -> bool:
    """Whether the character is a superscript, such as ²."""
    return unicodedata.decomposition(letter).startswith("<super>")


def _changes_value(letter: str) -> bool:
    """Whether making the character plain would change a number, as with ², ₂ and ½."""
    lowered = unicodedata.decomposition(letter).startswith("<sub>")
    return lowered or is_superscript(letter) or unicodedata.category(letter) == "No"
