"""`WriteFunction`, the question that tries a student's code on many inputs."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from functools import cached_property, lru_cache
from numbers import Real
from typing import Any, NamedTuple

from hexwidgets._common.checks import check_kind, flag, short_repr
from hexwidgets.drawing import Picture
from hexwidgets.grid import Hex, hexagon
from hexwidgets.lessons import style
from hexwidgets.lessons.connect import Connect
from hexwidgets.lessons.exercises.dice import Dice
from hexwidgets.lessons.exercises.line_limit import MOST_LINES
from hexwidgets.lessons.exercises.questions import check_points
from hexwidgets.lessons.exercises.result import Result
from hexwidgets.lessons.exercises.running import (
    PLAIN_PAIRS,
    CallResult,
    can_return_a_value,
    deep_copy,
    run,
)
from hexwidgets.lessons.exercises.values import (
    WrongType,
    as_code,
    cells_in,
    coerce,
    describe_difference,
    duplicates,
    matches,
    show_value,
    type_in_words,
)

Function = Callable[..., Any]
Case = tuple[Any, ...]
RandomCase = Callable[[Dice, int], Any]

_LARGEST_SIZE, _DRAWS_OF_EACH_SIZE = 10, 30
_FARTHEST_DRAWN = 6
_LONGEST_CALL = 5000
# A function that needed this many lines for a right answer is more likely slow than endless.
_MANY_LINES = MOST_LINES // 100


class _Fault(NamedTuple):
    """What is wrong with one call: `lines` for the student, and a `mistake` for the teacher."""

    lines: list[str]
    mistake: str = ""
    value: Any = None  # What it returned, if that has the form of the solution's value.


class WriteFunction:
    """A question answered by a function, which must agree with `solution` on all the `cases`.

    A case is a tuple of arguments, and the smallest that fails is reported.
    `random_case(dice, size)` draws more of them, 30 of each size from 1 to 10.
    A set from `solution` means that order is free, and that only `repeats` allows an item twice.
    `mistakes` maps wrong functions to the advice for a student whose code behaves like one.
    If several answers are right, `judge(value, *arguments)` says what is wrong with one, or "".
    `draw(value, *arguments)` replaces the usual picture; `value` is None if there was none.
    If `solution` may return None, `sought` names what a function that gives up too soon has missed.

    >>> question = WriteFunction("Return the opposite cell.", lambda cell: -cell, hexagon(2))
    >>> question.check(lambda cell: (-cell.q, cell.r)).counterexample
    (Hex(0, 1),)
    """

    marked = True

    def __init__(
        self,
        prompt: str,
        solution: Function,
        cases: Iterable[Any] = (),
        *,
        random_case: RandomCase | None = None,
        hint: str = "",
        mistakes: Mapping[Function, str] | None = None,
        judge: Callable[..., str] | None = None,
        draw: Callable[..., Picture] | None = None,
        repeats: bool = False,
        sought: str = "an answer",
        points: float = 1,
    ) -> None:
        if not callable(solution):
            raise TypeError(f"solution must be a function, not {short_repr(solution)}")
        self.prompt, self.solution, self.hint = prompt, solution, hint
        check_kind("random_case", random_case, Callable | None, "a function of dice and a size")
        self._listed_cases, self._random_case = list(map(_as_case, cases)), random_case
        if not self._listed_cases and not random_case:
            raise ValueError("cases must hold at least one tuple of arguments, or give random_case")
        self.mistakes = dict(mistakes or {})
        self._judge = judge
        self._draw = draw
        self._repeats, self._sought = flag("repeats", repeats), sought
        self.points = check_points(points)

    @cached_property
    def cases(self) -> list[Case]:
        """The listed and the random cases, smallest first. They are made when first needed."""
        drawn = _draw_cases(self._random_case) if self._random_case else {}
        listed = set(map(as_code, self._listed_cases)) if drawn else ()
        others = [case for code, case in drawn.items() if code not in listed]
        return sorted([*self._listed_cases, *others], key=_size)

    def check(self, function: Any) -> Result:
        """Mark a function. Whatever it does wrong is put in the result, not raised."""
        if not callable(function):
            return not_a_function(function)
        if complaint := self._check_parameters(function):
            return Result(False, complaint, mistake="The function takes the wrong arguments.")
        most_lines = 0
        for case in self.cases:
            call = run(function, case)
            if call.unwritten:
                message = f"{self.prompt}\nReplace the ... with your code, and run it again."
                return Result(False, message, attempted=False)
            fault = _why_stopped(most_lines) if call.stopped else self._fault(function, case, call)
            if fault:
                return self._failure(function, case, call, fault)
            most_lines = max(most_lines, call.lines)
        tried = f"all {len(self.cases)} inputs"
        return Result(True, f"{_name(function)} works on {tried}.", f"passes {tried}")

    def _wanted(self, case: Case) -> Any:
        """Return the solution's value. A tuple of cells becomes the list a student would build."""
        value = self.solution(*deep_copy(case))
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

    def _fault(self, function: Function, case: Case, call: CallResult) -> _Fault | None:
        """Find what is wrong with one call, if anything."""
        wanted = self._wanted(case)
        if call.error:
            return _Fault([f"It {call.error}"], f"It raises {call.error_type}.")
        if call.value is None and wanted is not None:
            return self._why_not_none(function, call, wanted)
        try:
            value = coerce(call.value, wanted)
        except WrongType:
            kind, got = type_in_words(wanted), type(call.value).__name__
            lines = [
                f"It should return {kind}, but it returned",
                f"  {show_value(call.value)} ({got})",
            ]
            # To Python, (1, 0) + (0, 1) is (1, 0, 0, 1), and 0 * (1, 0) is ().
            if (
                isinstance(wanted, Hex)
                and type(call.value) is tuple
                and len(call.value) not in (1, 2, 3)
            ):
                lines.append(PLAIN_PAIRS)
            return _Fault(lines, f"It does not return {kind}.")
        if self._judge and wanted is not None:
            if complaint := self._judge(value, *case):
                return _Fault(["It returned", f"  {show_value(value)}", complaint], value=value)
        elif not matches(value, wanted):
            return _Fault(describe_difference(value, wanted), value=value)
        once_each = isinstance(wanted, Set) and not self._repeats
        if once_each and (again := duplicates(call.value, wanted)):
            counts = f"It returned {len(call.value)} items instead of {len(value)}."
            lines = [f"{counts} Listed more than once:", f"  {show_value(again)}"]
            return _Fault(lines, "It lists something twice.", value)
        return None

    def _why_not_none(self, function: Function, call: CallResult, wanted: Any) -> _Fault:
        if call.printed:
            cure, mistake = "Use return, not print.", "It prints, and does not return."
        else:
            cure, mistake = "Is a return missing?", "A return is missing."
        if all(self._wanted(case) is not None for case in self.cases):
            return _Fault([f"It returned None instead of {type_in_words(wanted)}. {cure}"], mistake)
        lines = [f"It returned None, but there is {self._sought}:", f"  {show_value(wanted)}"]
        return _Fault(lines) if can_return_a_value(function) else _Fault([*lines, cure], mistake)

    def _failure(self, function: Function, case: Case, call: CallResult, fault: _Fault) -> Result:
        """Build the result for the first case that fails, with its hint and its picture."""
        lines, mistake, value = fault
        wanted = self._wanted(case)
        code = f"{_name(function)}({', '.join(map(as_code, case))})"
        if len(code) > _LONGEST_CALL:
            code = f"{_name(function)}({', '.join(map(show_value, case))})"
            lines = ["That is cut short. The result's counterexample has all of it.", *lines]
        lines = ["The smallest input that goes wrong is", f"  {code}", *lines]
        if call.printed:
            lines += ["It printed:", *(f"  {s[:100]}" for s in call.printed.splitlines()[:8])]

        picture = self._draw(value, *case) if self._draw else self._picture(case, value, wanted)
        hint = "" if value is None else self.hint
        gave_up = call.value is None and not call.error and not call.stopped
        if isinstance(wanted, Set) and value == wanted:
            hint = "Nothing is missing. Where does your code come to the same one twice?"
            if picture and not self._repeats:
                again = cells_in(duplicates(call.value, wanted))
                picture = style.compare(picture, again.intersection(picture.drawn_cells), [])
        elif (value is not None or gave_up) and (advice := self._advice(function, case, value)):
            hint = mistake = advice
        if hint:
            lines += ["", f"Hint: {hint}"]

        missing, extra = cells_in(wanted) - cells_in(value), cells_in(value) - cells_in(wanted)
        if value is None or (self._judge and value):
            missing = extra = set()
        return Result(
            False,
            "\n".join(lines),
            f"fails on {code}",
            tuple(sorted(missing)),
            tuple(sorted(extra)),
            deep_copy(case),
            picture=picture,
            mistake=mistake,
        )

    def _advice(self, function: Function, case: Case, value: Any) -> str:
        """Return the advice for a known mistake that the function makes on every case, if any."""
        wanted = self._wanted(case)
        for mistake, advice in self.mistakes.items():
            same_here = matches(value, _attempt(mistake, case, wanted))
            if same_here and all(self._alike(function, mistake, other) for other in self.cases):
                return advice
        return ""

    def _alike(self, function: Function, mistake: Function, case: Case) -> bool:
        wanted = self._wanted(case)
        got, slip = _attempt(function, case, wanted), _attempt(mistake, case, wanted)
        if self._judge and all(each is not None for each in (got, slip, wanted)):
            # Where several answers are right, the two may choose differently and share a fault.
            return self._judge(got, *case) == self._judge(slip, *case)
        return matches(got, slip)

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


