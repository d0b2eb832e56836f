"""Fifteen tables at once: how long a move takes to cross, and what each visitor costs.

    python -m benchmarks.tables [tables]

Each visitor is a real kernel with the arcade's lobby in it. No browser runs: a thread sends the
overlay's messages, and every frame is drawn and encoded. The yardsticks, from the same run, are a
kernel that does nothing, and the time that a move takes to be drawn on its own screen.
"""

import ast
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from statistics import median, quantiles

import psutil
from jupyter_client.manager import start_new_kernel

from hexwidgets import online
from hexwidgets.games import vertex
from hexwidgets.online.connection import BEAT
from tests.widget.page import Page

IDLE_SECONDS, PLAY_SECONDS = 30, 60
THINKING = 1.0, 3.0  # Seconds for a move: a fast game.


class Visitor:
    """Lives in a kernel. Its times are by the monotonic clock, which all processes share."""

    def __init__(self, name: str, code: str = "") -> None:
        self.screen = online.lobby(code)
        [lobby] = self.screen.widget.children
        Page(lobby)
        lobby.press("Name", name)
        lobby.press("Join" if code else "Start a table")
        self.table = self.screen.table
        self.page = Page(self.table.widget)
        self.clicked, self.drawn, self.playing = {}, {}, False
        self.table.widget._display.projector.painter.manager.send = self._note_frames
        threading.Thread(target=self._be_there, daemon=True).start()

    def _note_frames(self, *_, **__) -> None:
        self.drawn.setdefault(self.table.record.progress, time.monotonic())

    def _be_there(self) -> None:
        table, dice, beaten = self.table, random.Random(), 0.0
        while True:
            time.sleep(dice.uniform(*THINKING) / 2 if self.playing else BEAT)
            if time.monotonic() - beaten >= BEAT:
                self.page.tick()
                beaten = time.monotonic()
            if self.playing and table.over:
                table.widget.press("Play again")
            elif self.playing and table.state.turn == table.seat:
                time.sleep(dice.uniform(*THINKING))
                point = table.view.locate(dice.choice(table.state.legal_moves()))
                *stage, moves = table.record.progress
                self.clicked[(*stage, moves + 1)] = time.monotonic()
                self.page.click(point)


class Kernel:
    def __init__(self) -> None:
        self.manager, self.client = start_new_kernel(
            startup_timeout=300, cwd=Path(__file__).parents[1], stderr=subprocess.DEVNULL
        )
        self.process = psutil.Process(self.manager.provisioner.pid)

    def run(self, code: str, expression: str = "None") -> object:
        asked = {"value": f"repr({expression})"}
        reply = self.client.execute(code, user_expressions=asked, reply=True, timeout=300)
        assert reply["content"]["status"] == "ok", reply["content"]
        text = reply["content"]["user_expressions"]["value"]["data"]["text/plain"]
        return ast.literal_eval(ast.literal_eval(text))

    def visit(self, name: str, code: str = "") -> object:
        enter = f"from benchmarks.tables import Visitor\nme = Visitor({name!r}, {code!r})"
        return self.run(enter, "me.table.code")

    def cpu(self) -> float:
        return sum(self.process.cpu_times()[:2])


def shares_of_a_core(kernels: list[Kernel], seconds: float) -> list[float]:
    before = [kernel.cpu() for kernel in kernels]
    time.sleep(seconds)
    return [(kernel.cpu() - cpu) / seconds for kernel, cpu in zip(kernels, before, strict=True)]


def measure(bare: Kernel, visitors: list[Kernel]) -> None:
    pairs = list(zip(visitors[::2], visitors[1::2], strict=True))
    for number, (host, guest) in enumerate(pairs):
        guest.visit(f"Sample guest {number}", host.visit(f"Sample host {number}"))
    time.sleep(BEAT)
    bare_idle, *idle = shares_of_a_core([bare, *visitors], IDLE_SECONDS)
    for kernel in visitors:
        kernel.run("me.playing = True")
    busy = shares_of_a_core(visitors, PLAY_SECONDS)
    for kernel in visitors:
        kernel.run("me.playing = False")
    time.sleep(THINKING[1] + 2)

    here, there = [], []
    for pair in pairs:
        times = [kernel.run("", "(me.clicked, me.drawn)") for kernel in pair]
        for (clicked, own), (_, other) in times, times[::-1]:
            here += [own[move] - clicked[move] for move in clicked]
            there += [other[move] - clicked[move] for move in clicked]
    print(f"{len(pairs)} tables, {len(there)} moves. From a click to the first frames sent:")
    for screen, delays in ("own", here), ("other", there):
        figures = median(delays), quantiles(delays, n=20)[-1], max(delays)
        print(f"  {screen} screen: median %.3f s, p95 %.3f s, slowest %.3f s" % figures)
    print(f"CPU for each visitor, of one core: {sum(idle) / len(idle):.2%} idle, ", end="")
    print(f"{sum(busy) / len(busy):.2%} playing. A bare kernel: {bare_idle:.2%}.")
    for name, kernels in ("each visitor", visitors), ("a bare kernel", [bare]):
        memory = [kernel.process.memory_full_info() for kernel in kernels]
        resident, own = median(m.rss for m in memory), median(m.uss for m in memory)
        print(f"Memory of {name}: {resident / 1e6:.0f} MB, of which {own / 1e6:.0f} MB unshared.")


def measure_starting() -> None:
    """Print how long it takes to start a table in a folder that has many others."""
    for others in 15, 150:
        with tempfile.TemporaryDirectory() as folder:
            seconds = []
            for number in range(others + 9):
                began = time.perf_counter()
                online.start(vertex.new(), f"Sample host {number}", folder).close()
                seconds.append(time.perf_counter() - began)
        print(f"Starting a table beside {others} others: {1000 * median(seconds[others:]):.1f} ms.")


def main() -> None:
    measure_starting()
    tables, kernels = int(sys.argv[1]) if sys.argv[1:] else 15, []
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HEXWIDGETS_TABLES"] = folder
        try:
            kernels.extend(Kernel() for _ in range(1 + 2 * tables))
            measure(kernels[0], kernels[1:])
        finally:
            for kernel in kernels:
                kernel.client.stop_channels()
                kernel.manager.shutdown_kernel(now=True)


if __name__ == "__main__":
    main()
