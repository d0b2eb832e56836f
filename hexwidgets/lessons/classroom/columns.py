"""Which row of a table is its header, and which columns say who a student is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest

from hexwidgets._common.checks import short_repr
from hexwidgets.lessons.classroom.headings import ALSO_NAMES, HOLDS, Holds, heading_key
from hexwidgets.reading import name_key, tidy_name

Rows = Sequence[Sequence[str]]
Choice = str | int  # A column's heading, its letter, or its number from 1.

EMAIL = re.compile(r"\w[^\s@<>(),;]*@[^\s@<>(),;]+")
_MOST_TITLE_ROWS = 30
_SAMPLE = 200  # So many cells show what a column holds.
_WHICH_COLUMNS = (
    "Say where the names are, given name first, with --name-columns (name_columns= in Python)"
)
_NAME_PARTS = {Holds.WHOLE_NAME, Holds.NAME, Holds.GIVEN, Holds.FAMILY}


@dataclass(frozen=True)
class Columns:
    """Places in a table, counted from 0."""

    header: int | None
    name: tuple[int, ...]  # In the order in which the parts are printed.
    ids: tuple[int, ...] = ()  # The best first.
    email: int | None = None
    login: int | None = None
    role: int | None = None

    @property
    def first_row(self) -> int:
        """The row below the header."""
        return 0 if self.header is None else self.header + 1


def cell(row: Sequence[str], column: int | None) -> str:
    """A cell as it looks, without the `="007"` or `'007` that keeps it text in a spreadsheet."""
    if column is None or column >= len(row):
        return ""
    text = row[column].strip()
    if wrapped := re.fullmatch(r"""="(.*)"|'([-=+@].*|\d+)""", text):
        text = wrapped[1] or wrapped[2] or ""
    return tidy_name(text)


def letter(column: int) -> str:
    """What a spreadsheet calls the column.

    >>> letter(0), letter(27)
    ('A', 'AB')
    """
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def find_header(rows: Rows) -> int | None:
    """The early row with the most known headings. A title such as "Students" has fewer."""
    filled = [place for place, row in enumerate(rows) if any(map(str.strip, row))]
    best, most = None, 0
    for place in filled[:_MOST_TITLE_ROWS]:
        keys = [heading_key(text) for text in rows[place] if text.strip()]
        known = {key for key in keys if key in HOLDS}
        if any(EMAIL.fullmatch(text.strip()) for text in rows[place]):
            continue
        if len(known) == 1:
            # One such word may be a surname, a role or a remark, unless the row starts a table.
            above = [rows[each] for each in filled if each < place]
            if above and (known <= ALSO_NAMES or not _could_be_titles(above, len(keys))):
                continue
            if any(map(str.isdecimal, keys)) and HOLDS[min(known)] not in _NAME_PARTS:
                continue
        names = {HOLDS[key] for key in known} & _NAME_PARTS
        if (weight := len(known) + len(names)) > most:
            best, most = place, weight
    return best


def find_columns(
    rows: Rows, name_columns: Sequence[Choice] = (), id_column: Choice | None = None
) -> Columns:
    """By the teacher's choice, or else by the headings, or else by what the cells hold."""
    header = _chosen_header(rows, [*name_columns, id_column])
    if header is None:
        header = find_header(rows)
    if header is None:
        header = _unknown_header(rows)
    headings = [] if header is None else rows[header]
    body = rows if header is None else rows[header + 1 :]
    values = {
        column: texts
        for column, cells in enumerate(zip_longest(*body, fillvalue=""))
        if (texts := [cell([text], 0) for text in islice(filter(str.strip, cells), _SAMPLE)])
    }
    held: dict[Holds, list[int]] = {holds: [] for holds in Holds}
    for column, texts in values.items():
        if holds := _holds(cell(headings, column), texts, header is not None):
            held[holds].append(column)
    # Whatever the order of the columns, so that a namesake's label stays the same.
    held[Holds.ID].sort(key=lambda column: len(heading_key(cell(headings, column))))
    ids = held[Holds.ID] if id_column is None else [_place(id_column, headings, values)]
    name = [_place(choice, headings, values) for choice in name_columns]
    if values and not name:
        name = _named_columns(held, headings, body)
    if values and not name:
        name = _unnamed_column(held, headings, values)
    email, login, role = (
        min(held[holds], default=None) for holds in (Holds.EMAIL, Holds.LOGIN, Holds.ROLE)
    )
    return Columns(header, tuple(name), tuple(ids), email, login, role)


def _could_be_titles(rows: Rows, columns_below: int) -> bool:
    if columns_below > 1:
        return not _has_data(rows[-1])
    return len(rows) == 1 or any(re.search(r"[\d:]", "".join(row)) for row in rows)


