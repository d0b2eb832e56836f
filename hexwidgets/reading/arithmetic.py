"""Parse and evaluate a typed number or formula. Nothing that is typed is ever run.

sum     = product {("+" | "-") product}
product = signed {("*" | "/") signed | power}      the last is 6n, 2√3 or 3(n + 1)
signed  = ("+" | "-") signed | power
power   = atom ["^" signed]
atom    = number | fraction | letter | "π" | "√" atom | "(" sum ")" | call
call    = "|" sum "|" | name "(" sum {"," sum} ")"      only in a formula
"""

import decimal
import math
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import groupby

from hexwidgets._common.checks import short_repr
from hexwidgets.reading.characters import is_superscript

MOST_TOKENS, DEEPEST = 200, 30

# Whole numbers are exact as far as floats reach, and no step can take long or grow large.
_EXACT = decimal.Context(320, decimal.ROUND_HALF_EVEN, -400, 308, flags=[])
_EXACT.traps.update(
    dict.fromkeys([decimal.Overflow, decimal.InvalidOperation, decimal.DivisionByZero], True)
)
_ROOTS = _EXACT.copy()
_ROOTS.prec = 50
_PI = Decimal("3.1415926535897932384626433832795028841971693993751")

_SIGNS = {"**": "^", "÷": "/", ";": ",", "\u2223": "|"} | dict.fromkeys("\u2044\u2215", "/")
_SIGNS |= dict.fromkeys("×·\u22c5\u2217\u2219\u2715", "*")
_WORDS = {"minus": "-", "negative": "-", "plus": "+", "times": "*", "pi": "π"}
_WORDS |= {"sqrt": "√", "root": "√", "π": "π"}
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
# The kinds of token that a value can end with, and that it cannot start with.
_ENDS = {"number", "letter", "π", *_CLOSERS.values()}
_NEVER_STARTS = {"*", "/", "^", ",", "end", *_CLOSERS.values()}
# Without its bracket, min is a product of three letters.
FUNCTION_NAME = r"(?ai:abs|floor|max|min)(?= ?[(\[{])"
_SMALL_FRACTION = re.compile("[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+[/\u2044][₀-₉]+")

