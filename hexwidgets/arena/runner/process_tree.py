"""Starting a process for bots, and ending one with all that it has started."""

import ctypes
import json
import os
import subprocess
import sys
from contextlib import suppress

import psutil

from hexwidgets.arena.runner.channel import Address

_PROGRAM = (
    "import json, sys; sys.path[:], address = json.loads(input());"
    "from hexwidgets.arena.runner.host import BotHost; BotHost().serve(address)"
)
# Sets of text keep one order, and numpy keeps to the one core that a bot is meant to have.
_ENVIRONMENT = {
    "HEXWIDGETS_BOT": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONIOENCODING": "utf-8:replace",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "MPLBACKEND": "agg",
}
_PR_SET_CHILD_SUBREAPER = 36


def spawn(address: Address) -> "subprocess.Popen[bytes]":
    """Start a Python that connects to `address`. It has no input or output, and gets no Ctrl+C."""
    process = subprocess.Popen(
        [sys.executable, "-P", "-B", "-c", _PROGRAM],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | _ENVIRONMENT,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    assert process.stdin is not None
    with process.stdin as pipe:
        pipe.write(json.dumps([list(map(str, sys.path)), address]).encode() + b"\n")
    return process


def check_not_a_bot() -> None:
    """Refuse to run inside a bot, where a match on import would start processes without end."""
    if "HEXWIDGETS_BOT" in os.environ:
        raise RuntimeError(
            "a bot cannot start a match; put that under `if __name__ == '__main__':`"
        )


def adopt_orphans() -> None:
    """On Linux, become the parent of any descendant that loses its own."""
    if sys.platform == "linux":
        with suppress(OSError, AttributeError):
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def end(leader: int) -> None:
    """Kill a bot's process and those of its session, which is quicker to list than its tree."""
    if not hasattr(os, "getsid"):
        _kill([*_descendants(leader), leader])
        return
    _kill([leader])
    _kill([pid for pid in psutil.pids() if pid != leader and _session(pid) == leader])


def end_descendants(ancestor: int) -> None:
    """Kill every descendant of a process, including any that start meanwhile."""
    for _ in range(20):
        if not (pids := _descendants(ancestor)):
            return
        for pid in pids:
            end(pid)
        for pid in pids:
            exit_code(pid, seconds=1)


def exit_code(pid: int, seconds: float = 5) -> int | None:
    """Wait for a process's exit code. Only its parent is sure to get it."""
    try:
        code = psutil.Process(pid).wait(seconds)
    except psutil.Error:
        return None
    return None if code is None else int(code)


def _descendants(pid: int) -> list[int]:
    try:
        return [child.pid for child in psutil.Process(pid).children(recursive=True)]
    except psutil.Error:
        return []


def _session(pid: int) -> int | None:
    try:
        return os.getsid(pid)
    except OSError:
        return None


def _kill(pids: list[int]) -> None:
    for pid in pids:
        with suppress(psutil.Error):
            psutil.Process(pid).kill()
