"""`Roll`: the students of a table, and the rows in which each stands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from hexwidgets._checks import shown
from hexwidgets.lessons.classes.columns import (
    EMAIL,
    Choice,
    Columns,
    cell,
    find_columns,
    find_header,
)
from hexwidgets.lessons.classes.headings import POINTS_ROWS, STAFF, SUMMARY_ROWS, heading_key
from hexwidgets.lessons.classes.students import Student, given_name_first
from hexwidgets.reading import name_key, tidy_name
from hexwidgets.reading.tables import Table

MOST_STUDENTS = 5000
LONGEST_NAME = 200

_NUMBERED = re.compile(r"(?:\d+[.)]|[-*•]) +")
_WITH_EMAIL = re.compile(rf"(.*?)[ ,;-]*[ <(]({EMAIL.pattern})[>)]?[,;]?")


@dataclass
class Roll:
    """What was found in a table. `students` have no labels yet."""

    table: Table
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


def roll_of_names(lines: Sequence[str], table: Table | None = None) -> Roll:
    """Each line is a name, just as it was typed."""
    roll = Roll(table or Table([[line] for line in lines]), Columns(None, (0,)), is_plain=True)
    names = {row: name for row, line in enumerate(lines) if (name := tidy_name(line))}
    if len(names) > 2:
        (top, title), (second, _), *_ = names.items()
        # Set apart by a blank line, and unlike the names below it.
        titled = [name for name in names.values() if re.search(r"[\d:]", _NUMBERED.sub("", name))]
        if second > top + 1 and titled == [title]:
            roll.left_out.append(names.pop(top))
    numbered = all(map(_NUMBERED.match, names.values()))
    for row, name in names.items():
        name = _NUMBERED.sub("", name, count=1) if numbered else name
        if len(name) <= LONGEST_NAME and (both := _WITH_EMAIL.fullmatch(name)) and both[1]:
            roll.add(Student(both[1].strip('"'), email=both[2]), row)
        else:
            roll.add(Student(name), row)
    return roll


def roll_of(table: Table, name_columns: Sequence[Choice], id_column: Choice | None) -> Roll:
    """The students of a table, or of a list of names that was read as one."""
    unlabeled = not name_columns and id_column is None and find_header(table.rows) is None
    if unlabeled and (lines := _lines(table)) is not None:
        return roll_of_names(lines, table)
    columns = find_columns(table.rows, name_columns, id_column)
    roll = Roll(table, columns)
    headings = [] if columns.header is None else table.rows[columns.header]
    body = dict(list(enumerate(table.rows))[columns.first_row :])
    if len(headings) == 1:  # Then a comma is part of the name.
        body = {place: [", ".join(row)] for place, row in body.items()}
    found = {place: _student(row, columns) for place, row in body.items() if row != headings}
    identified = any(map(_identifiers, found.values()))
    seen: dict[Student, int] = {}
    for place, student in found.items():
        texts = [text for text in map(tidy_name, body[place]) if text]
        if not _identifiers(student):
            label = heading_key(texts[0]) if texts else ""
            alone = len(texts) == 1 or not any(map(str.isalpha, "".join(texts[1:])))
            if label in POINTS_ROWS and (identified or alone) and roll.points_row is None:
                roll.points_row = place
                continue
            if not student.name:
                continue
            is_remark = len(texts) == 1 and identified and re.search(r"[\d:]", texts[0])
            if is_remark or (heading_key(student.name) in SUMMARY_ROWS and (identified or alone)):
                roll.left_out.append(student.name)
                continue
        if _is_staff(student, cell(body[place], columns.role)):
            roll.left_out.append(student.name)
        elif _identifiers(student) and student in seen:
            # nbgrader has a row for each assignment, and others for each section.
            roll.rows[seen[student]].append(place)
        else:
            seen[student] = len(roll.students)
            name = student.name or student.login or student.id or student.email
            roll.nameless += not student.name
            roll.add(Student(name, student.id, student.email, student.login), place)
    return roll


def _lines(table: Table) -> list[str] | None:
    """The lines of a list with nothing but names in it."""
    filled = [[text.strip() for text in row if text.strip()] for row in table.rows]
    wide = [texts for texts in filled if len(texts) > 1]
    if not wide:
        if not table.sheet and re.match(r'\s*(<[!?a-z]|\{\s*["}]|\[\s*[\[{"])', table.text):
            raise ValueError("it is a web page, a notebook or other code, and not a class list")
        return ["".join(texts) for texts in filled]
    if table.sheet or table.separator != ",":
        return None
    lines = [line.strip().strip('"') for line in re.split(r"\r\n?|\n", table.text)]
    if any(re.search(r'^\d+$|[^\s<]+@[^\s>]+$|["{}]$', text) for texts in wide for text in texts):
        return None
    # "Quill, Ada" is a name, but "Quill,Ada" on most lines is two columns.
    if 2 * sum(bool(re.search(r",\S", line)) for line in lines) > sum(map(bool, lines)):
        return None
    if crowded := [texts for texts in wide if len(texts) > 3]:
        raise ValueError(f"{shown(', '.join(crowded[0]))} is not one name. Put one on each line")
    return lines


def _student(row: Sequence[str], columns: Columns) -> Student:
    parts = [part for column in columns.name if (part := cell(row, column))]
    name = given_name_first(parts[0]) if parts and len(columns.name) == 1 else " ".join(parts)
    number = next(filter(None, (cell(row, column) for column in columns.ids)), "")
    email, login = cell(row, columns.email), cell(row, columns.login)
    # Moodle writes a dash for nothing, and a spreadsheet may add decimals to a number.
    number = re.sub(r"^-$|(?<=\d)[.,]0{1,2}$", "", number)
    return Student(name, number, email if "@" in email else "", login)


def _identifiers(student: Student) -> str:
    return student.id + student.email + student.login


def _is_staff(student: Student, role: str) -> bool:
    """Canvas and Blackboard also list an account with which teachers see a student's view."""
    return (
        heading_key(role) in STAFF
        or student.login.lower().endswith("_previewuser")
        or (name_key(student.name) == "test student" and not student.email)
    )
