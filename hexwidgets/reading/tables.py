"""Read text files and tables as people save them. docs/teach/class-lists.md has the limits."""

import codecs
import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from hexwidgets._common.checks import short_repr
from hexwidgets._common.files import FilePath, as_path, when_closed
from hexwidgets.reading.spreadsheets import MOST_CELLS, is_office_file, read_worksheets

MOST_BYTES = 10 * 2**20
MOST_ROWS = 100_000
MOST_COLUMNS = 2000

_GIVE_THE_ENCODING = (
    "give its encoding, such as cp1252, with --encoding "
    "(in Python, encoding= of ClassList.read or Gradebook)"
)

_SAMPLE = 2**16  # So many characters are enough to show the separator.
_QUOTED = re.compile(r'(?:^|(?<=[,;\t|\r\n])) *+"[^"]*+(?:""[^"]*+)*+"')
_STATED_SEPARATOR = re.compile(r'"?sep=([^\w\r\n"])"?[,;\t]*(?:\r\n|\r|\n)', re.IGNORECASE)
_END = "\0"
_NOT_TABLES = {b"%PDF": "a PDF", b"{\\rtf": "rich text"}


@dataclass(frozen=True)
class ParsedTable:
    """Every row of a text file or of a spreadsheet's sheet, and how they were saved.

    Cells keep their spaces, and rows their own lengths. Only a spreadsheet has `data` and `sheet`,
    and only a text file has the fields after those.
    """

    rows: list[list[str]]
    data: bytes = field(default=b"", repr=False)
    sheet: str = ""
    text: str = field(default="", repr=False)
    encoding: str = "utf-8"
    separator: str = ","
    preamble: str = ""  # Excel's `sep=;` line.

    @property
    def filled_rows(self) -> list[list[str]]:
        """The rows that are not blank."""
        return [row for row in self.rows if any(map(str.strip, row))]


def read_tables(
    source: FilePath | bytes,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    save_as: str = '"CSV UTF-8" or .xlsx',
) -> list[ParsedTable]:
    r"""Read the one table of a text file, or a table for each sheet of a spreadsheet.

    There is always at least one. Text in UTF-8 or with a byte-order mark is read whatever
    `encoding` says, so that one option can serve a folder of mixed files. No other encoding can be
    told from the bytes, so without `encoding` the error advises saving the file as `save_as`.

    >>> read_tables(b'name;score\r\n\r\n"Quill; Ada";4,5\r\n')[0].filled_rows
    [['name', 'score'], ['Quill; Ada', '4,5']]
    """
    data = _contents(source)
    if is_office_file(data):
        sheets = read_worksheets(data, sheet)
        tables = [ParsedTable(rows, data, title) for title, rows in sheets.items()]
    elif sheet is not None:
        raise ValueError("it is a text file, so it has no sheets to choose from")
    else:
        remedies = f"Save it as {save_as}, or {_GIVE_THE_ENCODING}"
        tables = [_parse_csv(*_decode(data, encoding, remedies))]
    for table in tables:
        _check_size(table.rows)
    return list(map(_split_single_column, tables)) or [ParsedTable([])]


def read_text(path: FilePath) -> str:
    """Read a Unicode text file. An error starts with the file's name."""
    with naming(path):
        text, _ = _decode(_contents(path), None, "Save it as UTF-8")
    return text


def check_encoding(encoding: str) -> str:
    """Return Python's own name for a text encoding, or raise ValueError if there is none."""
    try:
        "a".encode(encoding)  # Unlike a lookup, this refuses codecs such as "zip".
    except (LookupError, UnicodeError):
        raise ValueError(f"there is no encoding called {short_repr(encoding)}") from None
    return codecs.lookup(encoding).name


