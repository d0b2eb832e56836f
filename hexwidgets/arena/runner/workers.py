"""Plays many games at once, on threads of this process or on any executor."""

import os
import pickle
import shutil
import socket
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue

import psutil

from hexwidgets.arena.judge import BotLimits, Fixture, Played
from hexwidgets.arena.runner.pickling import pack
from hexwidgets.arena.runner.pool import BotPool

_IDLE_SECONDS = 5  # After which a worker ends its bots, if it has not heard that the run is over.


def play_here(
    fixtures: Sequence[Fixture],
    limits: BotLimits,
    workers: int | None,
    report: Callable[[Played], None],
) -> None:
    """Play games on threads of this process. They only judge: the bots' processes do the work."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    threads = ThreadPoolExecutor(workers or cores, "arena")
    with closing(BotPool(fixtures[0].start, limits, _paths())) as pool:
        try:
            _collect([threads.submit(pool.play, each) for each in fixtures], report)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)


def play_on(
    executor: Executor,
    fixtures: Sequence[Fixture],
    limits: BotLimits,
    report: Callable[[Played], None],
) -> None:
    """Play games on an executor, and wait until its workers have ended their bots."""
    folder = Path(tempfile.mkdtemp(prefix="hexwidgets-arena-"))
    run = _ExecutorRun(folder, socket.gethostname(), os.getpid(), limits, _paths())
    futures = []
    try:
        for fixture in fixtures:
            pickled = _PickledFixture(pack(fixture), fixture)
            futures.append(executor.submit(_play_on_worker, run, pickled))
        _collect(futures, report)
    finally:
        (folder / "over").touch()
        for future in futures:
            future.cancel()
        deadline = time.monotonic() + 30
        while time.monotonic() < deadline and (
            any(folder.glob("*.worker")) or not all(future.done() for future in futures)
        ):
            time.sleep(0.02)
        shutil.rmtree(folder, ignore_errors=True)


def _collect(futures: Sequence[Future[Played]], report: Callable[[Played], None]) -> None:
    done: SimpleQueue[Future[Played]] = SimpleQueue()
    for future in futures:
        future.add_done_callback(done.put)
    left = len(futures)
    while left:
        try:
            future = done.get(timeout=0.2)  # On Windows, a wait with no end ignores Ctrl+C.
        except Empty:
            continue
        report(future.result())
        left -= 1


def _paths() -> list[str]:
    return [str(Path(path).absolute()) for path in sys.path]


@dataclass(frozen=True)
class _ExecutorRun:
    """One run on an executor. Local workers register in `folder`, and see there when it ends."""

    folder: Path
    machine: str
    caller: int
    limits: BotLimits
    paths: list[str]


@dataclass(frozen=True)
class _PickledFixture:
    """A fixture for a worker. A thread uses `original`, as unpickling would alter its classes."""

    packed: bytes
    original: Fixture | None = None

    def __reduce__(self) -> tuple[type, tuple[bytes]]:
        return _PickledFixture, (self.packed,)


class _WorkerPool:
    """A run's processes on an executor's worker. They stay from one game to the next."""

    def __init__(self, run: _ExecutorRun, fixture: Fixture) -> None:
        self.pool = BotPool(fixture.start, run.limits, run.paths)
        self.playing = 0
        self.last_used = time.monotonic()
        self._run = run
        self._marker_file = run.folder / f"{os.getpid()}-{id(self)}.worker"
        self._is_local = False
        if run.machine == socket.gethostname():
            with suppress(OSError):
                self._marker_file.touch()
                self._is_local = True
        threading.Thread(target=self._close_when_done, daemon=True).start()

    def run_is_over(self) -> bool:
        return self._is_local and (
            (self._run.folder / "over").exists()
            or not self._marker_file.exists()
            or not psutil.pid_exists(self._run.caller)
        )

    def _close_when_done(self) -> None:
        while True:
            time.sleep(0.05)
            with _worker_pools_lock:
                is_idle = not self.playing and time.monotonic() > self.last_used + _IDLE_SECONDS
                if is_idle or self.run_is_over():
                    del _worker_pools[self._run.folder]
                    break
        self.pool.close()
        if self._is_local:
            self._marker_file.unlink(missing_ok=True)


_worker_pools: dict[Path, _WorkerPool] = {}
_worker_pools_lock = threading.Lock()


def _play_on_worker(run: _ExecutorRun, pickled: _PickledFixture) -> Played:
    with _worker_pools_lock:
        sys.path += [path for path in run.paths if path not in sys.path]
        fixture = pickled.original or pickle.loads(pickled.packed)
        if run.folder not in _worker_pools:
            _worker_pools[run.folder] = _WorkerPool(run, fixture)
        worker = _worker_pools[run.folder]
        worker.playing += 1
    try:
        if worker.run_is_over():
            raise RuntimeError("the tournament was stopped")
        return worker.pool.play(fixture)
    finally:
        with _worker_pools_lock:
            worker.playing -= 1
            worker.last_used = time.monotonic()
