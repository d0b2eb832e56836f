"""Excel's .xlsx files, through openpyxl, which only a teacher installs."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from hexwidgets._common.checks import one_of

MOST_UNPACKED_BYTES = 50 * 2**20
MOST_CELLS = 2_000_000


def openpyxl() -> Any:
    """The library, or an error that says how to get it."""
    try:
        import openpyxl
    except ImportError:
        raise ValueError(
            "an .xlsx file needs openpyxl, which comes with the 'app' extra. "
            "Run pip install openpyxl, or use a .csv file"
        ) from None
    return openpyxl


def load(data: bytes, **options: bool) -> Any:
    """The file as an openpyxl workbook."""
    with _damage_named(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
    if not any(part.filename.startswith("xl/") for part in parts):
        raise ValueError(
            "it is a zip file or a document, not a table. Save the table as .xlsx or .csv"
        )
    if sum(part.file_size for part in parts) > MOST_UNPACKED_BYTES:
        raise ValueError(f"it unpacks to more than {MOST_UNPACKED_BYTES // 2**20} MB")
    library = openpyxl()
    with _damage_named():
        return library.load_workbook(io.BytesIO(data), **options)


def read_sheets(data: bytes, only: str | None = None) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet that holds anything, or of the one that is named."""
    sheets = load(data, read_only=True, data_only=True).worksheets
    if only is None:
        sheets = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    else:
        only = one_of("sheet", only, [sheet.title for sheet in sheets])
        sheets = [sheet for sheet in sheets if sheet.title == only]
    found: dict[str, list[list[str]]] = {}
    cells = 0
    with _damage_named():
        for sheet in sheets:
            sheet.reset_dimensions()  # Some programs state a wrong size, which would hide rows.
            for row in sheet.iter_rows():
                cells += len(row) or 1
                if cells > MOST_CELLS:
                    break
                found.setdefault(sheet.title, []).append(list(map(_text, row)))
    if cells > MOST_CELLS:
        raise ValueError(f"it has more than {MOST_CELLS:,} cells")
    for rows in found.values():
        while rows and not any(rows[-1]):  # Formatting often runs on far below the table.
            rows.pop()
    return {title: rows for title, rows in found.items() if rows}


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        from openpyxl.utils.escape import unescape

        return str(unescape(value))  # Excel stores a carriage return as _x000D_.
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float) and value % 1 == 0:
        # An ID such as 00123 is stored as 123, with the format 00000.
        digits = len(cell.number_format) if set(cell.number_format) == {"0"} else 0
        return str(int(value)).zfill(digits)
    if isinstance(value, datetime.datetime) and "h" not in cell.number_format.lower():
        return value.date().isoformat()
    return str(value)


@contextmanager
def _damage_named() -> Iterator[None]:
    try:
        # openpyxl warns of styles and extensions, which hold no data.
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:  # Broken XML or a broken zip can raise nearly anything.
        raise ValueError("it is a damaged .xlsx or zip file") from error
