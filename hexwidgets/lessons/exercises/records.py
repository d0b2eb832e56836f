"""The record of a student's tries at one exercise, from which its result follows."""

from __future__ import annotations

import hashlib
import inspect
import secrets
import textwrap
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import FunctionType
from typing import Any

from hexwidgets._common.checks import real_number, whole_number
from hexwidgets._common.code import global_names
from hexwidgets._common.words import count_of
from hexwidgets.lessons.exercises.exercise import Question
from hexwidgets.lessons.exercises.functions import WriteFunction
from hexwidgets.lessons.exercises.questions import PickCells, QuizQuestion
from hexwidgets.lessons.exercises.result import UNANSWERED, Result

_TRIES_A_ROUND = 3
_MOST_MISTAKES = 20
_LONGEST_CODE = 20_000  # A spreadsheet's cell holds 32,767 characters.
_LAST_TIME = 2**34  # Seconds since 1970: any later might not be a date.


@dataclass(frozen=True)
class Try:
    """One answer or, if it `gave_up`, a request to be shown the right one.

    `when` is in seconds since 1970, and 0 if it is not known. `attempts` is how many it stands
    for, as backups before format 3 kept only a count and the last answer.
    """

    when: float
    result: Result = UNANSWERED
    mistakes: tuple[str, ...] = ()
    code: str = ""
    attempts: int = 1
    gave_up: bool = False
    id: str = field(default_factory=lambda: secrets.token_hex(6))


