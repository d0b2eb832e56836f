"""The judge's end of the bots' processes: starting them, asking them, and timing them."""

import json
import os
import pickle
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import psutil

from hexwidgets.arena import reasons
from hexwidgets.arena.entrants import Entrant
from hexwidgets.arena.reasons import Forfeit
from hexwidgets.arena.runner import process_tree
from hexwidgets.arena.runner.channel import Address, Channel, Listener

CAN_FORK = hasattr(os, "fork")
_POLL_SECONDS = 0.02  # Between checks on a bot that has not answered.
_TIMEOUT = 120.0  # Seconds for our own code to answer, on however busy a machine.


@dataclass(frozen=True)
class BotLimits:
    """What a bot may use: `seconds` for a move, `startup` seconds to load, `memory` megabytes."""

    seconds: float
    startup: float
    memory: int


class TimeLimitExceeded(Exception):
    """A process has used up its time."""


class BotProcess:
    """A process that runs a `BotHost`. `start` returns a test of whether it may still connect."""

    def __init__(
        self, start: Callable[[Address], Callable[[], bool]], parent: "BotProcess | None"
    ) -> None:
        self._parent = parent
        self._lock = threading.RLock()
        self.unreaped: list[int] = []
        self._ended = False
        self._first_size = 0
        with closing(Listener()) as listener:
            self.channel = self._accept(listener, start(listener.address))
        self.pid = int(self.channel.receive(_TIMEOUT) or b"")

    def child(self, how: str) -> "BotProcess":
        """A new process, by "fork" or "spawn"."""
        return BotProcess(lambda address: self._start_child(how, address), self)

    def ask(self, *command: Any, seconds: float = _TIMEOUT, memory: int | None = None) -> Any:
        """Run a command, in `seconds` of the process's own time. If it fails, raise `Forfeit`."""
        with self._lock:
            try:
                self.channel.send(pickle.dumps(command), _TIMEOUT)
                reply = json.loads(
                    self.channel.receive(_POLL_SECONDS) or self._await(seconds, memory)
                )
            except (OSError, ValueError, psutil.Error):
                raise Forfeit(reasons.for_exit(self._exit_code())) from None
        if "failure" in reply:
            raise Forfeit(reply["failure"])
        return reply["value"]

    def is_alive(self) -> bool:
        with suppress(psutil.Error):
            return not self._ended and psutil.Process(self.pid).status() != psutil.STATUS_ZOMBIE
        return False

    def end(self) -> None:
        """Kill the process. Its parent reaps it later, so until then its id is not reused."""
        if not self._ended:
            self._ended = True
            process_tree.end(self.pid)
            if self._parent:
                self._parent.unreaped.append(self.pid)
        self.channel.close()

    def _accept(self, listener: Listener, may_connect: Callable[[], bool]) -> Channel:
        deadline = time.monotonic() + _TIMEOUT
        while (channel := listener.accept(0.25)) is None:
            if time.monotonic() > deadline or not may_connect():
                raise RuntimeError(f"could not start {sys.executable} for the bots")
        return channel

    def _start_child(self, how: str, address: Address) -> Callable[[], bool]:
        with self._lock:
            if len(self.unreaped) >= 8:
                self.ask("reap", [self.unreaped.pop(0) for _ in range(6)])
            self.ask(how, address)
        return self.is_alive

    def _await(self, seconds: float, memory: int | None) -> bytes:
        """Wait for a reply. Working and sleeping count as time, but waiting for a core does not."""
        process, spent = psutil.Process(self.pid), _POLL_SECONDS
        worked = sum(process.cpu_times()[:2])
        size = self._first_size = self._first_size or process.memory_info().rss
        for _ in range(
            int((20 * seconds + 30) / _POLL_SECONDS)
        ):  # Windows does not say who sleeps.
            if reply := self.channel.receive(_POLL_SECONDS):
                return reply
            with process.oneshot():
                status = process.status()
                before = worked
                worked = sum(process.cpu_times()[:2])
                grown = process.memory_info().rss - size
            if reply := self.channel.receive(0):
                return reply
            if status == psutil.STATUS_ZOMBIE:
                raise ConnectionError("it has ended, and a child of its own holds the socket")
            if memory is not None and grown > memory * 2**20:
                raise Forfeit(reasons.OUT_OF_MEMORY)
            is_idle = status not in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
            spent += max(worked - before, _POLL_SECONDS if is_idle else 0)
            if spent > seconds:
                break
        raise TimeLimitExceeded

    def _exit_code(self) -> int | None:
        if self._parent is None or self._ended:
            return None
        # Its socket may close before it has exited, and killing it would change the code.
        deadline = time.monotonic() + 10
        while self.is_alive() and time.monotonic() < deadline:
            time.sleep(0.005)
        self._ended = True
        process_tree.end(self.pid)
        with suppress(Forfeit, TimeLimitExceeded):
            code: int | None = self._parent.ask("reap", [self.pid])[0]
            return code
        return None


