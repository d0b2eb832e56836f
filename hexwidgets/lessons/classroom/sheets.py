"""Reading results sheets, of any format and after any spreadsheet has saved them again."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, lru_cache
from typing import NamedTuple

from hexwidgets._common.checks import check_kind, short_repr
from hexwidgets.lessons.exercises.hand_in import COLUMNS, LIVE_NAME
from hexwidgets.reading import name_key, plain
from hexwidgets.reading.spreadsheets import is_office_file
from hexwidgets.reading.submissions import Submission
from hexwidgets.reading.tables import read_tables

NOT_A_SHEET = "it is not a results sheet"
_NEEDED = frozenset(COLUMNS[:7])
_MOST_ROWS = 2000  # For one student and one workbook.
_LONGEST_QUESTION = 4000
_LARGEST_COUNT = 10**6
# The apostrophes with which the writer keeps text from being a formula.
_GUARDS = re.compile(r"^'(?=\W*[-=+@\uff0b\uff0d\uff1d\uff20]|[\t\r\n])|(?<=;)'(?=[-=+@])")


class RecordedTry(NamedTuple):
    """One try at an exercise in a test. Its `id` is the same on every sheet that knows of it."""

    id: str
    when: datetime
    right: bool


class SheetRow(NamedTuple):
    """What a sheet says of one exercise. `built_in` is None in format 1, and `points` before 3."""

    score: str
    attempts: int
    answer: str
    when: datetime | None
    question: str
    mistakes: tuple[str, ...]
    code: str
    built_in: bool | None
    points: float | None
    round: int
    history: tuple[RecordedTry, ...]


@dataclass(eq=False, repr=False)
class ResultsSheet:
    """One student's results for one workbook. `student` is the name as it was written.

    `dealt_to` is the name that gave the numbers, or None if the sheet does not say. `student_id`
    and `assignment` are the identities given at hand-out, and are empty if there was none.
    """

    submission: Submission
    student: str
    workbook: str
    seed: int
    student_id: str
    assignment: str
    dealt_to: str | None
    tries: int | None
    rows: dict[str, SheetRow] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)

    @property
    def file(self) -> str:
        return self.submission.name

    @cached_property
    def live(self) -> bool:
        """Whether a workbook handed it in by itself."""
        return bool(LIVE_NAME.search(self.file))

    @cached_property
    def is_older(self) -> bool:
        """Whether it is in format 1 or 2, which have no identities, points or history."""
        return all(row.points is None for row in self.rows.values())

    @cached_property
    def last_answered(self) -> datetime | None:
        return max(filter(None, (row.when for row in self.rows.values())), default=None)

    @cached_property
    def digest(self) -> str:
        """A digest by which the record knows the sheet. A live one keeps it as answers come."""
        answers = sorted((name, row.answer, row.attempts) for name, row in self.rows.items())
        when = self.last_answered and self.last_answered.timestamp()
        contents = self.file.rpartition("/")[2] if self.live else [answers, when]
        text = json.dumps([self.student, self.workbook, self.seed, self.student_id, contents])
        return hashlib.sha256(text.encode()).hexdigest()[:24]

    def __repr__(self) -> str:
        return f"<{self.file!r}: {self.workbook!r}, signed {self.student!r}>"


def read_sheets(submission: Submission, data: bytes, encoding: str | None) -> list[ResultsSheet]:
    """Read a file's sheets: several, if they were pasted together. Raises `ValueError` for none."""
    if not data.strip():
        raise ValueError("it is empty")
    # A stray photo must not be met with advice on encodings.
    if not is_office_file(data) and b"exercise" not in data.replace(b"\0", b"").lower():
        raise ValueError(NOT_A_SHEET)
    sheets: dict[tuple[object, ...], ResultsSheet] = {}
    faults = []
    for number, cells in _records(read_tables(data, encoding=encoding)[0].filled_rows):
        try:
            key, name, row = _read_row(cells)
        except ValueError as problem:
            faults.append(f"Row {number} was left out: {problem}.")
            continue
        if key not in sheets:
            tries = min(_whole(cells["tries"]) or 0, _LARGEST_COUNT) or None
            sheets[key] = ResultsSheet(submission, *key, cells.get("dealt_to"), tries)
        sheet = sheets[key]
        if name not in sheet.rows:
            sheet.rows[name] = row
        else:
            sheet.faults.append(f"{name} is there more than once. Its first row was used.")
        if len(sheet.rows) > _MOST_ROWS:
            raise ValueError(f"it has more than {_MOST_ROWS:,} exercises")
    if not sheets and faults:
        raise ValueError(f"it is damaged. {faults[0].removesuffix('.')}")
    if not sheets:
        raise ValueError("it has no results in it")
    for sheet in sheets.values():
        sheet.faults = list(dict.fromkeys([*sheet.faults, *faults]))[:5]
    return list(sheets.values())


