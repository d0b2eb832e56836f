"""Bytes as text, whichever encoding they were saved in.

Statistical detectors need prose, and often garble a short list of names. Here each old encoding
is tried, and the one that spells the fewest impossible words is taken.
"""

import codecs
import re
from collections import Counter
from itertools import chain, islice
from typing import NamedTuple

from hexwidgets._common.checks import short_repr
from hexwidgets.reading.spelling import languages_of

# UTF-32's marks begin with UTF-16's, so they come first.
_UNICODE = "utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"
_BYTE_ORDER_MARKS = {encoding: "\ufeff".encode(encoding) for encoding in _UNICODE}
# Each with the region of its languages. Between equally good readings, the earlier group wins.
_OLD_ENCODINGS = (
    {"cp1252": "west"},
    {"cp1250": "central", "cp1251": "cyrillic", "cp1254": "turkish"},
    {"cp1253": "greek", "cp1257": "baltic"},
    {"mac-roman": "west", "cp850": "west", "iso8859-2": "central", "cp852": "central"},
    {"cp866": "cyrillic", "cp1255": "hebrew", "cp1256": "arabic", "euc_kr": "asian"},
    {"koi8-r": "cyrillic", "gb2312": "asian", "cp932": "asian"},
    {"big5": "asian"},
)
# Punctuation where it belongs. Any other sign counts as part of a word, and spoils it.
_PUNCTUATION = re.compile(
    r"(?<=\b[A-Za-z])’|’(?=[A-Z]|(?:s|t|d|ll|re|ve)\b)|\B[«„“‘–—]|[»“”’…–—]\B|[\xa0–](?![a-z])"
)
_WORD = re.compile(r"[^\0-@\[-`{-\x7f\u3000]+")
_SIGN = re.compile(r"[Nn]?[°ºª]\w?|[×÷±·²³½¼¾€£§№•]\w?|\w[²³]")
_MOST_LINES, _SAMPLE, _MOST_WORDS = 1000, 2**16, 300  # Enough to judge by.
_WHICH = "Save it as UTF-8, or say which with --encoding (encoding= in Python)"


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, with any byte-order mark, and the name of its encoding.

    >>> decode("Łukasz".encode("cp1250"))
    ('Łukasz', 'cp1250')
    """
    marked = (name for name, mark in _BYTE_ORDER_MARKS.items() if data.startswith(mark))
    if known := next(marked, encoding) or _unmarked_utf16(data):
        try:
            text, encoding = data.decode(known), codecs.lookup(known).name
        except LookupError:
            raise ValueError(f"there is no encoding called {short_repr(known)}") from None
        except UnicodeError:
            raise ValueError(f"it is damaged, or is not in the encoding {known}") from None
    else:
        try:
            text, encoding = data.decode(), "utf-8"
        except UnicodeDecodeError:
            text = data.decode("latin-1")
            encoding = None
    if (zero := text.rstrip("\0").find("\0")) >= 0:
        line = text.count("\n", 0, zero) + 1
        raise ValueError(f"it is not text, or it is damaged: line {line} has a zero byte")
    return (text, encoding) if encoding else _best_reading(data)


def _unmarked_utf16(data: bytes) -> str | None:
    """Its spaces, commas and line ends have a zero in every other byte."""
    if b"\0" in data.rstrip(b"\0") and len(data) % 2 == 0:
        even, odd = data[::2].count(0), data[1::2].count(0)
        if max(even, odd) > max(10 * min(even, odd), len(data) / 40, 2):
            return "utf-16-le" if odd > even else "utf-16-be"
    return None


class _Reading(NamedTuple):
    misspelled: int
    foreign: int  # Words that are not in the language of most.
    group: int
    encoding: str
    words: list[str]


def _best_reading(data: bytes) -> tuple[str, str]:
    lines = enumerate(data.splitlines(), 1)
    telling = dict(islice(((at, line) for at, line in lines if not line.isascii()), _MOST_LINES))
    _check_not_mixed(telling)
    sample = b"\n".join(telling.values())[:_SAMPLE]
    readings: dict[str, _Reading] = {}
    for group, encodings in enumerate(_OLD_ENCODINGS):
        for encoding, region in encodings.items():
            try:
                text = data.decode(encoding)
            except UnicodeDecodeError:
                continue
            reading = _judged(sample.decode(encoding, "ignore"), region, group, encoding)
            # A western class has names from everywhere, so no other reading can beat a sound one.
            if group == reading.misspelled == 0:
                return text, encoding
            readings[text] = min(reading, readings.get(text, reading))
    text, *others = sorted(readings, key=readings.__getitem__)
    best, rival = readings[text], readings[others[0]]
    is_sound = 3 * best.misspelled <= len(best.words) or (best.group, best.misspelled) == (0, 1)
    # One unusual western name must not decide the spelling of many usual ones.
    for western in (reading for reading in readings.values() if reading.group == 0):
        if len(set(western.words) - set(best.words)) > 3 * western.misspelled:
            is_sound, rival = False, western
    if is_sound and best[:3] != rival[:3]:
        return text, best.encoding
    pairs = zip(best.words, rival.words, strict=False)
    one, another = next((pair for pair in pairs if pair[0] != pair[1]), ("", ""))
    raise ValueError(
        f"its encoding is unclear: a word is {short_repr(one)} in {best.encoding}, and "
        f"{short_repr(another)} in {rival.encoding}. {_WHICH}"
    )


def _judged(text: str, region: str, group: int, encoding: str) -> _Reading:
    words = _words(text)
    fits = [languages_of(word, region) for word in words]
    most = max(Counter(chain.from_iterable(fits)).values(), default=0)
    misspelled = fits.count(set())
    if region == "cyrillic" and all(map(str.islower, words)):
        misspelled += 1  # Hebrew, read as Cyrillic, has no capitals.
    return _Reading(misspelled, len(words) - most, group, encoding, words)


def _words(text: str) -> list[str]:
    """The first different words that depend on the encoding."""
    words = dict.fromkeys(word[:40] for word in _WORD.findall(_PUNCTUATION.sub(" ", text)))
    telling = [word for word in words if not word.isascii() and not _SIGN.fullmatch(word)]
    return telling[:_MOST_WORDS]


def _check_not_mixed(lines: dict[int, bytes]) -> None:
    """Lines pasted into a UTF-8 file from another would garble all the rest."""
    bad = [at for at, line in lines.items() if "\ufffd" in line.decode(errors="replace")]
    if 2 * len(bad) <= len(lines):
        where = f"line {bad[0]}" if bad else "a line"
        raise ValueError(f"{where} is not in UTF-8, as the others are. Type it again")
