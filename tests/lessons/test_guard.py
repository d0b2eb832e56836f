"""The loop guard, which must hold whatever wraps the code and whoever else is tracing it."""

import functools
import sys

import pytest

from hexwidgets import distance_field, hexagon, lessons
from hexwidgets.lessons.exercises import guard
from tests.lessons.course import run_cells

DOUBLE = lessons.WriteFunction("Double it.", lambda n: 2 * n, range(3))
SPIN = "def f(n):\n    while True:\n        n += 1\n"
LOOPS = [
    "while True: pass",
    "while True: continue",
    "while n >= 0: pass",
    "while True: n += 1",
    "for _ in itertools.count(): pass",
    "return [0 for _ in itertools.count()]",
    "return sum(1 for _ in itertools.count())",
    "return max(itertools.count(), key=lambda n: 0)",
    "while True: yield n",
    "while True:\n        try: n / 0\n        except: pass",
    "while True:\n        try:\n            while True: pass\n        except BaseException: pass",
    "try:\n        while True: pass\n    finally:\n        while True: pass",
    "try:\n        while True: pass\n    except: return 2 * n",
    "with contextlib.suppress(BaseException):\n        while True: pass\n    return 2 * n",
]


@pytest.fixture(autouse=True)
def short_limit(monkeypatch):
    monkeypatch.setattr(guard, "MOST_LINES", 5000)


@pytest.mark.parametrize("loop", LOOPS)
def test_every_kind_of_loop_is_stopped(loop):
    f = run_cells(f"import contextlib, itertools\ndef f(n):\n    {loop}")["f"]
    before = sys.gettrace()
    assert "never ends" in DOUBLE.check(f).message
    assert sys.gettrace() is before


@pytest.mark.parametrize(
    "wrap",
    [
        functools.cache,
        functools.lru_cache(8),
        functools.partial,
        functools.singledispatch,
        staticmethod,
        lambda f: functools.partial(functools.cache(f)),
        lambda f: lambda n: f(n),
        lambda f: type("Solver", (), {"__call__": lambda self, n: f(n)})(),
        lambda f: type("Solver", (), {"solve": lambda self, n: f(n)})().solve,
    ],
)
def test_no_wrapper_hides_a_loop_or_spoils_a_right_answer(wrap):
    assert "never ends" in DOUBLE.check(wrap(run_cells(SPIN)["f"])).message
    assert DOUBLE.check(wrap(lambda n: n + n))


def test_a_loop_in_the_students_own_module_is_stopped():
    helper = run_cells(SPIN)["f"]
    assert "never ends" in DOUBLE.check(lambda n: helper(n)).message


def test_the_librarys_lines_are_not_the_students():
    assert DOUBLE.check(lambda n: distance_field([(0, 0)], hexagon(30)) and 2 * n)


@pytest.mark.parametrize("body", ["pass", "...", "'Later.'", "'Later.'\n    pass", "return ..."])
@pytest.mark.parametrize("wrap", [lambda f: f, functools.cache])
def test_an_empty_body_is_still_to_do(body, wrap):
    assert DOUBLE.check(wrap(run_cells(f"def f(n):\n    {body}")["f"])).verdict == "to do"


def traced(action, file):
    """The events of one file that a debugger would see during an action, and the action's value."""
    events = []

    def tracer(frame, event, _):
        if frame.f_code.co_filename == file:
            events.append((event, frame.f_lineno))
        return tracer

    before = sys.gettrace()
    sys.settrace(tracer)
    try:
        value = action()
        assert sys.gettrace() is tracer
    finally:
        sys.settrace(before)
    return events, value


def test_another_tracer_sees_what_it_would_have_seen():
    f = run_cells("def g(n):\n    return n\ndef f(n):\n    m = g(n)\n    return m + n")["f"]
    plain, _ = traced(lambda: [f(n) for n in range(3)], f.__code__.co_filename)
    marked, result = traced(lambda: DOUBLE.check(f), f.__code__.co_filename)
    assert result
    assert marked == plain
    assert len(plain) == 21


def test_the_guard_holds_under_another_tracer():
    f = run_cells(SPIN)["f"]
    events, result = traced(lambda: DOUBLE.check(f), f.__code__.co_filename)
    assert "never ends" in result.message
    assert len(events) > 4000
