import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.pages import Notebook
from tests.browser.servers import Server, find_chromium, launch_chromium


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        if find_chromium(playwright) is None:
            reason = "no Chromium was found; put one on PATH or name it in CHROMIUM"
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        yield launch_chromium(playwright)


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("jupyter"))
    with server.run():
        yield server


@pytest.fixture(scope="session")
def shared_notebook(browser, server):
    """JupyterLab takes seconds to load, so most tests take turns in one notebook."""
    notebook = Notebook(browser, server)
    yield notebook
    notebook.close()


@pytest.fixture
def lab(shared_notebook):
    shared_notebook.errors.clear()
    yield shared_notebook
    assert not shared_notebook.board_errors()


@pytest.fixture
def open_notebook(browser, server):
    """Opens a notebook of the test's own, for those that reload, restart or use another device."""
    opened = []

    def open_one(*arguments, **options):
        opened.append(Notebook(browser, server, *arguments, **options))
        return opened[-1]

    yield open_one
    for notebook in opened:
        notebook.close()
        assert not notebook.board_errors()