@contextmanager
def naming(source: FilePath | bytes) -> Iterator[None]:
    """Put the file's name at the start of any ValueError that is raised inside."""
    name = "the file" if isinstance(source, bytes) else as_path(source).name
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def _contents(source: FilePath | bytes) -> bytes:
    if isinstance(source, bytes):
        data = source
    else:
        with when_closed(as_path(source), lambda path: path.open("rb")) as file:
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


def _decode(data: bytes, encoding: str | None, remedies: str) -> tuple[str, str]:
    """Return the text of a file, and the encoding in which to write it back."""
    # This looks at the first four bytes. Only these three answers come from a byte-order mark.
    marked = json.detect_encoding(data)
    if marked in {"utf-8-sig", "utf-16", "utf-32"}:
        candidates: list[str] = [marked]
        problem = "it is damaged: not all of it is in the encoding that its byte-order mark names"
    elif encoding is None:
        candidates = ["utf-8"]
        problem = f"it is not UTF-8 text. {remedies}"
    else:
        candidates = ["utf-8", check_encoding(encoding)]
        problem = f"it is neither UTF-8 nor {encoding} text. {remedies}"
    for candidate in candidates:
        with suppress(UnicodeError):
            # Old programs pad a file with zeros, or end it with Ctrl+Z.
            text = data.decode(candidate).lstrip("\ufeff").rstrip("\0\x1a")
            if "\0" not in text:  # Zeros are valid in UTF-8, but no text has them.
                # UTF-16 that came without a byte-order mark goes back with one.
                return text, re.sub("-[lb]e$", "", candidate)
            problem = f"it has a zero byte, so it is damaged or is not UTF-8 text. {remedies}"
    raise ValueError(problem)


def _parse_csv(text: str, encoding: str) -> ParsedTable:
    """Split text into rows and cells, at the separator that it states or that most lines have."""
    if stated := _STATED_SEPARATOR.match(text):
        preamble, separator = stated[0], stated[1]
    else:
        preamble, separator = "", _separator(text)
    text = text.removeprefix(preamble)
    rows = _split_quoted_lines(_split(text, separator), separator)
    return ParsedTable(
        rows, text=text, encoding=encoding, separator=separator[0], preamble=preamble
    )


def _check_size(rows: list[list[str]]) -> None:
    if len(rows) > MOST_ROWS:
        raise ValueError(f"it has more than {MOST_ROWS:,} rows")
    if any(any(row[MOST_COLUMNS:]) for row in rows):
        raise ValueError(f"it has more than {MOST_COLUMNS:,} columns")
    if sum(map(len, rows)) > MOST_CELLS:
        raise ValueError(f"it has more than {MOST_CELLS:,} cells")


def _split_single_column(table: ParsedTable) -> ParsedTable:
    """Split a table that was pasted into one column, or is lined up with spaces, into columns."""
    if any(any(row[1:]) for row in table.rows):
        return table
    lines = [row[0].strip() for row in table.rows if row and row[0].strip()]
    text = "\n".join(lines)
    if len(lines) > 1 and re.search(r"[\d@]", text):
        if all(re.search(r"[,;\t]\S", line) for line in lines):
            return _parse_csv(table.preamble + text, table.encoding)
        if all("  " in line for line in lines):
            return _parse_csv(table.preamble + re.sub("  +", "\t", text), table.encoding)
    return table


def _separator(text: str) -> str:
    """Return the separator that most lines have. A comma with a space after it is the last resort.

    `csv.Sniffer` gives up on a title above the header, and splits a plain list of "Quill, Ada".
    """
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


def _split_quoted_lines(rows: list[list[str]], separator: str) -> list[list[str]]:
    """Split the lines that Excel, set to another separator, took for one cell and put in quotes."""
    width = max(map(len, rows), default=0)
    for place, row in enumerate(rows):
        if width > 2 and len(row) == 1 and row[0].count(separator[0]) >= width - 1:
            inner = list(csv.reader(io.StringIO(row[0], newline=""), delimiter=separator[0]))
            if list(map(len, inner)) == [width]:
                rows[place] = inner[0]
    return rows
