"""The command loop that runs in each of the arena's processes.

The first process, the supervisor, runs no bot. It starts the others, and ends them when the judge
disconnects for any reason. A bot is loaded once into a fork of the supervisor, and each game is
played by a fork of that. Where there is no fork, each game gets a new process.
"""

import gc
import json
import os
import pickle
import random
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NoReturn

import numpy.random
import psutil

from hexwidgets._common.checks import short_repr
from hexwidgets.arena import reasons
from hexwidgets.arena.entrants import Entrant
from hexwidgets.arena.runner import pickling, process_tree
from hexwidgets.arena.runner.channel import Address, Channel
from hexwidgets.games import find_spec
from hexwidgets.grid import Hex
from hexwidgets.model.notation import MAX_MOVE_LENGTH, move_text
from hexwidgets.model.seats import Player


class BotHost:
    """Runs the judge's commands. Each public method but `serve` is one, and returns JSON data."""

    _bot: Player

    def __init__(self) -> None:
        self._is_supervisor = False
        self._spawned: list[object] = []  # A Popen that is dropped would lose its exit code.

    def serve(self, address: Address) -> NoReturn:
        try:
            self._channel = Channel.to(address)
            parent = os.getppid()
            own = os.getpid()
            self._channel.send(str(own).encode())
            while os.getppid() == parent and os.getpid() == own:
                if (
                    message := self._channel.receive(1 if self._is_supervisor else None)
                ) is not None:
                    self._channel.send(
                        json.dumps(self._run_command(*pickle.loads(message))).encode()
                    )
        finally:
            if self._is_supervisor:
                process_tree.end_descendants(os.getpid())
            os._exit(0)  # Without waiting for a bot's threads.

    def supervise(self, game: str) -> None:
        """Become the supervisor. If `game` is built in, warm up its players once for every fork."""
        self._is_supervisor = True
        process_tree.adopt_orphans()
        _warm_up(game)

    def spawn(self, address: Address) -> None:
        self._spawned.append(process_tree.spawn(address))

    def fork(self, address: Address) -> None:
        gc.freeze()  # Or the copy's first collection would make it copy every page.
        if os.fork() == 0:
            self._is_supervisor = False
            self._channel.close()
            os.setsid()
            self.serve(address)

    def reap(self, pids: Sequence[int]) -> list[int | None]:
        """The exit codes of children that have ended."""
        return list(map(process_tree.exit_code, pids))

    def load(self, entrant: Entrant, example: bytes, paths: Sequence[str], megabytes: int) -> bool:
        """Load the bot. True if it started no thread, so that this process can be forked."""
        sys.path += [path for path in paths if path not in sys.path]
        _limit_memory(megabytes)
        self.seed(0)
        pickling.register_classes(example)
        self._bot = entrant.load()
        return threading.active_count() == 1

    def seed(self, seed: int) -> None:
        random.seed(seed)
        numpy.random.seed(seed)

    def move(self, packed_state: bytes, seed: int | None) -> tuple[Any, str, float, float]:
        """The bot's move, its repr, and the seconds that it took on the processor and the clock."""
        if seed is not None:
            self.seed(seed)
        state = pickle.loads(packed_state)
        processor, clock = time.process_time(), time.perf_counter()
        move = self._bot(state)
        times = time.process_time() - processor, time.perf_counter() - clock
        return _plain(move), short_repr(move), *times

    def _run_command(self, command: str, *arguments: Any) -> dict[str, Any]:
        try:
            return {"value": getattr(self, command)(*arguments)}
        except MemoryError:
            pass  # Leaving this block frees what the bot had filled.
        except BaseException as error:
            return {"failure": reasons.for_error(error)}
        return {"failure": reasons.OUT_OF_MEMORY}


def _plain(move: Any) -> Any:
    """A move as JSON data: text, except for the forms that `why_not` can say more about."""
    if move is None or (type(move) is int and abs(move) < 2**63):
        return move
    if type(move) is Hex and move.q.bit_length() + move.r.bit_length() < 128:
        return move._asdict()  # Quicker to read than its text.
    if type(move) in (tuple, list) and len(move) <= 8:
        return list(map(_plain, move))
    return move_text(move)[: MAX_MOVE_LENGTH + 1]


def _warm_up(game: str) -> None:
    if (spec := find_spec(game)) and spec.has_tournaments:
        practice = spec.new(seed=0)
        for _ in range(2):
            practice.play(practice.hint(work=1))


def _limit_memory(megabytes: int) -> None:
    """Have the system refuse more memory where it can, which is sooner than the judge notices."""
    if sys.platform == "linux":
        process = psutil.Process()
        limit = process.memory_info().data + megabytes * 2**20
        with suppress(OSError, ValueError, psutil.Error):
            process.rlimit(psutil.RLIMIT_DATA, (limit, limit))
            process.rlimit(psutil.RLIMIT_CORE, (0, 0))
