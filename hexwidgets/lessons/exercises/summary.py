"""`Summary`: every result of a workbook, and the sheet to hand in."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from hexwidgets.drawing import Picture, Rect
from hexwidgets.drawing.shapes import hex_outline
from hexwidgets.lessons import style
from hexwidgets.lessons.exercises.functions import WriteFunction
from hexwidgets.widget import Banner, Control, Download, Entry, Note, Readout, View

if TYPE_CHECKING:
    from hexwidgets.lessons.exercises.workbook import Workbook

_COLUMNS = 3
_LOOKS = {
    "right": (style.GOOD_TINT, style.GOOD, "tick"),
    "not yet": (style.BAD_TINT, style.BAD, "cross"),
    "to do": (style.TILE, style.GROUT, None),
}


class Summary(View):
    """A badge for each exercise. It keeps up as answers come in."""

    title = "Your results"
    help = "The results sheet has a row for each exercise. It opens in any spreadsheet."

    def __init__(self, workbook: Workbook) -> None:
        super().__init__()
        self._workbook = workbook
        self._unnamed = not workbook.student

    def draw(self) -> Picture:
        results = self._workbook.results
        columns = max(_COLUMNS, round(len(results) ** 0.5))
        rows = max((len(results) - 1) // columns + 1, 3)
        picture = Picture(window=Rect(-3, -1.7, columns * 5.4 - 2.4, rows * 3.4 - 1.2))
        for number, (name, result) in enumerate(results.items()):
            x, y = number % columns * 5.4, number // columns * 3.4
            tint, color, sign = _LOOKS[result.verdict]
            picture.polygon(hex_outline((x, y), 1.1), tint, color, width=0.08)
            if sign:
                style.badge(picture, (x, y), 0.55, sign, color)
            picture.text((x, y + 1.45), self._caption(name), style.CAPTION, size=0.4, bold=True)
        return picture

    def status(self) -> str:
        work = self._workbook
        return f"{work.title}: {work.score} of {len(work.questions)} right."

    def banner(self) -> Banner | None:
        if self._workbook.score < len(self._workbook.questions):
            return None
        return Banner("Full marks", "Every answer is right.", confetti=True)

    def controls(self) -> Sequence[Control]:
        work = self._workbook
        stem = "-".join(re.findall(r"\w+", f"{work.title} {work.student}".lower()))
        controls: list[Control] = [
            Readout(
                "Score", f"{work.score} / {len(work.questions)}", large=True, note=work.student
            ),
            Download("Download results", f"{stem}.csv", work.to_csv(), style="primary"),
        ]
        if self._unnamed:
            controls.append(Entry("Name", self._sign, work.student))
        if not work.student:
            controls.append(Note("This sheet has no name on it. Type yours, and press Enter."))
        return controls

    def follow(self, name: str) -> None:
        """Show a new result."""
        self.refresh()

    def __repr__(self) -> str:
        return repr(self._workbook)

    def _sign(self, name: str) -> None:
        """Name the sheet. The questions stay as they were dealt."""
        self._workbook.student = " ".join(name.split())

    def _caption(self, name: str) -> str:
        questions = self._workbook.questions.items()
        on_board = [each for each, question in questions if not isinstance(question, WriteFunction)]
        return f"Question {on_board.index(name) + 1}" if name in on_board else f"{name}()"
