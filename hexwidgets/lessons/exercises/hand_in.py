"""The results sheet's format, and the files that a workbook writes after every answer."""

import hashlib
import re
import secrets

from hexwidgets._common.files import FilePath, Kind, starts_like
from hexwidgets._common.folder import OwnFile, SharedFolder

# docs/teach/workbooks.md describes them. Format 1 has only the first seven, and format 2 fourteen.
COLUMNS = (
    *("student", "workbook", "seed", "exercise", "score", "attempts", "answer"),
    *("when", "question", "mistakes", "code", "dealt_to", "built_in", "tries"),
    *("student_id", "assignment", "points", "round", "history"),
)
RESULTS_SHEET = Kind("a results sheet", starts_like(r"(sep=.)?\W*student\W+workbook\W+seed\W"))
_KEPT_TRIES = Kind("a workbook's tries", starts_like(r'\{"name"'))

# The gradebook joins sheets with such names as one piece of work, and not as duplicates.
LIVE_NAME = re.compile(r"\.live-[0-9a-f]{16}\.\w+$")
_LONGEST_STEM = 50  # Letters, of up to four bytes each.


class LiveSheet:
    """A workbook's results sheet in the hand-in folder, which is written after every answer.

    Each workbook has a file of its own, so a fresh one cannot overwrite what another sent. The
    name cannot be guessed, which keeps it private in a folder that students cannot list.
    """

    def __init__(self, folder: FilePath, stem: str) -> None:
        name = f"{stem[:_LONGEST_STEM] or 'results'}.live-{secrets.token_hex(8)}.csv"
        self._file = OwnFile(SharedFolder(folder), name, RESULTS_SHEET)
        self._sent = ""

    @property
    def failing(self) -> bool:
        """Whether the latest sheet has yet to reach the folder."""
        return bool(self._file.trouble)

    @property
    def status(self) -> str:
        """What to tell the student about handing in."""
        if self.failing:
            return (
                f"Not handed in yet. The class's folder is {self._file.folder.path}, and "
                f"{self._file.trouble}. Your answers are kept, and will go when it is back. "
                "If it stays away, use Download results at the end."
            )
        return "Handed in to your teacher." if self._sent else "Answers go to your teacher."

    def send(self, sheet: str) -> None:
        """Write the sheet, unless the folder has it already."""
        self._sent = sheet
        self._file.post(sheet.encode(errors="replace"))

    def retry(self) -> None:
        """Write the latest sheet again if it has not arrived, or has been deleted."""
        if self._sent:
            self.send(self._sent)


class KeptTries:
    """A workbook's backup in a folder, where it outlasts the kernel with no help from a browser."""

    def __init__(self, folder: FilePath, backup_name: str) -> None:
        digest = hashlib.sha256(backup_name.encode(errors="replace")).hexdigest()
        self._file = OwnFile(SharedFolder(folder), f"{digest[:24]}.json", _KEPT_TRIES)

    def read(self) -> str:
        """Return the backup's text, which is empty if there is none yet."""
        try:
            return self._file.folder.read(self._file.name, 2**24).decode(errors="replace")
        except FileNotFoundError:
            return ""

    def write(self, text: str) -> None:
        self._file.post(text.encode())
