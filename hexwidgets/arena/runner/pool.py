"""The judge's end of the bots' processes: starting them, asking them, and timing them."""

import json
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.reduction import ForkingPickler
from typing import Any

import psutil

from hexwidgets.arena import reasons
from hexwidgets.arena.entrants import Entrant
from hexwidgets.arena.judge import Answer, Ask, BotLimits, Fixture, Played, play
from hexwidgets.arena.reasons import Forfeit
from hexwidgets.arena.runner.host import kill_all
from hexwidgets.arena.runner.pickling import classes_in, pack
from hexwidgets.arena.starts import built_in_name
from hexwidgets.engine import State
from hexwidgets.model.seats import seen_by

START_METHOD = "fork" if sys.platform == "linux" else "spawn"  # On macOS a fork can crash numpy.
REPORTS_SLEEP = sys.platform == "linux"  # Elsewhere, psutil says that every process is running.
_POLL_SECONDS = 0.02  # Between checks on a bot that has not answered.
_TIMEOUT = 120.0  # Seconds for our own code to answer, on however busy a machine.
_LONGEST_REPLY = 2**20
_SUPERVISOR = """
import multiprocessing, pickle, sys
sys.path[:], multiprocessing.current_process().authkey = pickle.load(sys.stdin.buffer)
from hexwidgets.arena.runner.host import supervise
supervise(*pickle.load(sys.stdin.buffer))
"""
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


class BotProcess:
    """A process that runs a `BotHost`. Threads may share it."""

    def __init__(self, connection: Connection, pid: int, parent: "BotProcess | None") -> None:
        self._connection = connection
        self._process, self._parent = psutil.Process(pid), parent
        self._lock = threading.Lock()
        self._receive(_TIMEOUT, None)
        self._first_size = self._process.memory_info().rss

    def child(self) -> "BotProcess":
        ours, theirs = multiprocessing.Pipe()
        with theirs:
            pid = self.call("start_child", theirs)
        return BotProcess(ours, pid, self)

    def call(self, *command: Any, seconds: float = _TIMEOUT, memory: int | None = None) -> Any:
        """Run a command within these limits. Raises `Forfeit` or `TimeoutError`."""
        with self._lock:
            with suppress(OSError):  # If the process has ended, waiting for its reply finds why.
                self._connection.send(command)
            return self._receive(seconds, memory)

    def is_alive(self) -> bool:
        with suppress(psutil.Error):
            return self._process.status() != psutil.STATUS_ZOMBIE
        return False

    def end(self) -> int | None:
        """Kill a bot's process and what it started. The first call returns its exit code."""
        parent, self._parent = self._parent, None
        if parent is None:
            return None
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        kill_all([self._process])
        self._connection.close()
        with suppress(Forfeit, TimeoutError):
            code: int = parent.call("exit_code", self._process.pid)
            return code
        return None

    def _receive(self, seconds: float, memory: int | None) -> Any:
        try:
            in_time = self._connection.poll(_POLL_SECONDS) or self._wait(seconds, memory)
            reply = json.loads(self._connection.recv_bytes(_LONGEST_REPLY)) if in_time else None
        except (EOFError, OSError, ValueError, psutil.Error):
            raise Forfeit(reasons.for_exit(self.end())) from None
        if reply is None:
            raise TimeoutError
        if "failure" in reply:
            raise Forfeit(reply["failure"])
        return reply["value"]

    def _wait(self, seconds: float, memory: int | None) -> bool:
        """Wait for a reply, and return whether it came. Waiting for a core is not counted."""
        process, asleep = self._process, 0.0
        began, idle = time.monotonic(), psutil.cpu_times().idle
        worked_before = sum(process.cpu_times()[:2])
        # A bot that never gets a core must not hold up the run for ever.
        for _ in range(int((20 * seconds + 30) / _POLL_SECONDS)):
            with process.oneshot():
                status, size = process.status(), process.memory_info().rss
                worked = sum(process.cpu_times()[:2]) - worked_before
            if not REPORTS_SLEEP:  # While a core is idle, nobody is waiting for one.
                asleep = psutil.cpu_times().idle - idle
            elif status not in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP):
                asleep += _POLL_SECONDS
            spent = min(time.monotonic() - began, worked + asleep)
            if self._connection.poll(_POLL_SECONDS):
                return True
            if status == psutil.STATUS_ZOMBIE:
                raise EOFError  # A child of its own holds the connection open.
            if memory is not None and size - self._first_size > memory * 2**20:
                raise Forfeit(reasons.OUT_OF_MEMORY)
            if spent > seconds:
                break
        return False


