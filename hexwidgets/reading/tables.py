"""The one reader of people's text files and tables. docs/class-lists.md has the limits."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from hexwidgets._common.files import FilePath, as_path
from hexwidgets.reading import xlsx
from hexwidgets.reading.encodings import decode

MOST_BYTES = 10 * 2**20
MOST_ROWS = 100_000
MOST_COLUMNS = 2000

_SAMPLE = 2**16  # So many characters are enough to show the separator.
_QUOTED = re.compile(r'(?:^|(?<=[,;\t|\r\n])) *+"[^"]*+(?:""[^"]*+)*+"')
_STATED_SEPARATOR = re.compile(r'"?sep=([^\w\r\n"])"?[,;\t]*(?:\r\n|\r|\n)', re.IGNORECASE)
_END = "\0"
_NOT_TABLES = {
    b"\xd0\xcf\x11\xe0": "an old Office file (.xls or .doc), or one with a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
}


@dataclass(frozen=True)
class Table:
    """Every row of a file or a sheet, blank ones too, and how they were saved."""

    rows: list[list[str]]
    data: bytes = field(default=b"", repr=False)
    sheet: str = ""  # Only an .xlsx has this and `data`, and only a text file has the rest.
    text: str = field(default="", repr=False)
    encoding: str = "utf-8"
    separator: str = ","
    preamble: str = ""  # A byte-order mark, and Excel's `sep=;` line.


def read_text(source: FilePath | bytes, name: str = "", *, encoding: str | None = None) -> str:
    r"""A text file in any encoding, with `\n` for every line end.

    >>> read_text("Zoë\r\n".encode("utf-16"))
    'Zoë\n'
    """
    with naming(source, name):
        text, _ = decode(_contents(source), encoding)
    return re.sub(r"\r\n?", "\n", _trimmed(text))


def read_table(
    source: FilePath | bytes, name: str = "", *, encoding: str | None = None
) -> list[list[str]]:
    r"""The rows that are not blank, of an .xlsx's first sheet or of text with any separator.

    Cells keep their spaces, and rows their own lengths. A ValueError starts with `name`, or else
    the file's name, and gives the cause.

    >>> read_table(b'name;score\r\n\r\n"Quill; Ada";4,5\r\n')
    [['name', 'score'], ['Quill; Ada', '4,5']]
    """
    with naming(source, name):
        first, *_ = read_tables(source, encoding=encoding)
    return [row for row in first.rows if any(map(str.strip, row))]


def read_tables(
    source: FilePath | bytes, *, encoding: str | None = None, sheet: str | None = None
) -> list[Table]:
    """The one table of a text file, or a table for each sheet of an .xlsx. Never none."""
    data = _contents(source)
    if data.startswith(b"PK\x03\x04"):
        tables = [Table(rows, data, title) for title, rows in xlsx.read_sheets(data, sheet).items()]
    elif sheet is not None:
        raise ValueError("it is not an .xlsx file, so it has no sheets to choose from")
    else:
        tables = [_parsed(*decode(data, encoding))]
    for table in tables:
        _check_size(table.rows)
    return list(map(_spread, tables)) or [Table([])]


@contextmanager
def naming(source: FilePath | bytes, name: str = "") -> Iterator[None]:
    """Make a ValueError say which file it is about."""
    name = name or ("the file" if isinstance(source, bytes) else as_path(source).name)
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def _contents(source: FilePath | bytes) -> bytes:
    if isinstance(source, bytes):
        data = source
    else:
        with as_path(source).open("rb") as file:
            # Asking for the limit at once would allocate all of it for every small file.
            data = file.read(_SAMPLE)
            if len(data) == _SAMPLE:
                data += file.read(MOST_BYTES)
    if len(data) > MOST_BYTES:
        raise ValueError(f"it is larger than {MOST_BYTES // 2**20} MB")
    for start, kind in _NOT_TABLES.items():
        if data.startswith(start):
            raise ValueError(f"it is {kind}. Save it as .xlsx, .csv or plain text")
    return data


def _check_size(rows: list[list[str]]) -> None:
    if len(rows) > MOST_ROWS:
        raise ValueError(f"it has more than {MOST_ROWS:,} rows")
    if any(any(row[MOST_COLUMNS:]) for row in rows):
        raise ValueError(f"it has more than {MOST_COLUMNS:,} columns")
    if sum(map(len, rows)) > xlsx.MOST_CELLS:
        raise ValueError(f"it has more than {xlsx.MOST_CELLS:,} cells")


def _parsed(whole: str, encoding: str) -> Table:
    text = _trimmed(whole)
    preamble = "\ufeff" if whole.startswith("\ufeff") else ""
    if stated := _STATED_SEPARATOR.match(text):
        text = text[stated.end() :]
        preamble = preamble + stated[0]
        separator = stated[1]
    else:
        separator = _separator(text)
    rows = _unwrapped(_split(text, separator), separator)
    return Table(rows, text=text, encoding=encoding, separator=separator[0], preamble=preamble)


def _spread(table: Table) -> Table:
    """A table that has landed in one column, or is lined up with spaces, in its real columns."""
    if any(any(row[1:]) for row in table.rows):
        return table
    lines = [row[0].strip() for row in table.rows if row and row[0].strip()]
    text = "\n".join(lines)
    if len(lines) > 1 and re.search(r"[\d@]", text):
        if all(re.search(r"[,;\t]\S", line) for line in lines):
            return _parsed(table.preamble + text, table.encoding)
        if all("  " in line for line in lines):
            return _parsed(table.preamble + re.sub("  +", "\t", text), table.encoding)
    return table


def _trimmed(text: str) -> str:
    """Without the byte-order mark, or the padding and end-of-file mark of old programs."""
    return text.lstrip("\ufeff").rstrip("\0\x1a")


def _separator(text: str) -> str:
    """What parts the cells of most lines. A comma with a space after it is the last resort."""
    unquoted = _QUOTED.sub("x", text[:_SAMPLE]).replace(", ", "\0")
    lines = [line for line in re.split(r"[\r\n]+", unquoted, maxsplit=200)[:200] if line.strip()]

    def support(separator: str) -> tuple[int, int]:
        counts = Counter(line.count(separator) for line in lines if separator in line)
        return counts.total(), max(counts.values(), default=0)

    best = max([each for each in "\t;|," if each in unquoted], key=support, default=",")
    if "\0" in unquoted and support("\0")[0] > 2 * support(best)[0]:
        return ", "
    return best


def _split(text: str, separator: str) -> list[list[str]]:
    # An open quote swallows the rest of the file, and this last line with it.
    lines = io.StringIO(f"{text}\n{_END}", newline="")
    reader = csv.reader(lines, delimiter=separator[0], skipinitialspace=separator == ", ")
    rows: list[list[str]] = []
    first_line = next_line = 1
    try:
        for row in reader:
            rows.append(row)
            first_line, next_line = next_line, reader.line_num + 1
            if len(rows) > MOST_ROWS + 2:  # Enough to be refused.
                return rows
    except csv.Error:
        limit = csv.field_size_limit()
        raise ValueError(f"a cell from line {next_line} has over {limit:,} characters") from None
    if rows.pop() != [_END]:
        raise ValueError(f"a quotation mark in line {first_line} is never closed")
    if text.endswith("\n"):
        rows.pop()
    return rows


def _unwrapped(rows: list[list[str]], separator: str) -> list[list[str]]:
    """Excel, set to another separator, takes a line for one cell, and saves it inside quotes."""
    width = max(map(len, rows), default=0)
    for place, row in enumerate(rows):
        if width > 2 and len(row) == 1 and row[0].count(separator[0]) >= width - 1:
            inner = list(csv.reader(io.StringIO(row[0], newline=""), delimiter=separator[0]))
            if list(map(len, inner)) == [width]:
                rows[place] = inner[0]
    return rows
