"""Worksheets, answer keys and hex paper, as HTML files that need nothing else."""

import math
import os
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from html import escape
from pathlib import Path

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
from hexwidgets.drawing import Picture, Rect
from hexwidgets.drawing.colors import RULE
from hexwidgets.grid import Hex, Layout, hexagon
from hexwidgets.lessons.classroom.class_list import ClassList
from hexwidgets.lessons.exercises.contents import Contents, for_paper
from hexwidgets.lessons.exercises.questions import (
    MultipleChoice,
    OpenAnswer,
    PickCells,
    QuizQuestion,
)
from hexwidgets.lessons.exercises.result import Result
from hexwidgets.lessons.exercises.workbook import Workbook
from hexwidgets.lessons.markup import to_html

WORKSHEET = Kind("a worksheet or hex paper", starts_like(r"<!doctype html>(?>.*?@page).*<section"))

Students = Iterable[str] | FilePath | ClassList
Draw = Callable[[Picture], str]

MOST_VARIANTS = 500
PAPER_LABELS = ("none", "axial", "cube", "offset")

# In millimetres: what is left of A4's width and Letter's height inside the margins.
_WIDTH, _HEIGHT = 184, 250
_COLUMNS, _ROWS = 2, 3
_LONG_HEADING = 45
_NOTHING_TO_PRINT = "a worksheet needs a question that is not a function to write"
# Nothing has a fixed height: text takes what it needs, and the pictures share what is left.
_CSS = f"""
@page {{ margin: 12mm; }}
* {{ box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact; }}
body {{ margin: 0; color: #1d2433; font: 10pt/1.3 system-ui, "Segoe UI", Helvetica, sans-serif; }}
section {{ display: flex; flex-direction: column; width: {_WIDTH}mm; min-height: {_HEIGHT}mm;
  margin: 0 auto; overflow-wrap: anywhere; }}
section + section {{ break-before: page; }}
section > svg {{ display: block; width: {_WIDTH}mm; height: {_HEIGHT}mm; }}
header {{ display: flex; flex: none; align-items: end; gap: 6mm; min-height: 15mm;
  padding-bottom: 2mm; border-bottom: 0.6mm solid; }}
h1 {{ margin: 0; font-size: 15pt; line-height: 1.2; }}
h1.long {{ font-size: 11pt; }}
small {{ display: block; color: #555f78; font-size: 8pt; font-weight: 400; }}
.name {{ margin-left: auto; flex: 0 0 75mm; }}
.blank {{ border-bottom: 0.2mm solid #555f78; }}
.row {{ display: grid; flex: 1 0 0px; grid-template-columns: 1fr 1fr; column-gap: 8mm;
  break-inside: avoid; }}
article {{ display: flex; flex-direction: column; gap: 1.5mm; min-width: 0; padding: 3mm 0;
  border-bottom: 0.2mm solid #c3c9d9; }}
p {{ margin: 0; }}
math {{ font-size: 1.08em; }}
figure {{ position: relative; flex: 1; margin: 0; }}
figure.drawn {{ min-height: 36mm; }}
figure svg {{ position: absolute; width: 100%; height: 100%; }}
.options {{ display: flex; flex-wrap: wrap; align-items: baseline; gap: 2mm 4mm; }}
.option {{ display: flex; align-items: baseline; gap: 2mm; min-width: 41.5mm; }}
.option > b {{ flex: none; min-width: 5.5mm; border: 0.2mm solid #555f78; border-radius: 3mm;
  font-size: 8.5pt; line-height: 5.1mm; text-align: center; }}
.several > b {{ border-radius: 0.6mm; }}
.right > b {{ border-color: #1d2433; background: #1d2433; color: #fff; }}
.line {{ flex: none; height: 6.5mm; }}
.working {{ font-size: 8.5pt; }}
@media screen {{
  body {{ background: #e4e7ef; }}
  section {{ box-sizing: content-box; margin: 8mm auto; padding: 12mm; background: #fff; }}
}}
"""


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
    exercises, own_title = for_paper(contents)
    if not exercises:
        raise ValueError(_NOTHING_TO_PRINT)
    title = str(title or own_title)
    questions: list[str] = []
    answers: list[str] = []
    for student, number in copies:
        work = Workbook(exercises, student, number, title=title)
        draw = cache(Picture.to_svg)  # The key has many of the sheet's pictures.
        questions += _pages(work, draw, answers=False)
        answers += _pages(work, draw, answers=True)
    write_together({file: _document(title, questions), key: _document(title, answers)}, WORKSHEET)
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
    write_atomically(file, _document("Hex paper", [picture.to_svg(_WIDTH * 10)]), WORKSHEET)
    return file


