"""Numbers as answers: what a question expects, and how a number is written down."""

import re
from collections.abc import Iterable, Mapping, Set
from fractions import Fraction
from itertools import islice
from numbers import Integral, Real
from typing import Any

from hexwidgets._common.checks import real_number, short_repr
from hexwidgets.grid import Hex
from hexwidgets.reading import Expected, Marks

Numbers = tuple[Fraction, ...]

# Numbers that differ by no more than this are the same.
SLACK = Fraction(1, 10**9)

_MOST_NUMBERS = 1000
_USUAL_NAMES = ("q", "r"), ("x", "y"), ("col", "row"), ("q", "r", "s"), ("x", "y", "z")
_COUNTED = "cell tile step move turn way path pixel unit degree centre center"
_UNITS = {"°", "px", "hexes", *(noun + ending for noun in _COUNTED.split() for ending in ("", "s"))}
_MEASURES = re.compile(r"\b(?:[mck]?m|(?:milli|centi|kilo)?met(?:re|er)s|seconds|minutes)\b")


def exact(given: Any) -> Numbers:
    """A number, or several, from code. A float is taken as it prints."""
    if isinstance(given, Set | Mapping | bytes):
        raise TypeError(f"an answer must be a number, or numbers in order, not {short_repr(given)}")
    if isinstance(given, Real) or not isinstance(given, Iterable):
        given = [given]
    numbers = []
    for number in islice(given, _MOST_NUMBERS):
        near = real_number("an answer", number)
        numbers.append(Fraction(int(number) if isinstance(number, Integral) else repr(near)))
    return tuple(numbers)


def expected_for(prompt: str, answer: Any) -> Expected:
    """How to read what is typed for a question with this prompt and answer."""
    prompt, wanted = prompt.casefold(), exact(answer)
    parts = answer if isinstance(answer, Iterable) else [answer]
    whole = all(isinstance(part, Integral) for part in parts)
    # 13.800 and 1,261 can be read in two ways. A mark has its usual meaning where that suits the
    # size of the answer, and otherwise the student is asked.
    if any(abs(number) >= 1000 for number in wanted):
        marks = Marks(decimal="", thousands=",")
    else:
        marks = Marks(decimal="." if whole else ".,")
    listed = [tuple(re.split(r", ?", each)) for each in re.findall(r"\(([a-z, ]+)\)", prompt)]
    # A prompt names the form that it wants last.
    named = [names for names in listed if len(set(names)) == len(wanted)][-1:]
    usual = [names for names in _USUAL_NAMES if len(names) == len(wanted)]
    asked_for = re.findall(r"how many (?:different )?([^\W\d]+)", prompt)
    return Expected(
        len(wanted),
        marks,
        whole,
        names=usual[:1] if isinstance(answer, Hex) else named or usual,
        words={"answer", *re.findall(r"[^\W\d]+", prompt)},
        units={*_UNITS, *_MEASURES.findall(prompt), *asked_for},
    )


def written(numbers: Numbers, marks: Marks) -> str:
    """Text that reads back as the same numbers, to ten decimal places or better."""
    text = ", ".join(_written(number, marks) for number in numbers)
    return text if len(numbers) == 1 else f"({text})"


def _written(number: Fraction, marks: Marks) -> str:
    if number.denominator == 1 and abs(number.numerator) < 10**12:  # Most are, and it is quicker.
        return str(number.numerator)
    text = f"{float(number):z.12g}"
    if abs(Fraction(text) - number) > SLACK / 20:
        whole, decimals = divmod(round(abs(number) * 10**10), 10**10)
        text = f"{'-' if number < 0 else ''}{whole}.{decimals:010}".rstrip("0").rstrip(".")
    doubtful = "." not in marks.decimal and re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text)
    return text + "0" if doubtful else text