def not_a_function(given: object) -> Result:
    """Return the result for a student who passed something else, such as the function's value."""
    message = f"Pass the function itself, with no brackets after it, not {short_repr(given)}."
    return Result(False, message, attempted=False)


def _as_case(arguments: Any) -> Case:
    # A Hex is a tuple too, but it is one argument.
    return arguments if type(arguments) is tuple else (arguments,)


@lru_cache
def _draw_cases(random_case: RandomCase) -> dict[str, Case]:
    """Draw cases, keyed by their code. All students get the same, so no mark depends on luck."""
    dice = Dice("cases")
    sizes = [size for size in range(1, _LARGEST_SIZE + 1) for _ in range(_DRAWS_OF_EACH_SIZE)]
    cases = (_as_case(random_case(dice, size)) for size in sizes)
    return {as_code(case): case for case in cases}


def _why_stopped(most_lines_so_far: int) -> _Fault:
    stopped = f"was stopped after {MOST_LINES:,} lines"
    if most_lines_so_far < _MANY_LINES:
        return _Fault([f"It {stopped}. Is there a loop that never ends?"], "A loop never ends.")
    line = (
        f"It is right on the smaller inputs, but too slow for this one: it {stopped}. "
        "Look for a way that takes less work."
    )
    return _Fault([line], "It is right, but too slow.")


def _attempt(function: Function, case: Case, wanted: Any) -> Any:
    """Call the function, and return its value in the form of `wanted`, or else None."""
    try:
        return coerce(run(function, case).value, wanted)
    except WrongType:
        return None


def _name(function: Function) -> str:
    return str(getattr(function, "__name__", "f")).replace("<lambda>", "f")


def _size(value: Any) -> float:
    """Measure how hard a case is to take in. A negative number counts a little extra."""
    if isinstance(value, Hex):
        return value.distance() + _size(tuple(value)) / 1000
    if isinstance(value, Real):
        return abs(float(value)) + (0.5 if value < 0 else 0)
    if isinstance(value, Connect):
        return value.side**2 + len(value.legal_moves())
    if isinstance(value, Mapping):
        return _size(list(value.items()))
    if isinstance(value, Set | Sequence) and not isinstance(value, str):
        # Rounded, so that the order in which a set is added up cannot matter.
        return round(sum(map(_size, value)) + len(value), 6)
    return 0
