"""`ClassRecord`: what is known about a class and cannot be read from its sheets, in SQLite.

docs/teach/class-record.md describes the file.
"""

from __future__ import annotations

import json
import os
import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from hexwidgets._common.files import FilePath, as_path, check_not_shared
from hexwidgets.lessons.classroom.class_list import ClassList
from hexwidgets.lessons.classroom.enrollment import Enrollment, enroll, share_in_common
from hexwidgets.lessons.classroom.students import Student

if TYPE_CHECKING:
    import sqlite3

FILE_NAME = "class-record.sqlite"
FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"hexw")
_SECONDS_TO_WAIT = 30  # For another writer.

# Every table starts with the class. An empty `student` or `exercise` stands for all of them.
_TABLES = {
    "classes": "class, list_file, PRIMARY KEY (class)",
    "students": "class, student, name, id, email, login, labels, PRIMARY KEY (class, student)",
    "assignments": "class, assignment, title, seed, tries, exercises, source, handed_out, "
    "PRIMARY KEY (class, assignment)",
    "names": "class, assignment, name, PRIMARY KEY (class, assignment)",
    "sheets": "class, digest, student, PRIMARY KEY (class, digest)",
    "decisions": "class, digest, file, student, PRIMARY KEY (class, digest, file)",
    "marks": "class, assignment, student, exercise, score, comment, "
    "PRIMARY KEY (class, assignment, student, exercise)",
    "points": "class, assignment, exercise, points, PRIMARY KEY (class, assignment, exercise)",
    "deadlines": "class, assignment, student, due, PRIMARY KEY (class, assignment, student)",
    "exported": "class, assignment, student, text, PRIMARY KEY (class, assignment, student, text)",
    "outputs": "class, file, digest, contents",
    "codes": "class, student, code, cookie, PRIMARY KEY (class, student)",
    "set_lessons": "class, seed, file, title, is_own, tries, set_at, state, "
    "PRIMARY KEY (class, seed)",
    "steps": "class, seed, student, step, PRIMARY KEY (class, seed, student)",
}


class ExerciseOutline(NamedTuple):
    """What grading must know about an exercise, besides the question itself."""

    points: float
    in_words: bool
    built_in: bool


@dataclass(frozen=True)
class AssignmentOutline:
    """What an assignment asks for. `tries` is None in practice.

    `source` is the teacher's code that makes their own exercises. `handed_out` is a time in seconds
    since 1970, or None for an assignment that is known only from its sheets.
    """

    id: str
    title: str
    seed: int
    tries: int | None
    exercises: dict[str, ExerciseOutline]
    source: str = ""
    handed_out: float | None = None


class TeacherMark(NamedTuple):
    """A mark or a comment from the teacher. With no score, the automatic mark stands."""

    score: float | None
    comment: str


@dataclass
class RecordedFacts:
    """A class's record as it was at one moment. Students and assignments are given by identity."""

    outlines: dict[str, AssignmentOutline] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)  # The heading of each assignment's column.
    owners: dict[str, str] = field(default_factory=dict)  # By the sheet's digest.
    decisions: dict[str, dict[str, str]] = field(default_factory=dict)  # By digest, then file.
    marks: dict[str, dict[str, dict[str, TeacherMark]]] = field(default_factory=dict)
    points: dict[str, dict[str, float]] = field(default_factory=dict)
    deadlines: dict[str, dict[str, str]] = field(default_factory=dict)
    strangers: set[str] = field(default_factory=set)  # The students of the file's other classes.


class WrittenOutput(NamedTuple):
    """One version of a file that we wrote. Each kind of file keeps `contents` of its own."""

    class_id: str
    digest: str
    contents: Any


