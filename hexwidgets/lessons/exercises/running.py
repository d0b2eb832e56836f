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
from hexwidgets.lessons.exercises.guard import MOST_LINES, Guard, Stopped, code_of
from hexwidgets.lessons.exercises.wording import in_order

# Each version of Python has its own instructions for doing nothing, so ask this one.
_STUBS = (lambda: None), (lambda: ...), (lambda: 0), (lambda: "")
_IDLE = {"NOP", "POP_TOP"} | {step.opname for stub in _STUBS for step in dis.get_instructions(stub)}


class Outcome(NamedTuple):
    """What one call did. There is no `value` if it had an `error`, or was `stopped`."""

    value: Any = None
    printed: str = ""
    lines: int = 0
    error: str = ""
    stopped: bool = False
    unwritten: bool = False


def run(function: Callable[..., Any], arguments: Sequence[Any]) -> Outcome:
    """Call the function on a copy of the arguments, which it is free to change."""
    arguments = list(map(copied, arguments))
    output = io.StringIO()
    guard = Guard(function)
    try:
        with redirect_stdout(output), guard:
            value = function(*arguments)
            if isinstance(value, Iterator):
                value = list(islice(value, MOST_LINES))
    except NotImplementedError:
        return Outcome(unwritten=True)
    except Stopped:
        return Outcome(None, output.getvalue(), guard.lines, stopped=True)
    except (Exception, SystemExit) as error:
        return Outcome(None, output.getvalue(), guard.lines, _describe(error, guard))
    blank = value is Ellipsis or (value is None and _does_nothing(function))
    return Outcome(value, output.getvalue(), guard.lines, unwritten=blank)


def can_return_a_value(function: Callable[..., Any]) -> bool:
    """False if every way out of the function plainly gives None."""
    if (code := code_of(function)) is None:
        return True
    for before, step in pairwise(dis.get_instructions(code)):
        if step.opname == "RETURN_CONST" and step.argval is not None:
            return True
        if step.opname == "RETURN_VALUE" and (before.argrepr != "None" or step.is_jump_target):
            return True
    return False


def copied(value: Any) -> Any:
    """A deep copy. A set is filled in the order shown, so that a pasted call loops alike."""
    if type(value) in (Hex, int, float):
        return value
    if type(value) in (set, frozenset):
        return type(value)(map(copied, in_order(value)))
    if type(value) in (list, tuple):
        return type(value)(map(copied, value))
    if type(value) is dict:
        return {copied(key): copied(item) for key, item in value.items()}
    return copy.deepcopy(value)


def _does_nothing(function: Callable[..., Any]) -> bool:
    code = code_of(function)
    return code is not None and all(step.opname in _IDLE for step in dis.get_instructions(code))


def _describe(error: BaseException, guard: Guard) -> str:
    """The error, the last line of the student's that led to it, and the way there."""
    places = [
        (frame.f_code, line)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if guard.is_students(frame.f_code)
        and (line := linecache.getline(frame.f_code.co_filename, number or 0).strip())
    ]
    lines = [f"raised {type(error).__name__}: {str(error)[:300]}"]
    if places:
        code, line = places[-1]
        at_home = [line for code, line in places if code.co_filename == guard.home]
        if code.co_filename == guard.home or not at_home:
            lines += ["That came from this line:", f"  {line}"]
        else:
            lines += [f"That came from this line of {_function_name(code)}:", f"  {line}"]
            lines += ["which was reached from this line:", f"  {at_home[-1]}"]
    return "\n".join(lines + _cure(error))


def _cure(error: BaseException) -> list[str]:
    """Two errors that come of building on an earlier exercise."""
    if isinstance(error, AttributeError) and type(error.obj) in (tuple, list):
        is_pair = len(cast(Sequence[Any], error.obj)) == 2
        if is_pair and hasattr(Hex, error.name or ""):
            return ["A plain pair is not a Hex. Unpack it with q, r = cell, or use hw.Hex(q, r)."]
    if "ellipsis" in str(error):
        return ["Has a function that it calls still got its ... in place of code?"]
    return []


def _function_name(code: CodeType) -> str:
    """A comprehension or a lambda goes by the function that it is in."""
    names = [name for name in code.co_qualname.split(".") if not name.startswith("<")]
    return names[-1] if names else "a lambda"
