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

from hexwidgets.arena import family, reasons
from hexwidgets.arena.channel import Address, Channel, Door
from hexwidgets.arena.entrants import Entrant
from hexwidgets.arena.reasons import Forfeit

CAN_FORK = hasattr(os, "fork")
_GLANCE = 0.02  # Seconds between looks at a bot that has not answered.
_PATIENCE = 120.0  # Seconds for our own code to answer, on however busy a machine.


@dataclass(frozen=True)
class Limits:
    """`seconds` is for a move, `startup` the seconds for loading, and `memory` in megabytes."""

    seconds: float
    startup: float
    memory: int


class TooSlow(Exception):
    """A process has used up its time."""


class Process:
    """A process that runs `host.Host`. `start` returns a test of whether it may still call in."""

    def __init__(
        self, start: Callable[[Address], Callable[[], bool]], parent: "Process | None"
    ) -> None:
        self._parent = parent
        self._lock = threading.RLock()
        self._unburied: list[int] = []
        self._ended = False
        self._first_size = 0
        with closing(Door()) as door:
            self.channel = self._admit(door, start(door.address))
        self.pid = int(self.channel.receive(_PATIENCE) or b"")

    def child(self, how: str) -> "Process":
        """A new process, by "fork" or "spawn"."""
        return Process(lambda address: self._start_child(how, address), self)

    def ask(self, *command: Any, seconds: float = _PATIENCE, memory: int | None = None) -> Any:
        """Raises `TooSlow` after `seconds` of the process's own time, or else `Forfeit`."""
        with self._lock:
            try:
                self.channel.send(pickle.dumps(command), _PATIENCE)
                reply = json.loads(self.channel.receive(_GLANCE) or self._await(seconds, memory))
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
        """Its parent buries it later, so until then no other process can get its id."""
        if not self._ended:
            self._ended = True
            family.end(self.pid)
            if self._parent:
                self._parent._unburied.append(self.pid)
        self.channel.close()

    def _admit(self, door: Door, may_call: Callable[[], bool]) -> Channel:
        deadline = time.monotonic() + _PATIENCE
        while (channel := door.admit(0.25)) is None:
            if time.monotonic() > deadline or not may_call():
                raise RuntimeError(f"could not start {sys.executable} for the bots")
        return channel

    def _start_child(self, how: str, address: Address) -> Callable[[], bool]:
        with self._lock:
            if len(self._unburied) >= 8:
                self.ask("bury", [self._unburied.pop(0) for _ in range(6)])
            self.ask(how, address)
        return self.is_alive

    def _await(self, seconds: float, memory: int | None) -> bytes:
        """Count the time in which the process works or sleeps, but not its waits for a core."""
        process, spent = psutil.Process(self.pid), _GLANCE
        worked = sum(process.cpu_times()[:2])
        size = self._first_size = self._first_size or process.memory_info().rss
        for _ in range(int((20 * seconds + 30) / _GLANCE)):  # Windows does not say who sleeps.
            if reply := self.channel.receive(_GLANCE):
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
            spent += max(worked - before, _GLANCE if is_idle else 0)
            if spent > seconds:
                break
        raise TooSlow

    def _exit_code(self) -> int | None:
        if self._parent is None or self._ended:
            return None
        # Its socket may close before it has exited, and killing it would change the code.
        deadline = time.monotonic() + 10
        while self.is_alive() and time.monotonic() < deadline:
            time.sleep(0.005)
        self._ended = True
        family.end(self.pid)
        with suppress(Forfeit, TooSlow):
            code: int | None = self._parent.ask("bury", [self.pid])[0]
            return code
        return None


class Stable:
    """The processes of one run on one machine. Threads may share it."""

    def __init__(self, limits: Limits, example: bytes, paths: list[str], game: str) -> None:
        self.limits = limits
        self._loading = example, paths, limits.memory
        self._game = game
        self._lock = threading.Lock()
        self._closed = False
        self._keeper: Process | None = None
        self._bot_locks: dict[str, threading.Lock] = defaultdict(threading.Lock)
        # For each bot: the process to copy, why it does not load, or None if it cannot be copied.
        self._loaded: dict[str, Process | str | None] = {}

    @contextmanager
    def process_for(self, entrant: Entrant) -> Iterator[Process]:
        """The bot as it is when just loaded, for one game. Raises `Forfeit`."""
        process = self._copy_of(entrant) or self._load(entrant)[0]
        try:
            yield process
        finally:
            process.end()

    def check_running(self) -> None:
        """So that no bot is blamed for the end of the run."""
        if self._closed or (self._keeper and not self._keeper.is_alive()):
            raise RuntimeError("the bots' processes were stopped from outside")

    def close(self) -> None:
        self._closed = True
        with self._lock:
            keeper, self._keeper = self._keeper, None
        if keeper is not None:
            keeper.channel.hang_up()  # At which it ends the others, and then itself.
            if family.exit_code(keeper.pid, seconds=30) is None and keeper.is_alive():
                family.end_descendants(keeper.pid)
                family.end(keeper.pid)
            self._popen.wait()
            for process in keeper, *self._loaded.values():
                if isinstance(process, Process):
                    process.channel.close()

    def _started_keeper(self) -> Process:
        with self._lock:
            self.check_running()
            if self._keeper is None:
                self._keeper = Process(self._spawn_keeper, None)
                self._keeper.ask("keep", self._game)
            return self._keeper

    def _spawn_keeper(self, address: Address) -> Callable[[], bool]:
        self._popen = family.spawn(address)
        return lambda: self._popen.poll() is None

    def _copy_of(self, entrant: Entrant) -> Process | None:
        with self._bot_locks[entrant.name]:
            if entrant.name not in self._loaded:
                try:
                    process, can_be_copied = self._load(entrant)
                except Forfeit as forfeit:
                    self._loaded[entrant.name] = str(forfeit)
                else:
                    self._loaded[entrant.name] = process if can_be_copied else None
                    if not can_be_copied:
                        return process
            loaded = self._loaded[entrant.name]
        if isinstance(loaded, str):
            raise Forfeit(loaded)
        if loaded is not None:
            with suppress(Forfeit, TooSlow):
                return loaded.child("fork")
        return None

    def _load(self, entrant: Entrant) -> tuple[Process, bool]:
        process = self._started_keeper().child("fork" if CAN_FORK else "spawn")
        seconds, memory = self.limits.startup, self.limits.memory
        try:
            alone = process.ask("load", entrant, *self._loading, seconds=seconds, memory=memory)
        except (Forfeit, TooSlow) as error:
            process.end()
            reason = str(error) or f"took more than {seconds:g} s"
            raise Forfeit(f"failed to import: it {reason}") from None
        return process, alone and CAN_FORK
