"""How the class did on each exercise, and what to teach again."""

import re
from dataclasses import dataclass, field
from statistics import fmean

from hexwidgets.lessons.classroom.grades import Assignment
from hexwidgets.lessons.classroom.marking import Mark

# In the order in which they fill a bar.
STATES = {
    "first": "Right first time",
    "later": "Right after more tries",
    "part": "Part marks",
    "words": "Waiting for a mark",
    "wrong": "Not right yet",
    "untried": "Not tried",
}
_MOST_TO_TEACH = 3
_ENOUGH_TROUBLE = 0.25
_RETRY_WEIGHT = 1 / 3


@dataclass
class Mistake:
    """The advice for one kind of wrong answer, and the students who were given it."""

    text: str
    students: set[str] = field(default_factory=set)


@dataclass
class ExerciseStats:
    """How the class did on one exercise. `students` are by state; `mistakes` commonest first."""

    name: str
    number: int
    caption: str
    question: str
    in_words: bool
    is_extra: bool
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
        """The share of those who tried it and got it wrong. Needing more tries counts a little."""
        beaten = len(self.students["wrong"]) + _RETRY_WEIGHT * len(self.students["later"])
        # One student's slip at the last question is not the class's trouble.
        return beaten / max(self.tried, self.total / 2, 1)


def state_of(mark: Mark | None) -> str:
    """Return which of `STATES` an answer is in."""
    if mark is None or not mark.tried:
        return "untried"
    if mark.right is None:
        return "words"
    if not mark.right:
        return "part" if mark.given else "wrong"
    return "first" if mark.attempts <= 1 or mark.given else "later"


def exercise_stats(lesson: Assignment) -> list[ExerciseStats]:
    """Return the statistics of each of a lesson's exercises, in order."""
    return [_stats(lesson, name, number) for number, name in enumerate(lesson.points, 1)]


def to_teach_again(exercises: list[ExerciseStats]) -> list[ExerciseStats]:
    """Return the few exercises that gave most trouble, worst first."""
    troubled = [each for each in exercises if each.trouble >= _ENOUGH_TROUBLE and not each.is_extra]
    return sorted(troubled, key=lambda each: -each.trouble)[:_MOST_TO_TEACH]


def commonest_mistakes(exercises: list[ExerciseStats]) -> list[tuple[Mistake, ExerciseStats]]:
    """Return every mistake with its exercise, commonest first."""
    made = [(mistake, exercise) for exercise in exercises for mistake in exercise.mistakes]
    return sorted(made, key=lambda each: -len(each[0].students))


def mean_score(lesson: Assignment) -> float | None:
    """Return the mean of the scores that are complete, or None if there are none."""
    scores = [grade.score for grade in lesson.grades.values() if not grade.waiting]
    return fmean(scores) if scores else None


def best_first(lesson: Assignment) -> list[str]:
    """Return those who handed in, in an order that depends only on their marks."""
    states = list(STATES)

    def rank(label: str) -> tuple[float, list[int]]:
        grade = lesson.grades[label]
        return -grade.score, [states.index(state_of(grade.marks.get(n))) for n in lesson.points]

    return sorted(lesson.grades, key=rank)


def caption(name: str, mark: Mark | None) -> str:
    """Write an exercise's name as a heading."""
    words = f"{name}()" if mark and mark.is_function else name.replace("_", " ").capitalize()
    return f"{words} (extra)" if mark and not mark.points else words


def _stats(lesson: Assignment, name: str, number: int) -> ExerciseStats:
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
    first = next(filter(None, marks.values()), None)
    example = lesson.examples.get(name)
    question = str(example.prompt) if example else first.question if first else ""
    commonest = sorted(mistakes.values(), key=lambda each: (-len(each.students), each.text))
    kinds = lesson.outline.exercises[name].in_words, not lesson.points[name]
    return ExerciseStats(name, number, caption(name, first), question, *kinds, students, commonest)
