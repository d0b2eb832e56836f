"""Students' work, as the gradebook's tests need it."""

import csv
import io
import json
from pathlib import Path

from hexwidgets import lessons
from hexwidgets.cli import main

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


def write_list(*students, file="class.csv"):
    """Write a class list of students given as "name,ID"."""
    Path(file).write_text("\n".join(["Name,ID", *students]), "utf-8")


def write_notebook(code, file="own.ipynb"):
    cell = {
        "cell_type": "code",
        "metadata": {},
        "source": f"from hexwidgets import lessons\n{code}",
    }
    Path(file).write_text(json.dumps({"cells": [cell]}))


def hand_out(*words, students="class.csv"):
    assert main(["hand-out", *words, "--students", students, "--hand-in", "in"]) == 0


def opened(folder, right=(), notebook="*", change=("", "")):
    """Run the first cell of a handed-out notebook, and answer these questions rightly."""
    [file] = Path(folder).glob(f"{notebook}.ipynb")
    cells = json.loads(file.read_bytes())["cells"]
    code = "".join(next(cell["source"] for cell in cells if cell["cell_type"] == "code"))
    exec(code.replace(*change), names := {})
    work = names["work"]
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
