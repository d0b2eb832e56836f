"""`hexwidgets play`, with its kernels counted from outside."""

import re
import signal
import sys
from urllib.error import HTTPError
from urllib.request import urlopen

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.pages import LAPTOP, PATIENCE, Board, at, eventually
from tests.browser.servers import free_port, running

pytestmark = pytest.mark.integration


def test_kernels_need_a_token_and_end_with_their_pages(browser, tmp_path):
    port, log, opened = free_port(), tmp_path / "server.log", tmp_path / "opened"
    (tmp_path / "tornado.py").write_text("raise SystemExit('a student wrote this')")
    play = [
        *(sys.executable, "-m", "hexwidgets", "play", "--port", str(port), "stack"),
        f"--Voila.browser=sh -c 'echo $0 > {opened}' %s",
    ]
    with running(play, tmp_path, port) as server, browser.new_context(**LAPTOP) as context:

        def kernels():
            children = psutil.Process(server.pid).children()
            return {child.pid for child in children if child.name().startswith("python")}

        for query in "", "?token=wrong":
            with pytest.raises(HTTPError, match="403") as refusal:
                urlopen(f"http://localhost:{port}/{query}")
            assert b"whole address" in refusal.value.read()
        assert "Kernel started" not in log.read_text()

        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        page.goto(eventually(lambda: opened.exists() and opened.read_text().strip()))
        expect(Board(page).settle().part("title")).to_have_text("Hexa Stack 10")
        printed = re.search(r"http://\S+\?token=\w{32,}", log.read_text())[0]
        assert page.url == printed
        [first] = kernels()

        page.reload()
        board = Board(page).settle().use("Skip").click(at((0, 0)))
        eventually(lambda: first not in kernels())
        assert "due to" not in log.read_text()  # It was stopped on request, not for being idle.
        [second] = kernels()
        expect(board.root.get_by_label("History")).to_have_value("1")

        psutil.Process(second).kill()
        expect(board.part("news")).to_contain_text(
            "Download still works. Reload the page to resume."
        )
        page.reload()
        expect(Board(page).settle().root.get_by_label("History")).to_have_value("1")
        eventually(lambda: len(kernels()) == 1)
        # A kernel that was stopped while it was restarting may have complained.
        [last], read_so_far = kernels(), len(log.read_text())

        server.send_signal(signal.SIGINT)
        assert server.wait(PATIENCE) == 0
        assert not psutil.pid_exists(last) and "Traceback" not in log.read_text()[read_so_far:]
