"""`WriteFunction`: the student's code, tried on many inputs."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from numbers import Real
from typing import Any

from hexwidgets._checks import shown
from hexwidgets.drawing import Picture
from hexwidgets.grid import Hex, hexagon
from hexwidgets.lessons import style
from hexwidgets.lessons.exercises.result import Result
from hexwidgets.lessons.exercises.running import Outcome, run
from hexwidgets.lessons.exercises.values import (
    WrongKind,
    agree,
    cells_in,
    conform,
    kind_of,
    written,
)

Function = Callable[..., Any]
Case = tuple[Any, ...]

_FARTHEST_DRAWN = 6


class WriteFunction:
    """Compares a function with `solution` on each of the `cases`, which are tuples of arguments.

    The smallest case that fails is reported. A set from `solution` means that order is free.
    `mistakes` maps wrong functions to the advice for a student whose code behaves like one.
    If several answers are right, `judge(value, *arguments)` says what is wrong with one, or "".
    `draw(value, *arguments)` replaces the usual picture; `value` is None if there was none.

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
    ) -> None:
        if not callable(solution):
            raise TypeError(f"solution must be a function, not {shown(solution)}")
        self.prompt, self.solution, self.hint = prompt, solution, hint
        # A Hex is a tuple too, but it is one argument.
        self.cases = sorted((c if type(c) is tuple else (c,) for c in cases), key=_size)
        if not self.cases:
            raise ValueError("cases must hold at least one tuple of arguments")
        self.mistakes, self._judge, self._draw = dict(mistakes or {}), judge, draw

    def check(self, function: Any) -> Result:
        """Mark a function. Whatever it does wrong is put in the result, not raised."""
        if not callable(function):
            message = f"Pass the function itself, with no brackets after it, not {shown(function)}."
            return Result(False, message, attempted=False)
        if complaint := self._check_parameters(function):
            return Result(False, complaint)
        for case in self.cases:
            outcome = run(function, case)
            if outcome.unwritten:
                message = f"{self.prompt}\nReplace the ... with your code, and run it again."
                return Result(False, message, attempted=False)
            if (failure := self._failure(function, case, outcome)) is not None:
                return failure
        tried = f"all {len(self.cases)} inputs"
        return Result(True, f"{_name(function)} works on {tried}.", f"passes {tried}")

    def _wanted(self, case: Case) -> Any:
        """The grid gives several cells as a tuple, where a student would build a list."""
        value = self.solution(*case)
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

    def _failure(self, function: Function, case: Case, outcome: Outcome) -> Result | None:
        wanted = self._wanted(case)
        value, lines = self._faults(case, outcome, wanted)
        if not lines:
            return None
        # Written so that the student can paste it into a cell, and try it.
        arguments = (f"hw.{each!r}" if isinstance(each, Hex) else written(each) for each in case)
        call = f"{_name(function)}({', '.join(arguments)})"
        lines = ["The smallest input that goes wrong is", f"  {call}", *lines]
        missing, extra = cells_in(wanted) - cells_in(value), cells_in(value) - cells_in(wanted)
        if value is None or (self._judge and value):
            missing = extra = set()
        if isinstance(wanted, Set | Mapping):
            lines += [f"Missing (amber +): {written(sorted(missing))}"] * bool(missing)
            lines += [f"Extra (red ×): {written(sorted(extra))}"] * bool(extra)
        if outcome.printed:
            lines += ["It printed:", *(f"  {s[:100]}" for s in outcome.printed.splitlines()[:8])]
        if value is not None and (advice := self._advice(function)):
            lines += ["", f"Hint: {advice}"]
        return Result(
            False,
            "\n".join(lines),
            f"fails on {call}",
            tuple(sorted(missing)),
            tuple(sorted(extra)),
            case,
            picture=self._draw(value, *case) if self._draw else self._picture(case, value, wanted),
        )

    def _faults(self, case: Case, outcome: Outcome, wanted: Any) -> tuple[Any, list[str]]:
        """The value in the solution's form, and what is wrong with it."""
        if outcome.fault:
            return None, [f"It {outcome.fault}"]
        if outcome.value is None and wanted is not None:
            cure = "Use return, not print." if outcome.printed else "Is a return missing?"
            return None, [f"It returned None instead of {kind_of(wanted)}. {cure}"]
        try:
            value = conform(outcome.value, wanted)
        except WrongKind:
            gave = f"{written(outcome.value)} ({type(outcome.value).__name__})"
            return None, [f"It should return {kind_of(wanted)}, but it returned", f"  {gave}"]
        if self._judge and wanted is not None:
            complaint = self._judge(value, *case)
            return value, ["It returned", f"  {written(value)}", complaint] if complaint else []
        if agree(value, wanted):
            return value, []
        if isinstance(wanted, Mapping) and value.keys() == wanted.keys():
            key = next(key for key in wanted if value[key] != wanted[key])
            gave, due = written(value[key]), written(wanted[key])
            return value, [f"For {written(key)} it has {gave} instead of {due}."]
        return value, ["It returned", f"  {written(value)}", "instead of", f"  {written(wanted)}"]

    def _advice(self, function: Function) -> str:
        """That for a known mistake, if the function makes it on every case; or else the hint."""
        for mistake, advice in self.mistakes.items():
            with suppress(WrongKind):
                if all(self._alike(function, mistake, case) for case in self.cases):
                    return advice
        return self.hint

    def _alike(self, function: Function, mistake: Function, case: Case) -> bool:
        model = self._wanted(case)
        return agree(conform(run(function, case).value, model), conform(mistake(*case), model))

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
            style.ring_round(picture, cell)
        return picture


def _name(function: Function) -> str:
    return str(getattr(function, "__name__", "f")).replace("<lambda>", "f")


def _size(value: Any) -> float:
    """How hard a case is to take in. A negative number counts a little more than a positive."""
    if isinstance(value, Hex):
        return value.distance() + _size(tuple(value)) / 1000
    if isinstance(value, Real):
        return abs(float(value)) + (value < 0) / 2
    if isinstance(value, Mapping):
        return _size(list(value.items()))
    if isinstance(value, Set | Sequence) and not isinstance(value, str):
        # Rounded, so that the order in which a set is added up cannot matter.
        return round(sum(map(_size, value)) + len(value), 6)
    return 0
