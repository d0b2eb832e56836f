"""The questions that can be answered on a board or on paper."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from itertools import cycle, islice
from numbers import Real
from typing import Any, cast

from hexwidgets._common.checks import flag, real_number, short_repr
from hexwidgets._common.words import count_of
from hexwidgets.drawing import Picture
from hexwidgets.grid import Hex, as_hex
from hexwidgets.lessons import style
from hexwidgets.lessons.exercises.numeric import SLACK, Numbers, exact, expected_for, written
from hexwidgets.lessons.exercises.result import UNANSWERED, Result
from hexwidgets.reading import (
    Ambiguous,
    Marks,
    Unreadable,
    plain,
    read_numbers,
    read_pairs,
    visible,
)

_LONGEST_ANSWER = 5000
_WORDS = {"y": "yes", "true": "yes", "n": "no", "false": "no"}
_ORDINALS = ("first", "second", "third")


class QuizQuestion(ABC):
    """What every question has, apart from a function to write.

    `hint` is shown when asked for, and `working` after a right answer and in the answer key.
    These and the prompt may hold LaTeX.
    """

    answer: Any
    # Whether the computer marks it, and how many guesses are sure to get it right.
    marked = True
    guesses: int | None = None

    def __init__(
        self,
        prompt: str,
        picture: Picture | None,
        hint: str,
        working: str,
        mistakes: Mapping[Any, str] | None = None,
    ) -> None:
        if not isinstance(picture, Picture | None):
            raise TypeError(f"picture must be a Picture, not {short_repr(picture)}")
        self.prompt, self.picture, self.hint, self.working = prompt, picture, hint, working
        self.mistakes = dict(mistakes or {})

    @property
    @abstractmethod
    def form(self) -> str:
        """What to give, in words."""

    def check(self, given: Any) -> Result:
        """Mark a value, or text as it was typed. Raises `ValueError` if it cannot be read."""
        if given is None or given is Ellipsis:
            return UNANSWERED
        with self._reading(given):
            return self._mark(given)

    def recheck(self, stored: str) -> Result:
        """Mark the `answer` of an earlier result, from a results sheet or a backup."""
        return self.check(stored)

    @abstractmethod
    def _mark(self, given: Any) -> Result: ...

    @contextmanager
    def _reading(self, given: Any) -> Iterator[None]:
        try:
            yield
        except Ambiguous:
            raise
        except Unreadable as reason:
            problem = f"the answer should be {self.form}, not {short_repr(given)}"
            raise ValueError(f"{problem}. {reason}" if str(reason) else problem) from None


class PickCells(QuizQuestion):
    """A question that is answered by marking cells. Any cell of `picture` can be clicked.

    If several answers are right, `answer` is one of them, and `judge(cells)` says what is wrong
    with a set of cells, or "" if nothing is.
    """

    picture: Picture

    def __init__(
        self,
        prompt: str,
        answer: Iterable[tuple[int, int]],
        picture: Picture,
        *,
        hint: str = "",
        working: str = "",
        judge: Callable[[set[Hex]], str | bool] | None = None,
    ) -> None:
        if not isinstance(picture, Picture):
            raise TypeError(f"picture must be a Picture of the board, not {short_repr(picture)}")
        if judge is not None and not callable(judge):
            raise TypeError(
                f"judge must be a function of the marked cells, not {short_repr(judge)}"
            )
        super().__init__(prompt, picture, hint, working)
        self.answer, self.judge = frozenset(read_cells(answer)), judge
        if hidden := self.answer - set(picture.drawn_cells):
            raise ValueError(f"the answer holds {min(hidden)}, which the picture does not show")
        if judge and (complaint := self._complaint(judge, set(self.answer))):
            raise ValueError(f"the judge turns down the question's own answer: {complaint}")

    @property
    def form(self) -> str:
        return "cells, such as (1, 0) (2, -1)"

    def _mark(self, given: Any) -> Result:
        cells = read_cells(given)
        text = " ".join(map(_cell_text, sorted(cells)))
        drawn = cells & set(self.picture.drawn_cells)
        if self.judge:
            # The question's own answer is only an example, so nothing is missing or extra.
            if complaint := self._complaint(self.judge, cells):
                picture = style.picked(self.picture, drawn)
                return Result(False, complaint, text, picture=picture, mistake=complaint)
            return Result(
                True, self.working, text, picture=style.compare(self.picture, cells, cells)
            )
        missing, extra = tuple(sorted(self.answer - cells)), tuple(sorted(cells - self.answer))
        faults = []
        if missing:
            faults.append(f"{count_of(len(missing), 'cell')} missing (amber +)")
        if extra:
            faults.append(f"{count_of(len(extra), 'cell')} too many (red ×)")
        message = f"{' and '.join(faults)}." if faults else self.working
        picture = style.compare(self.picture, drawn, self.answer)
        mistake = ""
        if len(faults) == 1:
            mistake = "Some cells are left out." if missing else "Too many cells are marked."
        return Result(not faults, message, text, missing, extra, picture=picture, mistake=mistake)

    def _complaint(self, judge: Callable[[set[Hex]], str | bool], cells: set[Hex]) -> str:
        if outside := cells - set(self.picture.drawn_cells):
            return f"{_cell_text(min(outside))} is not on the board."
        if self.answer and not cells:
            return "No cell is marked."
        said: Any = judge(set(cells))
        match said.item() if hasattr(said, "item") else said:  # NumPy has a bool of its own.
            case bool(right):
                return "" if right else "Have another look."
            case str(complaint):
                return complaint
        raise TypeError(f'a judge must return what is wrong, or "", not {short_repr(said)}')


class ShortAnswer(QuizQuestion):
    """A question whose answer is a number, a few numbers such as a cell, or a word.

    Numbers may be out by `tolerance`. `mistakes` maps likely wrong answers to advice. A cell that
    is given is picked out in the picture, unless that is only a `legend`.

    >>> question = ShortAnswer("Where is the third step from (0, 0) along -r?", (0, -3))
    >>> question.check("r = -3, q = 0").passed, question.check("0, 3")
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
        legend: bool = False,
    ) -> None:
        super().__init__(prompt, picture, hint, working, mistakes)
        if hasattr(answer, "__next__"):  # It is needed more than once.
            answer = tuple(cast(Iterator[float], answer))
        if isinstance(answer, bool):
            answer = "yes" if answer else "no"
        self.answer = answer
        self._tolerance = exact(real_number("tolerance", tolerance, 0))[0]
        self._legend = flag("legend", legend)
        self._wanted = _word(answer) if isinstance(self.answer, str) else exact(answer)
        self._expected = expected_for(str(prompt), () if isinstance(self._wanted, str) else answer)
        self.guesses = 2 if self._wanted in ("yes", "no") else None
        self._advice = {}
        for wrong, advice in self.mistakes.items():
            with self._reading(wrong):
                self._advice[self._read(wrong)[0]] = advice

    @property
    def form(self) -> str:
        """What to type, in words."""
        if isinstance(self._wanted, str):
            return "yes or no" if self._wanted in ("yes", "no") else "a word"
        size = len(self._wanted)
        example = ", ".join(islice(cycle(["4", "-1", "7"]), size))
        return "one number" if size == 1 else f"{size} numbers, such as {example}"

    def recheck(self, stored: str) -> Result:
        if isinstance(self._wanted, str):
            return self.check(stored)
        with self._reading(stored):  # A point that was stored is a decimal point.
            numbers = read_numbers(stored, replace(self._expected, marks=Marks()))
        return self.check(written(tuple(each.value() for each in numbers), self._expected.marks))

    def _mark(self, given: Any) -> Result:
        value, text, understood = self._read(given)
        passed = self._same(value, self._wanted)
        message, mistake = (self.working, "") if passed else self._diagnose(value, text)
        picture = self._showing(value, passed)
        return Result(
            passed, message, text, picture=picture, understood=understood, mistake=mistake
        )

    def _read(self, given: Any) -> tuple[str | Numbers, str, str]:
        """The value, the text to store, and how it was understood."""
        if isinstance(self._wanted, str):
            word = _word(given)
            if not word or (self._wanted in ("yes", "no") and word not in ("yes", "no")):
                raise Unreadable
            return word, word, word
        typed = read_numbers(given, self._expected) if isinstance(given, str) else []
        numbers = tuple(each.value() for each in typed) or exact(given)
        if len(numbers) != len(self._wanted):
            raise Unreadable
        text = understood = written(numbers, self._expected.marks)
        if not all(each.is_numeral for each in typed):
            spelled = ", ".join(each.text for each in typed)
            understood = f"{spelled if len(typed) == 1 else f'({spelled})'} = {text}"
        # What is marked is what is stored, so that it will mark the same when it is read again.
        return tuple(map(Fraction, text.strip("()").split(", "))), text, understood

    def _same(self, given: str | Numbers, wanted: str | Numbers) -> bool:
        if isinstance(given, str) or isinstance(wanted, str):
            return given == wanted
        return all(map(self._close, given, wanted))

    def _close(self, given: Fraction, wanted: Fraction) -> bool:
        # A float has only so many digits; but a whole number is exact.
        noise = SLACK + (0 if wanted.denominator == 1 else abs(wanted) / 10**14)
        if abs(given - wanted) <= self._tolerance + noise:
            return True
        # √3/2 is right where the teacher wrote 0.866.
        places = next((n for n in range(10) if round(wanted, n) == wanted), 0)
        rounded = places >= 3 and abs(wanted) * 10**places >= 100
        return rounded and round(given, 9) != given and round(given, places) == wanted

    def _diagnose(self, value: str | Numbers, text: str) -> tuple[str, str]:
        """Return the message for a wrong answer, and the mistake in it if that is a known one."""
        wanted = self._wanted
        for wrong, advice in self._advice.items():
            if advice and self._same(value, wrong):
                return advice, advice
        if isinstance(value, str) or isinstance(wanted, str):
            return "Have another look.", ""
        if len(wanted) == 1:
            return f"{text} is too {'small' if value < wanted else 'large'}.", ""
        if self._same(tuple(sorted(value)), tuple(sorted(wanted))):
            message = "Those are the right numbers, in the wrong order."
            return message, "The right numbers, in the wrong order."
        right = list(map(self._close, value, wanted))
        if not any(right) or len(right) > len(_ORDINALS):
            return f"It is not {text}.", ""
        good, bad = (_ORDINALS[right.index(state)] for state in (True, False))
        return f"The {good} number is right, but not the {bad}.", ""

    def _showing(self, value: str | Numbers, passed: bool) -> Picture | None:
        """The picture, with the cell that was named picked out."""
        if self.picture is None or self._legend or not isinstance(self.answer, Hex):
            return self.picture
        named = [cell for cell in self.picture.drawn_cells if tuple(map(Fraction, cell)) == value]
        return style.compare(self.picture, named, named if passed else [])


