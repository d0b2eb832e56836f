"""`Result`: the mark for one answer."""

from dataclasses import dataclass, field
from html import escape
from typing import Any

from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import PAPER
from hexwidgets.grid import Hex
from hexwidgets.lessons import style
from hexwidgets.lessons.markup import to_html

SYMBOLS = {"right": "✓", "not yet": "✗", "wrong": "✗", "unmarked": "✎", "to do": "✎"}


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
        sign, (_, color, _) = SYMBOLS[self.verdict], style.VERDICTS[self.verdict]
        # What is said of a function quotes the student's own values and errors.
        words = to_html if self.counterexample is None else escape
        lines = [f"Read as {escape(self.understood)}"] if self.understood else []
        lines += [
            f'<code style="background:none;padding:0">{escape(line)}</code>'
            if line.startswith("  ")
            else words(line)
            for line in self.message.splitlines()
        ]
        figure = ""
        if self.picture is not None:
            bounds = self.picture.bounds
            svg = self.picture.to_svg(round(300 * min(bounds.width / bounds.height, 1.4)))
            figure = f'<div style="background:{PAPER};border-radius:8px;line-height:0">{svg}</div>'
        return (
            '<div class="mathjax_ignore tex2jax_ignore" '  # Or Jupyter takes $5 and $6 for LaTeX.
            'style="display:flex;flex-wrap:wrap;align-items:flex-start;gap:12px;'
            f"margin:4px 0;padding:10px 14px;border-left:5px solid {color};border-radius:8px;"
            f'background:{color}1a"><div style="flex:1 1 280px;white-space:pre-wrap;'
            f'overflow-wrap:anywhere"><b style="color:{color}">{sign} '
            f"{self.verdict.capitalize()}</b>\n" + "\n".join(lines) + f"</div>{figure}</div>"
        )


UNANSWERED = Result(False, "Not answered yet.", attempted=False)
