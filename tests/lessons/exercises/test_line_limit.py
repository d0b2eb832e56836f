"""The line limit, which must hold whatever wraps the code and whoever else is tracing it."""

import functools
import itertools
import sys

import pytest
from jupyter_client.manager import start_new_kernel

from hexwidgets import distance_field, hexagon, lessons
from hexwidgets.lessons.exercises import line_limit
from tests.lessons.cells import run_cells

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
    monkeypatch.setattr(line_limit, "MOST_LINES", 5000)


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


def test_the_limit_holds_under_another_tracer():
    f = run_cells(SPIN)["f"]
    events, result = traced(lambda: DOUBLE.check(f), f.__code__.co_filename)
    assert "never ends" in result.message
    assert len(events) > 4000


WAIT = 120
CELL = """\
from hexwidgets import lessons
question = lessons.WriteFunction("Double it.", lambda n: 2 * n, [3, 4])
def double(n):
    twice = n + n
    return twice
def endless(n):
    n += 1
    while True: pass
"""


class Debugger:
    def __init__(self, client):
        self.client, self.numbers, self.printed = client, itertools.count(1), ""

    def ask(self, command, **arguments):
        request = {"type": "request", "seq": next(self.numbers), "command": command}
        message = self.client.session.msg("debug_request", request | {"arguments": arguments})
        self.client.control_channel.send(message)
        reply = self.client.get_control_msg(timeout=WAIT)["content"]
        assert reply["success"], reply
        return reply.get("body")

    def run(self, code, commands=()):
        """Run a cell, and give the commands at its stops. Returns each stop's line and `n`."""
        cell, commands, stops = self.client.execute(code), iter(commands), []
        while True:
            message = self.client.get_iopub_msg(timeout=WAIT)
            kind, content = message["msg_type"], message["content"]
            assert kind != "error", content
            if kind == "stream":
                self.printed += content["text"]
            elif kind == "debug_event" and content["event"] == "stopped":
                thread = content["body"]["threadId"]
                frame = self.ask("stackTrace", threadId=thread)["stackFrames"][0]
                n = self.ask("evaluate", expression="n", frameId=frame["id"])["result"]
                stops.append((frame["line"], n))
                self.ask(next(commands, "continue"), threadId=thread)
            idle = content.get("execution_state") == "idle"
            if idle and message["parent_header"].get("msg_id") == cell:
                return stops


@pytest.fixture
def debugger(tmp_path):
    manager, client = start_new_kernel(startup_timeout=WAIT, cwd=str(tmp_path))
    try:
        debugger = Debugger(client)
        debugger.run("from hexwidgets import lessons")  # Much quicker before the debugger starts.
        debugger.ask("initialize", adapterID="", linesStartAt1=True, pathFormat="path")
        debugger.ask("attach")
        yield debugger
    finally:
        client.stop_channels()
        manager.shutdown_kernel()


def test_breakpoints_and_steps_work_and_the_limit_still_holds(debugger):
    source = {"path": debugger.ask("dumpCell", code=CELL)["sourcePath"]}
    debugger.ask("setBreakpoints", source=source, breakpoints=[{"line": 4}, {"line": 7}])
    debugger.ask("configurationDone")
    debugger.run(CELL)
    debugger.printed = ""

    stops = debugger.run("print(question.check(double))", ["next"])
    assert stops == [(4, "3"), (5, "3"), (4, "4")]
    assert debugger.run("print('never ends' in question.check(endless).message)") == [(7, "3")]
    assert debugger.run("double(9)") == [(4, "9")]
    assert debugger.printed == "Right. double works on all 2 inputs.\nTrue\n"
