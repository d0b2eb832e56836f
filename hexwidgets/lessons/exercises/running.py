"""Calling a student's function, which may print, raise or never return."""

import copy
import dis
import io
import linecache
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from itertools import islice, pairwise
from types import CodeType
from typing import Any, NamedTuple, cast

from hexwidgets.grid import Hex
from hexwidgets.lessons.exercises.line_limit import (
    MOST_LINES,
    LineLimit,
    LineLimitExceeded,
    code_of,
)
from hexwidgets.lessons.exercises.values import stable_order

PLAIN_PAIRS = "Plain pairs do not add or multiply like vectors. Write hw.Hex(q, r) for (q, r)."

# Each version of Python has its own instructions for doing nothing, so ask this one.
_STUBS = (lambda: None), (lambda: ...), (lambda: 0), (lambda: "")
_IDLE = {"NOP", "POP_TOP"} | {step.opname for stub in _STUBS for step in dis.get_instructions(stub)}


class CallResult(NamedTuple):
    """The result of one call. There is no `value` if it had an `error`, or was `stopped`."""

    value: Any = None
    printed: str = ""
    lines: int = 0
    error: str = ""
    error_type: str = ""
    stopped: bool = False
    unwritten: bool = False


def run(function: Callable[..., Any], arguments: Sequence[Any]) -> CallResult:
    """Call the function on a copy of the arguments, which it is free to change."""
    arguments = list(map(deep_copy, arguments))
    output = io.StringIO()
    limit = LineLimit(function)
    try:
        with redirect_stdout(output), limit:
            value = function(*arguments)
            if isinstance(value, Iterator):
                value = list(islice(value, MOST_LINES))
    except NotImplementedError:
        return CallResult(unwritten=True)
    except LineLimitExceeded:
        return CallResult(None, output.getvalue(), limit.lines, stopped=True)
    except (Exception, SystemExit) as error:
        description = _describe(error, limit)
        return CallResult(None, output.getvalue(), limit.lines, description, type(error).__name__)
    blank = value is Ellipsis or (value is None and _does_nothing(function))
    return CallResult(value, output.getvalue(), limit.lines, unwritten=blank)


def can_return_a_value(function: Callable[..., Any]) -> bool:
    """Return False if every way out of the function plainly gives None."""
    if (code := code_of(function)) is None:
        return True
    for before, step in pairwise(dis.get_instructions(code)):
        if step.opname == "RETURN_CONST" and step.argval is not None:
            return True
        if step.opname == "RETURN_VALUE" and (before.argrepr != "None" or step.is_jump_target):
            return True
    return False


def deep_copy(value: Any) -> Any:
    """Copy a value. A set is filled in the order shown, so a pasted call loops in that order."""
    if type(value) in (Hex, int, float):
        return value
    if type(value) in (set, frozenset):
        return type(value)(map(deep_copy, stable_order(value)))
    if type(value) in (list, tuple):
        return type(value)(map(deep_copy, value))
    if type(value) is dict:
        return {deep_copy(key): deep_copy(item) for key, item in value.items()}
    return copy.deepcopy(value)


def _does_nothing(function: Callable[..., Any]) -> bool:
    code = code_of(function)
    return code is not None and all(step.opname in _IDLE for step in dis.get_instructions(code))


def _describe(error: BaseException, limit: LineLimit) -> str:
    """Describe an error, with the last line of the student's that led to it."""
    places = [
        (frame.f_code, line)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if limit.is_students(frame.f_code)
        and (line := linecache.getline(frame.f_code.co_filename, number or 0).strip())
    ]
    lines = [f"raised {type(error).__name__}: {str(error)[:300]}"]
    if places:
        code, line = places[-1]
        in_main_file = [line for code, line in places if code.co_filename == limit.main_file]
        if code.co_filename == limit.main_file or not in_main_file:
            lines += ["That came from this line:", f"  {line}"]
        else:
            lines += [f"That came from this line of {_function_name(code)}:", f"  {line}"]
            lines += ["which was reached from this line:", f"  {in_main_file[-1]}"]
    return "\n".join(lines + _advice_on(error))


def _advice_on(error: BaseException) -> list[str]:
    """Return advice on errors that come of plain pairs, or of building on an earlier exercise."""
    if isinstance(error, AttributeError) and type(error.obj) in (tuple, list):
        is_pair = len(cast(Sequence[Any], error.obj)) == 2
        if is_pair and hasattr(Hex, error.name or ""):
            return ["A plain pair is not a Hex. Unpack it with q, r = cell, or use hw.Hex(q, r)."]
    if isinstance(error, TypeError) and "'tuple' and" in str(error):
        return [PLAIN_PAIRS]
    if "ellipsis" in str(error):  # The type of `...`. A TypeError names it only in its message.
        return ["Has a function that it calls still got its ... in place of code?"]
    return []


def _function_name(code: CodeType) -> str:
    """Return the code's name, or for a comprehension or lambda that of the function round it."""
    names = [name for name in code.co_qualname.split(".") if not name.startswith("<")]
    return names[-1] if names else "a lambda"
