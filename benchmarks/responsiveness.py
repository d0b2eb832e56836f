"""Play each game in JupyterLab through a 120 ms delay, beside a plain ipycanvas board.

    python -m benchmarks.responsiveness

Times run from the browser's dispatch of an event to the drawing call or DOM change that answers
it. The wait for the display's next refresh is the same for every board, and is left out.
"""

import copy
import itertools
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright
from tqdm import tqdm

from benchmarks.relay import delayed
from tests.browser.pages import Notebook
from tests.browser.servers import Server, launch_chromium

ROUND_TRIP, SAMPLES = 0.12, 15
CROWD = "{(x, y): (x // 2 + y) % 2 for x in range(25) for y in range(20)}"
GAMES = {
    "Unscramble": "unscramble.new(seed=1)",
    "Stack": "stack.new('easy', seed=1)",
    "Vertex": "vertex.new(markers={(0, 0): 0, (1, 1): 1, (2, 0): 0, (3, 1): 1}, row=12)",
    "Vertex, 500 markers": f"vertex.new(markers={CROWD}, row=12)",
}
PROBES = """() => {
    window.events = [];
    const note = kind => events.push([kind, performance.now()]);
    for (const type of ["pointermove", "pointerdown"])
        addEventListener(type, () => note(type), true);
    const { drawImage } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.drawImage = function (...args) {
        drawImage.apply(this, args);
        if (this.canvas.isConnected && !this.canvas.matches(".hexw-sparks")) note("frame");
    };
    new MutationObserver(changes => changes.forEach(({ target, addedNodes }) => {
        if (target.matches(".hexw-highlight")) note("highlight");
        if (addedNodes[0]?.matches?.(".hexw-press")) note("press");
    })).observe(document.body, { subtree: true, childList: true, attributeFilter: ["transform"] });
}"""
DISPLAY_FRAME = """async () => {
    const times = [];
    while (times.length < 61) times.push(await new Promise(requestAnimationFrame));
    return times.slice(1).map((time, i) => time - times[i]).sort((a, b) => a - b)[30];
}"""


class Session:
    def __init__(self, notebook):
        self.notebook, self.page, self.mouse = notebook, notebook.page, notebook.page.mouse
        self.page.evaluate(PROBES)
        self.traffic = 0
        network = notebook.context.new_cdp_session(self.page)
        network.send("Network.enable")
        for way in "Received", "Sent":
            network.on(f"Network.webSocketFrame{way}", self._count)

    def _count(self, event):
        frame = event["response"]
        if frame["opcode"] == 2:  # The kernel's messages are binary, and arrive here as base64.
            self.traffic += len(frame["payloadData"]) * 3 / 4

    def events(self):
        return self.page.evaluate("events.splice(0)")

    def delay(self, action, cause, effect):
        """Milliseconds from the first `cause` to the first `effect` after it."""
        self.events()
        action()
        self.page.wait_for_timeout(450)
        later = list(itertools.dropwhile(lambda event: event[0] != cause, self.events()))
        return next(when for kind, when in later if kind == effect) - later[0][1]

    def hover_and_press(
        self, places, hover_effect="highlight", press_effect="press", button="right"
    ):
        """The games are pressed with the right button, which adds nothing to their boards."""
        hovers, presses = [], []
        for place in places:
            hovers.append(self.delay(partial(self.mouse.move, *place), "pointermove", hover_effect))
            presses.append(
                self.delay(partial(self.mouse.down, button=button), "pointerdown", press_effect)
            )
            self.mouse.up(button=button)
        return median(hovers), median(presses)

    def yardsticks(self):
        source = (Path(__file__).parent / "plain_board.py").read_text()
        self.notebook.run(source)
        self.notebook.run_cells("display(plain_board(), Echo())")
        self.page.wait_for_function("window.echo && true")
        box = self.page.locator(".jp-OutputArea canvas").bounding_box()
        places = [(box["x"] + 60 + 35 * i, box["y"] + 200) for i in range(SAMPLES)]
        hover, press = self.hover_and_press(places, "frame", "frame", "left")
        return hover, press, median(self.page.evaluate("echo()") for _ in range(2 * SAMPLES))

    def places(self, board, count):
        """Hotspots spread over the board, in the window's pixels."""
        centers = self.notebook.value("[spot.center for spot in game.view.hotspots()]")
        return [board.on_screen(centers[i * 7 % len(centers)]) for i in range(count)]

    def play(self, code):
        board, result = self.notebook.show(f"game = {code}\ngame"), {}
        places = self.places(board, 9)
        result["hover"], result["press"] = self.hover_and_press(places)
        self.notebook.start("import time\nend = time.time() + 9\nwhile time.time() < end: pass")
        result["busy hover"], result["busy press"] = self.hover_and_press(places)
        self.notebook.run("")

        firsts, gaps, sizes = [], [], []
        for number in range(SAMPLES):
            self.mouse.move(*self.places(board.settle(), number + 1)[-1])
            board.settle().page.wait_for_timeout(200)
            self.events()
            self.traffic = 0
            self.mouse.down()
            self.mouse.up()
            self.page.wait_for_timeout(900)  # Polling the page would disturb its frames.
            board.settle()
            events = self.events()
            if frames := [when for kind, when in events if kind == "frame"]:
                firsts.append(
                    frames[0] - next(when for kind, when in events if kind == "pointerdown")
                )
                gaps += list(np.diff(frames))
                sizes.append(self.traffic / 1000)
        result |= {"first": median(firsts), "gap": np.percentile(gaps, 95), "size": median(sizes)}

        places, start = self.places(board, 20), time.monotonic()
        for number, place in enumerate(places):
            self.page.wait_for_timeout(max(start + number / 10 - time.monotonic(), 0) * 1000)
            self.mouse.click(*place)
        self.page.wait_for_timeout(2500)
        last = dict(self.events())
        result["catch up"] = last["frame"] - last["pointerdown"]

        self.traffic = 0
        self.page.wait_for_timeout(3000)
        return result | {"idle": self.traffic}


