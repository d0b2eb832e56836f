"""`Workbook`, which holds one student's questions and results."""

from __future__ import annotations

import json
import re
import secrets
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from itertools import product
from types import MappingProxyType
from typing import Any

from hexwidgets._common.checks import flag, one_of, short_repr, whole_number
from hexwidgets._common.files import FilePath, write_atomically
from hexwidgets.lessons.exercises.boards import Quiz, WorkbookSummary, WorkbookView
from hexwidgets.lessons.exercises.contents import Contents, deal, deal_round, items_of
from hexwidgets.lessons.exercises.exercise import Question
from hexwidgets.lessons.exercises.functions import WriteFunction, not_a_function
from hexwidgets.lessons.exercises.hand_in import COLUMNS, RESULTS_SHEET, KeptTries, LiveSheet
from hexwidgets.lessons.exercises.questions import QuizQuestion
from hexwidgets.lessons.exercises.records import ExerciseRecord, QuestionRound, Try
from hexwidgets.lessons.exercises.reruns import made_by_last_run
from hexwidgets.lessons.exercises.result import Result
from hexwidgets.lessons.topics import EXERCISES
from hexwidgets.reading import name_key, tidy_name
from hexwidgets.reading.csv_writer import csv_text
from hexwidgets.widget import Backup, Refusal

_NOT_THESE = "Those saved answers are not for these questions."


