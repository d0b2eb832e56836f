"""`Markbook`: one student's questions and results, with no widget."""

import json
import re
import secrets
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from types import MappingProxyType
from typing import Any

from hexwidgets._common.checks import one_of, short_repr, whole_number
from hexwidgets.lessons.exercises.contents import Contents, deal
from hexwidgets.lessons.exercises.exercise import Question
from hexwidgets.lessons.exercises.functions import WriteFunction
from hexwidgets.lessons.exercises.questions import QuizQuestion
from hexwidgets.lessons.exercises.records import PracticeRecord, TestRecord
from hexwidgets.lessons.exercises.result import Result
from hexwidgets.model.errors import Refusal
from hexwidgets.reading import name_key, tidy_name
from hexwidgets.reading.csv_writer import csv_text

# docs/workbooks.md describes them. The first seven are those of the first release.
COLUMNS = (
    *("student", "workbook", "seed", "exercise", "score", "attempts", "answer"),
    *("when", "question", "mistakes", "code", "dealt_to", "built_in", "tries"),
)


class Markbook:
    """All of a `Workbook` but its widgets, which listen to it."""

    def __init__(
        self,
        contents: Contents,
        student: str = "",
        seed: int = 0,
        *,
        title: str | None = None,
        tries: int | None = None,
    ) -> None:
        if not isinstance(student, str):
            raise TypeError(f"student must be a name in quotes, not {short_repr(student)}")
        self.student = tidy_name(student)
        self.seed = whole_number("seed", seed, 0)
        self.tries = None if tries is None else whole_number("tries", tries, 1)
        self._deal = f"{self.seed} {name_key(self.student)}"
        self._identity, self._named = secrets.token_hex(8), bool(self.student)
        self._dealt_to = self.student
        questions, own_title, self._own = deal(contents, self._deal)
        self.title = str(title or own_title)
        self.questions: Mapping[str, Question] = MappingProxyType(questions)
        self._records = {name: self._new_record(name) for name in questions}
        self._listeners: list[Callable[[str], object]] = []
        # Saved answers that fit nothing here. Another workbook with this title may want them.
        self._strays: dict[str, Any] = {}

    @property
    def results(self) -> dict[str, Result]:
        """The result that stands for each exercise, by name."""
        return {name: record.result for name, record in self._records.items()}

    @property
    def attempts(self) -> dict[str, int]:
        """How many tries each exercise has had. Repeating a right answer does not count."""
        return {name: record.attempts for name, record in self._records.items()}

    @property
    def tries_left(self) -> dict[str, int | None]:
        """How many more tries a test allows for each exercise; None where there is no limit."""
        return {name: record.tries_left for name, record in self._records.items()}

    @property
    def score(self) -> int:
        """How many exercises are right."""
        return sum(map(bool, self.results.values()))

    @property
    def out_of(self) -> int:
        """The highest score. Answers in words do not count towards it."""
        return sum(map(_is_marked, self.questions.values()))

    @property
    def quiz_questions(self) -> dict[str, QuizQuestion]:
        """The questions for a board or for paper: all but the functions to write."""
        return {name: q for name, q in self.questions.items() if isinstance(q, QuizQuestion)}

    def check(self, function: Callable[..., Any]) -> Result:
        """Mark a function, for the exercise that has its name."""
        names = [name for name, q in self.questions.items() if isinstance(q, WriteFunction)]
        if not callable(function):
            problem = (
                f"Pass the function itself, with no brackets after it, not {short_repr(function)}."
            )
        elif (name := getattr(function, "__name__", "")) not in names:
            problem = f"No exercise here is called {name}. The functions are: {', '.join(names)}."
        else:
            return self.answer(name, function)
        return Result(False, problem, attempted=False)

    def answer(self, name: str, value: Any) -> Result:
        """Mark an answer to the exercise with this name, and keep the result."""
        name = one_of("name", name, self.questions)
        result = self._records[name].answer(value)
        self._announce(name)
        return result

    def observe(self, listener: Callable[[str], object]) -> None:
        """Call `listener(name)` whenever that exercise's result may have changed."""
        self._listeners.append(listener)

    def to_csv(self) -> str:
        """The results sheet: a row for each exercise."""
        return csv_text([COLUMNS, *map(self._row, self.questions)])

    def __repr__(self) -> str:
        heading = " for ".join(filter(None, [self.title, self.student]))
        rows = [f"  {result.verdict:<8} {name}" for name, result in self.results.items()]
        return "\n".join([f"{heading}: {self.score} of {self.out_of} right", *rows])

    def _row(self, name: str) -> tuple[object, ...]:
        question, record = self.questions[name], self._records[name]
        score = int(record.result.passed) if _is_marked(question) else ""
        return (
            *(self.student, self.title, self.seed, name, score, record.attempts),
            record.result.answer,
            "" if record.when is None else _date(record.when),
            question.prompt,
            "\n".join(record.mistakes),
            record.code,
            self._dealt_to,
            "no" if name in self._own else "yes",
            self.tries or "",
        )

    def _file_stem(self) -> str:
        return "-".join(re.findall(r"\w+", f"{self.title} {self.student}".lower()))

    def _sign(self, name: str) -> None:
        """Name the sheet. The questions stay as they were dealt."""
        self.student = tidy_name(name)
        self._announce(next(iter(self.questions)))

    def _saved(self) -> dict[str, Any]:
        """The quiz's answers and the functions' mistakes, as JSON can hold them."""
        quiz = self.quiz_questions
        return self._strays | {
            name: record.to_data()
            for name, record in self._records.items()
            if record.mistakes or (name in quiz and record.attempts)
        }

    def _merge(self, text: str) -> None:
        """Take in saved answers, beside those that are here."""
        try:
            saved = dict(json.loads(text).items())
        except (AttributeError, RecursionError, ValueError):
            raise Refusal("Those saved answers are not for these questions.") from None
        strays = {}
        for name, entry in saved.items():
            try:
                self._records[name].merge(entry)
            except (KeyError, TypeError, ValueError):
                strays[name] = entry
        if saved and len(strays) == len(saved):
            raise Refusal("Those saved answers are not for these questions.")
        self._strays |= strays
        for name in saved.keys() - strays.keys():
            self._announce(name)

    def _new_record(self, name: str) -> PracticeRecord | TestRecord:
        question = self.questions[name]
        if self.tries is None or not _is_marked(question):
            return PracticeRecord(question)
        return TestRecord(question, self.tries, f"{name} {self._deal}")

    def _announce(self, name: str) -> None:
        for listener in self._listeners:
            listener(name)


def _date(seconds: float) -> str:
    """With its offset from UTC, which also keeps a spreadsheet from rewriting it."""
    return datetime.fromtimestamp(seconds, UTC).astimezone().isoformat(timespec="seconds")


def _is_marked(question: Question) -> bool:
    return not isinstance(question, QuizQuestion) or question.marked