class ClassRecord:
    """One class's part of a record file. The file is made when it is first written to.

    Each method is one transaction, so a kill or a full disk loses nothing that was there, and
    several programs may write at once. Until `enroll` is called, the class is one that has no
    list, and is known by its hand-in folder.
    """

    def __init__(self, path: FilePath | None, hand_in: Path | None) -> None:
        folder = Path.cwd()
        if hand_in and folder.is_relative_to(hand_in.resolve()):
            folder = hand_in.resolve().parent
        self.file = folder / FILE_NAME if path is None else as_path(path).absolute()
        self.class_id = f"folder {str(hand_in)!a}"
        self._hand_in, self._has_list = hand_in, False

    def enroll(
        self, class_list: ClassList, list_file: Path | None, class_id: str = ""
    ) -> list[Enrollment]:
        """Find or start the class that this list is of, unless given, and update its students.

        Returns the list's students in order, and then those who have dropped out or left.
        """
        students = [*class_list.students, *class_list.dropped]
        source = self.name_of(list_file) if list_file else ""
        with self._transaction(writes=True) as database:
            classes = defaultdict(list)
            rows = database.execute("SELECT * FROM students ORDER BY rowid")
            for its_class, key, name, id, email, login, text in rows:
                labels = tuple(json.loads(text))
                student = Student(name, id, email, login, labels[-1])
                classes[its_class].append(Enrollment(key, student, labels))
            likely = []
            for known, old_source in database.execute("SELECT * FROM classes"):
                share = share_in_common(students, classes[known])
                # Half is enough if the list cannot be a second one beside the class's own.
                replaces = old_source == source or not (self.file.parent / old_source).is_file()
                if share > 0.5 or (share == 0.5 and replaces):
                    likely.append((share, old_source == source, known))
            self.class_id = class_id or (max(likely)[2] if likely else secrets.token_hex(8))
            self._has_list = True
            enrolled = enroll(students, classes[self.class_id])
            changed = set(enrolled) - set(classes[self.class_id])
            self._put(database, "classes", [(source,)])
            self._put(database, "students", [_student_row(e) for e in enrolled if e in changed])
        count = len(class_list.students)
        return enrolled[:count] + [replace(each, left=True) for each in enrolled[count:]]

    def read(self) -> RecordedFacts:
        """Read all that grading needs."""
        facts = RecordedFacts()
        with self._transaction(writes=False) as database:
            # With no list the class is not known, but a sheet still names what was handed out.
            for id, title, seed, tries, text, source, time in database.execute(
                "SELECT assignment, title, seed, tries, exercises, source, handed_out "
                "FROM assignments WHERE class = ? OR (handed_out AND NOT ?) ORDER BY rowid",
                (self.class_id, self._has_list),
            ):
                exercises = {name: ExerciseOutline(*row) for name, row in json.loads(text).items()}
                outline = AssignmentOutline(id, title, int(seed), tries, exercises, source, time)
                facts.outlines[id] = outline
            facts.names = dict(self._rows(database, "names"))
            facts.owners = dict(self._rows(database, "sheets"))
            for digest, file, student in self._rows(database, "decisions"):
                facts.decisions.setdefault(digest, {})[file] = student
            for assignment, student, exercise, *mark in self._rows(database, "marks"):
                theirs = facts.marks.setdefault(assignment, {}).setdefault(student, {})
                theirs[exercise] = TeacherMark(*mark)
            for assignment, exercise, points in self._rows(database, "points"):
                facts.points.setdefault(assignment, {})[exercise] = points
            for assignment, student, due in self._rows(database, "deadlines"):
                facts.deadlines.setdefault(assignment, {})[student] = due
            if self._has_list:
                query = "SELECT student FROM students WHERE class != ?"
                facts.strangers = {key for (key,) in database.execute(query, (self.class_id,))}
        return facts

    def write(self, outlines: Iterable[AssignmentOutline] = (), **tables: Iterable[Any]) -> None:
        """Add the assignments that are new, and add or replace rows, given without their class."""
        with self._transaction(writes=True) as database:
            self._put(database, "assignments", list(map(_outline_row, outlines)), "IGNORE")
            for table, rows in tables.items():
                self._put(database, table, list(rows))

    def rows(self, table: str) -> list[Any]:
        """Return the class's rows of one table, without their class."""
        with self._transaction(writes=False) as database:
            return self._rows(database, table)

    def versions_of(self, file: Path) -> list[WrittenOutput]:
        """Return what we last wrote to a file, and any later version that may not have arrived."""
        query = "SELECT class, digest, contents FROM outputs WHERE file = ? ORDER BY rowid"
        with self._transaction(writes=False) as database:
            rows = database.execute(query, (self.name_of(file),))
            return [WrittenOutput(id, digest, json.loads(text)) for id, digest, text in rows]

    @contextmanager
    def writing(self, file: Path, digest: str, contents: object) -> Iterator[None]:
        """Record a file's new version before it is written, and forget the old ones afterwards."""
        name = self.name_of(file)
        with self._transaction(writes=True) as database:
            row = self.class_id, name, digest, json.dumps(contents)
            newest = database.execute("INSERT INTO outputs VALUES (?, ?, ?, ?)", row).lastrowid
        yield
        with self._transaction(writes=True) as database:
            database.execute("DELETE FROM outputs WHERE file = ? AND rowid < ?", (name, newest))

    def amend(self, file: Path, changes: object) -> None:
        """Merge changes into the contents of each version of a file that this class wrote."""
        query = "UPDATE outputs SET contents = json_patch(contents, ?) WHERE file = ? AND class = ?"
        with self._transaction(writes=True) as database:
            database.execute(query, (json.dumps(changes), self.name_of(file), self.class_id))

    def name_of(self, file: Path) -> str:
        """Name a file from the record's folder, so that the two can be moved together."""
        path, folder = file.resolve(), self.file.parent.resolve()
        name = path.relative_to(folder) if path.is_relative_to(folder) else path
        return name.as_posix().encode(errors="backslashreplace").decode()

    def _rows(self, database: sqlite3.Connection, table: str) -> list[Any]:
        rows = database.execute(f"SELECT * FROM {table} WHERE class = ?", (self.class_id,))
        return [row[1:] for row in rows]

    def _put(
        self, database: sqlite3.Connection, table: str, rows: list[Any], conflict: str = "REPLACE"
    ) -> None:
        if rows:
            statement = f"INSERT OR {conflict} INTO {table} VALUES (?{', ?' * len(rows[0])})"
            database.executemany(statement, [(self.class_id, *row) for row in rows])

    @contextmanager
    def _transaction(self, writes: bool) -> Iterator[sqlite3.Connection]:
        import sqlite3  # Not every Python has it, and students' notebooks do without.

        if writes and not self.file.exists():
            self._create()
        # Reading a record that is not there yet is reading an empty one.
        exists = self.file.exists()
        # A record holds code that grading runs, so nobody else may have put it here.
        if exists and hasattr(os, "getuid") and self.file.stat().st_uid != os.getuid():
            raise PermissionError(f"the record {str(self.file)!r} belongs to another account")
        try:
            place = self.file if exists else ":memory:"
            connection = sqlite3.connect(place, timeout=_SECONDS_TO_WAIT, isolation_level=None)
            with closing(connection) as opened:
                opened.execute("BEGIN IMMEDIATE")
                self._check_format(opened)
                yield opened
                opened.execute("COMMIT")
        except sqlite3.Error as error:
            raise OSError(f"the record {str(self.file)!r} cannot be used: {error}") from None

    def _create(self) -> None:
        check_not_shared(self.file, self._hand_in)
        try:
            with suppress(FileExistsError):  # Another writer was first.
                self.file.touch(0o600, exist_ok=False)
        except OSError as error:
            raise OSError(
                f"the class's record cannot be made in {str(self.file.parent)!r}: "
                f"{error.strerror}. Name another file with --record (record= in Python)"
            ) from None

    def _check_format(self, database: sqlite3.Connection) -> None:
        """Refuse a database that is not one of ours, and make any tables that it lacks."""
        [(application, version)] = database.execute(
            "SELECT * FROM pragma_application_id, pragma_user_version"
        )
        if not application and not database.execute("SELECT * FROM sqlite_master").fetchone():
            database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            database.execute(f"PRAGMA user_version = {FORMAT}")
        elif application != _APPLICATION_ID:
            raise ValueError(f"{str(self.file)!r} is not a class's record; choose another name")
        elif version > FORMAT:
            raise ValueError(f"{str(self.file)!r} is from a newer hexwidgets; upgrade to open it")
        for table, columns in _TABLES.items():
            database.execute(f"CREATE TABLE IF NOT EXISTS {table} ({columns})")


def _student_row(enrolled: Enrollment) -> tuple[str, ...]:
    student, labels = enrolled.student, json.dumps(enrolled.labels)
    return enrolled.key, student.name, student.id, student.email, student.login, labels


def _outline_row(outline: AssignmentOutline) -> tuple[object, ...]:
    # A seed may be too large for SQLite's integers.
    numbers = str(outline.seed), outline.tries
    exercises = json.dumps(outline.exercises)
    return outline.id, outline.title, *numbers, exercises, outline.source, outline.handed_out
