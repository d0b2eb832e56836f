"""Measure what a change costs on a large board, in the kernel and in JupyterLab.

    python -m benchmarks.large_boards [paint] [click] [memory] [first] [pan] [sweep]

Each figure stands beside its yardstick from the same run. The two take turns, so that a busy
machine slows both alike.
"""

import json
import sys
import tempfile
import time
import tracemalloc
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median

import numpy as np
import psutil
from playwright.sync_api import expect, sync_playwright

import hexwidgets as hw
from benchmarks.responsiveness import Session
from hexwidgets.engine import GameView
from tests.browser.pages import Notebook, at
from tests.browser.servers import Server, launch_chromium
from tests.widget.page import Page

SIZES = {1000: (40, 25), 100_000: (400, 250)}
FIELD = hw.rectangle(100, 100)
TERRAIN = """
import numpy as np, ipycanvas, ipywidgets
from hexwidgets import HexBoard
cells = hw.rectangle{size}
RGB = np.array([(59, 120, 181), (233, 220, 165), (143, 192, 120), (79, 143, 85)], np.uint8)
kinds = np.random.default_rng(1).integers(4, size=len(cells))
names = ["#" + bytes(color).hex() for color in RGB]
fills = dict(zip(cells, (names[kind] for kind in kinds)))
photo = np.random.default_rng(1).integers(256, size=(len(cells), 3), dtype=np.uint8)
photo_fills = dict(zip(cells, map(tuple, photo.tolist())))
costs = dict(zip(cells, (kinds + 1).tolist()))
axial = np.array(cells)
"""
BY_HAND = """
canvas, layout = ipycanvas.Canvas(width=930, height=430), hw.Layout(size=0.99)
corners = (layout.to_pixels(axial)[:, None] + layout.polygon((0, 0))).astype(np.float32)
display(canvas)
"""
BY_COLOR = """
with ipycanvas.hold_canvas():
    for kind, name in enumerate(names):
        canvas.fill_style = name
        canvas.fill_polygons(corners[kinds == kind])
"""
# Beside each board is the quickest batch that was found for its colors.
FIRST_PICTURES = {
    "four colors": ("HexBoard(cells, fills)", BY_HAND + BY_COLOR),
    "a color for each cell": (
        "HexBoard(cells, photo_fills)",
        BY_HAND + "canvas.fill_styled_polygons(corners, photo)",
    ),
}
PAINTED = """() => {
    const canvas = document.querySelector(".hexw > canvas, .jp-OutputArea-output > canvas");
    const [x, y] = [canvas?.width / 2, canvas?.height / 2];
    return x > 1 && canvas.getContext("2d").getImageData(x, y, 1, 1).data[3];
}"""
ROUTE = """
board = HexBoard(cells, fills)

@board.on_hover
def route(cell):
    board.overlay = hw.Picture().path(hw.find_path((2, 18), cell, costs, costs.get))
    board.status = str(cell)

board
"""
# The map is painted once, on a layer of its own.
ROUTE_BY_HAND = """
layers, layout = ipycanvas.MultiCanvas(2, width=930, height=430), hw.Layout(size=6, origin=(9, 9))
corners = layout.to_pixels(axial)[:, None] + hw.Layout(size=6).polygon((0, 0))
label = ipywidgets.Label()
display(layers, label)
layers[0].fill_styled_polygons(corners, RGB[kinds])

@layers[1].on_mouse_move
def route(x, y):
    cell = layout.to_hex(x, y)
    with ipycanvas.hold_canvas():
        layers[1].clear()
        layers[1].stroke_lines(layout.to_pixels(hw.find_path((2, 18), cell, costs, costs.get)))
    label.value = str(cell)
"""
# Each step waits for a display frame, so the gaps are those that the pan causes.
PAN = """async stage => {
    const { x, y, width, height } = stage.getBoundingClientRect();
    const times = [];
    for (let step = 0; step < 180; step++) {
        const [clientX, clientY] = [x + width / 2 + 150 * Math.sin(step / 15),
                                    y + height / 2 + 100 * Math.sin(step / 10)];
        const event = { clientX, clientY, buttons: 1, pointerId: 1, pointerType: "mouse" };
        stage.dispatchEvent(new PointerEvent("pointermove", event));
        times.push(await new Promise(requestAnimationFrame));
    }
    return times.slice(1).map((time, i) => time - times[i]);
}"""
WATCH_STATUS = """status => new MutationObserver(
    () => events.push([status.textContent, performance.now()])
).observe(status, { childList: true, characterData: true, subtree: true })"""


