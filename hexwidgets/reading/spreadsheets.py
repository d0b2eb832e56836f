"""Read the cells of .xlsx, .xls and .ods files as text.

openpyxl reads .xlsx, because it knows a cell's number format, which holds the zeros of an ID such
as 00123. python-calamine reads the other formats. Both are imported only when they are needed.
"""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from hexwidgets._common.checks import one_of

MOST_UNPACKED_BYTES = 50 * 2**20
MOST_CELLS = 2_000_000

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

_SheetRows = Iterable[list[str]]


def is_office_file(data: bytes) -> bool:
    """Whether the file is in one of the containers that spreadsheets are saved in."""
    return data.startswith((_ZIP, _OLD_OFFICE))


def is_xlsx(data: bytes) -> bool:
    """Whether the file is an .xlsx, the one spreadsheet format that can also be written."""
    return any(part.filename == "xl/workbook.xml" for part in _zip_members(data))


def open_xlsx(data: bytes, **options: bool) -> Any:
    """Open an .xlsx file as an openpyxl workbook."""
    import openpyxl

    with _reporting_failure():
        return openpyxl.load_workbook(io.BytesIO(data), **options)


def read_worksheets(data: bytes, only: str | None = None) -> dict[str, list[list[str]]]:
    """Return the rows of each visible sheet that holds anything, or of the sheet named `only`."""
    if sum(part.file_size for part in _zip_members(data)) > MOST_UNPACKED_BYTES:
        raise ValueError(f"it unpacks to more than {MOST_UNPACKED_BYTES // 2**20} MB")
    sheets, visible = _xlsx_sheets(data) if is_xlsx(data) else _other_sheets(data)
    found: dict[str, list[list[str]]] = {}
    cells = 0
    for title in visible if only is None else [one_of("sheet", only, sheets)]:
        rows = []
        with _reporting_failure():
            for row in sheets[title]:
                rows.append(row)
                cells += len(row) or 1
                if cells > MOST_CELLS:
                    break
        if cells > MOST_CELLS:
            raise ValueError(f"it has more than {MOST_CELLS:,} cells")
        while rows and not any(rows[-1]):  # Formatting often runs on far below the table.
            rows.pop()
        if rows:
            found[title] = rows
    return found


def _zip_members(data: bytes) -> list[zipfile.ZipInfo]:
    if not data.startswith(_ZIP):
        return []
    with _reporting_failure(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        return archive.infolist()


def _xlsx_sheets(data: bytes) -> tuple[dict[str, _SheetRows], list[str]]:
    """Return each sheet's rows, to be read on demand, and the titles of the visible sheets."""
    from openpyxl.utils.escape import unescape

    def rows(sheet: Any) -> _SheetRows:
        sheet.reset_dimensions()  # Some programs state a wrong size, which would hide rows.
        for row in sheet.iter_rows():
            # Excel stores a carriage return as _x000D_.
            yield [unescape(_text(cell.value, cell.number_format or "")) for cell in row]

    sheets = open_xlsx(data, read_only=True, data_only=True).worksheets
    visible = [sheet.title for sheet in sheets if sheet.sheet_state == "visible"]
    return {sheet.title: rows(sheet) for sheet in sheets}, visible


def _other_sheets(data: bytes) -> tuple[dict[str, _SheetRows], list[str]]:
    """Do the same as `_xlsx_sheets` for an .xls or .ods file."""
    with _reporting_failure():
        from python_calamine import SheetVisibleEnum, load_workbook

        book = load_workbook(io.BytesIO(data))

    def rows(title: str) -> _SheetRows:
        sheet = book.get_sheet_by_name(title)
        _, last_column = sheet.end or (0, 0)
        # One row more than the limit allows is enough to be refused.
        enough = MOST_CELLS // (last_column + 1) + 1
        for row in sheet.to_python(skip_empty_area=False, nrows=enough):
            yield list(map(_text, row))

    sheets = book.sheets_metadata
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    return {sheet.name: rows(sheet.name) for sheet in sheets}, visible


def _text(value: object, number_format: str = "") -> str:
    """Write a cell's value as a spreadsheet shows it."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float) and value % 1 == 0:
        # An ID such as 00123 is stored as 123, with the format 00000.
        digits = len(number_format) if set(number_format) == {"0"} else 0
        return str(int(value)).zfill(digits)
    if isinstance(value, datetime.datetime) and number_format and "h" not in number_format.lower():
        return value.date().isoformat()
    return str(value)


@contextmanager
def _reporting_failure() -> Iterator[None]:
    """Turn any error of a library into a ValueError that gives the library's reason."""
    try:
        # openpyxl warns of styles and extensions, which hold no data.
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:  # Broken XML or a broken zip can raise nearly anything.
        raise ValueError(f"it cannot be read as a spreadsheet ({error})") from error