class QuestionRound:
    """One deal of an exercise's numbers, and the tries at it in the order in which they were made.

    It is spent after a few wrong tries, or once its answer is shown. In practice, the point can
    then be earned in the `next` round. A test has one round, of `test_limit` tries.
    """

    def __init__(
        self,
        question: Question,
        deal_round: Callable[[int], Question | None],
        test_limit: int | None,
        number: int = 0,
    ) -> None:
        self.question, self._deal_round, self.number = question, deal_round, number
        self.tries: list[Try] = []
        self.is_test = test_limit is not None and question.marked
        self._limit = test_limit or _TRIES_A_ROUND
        self._on_board = isinstance(question, QuizQuestion) and question.marked
        if guesses := getattr(question, "guesses", None):
            # Never enough tries to go through all the options.
            self._limit = min(self._limit, guesses - 1 if self.is_test else guesses // 2)

    @cached_property
    def next(self) -> QuestionRound | None:
        """The round after this, if the exercise has other numbers to deal."""
        question = None if self.is_test else self._deal_round(self.number + 1)
        return (
            QuestionRound(question, self._deal_round, None, self.number + 1) if question else None
        )

    @property
    def is_limited(self) -> bool:
        """With no other numbers, practice limits tries only where guessing would soon succeed."""
        one_cell = isinstance(self.question, PickCells) and len(self.question.answer) == 1
        return self.is_test or one_cell or bool(getattr(self.question, "guesses", 0) or self.next)

    @property
    def counted(self) -> list[Try]:
        """The tries, up to the one that ended the round."""
        for count, each in enumerate(self.tries, 1):
            if each.result or each.gave_up or (count == self._limit and self.is_limited):
                return self.tries[:count]
        return self.tries

    @property
    def answers(self) -> list[Try]:
        return [each for each in self.counted if each.result.attempted]

    @property
    def with_clues(self) -> list[Try]:
        """The tries that get feedback. On a board, endless clues would add up to the answer."""
        return [] if self.is_test else self.counted[: self._limit if self._on_board else None]

    @property
    def tries_left(self) -> int:
        """How many more tries there are, if the round `is_limited`."""
        ended = any(each.result or each.gave_up for each in self.counted)
        return 0 if ended else self._limit - len(self.counted)

    @property
    def is_spent(self) -> bool:
        """Whether it is over, without a right answer."""
        if any(each.result for each in self.counted):
            return False
        gave_up = any(each.gave_up for each in self.counted)
        return gave_up or (not self.tries_left and self.is_limited)

    @property
    def result(self) -> Result:
        """What the student is told of the answer that stands."""
        if not self.answers:
            return UNANSWERED
        last = self.answers[-1]
        result = replace(last.result, final=self.is_spent and not self.next)
        if last in self.with_clues or (result and not self.is_test):
            return result
        return self.without_clues(result)

    def without_clues(self, result: Result) -> Result:
        """Return the result with nothing on show that points towards the answer."""
        if not isinstance(self.question, PickCells):
            result = replace(result, picture=getattr(self.question, "picture", None))
        if not self.is_test:
            return replace(result, message="", mistake="")
        message = "" if result else tries_left_text(self.tries_left)
        return replace(
            result, message=message, mistake="", missing=(), extra=(), counterexample=None
        )

    def add(self, new: Try) -> bool:
        """Put a try in its place, and return whether it is new. Of two alike, the first stays."""
        before = len(self.tries)
        distinct: dict[object, Try] = {}
        for each in sorted([*self.tries, new], key=lambda each: each.when):
            alike = (each.gave_up, each.result.answer) if self._on_board else each.id
            distinct.setdefault(alike, each)
        self.tries = list(distinct.values())
        return len(self.tries) > before


class ExerciseRecord:
    """A student's rounds at one exercise. Tries are only added, so records merge by their union."""

    def __init__(self, first: QuestionRound) -> None:
        self._first = first
        self._untried = UNANSWERED  # What was last said of something that was no try, like a stub.

    @property
    def rounds(self) -> list[QuestionRound]:
        """The rounds that are spent, and then the one that the student is in."""
        rounds = [self._first]
        while rounds[-1].is_spent and (following := rounds[-1].next):
            rounds.append(following)
        return rounds

    @property
    def round(self) -> QuestionRound:
        return self.rounds[-1]

    @property
    def deciding_round(self) -> QuestionRound:
        """The round whose last answer counts. That is the first right one, or else the latest."""
        return next((each for each in reversed(self.rounds) if each.answers), self._first)

    @property
    def result(self) -> Result:
        deciding = self.deciding_round
        return deciding.result if deciding.answers else self._untried

    @property
    def attempts(self) -> int:
        return sum(each.attempts for round in self.rounds for each in round.tries)

    @property
    def mistakes(self) -> list[str]:
        """The mistakes that the student was told of. They can read these on their sheet."""
        told = [each for round in self.rounds for each in round.with_clues]
        mistakes = dict.fromkeys(mistake for each in told for mistake in each.mistakes if mistake)
        return list(mistakes)[:_MOST_MISTAKES]

    def answer(self, value: Any) -> Result:
        """Mark an answer, and record it if it is a new one and the point is yet to be earned."""
        round, before = self.round, self.round.result
        if round.is_spent or (before and round.is_test):
            return replace(before, message="It is closed, so your earlier answer stands.")
        result = round.question.check(value)
        if not result.attempted:
            self._untried = result
        if before and not result:
            return replace(result, message=f"{result.message}\n\nYour earlier point still counts.")
        is_function = isinstance(round.question, WriteFunction)
        never_ran = is_function and round.is_test and not result.answer
        if before or never_ran or not result.attempted or (not result.marked and result == before):
            return result
        new = Try(self._now(), result, (result.mistake,), _source_code(value))
        if is_function:
            new = replace(new, id=_function_id(value, new.code, result))
        if not round.add(new):
            if is_function and not round.is_test:
                return result
            message = "You have tried that, so it costs no try."
            return replace(round.without_clues(result), message=message)
        if self.round is round:
            return round.result
        news = f"That was the last try on these numbers. Now: {self.round.question.prompt}"
        return replace(result, message=f"{result.message}\n\n{news}")

    def give_up(self) -> None:
        """Spend the present round, because the student is to see its answer."""
        self.round.add(Try(self._now(), attempts=0, gave_up=True))

    def to_data(self) -> list[dict[str, Any]]:
        """Return the tries as JSON data. Only the one that counts keeps its code."""
        return [
            {name: value for name, value in vars(each).items() if name != "result"}
            | {
                "round": round.number,
                "answer": each.result.answer if each.result.attempted else None,
                "right": each.result.passed,
                "code": each.code if [each] == round.answers[-1:] else "",
            }
            for round in self.rounds
            for each in round.tries
        ]

    def merge(self, saved: Any) -> None:
        """Add the tries that `to_data` returned, in this release or an earlier one."""
        if not all(isinstance(each, dict) for each in saved):
            saved = self._from_older_format(*saved)
        for round, each in [self._read_try(**each) for each in saved]:
            round.add(each)

    def _now(self) -> float:
        """Return a time after every earlier try, even if the clock has been put back."""
        return max([time.time(), *(each.when + 0.001 for each in self.round.tries)])

    def _read_try(self, when: Any, answer: Any, **facts: Any) -> tuple[QuestionRound, Try]:
        """Read a saved try. A quiz's answer is marked again; a function's code is never run."""
        round = self._first
        while round.number != facts.get("round", 0):
            if round.next is None:
                raise ValueError("the exercise has no such round")
            round = round.next
        if answer is None:
            result = UNANSWERED
        elif isinstance(round.question, QuizQuestion):
            result = round.question.recheck(str(answer))
        else:
            result = Result(facts.get("right") is True, "", str(answer))
        return round, Try(
            real_number("when", when or 0, 0, _LAST_TIME),
            result,
            tuple(map(str, facts.get("mistakes", ()))),
            str(facts.get("code", "")),
            whole_number("attempts", facts.get("attempts", 1), 0),
            facts.get("gave_up") is True,
            str(facts.get("id") or _digest(when, answer)),
        )

    def _from_older_format(self, answer: Any, attempts: Any, more: Any = ()) -> list[Any]:
        """Convert an entry of format 1 or 2. `more` is a test's tries, or a time and mistakes."""
        if self._first.is_test:
            return [{"when": when, "answer": answer} for when, answer in more]
        return [{"when": None, **dict(more), "answer": answer, "attempts": attempts}]


def tries_left_text(number: int) -> str:
    return f"{count_of(number, 'try')} left." if number else "No tries left."


def _function_id(function: Any, source: str, result: Result) -> str:
    """Return the id of a try at a function. Running a notebook again repeats it, at no cost."""
    if not source and (code := getattr(inspect.unwrap(function), "__code__", None)):
        source = repr((code.co_code, code.co_consts, code.co_names))
    return _digest(source, result.answer)


def _digest(*facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:12]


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
