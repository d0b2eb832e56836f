"""`Result`: the mark for one answer."""

import re
from dataclasses import dataclass, field
from html import escape
from typing import Any

from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import PAPER
from hexwidgets.grid import Hex
from hexwidgets.lessons import style
from hexwidgets.lessons.markup import to_html

SYMBOLS = {"right": "✓", "not yet": "✗", "wrong": "✗", "unmarked": "✎", "to do": "✎"}
_OPERATION = re.compile("[√π×^]| [-+] ")


@dataclass(frozen=True, repr=False)
class Result:
    """True if the answer is right, so `assert result, result.message` works.

    `answer` is what was given, as text. `missing` and `extra` are cells. `counterexample` holds
    the arguments on which a function went wrong. `understood` is how a typed answer was read.
    An answer in words is not `marked`, and a wrong one is `final` when a test allows no more tries.
    """

    passed: bool
    message: str
    answer: str = ""
    missing: tuple[Hex, ...] = ()
    extra: tuple[Hex, ...] = ()
    counterexample: tuple[Any, ...] | None = None
    attempted: bool = True
    picture: Picture | None = field(default=None, compare=False)
    understood: str = field(default="", compare=False, kw_only=True)
    marked: bool = field(default=True, kw_only=True)
    final: bool = field(default=False, kw_only=True)

    @property
    def verdict(self) -> str:
        """One of "right", "not yet", "to do", "unmarked" and, in a test, "wrong"."""
        if self.passed:
            return "right"
        if not self.attempted:
            return "to do"
        if not self.marked:
            return "unmarked"
        return "wrong" if self.final else "not yet"

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{self.verdict.capitalize()}. {self.message}".strip()

    def _repr_html_(self) -> str:
        sign = SYMBOLS[self.verdict]
        _, color, _ = style.VERDICTS[self.verdict]
        # nbval compares this HTML too, so a plain answer's must stay as it was released.
        worked_out = self.understood != self.answer and _OPERATION.search(self.understood)
        lines = [f"Read as {escape(self.understood)}"] if worked_out else []
        lines += map(self._line_html, self.message.splitlines())
        # Or Jupyter would take "$5 or $6" for LaTeX.
        no_latex = 'class="mathjax_ignore tex2jax_ignore" ' if "$" in self.message else ""
        figure = ""
        if self.picture is not None:
            bounds = self.picture.bounds
            svg = self.picture.to_svg(round(300 * min(bounds.width / bounds.height, 1.4)))
            figure = f'<div style="background:{PAPER};border-radius:8px;line-height:0">{svg}</div>'
        return (
            f'<div {no_latex}style="display:flex;flex-wrap:wrap;align-items:flex-start;gap:12px;'
            f"margin:4px 0;padding:10px 14px;border-left:5px solid {color};border-radius:8px;"
            f'background:{color}1a"><div style="flex:1 1 280px;white-space:pre-wrap;'
            f'overflow-wrap:anywhere"><b style="color:{color}">{sign} '
            f"{self.verdict.capitalize()}</b>\n" + "\n".join(lines) + f"</div>{figure}</div>"
        )

    def _line_html(self, line: str) -> str:
        if line.startswith("  "):
            return f'<code style="background:none;padding:0">{escape(line)}</code>'
        # What is said of a function quotes the student's own values and errors.
        if self.counterexample is None and "<math" in (html := to_html(line)):
            return html
        return escape(line)


UNANSWERED = Result(False, "Not answered yet.", attempted=False)
