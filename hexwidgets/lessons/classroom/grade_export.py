"""The school's own export with scores in it, still in the form that the school can import."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from hexwidgets.lessons.classroom.columns import cell
from hexwidgets.lessons.classroom.roll import Roll
from hexwidgets.lessons.classroom.students import Student
from hexwidgets.lessons.classroom.table_files import new_workbook, put, workbook_bytes
from hexwidgets.reading import name_key
from hexwidgets.reading.csv_writer import as_text
from hexwidgets.reading.spreadsheets import is_xlsx, open_xlsx

# What each system adds to the title of an assignment.
_DECORATED = [
    re.compile(r"(?P<title>.*) \(\d+\)"),  # Canvas
    re.compile(r"(?P<title>.*) \[\D*(?P<points>\d[\d.,]*)?.*\]( ?\|\d+)?"),  # Blackboard
    re.compile(r"[^:]+: (?P<title>.*) \((?!percentage|letter)\D+\)"),  # Moodle's activities
    re.compile(r"(?P<title>.*) \(real\)"),  # and the items that a teacher adds there
]
_MAX_POINTS = " - Max Points"  # Gradescope's second column for each assignment.
_NBGRADER = {"assignment", "student_id", "raw_score", "score", "max_score"}
_EXCUSED = "EX"
# Moodle's "-" and a telephone's "+" must go back as they came, and so may Canvas's ="text".
_CANVAS_TEXT = re.compile(r'="[^"]*"')
_CALLS_SOMETHING = re.compile(rf"(?!{_CANVAS_TEXT.pattern}$)\s*(=|[-+@].*([A-Za-z]\(|\|))", re.S)


@dataclass(frozen=True)
class _Column:
    place: int
    scale: float = 1


@dataclass(frozen=True)
class GradeExport:
    """A copy of the school's file with scores in it. The mappings are by (title, student)."""

    data: bytes
    suffix: str
    notes: list[str]
    written: dict[tuple[str, Student], str]
    kept: dict[tuple[str, Student], str]