def _has_data(row: Sequence[str]) -> bool:
    texts = [text.strip() for text in row if text.strip()]
    return len(texts) > 1 and any(text.isdecimal() or EMAIL.fullmatch(text) for text in texts)


def _chosen_header(rows: Rows, choices: Sequence[Choice | None]) -> int | None:
    """The row with a heading that the teacher named."""
    wanted = {
        name_key(choice)
        for choice in choices
        if isinstance(choice, str) and not re.fullmatch(r"[A-Za-z]|\d+|", choice.strip())
    }
    if not wanted:
        return None
    for place, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        if wanted & set(map(name_key, row)):
            return place
    return None


def _unknown_header(rows: Rows) -> int | None:
    """A full row of words above the first row with numbers or addresses."""
    wide = [place for place, row in enumerate(rows) if sum(map(bool, row)) > 1]
    if len(wide) < 2 or _has_data(rows[wide[0]]) or not _has_data(rows[wide[1]]):
        return None
    return wide[0] if sum(map(bool, rows[wide[0]])) >= sum(map(bool, rows[wide[1]])) else None


def _holds(heading: str, texts: Sequence[str], has_header: bool) -> Holds | None:
    holds = HOLDS.get(heading_key(heading))
    if holds in _NAME_PARTS | {None}:
        if _mostly(texts, EMAIL.pattern):
            return Holds.EMAIL
        if holds and _mostly(texts, r"\w?\d+"):
            return Holds.ID
    if holds is Holds.ROW_NUMBER_OR_ID or not has_header:
        # A place in the list changes from week to week, and a mark is no ID either.
        is_id = _mostly(texts, r"[A-Za-z]{0,3}\d{3,}") and len(set(texts)) == len(texts)
        return Holds.ID if is_id and "1" not in texts else None
    return holds


def _mostly(texts: Sequence[str], pattern: str) -> bool:
    return 2 * sum(bool(re.fullmatch(pattern, text)) for text in texts) > len(texts)


def _named_columns(held: dict[Holds, list[int]], headings: Sequence[str], body: Rows) -> list[int]:
    given, family, either = held[Holds.GIVEN], held[Holds.FAMILY], held[Holds.NAME]
    half = given or family
    if given and family:
        parts = [given, family]
    elif either and half and not _includes(body, either[0], half[0]):
        parts = [given or either, family or either]
    else:
        parts = [(held[Holds.WHOLE_NAME] + either) or half]
    for rivals in parts:
        if len({tuple(cell(row, column) for row in body) for column in rivals}) > 1:
            listed = " or ".join(f"{letter(at)} ({cell(headings, at)})" for at in rivals)
            raise ValueError(f"the names could be in column {listed}. {_WHICH_COLUMNS}")
    if len(parts) > 1:
        parts = [parts[0], held[Holds.PARTICLE], parts[1], held[Holds.SECOND_FAMILY]]
    return [rivals[0] for rivals in parts if rivals]


def _includes(body: Rows, whole: int, part: int) -> bool:
    """Whether one column has whole names, of which the other repeats a part."""
    pairs = [(cell(row, whole), cell(row, part)) for row in body if cell(row, part)]
    repeats = sum(set(b.split()) < set(a.replace(",", " ").split()) for a, b in pairs)
    return 2 * repeats > len(pairs)


def _unnamed_column(
    held: dict[Holds, list[int]], headings: Sequence[str], values: dict[int, list[str]]
) -> list[int]:
    """The one column of words, where no heading tells."""
    known = {column for columns in held.values() for column in columns}
    words = [
        column
        for column, texts in values.items()
        if column not in known and _mostly(texts, r"(?=.*[^\W\d]{2})[^\d@]*")
    ]
    if len(words) == 1 and not headings:
        return words
    if {"first_name", "last_name"} <= set(headings):
        return []  # nbgrader needs no names, and leaves their columns empty.
    listed = ", ".join(
        f"{letter(column)} ({cell(headings, column) or short_repr(values[column][0])})"
        for column in (words or list(values))[:8]
    )
    raise ValueError(f"no heading says which column has the names: {listed}. {_WHICH_COLUMNS}")


def _place(choice: Choice, headings: Sequence[str], values: dict[int, list[str]]) -> int:
    key = name_key(str(choice))
    by_heading = [at for at in values if key and name_key(cell(headings, at)) == key]
    by_place = [at for at in values if key in (letter(at).lower(), str(at + 1))]
    found = by_place if isinstance(choice, int) else (by_heading or by_place)
    if found:
        return found[0]
    listed = ", ".join(cell(headings, at) or letter(at) for at in list(values)[:12])
    raise ValueError(f"there is no column {short_repr(choice)} with anything in it, only {listed}")
