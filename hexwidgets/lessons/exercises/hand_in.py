"""`HandIn`: keeps a workbook's results sheet up to date in the class's folder."""

import re
import secrets
import sys

from hexwidgets._common.files import FilePath, Kind, starts_like
from hexwidgets._common.folder import OwnFile, SharedFolder
from hexwidgets.lessons.exercises.markbook import Markbook

RESULTS_SHEET = Kind("a results sheet", starts_like(r"(sep=.)?\W*student\W+workbook\W+seed\W"))

# By this the gradebook tells the parts of one piece of work from sheets that were sent twice.
LIVE_NAME = re.compile(r"\.live-[0-9a-f]{16}\.\w+$")
_LONGEST_STEM = 50  # Letters, of up to four bytes each.


class HandIn:
    """Each workbook has a file of its own, so a fresh one cannot overwrite what another sent.

    The name cannot be guessed, which keeps it private in a folder that students cannot list.
    """

    def __init__(self, work: Markbook, folder: FilePath) -> None:
        name = f"{work._file_stem()[:_LONGEST_STEM] or 'results'}.live-{secrets.token_hex(8)}.csv"
        self._work = work
        self._file = OwnFile(SharedFolder(folder), name, RESULTS_SHEET)
        self._sent = ""
        work.observe(self._follow)

    @property
    def failing(self) -> bool:
        return bool(self._file.trouble)

    def news(self) -> str:
        """What to tell the student."""
        if self.failing:
            return (
                f"Not handed in yet. The class's folder is {self._file.folder.path}, and "
                f"{self._file.trouble}. Your answers are kept, and will go when it is back. "
                "If it stays away, use Download results at the end."
            )
        return "Handed in to your teacher." if self._sent else "Answers go to your teacher."

    def send(self) -> None:
        """Write the sheet if it is new, or if the last try failed."""
        if not any(self._work.attempts.values()):
            return
        sheet = self._work.to_csv()
        if sheet != self._sent or self.failing:
            self._sent = sheet
            self._file.post(sheet.encode(errors="replace"))

    def _follow(self, name: str) -> None:
        was_failing = self.failing
        self.send()
        # A function is checked in a cell of its own, where no board may be in sight.
        if self.failing and (not was_failing or name not in self._work.quiz_questions):
            print(self.news(), file=sys.stderr)