class Filling:
    """Changes to the cells of a table. `notes` says where each title's scores went."""

    def __init__(
        self,
        roll: Roll,
        students: Sequence[Student],
        ours: Mapping[tuple[str, Student], Iterable[str]],
        replace: bool,
    ) -> None:
        self._roll, self._table = roll, roll.table
        self._students, self._ours, self._replace = students, ours, replace
        self._changes: dict[tuple[int, int], str | float] = {}
        self._header = roll.columns.header
        self._headings = [] if self._header is None else self._table.rows[self._header]
        self._height = len(self._table.rows)
        self._width = 1 + max(at for row in self._table.rows for at, text in enumerate(row) if text)
        self.notes: list[str] = []
        self._written: dict[tuple[str, Student], str] = {}
        self._kept: dict[tuple[str, Student], str] = {}

    def fill(
        self, title: str, heading: str, scores: Mapping[int, float], out_of: float | None
    ) -> None:
        """Put in the scores of the students with these places in the roll."""
        if set(self._headings) >= _NBGRADER:
            self._fill_rows(heading, scores, out_of)
            return
        column = self._existing(heading, out_of) or self._added(heading, out_of)
        for student, score in scores.items():
            key, score = (title, self._students[student]), round(score * column.scale, 2)
            ours = [score, *(float(text.replace(",", ".")) for text in self._ours.get(key, ()))]
            for row in self._roll.rows[student]:
                old = cell(self._table.rows[row], column.place)
                is_ours = old in ("", "-") or (
                    re.fullmatch(r"\d+([.,]\d+)?", old) and float(old.replace(",", ".")) in ours
                )
                if old.upper() != _EXCUSED and (is_ours or self._replace):
                    self._changes[row, column.place] = score
                    self._written[key] = f"{score:.10g}"
                else:
                    self._kept[key] = old
                    self.notes.append(f"{title}: kept {old} for {key[1].label}, not {score:g}")

    def result(self, as_csv: bool) -> GradeExport:
        xlsx = bool(self._table.sheet) and not as_csv
        data, suffix = (self._as_xlsx(), ".xlsx") if xlsx else (self._as_text(), ".csv")
        return GradeExport(data, suffix, self.notes, self._written, self._kept)

    def _existing(self, title: str, out_of: float | None) -> _Column | None:
        key = name_key(title)
        keys = [name_key(cell(self._headings, place)) for place in range(len(self._headings))]
        exact = {place: "" for place, heading in enumerate(keys) if heading == key}
        decorated = {
            place: match.groupdict().get("points") or ""
            for place, heading in enumerate(keys)
            for pattern in _DECORATED
            if (match := pattern.fullmatch(heading)) and match["title"] == key
        }
        found = exact or decorated
        if not found:
            return None
        if len(found) > 1:
            listed = " and ".join(repr(self._headings[place]) for place in found)
            raise ValueError(f"{title!r} fits the columns {listed}. Delete or rename one of them")
        [(place, points)] = found.items()
        if place in (*self._roll.columns.name, *self._roll.columns.ids):
            raise ValueError(f"scores called {title!r} would replace the students' names or IDs")
        if self._roll.points_row is not None:
            points = cell(self._table.rows[self._roll.points_row], place)
            if not points and out_of is not None:
                self._changes[self._roll.points_row, place] = out_of
        elif (beside := name_key(title + _MAX_POINTS)) in keys:
            points = cell(self._table.rows[self._roll.rows[0][0]], keys.index(beside))
        return _Column(place, self._scale(title, self._headings[place], points, out_of))

    def _scale(self, title: str, heading: str, points: str, out_of: float | None) -> float:
        """Six out of seven must not become six out of the ten that the school's column has."""
        worth = float(points.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", points) else 0
        if not worth or not out_of or worth == out_of:
            self.notes.append(f"{title}: filled in {heading!r}")
            return 1
        self.notes.append(f"{title}: filled in {heading!r}, scaled from {out_of:g} to {worth:g}")
        return worth / out_of

    def _added(self, title: str, out_of: float | None) -> _Column:
        place = self._new_column(title)
        self.notes.append(f"{title}: added as a new column")
        if out_of is not None and self._roll.points_row is not None:
            self._changes[self._roll.points_row, place] = out_of
        elif out_of is not None and any(text.endswith(_MAX_POINTS) for text in self._headings):
            beside = self._new_column(title + _MAX_POINTS)
            self._changes |= {(row, beside): out_of for rows in self._roll.rows for row in rows}
        return _Column(place)

    def _new_column(self, heading: str) -> int:
        # Row -1 is a header for a table that has none.
        self._changes[-1 if self._header is None else self._header, self._width] = heading
        self._width += 1
        return self._width - 1

    def _fill_rows(self, title: str, scores: Mapping[int, float], out_of: float | None) -> None:
        """nbgrader has a row, and not a column, for each student's assignment."""
        at = {heading: place for place, heading in enumerate(self._headings)}
        rows, key = self._table.rows, name_key(title)
        existing = {
            student: row
            for student, places in enumerate(self._roll.rows)
            for row in places
            if name_key(cell(rows[row], at["assignment"])) == key
        }
        scale = 1.0
        if existing:
            points = cell(rows[min(existing.values())], at["max_score"])
            scale = self._scale(title, title, points, out_of)
        else:
            self.notes.append(f"{title}: added as new rows")
        for student, score in scores.items():
            score = round(score * scale, 2)
            penalty = 0.0
            values: dict[str, str | float] = {}
            if (row := existing.get(student)) is None:
                row = self._height
                self._height += 1
                first = rows[self._roll.rows[student][0]]
                for heading in {"student_id", "last_name", "first_name", "email"} & at.keys():
                    values[heading] = cell(first, at[heading])
                values |= {"assignment": title, "max_score": out_of * scale if out_of else ""}
            elif late := cell(rows[row], at.get("late_submission_penalty")):
                penalty = float(late.replace(",", "."))
            values |= {"raw_score": score, "score": max(0, score - penalty)}
            self._changes |= {(row, at[heading]): value for heading, value in values.items()}

    def _new_header(self) -> dict[tuple[int, int], str | float]:
        """Headings with which a list that had none can be read again."""
        if self._header is not None:
            return {}
        names = self._roll.columns.name
        headings = ["Name"] if len(names) == 1 else ["First name", "Last name"]
        found = dict.fromkeys(self._roll.columns.ids[:1], "ID")
        found |= dict(zip(names, headings, strict=False))
        return {(-1, column): heading for column, heading in found.items()}

    def _as_xlsx(self) -> bytes:
        if is_xlsx(self._table.data):
            book = open_xlsx(self._table.data)
            sheet = book[self._table.sheet]
        else:  # .xls and .ods cannot be written, so the copy has only the text of the cells.
            book = new_workbook(self._table.rows)
            sheet = book.active
        top = 1
        if header := self._new_header():
            sheet.insert_rows(1)
            top = 2
        for (row, column), value in (header | self._changes).items():
            put(sheet.cell(row + top, column + 1), value)
        return workbook_bytes(book)

    def _as_text(self) -> bytes:
        table, header = self._table, self._new_header()
        rows = {
            place: [self._harmless(text, column) for column, text in enumerate(row)]
            for place, row in enumerate(table.rows)
        }
        mark = self._decimal_mark()
        for (place, column), value in (header | self._changes).items():
            row = rows.setdefault(place, [])
            row += [""] * (column + 1 - len(row))
            if isinstance(value, str):
                row[column] = as_text(value)
            else:
                row[column] = f"{value:.10g}".replace(".", mark)
        # Blackboard wants its quotes back, and Canvas as many cells in each row as in the first.
        field = rf'"(?:[^"]|"")*"{re.escape(table.separator)}?'
        quoted = re.match(rf"(?:{field}){{2,}}+(?![^\r\n])", table.text.lstrip())
        line_end = re.search(r"\r\n?|\n", table.text)
        lines = []
        width = max(map(len, rows.values()))
        for place, row in sorted(rows.items()):
            if row and place >= (self._header or -1):
                row += [""] * (width - len(row))
            line = io.StringIO()
            csv.writer(
                line,
                delimiter=table.separator,
                quoting=csv.QUOTE_ALL if quoted else csv.QUOTE_MINIMAL,
            ).writerow(row)
            lines.append(line.getvalue().removesuffix("\r\n") + (line_end[0] if line_end else "\n"))
        try:
            return (table.preamble + "".join(lines)).encode(table.encoding)
        except UnicodeEncodeError as error:
            raise ValueError(
                f"the class list's encoding, {table.encoding}, has no "
                f"{error.object[error.start]!r}. Save the list as UTF-8, or change the title"
            ) from None

    def _harmless(self, text: str, column: int) -> str:
        """Students may choose their own names. Imports go by ID, so an apostrophe does no harm."""
        is_name = column in self._roll.columns.name and not _CANVAS_TEXT.fullmatch(text)
        return as_text(text) if is_name or _CALLS_SOMETHING.match(text) else text

    def _decimal_mark(self) -> str:
        """The one that the table's own numbers have. Semicolons go with decimal commas."""
        cells = (text.strip() for row in self._table.rows for text in row)
        marks = [match[1] for text in cells if (match := re.fullmatch(r"\d+([.,])\d\d?", text))]
        usual = ",." if self._table.separator == ";" else ".,"
        return max(usual, key=marks.count)