@dataclass(frozen=True)
class Claim(hw.State):
    """Each move claims a free cell. The board is drawn in one call."""

    taken: frozenset = frozenset()

    def legal_moves(self):
        return [cell for cell in FIELD if cell not in self.taken]

    def after(self, cell):
        return type(self)(self.taken | {cell})

    def draw(self, picture):
        picture.cells(FIELD, lambda cell: "navy" if cell in self.taken else "white")


class Stones(Claim):
    """The same, with a label on every cell and a disc for each move."""

    def draw(self, picture):
        picture.cells(FIELD, label=lambda cell: cell.q * cell.r % 7)
        for cell in self.taken:
            picture.circle(at(cell), 0.7, "navy")


class CellByCell(Claim):
    """The same, drawn with a call for each cell."""

    def draw(self, picture):
        for cell in FIELD:
            picture.cells([cell], "navy" if cell in self.taken else "white")


class Resent(GameView):
    """Paints and sends every cell at each change, as a small board does."""

    large = False


class Meter:
    """Measures the CPU time of actions on a board, and the size of all that they send."""

    def __init__(self, widget):
        self.page, self.widget = Page(widget), widget
        self.times, self.sizes = [], []
        widget._display.projector.painter.manager.send = self._count
        self.page.overlay.send = self.page.overlay._send = self._count

    def _count(self, data, buffers=()):
        self.sizes[-1] += len(json.dumps(data)) + sum(map(len, buffers or ()))

    def measure(self, action):
        self.sizes.append(0)
        start = time.process_time()
        action()
        self.times.append(time.process_time() - start)
        assert self.sizes[-1] and not self.widget.error

    def __str__(self):
        return f"{median(self.times) * 1000:.2f} ms of CPU, {median(self.sizes) / 1000:.1f} KB"


def compare(name, meter, other_name, other):
    ratio = median(meter.times) / median(other.times)
    print(f"{name}: {meter}. {other_name}: {other}. Ratio of CPU {ratio:.2f}")


def paint():
    """No two cells have one color, which is the worst case."""
    small, large = meters = [
        Meter(hw.HexBoard(hw.rectangle(*size), lambda cell: f"#{hash(cell) % 2**24:06x}"))
        for size in SIZES.values()
    ]
    for cell in product(range(16), repeat=2):  # One tile, which is full on both boards.
        for meter in meters:
            meter.measure(partial(meter.widget.paint, cell, "navy"))
    compare("Painting one of 100,000 cells", large, "Of 1,000", small)


def click():
    for rules in Claim, Stones, CellByCell:
        meters = [Meter(hw.Game(rules(), view=view).widget) for view in (GameView, Resent)]
        for cell in FIELD[500::2000]:
            for meter in meters:
                meter.measure(partial(meter.page.click, at(cell)))
        compare(f"A click in {rules.__name__}", meters[0], "Sending it all", meters[1])


def memory():
    Page(hw.HexBoard([(0, 0)]))
    for size in (100, 50), (250, 200), (1000, 500):
        tracemalloc.start()
        board = hw.HexBoard(hw.rectangle(*size))
        Page(board)
        held, peak = (amount / len(board.cells) for amount in tracemalloc.get_traced_memory())
        tracemalloc.stop()
        print(f"{len(board.cells):,} cells: {held:.0f} bytes each, and {peak:.0f} at the peak")


