"""`Summary`: every result of a workbook, and the sheet to hand in."""

from collections.abc import Sequence

from hexwidgets.drawing import Picture, Rect
from hexwidgets.drawing.shapes import hex_outline
from hexwidgets.lessons import style
from hexwidgets.lessons.exercises.workbook_view import WorkbookView
from hexwidgets.widget import Banner, Control, Download, Entry, Note, Readout

_COLUMNS = 3


class Summary(WorkbookView):
    """A badge for each exercise. It keeps up as answers come in."""

    title = "Your results"
    help = "The results sheet has a row for each exercise. It opens in any spreadsheet."

    def draw(self) -> Picture:
        results = self._workbook.results
        columns = max(_COLUMNS, round(len(results) ** 0.5))
        rows = max((len(results) - 1) // columns + 1, 3)
        picture = Picture(window=Rect(-3, -1.7, columns * 5.4 - 2.4, rows * 3.4 - 1.2))
        for number, (name, result) in enumerate(results.items()):
            x, y = number % columns * 5.4, number // columns * 3.4
            tint, color, sign = style.VERDICTS[result.verdict]
            picture.polygon(
                hex_outline((x, y), 1.1), tint, color if sign else style.GROUT, width=0.08
            )
            if sign:
                style.badge(picture, (x, y), 0.55, sign, color)
            picture.text((x, y + 1.45), self._caption(name), style.CAPTION, size=0.4, bold=True)
        return picture

    def status(self) -> str:
        work = self._workbook
        sentences = [f"{work.score} of {work.out_of} right."] if work.out_of else []
        if in_words := len(work.questions) - work.out_of:
            written = sum(not result.marked for result in work.results.values())
            sentences.append(f"{written} of {in_words} written for your teacher to read.")
        return f"{work.title}: {' '.join(sentences)}"

    def banner(self) -> Banner | None:
        work = self._workbook
        verdicts = {result.verdict for result in work.results.values()}
        if self.retired or not verdicts <= {"right", "unmarked"}:
            return super().banner()
        if work.out_of < len(work.questions):
            return Banner("All done", "Your teacher will read what you wrote.", confetti=True)
        return Banner("Full marks", "Every answer is right.", confetti=True)

    def controls(self) -> Sequence[Control]:
        work = self._workbook
        if self.retired:
            return ()
        score = f"{work.score} / {work.out_of}" if work.out_of else "Unmarked"
        controls: list[Control] = [
            Readout("Score", score, large=True, note=work.student),
            Download(
                "Download results", f"{work._file_stem()}.csv", work.to_csv(), style="primary"
            ),
        ]
        if not work._named:
            controls.append(Entry("Name", work._sign, work.student, live=True))
        if not work.student:
            controls.append(Note("This sheet has no name on it. Type yours in the box."))
        return [*controls, *self._hand_in_notes()]

    def __repr__(self) -> str:
        return repr(self._workbook)

    def _caption(self, name: str) -> str:
        on_board = list(self._workbook.quiz_questions)
        return f"Question {on_board.index(name) + 1}" if name in on_board else f"{name}()"
