"""Calling a student's function, which may print, raise or never return."""

import copy
import dis
import io
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from types import FrameType
from typing import Any, NamedTuple

# Counted in lines, not seconds, so that a slow machine gives the same mark.
MOST_LINES = 500_000

_IDLE = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE", "POP_TOP"}


class _Endless(BaseException):
    """Not an `Exception`, so that the student's own `except Exception` cannot swallow it."""


class Outcome(NamedTuple):
    """`fault` says why there is no `value`."""

    value: Any
    printed: str
    fault: str = ""
    unwritten: bool = False


def run(function: Callable[..., Any], arguments: Sequence[Any]) -> Outcome:
    """Call the function on a copy of the arguments, which it is free to change."""
    arguments, output = copy.deepcopy(arguments), io.StringIO()
    try:
        with redirect_stdout(output), _line_limit(function):
            value = function(*arguments)
            if isinstance(value, Iterator):
                value = [item for item, _ in zip(value, range(MOST_LINES), strict=False)]
    except NotImplementedError:
        return Outcome(None, "", unwritten=True)
    except _Endless:
        fault = f"was stopped after {MOST_LINES:,} lines. Is there a loop that never ends?"
        return Outcome(None, output.getvalue(), fault)
    except (Exception, SystemExit) as error:
        return Outcome(None, output.getvalue(), _describe(error, function))
    blank = value is Ellipsis or (value is None and _does_nothing(function))
    return Outcome(value, output.getvalue(), unwritten=blank)


@contextmanager
def _line_limit(function: Callable[..., Any]) -> Iterator[None]:
    home, left = getattr(function, "__globals__", None), MOST_LINES

    def count(frame: FrameType, event: str, _: object) -> Any:
        nonlocal left
        if frame.f_globals is not home:
            return None
        left -= 1
        if left < 0:
            raise _Endless
        return count

    previous = sys.gettrace()
    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(previous)


def _does_nothing(function: Callable[..., Any]) -> bool:
    code = getattr(function, "__code__", None)
    return code is not None and all(step.opname in _IDLE for step in dis.get_instructions(code))


def _describe(error: BaseException, function: Callable[..., Any]) -> str:
    """The error, and the last line of the student's own code that led to it."""
    file = getattr(getattr(function, "__code__", None), "co_filename", None)
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.line for frame in frames if frame.filename == file and frame.line]
    fault = f"raised {type(error).__name__}: {str(error)[:300]}"
    return f"{fault}\nThat came from this line:\n  {lines[-1]}" if lines else fault
