"""`Result`, the mark for one answer."""

from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from hexwidgets._common.templates import render
from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import PAPER
from hexwidgets.grid import Hex
from hexwidgets.lessons import style
from hexwidgets.lessons.markup import to_html

SYMBOLS = {"right": "✓", "not yet": "✗", "wrong": "✗", "unmarked": "✎", "to do": "✎"}


@dataclass(frozen=True, repr=False)
class Result:
    """The mark for one answer. It is true if that is right, so `assert result` works.

    `answer` is what was given, as text. `missing` and `extra` are cells. `counterexample` holds
    the arguments on which a function went wrong. `understood` is how a typed answer was read.
    An answer in words is not `marked`, and a wrong one is `final` when a test allows no more tries.
    `mistake` tells the teacher what went wrong, if marking recognized it.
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
    mistake: str = field(default="", compare=False, kw_only=True)

    def __post_init__(self) -> None:
        # The results sheet lists one mistake to a line.
        object.__setattr__(self, "mistake", " ".join(self.mistake.split()))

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
        svg = ""
        if self.picture is not None:
            bounds = self.picture.bounds
            svg = self.picture.to_svg(round(300 * min(bounds.width / bounds.height, 1.4)))
        return render(
            "lessons/exercises/result.html",
            result=self,
            sign=SYMBOLS[self.verdict],
            color=style.VERDICTS[self.verdict][1],
            paper=PAPER,
            svg=Markup(svg),
            with_math=to_html,
        )


UNANSWERED = Result(False, "Not answered yet.", attempted=False)
