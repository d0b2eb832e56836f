"""`ReportWidget`: the class report in a notebook, one page at a time."""

from typing import Any

from markupsafe import Markup

from hexwidgets._common.templates import style
from hexwidgets.lessons.classroom import report
from hexwidgets.lessons.classroom.findings import GradedClass, summary
from hexwidgets.widget.fallback import widget_output
from hexwidgets.widget.html_panel import HtmlPanel

_STYLE = style(report.STYLESHEET)
# A notebook that is not trusted loses its style sheets, and then plain text reads better.
_STILL = Markup('<div class="hexr-still" style="display:none">{}</div>')
_PLAIN = Markup('<pre class="hexr-plain">{}\n\nRun this cell to see the report.</pre>')


class ReportWidget(HtmlPanel):
    """The report as a widget. If `live`, it polls the folder and follows the busiest lesson."""

    def __init__(self, book: GradedClass, page: str | None, hide_names: bool, live: bool) -> None:
        self._book, self._page, self._hide_names, self._live = book, page, hide_names, live
        self._outage = self._notice = ""  # Why the folder cannot be read, and a form's outcome.
        self._refused = False
        super().__init__("", self._respond, poll_seconds=2 if live else 0)
        self.add_class("hexr-widget")
        self._draw()

    def _respond(self, request: dict[str, str]) -> None:
        earlier_outage, self._outage = self._outage, ""
        try:
            self._book.refresh()
        except (OSError, ValueError) as error:
            self._outage = str(error)
        # Leaving a form for another page submits it, and its refusal must still be seen there.
        if request and not (self._refused and "page" in request):
            self._notice, self._refused = "", False
        if "names" in request:
            self._hide_names = request["names"] == "hide"
        elif "page" in request:
            self._page = request["page"]
        elif request:
            try:
                self._notice = self._book.submit(request)
            except (OSError, ValueError) as error:
                whose = f" for {request['student']}" if request.get("student") else ""
                self._notice, self._refused = f"Not saved{whose}: {error}", True
        # Another report of the same book may have been the one to find the new work.
        if request or self._drawn is not self._book.lessons or self._outage != earlier_outage:
            self._draw()

    def _page_html(self, widget: dict[str, object] | None = None) -> Markup:
        page = self._page or (report.busiest_page(self._book) if self._live else report.CLASS_PAGE)
        return report.Report(self._book, self._hide_names).page(page, widget)

    def _draw(self) -> None:
        self._drawn: object = self._book.lessons
        status = {"outage": self._outage, "notice": self._notice, "refused": self._refused}
        self.html = _STYLE + self._page_html({"live": self._live, **status})

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """Return the widget, a still for readers with no kernel, and text for nbval."""
        html = _STYLE + _STILL.format(self._page_html()) + _PLAIN.format(repr(self))
        return widget_output(self, {"text/plain": repr(self), "text/html": html})

    def __repr__(self) -> str:
        return "The class's report, with names hidden" if self._hide_names else summary(self._book)
