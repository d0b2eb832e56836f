"""`TaughtClass`: one class's folder, with its list, its codes, its lessons and its gradebook."""

import secrets
import time
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from datetime import date
from pathlib import Path
from typing import NamedTuple

from hexwidgets._common.files import Kind, starts_like, write_atomically
from hexwidgets.lessons import ClassList, Gradebook
from hexwidgets.lessons.classroom import insights
from hexwidgets.lessons.classroom.enrollment import Enrollment
from hexwidgets.lessons.classroom.grades import Assignment
from hexwidgets.lessons.classroom.marking import Mark
from hexwidgets.lessons.classroom.record import FILE_NAME, ClassRecord
from hexwidgets.lessons.classroom.students import Student
from hexwidgets.reading.csv_writer import csv_text
from hexwidgets.teach.set_lesson import LessonState, SetLesson

LIST_NAME = "class-list.csv"
_CLASS_LIST = Kind("a class list", starts_like(r"\W*Name\W"), private=True)
# No vowels, so no words, and no two that are easily taken for each other.
_CODE_LETTERS, _CODE_LENGTH = "BCDFGHJKMNPRSTVWXZ", 6
_MISREAD = str.maketrans("8O0Q65U2", "BDDDGSVZ")
_SECONDS_OF_RESULTS = 0.5  # How long results are used before the sheets are looked at again.


class Credentials(NamedTuple):
    """The `code` that a student types, and the secret that their browser then holds."""

    code: str
    cookie: str

    @property
    def is_fresh(self) -> bool:
        """Whether the cookie is today's. Some browsers keep theirs when they are closed."""
        return self.cookie.startswith(date.today().isoformat())


class QuestionProgress(NamedTuple):
    """How a student has done on one question, and the step where it is asked, if that is known."""

    name: str
    step: int | None
    mark: Mark | None

    @property
    def state(self) -> str:
        return insights.state_of(self.mark)

    @property
    def caption(self) -> str:
        return insights.caption(self.name, self.mark)


class TaughtClass:
    """A class that is taught in browsers. Students are given by their identity in its record.

    `codes` is shared by all classes, so that no two students get the same one.
    """

    def __init__(self, folder: Path, codes: set[str]) -> None:
        self.folder, self.name, self._codes = folder, folder.name, codes
        (folder / "hand-ins").mkdir(exist_ok=True)
        self._record = ClassRecord(folder / FILE_NAME, None)
        self._record.class_id = "taught"
        self.credentials = {key: Credentials(*rest) for key, *rest in self._record.rows("codes")}
        codes.update(each.code for each in self.credentials.values())
        lessons = (SetLesson(folder, *row) for row in self._record.rows("set_lessons"))
        kept = (x for x in lessons if x.state != "removed" and (x.home / x.file).is_file())
        self.lessons = sorted(kept, key=lambda lesson: lesson.set_at)
        self._steps = {(seed, key): step for seed, key, step in self._record.rows("steps")}
        self._refreshed = 0.0
        self.expected = 0.0  # When there was last a sign that the class is about to arrive.
        self.list_report = ""  # How the school's file was read, if one was just dropped in.
        self._read_list()

    @property
    def lesson(self) -> SetLesson | None:
        """The lesson that students are in now, whether or not it is paused."""
        return next((each for each in self.lessons if each.state != "closed"), None)

    def set_students(self, students: Sequence[Student]) -> None:
        """Replace the class list. Whoever was on an earlier one keeps their code and their work."""
        write_list(self.folder, students)
        self._read_list()

    def renew(self, key: str, *, code: bool) -> None:
        """Sign a student out everywhere and, with `code`, give them another code."""
        letters = self._new_code() if code else self.credentials[key].code
        new = Credentials(letters, f"{date.today()}-{secrets.token_hex(24)}")
        self._record.write(codes=[(key, *new)])
        self.credentials[key] = new

    def add(self, lesson: SetLesson) -> None:
        self._record.write(lesson.outlines, set_lessons=[astuple(lesson)[1:]])
        self.lessons.append(lesson)

    def set_state(self, lesson: SetLesson, state: LessonState) -> None:
        self._record.write(set_lessons=[(*astuple(lesson)[1:-1], state)])
        lesson.state = state
        if state == "removed":
            self.lessons.remove(lesson)

    def step(self, lesson: SetLesson, key: str) -> int:
        """Return the step that a student is on. The one after the last shows how they did."""
        return int(self._steps.get((lesson.seed, key), 0))

    def move(self, lesson: SetLesson, keys: Iterable[str], step: int) -> None:
        step = min(max(step, 0), len(lesson.steps))
        moved = {(lesson.seed, key): step for key in keys}
        self._record.write(steps=[(*place, step) for place in moved])
        self._steps |= moved

    def results(self, lesson: SetLesson, at_once: bool = False) -> list[Assignment]:
        """Return the gradebook's columns for a lesson, which it has once somebody has answered."""
        if at_once or time.monotonic() - self._refreshed > _SECONDS_OF_RESULTS:
            self.book.refresh()
            self._refreshed = time.monotonic()
        return [each for each in self.book.lessons.values() if each.outline.seed == lesson.seed]

    def progress(self, lesson: SetLesson, member: Enrollment) -> list[QuestionProgress]:
        """Return how a student has done on each of a lesson's questions, in the steps' order."""
        grades = (each.grades.get(member.student.label) for each in self.results(lesson))
        marks = {name: mark for grade in grades if grade for name, mark in grade.marks.items()}
        return [QuestionProgress(n, step, marks.get(n)) for n, step in lesson.questions.items()]

    def _new_code(self) -> str:
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        if code in self._codes:
            return self._new_code()
        self._codes.add(code)
        return code

    def _read_list(self) -> None:
        file = self.folder / LIST_NAME
        enrolled = self._record.enroll(ClassList.read(file), file, self._record.class_id)
        self.members = {each.key: each for each in enrolled if not each.left}
        for key in self.members.keys() - self.credentials.keys():
            self.renew(key, code=True)
        self.book = Gradebook(self.folder / "hand-ins", file, record=self._record.file)


def write_list(folder: Path, students: Sequence[Student]) -> None:
    """Write a class's list in one plain form, however the school's file had to be read."""
    # Where nothing else tells namesakes apart, the label must.
    rows = [(s.name if s.id else s.label, s.id, s.email, s.login) for s in students]
    data = csv_text([("Name", "ID", "Email", "Login"), *rows]).encode(errors="replace")
    if not students:
        raise ValueError("a class needs at least one student")
    if len((listed := ClassList.read(data)).students) != len(students):
        raise ValueError(f"some lines do not look like names. {listed.report}")
    folder.mkdir(0o700, parents=True, exist_ok=True)
    write_atomically(folder / LIST_NAME, data, _CLASS_LIST)


def read_code(typed: str) -> str:
    """Return the code that a student means, whatever the case, spaces and look-alike digits.

    >>> read_code(" bcd - 5tu ")
    'BCDSTV'
    """
    letters = filter(str.isalnum, unicodedata.normalize("NFKC", typed).upper())
    return "".join(letters).translate(_MISREAD)
