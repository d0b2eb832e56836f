"""`WorkbookView`: what the quiz and the summary share."""

import json
from html import escape
from typing import Any

from hexwidgets.lessons.exercises.hand_in import HandIn
from hexwidgets.lessons.exercises.markbook import Markbook
from hexwidgets.widget import Backup, Banner, Effects, Note, View

_SECONDS_TO_RETRY = 3
_WARNING = "display:block;padding:6px 8px;border-radius:8px;background:#f0a02038"


class WorkbookView(View):
    """Either board brings back saved answers, so the sheet is whole even if the quiz is not shown.

    It is `retired` when a new workbook has taken this one's place, until it is displayed again.
    """

    def __init__(self, workbook: Markbook, hand_in: HandIn | None = None) -> None:
        super().__init__()
        self._workbook, self._hand_in = workbook, hand_in
        self.retired = False
        workbook.observe(self.follow)

    def follow(self, name: str) -> None:
        """Show a new result."""
        self.refresh()

    def retire(self) -> None:
        self.retired = True
        self.refresh()

    def banner(self) -> Banner | None:
        if not self.retired:
            return None
        text = "The workbook was started again above. Run this cell again to go on."
        return Banner("Run again", text, cover=True)

    def effects(self) -> Effects:
        failing = self._hand_in is not None and self._hand_in.failing
        return Effects(tick=_SECONDS_TO_RETRY if failing else None)

    def tick(self) -> None:
        if self._hand_in:
            self._hand_in.send()
        self.refresh()

    def backup(self) -> Backup:
        work = self._workbook
        answers = work._saved()
        # A test must not take up the answers that were found in practice.
        name = f"{'Quiz' if work.tries is None else 'Test'} {work.title} {work._deal}"
        return Backup(
            name,
            json.dumps(answers),
            started=bool(answers) and not self.retired,
            progress=len(answers),
            identity=work._identity,
            unit="answer",
            merges=True,
            personal=work._named,
        )

    def resume(self, text: str) -> None:
        """Merge the answers of an earlier `backup` with those that are here."""
        self._workbook._merge(text)

    def _hand_in_notes(self) -> list[Note]:
        if self._hand_in is None:
            return []
        news = self._hand_in.news()
        if not self._hand_in.failing:
            return [Note(news)]
        return [Note(news, html=f'<span style="{_WARNING}">{escape(news)}</span>')]

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        if self.retired:
            self.retired = False
            self.refresh()
        return super()._repr_mimebundle_(**options)
