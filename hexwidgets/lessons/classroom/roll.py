"""`Roll`: the students of a table, and the rows in which each stands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from hexwidgets.lessons.classroom.columns import (
    Choice,
    Columns,
    cell,
    find_columns,
    find_header,
)
from hexwidgets.lessons.classroom.headings import POINTS_ROWS, STAFF, SUMMARY_ROWS, heading_key
from hexwidgets.lessons.classroom.plain_lists import RULE, lines_of, students_in
from hexwidgets.lessons.classroom.students import Student, given_name_first
from hexwidgets.reading import name_key, tidy_name
from hexwidgets.reading.tables import ParsedTable

MOST_STUDENTS = 5000
LONGEST_NAME = 200


@dataclass
class Roll:
    """What was found in a table. `students` have no labels yet."""

    table: ParsedTable
    columns: Columns
    is_plain: bool = False  # Only names, one a line.
    students: list[Student] = field(default_factory=list)
    rows: list[list[int]] = field(default_factory=list)  # For each student.
    points_row: int | None = None
    left_out: list[str] = field(default_factory=list)
    nameless: int = 0

    def add(self, student: Student, row: int) -> None:
        if len(student.name) > LONGEST_NAME:
            raise ValueError(f"the name in row {row + 1} has over {LONGEST_NAME} characters")
        if len(self.students) == MOST_STUDENTS:
            raise ValueError(f"it has more than {MOST_STUDENTS:,} students")
        self.students.append(student)
        self.rows.append([row])


def roll_of_names(names: Sequence[str]) -> Roll:
    """Each is a name, just as it was given."""
    roll = Roll(ParsedTable([[name] for name in names]), Columns(None, (0,)), is_plain=True)
    for row, name in enumerate(map(tidy_name, names)):
        if name:
            roll.add(Student(name), row)
    return roll


def roll_of(table: ParsedTable, name_columns: Sequence[Choice], id_column: Choice | None) -> Roll:
    """The students of a table, or of a list of names that was read as one."""
    unlabeled = not name_columns and id_column is None and find_header(table.rows) is None
    if unlabeled and (lines := lines_of(table)) is not None:
        return _plain_roll(table, lines)
    columns = find_columns(table.rows, name_columns, id_column)
    headings = [] if columns.header is None else table.rows[columns.header]
    if len(headings) == 1 and table.separator == "," and not table.sheet:
        table = replace(table, rows=[[",".join(row)] for row in table.rows])  # As in "Quill, Ada".
    roll = Roll(table, columns)
    titles = (" ".join(" ".join(row).split()) for row in table.rows[: columns.header or 0])
    roll.left_out = [title for title in titles if title and not RULE.fullmatch(title)]
    found = {
        place: _student(row, columns)
        for place, row in enumerate(table.rows)
        if place >= columns.first_row and row != headings and any(map(str.strip, row))
    }
    has_identifiers = any(map(_identifiers, found.values()))
    last = max((place for place, student in found.items() if student.name), default=0)
    # Then "Page 1" or "Printed: Monday", alone in its row, is no name.
    marked = {place for place, student in found.items() if re.search(r"\d|:\B", student.name)}
    has_remarks = len(headings) > 1 and 2 * len(marked) < len(found)
    seen: dict[tuple[str, str], int] = {}
    for place, student in found.items():
        texts = [text.strip() for text in table.rows[place] if text.strip()]
        # A row of points or averages has no ID where students do, or else has numbers in it.
        has_numbers = any(map(str.isdigit, "".join(texts)))
        bare = not _identifiers(student) and (has_identifiers or has_numbers)
        words = student.name or texts[0]
        label = heading_key(words) if words[0].isalpha() else ""
        ends_the_list = place == last and student.id and not student.email
        is_summary = label in SUMMARY_ROWS and (bare or ends_the_list)
        is_remark = has_remarks and place in marked and len(texts) == 1
        if bare and label in POINTS_ROWS and roll.points_row is None:
            roll.points_row = place
        elif not (student.name or _identifiers(student)) or RULE.fullmatch(student.name):
            continue
        elif is_summary or is_remark or _is_staff(student, cell(table.rows[place], columns.role)):
            roll.left_out.append(student.name)
        else:
            _check_not_shifted(table, columns, place)
            _enroll(roll, student, place, seen)
    return roll


def _check_not_shifted(table: ParsedTable, columns: Columns, place: int) -> None:
    """Without its quotes, "Quill, Ada" would put Ada where the ID belongs."""
    if columns.header is not None and columns.name and table.separator == "," and not table.sheet:
        row, width = table.rows[place], len(table.rows[columns.header])
        if len(row) > width and row[columns.name[0] + 1].startswith(" "):
            raise ValueError(
                f"row {place + 1} has more cells than the header. If a name has a comma in it, "
                "put the name in quotation marks"
            )


def _enroll(roll: Roll, student: Student, row: int, seen: dict[tuple[str, str], int]) -> None:
    """nbgrader has a row for each of a student's assignments, and others for each section."""
    identifier = student.login or student.email or student.id
    key = name_key(student.name).strip("."), f"{student.id} {identifier}".casefold()
    if identifier and key in seen:
        roll.rows[seen[key]].append(row)
        return
    seen[key] = len(roll.students)
    if not student.name:
        roll.nameless += 1
    name = student.name or student.login or student.id or student.email
    roll.add(Student(name, student.id, student.email, student.login), row)


def _plain_roll(table: ParsedTable, lines: Sequence[str]) -> Roll:
    if not table.sheet:
        table = replace(table, rows=[[line] if line else [] for line in lines])
    filled = (at for row in table.rows for at, text in enumerate(row) if text.strip())
    roll = Roll(table, Columns(None, (max(filled, default=0),)), is_plain=True)
    students, roll.left_out = students_in(lines)
    for row, student in students.items():
        roll.add(student, row)
    return roll


def _student(row: Sequence[str], columns: Columns) -> Student:
    parts = [part for column in columns.name if (part := cell(row, column))]
    name = given_name_first(parts[0]) if parts and len(columns.name) == 1 else " ".join(parts)
    numbers = (_id(cell(row, column)) for column in columns.ids)
    email, login = cell(row, columns.email), cell(row, columns.login)
    return Student(name, next(filter(None, numbers), ""), email if "@" in email else "", login)


def _id(text: str) -> str:
    """An ID without what a spreadsheet did to it. One that it has rounded is lost."""
    if power := re.fullmatch(r"(\d)[.,](\d+)e\+(\d{1,2})", text, re.IGNORECASE):
        return power[1] + power[2] if len(power[2]) == int(power[3]) else ""
    return re.sub(r"^(-|n/?a|none|null)$|(?<=\d)[.,]0{1,2}$", "", text, flags=re.IGNORECASE)


def _identifiers(student: Student) -> str:
    return student.id + student.email + student.login


def _is_staff(student: Student, role: str) -> bool:
    """Canvas and Blackboard also list an account with which teachers see a student's view."""
    return (
        heading_key(role) in STAFF
        or bool(re.fullmatch(r"[0-9a-f]{40}|.*_previewuser", student.login.lower()))
        or (name_key(student.name) == "test student" and not student.email)
    )
