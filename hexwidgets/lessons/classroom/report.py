"""The report on a class: a page for the class, one for each lesson, and one for each student."""

import hashlib
from collections import Counter
from functools import lru_cache
from pathlib import Path

from markupsafe import Markup

from hexwidgets._common.files import FileInUse, Kind, noting_in_use, starts_like, write_atomically
from hexwidgets._common.templates import document, render
from hexwidgets._common.words import count_of
from hexwidgets.lessons.classroom import findings, insights
from hexwidgets.lessons.classroom.findings import GradedClass
from hexwidgets.lessons.classroom.grades import plain_number
from hexwidgets.lessons.classroom.sheets import ResultsSheet
from hexwidgets.lessons.classroom.students import safe_file_name
from hexwidgets.lessons.markup import to_html

CLASS_REPORT = Kind(
    "a class's report", starts_like(r'<!doctype html>\s*<html [^>]*"hexr-file"'), ".html", True
)
_FEEDBACK = Kind(
    "a feedback page", starts_like(r'<!doctype html>\s*<html [^>]*"hexr-feedback"'), private=True
)
STYLESHEET = "lessons/classroom/report.css"
CLASS_PAGE = "class"

_RECENT_SECONDS = 600
_SIGNS = {"first": "✓", "part": "◐", "words": "✎", "wrong": "✗", "untried": ""}


class Report:
    """A gradebook's pages. With `hide_names`, no name, file, answer or code is in their HTML."""

    def __init__(self, book: GradedClass, hide_names: bool) -> None:
        self.book, self.hide_names = book, hide_names
        self.labels = [student.label for student in book.students]
        self.totals: dict[str, float] = dict.fromkeys(self.labels, 0)
        self.waiting = set()  # The students whose totals are not final.
        for lesson in book.lessons.values():
            for label, grade in lesson.grades.items():
                self.totals[label] = plain_number(self.totals[label] + grade.score)
                if grade.waiting:
                    self.waiting.add(label)
        self.lesson_pages = {page_id("lesson", title): each for title, each in book.lessons.items()}
        self.student_pages = {} if hide_names else {page_id("student", s): s for s in self.labels}

    def page(self, page: str, widget: dict[str, object] | None = None) -> Markup:
        """Render one page under its tabs. Only a `widget`, which has a status, gets forms."""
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

    def feedback(self, label: str) -> Markup:
        """Render a student's feedback, latest first. The template gets nothing of anyone else's."""
        lessons = self.book.lessons.items()
        work = [(title, lesson.out_of, lesson.grades.get(label)) for title, lesson in lessons]
        work.sort(key=lambda each: -each[2].when.timestamp() if each[2] and each[2].when else 0)
        template = "lessons/classroom/feedback.html"
        return render(template, student=label, work=work, **_TEMPLATE_HELPERS)

    def save_feedback(self, folder: Path) -> list[Path]:
        """Write each student's feedback as a file."""
        folder.mkdir(0o700, parents=True, exist_ok=True)
        files: list[Path] = []
        in_use: list[Path] = []
        for label in self.labels:
            page = self.feedback(label)
            html = document(f"Feedback for {label}", [page], STYLESHEET, "hexr-feedback")
            files.append(folder / f"{safe_file_name(label)}.html")
            with noting_in_use(in_use):
                write_atomically(files[-1], html.encode(errors="replace"), _FEEDBACK)
        if in_use:
            raise FileInUse(in_use)
        return files


def busiest_page(book: GradedClass) -> str:
    """Return the page of the lesson on which most of the latest work was done."""
    work = sorted(
        (max(sheet.submission.modified for sheet in grade.counted), title)
        for title, lesson in book.lessons.items()
        for grade in lesson.grades.values()
        if grade.counted
    )
    recent = Counter(t for when, t in reversed(work) if when > work[-1][0] - _RECENT_SECONDS)
    return page_id("lesson", recent.most_common(1)[0][0]) if recent else CLASS_PAGE


@lru_cache(maxsize=4096)
def page_id(kind: str, name: str) -> str:
    """Return the id of a lesson's or a student's page. It stays the same as work comes in."""
    return f"{kind}-{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:10]}"


def sheet_id(sheet: ResultsSheet) -> str:
    """Return the id by which a form refers to an unmatched sheet."""
    return page_id("sheet", f"{sheet.digest} {sheet.file}")


@lru_cache(maxsize=4096)
def _student_link(label: str) -> Markup:
    return Markup('<a href="#{}"><bdi>{}</bdi></a>').format(page_id("student", label), label)


@lru_cache(maxsize=4096)
def hexagon(state: str, tries: int, tip: str = "") -> Markup:
    """Draw a hexagon with a sign or the number of tries, so that color is not the only clue."""
    sign, tip = _SIGNS.get(state, min(tries, 99)), tip or insights.STATES[state]
    return Markup('<i class="hexr-hex hexr-{}" title="{}">{}</i>').format(state, tip, sign)


_TEMPLATE_HELPERS = {
    "count_of": count_of,
    "findings": findings,
    "hexagon": hexagon,
    "insights": insights,
    "number": plain_number,
    "page_id": page_id,
    "sheet_id": sheet_id,
    "student_link": _student_link,
    "to_html": to_html,
}
