"""Write worksheets, answer keys and hex paper, as HTML files that need nothing else."""

import math
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from markupsafe import Markup

from hexwidgets._common.checks import one_of, real_number, short_repr, whole_number
from hexwidgets._common.files import (
    FilePath,
    Kind,
    as_path,
    check_writable,
    starts_like,
    write_atomically,
    write_together,
)
from hexwidgets._common.templates import document, render
from hexwidgets.drawing import Picture, Rect
from hexwidgets.drawing.colors import RULE
from hexwidgets.grid import Hex, Layout, hexagon
from hexwidgets.lessons import style
from hexwidgets.lessons.classroom.class_list import ClassList
from hexwidgets.lessons.exercises.contents import Contents, items_of
from hexwidgets.lessons.exercises.questions import (
    MultipleChoice,
    OpenAnswer,
    PickCells,
    QuizQuestion,
)
from hexwidgets.lessons.exercises.workbook import Workbook
from hexwidgets.lessons.markup import to_html

WORKSHEET = Kind(
    "a worksheet or hex paper", starts_like(r"<!doctype html>(?>.*?@page).*<section"), private=True
)

Students = Iterable[str] | FilePath | ClassList
_Printed = tuple[QuizQuestion, Markup, str]  # With its picture and, in the key, its answer.

MOST_VARIANTS = 500
PAPER_LABELS = ("none", "axial", "cube", "offset")

# The size of a page in millimetres, as in worksheet.css.
_WIDTH, _HEIGHT = 184, 250
_KINDS = {"choice": MultipleChoice, "words": OpenAnswer, "cells": PickCells}


def worksheet(
    contents: Contents,
    path: FilePath,
    *,
    variants: int | None = None,
    students: Students | None = None,
    seed: int = 0,
    title: str | None = None,
) -> tuple[Path, Path]:
    """Write a worksheet and, with "-key" added to its name, the answers. Returns both paths.

    `contents` is as for `Workbook`; functions to write are left out. There is a sheet for each
    of the `students`, with the numbers of their own workbook, or else for each of `variants`
    seeds from `seed` up. `students` is a list of names, a class list's file, or a `ClassList`.
    """
    file = _html_file(path)
    key = _html_file(file.with_stem(f"{file.stem}-key"))
    copies = _copies(variants, students, whole_number("seed", seed, 0))
    contents = items_of(contents)
    sheets, keys = [], []
    solved_boards: dict[object, Markup] = {}
    for student, number in copies:
        work = Workbook(contents, student, number, title=title, python=False)
        items = [(each, _svg(each.picture), "") for each in work.quiz_questions.values()]
        sheets.append(_pages(work, items, is_key=False))
        solved = [_solved(question, svg, solved_boards) for question, svg, _ in items]
        keys.append(_pages(work, solved, is_key=True))
    documents = {file: _document(work.title, sheets), key: _document(work.title, keys)}
    write_together(documents, WORKSHEET)
    return file, key


def hex_paper(
    path: FilePath, *, size: float = 8, orientation: str = "flat", labels: str = "none"
) -> Path:
    """Write a page of cells whose sides are `size` millimetres long.

    `labels` is "none", or "axial", "cube" or "offset" for coordinates from the middle cell.
    """
    file = _html_file(path)
    labels = one_of("labels", labels, PAPER_LABELS)
    size = real_number("size", size, 3, 60)
    layout = Layout(orientation, size)
    page = Rect(-_WIDTH / 2, -_HEIGHT / 2, _WIDTH / 2, _HEIGHT / 2)
    picture = Picture(layout, window=page)
    for cell in hexagon(math.ceil(math.hypot(_WIDTH, _HEIGHT) / 3 / size)):
        corners = layout.polygon(cell)
        if all(abs(x) < page.right - 0.2 and abs(y) < page.bottom - 0.2 for x, y in corners):
            picture.polygon(corners, None, RULE, width=0.2)
            if labels != "none":
                x, y = layout.to_pixel(cell)
                text = _coordinates(cell, labels, layout.orientation)
                # High in the cell, to leave room for writing.
                lift, height = (0.55, 0.3) if labels != "cube" else (0.4, 0.25)
                picture.text((x, y - size * lift), text, "#555f78", size=size * height)
    section = Markup("<section>{}</section>").format(Markup(picture.to_svg(_WIDTH * 10)))
    write_atomically(file, _document("Hex paper", [section]), WORKSHEET)
    return file


def _copies(variants: int | None, students: Students | None, seed: int) -> list[tuple[str, int]]:
    """Return the student's name and the seed of each copy."""
    if students is None:
        count = whole_number("variants", 1 if variants is None else variants, 1, MOST_VARIANTS)
        return [("", seed + number) for number in range(count)]
    if variants is not None:
        raise ValueError("give variants or students, not both")
    is_name = isinstance(students, str) and not (Path(students).suffix or Path(students).exists())
    if is_name or not isinstance(students, Iterable | os.PathLike | ClassList):
        raise TypeError(f"students must be a list of names or a file, not {short_repr(students)}")
    if isinstance(students, str | os.PathLike | ClassList):
        students = [student.label for student in ClassList.read(students).students]
    names = [name for name in students if not isinstance(name, str) or name.strip()]
    whole_number("the number of students", len(names), 1, MOST_VARIANTS)
    return [(name, seed) for name in names]


def _solved(question: QuizQuestion, svg: Markup, boards: dict[object, Markup]) -> _Printed:
    """Solve a question for the key. Many students get the same board, so `boards` keeps those."""
    if isinstance(question, PickCells):
        board = svg, question.picture.layout, question.picture.drawn_cells, question.answer
        if board not in boards:
            boards[board] = _svg(question.check(question.answer).picture)
        return question, boards[board], ""
    if not question.marked:
        return question, svg, ""
    result = question.check(question.answer)
    answer = result.understood if isinstance(question, MultipleChoice) else result.answer
    return question, svg if result.picture is question.picture else _svg(result.picture), answer


def _svg(picture: Picture | None) -> Markup:
    return Markup(picture.to_svg() if picture else "")


def _pages(work: Workbook, items: list[_Printed], is_key: bool) -> Markup:
    """Render one student's pages, of the worksheet or of its key."""
    rows = [(n, _kind(item[0]), *item) for n, item in enumerate(items, 1)]
    helpers = {"to_html": to_html, "is_dark": style.is_dark}
    return render("lessons/worksheet.html", work=work, items=rows, is_key=is_key, **helpers)


def _kind(question: QuizQuestion) -> str:
    return next((name for name, kind in _KINDS.items() if isinstance(question, kind)), "typed")


def _coordinates(cell: Hex, labels: str, orientation: str) -> str:
    numbers: Sequence[int] = cell.to_cube() if labels == "cube" else cell
    if labels == "offset":
        numbers = cell.to_offset("odd-q" if orientation == "flat" else "odd-r")
    return ",".join(map(str, numbers))


def _html_file(path: FilePath) -> Path:
    file = as_path(path)
    if file.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"{file.name!r} must end in .html; print it from a browser for a PDF")
    return check_writable(file, WORKSHEET)


def _document(title: str, pages: list[Markup]) -> bytes:
    return document(title, pages, "lessons/worksheet.css", "hexp-paper").encode(errors="replace")
