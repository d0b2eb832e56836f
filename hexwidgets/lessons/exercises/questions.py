"""The questions that can be answered on a board or on paper."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

from hexwidgets._checks import real_number, shown
from hexwidgets.drawing import Picture
from hexwidgets.grid import Hex, as_hex
from hexwidgets.lessons import style
from hexwidgets.lessons.exercises.result import UNANSWERED, Result

_LONGEST_ANSWER = 5000
_DASHES = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-") | {"\u2044": "/"}
)
_NUMBER = re.compile(r"([-+]?)\s*([0-9]*\.?[0-9]+)(?:\s*/\s*(0*[1-9][0-9]*))?")
_THOUSANDS = re.compile(r"(?<=[0-9])[, ](?=[0-9]{3}\b)")
_WORDS = {"y": "yes", "true": "yes", "n": "no", "false": "no"}
_ORDINALS = ("first", "second", "third")

Numbers = tuple[float, ...]


class PickCells:
    """A question that is answered by marking cells. Any cell of `picture` can be clicked.

    `hint` is shown when asked for, and `working` after a right answer and in the answer key.
    """

    def __init__(
        self,
        prompt: str,
        answer: Iterable[tuple[int, int]],
        picture: Picture,
        *,
        hint: str = "",
        working: str = "",
    ) -> None:
        if not isinstance(picture, Picture):
            raise TypeError(f"picture must be a Picture of the board, not {shown(picture)}")
        self.prompt, self.picture, self.hint, self.working = prompt, picture, hint, working
        self.answer = frozenset(read_cells(answer))
        if hidden := self.answer - set(picture.drawn_cells):
            raise ValueError(f"the answer holds {min(hidden)}, which the picture does not show")

    def check(self, given: Any) -> Result:
        """Mark some cells, or their coordinates as text."""
        if given is None or given is Ellipsis:
            return UNANSWERED
        cells = read_cells(given)
        missing, extra = tuple(sorted(self.answer - cells)), tuple(sorted(cells - self.answer))
        faults = []
        if missing:
            faults.append(f"{style.count(len(missing), 'cell')} missing (amber +)")
        if extra:
            faults.append(f"{style.count(len(extra), 'cell')} too many (red ×)")
        message = f"{' and '.join(faults)}." if faults else self.working
        picture = style.compare(self.picture, cells & set(self.picture.drawn_cells), self.answer)
        text = " ".join(map(style.pair, sorted(cells)))
        return Result(not faults, message, text, missing, extra, picture=picture)


class ShortAnswer:
    """A question whose answer is a number, a few numbers such as a cell, or a word.

    Numbers may be out by `tolerance`. `mistakes` maps likely wrong answers to advice.

    >>> question = ShortAnswer("Where is the third step from (0, 0) along -r?", (0, -3))
    >>> question.check("q = 0, r = -3").passed, question.check("0, 3")
    (True, Not yet. The first number is right, but not the second.)
    """

    def __init__(
        self,
        prompt: str,
        answer: float | str | tuple[float, ...],
        picture: Picture | None = None,
        *,
        hint: str = "",
        working: str = "",
        tolerance: float = 0,
        mistakes: Mapping[Any, str] | None = None,
    ) -> None:
        self.prompt, self.picture, self.hint, self.working = prompt, picture, hint, working
        self.answer = ("no", "yes")[answer] if isinstance(answer, bool) else answer
        self._tolerance = real_number("tolerance", tolerance, 0) + 1e-9
        self._wanted = _word(answer) if isinstance(self.answer, str) else _numbers(answer)
        self._mistakes = {self._read(wrong): advice for wrong, advice in (mistakes or {}).items()}

    @property
    def form(self) -> str:
        """What to type, in words."""
        if isinstance(self._wanted, str):
            return "yes or no" if self._wanted in ("yes", "no") else "a word"
        size = len(self._wanted)
        example = ", ".join(str((4, -1, 7)[i % 3]) for i in range(size))
        return "one number" if size == 1 else f"{size} numbers, such as {example}"

    def check(self, given: Any) -> Result:
        """Mark a value, or text as it was typed. Raises `ValueError` if it cannot be read."""
        if given is None or given is Ellipsis:
            return UNANSWERED
        value = self._read(given)
        text = value if isinstance(value, str) else _written(value)
        if self._same(value, self._wanted):
            return Result(True, self.working, text, picture=self._showing(value, True))
        known = (advice for wrong, advice in self._mistakes.items() if self._same(value, wrong))
        message = next(known, None) or self._difference(value)
        return Result(False, message, text, picture=self._showing(value, False))

    def _read(self, given: Any) -> str | Numbers:
        value: str | Numbers
        if isinstance(self._wanted, str):
            value = _word(given)
            fits = value in ("yes", "no") if self._wanted in ("yes", "no") else bool(value)
        else:
            if isinstance(given, str) and len(self._wanted) == 1:
                given = _THOUSANDS.sub("", given)
            value = _numbers(given)
            fits = len(value) == len(self._wanted)
        if not fits:
            raise ValueError(f"the answer should be {self.form}, not {shown(given)}")
        return value

    def _same(self, first: str | Numbers, second: str | Numbers) -> bool:
        if isinstance(first, str) or isinstance(second, str):
            return first == second
        return all(abs(a - b) <= self._tolerance for a, b in zip(first, second, strict=True))

    def _difference(self, value: str | Numbers) -> str:
        wanted = self._wanted
        if isinstance(value, str) or isinstance(wanted, str):
            return "Have another look."
        if len(wanted) == 1:
            return f"{_written(value)} is too {'small' if value < wanted else 'large'}."
        if self._same(tuple(sorted(value)), tuple(sorted(wanted))):
            return "Those are the right numbers, in the wrong order."
        right = [self._same((a,), (b,)) for a, b in zip(value, wanted, strict=True)]
        if not any(right) or len(right) > len(_ORDINALS):
            return f"It is not {_written(value)}."
        good, bad = (_ORDINALS[right.index(state)] for state in (True, False))
        return f"The {good} number is right, but not the {bad}."

    def _showing(self, value: str | Numbers, passed: bool) -> Picture | None:
        """The picture, with the cell that was named picked out."""
        if self.picture and isinstance(self.answer, Hex) and value in self.picture.drawn_cells:
            cell = as_hex(value)
            return style.compare(self.picture, [cell], [cell] if passed else [])
        return self.picture


def _plain(text: str) -> str:
    if len(text) > _LONGEST_ANSWER:
        raise ValueError(f"{shown(text)} is too long for an answer")
    return unicodedata.normalize("NFKC", text).translate(_DASHES)


def _word(given: Any) -> str:
    word = " ".join(_plain(str(given)).casefold().split()).strip(".!'\" ")
    return _WORDS.get(word, word)


def _numbers(given: Any) -> Numbers:
    if isinstance(given, str):
        found = _NUMBER.findall(_plain(given))
        given = [float(sign + top) / float(bottom or 1) for sign, top, bottom in found]
    elif isinstance(given, Real) or not isinstance(given, Iterable):
        given = [given]
    return tuple(real_number("an answer", number) for number in given)


def _written(numbers: Numbers) -> str:
    text = ", ".join(f"{number:z.12g}" for number in numbers)
    return text if len(numbers) == 1 else f"({text})"


def read_cells(given: Any) -> set[Hex]:
    if isinstance(given, str):
        numbers = _numbers(given)
        if len(numbers) % 2 or (given.strip() and not numbers):
            raise ValueError(f"cells are pairs such as (1, 0) (2, -1), not {shown(given)}")
        given = zip(numbers[::2], numbers[1::2], strict=True)
    if not isinstance(given, Iterable):
        raise TypeError(f"the answer should be some cells, not {shown(given)}")
    items = list(given)
    one_cell = len(items) == 2 and all(isinstance(item, Real) for item in items)
    return set(map(as_hex, [items] if one_cell else items))
