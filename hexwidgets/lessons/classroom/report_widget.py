"""The report in a notebook. The kernel draws one page at a time, and the browser keeps time."""

import threading
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from hexwidgets.lessons.classroom.findings import summary
from hexwidgets.lessons.classroom.register import Register
from hexwidgets.lessons.classroom.report import CLASS_PAGE, CSS, Report, busiest_page, sheet_id
from hexwidgets.widget.fallback import WithStill

# A notebook that is not trusted loses its style sheets, and then plain text reads better.
_STYLED = ".hexr-still { display: block !important; } .hexr-bare { display: none; }"


class ReportWidget(WithStill, anywidget.AnyWidget):
    """If `live`, it looks in the folder every two seconds, and follows the lesson in hand."""

    _esm = (Path(__file__).parent / "report.js").read_text("utf-8")
    _css = CSS

    html = traitlets.Unicode().tag(sync=True)
    live = traitlets.Bool().tag(sync=True)

    def __init__(self, book: Register, page: str | None, hide_names: bool, live: bool) -> None:
        super().__init__(live=live)
        self._book, self._page, self._hide_names = book, page, hide_names
        self._trouble = ""
        self._drawn: object = None
        self._busy = threading.Lock()  # Some front ends deliver messages on other threads.
        self._draw()
        self.on_msg(self._receive)

    def _receive(self, _: object, message: dict[str, Any], buffers: object) -> None:
        with self._busy:
            before, self._trouble = self._trouble, ""
            try:
                self._act(message)
            except (OSError, ValueError) as error:
                self._trouble = str(error)
            # Another report of the same book may have been the one to find the new work.
            stale = self._drawn is not self._book.lessons or self._trouble != before
            if stale or message["type"] != "look":
                self._draw()
            self.send({"type": "done"})

    def _act(self, message: dict[str, Any]) -> None:
        match message:
            case {"type": "look"}:
                self._book.refresh()
            case {"type": "open", "page": str(page)}:
                self._page = page
                self._book.refresh()
            case {"type": "names"}:
                self._hide_names = not self._hide_names
            case {"type": "match", "sheet": str(chosen), "student": str(student)}:
                for sheet in [each for each in self._book.unmatched if sheet_id(each) == chosen]:
                    self._book.match(sheet, student or None)

    def _shown_page(self) -> str:
        return self._page or (busiest_page(self._book) if self.live else CLASS_PAGE)

    def _draw(self) -> None:
        state = ""
        if self.live:
            state = "Not up to date" if self._trouble else "Live"
        tools = (
            f'<span class="hexr-tools"><b class="hexr-{"stale" if self._trouble else "live"}">'
            f"{state}</b><button data-names>{'Show' if self._hide_names else 'Hide'} names</button>"
            "<button data-full>Full screen</button></span>"
        )
        if self._trouble:
            tools += f'<p class="hexr-flag" role="alert">{escape(self._trouble)}</p>'
        report = Report(self._book, self._hide_names, buttons=True)
        self._drawn = self._book.lessons
        self.html = report.page(self._shown_page(), tools)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """The widget; a still for readers with no kernel; and text that nbval can compare."""
        bundle: Any = super()._repr_mimebundle_(**options)
        still = Report(self._book, self._hide_names).page(self._shown_page())
        html = (
            f"<style>{CSS}{_STYLED}</style>"
            f'<div class="hexr-still" style="display:none">{still}</div>'
            f'<pre class="hexr-bare">{escape(repr(self))}\n\nRun this cell to see the report.</pre>'
        )
        data = bundle[0] if isinstance(bundle, tuple) else bundle
        return data | {"text/plain": repr(self), "text/html": html}

    def __repr__(self) -> str:
        if not hasattr(self, "_book"):
            return "A report"
        return "The class's report, with names hidden" if self._hide_names else summary(self._book)
