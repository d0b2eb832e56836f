"""What runs in the arena's processes: a loop that obeys the judge.

The first process, the keeper, runs no bot and knows no game. It starts the others and, when the
judge goes, for whatever reason, ends them. A bot is loaded once into a copy of the keeper, and each
game is played by a copy of that. Where processes cannot be copied, each game gets a new one.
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
from importlib import import_module
from typing import Any, NoReturn

import numpy.random
import psutil

from hexwidgets._common.checks import short_repr
from hexwidgets.arena import family, packing, reasons
from hexwidgets.arena.channel import Address, Channel
from hexwidgets.arena.entrants import Entrant
from hexwidgets.grid import Hex
from hexwidgets.model.notation import MAX_MOVE_LENGTH, move_text
from hexwidgets.model.seats import Player


def serve(address: Address) -> NoReturn:
    Host().serve(address)


class Host:
    """Each public method but `serve` is a command, and returns what JSON can hold."""

    _bot: Player

    def __init__(self) -> None:
        self._is_keeper = False
        self._spawned: list[object] = []  # A Popen that is dropped would lose its exit code.

    def serve(self, address: Address) -> NoReturn:
        try:
            self._channel = Channel.to(address)
            parent = os.getppid()
            own = os.getpid()
            self._channel.send(str(own).encode())
            while os.getppid() == parent and os.getpid() == own:
                if (message := self._channel.receive(1 if self._is_keeper else None)) is not None:
                    self._channel.send(json.dumps(self._obey(*pickle.loads(message))).encode())
        finally:
            if self._is_keeper:
                family.end_descendants(os.getpid())
            os._exit(0)  # Without waiting for a bot's threads.

    def keep(self, game: str) -> None:
        """Become the keeper. If `game` is built in, do once what its players do at first use."""
        self._is_keeper = True
        family.adopt_orphans()
        _warm_up(game)

    def spawn(self, address: Address) -> None:
        self._spawned.append(family.spawn(address))

    def fork(self, address: Address) -> None:
        gc.freeze()  # Or the copy's first collection would make it copy every page.
        if os.fork() == 0:
            self._is_keeper = False
            self._channel.close()
            os.setsid()
            self.serve(address)

    def bury(self, pids: Sequence[int]) -> list[int | None]:
        """The exit codes of children that have ended."""
        return list(map(family.exit_code, pids))

    def load(self, entrant: Entrant, example: bytes, paths: Sequence[str], megabytes: int) -> bool:
        """Make the bot ready. True if a copy of this process would work: it gets no threads."""
        sys.path += [path for path in paths if path not in sys.path]
        _limit_memory(megabytes)
        self.seed(0)
        packing.learn(example)
        self._bot = entrant.load()
        return threading.active_count() == 1

    def seed(self, seed: int) -> None:
        random.seed(seed)
        numpy.random.seed(seed)

    def move(self, packed_state: bytes, seed: int | None) -> tuple[Any, str, float, float]:
        """The move, how it looked, and the seconds that it took on the processor and the clock."""
        if seed is not None:
            self.seed(seed)
        state = pickle.loads(packed_state)
        processor, clock = time.process_time(), time.perf_counter()
        move = self._bot(state)
        times = time.process_time() - processor, time.perf_counter() - clock
        return _plain(move), short_repr(move), *times

    def _obey(self, command: str, *arguments: Any) -> dict[str, Any]:
        try:
            return {"value": getattr(self, command)(*arguments)}
        except MemoryError:
            pass  # Leaving this block frees what the bot had filled.
        except BaseException as error:
            return {"failure": reasons.for_error(error)}
        return {"failure": reasons.OUT_OF_MEMORY}


def _plain(move: Any) -> Any:
    """A move as text, but for the forms that the rules' `why_not` can say more about."""
    if move is None or (type(move) is int and abs(move) < 2**63):
        return move
    if type(move) is Hex and move.q.bit_length() + move.r.bit_length() < 128:
        return move._asdict()  # Quicker to read than its text.
    if type(move) in (tuple, list) and len(move) <= 8:
        return list(map(_plain, move))
    return move_text(move)[: MAX_MOVE_LENGTH + 1]


def _warm_up(game: str) -> None:
    if game in ("vertex", "stack"):
        practice = import_module(f"hexwidgets.games.{game}").new(seed=0)
        for _ in range(2):
            practice.play(practice.hint(work=1))


def _limit_memory(megabytes: int) -> None:
    """Where the system can refuse memory, it does so sooner than the judge would notice."""
    if sys.platform == "linux":
        process = psutil.Process()
        limit = process.memory_info().data + megabytes * 2**20
        with suppress(OSError, ValueError, psutil.Error):
            process.rlimit(psutil.RLIMIT_DATA, (limit, limit))
            process.rlimit(psutil.RLIMIT_CORE, (0, 0))
