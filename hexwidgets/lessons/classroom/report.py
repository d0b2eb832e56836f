"""The report on a class: a page for the class, one for each lesson, and one for each student."""

import hashlib
from collections import Counter
from functools import lru_cache
from pathlib import Path

from markupsafe import Markup

from hexwidgets._common.files import Kind, starts_like, write_atomically
from hexwidgets._common.templates import document, render
from hexwidgets._common.words import count_of
from hexwidgets.lessons.classroom import findings, insights
from hexwidgets.lessons.classroom.matching import file_key
from hexwidgets.lessons.classroom.register import Register
from hexwidgets.lessons.classroom.sheets import ResultsSheet
from hexwidgets.lessons.markup import to_html

CLASS_REPORT = Kind(
    "a class's report", starts_like(r'<!doctype html>\s*<html [^>]*"hexr-file"'), ".html"
)
STYLESHEET = "lessons/classroom/report.css"
CLASS_PAGE = "class"

_RECENT_SECONDS = 600
_SIGNS = {"first": "✓", "words": "✎", "wrong": "✗", "untried": ""}


class Report:
    """A gradebook's pages. With `hide_names`, no name, file, answer or code is in their HTML."""

    def __init__(self, book: Register, hide_names: bool) -> None:
        self.book, self.hide_names, self.scores = book, hide_names, book.scores
        self.labels = [student.label for student in book.students]
        self.lesson_pages = {page_id("lesson", title): each for title, each in book.lessons.items()}
        self.student_pages = {} if hide_names else {page_id("student", s): s for s in self.labels}

    def page(self, page: str, widget: dict[str, object] | None = None) -> Markup:
        """One page with the tabs above it. Only a `widget`, with `live` and `error`, has forms."""
        template = "lessons/classroom/report.html"
        return render(template, page=page, widget=widget, **vars(self), **_TEMPLATE_HELPERS)

    def save(self, file: Path, reloading: bool = False) -> None:
        """Write one file with every page. Unless it is `reloading`, it has no script."""
        first = busiest_page(self.book) if self.hide_names or reloading else CLASS_PAGE
        # The last page is the one that the style sheet shows when none is chosen.
        ids = [CLASS_PAGE, *self.lesson_pages, *self.student_pages]
        ids.sort(key=lambda page: page == first)
        pages = [Markup('<main id="{}">{}</main>').format(page, self.page(page)) for page in ids]
        html = document("Gradebook", pages, STYLESHEET, "hexr-file", reload=3 if reloading else 0)
        write_atomically(file, html.encode(errors="replace"), CLASS_REPORT)


def busiest_page(book: Register) -> str:
    """The page of the lesson on which most of the latest work was done."""
    work = sorted(
        (max(sheet.modified for sheet in grade.counted), title)
        for title, lesson in book.lessons.items()
        for grade in lesson.grades.values()
    )
    recent = Counter(t for when, t in reversed(work) if when > work[-1][0] - _RECENT_SECONDS)
    return page_id("lesson", recent.most_common(1)[0][0]) if recent else CLASS_PAGE


def page_id(kind: str, name: str) -> str:
    """The id of a lesson's or a student's page. It stays the same as work comes in."""
    return f"{kind}-{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:10]}"


def sheet_id(sheet: ResultsSheet) -> str:
    """The id by which a form refers to an unmatched sheet."""
    return page_id("sheet", f"{file_key(sheet)} {sheet.workbook}")


@lru_cache(maxsize=4096)
def _student_link(label: str) -> Markup:
    return Markup('<a href="#{}"><bdi>{}</bdi></a>').format(page_id("student", label), label)


@lru_cache(maxsize=4096)
def _hexagon(state: str, tries: int, tip: str = "") -> Markup:
    """A colored hexagon with a sign or the number of tries, so that color is not the only clue."""
    sign, tip = _SIGNS.get(state, min(tries, 99)), tip or insights.STATES[state]
    return Markup('<i class="hexr-hex hexr-{}" title="{}">{}</i>').format(state, tip, sign)


_TEMPLATE_HELPERS = {
    "count_of": count_of,
    "findings": findings,
    "hexagon": _hexagon,
    "insights": insights,
    "page_id": page_id,
    "sheet_id": sheet_id,
    "student_link": _student_link,
    "to_html": to_html,
}
