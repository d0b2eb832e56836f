"""Find a table's header, and the columns that say who a student is."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import get_args

from hexwidgets._common.checks import short_repr
from hexwidgets.lessons.classroom import headings as words
from hexwidgets.lessons.classroom.headings import KINDS, ColumnKind, NamePart, heading_key
from hexwidgets.reading import name_key, tidy_name

Rows = Sequence[Sequence[str]]
Choice = str | int  # A column's heading, its letter, or its number from 1.

EMAIL = re.compile(r"\w[^\s@<>(),;]*@[^\s@<>(),;]+")
_PARTICIPANT = rf"({'|'.join(words.PARTICIPANT)})\d+"
_MOST_TITLE_ROWS = 30
_SAMPLE = 200  # So many cells show what a column holds.
_WHICH_COLUMNS = (
    "Say where the names are, given name first, with --name-columns (name_columns= in Python)"
)
_NAME_PARTS = set(get_args(NamePart))


@dataclass(frozen=True)
class ColumnLayout:
    """Where a table has its header and each fact about a student, counted from 0."""

    header: int | None = None
    name: tuple[int, ...] = ()  # In the order in which the parts are printed.
    ids: tuple[int, ...] = ()  # The best first.
    email: int | None = None
    login: int | None = None
    role: int | None = None
    participant: int | None = None


def cell(row: Sequence[str], column: int | None) -> str:
    """Return a cell's text, without the `="007"` or `'007` that a spreadsheet would hide."""
    if column is None or column >= len(row):
        return ""
    text = row[column].strip()
    if wrapped := re.fullmatch(r"""="(.*)"|'([-=+@].*|\d+)""", text):
        text = wrapped[1] or wrapped[2] or ""
    return tidy_name(text)


def letter(column: int) -> str:
    """Return a column's letters in a spreadsheet.

    >>> letter(0), letter(27)
    ('A', 'AB')
    """
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def find_header(rows: Rows) -> int | None:
    """Find the early row with the most known headings. A title such as "Students" has fewer."""
    filled = [place for place, row in enumerate(rows) if any(map(str.strip, row))]
    best, most = None, 0
    for place in filled[:_MOST_TITLE_ROWS]:
        keys = [heading_key(text) for text in rows[place] if text.strip()]
        known = {key for key in keys if key in KINDS}
        if any(EMAIL.fullmatch(text.strip()) for text in rows[place]):
            continue
        if len(known) == 1:
            # One such word may be a surname, a role or a remark, unless the row starts a table.
            above = [rows[each] for each in filled if each < place]
            if above and (known <= words.ALSO_NAMES or not _could_be_titles(above, len(keys))):
                continue
            if any(map(str.isdecimal, keys)) and KINDS[min(known)] not in _NAME_PARTS:
                continue
        names = {KINDS[key] for key in known} & _NAME_PARTS
        if (weight := len(known) + len(names)) > most:
            best, most = place, weight
    return best


def find_columns(
    rows: Rows, name_columns: Sequence[Choice] = (), id_column: Choice | None = None
) -> ColumnLayout:
    """Find the columns by the teacher's choice, or else their headings, or else their cells."""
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
    by_kind: dict[ColumnKind, list[int]] = defaultdict(list)
    for column, texts in values.items():
        if kind := _kind_of(cell(headings, column), texts, header is not None):
            by_kind[kind].append(column)
    # Whatever the order of the columns, so that a namesake's label stays the same.
    by_kind["id"].sort(key=lambda column: len(heading_key(cell(headings, column))))
    ids = by_kind["id"] if id_column is None else [_chosen_column(id_column, headings, values)]
    name = [_chosen_column(choice, headings, values) for choice in name_columns]
    if values and not name:
        name = _named_columns(by_kind, headings, body)
    if values and not name:
        name = _unnamed_column(by_kind, headings, values)
    others: list[ColumnKind] = ["email", "login", "role", "participant"]
    firsts = (min(by_kind[kind], default=None) for kind in others)
    return ColumnLayout(header, tuple(name), tuple(ids), *firsts)


def _could_be_titles(rows: Rows, columns_below: int) -> bool:
    if columns_below > 1:
        return not _has_data(rows[-1])
    return len(rows) == 1 or any(re.search(r"[\d:]", "".join(row)) for row in rows)


def _has_data(row: Sequence[str]) -> bool:
    texts = [text.strip() for text in row if text.strip()]
    return len(texts) > 1 and any(text.isdecimal() or EMAIL.fullmatch(text) for text in texts)


def _chosen_header(rows: Rows, choices: Sequence[Choice | None]) -> int | None:
    """Find the row that has a heading which the teacher named."""
    wanted = {
        name_key(choice)
        for choice in choices
        if isinstance(choice, str) and not re.fullmatch(r"[A-Za-z]|\d+|", choice.strip())
    }
    early = enumerate(rows[:_MOST_TITLE_ROWS] if wanted else [])
    return next((place for place, row in early if wanted & set(map(name_key, row))), None)


def _unknown_header(rows: Rows) -> int | None:
    """Find a full row of words above the first row with numbers or addresses."""
    wide = [place for place, row in enumerate(rows) if sum(map(bool, row)) > 1]
    if len(wide) < 2 or _has_data(rows[wide[0]]) or not _has_data(rows[wide[1]]):
        return None
    return wide[0] if sum(map(bool, rows[wide[0]])) >= sum(map(bool, rows[wide[1]])) else None


def _kind_of(heading: str, texts: Sequence[str], has_header: bool) -> ColumnKind | None:
    kind = KINDS.get(heading_key(heading))
    if kind in _NAME_PARTS | {None}:
        if _mostly(texts, EMAIL.pattern):
            return "email"
        if kind and _mostly(texts, r"\w?\d+"):
            return "id"
    keys = [heading_key(text) if text[:1].isupper() else "" for text in texts]  # Not a login.
    if has_header and kind not in _NAME_PARTS and _mostly(keys, _PARTICIPANT):
        return "participant"
    if kind == "number" or not has_header:
        # A place in the list changes from week to week, and a mark is no ID either.
        is_id = _mostly(texts, r"[A-Za-z]{0,3}\d{3,}") and len(set(texts)) == len(texts)
        return "id" if is_id and "1" not in texts else None
    return kind


def _mostly(texts: Sequence[str], pattern: str) -> bool:
    return 2 * sum(bool(re.fullmatch(pattern, text)) for text in texts) > len(texts)


def _named_columns(
    by_kind: dict[ColumnKind, list[int]], headings: Sequence[str], body: Rows
) -> list[int]:
    given, family, either = (by_kind["given"], by_kind["family"], by_kind["name"])
    half = given or family
    if given and family:
        parts = [given, family]
    elif either and half and not _includes(body, either[0], half[0]):
        parts = [given or either, family or either]
    else:
        parts = [(by_kind["whole"] + either) or by_kind["sortable"] or half]
    for rivals in parts:
        if len({tuple(cell(row, column) for row in body) for column in rivals}) > 1:
            listed = " or ".join(f"{letter(at)} ({cell(headings, at)})" for at in rivals)
            raise ValueError(f"the names could be in column {listed}. {_WHICH_COLUMNS}")
    if len(parts) > 1:
        parts = [parts[0], by_kind["particle"], parts[1], by_kind["second family"]]
    return [rivals[0] for rivals in parts if rivals]


def _includes(body: Rows, whole: int, part: int) -> bool:
    """Whether one column has whole names, of which the other repeats a part."""
    pairs = [(cell(row, whole), cell(row, part)) for row in body if cell(row, part)]
    repeats = sum(set(b.split()) < set(a.replace(",", " ").split()) for a, b in pairs)
    return 2 * repeats > len(pairs)


def _unnamed_column(
    by_kind: dict[ColumnKind, list[int]], headings: Sequence[str], values: dict[int, list[str]]
) -> list[int]:
    """Find the only column of words, for a table whose headings do not say which has names."""
    known = {column for columns in by_kind.values() for column in columns}
    wordy = [
        column
        for column, texts in values.items()
        if column not in known and _mostly(texts, r"(?=.*[^\W\d]{2})[^\d@]*")
    ]
    if len(wordy) == 1 and not headings:
        return wordy
    if {"first_name", "last_name"} <= set(headings):
        return []  # nbgrader needs no names, and leaves their columns empty.
    listed = ", ".join(
        f"{letter(column)} ({cell(headings, column) or short_repr(values[column][0])})"
        for column in (wordy or list(values))[:8]
    )
    raise ValueError(f"no heading says which column has the names: {listed}. {_WHICH_COLUMNS}")


def _chosen_column(choice: Choice, headings: Sequence[str], values: dict[int, list[str]]) -> int:
    key = name_key(str(choice))
    by_heading = [at for at in values if key and name_key(cell(headings, at)) == key]
    by_place = [at for at in values if key in (letter(at).lower(), str(at + 1))]
    found = by_place if isinstance(choice, int) else (by_heading or by_place)
    if found:
        return found[0]
    listed = ", ".join(cell(headings, at) or letter(at) for at in list(values)[:12])
    raise ValueError(f"there is no column {short_repr(choice)} with anything in it, only {listed}")
