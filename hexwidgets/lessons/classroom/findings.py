"""What in a gradebook needs the teacher's attention, as sentences for the terminal and report."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from hexwidgets._common.words import capitalized, count_of, first_few
from hexwidgets.lessons.classroom.grades import Grade
from hexwidgets.lessons.classroom.insights import exercise_stats, mean_score, to_teach_again
from hexwidgets.lessons.classroom.register import Register
from hexwidgets.lessons.classroom.sheets import ResultsSheet
from hexwidgets.reading import visible

_MOST_LINES = _MOST_NAMES = 40


class Finding(NamedTuple):
    """A sentence for the teacher. It is `about` a student's label, a lesson or a file."""

    about: str
    text: str


def findings(book: Register) -> dict[str, list[Finding]]:
    """The findings under their headings, apart from unmatched sheets, which need a decision."""
    lessons = book.lessons
    absent: dict[str, list[str]] = {title: [] for title in lessons}
    for label, title in book.missing:
        absent[title].append(label)
    found = {
        "Teach again": list(_hard_exercises(book)),
        "Flagged": [Finding(label, f"{title}: {flag}") for label, title, flag in book.flagged],
        "Missing": [
            Finding(title, first_few(labels, _MOST_NAMES))
            for title, labels in absent.items()
            if labels
        ],
        "Late": [
            Finding(label, f"{title}: {lateness(lessons[title].grades[label])}")
            for label, title in book.late
        ],
        "Deadline not checked": list(_unchecked_deadlines(book)),
        "In twice": [
            Finding(label, f"{title}: {which_counted(lessons[title].grades[label])}")
            for label, title in book.twice
        ],
        "Files not used": [Finding(file, _sentence(why)) for file, why in book.skipped],
    }
    return {heading: items for heading, items in found.items() if items}


def summary(book: Register) -> str:
    """The whole gradebook as a few lines of text."""
    lines = [f"{count_of(len(book.students), 'student')}, {count_of(len(book.lessons), 'lesson')}"]
    for title, lesson in book.lessons.items():
        mean = f", mean {mean_score(lesson):.1f} of {lesson.out_of}" if lesson.grades else ""
        lines.append(f"  {title}: {len(lesson.grades)} handed in{mean}")
    doubts = [Finding(sheet.file, _whose(book, sheet)) for sheet in book.unmatched]
    for heading, items in ({"Not matched, so not counted": doubts} | findings(book)).items():
        if items:
            lines += [heading, *(f"  {about}: {text}" for about, text in items[:_MOST_LINES])]
        if len(items) > _MOST_LINES:
            lines.append(f"  and {len(items) - _MOST_LINES:,} more, which the report lists")
    # A student's text must not steer the teacher's terminal.
    return "\n".join(" ".join(visible(line).splitlines()) for line in lines)


def _whose(book: Register, sheet: ResultsSheet) -> str:
    signed = f"Signed “{sheet.student[:200]}”." if sheet.student else "It has no name."
    offers = book.offers(sheet)
    return f"{signed} Is it {' or '.join(offers)}?" if offers else signed


def lateness(grade: Grade) -> str:
    """A sentence on how much of a student's work came after the deadline."""
    points = sum(bool(grade.marks[name].right) for name in grade.late)
    return (
        f"{count_of(len(grade.late), 'answer')} after the deadline, worth {points} of their "
        f"{count_of(grade.score, 'point')}. The last was on {day_and_time(grade.when)}."
    )


def which_counted(grade: Grade) -> str:
    """A sentence on which of a student's several sheets counted."""
    counted = " with ".join(sheet.file for sheet in grade.counted)
    others = ", ".join(
        f"{sheet.file} ({count_of(score, 'point')})" for sheet, score in grade.others
    )
    return f"Counted {counted} ({count_of(grade.score, 'point')}), and not {others}."


def day_and_time(when: datetime | None) -> str:
    """A date and time as text, in the time zone in which it was recorded."""
    return f"{when.day} {when:%b %Y, %H:%M}" if when else ""


def _hard_exercises(book: Register) -> Iterator[Finding]:
    for title, lesson in book.lessons.items():
        if hard := to_teach_again(exercise_stats(lesson)):
            rates = (f"{each.caption} ({each.right} of {each.tried} right)" for each in hard)
            yield Finding(title, ", ".join(rates))


def _unchecked_deadlines(book: Register) -> Iterator[Finding]:
    known = {title.casefold() for title in book.lessons}
    for title in book.deadlines.titles:
        if title.casefold() not in known:
            yield Finding(title, "It has a deadline, but no sheet has this title.")
    for title, lesson in book.lessons.items():
        undated = [label for label, grade in lesson.grades.items() if grade.undated]
        if lesson.due and undated:
            yield Finding(title, f"These sheets have no dates: {first_few(undated, _MOST_NAMES)}.")


def _sentence(text: str) -> str:
    return f"{capitalized(text).rstrip('.')}."