class BotPool:
    """The bots' processes for one run on one machine. Threads may share it."""

    def __init__(self, limits: BotLimits, example: bytes, paths: list[str], game: str) -> None:
        self.limits = limits
        self._loading = example, paths, limits.memory
        self._game = game
        self._lock = threading.Lock()
        self._closed = False
        self._supervisor: BotProcess | None = None
        self._bot_locks: dict[str, threading.Lock] = defaultdict(threading.Lock)
        # For each bot: the process to fork, why it does not load, or None if it cannot be forked.
        self._loaded: dict[str, BotProcess | str | None] = {}

    @contextmanager
    def process_for(self, entrant: Entrant) -> Iterator[BotProcess]:
        """A process for one game, with the bot freshly loaded. Raises `Forfeit`."""
        process = self._fork_of(entrant) or self._load(entrant)[0]
        try:
            yield process
        finally:
            process.end()

    def check_running(self) -> None:
        """Raise an error if the run was stopped, so that no bot is blamed for that."""
        if self._closed or (self._supervisor and not self._supervisor.is_alive()):
            raise RuntimeError("the bots' processes were stopped from outside")

    def close(self) -> None:
        self._closed = True
        with self._lock:
            supervisor, self._supervisor = self._supervisor, None
        if supervisor is not None:
            supervisor.channel.disconnect()  # At which it ends the others, and then itself.
            if process_tree.exit_code(supervisor.pid, seconds=30) is None and supervisor.is_alive():
                process_tree.end_descendants(supervisor.pid)
                process_tree.end(supervisor.pid)
            self._popen.wait()
            for process in supervisor, *self._loaded.values():
                if isinstance(process, BotProcess):
                    process.channel.close()

    def _started_supervisor(self) -> BotProcess:
        with self._lock:
            self.check_running()
            if self._supervisor is None:
                self._supervisor = BotProcess(self._spawn_supervisor, None)
                self._supervisor.ask("supervise", self._game)
            return self._supervisor

    def _spawn_supervisor(self, address: Address) -> Callable[[], bool]:
        self._popen = process_tree.spawn(address)
        return lambda: self._popen.poll() is None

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
            with suppress(Forfeit, TimeLimitExceeded):
                return loaded.child("fork")
        return None

    def _load(self, entrant: Entrant) -> tuple[BotProcess, bool]:
        process = self._started_supervisor().child("fork" if CAN_FORK else "spawn")
        seconds, memory = self.limits.startup, self.limits.memory
        try:
            alone = process.ask("load", entrant, *self._loading, seconds=seconds, memory=memory)
        except (Forfeit, TimeLimitExceeded) as error:
            process.end()
            reason = str(error) or f"took more than {seconds:g} s"
            raise Forfeit(f"failed to import: it {reason}") from None
        return process, alone and CAN_FORK
