"""`ClassList`: the students of a class, from the list that the school gave."""

import os
from collections.abc import Iterable, Mapping, Sequence

from hexwidgets._common.checks import real_number, short_repr
from hexwidgets._common.files import FilePath
from hexwidgets._common.words import first_few, plural
from hexwidgets.lessons.classroom.columns import Choice, cell, find_header, letter
from hexwidgets.lessons.classroom.grade_export import Filling, GradeExport
from hexwidgets.lessons.classroom.roll import Roll, roll_of, roll_of_names
from hexwidgets.lessons.classroom.students import Student, labeled
from hexwidgets.reading.tables import ParsedTable, naming, read_tables

__all__ = ["ClassList", "Student"]

_MOST_LISTED = 4


class ClassList:
    """The students of a class, in the list's order. Make one with `ClassList.read`.

    >>> ClassList.read(b'Student,ID\\n"Quill, Ada",101\\n"Reed, Bo",102\\n')
    Read 2 students: names from 'Student', IDs from 'ID'.
    """

    def __init__(self, roll: Roll) -> None:
        if not roll.students:
            raise ValueError("there are no students in the list")
        self._roll = roll
        self.students: tuple[Student, ...] = tuple(labeled(roll.students))

    @classmethod
    def read(
        cls,
        source: "FilePath | bytes | Iterable[str] | ClassList",
        *,
        name_columns: Choice | Sequence[Choice] = (),
        id_column: Choice | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> "ClassList":
        """Read a file, or a list of names. An error says when an option is needed.

        A column is chosen by its heading, its letter or its number from 1. `name_columns` are in
        the order in which a name is said.
        """
        if isinstance(source, ClassList):
            return source
        if isinstance(source, str | os.PathLike | bytes):
            with naming(source):
                table = _class_sheet(read_tables(source, encoding=encoding, sheet=sheet))
                return cls(roll_of(table, _choices(name_columns, table), id_column))
        names = list(source) if isinstance(source, Iterable) else [source]
        if not all(isinstance(name, str) for name in names):
            raise TypeError(f"students must be a file or a list of names, not {short_repr(source)}")
        return cls(roll_of_names(names))

    @property
    def is_plain(self) -> bool:
        """Whether the list had only names, one a line."""
        return self._roll.is_plain

    @property
    def suffix(self) -> str:
        """The kind of file that `filled_in` makes: ".xlsx" for a spreadsheet, or else ".csv"."""
        return ".xlsx" if self._roll.table.sheet else ".csv"

    @property
    def report(self) -> str:
        """One line: how many students were read, from which columns, and what was decided."""
        roll, count = self._roll, len(self.students)
        where = f" from the sheet {roll.table.sheet!r}" if roll.table.sheet else ""
        sentences = [f"Read {count:,} {plural('student', count)}{where}: {_origin(roll)}"]
        if not roll.table.encoding.startswith("utf"):  # A name shows whether it is the right one.
            examples = [student.name for student in self.students if not student.name.isascii()]
            example = f", as in {examples[0]}" if examples else ""
            sentences.append(f"The encoding is {roll.table.encoding}{example}")
        if namesakes := [each.label for each in self.students if each.label != each.name]:
            sentences.append(f"Namesakes: {first_few(namesakes, _MOST_LISTED)}")
        if roll.nameless:
            sentences.append(f"Known by a login or ID, for want of a name: {roll.nameless}")
        if roll.left_out:
            sentences.append(
                f"Left out: {first_few(list(map(short_repr, roll.left_out)), _MOST_LISTED)}"
            )
        return ". ".join(sentences) + "."

    def filled_in(
        self, columns: Mapping[str, Mapping[Student, float | None]], out_of: Mapping[str, float]
    ) -> bytes:
        """The file that was read, in its own format, with a column of scores for each title.

        A column that has the title is filled in, and scaled if it says that it has other points
        than `out_of`. Otherwise one is added. With None, or no score, a cell stays as it is.
        """
        return self.export(columns, out_of, replace=True).data

    def filling_notes(self, out_of: Mapping[str, float]) -> list[str]:
        """For each title, a line that says where `filled_in` puts it, and any scaling."""
        return self.export({title: {} for title in out_of}, out_of).notes

    def __repr__(self) -> str:
        return self.report

    def export(
        self,
        scores: Mapping[str, Mapping[Student, float | None]],
        out_of: Mapping[str, float],
        *,
        columns: Mapping[str, str] | None = None,
        comments: Mapping[str, Mapping[Student, str]] | None = None,
        ours: Mapping[tuple[str, Student], Iterable[str]] | None = None,
        replace: bool = False,
        as_csv: bool = False,
    ) -> GradeExport:
        """Make a copy of the file that was read, with the scores in it. All keys are titles.

        `columns` gives the school's heading for a title. A cell that holds a different mark is
        kept, unless `replace` is true or the mark is among `ours`: the texts that earlier exports
        listed as `written`. `comments` go to systems that import feedback.
        """
        places = {student: place for place, student in enumerate(self.students)}
        filling = Filling(self._roll, self.students, ours or {}, replace)
        for title, marks in scores.items():
            if strangers := [student for student in marks if student not in places]:
                raise ValueError(f"{strangers[0]!r} is not in the class list")
            known = {
                places[student]: real_number("a score", score)
                for student, score in marks.items()
                if score is not None
            }
            filling.fill(title, (columns or {}).get(title, title), known, out_of.get(title))
        return filling.result(as_csv)


def _choices(columns: Choice | Sequence[Choice], table: ParsedTable) -> list[Choice]:
    """Commas part the columns, unless they are in a heading."""
    if isinstance(columns, str) and not any(columns in row for row in table.rows):
        return [column.strip() for column in columns.split(",")]
    return [columns] if isinstance(columns, Choice) else list(columns)


def _class_sheet(tables: Sequence[ParsedTable]) -> ParsedTable:
    headed = [table for table in tables if find_header(table.rows) is not None]
    first, *others = headed or tables
    if others:
        sheets = " or ".join(repr(table.sheet) for table in (first, *others))
        raise ValueError(
            f"the class could be on the sheet {sheets}. Say which with --sheet (sheet= in Python)"
        )
    return first


def _origin(roll: Roll) -> str:
    if roll.is_plain:
        return "one name a line"
    columns = roll.columns
    headings = [] if columns.header is None else roll.table.rows[columns.header]
    sources = {
        "names": columns.name,
        "IDs": columns.ids[:1],
        "emails": [] if columns.email is None else [columns.email],
        "logins": [] if columns.login is None else [columns.login],
    }

    def called(column: int) -> str:
        heading = cell(headings, column)
        return repr(heading) if heading else f"column {letter(column)}"

    return ", ".join(
        f"{what} from {' and '.join(map(called, places))}"
        for what, places in sources.items()
        if places
    )
