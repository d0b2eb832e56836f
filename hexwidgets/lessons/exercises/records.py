"""The record of a student's tries at one exercise, in practice or in a test."""

import inspect
import secrets
import textwrap
import time
from dataclasses import dataclass, field, replace
from types import FunctionType
from typing import Any

from hexwidgets._common.checks import real_number, short_repr, whole_number
from hexwidgets._common.code import global_names
from hexwidgets._common.words import count_of
from hexwidgets.lessons import style
from hexwidgets.lessons.exercises.exercise import Question
from hexwidgets.lessons.exercises.functions import WriteFunction
from hexwidgets.lessons.exercises.questions import PickCells, QuizQuestion, read_cells
from hexwidgets.lessons.exercises.result import UNANSWERED, Result

_MOST_MISTAKES = 20
_LONGEST_CODE = 20_000  # A spreadsheet's cell holds 32,767 characters.
_LAST_TIME = 2**34  # Seconds since 1970: any later might not be a date.


class PracticeRecord:
    """The record of an exercise that allows any number of tries. The latest answer counts.

    `when` is the time of that answer, in seconds since 1970. `mistakes` are those made on the way.
    """

    history = ()

    def __init__(self, question: Question) -> None:
        self._question = question
        self.result, self.attempts = UNANSWERED, 0
        self.tries_left: int | None = None
        self.when: float | None = None
        self.mistakes: list[str] = []
        self.code = ""

    def answer(self, value: Any) -> Result:
        """Mark an answer, and record it."""
        result = self._question.check(value)
        # Repeating a right answer is no new try, and nor is saving the same words again.
        both_right = result.passed and self.result.passed
        repeated = both_right or (not result.marked and result == self.result)
        self.result = result
        if result.attempted and not repeated:
            self.attempts += 1
            self.when = time.time()
            self._add_mistakes([result.mistake])
        self.code = _source_code(value) if result.attempted else ""
        return result

    def to_data(self) -> list[Any]:
        """Return the record as JSON data. A function has only its history, not an answer."""
        kept = self.result.attempted and isinstance(self._question, QuizQuestion)
        history = {"when": self.when if kept else None, "mistakes": self.mistakes}
        entry = [self.result.answer if kept else None, self.attempts]
        return [*entry, history] if any(history.values()) else entry

    def merge(self, saved: Any) -> None:
        """Add what `to_data` returned. A right answer wins, and otherwise the present one."""
        text, attempts, history = saved if len(saved) == 3 else (*saved, {})
        when, mistakes = _read_history(history)
        attempts = whole_number("attempts", attempts, 1)
        result = UNANSWERED if text is None else _recheck(self._question, text)
        if (result.passed and not self.result.passed) or not self.result.attempted:
            self.result, self.when = result, when
        elif when and (result == self.result or (result.passed and self.result.passed)):
            self.when = min(when, self.when or when)  # Giving it again does not make it late.
        self.attempts = max(self.attempts, attempts)
        self._add_mistakes(mistakes)

    def _add_mistakes(self, mistakes: list[str]) -> None:
        different = dict.fromkeys(filter(None, [*self.mistakes, *mistakes]))
        self.mistakes = list(different)[:_MOST_MISTAKES]


@dataclass(frozen=True)
class _Try:
    """One answer given in a test."""

    when: float
    result: Result
    code: object = None  # Tells apart two functions that fail in the same way.
    source: str = ""
    id: str = field(default_factory=lambda: secrets.token_hex(4))

    @property
    def identity(self) -> tuple[str, object]:
        return self.result.answer, self.code


# Kept as long as the kernel, so that running the first cell again gives no tries back.
_TRIES_IN_TESTS: dict[tuple[str, str, str], list[_Try]] = {}


