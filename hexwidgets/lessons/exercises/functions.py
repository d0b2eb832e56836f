"""`WriteFunction`: the student's code, tried on many inputs."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from numbers import Real
from typing import Any

from hexwidgets._common.checks import flag, short_repr
from hexwidgets.drawing import Picture
from hexwidgets.grid import Hex, hexagon
from hexwidgets.lessons import style
from hexwidgets.lessons.exercises.guard import MOST_LINES
from hexwidgets.lessons.exercises.result import Result
from hexwidgets.lessons.exercises.running import Outcome, can_return_a_value, copied, run
from hexwidgets.lessons.exercises.values import (
    WrongKind,
    agree,
    cells_in,
    conform,
    contrast,
    kind_of,
    repeated,
)
from hexwidgets.lessons.exercises.wording import as_code, written

Function = Callable[..., Any]
Case = tuple[Any, ...]

# For cases: cells off any board that a function might search, with each mix of signs and parities.
FAR_CELLS = Hex(137, -212), Hex(-154, 263), Hex(-171, -145), Hex(128, 106)

_FARTHEST_DRAWN = 6
_LONGEST_CALL = 5000
# A function that needed this many lines for a right answer is more likely slow than endless.
_MANY_LINES = MOST_LINES // 100


class WriteFunction:
    """Compares a function with `solution` on each of the `cases`, which are tuples of arguments.

    The smallest case that fails is reported. A set from `solution` means that order is free,
    and that nothing may be listed twice unless `repeats` is true.
    `mistakes` maps wrong functions to the advice for a student whose code behaves like one.
    If several answers are right, `judge(value, *arguments)` says what is wrong with one, or "".
    `draw(value, *arguments)` replaces the usual picture; `value` is None if there was none.
    If `solution` may return None, `sought` names what a function that gives up too soon has missed.

    >>> question = WriteFunction("Return the opposite cell.", lambda cell: -cell, hexagon(2))
    >>> question.check(lambda cell: (-cell.q, cell.r)).counterexample
    (Hex(0, 1),)
    """

    def __init__(
        self,
        prompt: str,
        solution: Function,
        cases: Iterable[Any],
        *,
        hint: str = "",
        mistakes: Mapping[Function, str] | None = None,
        judge: Callable[..., str] | None = None,
        draw: Callable[..., Picture] | None = None,
        repeats: bool = False,
        sought: str = "an answer",
    ) -> None:
        if not callable(solution):
            raise TypeError(f"solution must be a function, not {short_repr(solution)}")
        self.prompt, self.solution, self.hint = prompt, solution, hint
        # A Hex is a tuple too, but it is one argument.
        self.cases = sorted((c if type(c) is tuple else (c,) for c in cases), key=_size)
        if not self.cases:
            raise ValueError("cases must hold at least one tuple of arguments")
        self.mistakes = dict(mistakes or {})
        self._judge = judge
        self._draw = draw
        self._repeats, self._sought = flag("repeats", repeats), sought

    def check(self, function: Any) -> Result:
        """Mark a function. Whatever it does wrong is put in the result, not raised."""
        if not callable(function):
            message = (
                f"Pass the function itself, with no brackets after it, not {short_repr(function)}."
            )
            return Result(False, message, attempted=False)
        if complaint := self._check_parameters(function):
            return Result(False, complaint)
        most_lines = 0
        for case in self.cases:
            outcome = run(function, case)
            if outcome.unwritten:
                message = f"{self.prompt}\nReplace the ... with your code, and run it again."
                return Result(False, message, attempted=False)
            if outcome.stopped:
                return self._failure(function, case, outcome, None, [_why_stopped(most_lines)])
            value, faults = self._faults(function, case, outcome)
            if faults:
                return self._failure(function, case, outcome, value, faults)
            most_lines = max(most_lines, outcome.lines)
        tried = f"all {len(self.cases)} inputs"
        return Result(True, f"{_name(function)} works on {tried}.", f"passes {tried}")

    def _wanted(self, case: Case) -> Any:
        """The grid gives several cells as a tuple, where a student would build a list."""
        value = self.solution(*copied(case))
        return list(value) if type(value) is tuple and cells_in(list(value)) else value

    def _check_parameters(self, function: Function) -> str:
        try:
            inspect.signature(function).bind(*self.cases[0])
        except TypeError:
            names = ", ".join(inspect.signature(self.solution).parameters)
            return (
                f"{_name(function)} must take these arguments:\n  def {_name(function)}({names}):"
            )
        except ValueError:  # A built-in function may have no signature.
            pass
        return ""

    def _faults(self, function: Function, case: Case, outcome: Outcome) -> tuple[Any, list[str]]:
        """The value in the solution's form, and what is wrong with it."""
        wanted = self._wanted(case)
        if outcome.error:
            return None, [f"It {outcome.error}"]
        if outcome.value is None and wanted is not None:
            return None, self._why_not_none(function, outcome, wanted)
        try:
            value = conform(outcome.value, wanted)
        except WrongKind:
            gave = f"{written(outcome.value)} ({type(outcome.value).__name__})"
            return None, [f"It should return {kind_of(wanted)}, but it returned", f"  {gave}"]
        if self._judge and wanted is not None:
            if complaint := self._judge(value, *case):
                return value, ["It returned", f"  {written(value)}", complaint]
        elif not agree(value, wanted):
            return value, contrast(value, wanted)
        if again := self._listed_twice(outcome, value, wanted):
            counts = f"It returned {len(outcome.value)} items instead of {len(value)}."
            return value, [f"{counts} Listed more than once:", f"  {written(again)}"]
        return value, []

    def _listed_twice(self, outcome: Outcome, value: Any, wanted: Any) -> list[Any]:
        once_each = isinstance(wanted, Set) and not self._repeats
        return repeated(outcome.value, wanted) if once_each and value is not None else []

    def _why_not_none(self, function: Function, outcome: Outcome, wanted: Any) -> list[str]:
        cure = "Use return, not print." if outcome.printed else "Is a return missing?"
        if all(self._wanted(case) is not None for case in self.cases):
            return [f"It returned None instead of {kind_of(wanted)}. {cure}"]
        lines = [f"It returned None, but there is {self._sought}:", f"  {written(wanted)}"]
        return lines if can_return_a_value(function) else [*lines, cure]

    def _failure(
        self, function: Function, case: Case, outcome: Outcome, value: Any, faults: list[str]
    ) -> Result:
        wanted = self._wanted(case)
        call = f"{_name(function)}({', '.join(map(as_code, case))})"
        if len(call) > _LONGEST_CALL:
            call = f"{_name(function)}({', '.join(map(written, case))})"
            faults = ["That is cut short. The result's counterexample has all of it.", *faults]
        lines = ["The smallest input that goes wrong is", f"  {call}", *faults]
        missing, extra = cells_in(wanted) - cells_in(value), cells_in(value) - cells_in(wanted)
        if value is None or (self._judge and value):
            missing = extra = set()
        if outcome.printed:
            lines += ["It printed:", *(f"  {s[:100]}" for s in outcome.printed.splitlines()[:8])]
        gave_up = outcome.value is None and not outcome.error and not outcome.stopped
        if (value is not None or gave_up) and (advice := self._advice(function, case, value)):
            lines += ["", f"Hint: {advice}"]
        picture = self._draw(value, *case) if self._draw else self._picture(case, value, wanted)
        if picture and isinstance(wanted, Set) and value == wanted:
            again = cells_in(self._listed_twice(outcome, value, wanted))
            picture = style.compare(picture, again.intersection(picture.drawn_cells), [])
        return Result(
            False,
            "\n".join(lines),
            f"fails on {call}",
            tuple(sorted(missing)),
            tuple(sorted(extra)),
            case,
            picture=picture,
        )

    def _advice(self, function: Function, case: Case, value: Any) -> str:
        """That for a known mistake, if the function makes it on every case; or else the hint."""
        wanted = self._wanted(case)
        if isinstance(wanted, Set) and value == wanted:
            return "Nothing is missing. Where does your code come to the same one twice?"
        for mistake, advice in self.mistakes.items():
            same_here = agree(value, _attempt(mistake, case, wanted))
            if same_here and all(self._alike(function, mistake, other) for other in self.cases):
                return advice
        return "" if value is None else self.hint

    def _alike(self, function: Function, mistake: Function, case: Case) -> bool:
        wanted = self._wanted(case)
        gave, slip = _attempt(function, case, wanted), _attempt(mistake, case, wanted)
        if self._judge and all(each is not None for each in (gave, slip, wanted)):
            # Where several answers are right, the two may choose differently and share a fault.
            return self._judge(gave, *case) == self._judge(slip, *case)
        return agree(gave, slip)

    def _picture(self, case: Case, value: Any, wanted: Any) -> Picture | None:
        given = [argument for argument in case if isinstance(argument, Hex)]
        groups = [cells_in(argument) for argument in case if not isinstance(argument, Hex)]
        cells = cells_in(None if value is None else wanted).union(given, *groups)
        if not cells or max(cell.distance() for cell in cells) > _FARTHEST_DRAWN:
            return None
        near = {cell for cell in cells_in(value) if cell.distance() <= _FARTHEST_DRAWN}
        board = hexagon(max(2, *(cell.distance() for cell in cells | near)))
        picture = style.tiles(board, label=str)
        style.paint(picture, set().union(*groups), style.CHOSEN)
        if isinstance(wanted, Hex | Set | list | Mapping) and value is not None:
            picture = style.compare(picture, near, cells_in(wanted))
        elif len(given) == 2 and isinstance(wanted, int):
            picture.path(given[0].line_to(given[1]))
        for cell in given:
            style.outline(picture, cell)
        return picture


