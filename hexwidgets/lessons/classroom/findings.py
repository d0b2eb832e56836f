"""What in a gradebook needs the teacher's attention, as sentences for the terminal and report."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import NamedTuple, Protocol

from hexwidgets._common.words import capitalized, count_of, first_few, plural
from hexwidgets.lessons.classroom.grades import Assignment, Grade
from hexwidgets.lessons.classroom.insights import exercise_stats, mean_score, to_teach_again
from hexwidgets.lessons.classroom.sheets import ResultsSheet
from hexwidgets.lessons.classroom.students import Student
from hexwidgets.reading import visible

_MOST_LINES = _MOST_NAMES = 40


class GradedClass(Protocol):
    """The part of a `Gradebook` that its reports use."""

    students: tuple[Student, ...]
    lessons: dict[str, Assignment]
    unmatched: list[ResultsSheet]
    flagged: list[tuple[str, str, str]]
    skipped: list[tuple[str, str]]
    unchecked: list[tuple[str, str]]

    def offers(self, sheet: ResultsSheet) -> list[str]: ...
    def refresh(self) -> bool: ...
    def submit(self, form: Mapping[str, str]) -> str: ...


class Finding(NamedTuple):
    """A sentence for the teacher. It is `about` a student's label, a lesson or a file."""

    about: str
    text: str


def findings(book: GradedClass) -> dict[str, list[Finding]]:
    """Return the findings under their headings. Unmatched sheets are not among them."""
    labels = [student.label for student in book.students]
    to_mark, missing, late, twice = [], [], [], []
    for title, lesson in book.lessons.items():
        if waiting := [label for label, grade in lesson.grades.items() if grade.to_mark]:
            to_mark.append(Finding(title, first_few(waiting, _MOST_NAMES)))
        if absent := [label for label in labels if label not in lesson.grades]:
            missing.append(Finding(title, first_few(absent, _MOST_NAMES)))
        for label, grade in lesson.grades.items():
            if grade.late:
                late.append(Finding(label, f"{title}: {lateness(grade, lesson)}"))
            if grade.others:
                twice.append(Finding(label, f"{title}: {which_counted(grade)}"))
    found = {
        "Waiting for your mark": to_mark,
        "Teach again": list(_hard_exercises(book)),
        "Flagged": [Finding(label, f"{title}: {flag}") for label, title, flag in book.flagged],
        "Missing": missing,
        "Late": late,
        "Not checked": [Finding(*each) for each in book.unchecked],
        "In twice": twice,
        "Files not used": [Finding(file, _sentence(why)) for file, why in book.skipped],
    }
    return {heading: items for heading, items in found.items() if items}


def summary(book: GradedClass) -> str:
    """Describe the whole gradebook in a few lines of text."""
    lines = [f"{count_of(len(book.students), 'student')}, {count_of(len(book.lessons), 'lesson')}"]
    for title, lesson in book.lessons.items():
        mean = mean_score(lesson)
        average = "" if mean is None else f", mean {mean:.1f} of {lesson.out_of}"
        lines.append(f"  {title}: {len(lesson.grades)} handed in{average}")
    doubts = [Finding(sheet.file, _whose(book, sheet)) for sheet in book.unmatched]
    for heading, items in ({"Not matched, so not counted": doubts} | findings(book)).items():
        if items:
            lines += [heading, *(f"  {about}: {text}" for about, text in items[:_MOST_LINES])]
        if len(items) > _MOST_LINES:
            lines.append(f"  and {len(items) - _MOST_LINES:,} more, which the report lists")
    return "\n".join(map(for_terminal, lines))


def for_terminal(line: str) -> str:
    """Remove a line's escapes and line ends, so that a student's text cannot steer a terminal."""
    return " ".join(visible(line).splitlines())


def _whose(book: GradedClass, sheet: ResultsSheet) -> str:
    signed = f"Signed “{sheet.student[:200]}”." if sheet.student else "It has no name."
    offers = book.offers(sheet)
    return f"{signed} Is it {' or '.join(offers)}?" if offers else signed


def lateness(grade: Grade, lesson: Assignment) -> str:
    """Say how much of a student's work came after the deadline."""
    points = sum(grade.marks[name].score for name in grade.late)
    return (
        f"{count_of(len(grade.late), 'answer')} after the deadline, worth {points:g} of their "
        f"{_points(grade.sum_of_marks)}. The last was on {day_and_time(grade.when, lesson.due)}."
    )


def which_counted(grade: Grade) -> str:
    """Say which of a student's several sheets counted."""
    counted = " with ".join(sheet.file for sheet in grade.counted)
    others = ", ".join(f"{sheet.file} ({_points(score)})" for sheet, score in grade.others)
    return f"Counted {counted} ({_points(grade.sum_of_marks)}), and not {others}."


def day_and_time(when: datetime | None, due: datetime | None = None) -> str:
    """Write a date and time, in the time zone of the deadline if there is one."""
    if when and due:
        when = when.astimezone(due.tzinfo)
    return f"{when.day} {when:%b %Y, %H:%M}" if when else ""


def _points(score: float) -> str:
    return f"{score} {plural('point', score)}"


def _hard_exercises(book: GradedClass) -> Iterator[Finding]:
    for title, lesson in book.lessons.items():
        if hard := to_teach_again(exercise_stats(lesson)):
            rates = (f"{each.caption} ({each.right} of {each.tried} right)" for each in hard)
            yield Finding(title, ", ".join(rates))


def _sentence(text: str) -> str:
    return f"{capitalized(text).rstrip('.')}."
