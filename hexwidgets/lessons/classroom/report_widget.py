"""`ReportWidget`: the class report in a notebook, one page at a time."""

from typing import Any

from markupsafe import Markup

from hexwidgets._common.templates import style
from hexwidgets.lessons.classroom import report
from hexwidgets.lessons.classroom.findings import summary
from hexwidgets.lessons.classroom.register import Register
from hexwidgets.widget.html_panel import HtmlPanel

_STYLE = style(report.STYLESHEET)
# A notebook that is not trusted loses its style sheets, and then plain text reads better.
_STILL = Markup('<div class="hexr-still" style="display:none">{}</div>')
_PLAIN = Markup('<pre class="hexr-plain">{}\n\nRun this cell to see the report.</pre>')


class ReportWidget(HtmlPanel):
    """The report as a widget. If `live`, it polls the folder and follows the busiest lesson."""

    def __init__(self, book: Register, page: str | None, hide_names: bool, live: bool) -> None:
        self._book, self._page, self._hide_names, self._live = book, page, hide_names, live
        self._error = ""
        super().__init__("", self._respond, poll_seconds=2 if live else 0)
        self.add_class("hexr-widget")
        self._draw()

    def _respond(self, request: dict[str, str]) -> None:
        earlier_error, self._error = self._error, ""
        try:
            self._act(request)
        except (OSError, ValueError) as error:
            self._error = str(error)
        # Another report of the same book may have been the one to find the new work.
        if request or self._drawn is not self._book.lessons or self._error != earlier_error:
            self._draw()

    def _act(self, request: dict[str, str]) -> None:
        match request:
            case {"names": choice}:
                self._hide_names = choice == "hide"
            case {"sheet": chosen, "student": student}:
                for sheet in list(self._book.unmatched):
                    if report.sheet_id(sheet) == chosen:
                        self._book.match(sheet, student or None)
            case _:
                self._page = request.get("page", self._page)
                self._book.refresh()

    def _page_html(self, widget: dict[str, object] | None = None) -> Markup:
        page = self._page or (report.busiest_page(self._book) if self._live else report.CLASS_PAGE)
        return report.Report(self._book, self._hide_names).page(page, widget)

    def _draw(self) -> None:
        self._drawn: object = self._book.lessons
        self.html = _STYLE + self._page_html({"live": self._live, "error": self._error})

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """The widget; a still for readers with no kernel; and text that nbval can compare."""
        bundle: Any = super()._repr_mimebundle_(**options)
        html = _STYLE + _STILL.format(self._page_html()) + _PLAIN.format(repr(self))
        data = bundle[0] if isinstance(bundle, tuple) else bundle
        return data | {"text/plain": repr(self), "text/html": html}

    def __repr__(self) -> str:
        return "The class's report, with names hidden" if self._hide_names else summary(self._book)
