"""`ClassList` reads the students from the school's list, and writes their scores back."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence

from hexwidgets._common.checks import real_number, short_repr
from hexwidgets._common.files import FilePath
from hexwidgets._common.words import first_few, plural
from hexwidgets.lessons.classroom.columns import Choice, cell, find_header, letter
from hexwidgets.lessons.classroom.grade_export import ExportBuilder, GradeExport, MarkKey
from hexwidgets.lessons.classroom.parsed_list import ParsedList, parse_list, parse_names
from hexwidgets.lessons.classroom.students import Student
from hexwidgets.reading.tables import ParsedTable, naming, read_tables

__all__ = ["ClassList", "Student"]

Scores = Mapping[str, Mapping[Student, float | None]]  # By title. None leaves a cell as it is.

_MOST_LISTED = 4


class ClassList:
    """The students of a class, in the list's order. Make one with `ClassList.read`.

    >>> ClassList.read(b'Student,ID\\n"Quill, Ada",101\\n"Reed, Bo",102\\n')
    Read 2 students: names from 'Student', IDs from 'ID'.
    """

    def __init__(self, parsed: ParsedList) -> None:
        if not parsed.rows:
            who = "only dropped students" if parsed.dropped else "no students"
            raise ValueError(f"there are {who} in the list")
        self._parsed = parsed
        self.students: tuple[Student, ...] = tuple(parsed.rows)
        self.dropped: tuple[Student, ...] = tuple(parsed.dropped)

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
                return cls(parse_list(table, _choices(name_columns, table), id_column))
        names = list(source) if isinstance(source, Iterable) else [source]
        if not all(isinstance(name, str) for name in names):
            raise TypeError(f"students must be a file or a list of names, not {short_repr(source)}")
        return cls(parse_names(names))

    @property
    def suffix(self) -> str:
        """The kind of file that `export` makes: ".xlsx" for a spreadsheet, or else ".csv"."""
        return ".xlsx" if self._parsed.table.sheet else ".csv"

    @property
    def report(self) -> str:
        """One line that says how many students were read, from where, and who was left out."""
        table, students = self._parsed.table, self.students
        where = f" from the sheet {table.sheet!r}" if table.sheet else ""
        count = f"{len(students):,} {plural('student', len(students))}"
        sentences = [f"Read {count}{where}: {_origin(self._parsed)}"]
        if not table.encoding.startswith("utf"):  # A name shows whether it is the right one.
            examples = (f", as in {each.name}" for each in students if not each.name.isascii())
            sentences.append(f"The encoding is {table.encoding}{next(examples, '')}")
        lists = {
            "Namesakes": [each.label for each in students if each.label != each.name],
            "With no name": [s.name for s in students if s.name in (s.login, s.id, s.email)],
            "Left out": list(map(short_repr, self._parsed.left_out)),
            "Left out as dropped": [each.label for each in self.dropped],
        }
        sentences += [
            f"{what}: {first_few(its, _MOST_LISTED)}" for what, its in lists.items() if its
        ]
        return ". ".join(sentences) + "."

    def export(
        self,
        scores: Scores,
        out_of: Mapping[str, float],
        *,
        columns: Mapping[str, str] | None = None,
        comments: Mapping[str, Mapping[Student, str]] | None = None,
        ours: Mapping[MarkKey, Collection[str]] | None = None,
        replace: bool = False,
        as_csv: bool = False,
    ) -> GradeExport:
        """Make a copy of the file that was read, with the scores of each title in it.

        `columns` gives the school's heading for a title. A cell that holds a different mark is
        kept, unless `replace` is true or the mark is among `ours`: the texts that earlier exports
        listed as `written`. `comments` go to the systems that import feedback.
        """
        builder, columns = ExportBuilder(self._parsed, ours or {}, replace), columns or {}
        for title in builder.choose_titles(scores, columns):
            remarks = (comments or {}).get(title, {})
            if strangers := [s for s in (*scores[title], *remarks) if s not in self._parsed.rows]:
                raise ValueError(f"{strangers[0]!r} is not in the class list")
            given = scores[title].items()
            marks = {s: real_number("a score", score) for s, score in given if score is not None}
            builder.add(title, columns.get(title, title), marks, out_of.get(title), remarks)
        return builder.finish(as_csv)

    def filled_in(self, columns: Scores, out_of: Mapping[str, float]) -> bytes:
        """Return the file that `export` makes with `replace=True`."""
        return self.export(columns, out_of, replace=True).data

    def filling_notes(self, out_of: Mapping[str, float]) -> list[str]:
        """Return a line for each title that says where its scores go, and how they are scaled."""
        return self.export({title: {} for title in out_of}, out_of).notes[: len(out_of)]

    def __repr__(self) -> str:
        return self.report


def _choices(columns: Choice | Sequence[Choice], table: ParsedTable) -> list[Choice]:
    """Split a choice of columns at its commas, unless they are part of a heading."""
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


def _origin(parsed: ParsedList) -> str:
    columns, headings = parsed.columns, parsed.headings
    if not (columns.name or headings):
        first = short_repr(next(iter(parsed.rows)).name)
        return f"one name a line. The first is {first}; if that is a title, put '# ' before it"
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
