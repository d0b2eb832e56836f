"""What a student has done on one exercise, in practice or in a test."""

import inspect
import time
from dataclasses import dataclass, replace
from typing import Any

from hexwidgets._checks import real_number, shown, whole_number
from hexwidgets.lessons import style
from hexwidgets.lessons.exercises.contents import Question
from hexwidgets.lessons.exercises.functions import WriteFunction
from hexwidgets.lessons.exercises.questions import PickCells, QuizQuestion, read_cells
from hexwidgets.lessons.exercises.result import UNANSWERED, Result


class Practice:
    """Any number of tries, with advice. The latest answer stands."""

    def __init__(self, question: Question) -> None:
        self._question = question
        self.result, self.attempts = UNANSWERED, 0
        self.tries_left: int | None = None

    def answer(self, value: Any) -> Result:
        result = self._question.check(value)
        # Repeating a right answer is no new try, and nor is saving the same words again.
        repeated = (result and self.result) or (not result.marked and result == self.result)
        self.result = result
        self.attempts += result.attempted and not repeated
        return result

    def saved(self) -> list[Any]:
        return [self.result.answer if self.result.attempted else None, self.attempts]

    def merge(self, saved: Any) -> None:
        """Take in what `saved` gave. A right answer wins, and otherwise the present one."""
        text, attempts = saved
        attempts = whole_number("attempts", attempts, 1)
        result = UNANSWERED if text is None else _recheck(self._question, text)
        if (result and not self.result) or not self.result.attempted:
            self.result = result
        self.attempts = max(self.attempts, attempts)


@dataclass(frozen=True)
class _Try:
    when: float
    result: Result
    code: object = None  # Tells apart two functions that fail in the same way.

    @property
    def identity(self) -> tuple[str, object]:
        return self.result.answer, self.code


# Kept as long as the kernel, so that running the first cell again gives no tries back.
_TRIES_IN_TESTS: dict[tuple[str, str, str], list[_Try]] = {}


class Limited:
    """A test: only the first few different answers count, and each is only right or not."""

    def __init__(self, question: Question, limit: int, key: str) -> None:
        self._question = question
        # Never enough tries to go through all the options.
        guesses = question.guesses if isinstance(question, QuizQuestion) else None
        self._limit = min(limit, guesses - 1) if guesses else limit
        answer = question.answer if isinstance(question, QuizQuestion) else None
        self._tries = _TRIES_IN_TESTS.setdefault((key, question.prompt, repr(answer)), [])

    @property
    def result(self) -> Result:
        counted = [each.result for each in self._tries[: self._limit]]
        if not counted:
            return UNANSWERED
        left = self.tries_left
        return next(filter(None, counted), None) or replace(
            counted[-1], message=tries_left_text(left), final=not left
        )

    @property
    def attempts(self) -> int:
        return len(self._tries)

    @property
    def tries_left(self) -> int:
        return (
            0 if any(each.result for each in self._tries) else max(self._limit - self.attempts, 0)
        )

    def answer(self, value: Any) -> Result:
        if not self.tries_left:
            return replace(self.result, message="It is closed, so your earlier answer stands.")
        result = self._question.check(value)
        never_ran = isinstance(self._question, WriteFunction) and not result.answer
        if never_ran or not result.attempted:
            return result
        # Later than every earlier try, even if the clock has been put back.
        when = max([time.time(), *(each.when + 0.001 for each in self._tries)])
        code = getattr(inspect.unwrap(value), "__code__", None) if callable(value) else None
        attempt = _Try(when, self._bare(result), code)
        if attempt.identity in (each.identity for each in self._tries):
            return replace(attempt.result, message="You have tried that, so it costs no try.")
        self._tries.append(attempt)
        return self.result

    def saved(self) -> list[Any]:
        tries = [[each.when, each.result.answer] for each in self._tries]
        return [self.result.answer, self.attempts, tries]

    def merge(self, saved: Any) -> None:
        """Take in what `saved` gave. Tries count in the order in which they were made."""
        _, _, tries = saved
        earlier = [
            _Try(real_number("when", when), self._bare(_recheck(self._question, text)))
            for when, text in tries
        ]
        distinct: dict[object, _Try] = {}
        for attempt in sorted([*earlier, *self._tries], key=lambda each: each.when):
            distinct.setdefault(attempt.identity, attempt)
        self._tries[:] = distinct.values()

    def _bare(self, result: Result) -> Result:
        """The result, with nothing in it that points towards the answer."""
        question = self._question
        picture = question.picture if isinstance(question, QuizQuestion) else None
        if isinstance(question, PickCells):
            cells = read_cells(result.answer) & set(question.picture.drawn_cells)
            picture = style.picked(question.picture, cells)
        return Result(
            result.passed, "", result.answer, picture=picture, understood=result.understood
        )


def tries_left_text(number: int) -> str:
    return {0: "No tries left.", 1: "1 try left."}.get(number, f"{number} tries left.")


def _recheck(question: Question, text: object) -> Result:
    if not isinstance(question, QuizQuestion) or not isinstance(text, str):
        raise TypeError(f"{shown(text)} is not a saved answer")
    return question.recheck(text)
