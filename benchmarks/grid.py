"""Time hexwidgets.grid beside hexy, hexutil, hexpex and networkx, once their answers agree.

    pip install -e ".[benchmarks]"
    python benchmarks/grid.py             # the comparison
    python benchmarks/grid.py --scaling   # time and memory at ten times the work

Each library gets its input in its own form, made before the clock starts.
"""

import argparse
import gc
import math
import operator
import random
import time
import timeit
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import hexpex
import hexutil
import hexy
import networkx
import numpy as np
from tqdm import tqdm

from hexwidgets.grid import Hex, Layout, field_of_view, find_path, hexagon, parallelogram, regions

US = "hexwidgets"


@dataclass
class Entry:
    """One library's way to do a task, and how to put its answer in a common form."""

    run: Callable[[], Any] | str
    answer: Callable[[Any], Any] = lambda result: result


@dataclass
class Task:
    name: str
    entries: dict[str, Entry]
    calls: int = 1
    agree: Callable[[Any, Any], bool] = operator.eq
    # For entries given as text, so that no function call is timed along with one addition.
    names: dict[str, Any] = field(default_factory=dict)


def to_hexutil(cell):
    return hexutil.Hex(*Hex(*cell).to_doubled("double-width"))


def from_hexutil(cell):
    return Hex.from_doubled(*cell, "double-width")


def to_hexy(cell):
    return hexy.axial_to_cube(np.array([cell]))[0]


def from_hexy(cubes):
    return [Hex(q, r) for q, _, r in np.atleast_2d(cubes).tolist()]


def pixels_task():
    pixels = np.random.default_rng(1).uniform(-5000, 5000, (1_000_000, 2))
    layout, grid = Layout("pointy", 10), hexutil.HexGrid(5 * math.sqrt(3), 5)
    xs, ys = pixels.T.tolist()

    def axial(cells):
        x, y = np.array(cells).T
        return np.column_stack(((x - y) / 2, y))

    entries = {
        US: Entry(lambda: layout.to_hexes(pixels)),
        "hexy": Entry(lambda: hexy.pixel_to_axial(pixels, 10)),
        "hexutil": Entry(lambda: list(map(grid.hex_at_coordinate, xs, ys)), axial),
    }
    return Task("1,000,000 pixels to cells", entries, agree=np.array_equal)


def hexagon_task():
    entries = {
        US: Entry(lambda: hexagon(300), list),
        "hexy": Entry(lambda: hexy.get_disk(to_hexy((0, 0)), 300), lambda c: sorted(from_hexy(c))),
        "hexpex": Entry(
            lambda: hexpex.Axial(0, 0).range(300), lambda cells: sorted((c.q, c.r) for c in cells)
        ),
    }
    return Task("Hexagon of radius 300", entries)


def line_task():
    a, b = Hex(-20, 7), Hex(42, 44)  # An odd number of steps, so the tie rules cannot differ.
    entries = {
        US: Entry(partial(a.line_to, b), list),
        "hexy": Entry(partial(hexy.get_hex_line, to_hexy(a), to_hexy(b)), from_hexy),
    }
    return Task("Line of 100 cells", entries, calls=300)


