"""Read a typed answer as one number, several numbers, a formula, or cells."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction

from hexwidgets._common.checks import short_repr
from hexwidgets.reading.arithmetic import (
    FUNCTION_NAME,
    Ambiguous,
    Expression,
    Marks,
    Unreadable,
    parse,
)
from hexwidgets.reading.characters import plain
from hexwidgets.reading.units import without_unit

LONGEST, LONGEST_LIST = 5000, 100_000

# What Japanese, Chinese and Arabic keyboards give for a minus, a comma and a point.
_KEYBOARDS = str.maketrans("\u30fc\u3001\u060c\u061b\u3002\u066b\u066c", "-,,;..'")
_LABEL = re.compile(r"(?<![^\W\d])([^\W\d]+) ?[=:] ?")
_LABELS_FIRST = re.compile(r"\(?([^\W\d]+(?: ?, ?[^\W\d]+)+)\)? ?= ?(.*)")
_TYPE_NAME = r"(?:hw\.)?(?:hex|offset)"
_GROUP = re.compile(rf"(?:{_TYPE_NAME})?(?:\([^()\[\]]*\)|\[[^()\[\]]*\])")
# Where one number may end and the next begin. In the last two a comma may be a decimal comma.
_SEMICOLONS, _COMMAS, _LOOSE_COMMAS = ";", r",(?!0[0-9])", r"(?<![0-9]),|,(?![0-9])"
_SPACES = " "


@dataclass(frozen=True)
class Expected:
    """The form that an answer should have: how many numbers, and with which labels and units.

    `names` holds each order in which several numbers may be labelled, such as ("q", "r").
    `words` may label a single number, as any one letter may, and `units` are from `units_in`.
    If `whole`, a bare comma between several numbers is never taken for a decimal comma.
    """

    count: int = 1
    marks: Marks = Marks()  # noqa: RUF009
    whole: bool = False
    names: Sequence[Sequence[str]] = ()
    words: Collection[str] = ()
    units: Collection[str] = ()


_CELL = Expected(2, whole=True, names=[("q", "r")])


def read_numbers(text: str, expected: Expected) -> list[Expression]:
    """Read `expected.count` numbers. Labeled ones are put in the order of `expected.names`.

    >>> [each.text for each in read_numbers("y = 1½, x = 41,6", Expected(2, names=["xy"]))]
    ['41.6', '(1 + 1/2)']
    """
    line = _normalized(text).casefold()
    if expected.count == 1:
        return [_number(_unlabeled(line, expected.words), expected)]
    labels, line = None, without_unit(line, expected.units)
    if found := _LABELS_FIRST.fullmatch(line):
        labels, line = re.split(" ?, ?", found[1]), found[2]
    line = _unbracketed(re.sub(r"^[^\W\d] ?= ?(?=\(.*\)$)", "", line))
    line = re.sub(r",? and ", ", ", line)
    if labels is None and _LABEL.search(line):
        before, *rest = _LABEL.split(line)
        if before:
            raise Unreadable("Label every number, or none.")
        labels = rest[::2]
        numbers = [_number(part.rstrip(",; "), expected) for part in rest[1::2]]
    else:
        numbers = _separate(line, expected)
    return numbers if labels is None else _in_order(labels, numbers, expected)


def read_formula(text: str, letters: str) -> Expression:
    """Read a formula in these letters. It may start with a name, as in `f(n) = 6n`.

    >>> read_formula("f(n) = n²+1", "n").text
    'n^2 + 1'
    """
    return parse(_without_name(text), Marks(), letters)


def letters_in(formula: str) -> str:
    """Return the letters that stand for numbers in a formula, in order and each in its own case.

    >>> letters_in("A = pi max(R, r)^2")
    'Rr'
    """
    formula = unicodedata.normalize("NFKC", _without_name(formula))
    formula = re.sub(rf"(?i)math\.|sqrt|pi|π|{FUNCTION_NAME}", " ", formula)
    if word := re.search(r"(?i)[^\W\d]{4,}|sin|cos|tan|log|ln|exp|abs|max|min|mod", formula):
        allowed = "+ - * / ^ |x| pi sqrt() abs() floor() max() and min()"
        raise Unreadable(f"a formula may hold only {allowed}, not {short_repr(word[0])}")
    return "".join(sorted(set(re.findall(r"[^\W\d_]", formula))))


def _without_name(formula: str) -> str:
    return re.sub(r"^[^\W\d]+(\([^()]*\))? ?= ?", "", _normalized(formula))


def read_whole_number(text: str) -> int:
    """Read a whole number of either sign. Raises `Unreadable`, which is a `ValueError`.

    >>> read_whole_number("1,234"), read_whole_number("2^10")
    (1234, 1024)
    """
    try:
        return _whole(read_numbers(text, Expected(marks=Marks("", ".,")))[0].value())
    except Unreadable as reason:
        raise Unreadable(f"{short_repr(text)} is not a whole number. {reason}".strip()) from None


def read_pair(text: str) -> tuple[int, int]:
    """Read the (q, r) of a cell.

    >>> read_pair("r=1, q=2")
    (2, 1)
    """
    q, r = (_whole(number.value()) for number in read_numbers(text, _CELL))
    return q, r


def read_pairs(text: str) -> list[tuple[int, int]]:
    """Read the (q, r) of any number of cells.

    >>> read_pairs("(1, 0) and (2, -1)") == read_pairs("1,0 2,-1") == [(1, 0), (2, -1)]
    True
    """
    if not text.strip():
        return []
    line = _normalized(text, LONGEST_LIST, line_end="; ").casefold()
    line = re.sub(r"\band\b", ";", _unbracketed(line))
    if groups := _GROUP.findall(line):
        if rest := _GROUP.sub("", line).strip(",; "):
            raise Unreadable(f"{short_repr(rest)} is not part of a cell.")
        return [read_pair(group) for group in groups]
    pairs = []
    # Where commas join the numbers of a cell, a space ends it: 1,2,-3 4,5,-9 is not three cells.
    for run in re.split(r";|(?<=[0-9]) (?=[-+0-9])" if "," in line else ";", line):
        items = re.findall(r"(?:[^\W\d]+ ?[=:] ?)?(?:[-+] ?)?[^, ]+", run)
        if len(items) % 2:
            raise Unreadable("A cell has two numbers.")
        pairs += [read_pair(f"{q}, {r}") for q, r in zip(items[::2], items[1::2], strict=True)]
    return pairs


def _normalized(text: str, longest: int = LONGEST, line_end: str = " ") -> str:
    """Make the text one plain line, without quotes around it or a final period."""
    if len(text) > longest:
        raise Unreadable(f"That is too long: the limit is {longest:,} characters.")
    if "\u202e" in text:
        raise Unreadable("A hidden character makes that appear backwards. Type it again.")
    line = plain(text).translate(_KEYBOARDS)
    line = re.sub(r"\d", lambda digit: str(unicodedata.decimal(digit[0])), line)
    line = " ".join(line_end.join(line.strip().splitlines()).split())
    line = line.removesuffix(".").strip("'\" ").removeprefix("=").lstrip("≈ ")
    if not line:
        raise Unreadable("Nothing was typed.")
    return line


def _unlabeled(line: str, words: Collection[str]) -> str:
    label = _LABEL.match(line)
    return line[label.end() :] if label and (len(label[1]) == 1 or label[1] in words) else line


def _unbracketed(line: str) -> str:
    """Remove one pair of brackets, if it encloses the whole line."""
    found = re.fullmatch(rf"(?:{_TYPE_NAME} ?)?(?:\((.*)\)|\[(.*)\]|\{{(.*)\}})", line)
    if not found:
        return line
    inside = found[1] or found[2] or found[3] or ""
    depth = 0
    for letter in inside:
        if letter in "([{":
            depth += 1
        elif letter in ")]}":
            depth -= 1
        if depth < 0:
            return line
    return inside.strip()


def _number(text: str, expected: Expected) -> Expression:
    expression = parse(without_unit(text, expected.units), expected.marks)
    expression.value()  # 1/0 is refused here, like anything else that is not a number.
    return expression


def _separate(line: str, expected: Expected) -> list[Expression]:
    """Split the line into numbers. Every separator is tried, and those that work must agree."""
    if ";" in line:
        ways = [_SEMICOLONS]
    elif expected.whole:
        ways = [_COMMAS] if "," in line else [_SPACES]
    else:
        ways = [_COMMAS, _LOOSE_COMMAS, _SPACES]
    readings, reasons = {}, []
    for way in ways:
        if len(parts := re.split(way, line)) == expected.count:
            try:
                numbers = [_number(part.strip(), expected) for part in parts]
                readings[tuple(number.value() for number in numbers)] = numbers
            except Unreadable as reason:
                reasons.append(reason)
    if len(readings) > 1:
        raise Ambiguous("Where does each number end? Put a semicolon (;) between them.")
    if not readings:
        raise reasons[0] if reasons else Unreadable
    return readings.popitem()[1]


def _in_order(labels: list[str], numbers: list[Expression], expected: Expected) -> list[Expression]:
    if not len(labels) == len(numbers) == expected.count:
        raise Unreadable
    for names in expected.names:
        wanted, given = _abbreviated(names), _abbreviated(labels)
        if sorted(wanted) == sorted(given):
            return [numbers[given.index(name)] for name in wanted]
    advice = f"Use {', '.join(expected.names[0])}, or none." if expected.names else "Use none."
    raise Unreadable(f"Those labels do not fit. {advice}")


def _abbreviated(names: Sequence[str]) -> list[str]:
    return ["col" if name == "column" else name for name in names]


def _whole(value: Fraction) -> int:
    if value.denominator != 1:
        raise Unreadable(f"{float(value):g} is not a whole number.")
    return int(value)