def kernel_megabytes(notebook):
    """Resident and peak memory with all three games open, one on a 12-megapixel photo."""
    noise = np.random.default_rng(0).integers(0, 256, (300, 400, 3), np.uint8)
    Image.fromarray(noise).resize((4000, 3000)).save(notebook.server.root / "photo.jpg")
    notebook.show("unscramble.new('photo.jpg')", "stack.new()", "vertex.new()")
    for index in range(3):
        notebook.board(index).use("Hint")
    lines = notebook.value("open('/proc/self/status').read()").splitlines()
    status = dict(line.split(":", 1) for line in lines)
    return [int(status[key].split()[0]) / 1000 for key in ("VmRSS", "VmHWM")]


def import_seconds(module):
    script = (
        f"import time; t = time.perf_counter(); import {module}; print(time.perf_counter() - t)"
    )
    return min(float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(7))


def report(results, plain_hover, plain_press, echo, display_frame):
    def faster(plain, ours):
        return f"{plain / max(ours, 0.1):.0f}x"  # The page's clock ticks in tenths.

    rows = {
        "Hover, against the plain board": lambda r: faster(plain_hover, r["hover"]),
        "Press, against the plain board": lambda r: faster(plain_press, r["press"]),
        "Hover while a cell runs": lambda r: faster(plain_hover, r["busy hover"]),
        "Press while a cell runs": lambda r: faster(plain_press, r["busy press"]),
        "Click to first frame, in bare messages": lambda r: f"{r['first'] / echo:.2f}",
        "Frame gap p95, in display frames": lambda r: f"{r['gap'] / display_frame:.2f}",
        "Catching up after 20 clicks in 2 s": lambda r: f"{r['catch up'] / 1000:.2f} s",
        "Traffic of the median move": lambda r: f"{r['size']:.0f} KB",
        "Traffic in 3 idle seconds": lambda r: f"{r['idle']:.0f} B",
    }
    print(f"Plain board: hover {plain_hover:.0f} ms, press {plain_press:.0f} ms.")
    print(f"Bare message: {echo:.0f} ms. Display frame: {display_frame:.1f} ms.\n")
    print(f"| | {' | '.join(results)} |\n{'|---' * (len(results) + 1)}|")
    for name, cell in rows.items():
        print(f"| {name} | {' | '.join(map(cell, results.values()))} |")


def main():
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        server, browser = Server(Path(home)), launch_chromium(playwright)
        distant = copy.copy(server)
        with server.run(), delayed(server.port, ROUND_TRIP) as distant.port:
            session = Session(Notebook(browser, distant))
            yardsticks = *session.yardsticks(), session.page.evaluate(DISPLAY_FRAME)
            results = {name: session.play(GAMES[name]) for name in tqdm(GAMES, unit="game")}
            session.notebook.close()
            report(results, *yardsticks)
            resident, peak = kernel_megabytes(Notebook(browser, server))
            print(f"\nKernel memory with three games: {resident:.0f} MB, at most {peak:.0f} MB.")
            browser.close()
    ratio = import_seconds("hexwidgets") / import_seconds("ipycanvas")
    print(f"import hexwidgets takes {ratio:.2f} of the time of import ipycanvas.")


if __name__ == "__main__":
    main()