class BotPool:
    """The bots' processes for one run on one machine. Threads may share it."""

    def __init__(self, start: State, limits: BotLimits, paths: list[str]) -> None:
        self._limits, self._classes = limits, classes_in(seen_by(start, None))
        self._packed_classes = pack(self._classes)
        self._closed = False
        self._bot_locks: dict[str, threading.Lock] = defaultdict(threading.Lock)
        # For each bot: the process to fork, why it does not load, or None if it cannot be forked.
        self._loaded: dict[str, BotProcess | str | None] = {}
        ours, theirs = multiprocessing.Pipe()
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-B", "-c", _SUPERVISOR],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,  # This and the next keep Ctrl+C from it.
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        try:
            assert self._popen.stdin is not None
            with theirs, self._popen.stdin as pipe:
                pickle.dump((paths, bytes(multiprocessing.current_process().authkey)), pipe)
                pipe.write(ForkingPickler.dumps((theirs, START_METHOD)))
            self._supervisor = BotProcess(ours, self._popen.pid, None)
            self._supervisor.call("warm_up", built_in_name(start))
        except BaseException as error:
            self._popen.kill()
            self._popen.wait()
            if isinstance(error, Exception):
                raise RuntimeError(f"could not start {sys.executable} for the bots") from error
            raise

    def play(self, fixture: Fixture) -> Played:
        """Play a game. If the run was stopped meanwhile, raise an error and blame no bot."""
        game = play(fixture, self._seat)
        if any(game.forfeits) and (self._closed or not self._supervisor.is_alive()):
            raise RuntimeError("the bots' processes were stopped from outside")
        return game

    def close(self) -> None:
        """End every process, and wait until they have gone."""
        self._closed = True
        with suppress(Forfeit):  # It exits without replying.
            self._supervisor.call("stop")
        self._popen.wait()
        self._loaded.clear()

    @contextmanager
    def _seat(self, entrant: Entrant) -> Iterator[Ask]:
        """Give the bot a fresh process for one game. Raises `Forfeit` if it does not load."""
        process = self._fork_of(entrant) or self._load(entrant)[0]
        try:
            yield partial(self._ask, process)
        finally:
            process.end()

    def _ask(self, process: BotProcess, state: State, seed: int | None) -> Answer:
        # A search that is told to take the whole time always runs a little over.
        allowed = self._limits.seconds * 1.1 + 0.05
        question = "move", pack(state, self._classes), seed
        with suppress(TimeoutError):
            answer = Answer(*process.call(*question, seconds=allowed, memory=self._limits.memory))
            if answer.processor_seconds <= allowed:
                return answer
        raise Forfeit(f"ran out of time: a move may take {self._limits.seconds:g} s")

    def _fork_of(self, entrant: Entrant) -> BotProcess | None:
        with self._bot_locks[entrant.name]:
            if entrant.name not in self._loaded:
                try:
                    process, can_fork = self._load(entrant)
                except Forfeit as forfeit:
                    self._loaded[entrant.name] = str(forfeit)
                else:
                    self._loaded[entrant.name] = process if can_fork else None
                    if not can_fork:
                        return process
            loaded = self._loaded[entrant.name]
        if isinstance(loaded, str):
            raise Forfeit(loaded)
        if loaded is not None:
            with suppress(Forfeit, TimeoutError):
                return loaded.child()
        return None

    def _load(self, entrant: Entrant) -> tuple[BotProcess, bool]:
        """Load a bot in a new process. Return that, and whether it can be forked."""
        try:
            process = self._supervisor.child()
        except (Forfeit, TimeoutError) as error:
            raise RuntimeError(f"could not start a process for a bot: Python {error}") from None
        seconds, memory = self._limits.startup, self._limits.memory
        command = "load", entrant, self._packed_classes, memory
        try:
            return process, process.call(*command, seconds=seconds, memory=memory)
        except (Forfeit, TimeoutError) as error:
            process.end()
            reason = str(error) or f"took more than {seconds:g} s"
            raise Forfeit(f"failed to import: it {reason}") from None
