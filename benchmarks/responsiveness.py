"""Play each game in JupyterLab through a delay, beside a plain ipycanvas board.

    python -m benchmarks.responsiveness

Times run from the browser's dispatch of an event to the drawing call or DOM change that answers
it. The wait for the display's next refresh is the same for every board, and is left out.
"""

import copy
import itertools
import math
import os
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

import hexwidgets as hw
from benchmarks.relay import delayed
from tests.browser.pages import Notebook, at
from tests.browser.servers import Server, launch_chromium

SAMPLES = 11
# Seconds of a round trip, and how many times slower the browser's CPU is made.
CONDITIONS = {"120 ms": (0.12, 1), "120 ms, half-speed browser": (0.12, 2), "300 ms": (0.3, 1)}
EXPLORERS = {"Distance": "Distance()", "Lines": "Lines()", "Sight": "Sight()"}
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
WATCH_FORMULA = """() => {
    const panel = document.querySelector(".hexw-panel");
    const formula = () => panel.querySelector(".hexw-note").textContent;
    new MutationObserver(() => events.push([formula(), performance.now()]))
        .observe(panel, { subtree: true, childList: true, characterData: true });
}"""
DISPLAY_FRAME = """async () => {
    const times = [];
    while (times.length < 61) times.push(await new Promise(requestAnimationFrame));
    return times.slice(1).map((time, i) => time - times[i]).sort((a, b) => a - b)[30];
}"""


class Session:
    def __init__(self, notebook, slowdown):
        self.notebook, self.page, self.mouse = notebook, notebook.page, notebook.page.mouse
        self.page.evaluate(PROBES)
        self.traffic = 0
        network = notebook.context.new_cdp_session(self.page)
        network.send("Network.enable")
        network.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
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

    def feedback(self, code):
        """Hover and press, with the kernel free and then with a cell running."""
        places = self.places(self.notebook.show(f"game = {code}\ngame"), 9)
        free = self.hover_and_press(places)
        self.notebook.start("import time\nend = time.time() + 9\nwhile time.time() < end: pass")
        busy = self.hover_and_press(places)
        self.notebook.run("")
        return *free, *busy

    def sweep(self, code):
        """The mouse enters the board and crosses it along three axes, at eight cells a second."""
        board = self.notebook.show(f"from hexwidgets import lessons\ngame = lessons.{code}\ngame")
        corners = [hw.Hex(4, 0).rotate(turns) for turns in (3, 0, 1, 4, 5, 2)]
        cells = [cell for a, b in itertools.pairwise(corners) for cell in a.line_to(b)[:-1]]
        places = [board.on_screen(at(cell)) for cell in cells]
        self.page.evaluate(WATCH_FORMULA)
        self.events()
        self.at_a_pace(self.mouse.move, places, 8)
        self.page.wait_for_timeout(1500)
        events = self.events()
        moves = [when for kind, when in events if kind == "pointermove"][-len(cells) :]
        explorers = f"(lessons.{code[:-1]}cell=c) for c in {list(map(tuple, cells))})"
        formulas = self.notebook.value(f"[each.controls()[-2].text for each in {explorers}]")
        return median(map(partial(answer_delay, events), moves, formulas))

    def at_a_pace(self, action, places, each_second):
        start = time.monotonic()
        for number, place in enumerate(places):
            self.page.wait_for_timeout(
                max(start + number / each_second - time.monotonic(), 0) * 1000
            )
            action(*place)

    def play(self, code):
        board = self.notebook.show(f"game = {code}\ngame")
        firsts, gaps, sizes = [], [], []
        for number in range(SAMPLES):
            place = self.places(board.settle(), number + 1)[-1]
            self.traffic = 0
            self.mouse.move(*place)
            board.settle().page.wait_for_timeout(200)
            self.events()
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
        result = {"first": median(firsts), "gap": np.percentile(gaps, 95), "size": median(sizes)}

        self.at_a_pace(self.mouse.click, self.places(board, 20), 10)
        self.page.wait_for_timeout(2500)
        last = dict(self.events())
        result["catch up"] = last["frame"] - last["pointerdown"]

        self.traffic = 0
        self.page.wait_for_timeout(3000)
        return result | {"idle": self.traffic}


def answer_delay(events, moved, formula):
    """Until the right formula and a new picture have both shown. Infinite if they never did."""

    def first(wanted):
        return next((when for kind, when in events if kind == wanted and when >= moved), math.inf)

    return max(first(formula), first("frame")) - moved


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
    with tempfile.TemporaryDirectory() as cache:  # Compiled once, as an installed package is.
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        command = [sys.executable, "-c", script]
        return min(float(subprocess.check_output(command, env=environment)) for _ in range(8))


def print_table(heading, columns, rows):
    print(f"\n| {heading} | {' | '.join(columns)} |\n|---|{'---|' * len(columns)}")
    for name, cells in rows.items():
        print(f"| {name} | {' | '.join(cells)} |")


def report_feedback(session):
    hover, press, _ = session.yardsticks()
    times = [session.feedback(code) for code in tqdm(GAMES.values(), "Feedback", leave=False)]
    names = "Hover", "Press", "Hover while a cell runs", "Press while a cell runs"
    rows = {
        name: [f"{max(each[row], 0.1):.1f} ms" for each in times]  # The clock ticks in tenths.
        for row, name in enumerate(names)
    }
    print_table(f"The plain board: hover {hover:.0f} ms, press {press:.0f} ms", GAMES, rows)


def report_moves(session, condition):
    echo, frame = session.yardsticks()[2], session.page.evaluate(DISPLAY_FRAME)
    results = [session.play(code) for code in tqdm(GAMES.values(), condition, leave=False)]

    def in_frames(milliseconds):
        if math.isinf(milliseconds):
            return "most cells are skipped"
        return f"{milliseconds:.0f} ms, {milliseconds / frame:.1f} frames"

    rows = {
        "Click until the move starts": [in_frames(each["first"]) for each in results],
        "Frame gap, p95": [in_frames(each["gap"]) for each in results],
        "Catching up after 20 clicks in 2 s": [f"{each['catch up']:.0f} ms" for each in results],
        "Traffic of the median move": [f"{each['size']:.0f} KB" for each in results],
        "Traffic in 3 idle seconds": [f"{each['idle']:.0f} B" for each in results],
    }
    print_table(f"{condition}; a bare message takes {echo:.0f} ms", GAMES, rows)
    sweeps = [in_frames(session.sweep(code)) for code in EXPLORERS.values()]
    print_table(condition, EXPLORERS, {"The answer during a sweep": sweeps})


def main():
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        server, browser = Server(Path(home)), launch_chromium(playwright)
        distant = copy.copy(server)
        with server.run():
            for condition, (round_trip, slowdown) in CONDITIONS.items():
                with delayed(server.port, round_trip) as distant.port:
                    session = Session(Notebook(browser, distant), slowdown)
                    if condition == "120 ms":
                        report_feedback(session)
                    report_moves(session, condition)
                    session.notebook.close()
            resident, peak = kernel_megabytes(Notebook(browser, server))
            print(f"\nKernel memory with three games: {resident:.0f} MB, at most {peak:.0f} MB.")
            browser.close()
    ours, theirs = import_seconds("hexwidgets"), import_seconds("ipycanvas")
    print(f"import hexwidgets takes {ours * 1000:.0f} ms, and ipycanvas {theirs * 1000:.0f} ms.")


if __name__ == "__main__":
    main()
