"""Display many boards in JupyterLab on a slow computer, beside as many plain ipycanvas boards.

    python -m benchmarks.startup

The time runs from Run All until every board is on the page and those in sight can be played.
"""

import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.responsiveness import Session
from tests.browser.pages import Notebook
from tests.browser.servers import Server, launch_chromium

BOARDS, SLOWDOWN, RUNS = 18, 4, 3
KINDS = {"Stack": "stack.new(seed={})", "Plain ipycanvas": "plain_board()"}
READY = f"""() => document.querySelectorAll(".hexw > canvas, .jp-OutputArea-output > canvas").length
    === {BOARDS} && !document.querySelector('.hexw-stage[aria-busy="true"]')
    && (!document.querySelector(".hexw") || document.querySelector(".hexw-stage"))"""


def measure(browser, server, code):
    """The seconds and the megabytes that a fresh notebook takes to display its boards."""
    notebook = Notebook(browser, server)
    notebook.run((Path(__file__).parent / "plain_board.py").read_text())
    session, start = Session(notebook, SLOWDOWN), time.monotonic()
    notebook.run_cells(f"display({', '.join(map(code.format, range(BOARDS)))})")
    notebook.page.wait_for_function(READY, polling=100)
    seconds = time.monotonic() - start
    notebook.close()
    return seconds, session.traffic / 1e6


def main():
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        server, browser = Server(Path(home)), launch_chromium(playwright)
        with server.run():
            print(f"| {BOARDS} boards | Time | Traffic |\n|---|---|---|")
            for name, code in KINDS.items():
                runs = [measure(browser, server, code) for _ in range(RUNS)]
                seconds, megabytes = map(median, zip(*runs, strict=True))
                print(f"| {name} | {seconds:.1f} s | {megabytes:.2f} MB |")


if __name__ == "__main__":
    main()
