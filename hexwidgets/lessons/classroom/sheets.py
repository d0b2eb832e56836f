"""Results sheets as they come back: from any release, and after any spreadsheet."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

from hexwidgets._common.checks import short_repr
from hexwidgets.lessons.exercises.hand_in import COLUMNS, LIVE_NAME
from hexwidgets.reading import plain
from hexwidgets.reading.spreadsheets import is_office_file
from hexwidgets.reading.tables import read_tables

NOT_A_SHEET = "it is not a results sheet"
_NEEDED = frozenset(COLUMNS[:7])
_MOST_ROWS = 2000  # For one student and one workbook.
_LONGEST_QUESTION = 4000
# The apostrophes with which the writer keeps text from being a formula.
_GUARDS = re.compile(r"^'(?=\W*[-=+@\uff0b\uff0d\uff1d\uff20]|[\t\r\n])|(?<=;)'(?=[-=+@])")


@dataclass(frozen=True, slots=True)
class SheetRow:
    """What a sheet says of one exercise. `built_in` is None on a first release's sheet."""

    score: str
    attempts: int
    answer: str
    when: datetime | None
    question: str
    mistakes: tuple[str, ...]
    code: str
    built_in: bool | None


@dataclass(eq=False)
class ResultsSheet:
    """One student's results for one workbook. `student` is the name as it was written.

    `dealt_to` is the name that gave the numbers, or None if the sheet does not say.
    """

    file: str
    student: str
    workbook: str
    seed: int
    dealt_to: str | None = field(default=None, repr=False)
    tries: int | None = field(default=None, repr=False)
    rows: dict[str, SheetRow] = field(default_factory=dict, repr=False)
    faults: list[str] = field(default_factory=list, repr=False)
    modified: float = field(default=0, repr=False)

    @property
    def live(self) -> bool:
        """Whether a workbook handed it in by itself."""
        return bool(LIVE_NAME.search(self.file))


def read_sheets(
    data: bytes, file: str, modified: float, encoding: str | None
) -> list[ResultsSheet]:
    """The sheets in a file: several, if they were pasted together. Raises `ValueError` for none."""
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
            tries = _whole(cells.get("tries", ""))
            sheets[key] = ResultsSheet(file, *key, cells.get("dealt_to"), tries, modified=modified)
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


def _records(table: list[list[str]]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row by its headings, which may be in any order and may come again."""
    headings: list[str] = []
    for number, cells in enumerate(table, 1):
        if any("exercise" in cell.lower() for cell in cells if len(cell) < 20):
            words = [plain(cell).strip().lower() for cell in cells]
            if set(words) >= _NEEDED:
                headings = words
                continue
        if headings and any(map(str.strip, cells)):
            texts = [_GUARDS.sub("", cell) if "'" in cell else cell for cell in cells]
            yield number, defaultdict(str, zip(headings, texts, strict=False))
    if not headings:
        raise ValueError(NOT_A_SHEET)


def _read_row(cells: dict[str, str]) -> tuple[tuple[str, str, int], str, SheetRow]:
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
    )
    title = " ".join(cells["workbook"].split())
    return (cells["student"].strip(), title, seed), cells["exercise"].strip(), row


def _whole(text: str) -> int | None:
    """A spreadsheet may give a whole number decimals, or group its thousands."""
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