class TestRecord:
    """The record of an exercise in a test, where only the first few different answers count."""

    # The student can read their sheet, and advice would point towards the answer.
    mistakes = ()

    def __init__(self, question: Question, limit: int, key: str) -> None:
        self._question = question
        # Never enough tries to go through all the options.
        guesses = question.guesses if isinstance(question, QuizQuestion) else None
        self._limit = min(limit, guesses - 1) if guesses else limit
        answer = question.answer if isinstance(question, QuizQuestion) else None
        self._tries = _TRIES_IN_TESTS.setdefault((key, question.prompt, repr(answer)), [])

    @property
    def result(self) -> Result:
        if not (deciding := self._deciding_try()):
            return UNANSWERED
        if deciding.result.passed:
            return deciding.result
        left = self.tries_left
        return replace(deciding.result, message=tries_left_text(left), final=not left)

    @property
    def when(self) -> float | None:
        return deciding.when if (deciding := self._deciding_try()) else None

    @property
    def code(self) -> str:
        return deciding.source if (deciding := self._deciding_try()) else ""

    @property
    def attempts(self) -> int:
        return len(self._tries)

    @property
    def history(self) -> list[_Try]:
        return self._tries

    @property
    def tries_left(self) -> int:
        if any(each.result.passed for each in self._tries):
            return 0
        return max(self._limit - self.attempts, 0)

    def answer(self, value: Any) -> Result:
        """Mark an answer as right or not, and use up a try if it is a new one."""
        if not self.tries_left:
            return replace(self.result, message="It is closed, so your earlier answer stands.")
        result = self._question.check(value)
        never_ran = isinstance(self._question, WriteFunction) and not result.answer
        if never_ran or not result.attempted:
            return result
        # Later than every earlier try, even if the clock has been put back.
        when = max([time.time(), *(each.when + 0.001 for each in self._tries)])
        code = getattr(inspect.unwrap(value), "__code__", None) if callable(value) else None
        attempt = _Try(when, self._without_clues(result), code, _source_code(value))
        if attempt.identity in (each.identity for each in self._tries):
            return replace(attempt.result, message="You have tried that, so it costs no try.")
        self._tries.append(attempt)
        return self.result

    def to_data(self) -> list[Any]:
        """Return the record as JSON data."""
        tries = [[each.when, each.result.answer] for each in self._tries]
        return [self.result.answer, self.attempts, tries]

    def merge(self, saved: Any) -> None:
        """Add what `to_data` returned. Tries count in the order in which they were made."""
        _, _, tries = saved
        earlier = [
            _Try(_read_time(when), self._without_clues(_recheck(self._question, text)))
            for when, text in tries
        ]
        distinct: dict[object, _Try] = {}
        for attempt in sorted([*earlier, *self._tries], key=lambda each: each.when):
            distinct.setdefault(attempt.identity, attempt)
        self._tries[:] = distinct.values()

    def _deciding_try(self) -> _Try | None:
        """Return the right one of the tries that count, or else the last of them."""
        counted = self._tries[: self._limit]
        return next((each for each in counted if each.result), counted[-1] if counted else None)

    def _without_clues(self, result: Result) -> Result:
        """Return the result with nothing in it that points towards the answer."""
        question = self._question
        picture = question.picture if isinstance(question, QuizQuestion) else None
        if isinstance(question, PickCells):
            cells = read_cells(result.answer) & set(question.picture.drawn_cells)
            picture = style.picked(question.picture, cells)
        return Result(
            result.passed, "", result.answer, picture=picture, understood=result.understood
        )


def tries_left_text(number: int) -> str:
    return f"{count_of(number, 'try')} left." if number else "No tries left."


def _read_time(when: object) -> float:
    return real_number("when", when, 0, _LAST_TIME)


def _read_history(history: object) -> tuple[float | None, list[str]]:
    if not isinstance(history, dict):
        raise TypeError(f"{short_repr(history)} is not a saved answer's history")
    when, mistakes = history.get("when"), history.get("mistakes", [])
    return None if when is None else _read_time(when), [str(each) for each in mistakes]


def _recheck(question: Question, text: object) -> Result:
    if not isinstance(question, QuizQuestion) or not isinstance(text, str):
        raise TypeError(f"{short_repr(text)} is not a saved answer")
    return question.recheck(text)


def _source_code(function: Any) -> str:
    """Return a function's source, followed by that of the student's functions that it calls."""
    if not isinstance(function := inspect.unwrap(function), FunctionType):
        return ""
    functions = [function]
    for each in functions:
        for name in global_names(each.__code__):
            other = function.__globals__.get(name)
            if not isinstance(other, FunctionType) or other in functions:
                continue
            if other.__globals__ is function.__globals__:
                functions.append(other)
    code = "\n\n".join(filter(None, map(_own_source, functions)))
    return code if len(code) <= _LONGEST_CODE else f"{code[:_LONGEST_CODE]}\n# Cut short here."


def _own_source(function: FunctionType) -> str:
    try:
        return textwrap.dedent(inspect.getsource(function)).rstrip()
    except Exception:  # It was typed at a prompt, or its file has changed into anything at all.
        return ""
