"""The units that a question names, which may then follow the number in its answer."""

import re
from collections.abc import Collection
from functools import lru_cache

# Each group is the ways to write one measure, apart from its regular plural.
_SPELLINGS = (
    "pixel px, degree deg °, percent %, radian rad, second sec, minute min, hour hr, "
    "millimetre millimeter mm, centimetre centimeter cm, metre meter m, kilometre kilometer km, "
    "inch, foot feet ft, mile, gram g, kilogram kg, litre liter, square sq area, cubic volume"
)
_COUNTED = "cell hex hexagon tile step move turn way path unit centre center mirror symmetry"
_PARTS = {"3": "third", "4": "quarter", "5": "fifth", "6": "sixth", "8": "eighth", "10": "tenth"}
# These may go with a unit, as in "sixths of a turn" and "steps away".
_FILLERS = {"of", "a", "different", "wide", "tall", "high", "long", "away", "apart", "ahead"}
_MOST_WORDS = 6

_WORD = re.compile(r"[^\W\d]+|[°%]")
_POWER = re.compile(r"(?<![^\W\d])([mck]?m|ft|px|units?)(?:(²|\^2)|³|\^3)")
_PART = re.compile(r"([0-9]{1,2})(?: ?/ ?| (?=[0-9]+[tr]))([0-9]+)(?:ths?|rds?)?(?: of a)?")
# The words that lead to a plural, as in "how many shortest paths", or else one word.
_HOW_MANY = re.compile(r"(?:how many|number of) (?:of the )?((?:\w+ ){0,2}?\w\w+[^\Wis]s\b|\w+)")
_IN = re.compile(r"\bin (?:square |cubic |whole )?([^\W\d]+|%)")


def _stem(word: str) -> str:
    """Return what a noun has in common with its plural."""
    return word[:2] + word[2:].rstrip("iesy")


_MEASURE_OF = {
    _stem(form): group.split()[0] for group in _SPELLINGS.split(",") for form in group.split()
}


def units_in(prompt: str, whole: bool) -> set[str]:
    """Return the units that an answer to a lower-case prompt may have.

    Parts such as sixths are a unit only if the answer is `whole`, since it then counts them.
    """
    measures, parts = set(_MEASURE_OF.values()), set(_PARTS.values())
    after_in = [word for word in _IN.findall(prompt) if word[-1] == "s" or _unit(word) in measures]
    asked_for = _units(" ".join([*_HOW_MANY.findall(prompt), *after_in]))
    mentioned = _units(prompt) & measures | {"pixel", "degree"}
    if asked_for & (measures | parts):  # Then 5 mm is no answer to "in cm".
        mentioned &= {"square", "cubic"}
    return (_units(_COUNTED) | asked_for | mentioned) - (set() if whole else parts)


def without_unit(text: str, units: Collection[str]) -> str:
    """Remove the unit from the end of some lower-case text, if it is one of `units`.

    >>> sixths = units_in("how far has it turned, in sixths?", whole=True)
    >>> [without_unit(text, sixths) for text in ("3 sixths of a turn", "3/6", "3 tenths")]
    ['3', '3', '3 tenths']
    """
    number, rest = text.strip(), _powers_in_words(text)
    for word in reversed(list(_WORD.finditer(rest))[-_MOST_WORDS:]):
        is_unit = _unit(word[0]) in units
        if rest[word.end() :].strip() or not (is_unit or word[0] in _FILLERS):
            break
        rest = rest[: word.start()]
        if is_unit:
            number = rest.strip()
    part = _PART.fullmatch(number)
    if part and _PARTS.get(part[2]) in units and int(part[1]) < int(part[2]):
        return part[1]
    return number


@lru_cache(maxsize=4096)  # Every question that is dealt looks up each word of its prompt.
def _unit(word: str) -> str:
    return _MEASURE_OF.get(_stem(word), _stem(word))


def _units(text: str) -> set[str]:
    return set(map(_unit, _WORD.findall(_powers_in_words(text))))


def _powers_in_words(text: str) -> str:
    return _POWER.sub(lambda found: f" {'square' if found[2] else 'cubic'} {found[1]}", text)
