"""How the class did on each exercise, and what to teach again."""

import re
from dataclasses import dataclass, field

from hexwidgets.lessons.classroom.grades import Lesson
from hexwidgets.lessons.classroom.marking import Mark

# In the order in which they fill a bar.
STATES = {
    "first": "Right first time",
    "later": "Right after more tries",
    "words": "Answered in words",
    "wrong": "Not right yet",
    "untried": "Not tried",
}
_MOST_TO_TEACH = 3
_ENOUGH_TROUBLE = 0.25
_RETRY_WEIGHT = 1 / 3


@dataclass
class Mistake:
    text: str
    students: set[str] = field(default_factory=set)


@dataclass
class Outcome:
    """One exercise, across the class. `students` are by state, and `mistakes` commonest first."""

    name: str
    number: int
    caption: str
    question: str
    in_words: bool
    students: dict[str, list[str]]
    mistakes: list[Mistake]

    @property
    def total(self) -> int:
        return sum(map(len, self.students.values()))

    @property
    def right(self) -> int:
        return len(self.students["first"]) + len(self.students["later"])

    @property
    def tried(self) -> int:
        return self.total - len(self.students["untried"])

    @property
    def trouble(self) -> float:
        """The share of those who tried that it beat. Getting there in the end counts a little."""
        beaten = len(self.students["wrong"]) + _RETRY_WEIGHT * len(self.students["later"])
        # One student's slip at the last question is not the class's trouble.
        return beaten / max(self.tried, self.total / 2, 1)


def state_of(mark: Mark | None) -> str:
    if mark is None or not mark.tried:
        return "untried"
    if mark.right is None:
        return "words"
    if not mark.right:
        return "wrong"
    return "first" if mark.attempts <= 1 else "later"


def outcomes(lesson: Lesson) -> list[Outcome]:
    return [_outcome(lesson, name, number) for number, name in enumerate(lesson.exercises, 1)]


def to_teach_again(results: list[Outcome]) -> list[Outcome]:
    troubled = [each for each in results if each.trouble >= _ENOUGH_TROUBLE]
    return sorted(troubled, key=lambda each: -each.trouble)[:_MOST_TO_TEACH]


def caption(name: str, mark: Mark) -> str:
    return f"{name}()" if mark.is_function else name.replace("_", " ").capitalize()


def _outcome(lesson: Lesson, name: str, number: int) -> Outcome:
    students: dict[str, list[str]] = {state: [] for state in STATES}
    mistakes: dict[str, Mistake] = {}
    marks = {label: grade.marks.get(name) for label, grade in lesson.grades.items()}
    for label, mark in marks.items():
        students[state_of(mark)].append(label)
        if not mark:
            continue
        for text in mark.mistakes:
            # Advice may quote a student's own numbers, and is the same mistake for all that.
            kind = re.sub(r"-?\d+(\.\d+)?", "#", text)
            mistakes.setdefault(kind, Mistake(text)).students.add(label)
    first = next(filter(None, marks.values()))
    example = lesson.examples.get(name)
    question = str(example.prompt) if example else first.question
    commonest = sorted(mistakes.values(), key=lambda each: (-len(each.students), each.text))
    in_words = name in lesson.in_words
    return Outcome(name, number, caption(name, first), question, in_words, students, commonest)
