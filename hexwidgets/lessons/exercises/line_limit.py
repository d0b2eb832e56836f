"""Stopping a student's code that runs for too long, while leaving a debugger working."""

import dis
import inspect
import os
import sys
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, Self, cast

# Counted in lines, not seconds, so that a slow machine gives the same mark, and so that time spent
# at a breakpoint costs nothing.
MOST_LINES = 500_000

_LIBRARIES = Path(os.__file__).parent, Path(__file__).parents[2]

Tracer = Callable[[FrameType, Any, Any], Any]


class LineLimitExceeded(BaseException):
    """Stops the student's code. It is no `Exception`, so their `except Exception` misses it."""


class LineLimit:
    """A context that counts the student's lines, and stops their code after `MOST_LINES`.

    Python has room for one tracer, so every event is passed on to the one that was there before.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        code = code_of(function)
        self.main_file = code.co_filename if code else None
        self.lines = 0
        self._outer: Tracer | None = None
        self._caller: FrameType | None = None
        self._tracer = self._on_call

    def __enter__(self) -> Self:
        self._outer, self._caller = sys.gettrace(), cast(FrameType, inspect.currentframe()).f_back
        _set_tracer(self._tracer)
        return self

    def __exit__(self, *_: object) -> None:
        self._caller = None
        _set_tracer(self._outer)

    @property
    def stopped(self) -> bool:
        return self.lines > MOST_LINES

    def is_students(self, code: CodeType) -> bool:
        """Return whether the code is the student's: anything but Python's own and packages'."""
        return code.co_filename == self.main_file or not _is_library(code.co_filename)

    def reclaim(self, frame: FrameType | None) -> None:
        """Go on counting in this frame and its callers, whoever has changed their tracers."""
        if self._caller is None:
            return
        while frame is not None and frame is not self._caller:
            if self.is_students(frame.f_code) and not isinstance(frame.f_trace, _FrameTracer):
                frame.f_trace = _FrameTracer(self, frame, frame.f_trace)
            frame = frame.f_back
        if (tracer := sys.gettrace()) is not self._tracer:
            self._outer = tracer or self._outer
            _set_tracer(self._tracer)

    def count_line(self, frame: FrameType) -> None:
        self.lines += 1
        if self.stopped and self._caller is not None:
            frame.f_trace = _RestartingTracer(self, frame)
            raise LineLimitExceeded

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Tracer | None:
        debugger = None
        if self._outer is not None and self._caller is not None:
            debugger = self._outer(frame, event, argument)
            self.reclaim(frame.f_back)
        return _FrameTracer(self, frame, debugger) if self.is_students(frame.f_code) else debugger


class _FrameTracer:
    """Counts the lines of one of the student's frames, and passes events on to a `debugger`."""

    def __init__(self, limit: LineLimit, frame: FrameType, debugger: Tracer | None) -> None:
        self._limit, self._debugger = limit, debugger
        if _has_self_jump(frame.f_code):
            frame.f_trace = self  # Python 3.13 wants the tracer first.
            frame.f_trace_opcodes = True

    def __call__(self, frame: FrameType, event: str, argument: Any) -> Tracer:
        if event in ("line", "opcode"):
            self._limit.count_line(frame)
        if self._debugger is not None and event != "opcode":
            # A tracer names its successor either by returning it or by setting it.
            frame.f_trace = self._debugger
            self._debugger = self._debugger(frame, event, argument) or frame.f_trace
            self._limit.reclaim(frame.f_back)
        return self


class _RestartingTracer(_FrameTracer):
    """Restarts tracing once the limit has been hit, so no loop can go on in `except` or `finally`.

    When a tracer raises, Python stops tracing and discards the frame's tracer, which is this one.
    """

    def __init__(self, limit: LineLimit, frame: FrameType) -> None:
        self._limit, self._frame = limit, frame

    def __del__(self) -> None:
        self._limit.reclaim(self._frame)


def code_of(function: Callable[..., Any]) -> CodeType | None:
    """Return the function's own code, from under wrappers such as `functools.cache`."""
    return getattr(inspect.unwrap(function), "__code__", None)


@cache
def _is_library(file: str) -> bool:
    path = Path(file)
    installed = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    return installed or file.startswith("<frozen ") or any(map(path.is_relative_to, _LIBRARIES))


@lru_cache
def _has_self_jump(code: CodeType) -> bool:
    """Detect a one-line `while True: pass`, a single instruction that never starts a new line."""
    steps = dis.get_instructions(code)
    return any(step.opname == "JUMP_BACKWARD" and step.argval == step.offset for step in steps)


def _set_tracer(tracer: Tracer | None) -> None:
    # On Python 3.11, Jupyter's debugger swaps `sys.settrace` for one that warns of losing events.
    getattr(sys.modules.get("pydevd_tracing"), "_original_settrace", sys.settrace)(tracer)
