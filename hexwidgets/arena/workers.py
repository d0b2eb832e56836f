"""Where games are played: on threads of this process, or on any executor."""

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
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue

import psutil

from hexwidgets.arena.judge import Fixture, Played, play
from hexwidgets.arena.packing import StatePacker, pack
from hexwidgets.arena.processes import Limits, Stable
from hexwidgets.arena.starts import built_in_name
from hexwidgets.model.seats import seen_by

_IDLE_SECONDS = 5  # After which a worker ends its bots, if it has not heard that the run is over.


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_here(
    fixtures: Sequence[Fixture], limits: Limits, workers: int, report: Callable[[Played], None]
) -> None:
    """Threads only judge. The bots' processes do the work."""
    stable, packer = _prepare(fixtures[0], limits, _paths())
    threads = ThreadPoolExecutor(workers, "arena")
    try:
        _collect([threads.submit(play, each, stable, packer) for each in fixtures], report)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        stable.close()


def play_on(
    executor: Executor,
    fixtures: Sequence[Fixture],
    limits: Limits,
    report: Callable[[Played], None],
) -> None:
    folder = Path(tempfile.mkdtemp(prefix="hexwidgets-arena-"))
    run = _Run(folder, socket.gethostname(), os.getpid(), limits, _paths())
    futures = []
    try:
        for fixture in fixtures:
            futures.append(executor.submit(_play_at_outpost, run, _Parcel(pack(fixture), fixture)))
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


def _prepare(fixture: Fixture, limits: Limits, paths: list[str]) -> tuple[Stable, StatePacker]:
    start = fixture.start
    try:
        packer = StatePacker(seen_by(start, None))
    except (pickle.PicklingError, TypeError) as error:
        raise TypeError(f"{type(start).__name__} cannot be sent to a bot: {error}") from error
    return Stable(limits, packer.example, paths, built_in_name(start)), packer


def _paths() -> list[str]:
    return [str(Path(path).absolute()) for path in sys.path]


@dataclass(frozen=True)
class _Run:
    """Workers on the caller's machine sign in to `folder`, and learn there that the run is over."""

    folder: Path
    machine: str
    caller: int
    limits: Limits
    paths: list[str]


@dataclass(frozen=True)
class _Parcel:
    """Unpacking a notebook's class in its own process would replace its methods with copies."""

    packed: bytes
    original: Fixture | None = None

    def __reduce__(self) -> tuple[type, tuple[bytes]]:
        return _Parcel, (self.packed,)


class _Outpost:
    """A run's processes on an executor's worker. They stay from one game to the next."""

    def __init__(self, run: _Run, fixture: Fixture) -> None:
        self.stable, self.packer = _prepare(fixture, run.limits, run.paths)
        self.playing = 0
        self.last_used = time.monotonic()
        self._run = run
        self._signature = run.folder / f"{os.getpid()}-{id(self)}.worker"
        self._is_near = False
        if run.machine == socket.gethostname():
            with suppress(OSError):
                self._signature.touch()
                self._is_near = True
        threading.Thread(target=self._leave_in_time, daemon=True).start()

    def run_is_over(self) -> bool:
        return self._is_near and (
            (self._run.folder / "over").exists()
            or not self._signature.exists()
            or not psutil.pid_exists(self._run.caller)
        )

    def _leave_in_time(self) -> None:
        while True:
            time.sleep(0.05)
            with _outposts_lock:
                is_idle = not self.playing and time.monotonic() > self.last_used + _IDLE_SECONDS
                if is_idle or self.run_is_over():
                    del _outposts[self._run.folder]
                    break
        self.stable.close()
        if self._is_near:
            self._signature.unlink(missing_ok=True)


_outposts: dict[Path, _Outpost] = {}
_outposts_lock = threading.Lock()


def _play_at_outpost(run: _Run, parcel: _Parcel) -> Played:
    with _outposts_lock:
        sys.path += [path for path in run.paths if path not in sys.path]
        fixture = parcel.original or pickle.loads(parcel.packed)
        if run.folder not in _outposts:
            _outposts[run.folder] = _Outpost(run, fixture)
        outpost = _outposts[run.folder]
        outpost.playing += 1
    try:
        if outpost.run_is_over():
            raise RuntimeError("the tournament was stopped")
        return play(fixture, outpost.stable, outpost.packer)
    finally:
        with _outposts_lock:
            outpost.playing -= 1
            outpost.last_used = time.monotonic()
