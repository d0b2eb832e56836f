"""What runs in the arena's processes: a loop that carries out the judge's commands.

The first process, the supervisor, runs no bot. It is a new Python, so `multiprocessing` works in it
even if the caller is a script with no `__main__` guard, or a Dask worker, which is a daemon.
"""

import ctypes
import gc
import json
import multiprocessing
import os
import pickle
import struct
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, NoReturn

import psutil

from hexwidgets.arena import reasons
from hexwidgets.arena.entrants import Entrant
from hexwidgets.arena.judge import Answer, answer_of, seed_generators
from hexwidgets.arena.runner import pickling
from hexwidgets.games import find_spec

_PR_SET_CHILD_SUBREAPER = 36
_JOB_EXTENDED_LIMITS, _KILL_ON_JOB_CLOSE = 9, 0x2000


class BotHost:
    """Runs the judge's commands. Each public method but `serve` is one, and returns JSON data."""

    def __init__(self, start_method: str) -> None:
        self._start_method = start_method
        self._children: dict[int, multiprocessing.Process] = {}

    def serve(self, connection: Connection) -> None:
        """Say that we are ready, and answer commands until "stop", or until the judge has gone."""
        with suppress(EOFError, OSError):
            connection.send_bytes(b'{"value": null}')
            while (command := connection.recv()) != ("stop",):
                connection.send_bytes(json.dumps(self._run(*command)).encode())

    def warm_up(self, game: str) -> None:
        """Fill the caches of a built-in game's players, once for every fork."""
        if (spec := find_spec(game)) and spec.has_tournaments:
            practice = spec.new(seed=0)
            for _ in range(2):
                practice.play(practice.hint(work=1))

    def start_child(self, connection: Connection) -> int:
        """Start a process that serves `connection`, and return its id. A fork has our bot."""
        gc.freeze()  # Or a fork's first collection would make it copy every page.
        host = self if self._start_method == "fork" else BotHost(self._start_method)
        context: Any = multiprocessing.get_context(self._start_method)
        child = context.Process(target=_serve_as_child, args=(host, connection))
        with connection:
            child.start()
        pid: int = child.pid
        self._children[pid] = child
        return pid

    def exit_code(self, pid: int) -> int | None:
        """Wait for a child that was killed, and return its exit code."""
        child = self._children.pop(pid)
        child.join()
        return child.exitcode

    def load(self, entrant: Entrant, classes: bytes, megabytes: int) -> bool:
        """Load the bot, and return whether this process can be forked for each game."""
        _limit_memory(megabytes)
        with suppress(OSError):  # A worker on another machine may have no such folder.
            os.chdir(entrant.folder)
        seed_generators(0)
        pickling.register_classes(classes)
        self._bot = entrant.load()
        return self._start_method == "fork" and threading.active_count() == 1

    def move(self, packed_state: bytes, seed: int | None) -> Answer:
        return answer_of(self._bot, pickle.loads(packed_state), seed)

    def _run(self, command: str, *arguments: Any) -> dict[str, Any]:
        try:
            return {"value": getattr(self, command)(*arguments)}
        except MemoryError:
            pass  # Leaving this block frees what the bot had filled.
        except BaseException as error:
            return {"failure": reasons.for_error(error)}
        return {"failure": reasons.OUT_OF_MEMORY}


def supervise(connection: Connection, start_method: str) -> None:
    """Serve the judge, and end every descendant when it says so or dies."""
    if sys.platform == "linux":  # Adopt the processes that detach themselves from a bot.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        BotHost(start_method).serve(connection)
    finally:
        for _ in range(20):  # Again, for those that started meanwhile.
            descendants = psutil.Process().children(recursive=True)
            if not descendants:
                break
            kill_all(descendants)
            psutil.wait_procs(descendants, timeout=1)


def kill_all(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()


def _serve_as_child(host: BotHost, connection: Connection) -> NoReturn:
    if sys.platform == "win32":  # When this process ends, its job ends all that it started.
        windows = ctypes.WinDLL("kernel32")
        job = windows.CreateJobObjectW(None, None)
        limits = struct.pack("qqINNINII6Q4N", 0, 0, _KILL_ON_JOB_CLOSE, *[0] * 16)
        windows.SetInformationJobObject(job, _JOB_EXTENDED_LIMITS, limits, len(limits))
        windows.AssignProcessToJobObject(job, ctypes.c_void_p(windows.GetCurrentProcess()))
    else:
        os.setsid()  # So that one signal ends the bot and what it starts.
    host.serve(connection)
    os._exit(0)  # Without waiting for a bot's threads.


def _limit_memory(megabytes: int) -> None:
    """Have the system refuse more memory where it can, which is sooner than the judge notices."""
    if sys.platform == "linux":
        process = psutil.Process()
        limit = process.memory_info().data + megabytes * 2**20
        with suppress(OSError, ValueError, psutil.Error):
            process.rlimit(psutil.RLIMIT_DATA, (limit, limit))
            process.rlimit(psutil.RLIMIT_CORE, (0, 0))