class Workbook:
    """One student's questions and results. The numbers depend on `student` and `seed`.

    `contents` is one of `TOPICS`, the name of one exercise, an exercise of your own, a `Drill`,
    or a list of these. An exercise is a function from `Dice` to a question, and is known by its
    name. With a limit on `tries` it is a test, which says only whether an answer is right.
    With `python=False` it has no functions to write, and is marked out of the questions alone.
    With a `hand_in` folder, the results sheet is written there after every answer.
    With a `keep` folder, so are the tries, and the same workbook takes them up when made again.
    `student_id` and `assignment` come from a hand-out, and go on the sheet.

    >>> work = Workbook("coordinates", student="Ada")
    >>> def neighbors(cell):
    ...     return cell.neighbors()
    >>> work.check(neighbors).passed, work.score
    (True, 1)
    """

    def __init__(
        self,
        contents: Contents,
        student: str = "",
        seed: int = 0,
        *,
        title: str | None = None,
        tries: int | None = None,
        python: bool = True,
        hand_in: FilePath | None = None,
        keep: FilePath | None = None,
        student_id: str = "",
        assignment: str = "",
    ) -> None:
        if not isinstance(student, str):
            raise TypeError(f"student must be a name in quotes, not {short_repr(student)}")
        self.student_id, self.assignment = str(student_id), str(assignment)
        self.student = self.dealt_to = tidy_name(student)
        self.seed = whole_number("seed", seed, 0)
        self.tries = None if tries is None else whole_number("tries", tries, 1)
        self.python = flag("python", python)
        self._contents = items_of(contents)
        default_title = self._deal()
        self.title = str(title or default_title)
        self.live_sheet = None if hand_in is None else LiveSheet(hand_in, self.file_stem)
        self._identity = secrets.token_hex(8)
        self._listeners: list[Callable[[str], object]] = []
        # By the questions that they ask. The summary asks none.
        self._boards: dict[tuple[str, ...], WorkbookView] = {}
        # Saved answers that fit nothing here. Another workbook with this title may want them.
        self._unmatched: dict[str, Any] = {}
        self.kept = None if keep is None else KeptTries(keep, self.backup_name)
        if self.kept and (saved := self.kept.read()):
            with suppress(Refusal):
                self.resume(saved)
        self._take_over(made_by_last_run(self))

    @property
    def questions(self) -> Mapping[str, Question]:
        """Each exercise's question by name, with the numbers that the student has now."""
        return MappingProxyType({name: each.round.question for name, each in self.records.items()})

    @property
    def quiz(self) -> WorkbookView:
        """The widget in which to click and type the answers to all the questions."""
        return self.ask()

    @property
    def summary(self) -> WorkbookView:
        """The widget that shows every result, and downloads the results sheet."""
        if () not in self._boards:
            self._boards[()] = WorkbookSummary(self, not self._boards)
        return self._boards[()]

    @property
    def results(self) -> dict[str, Result]:
        """The current result of each exercise, by name."""
        return {name: record.result for name, record in self.records.items()}

    @property
    def attempts(self) -> dict[str, int]:
        """How many tries each exercise has had. Repeating an answer does not count."""
        return {name: record.attempts for name, record in self.records.items()}

    @property
    def tries_left(self) -> dict[str, int | None]:
        """How many more tries a test allows for each exercise; None where there is no limit."""
        return {
            name: record.round.tries_left if record.round.is_test else None
            for name, record in self.records.items()
        }

    @property
    def score(self) -> float:
        """The points of the exercises that are right."""
        questions = self.questions
        return sum(questions[name].points for name, right in self.results.items() if right)

    @property
    def out_of(self) -> float:
        """The highest score. Answers in words do not count towards it."""
        return sum(question.points for question in self.questions.values() if question.marked)

    @property
    def quiz_questions(self) -> dict[str, QuizQuestion]:
        """The questions for a board or for paper: all but the functions to write."""
        return {name: q for name, q in self.questions.items() if isinstance(q, QuizQuestion)}

    @property
    def file_stem(self) -> str:
        """The name of the results sheet's file, without its suffix."""
        return "-".join(re.findall(r"\w+", f"{self.title} {self.student}".lower()))

    @property
    def backup_name(self) -> str:
        """The name under which a browser keeps the answers. A test takes none from practice."""
        kind = "Quiz" if self.tries is None else "Test"
        return " ".join(filter(None, [kind, self.assignment, self.title, self._key]))

    def ask(self, *names: str) -> WorkbookView:
        """Return a quiz with only these questions, to show at the place where they belong."""
        if not (questions := self.quiz_questions):
            raise ValueError("this workbook has only functions to write, so it has no quiz")
        names = tuple(one_of("a question", name, questions) for name in names or questions)
        if names not in self._boards:
            self._boards[names] = Quiz(self, not self._boards, names)
        return self._boards[names]

    def check(self, function: Callable[..., Any]) -> Result:
        """Mark a function, for the exercise that has its name."""
        if not callable(function):
            return not_a_function(function)
        if not self.python:
            return Result(False, "Functions are not marked, as python=False.", attempted=False)
        names = [name for name, q in self.questions.items() if isinstance(q, WriteFunction)]
        if (name := getattr(function, "__name__", "")) not in names:
            problem = f"No exercise here is called {name}. The functions are: {', '.join(names)}."
            return Result(False, problem, attempted=False)
        return self.answer(name, function)

    def answer(self, name: str, value: Any) -> Result:
        """Mark an answer to the exercise with this name, and keep the result."""
        name = one_of("name", name, self.records)
        result = self.records[name].answer(value)
        self._announce(name)
        return result

    def give_up(self, name: str) -> None:
        """Give up on an exercise's present numbers, in order to be shown their answer."""
        self.records[name].give_up()
        self._announce(name)

    def sign(self, student: str) -> None:
        """Put a name on the work. A first name also deals the numbers, if the quiz is untried."""
        answers, self.student = self._answers(), tidy_name(student)
        if not self.dealt_to and answers.keys().isdisjoint(self.quiz_questions):
            self.dealt_to = self.student
        self._deal()
        self._merge(answers)
        self._announce(*self.records)

    def observe(self, listener: Callable[[str], object]) -> None:
        """Call `listener(name)` whenever that exercise's result may have changed."""
        self._listeners.append(listener)

    def sheet_row(self, name: str) -> dict[str, Any]:
        """Return one exercise's row of the results sheet, by column."""
        record, (exercise, _) = self.records[name], self._sources[name]
        round = record.deciding_round
        question, deciding = round.question, round.answers[-1] if round.answers else Try(0)
        history = [_history_entry(each) for each in round.tries if round.is_test]
        return {
            "student": self.student,
            "workbook": self.title,
            "seed": self.seed,
            "exercise": name,
            "score": int(deciding.result.passed) if question.marked else "",
            "attempts": record.attempts,
            "answer": deciding.result.answer,
            "when": _local_time(deciding.when) if deciding.when else "",
            "question": question.prompt,
            "mistakes": "\n".join(record.mistakes),
            "code": deciding.code,
            "dealt_to": self.dealt_to,
            "built_in": "yes" if EXERCISES.get(exercise.__name__) is exercise else "no",
            "tries": self.tries or "",
            "student_id": self.student_id,
            "assignment": self.assignment,
            "points": question.points,
            "round": round.number,
            "history": json.dumps(history, ensure_ascii=False) if history else "",
        }

    def to_csv(self) -> str:
        """Return the results sheet, which has a row for each exercise."""
        rows = map(self.sheet_row, self.questions)
        return csv_text([COLUMNS, *([row[column] for column in COLUMNS] for row in rows)])

    def save(self, path: FilePath) -> None:
        """Write the results sheet."""
        write_atomically(path, self.to_csv().encode(errors="replace"), RESULTS_SHEET)

    def backup(self) -> Backup:
        """Return what the browser keeps: every try, and whose it is."""
        answers = self._answers()
        return Backup(
            self.backup_name,
            json.dumps({"name": self.backup_name, "student": self.student, "answers": answers}),
            started=bool(answers),
            progress=len(answers),
            identity=self._identity,
            unit="answer",
            # Numbers that were dealt to nobody may be anybody's, so their answers are only offered.
            merges=bool(self.dealt_to),
            personal=bool(self.dealt_to),
            owner=self.student,
        )

    def resume(self, text: str) -> None:
        """Merge the tries of an earlier `backup` with those here, unless they are another's."""
        try:
            saved = dict(json.loads(text).items())
        except (AttributeError, RecursionError, ValueError):
            raise Refusal(_NOT_THESE) from None
        if not isinstance(saved.get("answers"), dict):  # Formats 1 and 2 held nothing else.
            saved = {"name": self.backup_name, "answers": saved}
        owner = tidy_name(str(saved.get("student", "")))
        if owner and self.student and name_key(owner) != name_key(self.student):
            raise Refusal(f"Those answers belong to {owner}.")
        if saved.get("name") != self.backup_name:
            raise Refusal(_NOT_THESE)
        unmatched = self._merge(saved["answers"])
        if unmatched and len(unmatched) == len(saved["answers"]):
            raise Refusal(_NOT_THESE)
        self._unmatched |= unmatched
        if owner and not self.student:
            self.sign(owner)
        self._announce(*(name for name in saved["answers"] if name not in unmatched))

    def retire(self) -> None:
        """Retire this workbook's boards, whose answers would not reach a newer workbook."""
        for board in self._boards.values():
            board.retire()

    def __repr__(self) -> str:
        heading = " for ".join(filter(None, [self.title, self.student]))
        extras = {name: " (extra)" for name, each in self.questions.items() if not each.points}
        rows = [
            f"  {r.verdict:<8} {name}{extras.get(name, '')}" for name, r in self.results.items()
        ]
        return "\n".join([f"{heading}: {self.score:g} of {self.out_of:g} right", *rows])

    @property
    def _key(self) -> str:
        return f"{self.seed} {name_key(self.dealt_to)}"

    def _deal(self) -> str:
        """Deal the questions, and start a record for each. Returns their usual title."""
        questions, title, self._sources = deal(self._contents, self._key, self.python)
        self.records: dict[str, ExerciseRecord] = {}
        for name, question in questions.items():
            exercise, draw = self._sources[name]
            rounds = partial(deal_round, exercise, self._key, draw=draw)
            self.records[name] = ExerciseRecord(QuestionRound(question, rounds, self.tries))
        return title

    def _answers(self) -> dict[str, Any]:
        tries = {name: record.to_data() for name, record in self.records.items()}
        return self._unmatched | {name: data for name, data in tries.items() if data}

    def _merge(self, answers: dict[str, Any]) -> dict[str, Any]:
        """Add saved tries to the records, and return those that fit none."""
        unmatched = {}
        for name, entry in answers.items():
            try:
                self.records[name].merge(entry)
            except (KeyError, TypeError, ValueError):
                unmatched[name] = entry
        return unmatched

    def _take_over(self, earlier: list[Workbook]) -> None:
        """Go on with the same student's work, from the last run of the cell that made this."""
        for workbook in earlier:
            workbook.retire()
        same = [
            each
            for each in earlier
            if each.backup_name == self.backup_name and bool(each.student) == bool(self.student)
        ]
        if len(same) == 1:  # A cell that makes several alike is marking other people's work.
            with suppress(Refusal):
                self.resume(same[0].backup().text)

    def _announce(self, *names: str) -> None:
        """Hand in the sheet, and tell the listeners that these exercises have changed."""
        if self.kept:
            self.kept.write(self.backup().text)
        if self.live_sheet and any(self.attempts.values()):
            was_failing = self.live_sheet.failing
            self.live_sheet.send(self.to_csv())
            # A function is checked in a cell of its own, where no board may be in sight.
            on_board = self.quiz_questions.keys() >= set(names)
            if self.live_sheet.failing and not (was_failing and on_board):
                print(self.live_sheet.status, file=sys.stderr)
        for board in self._boards.values():
            board.results_changed(names)
        for name, listener in product(names, self._listeners):
            listener(name)


def _history_entry(each: Try) -> dict[str, Any]:
    when, result = _local_time(each.when), each.result
    return {"id": each.id, "when": when, "answer": result.answer, "right": result.passed}


def _local_time(seconds: float) -> str:
    """Write a time with its offset from UTC, which also keeps a spreadsheet from rewriting it."""
    return datetime.fromtimestamp(seconds, UTC).astimezone().isoformat(timespec="seconds")