def sheets_called(written: str | ResultsSheet, sheets: list[ResultsSheet]) -> list[ResultsSheet]:
    """Return the sheets that a teacher means by a name as it was written, or by a file's name."""
    if isinstance(written, ResultsSheet):
        return [written]
    check_kind("the sheet", written, str, "a name as it was written, or a file")
    key, path = name_key(written), f"/{written.strip()}".replace("\\", "/")
    if signed := [sheet for sheet in sheets if key and name_key(sheet.student) == key]:
        return signed
    found = [sheet for sheet in sheets if f"/{sheet.file}" == path] or [
        sheet
        for sheet in sheets
        if f"/{sheet.file}".endswith(path) or path.endswith(f"/{sheet.file}")
    ]
    if len({sheet.file for sheet in found}) > 1:
        raise ValueError(f"several files are called {short_repr(written)}; give its folder too")
    if not found:
        raise ValueError(f"no sheet is signed {short_repr(written)}, or has that file name")
    return found


def _records(table: list[list[str]]) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield each row's number and its cells by heading. Headings may come again, in any order."""
    headings: list[str] = []
    for number, cells in enumerate(table, 1):
        if any("exercise" in cell.lower() for cell in cells if len(cell) < 20):
            words = list(map(_heading, cells))
            if set(words) >= _NEEDED:
                headings = words
                continue
        if headings and any(map(str.strip, cells)):
            texts = [_GUARDS.sub("", cell) if "'" in cell else cell for cell in cells]
            yield number, defaultdict(str, zip(headings, texts, strict=False))
    if not headings:
        raise ValueError(NOT_A_SHEET)


@lru_cache(maxsize=64)
def _heading(cell: str) -> str:
    return plain(cell).strip().lower()


def _read_row(cells: dict[str, str]) -> tuple[tuple[str, str, int, str, str], str, SheetRow]:
    """Return which sheet a row belongs to, its exercise's name, and what it says."""
    seed, attempts = _whole(cells["seed"]), _whole(cells["attempts"])
    for column in "workbook", "seed", "exercise", "attempts":
        if not cells[column].strip():
            raise ValueError(f"it has no {column}")
    if seed is None or attempts is None:
        column = "seed" if seed is None else "attempts"
        raise ValueError(f"{column} should be a whole number, not {short_repr(cells[column])}")
    row = SheetRow(
        cells["score"].strip(),
        attempts,
        cells["answer"].strip(),
        _date(cells["when"]),
        cells["question"][:_LONGEST_QUESTION],
        tuple(filter(None, map(str.strip, cells["mistakes"][:_LONGEST_QUESTION].splitlines()))),
        cells["code"].replace("\r\n", "\n"),
        {"yes": True, "no": False}.get(cells["built_in"].strip().lower()),
        _points(cells["points"]) if "points" in cells else None,
        min(_whole(cells["round"]) or 0, _LARGEST_COUNT),
        _history(cells["history"]) if cells["history"] else (),
    )
    title = " ".join(cells["workbook"].split())
    identities = cells["student_id"].strip(), cells["assignment"].strip()
    return (cells["student"].strip(), title, seed, *identities), cells["exercise"].strip(), row


def _points(text: str) -> float:
    found = re.fullmatch(r"\d{1,6}([.,]\d+)?", text.strip())
    return float(found[0].replace(",", ".")) if found else 1


def _history(text: str) -> tuple[RecordedTry, ...]:
    try:
        tries = [(str(t["id"]), _date(t["when"]), bool(t["right"])) for t in json.loads(text)]
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
        raise ValueError("its history of tries is damaged") from None
    return tuple(RecordedTry(id, when, right) for id, when, right in tries if when)


def _whole(text: str) -> int | None:
    """Read a whole number, to which a spreadsheet may have given decimals or separators."""
    if len(text) < 4 and text.isdecimal():  # Nearly all are, and patterns are slow.
        return int(text)
    text = text.strip().lstrip("'")
    if re.fullmatch(r"[1-9]\d{0,2}([,.'\s])\d{3}(\1\d{3}){0,12}", text):
        return int(re.sub(r"\D", "", text))
    found = re.fullmatch(r"(\d{1,100})([.,]0*)?", text)
    return int(found[1]) if found else None


def _date(text: str) -> datetime | None:
    try:
        date = datetime.fromisoformat(text.strip())
        if not 1971 <= date.year <= 3000:
            return None
        return date if date.tzinfo else date.astimezone()
    except (ValueError, OSError):
        return None
