"""`Formula`: an answer in letters, such as 3n(n + 1) + 1."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

from hexwidgets._common.checks import short_repr
from hexwidgets.drawing import Picture
from hexwidgets.lessons.exercises.questions import QuizQuestion
from hexwidgets.lessons.exercises.result import Result
from hexwidgets.reading import Expression, Unreadable, plain, read_formula

# Whole numbers for (-1)^n, and small ones for √(1 - n²).
_SAMPLES = "1 2 3 4 5 6 7 11 18 29 47 104 0.13 0.29 0.47 0.61 0.83 1.37 2.71 8.53 31.9 0.07 1009"
_FEWEST_SAMPLES = 4

Values = list[Fraction | None]


class Formula(QuizQuestion):
    """A question whose answer is a formula. Any that is equal to `answer` is right.

    `letters` are those that the student may use; by default, those in `answer`.

    >>> question = Formula("How many cells are in ring $n$?", "6n")
    >>> [question.check(text).passed for text in ("6*n", "6 n", "2(n + 2n)", "n + 6")]
    [True, True, True, False]
    """

    def __init__(
        self,
        prompt: str,
        answer: str,
        picture: Picture | None = None,
        *,
        hint: str = "",
        working: str = "",
        mistakes: Mapping[str, str] | None = None,
        letters: str | None = None,
    ) -> None:
        super().__init__(prompt, picture, hint, working, mistakes)
        if not isinstance(answer, str):
            raise TypeError(
                f'answer must be a formula in quotes, such as "6n", not {short_repr(answer)}'
            )
        self.answer = answer
        self._letters = _letters_in(answer) if letters is None else _letters_in(" ".join(letters))
        if not self._letters:
            raise ValueError(
                f"{short_repr(answer)} has no letter; use a ShortAnswer, or give letters"
            )
        self._wanted = self._teachers(answer)
        self._advice = [(self._teachers(text), advice) for text, advice in self.mistakes.items()]

    @property
    def form(self) -> str:
        *most, last = list(self._letters)
        return f"a formula in {', '.join(most)} and {last}" if most else f"a formula in {last}"

    def _mark(self, given: Any) -> Result:
        if isinstance(given, bool) or not isinstance(given, str | Real):
            raise TypeError(f"the answer should be {self.form} in quotes, not {short_repr(given)}")
        formula = read_formula(str(given), self._letters)
        values = self._values(formula)
        passed = _agree(values, self._wanted)
        known = (advice for wrong, advice in self._advice if _agree(values, wrong))
        mistake = "" if passed else next(known, "")
        general = f"Try it on a small case, such as {self._letters[0]} = 2."
        message = self.working if passed else mistake or general
        text = " ".join(plain(str(given)).split())
        return Result(
            passed, message, text, picture=self.picture, understood=formula.text, mistake=mistake
        )

    def _teachers(self, text: str) -> Values:
        with self._reading(text):
            values = self._values(read_formula(str(text), self._letters))
        if sum(value is not None for value in values) < _FEWEST_SAMPLES:
            raise ValueError(f"{short_repr(text)} has a value for too few numbers to be compared")
        return values

    def _values(self, formula: Expression) -> Values:
        """Its value at each sample. Each letter goes through them in an order of its own."""
        samples = list(map(Decimal, _SAMPLES.split()))
        values: Values = []
        for turn in range(len(samples) * len(self._letters)):
            lap, start = divmod(turn, len(samples))
            at = {
                letter: samples[(start * (place + 1) + place * (lap + 1)) % len(samples)]
                for place, letter in enumerate(self._letters)
            }
            try:
                values.append(formula.value(at))
            except Unreadable:
                values.append(None)
        if all(value is None for value in values):
            raise Unreadable("It has no value.")
        return values


def _letters_in(formula: str) -> str:
    formula = unicodedata.normalize("NFKC", plain(formula)).casefold().rpartition("=")[2]
    formula = re.sub(r"math\.|sqrt|pi|π", " ", formula)
    if long := re.search(r"[^\W\d]{4,}|sin|cos|tan|log|ln|exp|abs|max|min|mod", formula):
        raise ValueError(
            f"a formula may hold only + - * / ^ sqrt and pi, not {short_repr(long[0])}"
        )
    return "".join(sorted(set(re.findall(r"[^\W\d_]", formula))))


def _agree(given: Values, wanted: Values) -> bool:
    """Equal wherever both have a value. (n² - n)/(n - 1) lacks one at 1, and is still n."""
    pairs = [(a, b) for a, b in zip(given, wanted, strict=True) if a is not None and b is not None]
    enough = 2 * len(pairs) > sum(value is not None for value in wanted)
    return enough and all(abs(a - b) <= (1 + abs(b)) / 10**25 for a, b in pairs)