def walled_map(side):
    """The open cells and walls of a parallelogram, and the cells of its largest open region."""
    board = parallelogram(side, side)
    walls = set(random.Random(1).sample(board, len(board) // 4))
    cells = set(board) - walls
    return cells, walls, max(regions(cells), key=len)


def graph_of(cells):
    return networkx.Graph((a, b) for a in cells for b in a.neighbors()[:3] if b in cells)


def crossings(mainland):
    """Both diagonals of the map, and journeys between random cells 100 or more steps apart."""
    ends = [(min(mainland, key=key), max(mainland, key=key)) for key in (sum, lambda c: c.q - c.r)]
    chance = random.Random(2)
    while len(ends) < 20:
        a, b = chance.sample(mainland, 2)
        if a.distance(b) >= 100:
            ends.append((a, b))
    return ends


def path_task():
    cells, _, mainland = walled_map(200)
    trips = crossings(mainland)
    their_trips = [tuple(map(to_hexutil, trip)) for trip in trips]
    passable = set(map(to_hexutil, cells)).__contains__
    graph = graph_of(cells)

    def steps(a, b):  # Quicker than Hex.distance, which checks its argument.
        dq, dr = a[0] - b[0], a[1] - b[1]
        return (abs(dq) + abs(dr) + abs(dq + dr)) // 2

    def with_astar():
        return [networkx.astar_path(graph, a, b, steps, lambda *_: 1) for a, b in trips]

    def lengths(paths):
        return list(map(len, paths))

    entries = {
        US: Entry(lambda: [find_path(a, b, cells) for a, b in trips], lengths),
        "networkx's A*": Entry(with_astar, lengths),
        "networkx's two-way search": Entry(
            lambda: [networkx.shortest_path(graph, a, b) for a, b in trips], lengths
        ),
        "hexutil": Entry(lambda: [a.find_path(b, passable) for a, b in their_trips], lengths),
    }
    return Task("20 shortest paths of 100 steps or more, 200 x 200 with 25% walls", entries)


def sight_task():
    cells, walls, mainland = walled_map(200)
    eyes = random.Random(3).sample([c for c in mainland if c.distance((100, 100)) < 70], 20)
    their_eyes, clear = list(map(to_hexutil, eyes)), set(map(to_hexutil, cells)).__contains__
    entries = {
        US: Entry(lambda: [field_of_view(eye, 30, walls) for eye in eyes]),
        "hexutil": Entry(
            lambda: [eye.field_of_view(clear, 30) for eye in their_eyes],
            lambda views: [set(map(from_hexutil, view)) for view in views],
        ),
    }

    def agree(ours, theirs):
        # hexutil shows a cell if any part of it is lit, which is not symmetric. We need its centre.
        return all(map(set.issubset, ours, theirs))

    return Task("20 fields of view, radius 30, same map", entries, calls=5, agree=agree)


def single_tasks():
    a, b = Hex(3, -7), Hex(-12, 5)
    names = {"a": a, "b": b, "hexy": hexy, "ways": list(hexpex.AxialPointyAdjacentDirection)}
    for suffix, convert in ("u", to_hexutil), ("y", to_hexy), ("p", lambda c: hexpex.Axial(*c)):
        names |= {f"a{suffix}": convert(a), f"b{suffix}": convert(b)}
    add = {
        US: Entry("a + b"),
        "hexutil": Entry("au + bu", from_hexutil),
        "hexy": Entry("ay + by", lambda cube: from_hexy(cube)[0]),
        "hexpex": Entry("ap + bp", lambda cell: (cell.q, cell.r)),
    }
    distance = {
        US: Entry("a.distance(b)"),
        "hexutil": Entry("au.distance(bu)"),
        "hexy": Entry("hexy.get_cube_distance(ay, by)"),
        "hexpex": Entry("ap.distance(bp)"),
    }
    neighbors = {
        US: Entry("a.neighbors()", set),
        "hexutil": Entry("au.neighbours()", lambda cells: set(map(from_hexutil, cells))),
        "hexy": Entry("ay + hexy.ALL_DIRECTIONS", lambda cubes: set(from_hexy(cubes))),
        "hexpex": Entry("[ap.adjacent(w) for w in ways]", lambda cs: {(c.q, c.r) for c in cs}),
    }
    tasks = {"One add": add, "One distance": distance, "One cell's neighbours": neighbors}
    return [partial(Task, name, entries, 20_000, names=names) for name, entries in tasks.items()]


def check_answers(task):
    answers = {
        library: entry.answer(entry.run() if callable(entry.run) else eval(entry.run, task.names))
        for library, entry in task.entries.items()
    }
    for library, answer in answers.items():
        if not task.agree(answers[US], answer):
            raise SystemExit(f"{task.name}: our answer differs from {library}'s")


def best_times(runs, rounds, calls=1, names=None):
    """CPU seconds a call. The runs take turns, so that a busy spell slows them all alike."""
    best = dict.fromkeys(runs, math.inf)
    gc.collect()
    gc.freeze()  # The collector stays on, as it is for users, but need not scan the inputs.
    for _ in range(rounds):
        for key, run in runs.items():
            timer = timeit.Timer(run, gc.enable, time.process_time, globals=names)
            best[key] = min(best[key], timer.timeit(calls) / calls)
    gc.unfreeze()
    return best


def duration(seconds):
    for unit, size in ("s", 1), ("ms", 1e-3), ("µs", 1e-6):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.0f} ns"


def compare(rounds):
    makers = [pixels_task, hexagon_task, line_task, path_task, sight_task]
    rows = ["| Task | Ours | Fastest other | Ratio |", "|---|---|---|---|"]
    for make in tqdm(makers + single_tasks(), desc="Comparing"):
        task = make()
        check_answers(task)
        runs = {library: entry.run for library, entry in task.entries.items()}
        times = best_times(runs, rounds, task.calls, task.names)
        ours = times.pop(US)
        rival = min(times, key=times.get)
        ratio = times[rival] / ours
        theirs = f"{rival}, {duration(times[rival])}"
        rows.append(f"| {task.name} | {duration(ours)} | {theirs} | {ratio:.1f}x |")
    return rows


def scaling_jobs():
    """Each task as two calls, the second with ten times as many cells to deal with."""
    pixels = np.random.default_rng(1).uniform(-5000, 5000, (10_000_000, 2))
    yield "Pixels to cells", [partial(Layout().to_hexes, pixels[:n]) for n in (10**6, 10**7)], 1
    yield "Hexagon", [partial(hexagon, radius) for radius in (300, 950)], 1
    yield "Line", [partial(Hex(0, 0).line_to, end) for end in ((62, 37), (626, 373))], 200
    maps = map(walled_map, (200, 632))
    yield "Path", [partial(find_path, *crossings(land)[1], cells) for cells, _, land in maps], 1
    # Walls would stop the view short of either radius.
    yield "Open view", [partial(field_of_view, (0, 0), radius, ()) for radius in (30, 96)], 5


def peak_memory(run):
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def scale(rounds):
    rows = ["| Ten times the cells | Time | Peak memory |", "|---|---|---|"]
    for name, (small, large), calls in tqdm(scaling_jobs(), total=5, desc="Scaling"):
        times = best_times({"small": small, "large": large}, rounds, calls)
        memory = peak_memory(large) / peak_memory(small)
        rows.append(f"| {name} | {times['large'] / times['small']:.1f}x | {memory:.1f}x |")
    return rows


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scaling", action="store_true", help="measure growth instead")
    parser.add_argument("--rounds", type=int, default=5, help="timings to take the best of")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    rows = scale(options.rounds) if options.scaling else compare(options.rounds)
    print(*rows, sep="\n")
