"""Marking in a real kernel, with Jupyter's debugger attached."""

import itertools

import pytest
from jupyter_client.manager import start_new_kernel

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


def test_breakpoints_and_steps_work_and_the_guard_still_holds(debugger):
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
