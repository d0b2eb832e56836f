"""`Result`: the mark for one answer."""

from dataclasses import dataclass, field
from html import escape
from typing import Any

from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import PAPER
from hexwidgets.grid import Hex
from hexwidgets.lessons import style

_LOOKS = {
    "right": ("✓", style.GOOD),
    "not yet": ("✗", style.BAD),
    "to do": ("✎", style.CAPTION),
}


@dataclass(frozen=True, repr=False)
class Result:
    """True if the answer is right, so `assert result, result.message` works.

    `answer` is what was given, as text. `missing` and `extra` are cells. `counterexample` holds
    the arguments on which a function went wrong.
    """

    passed: bool
    message: str
    answer: str = ""
    missing: tuple[Hex, ...] = ()
    extra: tuple[Hex, ...] = ()
    counterexample: tuple[Any, ...] | None = None
    attempted: bool = True
    picture: Picture | None = field(default=None, compare=False)

    @property
    def verdict(self) -> str:
        """One of "right", "not yet" and "to do"."""
        return "right" if self.passed else "not yet" if self.attempted else "to do"

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{self.verdict.capitalize()}. {self.message}".strip()

    def _repr_html_(self) -> str:
        sign, color = _LOOKS[self.verdict]
        lines = [
            f'<code style="background:none;padding:0">{escape(line)}</code>'
            if line.startswith("  ")
            else escape(line)
            for line in self.message.splitlines()
        ]
        figure = ""
        if self.picture is not None:
            bounds = self.picture.bounds
            svg = self.picture.to_svg(round(300 * min(bounds.width / bounds.height, 1.4)))
            figure = f'<div style="background:{PAPER};border-radius:8px;line-height:0">{svg}</div>'
        return (
            '<div style="display:flex;flex-wrap:wrap;align-items:flex-start;gap:12px;'
            f"margin:4px 0;padding:10px 14px;border-left:5px solid {color};border-radius:8px;"
            f'background:{color}1a"><div style="flex:1 1 280px;white-space:pre-wrap;'
            f'overflow-wrap:anywhere"><b style="color:{color}">{sign} '
            f"{self.verdict.capitalize()}</b>\n" + "\n".join(lines) + f"</div>{figure}</div>"
        )


UNANSWERED = Result(False, "Not answered yet.", attempted=False)
