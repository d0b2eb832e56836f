"""The report on a class: a page for the class, one for each lesson, and one for each student."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path

from hexwidgets._common.files import Kind, starts_like
from hexwidgets.lessons.classroom.findings import day_and_time, findings, lateness, which_counted
from hexwidgets.lessons.classroom.grades import Grade, Lesson
from hexwidgets.lessons.classroom.insights import caption
from hexwidgets.lessons.classroom.lesson_page import lesson_page
from hexwidgets.lessons.classroom.marking import Mark
from hexwidgets.lessons.classroom.matching import file_key
from hexwidgets.lessons.classroom.register import Register
from hexwidgets.lessons.classroom.report_parts import (
    figures,
    hexagon,
    link,
    page_id,
    percent,
    section,
    student_link,
)
from hexwidgets.lessons.classroom.sheets import ResultsSheet
from hexwidgets.lessons.markup import to_html

CLASS_REPORT = Kind(
    "a class's report", starts_like(r'<!doctype html>\s*<html [^>]*"hexr-file"'), ".html"
)

CSS = (Path(__file__).parent / "report.css").read_text("utf-8")
CLASS_PAGE = "class"

_SHOWN_AT_ONCE = 4
_LATELY = 600  # Seconds.
_RELOAD = "<script>setTimeout(() => location.reload(), 3000)</script>"


class Report:
    """With `hide_names`, no name, file, answer or code is in the HTML at all.

    Only a report with `buttons` has a kernel behind it, to which a decision can go.
    """

    def __init__(self, book: Register, hide_names: bool, buttons: bool = False) -> None:
        self._book, self._hide_names, self._buttons = book, hide_names, buttons
        self._labels = [student.label for student in book.students]
        self.pages: dict[str, Callable[[], str]] = {CLASS_PAGE: self._class_page}
        for title, lesson in book.lessons.items():
            page = partial(lesson_page, lesson, self._labels, hide_names)
            self.pages[page_id("lesson", title)] = page
        if not hide_names:
            for label in self._labels:
                self.pages[page_id("student", label)] = partial(self._student_page, label)

    def page(self, page: str, tools: str = "") -> str:
        """One page with the tabs above it. Dollar signs in it are not for Jupyter to typeset."""
        if page not in self.pages:
            page = CLASS_PAGE
        tabs = {CLASS_PAGE: "Class"} | {page_id("lesson", t): t for t in self._book.lessons}
        links = "".join(
            link(tab, escape(title), 'aria-current="page"' if tab == page else "")
            for tab, title in tabs.items()
        )
        kinds = f"hexr mathjax_ignore tex2jax_ignore{' hexr-projected' if self._hide_names else ''}"
        # Or JupyterLab would list these among the notebook's own headings.
        body = re.sub(r"<(h[2-4])>", r'<\1 class="jp-toc-ignore">', self.pages[page]())
        return f'<div class="{kinds}"><nav>{links}{tools}</nav>{body}</div>'

    def document(self, first: str = CLASS_PAGE, reloading: bool = False) -> str:
        """One file with every page, which needs no script and no network."""
        # The last page is the one that the style sheet shows when none is chosen.
        order = sorted(self.pages, key=lambda page: page == first)
        pages = "\n".join(f'<main id="{page}">{self.page(page)}</main>' for page in order)
        return (
            '<!doctype html>\n<html lang="en" class="hexr-file"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"<title>Gradebook</title><style>{CSS}</style><body>\n{pages}\n"
            f"{_RELOAD if reloading else ''}</body></html>\n"
        )

    def _class_page(self) -> str:
        book = self._book
        expected = len(self._labels) * len(book.lessons)
        handed_in = sum(len(lesson.grades) for lesson in book.lessons.values())
        numbers = [(str(len(self._labels)), "on the list" if book.class_list else "signed")]
        numbers.append((f"{handed_in:,} of {expected:,}", "handed in"))
        odd = {
            "not matched": len(book.unmatched),
            "late": len(book.late),
            "flagged": len(book.flagged),
        }
        numbers += [(f"{number:,}", meaning) for meaning, number in odd.items() if number]
        top = f'<div class="hexr-top"><h2>The class</h2>{figures(numbers)}</div>'
        waiting = '<p class="hexr-empty">Nothing has been handed in yet.</p>'
        table = section("Scores", self._score_table()) if book.lessons else waiting
        if self._hide_names:
            return top + table
        doubts = _folded([self._doubt(sheet) for sheet in book.unmatched])
        how = "" if self._buttons else ". Settle them with --ask, or in a notebook"
        notes = "".join(
            section(heading, _folded([self._finding(*item) for item in items]))
            for heading, items in findings(book).items()
        )
        return (
            top
            + section("Whose are these?", doubts, f"they do not count yet{how}", "hexr-alert")
            + f'<div class="hexr-overview">{table}<div class="hexr-notes">{notes}</div></div>'
        )

    def _score_table(self) -> str:
        lessons = self._book.lessons.values()
        most = sum(lesson.out_of for lesson in lessons)
        head = "".join(
            f"<th>{link(page_id('lesson', each.title), escape(each.title))}"
            f"<small>of {each.out_of}</small></th>"
            for each in lessons
        )
        means = "".join(
            f"<td>{sum(g.score for g in each.grades.values()) / len(each.grades):.1f}</td>"
            if each.grades
            else "<td></td>"
            for each in lessons
        )
        counts = "".join(f"<td>{len(each.grades)}</td>" for each in lessons)
        rows = [
            f"<tr><td></td>{head}<th>Total<small>of {most}</small></th></tr>",
            f'<tr class="hexr-soft"><th scope="row">Handed in</th>{counts}<td></td></tr>',
            f'<tr class="hexr-soft"><th scope="row">Mean</th>{means}<td></td></tr>',
        ]
        named = {} if self._hide_names else self._book.scores
        for label, scores in named.items():
            cells = "".join(_score_cell(each.grades.get(label), each.out_of) for each in lessons)
            total = f"<td><b>{sum(scores.values())}</b></td>"
            rows.append(f'<tr><th scope="row">{student_link(label)}</th>{cells}{total}</tr>')
        return f'<div class="hexr-scores"><table>{"".join(rows)}</table></div>'

    def _finding(self, about: str, text: str) -> str:
        pages = (page_id(kind, about) for kind in ("student", "lesson"))
        page = next((each for each in pages if each in self.pages), None)
        name = f"<bdi>{escape(about)}</bdi>"
        return f"<dt>{link(page, name) if page else name}</dt><dd>{escape(text)}</dd>"

    def _doubt(self, sheet: ResultsSheet) -> str:
        offers = self._book.offers(sheet)
        signed = f"“<bdi>{escape(sheet.student[:200])}</bdi>”" if sheet.student else "No name"
        where = f"<small>{escape(sheet.workbook)}, in {escape(sheet.file)}</small>"
        if not self._buttons:
            asked = f"Is it {' or '.join(map(student_link, offers))}? " if offers else ""
            return f"<dt>{signed}</dt><dd>{asked}{where}</dd>"
        about = f'data-sheet="{sheet_id(sheet)}"'
        buttons = "".join(
            f'<button {about} value="{escape(label)}">It is {escape(label)}</button>'
            for label in offers
        )
        lesson = self._book.lessons.get(sheet.workbook)
        absent = [label for label in self._labels if not lesson or label not in lesson.grades]
        groups = {"Missing this lesson": absent, "Everyone": self._labels}
        options = "".join(
            f'<optgroup label="{heading}">'
            + "".join(f'<option value="{escape(each)}">{escape(each)}</option>' for each in labels)
            + "</optgroup>"
            for heading, labels in groups.items()
        )
        return (
            f'<dt>{signed}</dt><dd class="hexr-choices">{buttons}<select {about} '
            f'aria-label="Whose it is"><option hidden>Choose…</option>{options}</select>'
            f'<button {about} value="">Not in this class</button>{where}</dd>'
        )

    def _student_page(self, label: str) -> str:
        lessons = self._book.lessons.values()
        score = sum(each.grades[label].score for each in lessons if label in each.grades)
        most = sum(each.out_of for each in lessons)
        numbers = figures([(f"{score} of {most}", "in all"), (percent(score, most), "right")])
        top = f'<div class="hexr-top"><h2><bdi>{escape(label)}</bdi></h2>{numbers}</div>'
        return top + "".join(_work(each, each.grades.get(label)) for each in lessons)


def busiest_page(book: Register) -> str:
    """That of the lesson on which most of the latest work was done."""
    work = sorted(
        (max(sheet.modified for sheet in grade.counted), title)
        for title, lesson in book.lessons.items()
        for grade in lesson.grades.values()
    )
    latest = Counter(title for when, title in reversed(work) if when > work[-1][0] - _LATELY)
    return page_id("lesson", latest.most_common(1)[0][0]) if latest else CLASS_PAGE


def sheet_id(sheet: ResultsSheet) -> str:
    return page_id("sheet", f"{file_key(sheet)} {sheet.workbook}")


def _folded(items: list[str]) -> str:
    """A list, with all but its first few items behind a click."""
    if not items:
        return ""
    first, rest = items[:_SHOWN_AT_ONCE], items[_SHOWN_AT_ONCE:]
    shown = f'<dl class="hexr-list">{"".join(first)}</dl>'
    more = f'<summary>{len(rest):,} more</summary><dl class="hexr-list">{"".join(rest)}</dl>'
    return f"{shown}<details>{more}</details>" if rest else shown


def _score_cell(grade: Grade | None, out_of: int) -> str:
    if grade is None:
        return '<td class="hexr-absent">missing</td>'
    share = grade.score / out_of if out_of else 1
    shades = {"wrong": 0.4, "middling": 0.7, "later": 1}
    shade = next((name for name, below in shades.items() if share < below), "first")
    notes = (" <em>late</em>" if grade.late else "") + (" <em>⚑</em>" if grade.flags else "")
    return f'<td class="hexr-{shade}">{grade.score}{notes}</td>'


def _work(lesson: Lesson, grade: Grade | None) -> str:
    if grade is None:
        return section(lesson.title, '<p class="hexr-soft">Not handed in.</p>')
    notes = [*grade.flags]
    if grade.late:
        notes.append(lateness(grade))
    if grade.others:
        notes.append(which_counted(grade))
    alerts = "".join(f'<p class="hexr-flag">{escape(note)}</p>' for note in notes)
    answers = "".join(_answer(name, mark) for name, mark in grade.marks.items())
    facts = [f"{grade.score} of {lesson.out_of}", day_and_time(grade.when)]
    facts += [sheet.file for sheet in grade.counted if not sheet.live]
    aside = escape(" · ".join(filter(None, facts)))
    return section(lesson.title, f'{alerts}<div class="hexr-answers">{answers}</div>', aside)


def _answer(name: str, mark: Mark) -> str:
    remarks = ""
    if mark.attempts > 1:
        remarks += f" · {mark.attempts} tries"
    if mark.wanted:
        remarks += f" · a right answer is {escape(mark.wanted)}"
    if mark.right and not mark.checked and not mark.is_function:
        remarks += " · not marked again"
    given = (
        f'<p dir="auto">{escape(mark.answer)} <small>{remarks}</small></p>' if mark.tried else ""
    )
    mistakes = "".join(f"<blockquote>{to_html(text)}</blockquote>" for text in mark.mistakes)
    code = f"<pre>{escape(mark.code)}</pre>" if mark.code else ""
    return (
        f"{hexagon(mark)}<div><b>{escape(caption(name, mark))}</b>"
        f"<small>{to_html(mark.question)}</small></div><div>{given}{code}{mistakes}</div>"
    )
