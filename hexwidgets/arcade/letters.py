"""Writes a number as groups of letters that survive being read out, handwritten or pasted."""

import re

from hexwidgets._common.checks import short_repr
from hexwidgets.reading import plain

# It has no vowels, so codes spell no words, and only one of each pair that handwriting confuses.
ALPHABET = "0123456789CDFGHJKMNPQRTVWXY"
_LOOK_ALIKES = str.maketrans("OILZSBU", "011258V")
# The check: one wrong letter, or two exchanged, never changes a code by a multiple of this prime.
_PRIME = 9973
# Gives nearby numbers very different codes. It is a prime, so multiplying by it can be undone.
_MIXER = 2**127 - 1
_GROUP, _SHORTEST = 4, 12
_LONGEST_TEXT = 2000

_SEPARATORS = re.compile(r"""[\s\-_.,:;!'"*()<>\[\]]""")
_LABEL = re.compile(r"^\W*CODE\b")
_IN_A_MESSAGE = re.compile(r"\b[A-Z0-9]+(?:-\s?[A-Z0-9]+){2,}|\b[A-Z0-9]{12,}")


class BadCode(ValueError):
    """A code that cannot be played. The message is for the player."""


def spell(number: int) -> str:
    """A number as a code, with a check that catches mistakes.

    >>> spell(2026)
    'J9D6-X47F-HQM6'
    """
    length = _SHORTEST
    while number >= _room(length):
        length += _GROUP
    # The length is part of the check, so that a group left out is noticed.
    whole = number * _MIXER % _room(length) * _PRIME + length
    letters = ""
    for _ in range(length):
        whole, digit = divmod(whole, len(ALPHABET))
        letters = ALPHABET[digit] + letters
    return "-".join(letters[at : at + _GROUP] for at in range(0, length, _GROUP))


def read(text: str) -> int:
    """The number in a code, or in a message that has the code in it. Raises `BadCode`."""
    if not isinstance(text, str):
        raise TypeError(f"a code is text, not {short_repr(text)}")
    if len(text) > _LONGEST_TEXT:
        raise BadCode("That is too long to be a code. Paste only the code, or its message.")
    text = _LABEL.sub("", plain(text).upper())
    candidates = [_SEPARATORS.sub("", each) for each in (text, *_IN_A_MESSAGE.findall(text))]
    found = {number for letters in candidates if (number := _number(letters)) is not None}
    if len(found) > 1:
        raise BadCode("That has more than one code in it. Paste one at a time.")
    if not found:
        raise BadCode(_fault(candidates[-1]))
    return found.pop()


def _number(letters: str) -> int | None:
    """The number that these letters spell; None if they fail the check."""
    whole, length = 0, len(letters)
    if length < _SHORTEST or length % _GROUP or _strays(letters):
        return None
    for letter in letters.translate(_LOOK_ALIKES):
        whole = whole * len(ALPHABET) + ALPHABET.index(letter)
    mixed, check = divmod(whole, _PRIME)
    room = _room(length)
    return mixed * pow(_MIXER, -1, room) % room if check == length and mixed < room else None


def _fault(letters: str) -> str:
    """A message that says why these letters are no code."""
    if not letters:
        return "Type or paste a code first."
    if not 8 <= len(letters) <= 40 or len(_strays(letters)) > 2:
        return (
            "There is no code in that. A code is three or more groups of four letters and digits."
        )
    if strays := _strays(letters):
        return f"No code has “{strays[0]}” in it. Check that letter."
    if len(letters) < _SHORTEST or len(letters) % _GROUP:
        return f"That code has {len(letters)} letters and digits: some are missing, or extra."
    return "That code has a mistake in it. Check each letter and digit."


def _strays(letters: str) -> list[str]:
    return [letter for letter in letters.translate(_LOOK_ALIKES) if letter not in ALPHABET]


def _room(length: int) -> int:
    """How many numbers have a code of this length."""
    return int(len(ALPHABET) ** length) // _PRIME
