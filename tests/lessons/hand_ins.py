"""Students' work, as the gradebook's tests need it."""

import csv
import io
from pathlib import Path

from hexwidgets import lessons

TITLE = "Distance and ranges"
QUIZ = (
    "count_steps",
    "far_apart",
    "mark_a_ring",
    "size_of_a_range",
    "mark_an_overlap",
    "wrap_around",
)
# Written by commit 25e004c, with the scores that it gave.
RELEASED = Path(__file__).parents[1] / "stored_data/sheets/1/25e004c-names"


def worked(student, right=QUIZ, contents="distance", **options):
    """A workbook with these questions answered rightly."""
    work = lessons.Workbook(contents, student, **options)
    for name in right:
        work.answer(name, work.questions[name].answer)
    return work


def records(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def write(file, rows, encoding="utf-8", **dialect):
    with file.open("w", encoding=encoding, newline="") as opened:
        writer = csv.DictWriter(opened, list(rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(rows)


def edit(file, only=None, **cells):
    """Change some cells of one exercise's row, or of every row."""
    rows = records(file.read_text("utf-8"))
    write(file, [row | cells if only in (None, row["exercise"]) else row for row in rows])