# This matches more than is valid, so that `1,2,3` is refused as a whole and never read in part.
_NUMERAL = r"(?:[0-9]+|(?=\.[0-9]))(?:[.,'_][0-9]+| [0-9]{3}(?![0-9/]))*\.?"
_DECIMAL = re.compile(r"[0-9]*[.,]?[0-9]*")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([., '_])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?")

Variables = Mapping[str, Decimal]


class Unreadable(ValueError):
    """Raised for text that cannot be read whole. Any message is a sentence for whoever typed it."""


class Ambiguous(Unreadable):
    """Raised for text that can be read in two ways. The message asks which is meant."""


class NotReal(Unreadable):
    """Raised for the value of an expression that takes a root of a negative number."""


@dataclass(frozen=True)
class Marks:
    """The decimal and thousands separators to assume in an ambiguous number, such as 13.800.

    A point or comma that is in neither string raises `Ambiguous`.
    """

    decimal: str = "."
    thousands: str = ""


@dataclass(frozen=True)
class Expression:
    """A parsed number or formula. `text` shows how it was read, with every operation written."""

    text: str
    compute: Callable[[Variables], Decimal]
    is_numeral: bool = False

    def value(self, letters: Variables | None = None) -> Fraction:
        """Evaluate it for these values of its letters. Raises `Unreadable` if, say, it is 1/0."""
        try:
            value = self.compute(letters or {})
        except decimal.Overflow:
            raise Unreadable("That is too large a number.") from None
        except decimal.DecimalException:
            raise Unreadable(f"{short_repr(self.text)} has no value.") from None
        if abs(float(value)) == float("inf"):
            raise Unreadable("That is too large a number.")
        # Rounding clears what is left of √3 √3 - 3.
        return Fraction(value) if self.is_numeral else round(Fraction(value), 40)


@dataclass(frozen=True)
class _Token:
    """One number, letter, function or sign of an expression."""

    kind: str  # "number", "letter", "function", or the sign itself.
    text: str
    atom: Expression | None = None


def parse(text: str, marks: Marks, letters: str = "") -> Expression:
    """Parse text that is already `plain`. With `letters`, it is a formula.

    >>> expression = parse("sqrt(3)/2", Marks())
    >>> expression.text, float(expression.value())
    ('√3 / 2', 0.8660254037844386)
    """
    tokens = _tokens(text, marks, letters)
    parser = _Parser(_pair_bars(tokens) if letters else tokens)
    expression = parser.sum()
    parser.expect("end")
    return expression


def _tokens(text: str, marks: Marks, letters: str) -> list[_Token]:
    if raised_dot := re.fullmatch(r"-?([0-9]+)·([0-9]+)", text):
        product, number = (sign.join(raised_dot.groups()) for sign in "*.")
        raise Ambiguous(f"Is the dot for times, or for decimals? Type {product} or {number}.")
    if letters and re.search("(?i)max|min(?!us)", text) and ";" not in text:
        text = text.replace(",", ", ")  # So that max(1,5) holds two numbers.
    # A \0 on each side keeps a small fraction one number: 1½ is not 11/2, and 1/½ is 2.
    text = _SMALL_FRACTION.sub(lambda found: f"\0{_flat(found[0])}\0", text)
    text = "".join(
        f"^({_flat(''.join(run))})" if raised else "".join(run)
        for raised, run in groupby(re.sub(r"(?i)math\.", "", text), key=is_superscript)
    )
    power_of_ten = "" if "e" in letters.lower() else "e[-+]?[0-9]+"
    pattern = (
        r"(?:(?P<whole>[0-9]+) ?)?\0(?P<small>[0-9]+/[0-9]+)\0"
        r"|(?P<before>[0-9]+) (?P<typed>[0-9]+[/\u2044][0-9]+)(?![0-9.,^])"
        rf"|(?P<numeral>{_NUMERAL})(?P<exponent>{power_of_ten})?"
        rf"|(?P<times>x(?= [^\W_]| ?[0-9(√]))|(?P<function>{FUNCTION_NAME})"
        rf"|(?P<word>(?:(?!{FUNCTION_NAME})[^\W\d_])+)|\*\*|\S"
    )
    tokens: list[_Token] = []
    for found in re.finditer(pattern, text, re.IGNORECASE):
        if fraction := found["small"] or found["typed"]:
            tokens.append(_fraction(found["whole"] or found["before"], _flat(fraction)))
        elif found["numeral"]:
            exponent = (found["exponent"] or "").lower()
            tokens.append(_number(found["numeral"], exponent, Marks(".,") if exponent else marks))
        elif found["times"] and "x" not in letters.lower():
            tokens.append(_Token("*", "x"))
        elif found["function"] and letters:
            tokens.append(_Token("function", found[0].lower()))
        elif found["word"] or found["times"] or found["function"]:
            tokens += _word(found[0], letters)
        else:
            tokens.append(_Token(_SIGNS.get(found[0], found[0]), found[0]))
        if len(tokens) > MOST_TOKENS:
            raise Unreadable(f"That is too long: the limit is {MOST_TOKENS} numbers and signs.")
    return tokens


def _pair_bars(tokens: list[_Token]) -> list[_Token]:
    """Decide which bars open an absolute value, and give them the kinds "|(" and ")|".

    A bar closes if it can. But |2|q|-r| is not read as |2| q |-r|: the pairing is chosen that
    least often encloses a lone number, or opens a bar between a value and a plus or minus.
    """
    kinds = [*(token.kind for token in tokens), "end"]

    @cache
    def best(place: int, depth: int, after_value: bool) -> tuple[float, tuple[str, ...]]:
        if place == len(tokens):
            return math.inf if depth else 0, ()
        ways = []
        if kinds[place] != "|":
            cost, rest = best(place + 1, depth, kinds[place] in _ENDS)
            return cost, (kinds[place], *rest)
        if after_value and depth:
            cost, rest = best(place + 1, depth - 1, True)
            ways.append((cost + (kinds[place - 2 : place] == ["|", "number"]), (")|", *rest)))
        if kinds[place + 1] not in _NEVER_STARTS:
            cost, rest = best(place + 1, depth + 1, False)
            ways.append((cost + (after_value and kinds[place + 1] in ("+", "-")), ("|(", *rest)))
        return min(ways, key=lambda way: way[0], default=(math.inf, ()))

    cost, paired = best(0, 0, False)
    if cost == math.inf:
        raise Unreadable("The | signs do not pair up.")
    return [replace(token, kind=kind) for token, kind in zip(tokens, paired, strict=True)]


def _flat(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("\u2044", "/").replace("\u2212", "-")


def _number(numeral: str, exponent: str, marks: Marks) -> _Token:
    text = _standard_numeral(numeral, marks) + exponent
    return _Token("number", numeral, Expression(text, lambda _: _EXACT.create_decimal(text), True))


def _standard_numeral(numeral: str, marks: Marks) -> str:
    """Rewrite a number with any decimal and thousands separators as Python writes it.

    >>> [_standard_numeral(text, Marks()) for text in ("41,6", "0,333", "1.234,5", "1 261")]
    ['41.6', '0.333', '1234.5', '1261']
    """
    numeral = numeral.removesuffix(".")
    as_decimal = numeral.replace(",", ".") if _DECIMAL.fullmatch(numeral) else None
    if not (grouped := _GROUPED.fullmatch(numeral)):
        if as_decimal is None:
            raise Unreadable(f"{short_repr(numeral)} is not one number.")
        return as_decimal
    mark = grouped[1]
    as_thousands = numeral.replace(mark, "").replace(",", ".")
    if as_decimal is None or mark in marks.thousands:
        return as_thousands
    if mark in marks.decimal:
        return as_decimal
    short = as_decimal.rstrip("0").rstrip(".")
    # With a fourth decimal place, the mark cannot be for thousands.
    retyped = short + "0" if short == as_decimal and "." not in marks.decimal else short
    raise Ambiguous(
        f"Is the {'point' if mark == '.' else 'comma'} in {numeral} for thousands, or for "
        f"decimals? Type {as_thousands} or {retyped}."
    )


def _fraction(whole: str | None, fraction: str) -> _Token:
    top, bottom = map(Decimal, fraction.split("/"))
    if whole and top >= bottom:
        raise Unreadable(f"Put a sign between {short_repr(whole)} and {short_repr(fraction)}.")
    text = f"({whole} + {fraction})" if whole else f"({fraction})"
    atom = Expression(text, lambda _: _EXACT.add(Decimal(whole or 0), _EXACT.divide(top, bottom)))
    return _Token("number", fraction, atom)


def _word(word: str, letters: str) -> list[_Token]:
    """Make tokens of a word: a sign such as sqrt, or letters that are multiplied, as in mn."""
    if word.lower() in _WORDS:
        return [_Token(_WORDS[word.lower()], word)]
    # Either case will do for a letter, unless the formula uses both.
    meant = [letter if letter in (*letters, "π") else letter.swapcase() for letter in word]
    if not set(meant) <= {*letters, "π"}:
        advice = (
            "needs brackets after it" if letters and word in _FUNCTIONS else "has no meaning here"
        )
        raise Unreadable(f"{short_repr(word)} {advice}.")
    return list(map(_letter, meant))


def _letter(letter: str) -> _Token:
    if letter == "π":
        return _Token("π", "π")
    return _Token("letter", letter, Expression(letter, lambda values: values[letter]))


def _power(base: Decimal, exponent: Decimal) -> Decimal:
    exponent = _ROOTS.plus(exponent)
    if exponent == exponent.to_integral_value() and exponent.adjusted() < 9:
        return _EXACT.power(base, exponent)
    return _ROOTS.power(_ROOTS.plus(_not_negative(base)), exponent)


def _not_negative(number: Decimal) -> Decimal:
    if number < 0:
        raise NotReal("A negative number has no root.")
    return number


def _floor(number: Decimal) -> Decimal:
    # The nudge makes 1, not 0, of the 0.999... that 1/3 * 3 comes to.
    return _EXACT.add(number, Decimal("1e-35")).to_integral_value(decimal.ROUND_FLOOR)


_FUNCTIONS: dict[str, Callable[..., Decimal]] = {
    "abs": Decimal.copy_abs,
    "floor": _floor,
    "max": max,
    "min": min,
}

_OPERATIONS: dict[str, tuple[str, Callable[[Decimal, Decimal], Decimal]]] = {
    "+": (" + ", _EXACT.add),
    "-": (" - ", _EXACT.subtract),
    "*": (" × ", _EXACT.multiply),
    "/": (" / ", _EXACT.divide),
    "^": ("^", _power),
}


def _binary(left: Expression, sign: str, right: Expression) -> Expression:
    written, operation = _OPERATIONS[sign]
    return Expression(
        left.text + written + right.text,
        lambda letters: operation(left.compute(letters), right.compute(letters)),
    )


def _call(name: str, arguments: list[Expression]) -> Expression:
    if (len(arguments) > 1) != (name in ("max", "min")):
        count = "one value" if len(arguments) > 1 else "two or more values, with commas between"
        raise Unreadable(f"{name} takes {count}.")
    return Expression(
        f"{name}({', '.join(each.text for each in arguments)})",
        lambda letters: _FUNCTIONS[name](*(each.compute(letters) for each in arguments)),
    )


class _Parser:
    """A recursive-descent parser, with a method for each rule of the grammar above."""

    def __init__(self, tokens: list[_Token]) -> None:
        self._remaining = [_Token("end", ""), *reversed(tokens)]
        self._depth = 0

    def sum(self) -> Expression:
        total = self._product()
        while sign := self._take("+", "-"):
            total = _binary(total, sign, self._product())
        return total

    def expect(self, kind: str) -> None:
        if not self._take(kind):
            raise self._unexpected()

    def _product(self) -> Expression:
        product, sign = self._signed(), ""
        while True:
            if self._remaining[-1].kind in ("letter", "π", "√", "function", "|(", *_CLOSERS):
                if sign == "/":
                    raise Ambiguous("Which part are you dividing by? Add brackets, or a *.")
                product = _binary(product, "*", self._signed())
            elif sign := self._take("*", "/"):
                product = _binary(product, sign, self._signed())
            else:
                return product

    def _signed(self) -> Expression:
        if self._take("+"):
            return self._nested(self._signed)
        if self._take("-"):
            inner = self._nested(self._signed)
            return Expression(
                f"-{inner.text}", lambda at: _EXACT.minus(inner.compute(at)), inner.is_numeral
            )
        base = self._atom()
        return _binary(base, "^", self._nested(self._signed)) if self._take("^") else base

    def _atom(self) -> Expression:
        if atom := self._remaining[-1].atom:
            self._remaining.pop()
            return atom
        if self._take("π"):
            return Expression("π", lambda _: _PI)
        if self._take("√"):
            under = self._nested(self._atom)
            return Expression(
                f"√{under.text}", lambda at: _ROOTS.sqrt(_not_negative(under.compute(at)))
            )
        if self._take("|("):
            inner = self._nested(self.sum)
            self.expect(")|")
            return _call("abs", [inner])
        if self._remaining[-1].kind == "function":
            name, closer = self._remaining.pop().text, _CLOSERS[self._take(*_CLOSERS)]
            arguments = [self._nested(self.sum)]
            while self._take(","):
                arguments.append(self._nested(self.sum))
            self.expect(closer)
            return _call(name, arguments)
        if not (opener := self._take(*_CLOSERS)):
            raise self._unexpected()
        inner = self._nested(self.sum)
        self.expect(_CLOSERS[opener])
        needless = inner.text.isalnum()
        return inner if needless else Expression(f"({inner.text})", inner.compute)

    def _nested(self, part: Callable[[], Expression]) -> Expression:
        self._depth += 1
        if self._depth > DEEPEST:
            raise Unreadable(f"That is too deep: the limit is {DEEPEST} brackets and signs.")
        expression = part()
        self._depth -= 1
        return expression

    def _take(self, *kinds: str) -> str:
        return self._remaining.pop().kind if self._remaining[-1].kind in kinds else ""

    def _unexpected(self) -> Unreadable:
        token = self._remaining[-1]
        if token.kind == "end":
            return Unreadable("Something is missing at the end.")
        if token.kind == "number":
            return Unreadable(f"There is no sign before {short_repr(token.text)}.")
        return Unreadable(f"{short_repr(token.text)} has no meaning there.")
