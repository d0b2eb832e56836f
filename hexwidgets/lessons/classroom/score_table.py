"""The table of scores, and saving it without losing what a teacher typed into the last copy."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from hexwidgets._common.files import Kind, check_closed, check_writable, write_atomically
from hexwidgets.lessons.classroom.enrollment import Enrollment
from hexwidgets.lessons.classroom.grades import Assignment, Grade, plain_number
from hexwidgets.lessons.classroom.record import ClassRecord
from hexwidgets.lessons.classroom.students import Student
from hexwidgets.lessons.classroom.table_files import table_bytes
from hexwidgets.reading.tables import read_tables

_WAITING = "waiting"


def score_rows(
    students: Sequence[Student], lessons: Mapping[str, Assignment], by_exercise: bool
) -> list[list[object]]:
    """Return the headings, and then a row for each student."""
    columns = [
        (title, exercise)
        for title, lesson in lessons.items()
        for exercise in [*(lesson.points if by_exercise else ()), ""]
    ]
    first = ["Student", "ID"] if any(student.id for student in students) else ["Student"]
    headings = [f"{title}: {exercise}" if exercise else title for title, exercise in columns]
    rows: list[list[object]] = [[*first, *headings, "Total", "Out of", "Notes"]]
    out_of = plain_number(sum(lesson.out_of for lesson in lessons.values()))
    for student in students:
        label = student.label
        grades = {t: each.grades[label] for t, each in lessons.items() if label in each.grades}
        cells = [_cell(grades[t], exercise) if t in grades else None for t, exercise in columns]
        total = plain_number(sum(grade.score for grade in grades.values()))
        is_open = any(grade.waiting for grade in grades.values())
        notes = {
            "To mark": [f"{t} ({g.score} so far)" for t, g in grades.items() if g.waiting],
            "Late": [title for title, grade in grades.items() if grade.late],
            "Flagged": [title for title, grade in grades.items() if grade.flags],
        }
        note = " ".join(f"{what}: {', '.join(titles)}." for what, titles in notes.items() if titles)
        who = [label, student.id][: len(first)]
        rows.append([*who, *cells, _WAITING if is_open else total, out_of, note])
    return rows


def _cell(grade: Grade, exercise: str) -> object:
    if not exercise:
        return _WAITING if grade.waiting else grade.score
    if (mark := grade.marks.get(exercise)) is None:
        return None
    return _WAITING if mark.right is None and mark.answer else plain_number(mark.score)


def _rows(data: bytes, encoding: str) -> list[list[str]]:
    """Read a table without the apostrophes that guard its text. A file that is none has no rows."""
    try:
        rows = read_tables(data, encoding=encoding)[0].filled_rows
    except ValueError:
        return []
    return [[re.sub(r"^'(?=[-=+@])", "", cell.strip()) for cell in row] for row in rows]


def _is_score_table(data: bytes) -> bool:
    return any({"Student", "Out of"} <= set(row) for row in _rows(data, "latin-1")[:1])


SCORE_TABLE = Kind("a table of scores", _is_score_table, private=True)


class ScoreTableFile:
    """A file for the table of scores, compared with what the record says that we wrote there."""

    def __init__(self, file: Path, record: ClassRecord, encoding: str | None) -> None:
        self._file, self._record = check_writable(file, SCORE_TABLE), record
        self._data = file.read_bytes() if file.exists() else b""
        self._own_columns: dict[str, dict[str, str]] = {}  # By heading, and then by student.
        self._typed: dict[tuple[str, str], float] = {}  # By assignment and student.
        versions = record.versions_of(file)
        digest = hashlib.sha256(self._data).hexdigest()
        same = [version for version in versions if version.digest == digest]
        ours = [version.contents for version in versions if version.class_id == record.class_id]
        self._has_edits = bool(self._data.strip()) and not same
        if same and not ours:  # It is another class's, and its own columns have no place here.
            self._has_edits = any(version.contents["own"] for version in same)
        elif ours and (rows := _rows(self._data, encoding or "latin-1")):
            self._compare(rows, ours)

    def _compare(self, rows: list[list[str]], versions: list[Any]) -> None:
        headings = {heading for version in versions for heading in version["headings"]}
        students = {label: key for v in versions for label, key in v["students"].items()}
        assignments = {name: id for v in versions for name, id in v["assignments"].items()}
        self._own_columns = {each: {} for each in rows[0] if each and each not in headings}
        for row in rows[1:]:
            cells = dict(zip(rows[0], row, strict=False))
            if (student := students.get(cells.get("Student", ""))) is None:
                continue
            for heading, text in cells.items():
                if heading in self._own_columns:
                    self._own_columns[heading][student] = text
                elif heading in assignments and (number := _number(text)) is not None:
                    id = assignments[heading]
                    if all(v["scores"].get(f"{id} {student}") != number for v in versions):
                        self._typed[id, student] = number

    def typed_marks(
        self, members: Mapping[str, Enrollment], lessons: Mapping[str, Assignment]
    ) -> list[tuple[str, str, float]]:
        """Return the student, lesson and score of each new, possible mark that was typed in."""
        return [
            (label, title, score)
            for title, lesson in lessons.items()
            for label, member in members.items()
            if (score := self._typed.get((lesson.outline.id, member.key))) is not None
            and score <= lesson.out_of
            and not (label in lesson.grades and lesson.grades[label].given == score)
        ]

    def note_taken(self, assignment: str, student: str, score: float) -> None:
        """Record that a typed score is now a mark, so that it cannot later undo a newer one."""
        self._record.amend(self._file, {"scores": {f"{assignment} {student}": score}})

    def write(
        self, rows: Sequence[Sequence[object]], students: Sequence[str], ids: Mapping[str, str]
    ) -> Path | None:
        """Write the table, and return where the old file was kept if it had been edited.

        `students` are the keys of the rows' students, and `ids` the assignments by their headings.
        """
        check_closed(self._file)
        headings, *body = rows
        own = {name: cells for name, cells in self._own_columns.items() if name not in headings}
        table = [[*headings, *own]]
        for student, row in zip(students, body, strict=True):
            table.append([*row, *(_as_typed(cells.get(student, "")) for cells in own.values())])
        data = table_bytes(table, self._file.suffix.lower())
        contents = {
            "headings": headings,
            "own": list(own),
            "students": {row[0]: student for student, row in zip(students, body, strict=True)},
            "assignments": ids,
            "scores": {
                f"{ids[heading]} {student}": value
                for student, row in zip(students, body, strict=True)
                for heading, value in zip(headings, row, strict=True)
                if isinstance(heading, str) and heading in ids
            },
        }
        kept = self._keep_copy() if self._has_edits else None
        with self._record.writing(self._file, hashlib.sha256(data).hexdigest(), contents):
            write_atomically(self._file, data, SCORE_TABLE)
        return kept

    def _keep_copy(self) -> Path:
        """Copy the old file, since its formulas, formatting and other edits are not carried on."""
        names = (self._file.with_stem(f"{self._file.stem}-edited-{n}") for n in count(1))
        copy = next(name for name in names if not name.exists())
        write_atomically(copy, self._data, SCORE_TABLE)
        return copy


def _number(text: str) -> float | None:
    return float(text.replace(",", ".")) if re.fullmatch(r"\d{1,9}([.,]\d+)?", text) else None


def _as_typed(text: str) -> object:
    """Return a cell's text, or its number if that is written in the same way."""
    number = _number(text)
    return (
        plain_number(number) if number is not None and str(plain_number(number)) == text else text
    )