def _copies(variants: int | None, students: Students | None, seed: int) -> list[tuple[str, int]]:
    if students is None:
        count = whole_number("variants", 1 if variants is None else variants, 1, MOST_VARIANTS)
        return [("", seed + number) for number in range(count)]
    if variants is not None:
        raise ValueError("give variants or students, not both")
    if isinstance(students, str) and not Path(students).suffix and not Path(students).exists():
        raise TypeError(f"students must be a list of names or a file, not {short_repr(students)}")
    if isinstance(students, str | os.PathLike | ClassList):
        students = [student.label for student in ClassList.read(students).students]
    if not isinstance(students, Iterable):
        raise TypeError(f"students must be a list of names or a file, not {short_repr(students)}")
    names = [name for name in students if not isinstance(name, str) or name.strip()]
    whole_number("the number of students", len(names), 1, MOST_VARIANTS)
    return [(name, seed) for name in names]


def _pages(work: Workbook, draw: Draw, answers: bool) -> Iterable[str]:
    questions = work.quiz_questions.values()
    if not questions:
        raise ValueError(_NOTHING_TO_PRINT)
    name = f'<p class="{"name" if work.student else "name blank"}">Name: {escape(work.student)}</p>'
    heading = f"{work.title}: answers" if answers else work.title
    opening = '<h1 class="long">' if len(heading) > _LONG_HEADING else "<h1>"
    header = (
        f"<header>{opening}{escape(heading)}<small>Seed {work.seed}</small></h1>"
        f"{'' if answers and not work.student else name}</header>"
    )
    articles = [_article(n, each, draw, answers) for n, each in enumerate(questions, 1)]
    for first in range(0, len(articles), _COLUMNS * _ROWS):
        # Empty rows too, so that a last page's questions are the size of the others.
        starts = range(first, first + _COLUMNS * _ROWS, _COLUMNS)
        rows = ("".join(articles[start : start + _COLUMNS]) for start in starts)
        yield header + "".join(f'<div class="row">{row}</div>' for row in rows)


def _article(number: int, question: QuizQuestion, draw: Draw, answers: bool) -> str:
    result = question.check(question.answer) if answers and question.marked else None
    picture = question.picture if result is None else result.picture
    figure = f'<figure class="drawn">{draw(picture)}</figure>' if picture else "<figure></figure>"
    parts = [f"<p><b>{number}.</b> {to_html(str(question.prompt))}</p>"]
    if isinstance(question, MultipleChoice):
        choices = _options(question, question.chosen(question.answer) if answers else [])
        parts += [figure, choices] if picture else [choices, figure]
    elif isinstance(question, OpenAnswer) and not answers:
        lines = '<p class="blank line"></p>' * (2 if picture else 6)
        parts += [figure, lines] if picture else [lines]
    else:
        parts.append(figure)
    if not answers:
        if not isinstance(question, PickCells | MultipleChoice | OpenAnswer):
            parts.append('<p class="blank">Answer:</p>')
    else:
        parts += [_answer(question, result), f'<p class="working">{to_html(question.working)}</p>']
    return f"<article>{''.join(parts)}</article>"


def _options(question: MultipleChoice, right: Sequence[str]) -> str:
    kind = "option several" if question.several else "option"
    advice = '<p class="working">Mark all that apply.</p>' if question.several else ""
    items = "".join(
        f'<p class="{kind}{" right" if label in right else ""}">'
        f"<b>{label}</b><span>{to_html(text)}</span></p>"
        for label, text in question.options.items()
    )
    return f'{advice}<div class="options">{items}</div>'


def _answer(question: QuizQuestion, result: Result | None) -> str:
    """The key's line under a question. Cells are shown in the picture."""
    if result is None:
        return "<p><b>For the teacher to mark.</b></p>"
    if isinstance(question, PickCells):
        return "<p><b>One right answer.</b> There may be others.</p>" if question.judge else ""
    text = result.understood if isinstance(question, MultipleChoice) else result.answer
    return f"<p>Answer: <b>{escape(text)}</b></p>"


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


def _document(title: str, pages: Iterable[str]) -> bytes:
    body = "\n".join(f"<section>{page}</section>" for page in pages)
    return (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8"><title>{escape(title)}'
        f"</title><style>{_CSS}</style></head>\n<body>\n{body}\n</body></html>\n"
    ).encode(errors="replace")
