"""`Guard`: stops a student's code that runs for too long, and leaves a debugger working."""

import dis
import inspect
import os
import sys
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, Self

# Counted in lines, not seconds, so that a slow machine gives the same mark, and so that time spent
# at a breakpoint costs nothing.
MOST_LINES = 500_000

_LIBRARIES = Path(os.__file__).parent, Path(__file__).parents[2]

Tracer = Callable[[FrameType, Any, Any], Any]


class Stopped(BaseException):
    """Not an `Exception`, so that it goes past the student's own `except Exception`."""


class Guard:
    """Inside `with`, counts the student's lines, and raises `Stopped` after `MOST_LINES`.

    Python has room for one tracer, so every event is passed on to the one that was there before.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        code = code_of(function)
        self.home = code.co_filename if code else None
        self.lines = 0
        self._outer: Tracer | None = None
        self._caller: FrameType | None = None
        self._tracer = self._on_call

    def __enter__(self) -> Self:
        self._outer, self._caller = sys.gettrace(), sys._getframe(1)
        _set_tracer(self._tracer)
        return self

    def __exit__(self, *_: object) -> None:
        self._caller = None
        _set_tracer(self._outer)

    @property
    def stopped(self) -> bool:
        return self.lines > MOST_LINES

    def is_students(self, code: CodeType) -> bool:
        """Any cell or file is the student's, except for Python's own and installed packages."""
        return code.co_filename == self.home or not _is_library(code.co_filename)

    def reclaim(self, frame: FrameType | None) -> None:
        """Go on counting in this frame and its callers, whoever has changed their tracers."""
        if self._caller is None:
            return
        while frame is not None and frame is not self._caller:
            if self.is_students(frame.f_code) and not isinstance(frame.f_trace, _Counter):
                frame.f_trace = _Counter(self, frame, frame.f_trace)
            frame = frame.f_back
        if (tracer := sys.gettrace()) is not self._tracer:
            self._outer = tracer or self._outer
            _set_tracer(self._tracer)

    def count_line(self, frame: FrameType) -> None:
        self.lines += 1
        if self.stopped and self._caller is not None:
            frame.f_trace = _Revival(self, frame)
            raise Stopped

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Tracer | None:
        theirs = None
        if self._outer is not None and self._caller is not None:
            theirs = self._outer(frame, event, argument)
            self.reclaim(frame.f_back)
        return _Counter(self, frame, theirs) if self.is_students(frame.f_code) else theirs


class _Counter:
    """The tracer of one of the student's frames. `theirs` is a debugger's, for the same frame."""

    def __init__(self, guard: Guard, frame: FrameType, theirs: Tracer | None) -> None:
        self._guard, self._theirs = guard, theirs
        if _jumps_on_the_spot(frame.f_code):
            frame.f_trace = self  # Python 3.13 wants the tracer first.
            frame.f_trace_opcodes = True

    def __call__(self, frame: FrameType, event: str, argument: Any) -> Tracer:
        if event in ("line", "opcode"):
            self._guard.count_line(frame)
        if self._theirs is not None and event != "opcode":
            # A tracer names its successor either by returning it or by setting it.
            frame.f_trace = self._theirs
            self._theirs = self._theirs(frame, event, argument) or frame.f_trace
            self._guard.reclaim(frame.f_back)
        return self


class _Revival(_Counter):
    """When a tracer raises, Python stops tracing and discards the frame's tracer, which is this.

    It then sets the guard again, so that a loop cannot go on in an `except` or a `finally`.
    """

    def __init__(self, guard: Guard, frame: FrameType) -> None:
        self._guard, self._frame = guard, frame

    def __del__(self) -> None:
        self._guard.reclaim(self._frame)


def code_of(function: Callable[..., Any]) -> CodeType | None:
    """The code that was written, under wrappers such as `functools.cache`."""
    return getattr(inspect.unwrap(function), "__code__", None)


@cache
def _is_library(file: str) -> bool:
    path = Path(file)
    installed = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    return installed or file.startswith("<frozen ") or any(map(path.is_relative_to, _LIBRARIES))


@lru_cache
def _jumps_on_the_spot(code: CodeType) -> bool:
    """`while True: pass` on one line may be a single instruction, which never starts a new line."""
    steps = dis.get_instructions(code)
    return any(step.opname == "JUMP_BACKWARD" and step.argval == step.offset for step in steps)


def _set_tracer(tracer: Tracer | None) -> None:
    # On Python 3.11, Jupyter's debugger swaps `sys.settrace` for one that warns of losing events.
    getattr(sys.modules.get("pydevd_tracing"), "_original_settrace", sys.settrace)(tracer)