def _attempt(function: Function, case: Case, wanted: Any) -> Any:
    """What the function returns, in the form of `wanted`; or None."""
    try:
        return conform(run(function, case).value, wanted)
    except WrongKind:
        return None


def _why_stopped(most_lines_so_far: int) -> str:
    stopped = f"was stopped after {MOST_LINES:,} lines"
    if most_lines_so_far < _MANY_LINES:
        return f"It {stopped}. Is there a loop that never ends?"
    return (
        f"It is right on the smaller inputs, but too slow for this one: it {stopped}. "
        "Look for a way that takes less work."
    )


def _name(function: Function) -> str:
    return str(getattr(function, "__name__", "f")).replace("<lambda>", "f")


def _size(value: Any) -> float:
    """How hard a case is to take in. A negative number counts a little more than a positive."""
    if isinstance(value, Hex):
        return value.distance() + _size(tuple(value)) / 1000
    if isinstance(value, Real):
        return abs(float(value)) + (0.5 if value < 0 else 0)
    if isinstance(value, Mapping):
        return _size(list(value.items()))
    if isinstance(value, Set | Sequence) and not isinstance(value, str):
        # Rounded, so that the order in which a set is added up cannot matter.
        return round(sum(map(_size, value)) + len(value), 6)
    return 0
