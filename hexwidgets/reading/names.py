"""Tidy people's names, and compare them so that two which look the same are equal."""

import re
import unicodedata

from hexwidgets.reading.characters import plain_signs, visible

# In Arabic and Indic scripts a joiner changes the shape of a letter, and keyboards have it.
_SHAPING_JOINER = re.compile("(?<=[\u0600-\u0dff])([\u200c\u200d])")
_LATIN_TWINS = {
    "CYRILLIC": dict(
        zip("АВЕЁІЇЈКМНОРСЅТХаеёіїјорсѕух", "ABEËIÏJKMHOPCSTXaeëiïjopcsyx", strict=True)
    ),
    "GREEK": dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧο", "ABEZHIKMNOPTYXo", strict=True)),
}


def tidy_name(name: str) -> str:
    r"""Tidy a name for display, with single spaces and no invisible characters.

    >>> tidy_name("\u200f Ada  Quill")
    'Ada Quill'
    """
    # NFKC would make a space and an accent of the acute that is often typed for an apostrophe.
    parts = _SHAPING_JOINER.split(name.replace("\u00b4", "'"))
    parts[::2] = map(visible, parts[::2])
    return " ".join(unicodedata.normalize("NFKC", "".join(parts)).split())


def name_key(name: str) -> str:
    """Return a key that is equal for names which differ only in case, or invisibly.

    >>> name_key("O\u2019Neil")
    "o'neil"
    """
    tidy = plain_signs(tidy_name(name))
    return re.sub(r"\w+", lambda word: _one_script(word[0]), tidy).casefold()


def _one_script(word: str) -> str:
    """Rewrite in one alphabet a word that has look-alike letters from another."""
    if word.isascii():
        return word
    scripts = [unicodedata.name(letter, "").partition(" ")[0] for letter in word]
    for script, twins in _LATIN_TWINS.items():
        swaps = {"LATIN": {latin: other for other, latin in twins.items()}, script: twins}
        # The alphabet with fewer letters gives way, if it can.
        for stray in sorted([script, "LATIN"], key=scripts.count):
            letters = [letter for letter, its in zip(word, scripts, strict=True) if its == stray]
            if {"LATIN", script} <= set(scripts) and set(letters) <= swaps[stray].keys():
                return word.translate(str.maketrans(swaps[stray]))
    return word
