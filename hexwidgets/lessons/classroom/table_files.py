"""The one writer of tables. Text stays text in them, whichever spreadsheet opens them."""

import io
import re
from collections.abc import Iterable
from typing import Any

from hexwidgets._common.checks import one_of
from hexwidgets.reading.csv_writer import csv_text

_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NARROWEST, _WIDEST = 8, 40


def table_bytes(rows: Iterable[Iterable[object]], suffix: str) -> bytes:
    r"""A ".csv" or ".xlsx" file whose first row is the header. None is an empty cell.

    >>> table_bytes([["=Ada", None, 6]], ".csv").decode("utf-8-sig")
    "'=Ada,,6\n"
    """
    table = [["" if value is None else value for value in row] for row in rows]
    if one_of("the file's ending", suffix, (".csv", ".xlsx")) == ".csv":
        return csv_text(table).encode(errors="replace")
    from openpyxl.styles import Font

    book = new_workbook(table)
    sheet = book.active
    for cells in sheet.columns:
        cells[0].font = Font(bold=True)
        width = max(len(str(cell.value or "")) for cell in cells) + 2
        sheet.column_dimensions[cells[0].column_letter].width = min(max(width, _NARROWEST), _WIDEST)
    sheet.freeze_panes = "B2"
    return workbook_bytes(book)


def new_workbook(rows: Iterable[Iterable[object]]) -> Any:
    """Make an openpyxl workbook whose one sheet holds these rows."""
    import openpyxl

    book = openpyxl.Workbook()
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            put(book.active.cell(number, column), value)
    return book


def put(cell: Any, value: object) -> None:
    """Set an openpyxl cell to a number, or else to text."""
    if isinstance(value, int | float):
        cell.value = value
    elif text := _NOT_IN_XML.sub("", str(value)):
        cell.value = text
        if cell.data_type != "s":  # openpyxl took it for a formula or an error code.
            cell.data_type, cell.quotePrefix = "s", True


def workbook_bytes(book: Any) -> bytes:
    """An openpyxl workbook as a file."""
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