class OpenAnswer(QuizQuestion):
    """A question that is answered in words, which go to the teacher unmarked.

    `working` is a model answer. Only the answer key shows it.

    >>> OpenAnswer("Why do the three add up to 0?").check("They lie in a plane.")
    Unmarked. Your teacher will read it.
    """

    marked = False

    def __init__(
        self, prompt: str, picture: Picture | None = None, *, hint: str = "", working: str = ""
    ) -> None:
        super().__init__(prompt, picture, hint, working)

    @property
    def form(self) -> str:
        return "a sentence or two"

    def _mark(self, given: Any) -> Result:
        if not isinstance(given, str):
            raise TypeError(f"the answer should be words in quotes, not {short_repr(given)}")
        if not visible(_short_enough(given)).strip():
            raise Unreadable("Nothing was typed.")
        text = given.strip()
        return Result(False, "Your teacher will read it.", text, picture=self.picture, marked=False)


def read_cells(given: Any) -> set[Hex]:
    """Some cells, or one, or their coordinates as text."""
    if isinstance(given, str):
        given = read_pairs(given)
    if not isinstance(given, Iterable):
        raise TypeError(f"the answer should be some cells, not {short_repr(given)}")
    items = list(given)
    one_cell = len(items) == 2 and all(isinstance(item, Real) for item in items)
    return set(map(as_hex, [items] if one_cell else items))


def folded(text: str) -> str:
    """Words without their case, their spacing or the punctuation round them."""
    return " ".join(plain(_short_enough(text)).casefold().split()).strip(".!'\" ")


def _word(given: Any) -> str:
    word = folded(unicodedata.normalize("NFKC", folded(str(given))))
    return _WORDS.get(word, word)


def _short_enough(text: str) -> str:
    if len(text) > _LONGEST_ANSWER:
        raise Unreadable(f"That is too long: the limit is {_LONGEST_ANSWER:,} characters.")
    return text


def _cell_text(cell: Hex) -> str:
    return f"({cell.q}, {cell.r})"
