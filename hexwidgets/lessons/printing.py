"""Worksheets, answer keys and hex paper, as HTML files that need nothing else."""

import math
import os
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from hexwidgets._checks import one_of, real_number, shown, whole_number
from hexwidgets._files import WORKSHEET, as_path, check_writable, write_atomically, write_together
from hexwidgets.drawing import Picture, Rect
from hexwidgets.drawing.colors import RULE
from hexwidgets.grid import Hex, Layout, hexagon
from hexwidgets.lessons import style
from hexwidgets.lessons.exercises.questions import PickCells, ShortAnswer
from hexwidgets.lessons.exercises.workbook import Contents, Workbook

FilePath = str | os.PathLike[str]

MOST_VARIANTS = 500
PAPER_LABELS = ("none", "axial", "cube", "offset")

# In millimetres: what is left of A4's width and Letter's height inside the margins.
_WIDTH, _HEIGHT = 184, 250
_QUESTIONS_A_PAGE = 6
_CSS = f"""
@page {{ margin: 12mm; }}
* {{ box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact; }}
body {{ margin: 0; color: #1d2433; font: 10pt/1.3 system-ui, "Segoe UI", Helvetica, sans-serif; }}
section {{ width: {_WIDTH}mm; margin: 0 auto; }}
section + section {{ break-before: page; }}
section > svg {{ display: block; width: {_WIDTH}mm; height: {_HEIGHT}mm; }}
header {{ display: flex; align-items: end; gap: 6mm; height: 15mm; padding-bottom: 2mm;
  border-bottom: 0.6mm solid; }}
h1 {{ margin: 0; font-size: 15pt; line-height: 1.1; }}
small {{ display: block; color: #555f78; font-size: 8pt; font-weight: 400; }}
.name {{ margin-left: auto; flex: 0 0 75mm; overflow-wrap: anywhere; }}
.blank {{ border-bottom: 0.2mm solid #555f78; }}
main {{ display: grid; grid-template-columns: 1fr 1fr; column-gap: 8mm; }}
article {{ display: flex; flex-direction: column; gap: 1.5mm; min-width: 0; min-height: 77mm;
  padding: 3mm 0; border-bottom: 0.2mm solid #c3c9d9; break-inside: avoid; }}
p {{ margin: 0; overflow-wrap: anywhere; }}
figure {{ position: relative; flex: 1; min-height: 36mm; margin: 0; }}
figure svg {{ position: absolute; width: 100%; height: 100%; }}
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
    students: Iterable[str] | None = None,
    seed: int = 0,
    title: str | None = None,
) -> tuple[Path, Path]:
    """Write a worksheet and, with "-key" added to its name, the answers. Returns both paths.

    `contents` is as for `Workbook`; functions to write are left out. There is a sheet for each
    of the `students`, with the numbers of their own workbook, or else for each of `variants`
    seeds from `seed` up.
    """
    file = _html_file(path)
    key = _html_file(file.with_stem(f"{file.stem}-key"))
    if not isinstance(contents, str) and isinstance(contents, Iterable):
        contents = list(contents)
    workbooks = [
        Workbook(contents, student, number, title=title)
        for student, number in _copies(variants, students, whole_number("seed", seed, 0))
    ]
    texts = [
        _document(workbooks[0].title, (p for work in workbooks for p in _pages(work, answers)))
        for answers in (False, True)
    ]
    write_together(dict(zip((file, key), texts, strict=True)), WORKSHEET)
    return file, key


def hex_paper(
    path: FilePath, *, size: float = 8, orientation: str = "flat", labels: str = "none"
) -> Path:
    """Write a page of cells whose sides are `size` millimetres long.

    `labels` is "none", or "axial", "cube" or "offset" for coordinates from the middle cell.
    """
    file, labels = _html_file(path), one_of("labels", labels, PAPER_LABELS)
    size = real_number("size", size, 3, 60)
    layout, page = (
        Layout(orientation, size),
        Rect(-_WIDTH / 2, -_HEIGHT / 2, _WIDTH / 2, _HEIGHT / 2),
    )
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


def _copies(
    variants: int | None, students: Iterable[str] | None, seed: int
) -> list[tuple[str, int]]:
    if students is None:
        count = whole_number("variants", 1 if variants is None else variants, 1, MOST_VARIANTS)
        return [("", seed + number) for number in range(count)]
    if variants is not None:
        raise ValueError("give variants or students, not both")
    if isinstance(students, str) or not isinstance(students, Iterable):
        raise TypeError(f"students must be a list of names, not {shown(students)}")
    names = [name for name in students if not isinstance(name, str) or name.strip()]
    whole_number("the number of students", len(names), 1, MOST_VARIANTS)
    return [(name, seed) for name in names]


def _pages(work: Workbook, answers: bool) -> Iterable[str]:
    questions = [q for q in work.questions.values() if isinstance(q, PickCells | ShortAnswer)]
    if not questions:
        raise ValueError("a worksheet needs a question that is not a function to write")
    name = f'<p class="name{" blank" * (not work.student)}">Name: {escape(work.student)}</p>'
    heading = escape(work.title) + ": answers" * answers
    header = (
        f"<header><h1>{heading}<small>Seed {work.seed}</small></h1>"
        f"{'' if answers and not work.student else name}</header>"
    )
    articles = [_article(n, question, answers) for n, question in enumerate(questions, 1)]
    for first in range(0, len(articles), _QUESTIONS_A_PAGE):
        yield f"{header}<main>{''.join(articles[first : first + _QUESTIONS_A_PAGE])}</main>"


def _article(number: int, question: PickCells | ShortAnswer, answers: bool) -> str:
    picture, foot = question.picture, ""
    if answers:
        result = question.check(question.answer)
        picture = result.picture
        if isinstance(question, ShortAnswer):
            foot = f"<p>Answer: <b>{escape(result.answer)}</b></p>"
        foot += f'<p class="working">{escape(question.working)}</p>'
    elif isinstance(question, ShortAnswer):
        foot = '<p class="blank">Answer:</p>'
    prompt = escape(style.unbroken(question.prompt))
    figure = f"<figure>{picture.to_svg() if picture else ''}</figure>"
    return f"<article><p><b>{number}.</b> {prompt}</p>{figure}{foot}</article>"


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
