"""Write tables as CSV or .xlsx. Text stays text in them, whichever spreadsheet opens them."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Any

from hexwidgets._common.checks import one_of
from hexwidgets.reading.csv_writer import as_text, csv_text
from hexwidgets.reading.spreadsheets import is_xlsx, open_xlsx
from hexwidgets.reading.tables import ParsedTable

CellChanges = dict[tuple[int, int], str | float]  # By row and column, from 0.

_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# These go back as they came: Moodle's "-", a number or a telephone's, and Canvas's ="text".
_HARMLESS = re.compile(r'[-+][\d .,()%]*|="[^"]*"')
_NARROWEST, _WIDEST = 8, 40


def table_bytes(rows: Iterable[Iterable[object]], suffix: str) -> bytes:
    r"""Make a ".csv" or ".xlsx" file whose first row is the header. None is an empty cell.

    >>> table_bytes([["=Ada", None, 6]], ".csv").decode("utf-8-sig")
    "'=Ada,,6\n"
    """
    table = [["" if value is None else value for value in row] for row in rows]
    if one_of("the file's ending", suffix, (".csv", ".xlsx")) == ".csv":
        return csv_text(table).encode(errors="replace")
    from openpyxl.styles import Font

    book = _new_workbook(table)
    sheet = book.active
    for cells in sheet.columns:
        cells[0].font = Font(bold=True)
        width = max(len(str(cell.value or "")) for cell in cells) + 2
        sheet.column_dimensions[cells[0].column_letter].width = min(max(width, _NARROWEST), _WIDEST)
    sheet.freeze_panes = "B2"
    return _workbook_bytes(book)


def changed_xlsx(table: ParsedTable, changes: CellChanges, new_row: int | None) -> bytes:
    """Make a copy of a spreadsheet with some cells changed. `new_row` is not in the file yet."""
    if is_xlsx(table.data):
        book = open_xlsx(table.data)
        sheet = book[table.sheet]
        if new_row is not None:
            sheet.insert_rows(new_row + 1)
            changes = {(new_row, at): text for at, text in enumerate(table.rows[new_row])} | changes
    else:  # .xls and .ods cannot be written, so the copy has only the text of the cells.
        book = _new_workbook(table.rows)
        sheet = book.active
    for (row, column), value in changes.items():
        _put(sheet.cell(row + 1, column + 1), value)
    return _workbook_bytes(book)


def changed_csv(table: ParsedTable, changes: CellChanges, header: int) -> bytes:
    """Make a text copy of a table with some cells changed, written the way the original was."""
    rows = [
        [each if _HARMLESS.fullmatch(each) else as_text(each) for each in row] for row in table.rows
    ]
    # Canvas wants as many cells in each row as in the header.
    width = max([*map(len, rows), *(column + 1 for _, column in changes)])
    for row in filter(None, rows[header:]):
        row += [""] * (width - len(row))
    mark = _decimal_mark(table)
    for (place, column), value in changes.items():
        is_text = isinstance(value, str)
        rows[place][column] = as_text(value) if is_text else f"{value:.10g}".replace(".", mark)
    # Blackboard wants its quotes back.
    field = rf'"(?:[^"]|"")*"{re.escape(table.separator)}?'
    quoted = re.match(rf"(?:{field}){{2,}}+(?![^\r\n])", table.text.lstrip())
    quoting: Any = csv.QUOTE_ALL if quoted else csv.QUOTE_MINIMAL
    line_end = re.findall(r"\r\n?|\n", table.text + "\n")[0]
    text = table.preamble
    for row in rows:  # With another line end than its own, csv would leave a "\r" unquoted.
        csv.writer(line := io.StringIO(), delimiter=table.separator, quoting=quoting).writerow(row)
        text += line.getvalue().removesuffix("\r\n") + line_end
    try:
        return text.encode(table.encoding)
    except UnicodeEncodeError as error:
        raise ValueError(
            f"the class list's encoding, {table.encoding}, has no "
            f"{error.object[error.start]!r}. Save the list as UTF-8"
        ) from None


def _decimal_mark(table: ParsedTable) -> str:
    """Return the mark that the table's own numbers have. Semicolons go with decimal commas."""
    cells = (text.strip() for row in table.rows for text in row)
    marks = [match[1] for text in cells if (match := re.fullmatch(r"\d+([.,])\d\d?", text))]
    return max(",." if table.separator == ";" else ".,", key=marks.count)


def _new_workbook(rows: Iterable[Iterable[object]]) -> Any:
    """Make an openpyxl workbook whose one sheet holds these rows."""
    import openpyxl

    book = openpyxl.Workbook()
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            _put(book.active.cell(number, column), value)
    return book


def _put(cell: Any, value: object) -> None:
    """Set an openpyxl cell to a number, or else to text."""
    if isinstance(value, int | float):
        cell.value = value
    else:
        cell.value = _NOT_IN_XML.sub("", str(value)) or None
        if cell.data_type in ("f", "e"):  # openpyxl took it for a formula or an error code.
            cell.data_type, cell.quotePrefix = "s", True


def _workbook_bytes(book: Any) -> bytes:
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
