"""`SetLesson`: a notebook that has been set for a class, as practice or as a test."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from hexwidgets._common.words import count_of
from hexwidgets.lessons import Workbook, worksheet
from hexwidgets.lessons.classroom.enrollment import Enrollment
from hexwidgets.lessons.classroom.handouts import Handout
from hexwidgets.lessons.classroom.own_exercises import evaluate
from hexwidgets.lessons.classroom.record import AssignmentOutline
from hexwidgets.lessons.classroom.steps import JUPYTER, PYTHON, LessonStep, split_into_steps
from hexwidgets.lessons.classroom.students import Student
from hexwidgets.lessons.exercises.contents import items_of
from hexwidgets.lessons.topics.lesson import Lesson

LessonState = Literal["open", "paused", "closed", "removed"]
_SAMPLE = Enrollment("sample", Student("Sample Student"), ())
_TEST_RULES = """# {title}

This is a test. You have **{tries}** at each question, or fewer if it has few options to choose
from. You are told only whether you are right.

Each answer is saved at once. You can do the questions in any order."""


class LessonChoice(NamedTuple):
    """What the teacher chose: a notebook's bytes and file name, and `tries`, or 0 for practice."""

    notebook: bytes
    file: str
    title: str
    is_own: bool
    tries: int


@dataclass
class SetLesson:
    """A lesson of one class. Its `seed` is random, so nobody can work out their numbers ahead.

    `folder` is the class's, and `file` the name of the copy of the notebook that is kept there.
    `tries` is 0 in practice. `set_at` is in seconds since 1970.
    """

    folder: Path
    seed: int
    file: str
    title: str
    is_own: bool
    tries: int
    set_at: float
    state: LessonState = "closed"

    @property
    def home(self) -> Path:
        """The folder of the notebook, and of every student's tries."""
        return self.folder / "lessons" / str(self.seed)

    @property
    def choice(self) -> LessonChoice:
        notebook = (self.home / self.file).read_bytes()
        return LessonChoice(notebook, self.file, self.title, self.is_own, self.tries)

    @cached_property
    def handout(self) -> Handout:
        settings: dict[str, str | int] = {"seed": self.seed, "keep": str(self.home)}
        settings["hand_in"] = str(self.folder / "hand-ins")
        settings |= {"tries": self.tries} if self.tries else {}
        settings |= {} if self.is_own else {"title": self.title}
        return Handout(self.home / self.file, settings, True, [PYTHON, JUPYTER])

    @cached_property
    def outlines(self) -> list[AssignmentOutline]:
        """What its workbooks ask for. Finding out runs the teacher's code."""
        return self.handout.identify(f"teach {self.seed}")

    @cached_property
    def steps(self) -> list[LessonStep]:
        return self._steps_of(_SAMPLE)

    @cached_property
    def questions(self) -> dict[str, int | None]:
        """Each exercise's step, in order: the one that asks for it by name, or one that may."""
        texts = ["\n".join(cell["source"] for cell in step.cells) for step in self.steps]
        steps = {}
        for name in (name for outline in self.outlines for name in outline.exercises):
            patterns = rf"\.ask\([^)]*\b{re.escape(name)}\b", r"\.quiz\b|\.ask\(\s*[^\s'\"]"
            found = (
                n for each in patterns for n, text in enumerate(texts) if re.search(each, text)
            )
            steps[name] = next(found, None)
        return dict(sorted(steps.items(), key=lambda each: each[1] or 0))

    def cells_for(self, member: Enrollment) -> list[list[dict[str, Any]]]:
        """Return the cells of each step, filled in for one student."""
        _ = self.outlines  # They give each workbook its assignment's identity.
        return [step.cells for step in self._steps_of(member)]

    def write_worksheets(self, students: list[str]) -> tuple[Path, Path]:
        """Write a worksheet for each student, with the numbers on their screen, and the key."""
        workbooks = [evaluate(source)[0] for source in self.handout.sources]
        contents = [item for each in workbooks for item in items_of(each["contents"])]
        file = self.home / "worksheets.html"
        return worksheet(contents, file, students=students, seed=self.seed, title=self.title)

    def _steps_of(self, member: Enrollment) -> list[LessonStep]:
        cells = json.loads(self.handout.copy_for(member, set()))["cells"]
        steps = split_into_steps(
            {"cell_type": cell["cell_type"], "source": _with_attachments(cell)} for cell in cells
        )
        # The page has its own ending, with no results sheet to leave on a shared computer.
        code = "\n".join(c["source"] for c in steps[-1].cells if c["cell_type"] == "code")
        return steps[:-1] if re.fullmatch(r"(#.*\n)*\w+\.summary\s*", code) else steps


def course_notebook(lesson: Lesson, file: Path, tries: int) -> bytes:
    """Return the notebook of a lesson of the course, with its picture in the first step."""
    cells = _test_cells(lesson, tries) if tries else json.loads(file.read_bytes())["cells"]
    code = f"from hexwidgets.lessons import topics\ntopics.LESSONS[{lesson.name!r}].thumbnail()"
    cells.insert(1, {"cell_type": "code", "source": code})
    return json.dumps({"cells": cells}).encode()


def _test_cells(lesson: Lesson, tries: int) -> list[dict[str, str]]:
    """Make a step of each question that counts. The lesson's steps would explain the answers."""
    rules = _TEST_RULES.format(title=lesson.title, tries=count_of(tries, "try"))
    questions = Workbook(lesson.name, python=False).questions
    names = [name for name, question in questions.items() if question.points]
    code = f"from hexwidgets.lessons import Workbook\nwork = Workbook({names!r})"
    cells = [("markdown", rules), ("code", code)]
    for number, name in enumerate(names, 1):
        cells += [("markdown", f"## Question {number}"), ("code", f"work.ask({name!r})")]
    return [{"cell_type": kind, "source": text} for kind, text in cells]


def _with_attachments(cell: dict[str, Any]) -> str:
    """Return a cell's text, with the pictures that were pasted into it as data."""
    text = "".join(cell["source"])
    for name, picture in cell.get("attachments", {}).items():
        for kind, data in picture.items():
            address = f"data:{kind};base64,{''.join(''.join(data).split())}"
            text = text.replace(f"attachment:{name}", address)
    return text
