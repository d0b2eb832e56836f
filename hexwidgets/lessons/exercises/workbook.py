"""`Workbook`: one student's questions and results."""

import csv
import io
import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any

from hexwidgets._checks import one_of, shown, whole_number
from hexwidgets._files import RESULTS_SHEET, write_atomically
from hexwidgets.lessons.exercises.dice import Dice
from hexwidgets.lessons.exercises.functions import WriteFunction
from hexwidgets.lessons.exercises.questions import PickCells, ShortAnswer
from hexwidgets.lessons.exercises.quiz import Quiz
from hexwidgets.lessons.exercises.result import UNANSWERED, Result
from hexwidgets.lessons.exercises.summary import Summary
from hexwidgets.lessons.topics import TOPICS, exercises_in

Question = PickCells | ShortAnswer | WriteFunction
Exercise = Callable[[Dice], Question]
Contents = str | Exercise | Iterable[str | Exercise]


class Workbook:
    """The exercises of a topic, with numbers that depend on `student` and `seed`.

    `contents` is one of `TOPICS`, an exercise of your own, or a list of these. An exercise is a
    function from `Dice` to a question, and is known by its name.

    >>> work = Workbook("coordinates", student="Ada")
    >>> def neighbors(cell):
    ...     return cell.neighbors()
    >>> work.check(neighbors).passed, work.score
    (True, 1)
    """

    def __init__(
        self, contents: Contents, student: str = "", seed: int = 0, *, title: str | None = None
    ) -> None:
        if not isinstance(student, str):
            raise TypeError(f"student must be a name in quotes, not {shown(student)}")
        self.student = " ".join(unicodedata.normalize("NFKC", student).split())
        self.seed = whole_number("seed", seed, 0)
        self._deal = f"{self.seed} {self.student.casefold()}"
        exercises, titles = _gather(contents)
        self.title = str(title or ", ".join(titles) or "Exercises")
        self.questions: Mapping[str, Question] = MappingProxyType(
            {name: self._set(name, exercise) for name, exercise in exercises.items()}
        )
        self._results = dict.fromkeys(self.questions, UNANSWERED)
        self._attempts = dict.fromkeys(self.questions, 0)

    @property
    def results(self) -> dict[str, Result]:
        """The latest result of each exercise, by name."""
        return dict(self._results)

    @property
    def attempts(self) -> dict[str, int]:
        """How many tries each exercise has had. Repeating a right answer does not count."""
        return dict(self._attempts)

    @property
    def score(self) -> int:
        """How many exercises are right."""
        return sum(map(bool, self._results.values()))

    @cached_property
    def quiz(self) -> Quiz:
        """The widget in which to click and type answers."""
        return Quiz(self)

    @cached_property
    def summary(self) -> Summary:
        """The widget that shows every result, and downloads the results sheet."""
        return Summary(self)

    def check(self, function: Callable[..., Any]) -> Result:
        """Mark a function, for the exercise that has its name."""
        names = [name for name, q in self.questions.items() if isinstance(q, WriteFunction)]
        if not callable(function):
            problem = f"Pass the function itself, with no brackets after it, not {shown(function)}."
        elif (name := getattr(function, "__name__", "")) not in names:
            problem = f"No exercise here is called {name}. The functions are: {', '.join(names)}."
        else:
            return self.answer(name, function)
        return Result(False, problem, attempted=False)

    def answer(self, name: str, value: Any) -> Result:
        """Mark an answer to the exercise with this name, and keep the result."""
        name = one_of("name", name, self.questions)
        result = self.questions[name].check(value)
        self._record(name, result, self._attempts[name] + self._counts(name, result))
        return result

    def to_csv(self) -> str:
        """The results sheet: a row for each exercise."""
        file = io.StringIO()
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["student", "workbook", "seed", "exercise", "score", "attempts", "answer"])
        for name, result in self._results.items():
            row = self.student, self.title, self.seed, name, int(result.passed)
            writer.writerow(map(_inert, [*row, self._attempts[name], result.answer]))
        return "\ufeff" + file.getvalue()  # Excel needs the mark to read accents properly.

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the results sheet."""
        write_atomically(path, self.to_csv().encode(errors="replace"), RESULTS_SHEET)

    def __repr__(self) -> str:
        heading = " for ".join(filter(None, [self.title, self.student]))
        rows = [f"  {result.verdict:<8} {name}" for name, result in self._results.items()]
        return "\n".join([f"{heading}: {self.score} of {len(rows)} right", *rows])

    def _set(self, name: str, exercise: Exercise) -> Question:
        # Dice of its own, so that adding an exercise changes no other.
        question = exercise(Dice(f"{name} {self._deal}"))
        if not isinstance(question, Question):
            kinds = "a PickCells, ShortAnswer or WriteFunction"
            raise TypeError(f"the exercise {name} must return {kinds}, not {shown(question)}")
        return question

    def _counts(self, name: str, result: Result) -> bool:
        return result.attempted and not (result and self._results[name])

    def _record(self, name: str, result: Result, attempts: int) -> None:
        self._results[name], self._attempts[name] = result, attempts
        for view in "quiz", "summary":
            if view in vars(self):
                getattr(self, view).follow(name)


def _gather(contents: Contents) -> tuple[dict[str, Exercise], list[str]]:
    """The exercises by name, and the titles of the topics among them."""
    single = isinstance(contents, str) or not isinstance(contents, Iterable)
    items: Any = [contents] if single else contents
    exercises: dict[str, Exercise] = {}
    titles = []
    for item in items:
        if isinstance(item, str):
            topic = one_of("topic", item, TOPICS)
            titles.append(TOPICS[topic])
        elif not callable(item) or not hasattr(item, "__name__"):
            raise TypeError(f"an exercise is a function of the dice, not {shown(item)}")
        for exercise in exercises_in(topic) if isinstance(item, str) else [item]:
            if exercise.__name__ in exercises:
                raise ValueError(f"two exercises are called {exercise.__name__}")
            exercises[exercise.__name__] = exercise
    if not exercises:
        raise ValueError("a workbook needs at least one exercise")
    return exercises, titles


def _inert(value: object) -> str:
    """A spreadsheet would run text that starts like a formula."""
    text = str(value)
    formula = text.startswith(tuple("=+-@")) and not re.fullmatch(r"-[0-9.]+", text)
    return f"'{text}" if formula else text
