"""`Gradebook`: a class's marks, as numbers, tables and reports."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hexwidgets._common.checks import flag, one_of
from hexwidgets._common.files import FilePath, Kind, as_path, write_atomically
from hexwidgets.lessons.classroom.deadlines import title_of
from hexwidgets.lessons.classroom.findings import summary
from hexwidgets.lessons.classroom.register import Register
from hexwidgets.lessons.classroom.report import CLASS_REPORT, Report, page_id
from hexwidgets.lessons.classroom.table_files import table_bytes
from hexwidgets.reading.tables import read_table

if TYPE_CHECKING:  # It imports ipywidgets, which the command does without.
    from hexwidgets.lessons.classroom.report_widget import ReportWidget

_LAST_HEADINGS = ["Total", "Out of", "Notes"]


class Gradebook(Register):
    """A class's marks, from the results sheets in a folder or a zip, which it marks again.

    `students` is the school's file, a `ClassList` or some names. `due` is a date, or a date for
    each lesson. `lessons` limits it to those topics or titles. `exercises` are the teacher's own,
    to be marked again too. `matches` is the file in which decisions are kept. Other options are
    those of `ClassList.read`. Displaying it in a notebook shows the report. See docs/gradebook.md.
    """

    def table(self) -> list[list[object]]:
        """The scores as rows: headings, then each student. A missing sheet's score is None."""
        has_ids = any(student.id for student in self.students)
        first_headings = ["Student", "ID"] if has_ids else ["Student"]
        rows: list[list[object]] = [[*first_headings, *self.lessons, *_LAST_HEADINGS]]
        scores = self.scores
        out_of = sum(lesson.out_of for lesson in self.lessons.values())
        for student in self.students:
            theirs = scores[student.label]
            who = [student.label, student.id] if has_ids else [student.label]
            totals = sum(theirs.values()), out_of, self._notes(student.label)
            rows.append([*who, *map(theirs.get, self.lessons), *totals])
        return rows

    def save(self, path: FilePath, *, hide_names: bool = False) -> None:
        """Write the table as .csv or .xlsx, or the report as .html."""
        file, kind = as_path(path), kind_for(path)
        if kind is CLASS_REPORT:
            Report(self, flag("hide_names", hide_names)).save(file)
        elif hide_names:
            raise ValueError("only a report (.html) can have its names hidden")
        else:
            self._check_not_the_list(file)
            write_atomically(file, table_bytes(self.table(), file.suffix.lower()), kind)

    def fill_in(self, path: FilePath, columns: Mapping[str, str] | None = None) -> list[str]:
        """Write a copy of the school's export with the scores in it, and say where each went.

        `columns` gives the school's name for a lesson, where that is not the lesson's title.
        """
        if self.class_list is None:
            raise ValueError("there is no class list to fill in; give the school's as students")
        file, suffix = as_path(path), self.class_list.suffix
        if (file.suffix.lower() == ".xlsx") != (suffix == ".xlsx"):
            raise ValueError(f"the class list is {suffix}, so {file.name!r} must be too")
        self._check_not_the_list(file)
        renamed = {self._title(lesson): heading for lesson, heading in (columns or {}).items()}
        lessons = {renamed.get(title, title): each for title, each in self.lessons.items()}
        if len(lessons) < len(self.lessons):
            raise ValueError("two lessons cannot go in one column")
        lessons = {heading: each for heading, each in lessons.items() if each.grades}
        scores = {
            heading: {
                s: each.grades[s.label].score for s in self.students if s.label in each.grades
            }
            for heading, each in lessons.items()
        }
        out_of = {heading: each.out_of for heading, each in lessons.items()}
        data = self.class_list.filled_in(scores, out_of)
        blank = self.class_list.filled_in({}, {})
        copy = Kind("a filled-in copy of the class list", lambda old: _is_copy(old, data, blank))
        write_atomically(file, data, copy)
        return self.class_list.filling_notes(out_of)

    def report(self, lesson: str | None = None, *, hide_names: bool = False) -> "ReportWidget":
        """The report as a widget, open at the class's page or at a lesson's."""
        return self._widget(lesson, hide_names, live=False)

    def live(self, lesson: str | None = None, *, hide_names: bool = True) -> "ReportWidget":
        """A report for the projector, which keeps up with the folder."""
        return self._widget(lesson, hide_names, live=True)

    def __repr__(self) -> str:
        return summary(self)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.report()._repr_mimebundle_(**options)

    def _widget(self, lesson: str | None, hide_names: bool, live: bool) -> "ReportWidget":
        from hexwidgets.lessons.classroom.report_widget import ReportWidget

        self.refresh()
        page = None
        if lesson is not None:
            # A live report may be opened before the lesson's first sheet has come.
            awaited = live and title_of(lesson).casefold() not in map(str.casefold, self.lessons)
            page = page_id("lesson", title_of(lesson) if awaited else self._title(lesson))
        return ReportWidget(self, page, flag("hide_names", hide_names), live)

    def _title(self, lesson: str) -> str:
        return one_of("the lesson", title_of(lesson), self.lessons)

    def _check_not_the_list(self, file: Path) -> None:
        if self._list_file and file.exists() and file.samefile(self._list_file):
            raise ValueError(f"{str(file)!r} is the class list itself; choose another name")

    def _notes(self, label: str) -> str:
        grades = {t: each.grades[label] for t, each in self.lessons.items() if label in each.grades}
        notes = {
            "Late": [title for title, grade in grades.items() if grade.late],
            "Flagged": [title for title, grade in grades.items() if grade.flags],
        }
        return " ".join(f"{what}: {', '.join(titles)}." for what, titles in notes.items() if titles)


def kind_for(path: FilePath) -> Kind:
    """The kind of file that `Gradebook.save` writes under this name."""
    file = as_path(path)
    if file.suffix.lower() not in (".csv", ".xlsx", ".html"):
        raise ValueError(f"a gradebook is saved as .csv, .xlsx or .html, not as {file.name!r}")
    return CLASS_REPORT if file.suffix.lower() == ".html" else _SCORE_TABLE


def _rows(data: bytes) -> list[list[str]]:
    try:
        return read_table(data) or [[]]
    except ValueError:
        return [[]]


def _is_copy(old: bytes, new: bytes, blank: bytes) -> bool:
    """Whether `old` is an earlier copy: it starts like `new`, but is not the list as it came."""
    before, after = _rows(old), _rows(new)
    alike = before[0][:2] == after[0][:2] and any(before[-1][:1] == row[:1] for row in after)
    return alike and (before == after or before != _rows(blank))


# With a column of the teacher's own after these, it is no longer ours to replace.
_SCORE_TABLE = Kind("a table of scores", lambda data: _rows(data)[0][-3:] == _LAST_HEADINGS)