def cpu_seconds():
    """The CPU time that the kernel, the server and the browser have used so far."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if not process.name().startswith("node"):  # That is Playwright.
                total += sum(process.cpu_times()[:2])
    return total


def first(notebook, session):
    def cost_of(code):
        notebook.run_cells("")
        session.traffic, start, before = 0, time.monotonic(), cpu_seconds()
        notebook.run_cells(code)
        notebook.page.wait_for_function(PAINTED)
        return time.monotonic() - start, cpu_seconds() - before, session.traffic / 1e6

    notebook.run(TERRAIN.format(size=SIZES[100_000]))
    figures = "{:.2f} s, {:.2f} s of CPU, {:.2f} MB".format
    for name, codes in FIRST_PICTURES.items():
        ours, plain = np.median([list(map(cost_of, codes)) for _ in range(5)], axis=0)
        in_time, in_cpu, _ = ours / plain
        print(
            f"First picture, {name}: {figures(*ours)}. ipycanvas: {figures(*plain)}. "
            f"Ratio of time {in_time:.2f}, of CPU {in_cpu:.2f}"
        )


def pan(notebook, _):
    def frames(board):
        board.settle().stage.hover()
        notebook.page.mouse.down()
        before = cpu_seconds()
        gaps = board.stage.evaluate(PAN)
        work = (cpu_seconds() - before) / len(gaps) * 1000
        notebook.page.mouse.up()
        return np.array([*np.percentile(gaps, [50, 95]), work])

    cells = [TERRAIN.format(size=size) + "HexBoard(cells, fills)" for size in SIZES.values()]
    small, large = notebook.show(*cells).use("Zoom in"), notebook.board(1)
    figures = "frames {:.1f} ms apart, p95 {:.1f}, {:.1f} ms of CPU".format
    while large.button("Zoom in").is_enabled():
        ours, few = frames(large.use("Zoom in")), frames(small)
        radius = large.on_screen((1, 0))[0] - large.on_screen((0, 0))[0]
        print(
            f"Panning 100,000 cells of {radius:.0f} px: {figures(*ours)}. 1,000: {figures(*few)}. "
            f"Ratio of p95 {ours[1] / few[1]:.2f}, of CPU {ours[2] / few[2]:.2f}"
        )


def sweep(notebook, session):
    notebook.run(TERRAIN.format(size=(60, 40)))
    cells = hw.Hex(20, 20).line_to((59, -20))
    board = notebook.show(ROUTE)
    follow("HexBoard", session, board.status, {cell: board.on_screen(at(cell)) for cell in cells})
    notebook.run_cells(ROUTE_BY_HAND)
    canvas = notebook.page.locator(".jp-OutputArea canvas").first
    canvas.scroll_into_view_if_needed()
    box = canvas.bounding_box()
    layout = hw.Layout(size=6, origin=(box["x"] + 9, box["y"] + 9))
    label = notebook.page.locator(".widget-label")
    follow("ipycanvas", session, label, {cell: layout.to_pixel(cell) for cell in cells})


def follow(name, session, status, places):
    """Point at eight cells a second, and time how long each takes to appear in `status`."""
    status.evaluate(WATCH_STATUS)
    session.events()
    session.traffic, start, before = 0, time.monotonic(), cpu_seconds()
    for number, place in enumerate(places.values()):
        time.sleep(max(start + number / 8 - time.monotonic(), 0))
        session.mouse.move(*place)
    expect(status).to_have_text(str([*places][-1]))
    work, events = (cpu_seconds() - before) / len(places) * 1000, session.events()
    moves, shown = [when for kind, when in events if kind == "pointermove"], dict(events)
    lags = [shown[str(c)] - when for c, when in zip(places, moves, strict=True) if str(c) in shown]
    print(
        f"A path to the pointer, {name}: {len(lags)} of {len(places)} cells shown, after "
        f"{median(lags):.0f} ms and at worst {max(lags):.0f}; each takes {work:.0f} ms of CPU "
        f"and {session.traffic / len(lags) / 1000:.1f} KB"
    )


def main(names):
    def chosen(*measures):
        return [each for each in measures if not names or each.__name__ in names]

    for measure in chosen(paint, click, memory):
        measure()
    if not (measures := chosen(first, pan, sweep)):
        return
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        server = Server(Path(home))
        with server.run():
            notebook = Notebook(launch_chromium(playwright), server)
            session = Session(notebook, 1)
            for measure in measures:
                measure(notebook, session)
            notebook.close()


if __name__ == "__main__":
    main(sys.argv[1:])
