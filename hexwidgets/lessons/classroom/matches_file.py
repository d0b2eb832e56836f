"""Reading the CSV file in which earlier versions kept decisions about doubtful names."""

import hashlib
import re
from contextlib import suppress
from pathlib import Path

from hexwidgets._common.files import starts_like
from hexwidgets.lessons.classroom.sheets import ResultsSheet
from hexwidgets.reading import name_key
from hexwidgets.reading.tables import naming, read_tables

_IS_MATCHES = starts_like(r"(sep=.)?\W*written on the sheet\W+student")


class MatchesFile:
    """A table of names or files, each with its student. It is read, and never written."""

    def __init__(self, file: Path, encoding: str | None) -> None:
        self._students: dict[str, str] = {}
        if not file.exists() or not (data := file.read_bytes()).strip():
            return
        if not _IS_MATCHES(data):
            raise ValueError(f"{str(file)!r} is not a table of matches; move it away")
        with suppress(OSError):  # It holds the secret names of live sheets.
            file.chmod(0o600)
        with naming(file):
            # Saved as .xlsx it would have another name, and would not be found.
            [table] = read_tables(data, encoding=encoding, save_as='"CSV UTF-8"')
        for row in table.filled_rows[1:]:
            written, student, *_ = (re.sub(r"^'(?=[-=+@])", "", c.strip()) for c in [*row, ""])
            if written:
                self._students[name_key(written)] = student
        self._saved = file.stat().st_mtime

    def student_for(self, sheet: ResultsSheet) -> str | None:
        """Return the student of a sheet, "" for nobody, or None if the file does not say."""
        if not self._students:
            return None
        keys = [_file_key(sheet)]
        # A decision about a name was not made for sheets that came after it.
        if (
            sheet.is_older
            or not sheet.last_answered
            or sheet.last_answered.timestamp() < self._saved
        ):
            keys.append(sheet.student)
        return next((self._students[k] for k in map(name_key, keys) if k in self._students), None)


def _file_key(sheet: ResultsSheet) -> str:
    """Return the text by which the table refers to one file."""
    if sheet.live:
        return sheet.file.rpartition("/")[2]
    rows = ((row.answer, row.attempts, str(row.when)) for row in sheet.rows.values())
    return f"{sheet.file} #{hashlib.sha256(ascii([sheet.student, *rows]).encode()).hexdigest()[:8]}"
