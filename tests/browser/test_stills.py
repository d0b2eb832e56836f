"""Boards away from their kernel: after a restart, and in an exported page."""

import base64
import io
import subprocess
import sys

import nbformat
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.pages import IMPORTS, PANEL, at, near

pytestmark = pytest.mark.integration

GAME = f"{IMPORTS}\ngame = stack.new(seed=1)\ngame"
BOX = """import ipywidgets, hexwidgets as hw
ipywidgets.HBox([vertex.new().widget, lessons.Distance().widget, hw.HexBoard(hw.hexagon(2))])"""
EXPLORER = "from hexwidgets import lessons\nlessons.Distance()"
CELLS = GAME, "vertex.new().widget_for(0)", EXPLORER, BOX
GROUNDS = ["#1a2038"], ["#10141f"], ["#f3f5f9"], ["#10141f", "#f3f5f9", "#f3f5f9"]


def shows_the_stills(page):
    stills = page.locator(".jp-OutputArea img")
    expect(stills).to_have_count(len(CELLS))
    for still, grounds in zip(stills.all(), GROUNDS, strict=True):
        assert still.evaluate("img => img.decode().then(() => img.naturalWidth)") > 400
        png = base64.b64decode(still.get_attribute("src").split(",")[1])
        image = Image.open(io.BytesIO(png)).convert("RGB")
        for number, ground in enumerate(grounds):
            assert near(image.getpixel((image.width * number // len(grounds) + 1, 1)), ground)
    expect(page.get_by_text("model not found")).to_have_count(0)


def nbconvert(*arguments):
    subprocess.run([sys.executable, "-m", "nbconvert", *map(str, arguments)], check=True)


def check_export(browser, notebook, *options):
    nbconvert("--to", "html", *options, notebook)
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto(notebook.with_suffix(".html").as_uri(), wait_until="domcontentloaded")
        shows_the_stills(page)


def test_boards_come_back_as_stills_when_the_kernel_is_gone(open_notebook):
    notebook = open_notebook(viewport={"width": 1366, "height": 3200})
    notebook.show(*CELLS)
    notebook.board(5)
    notebook.command("docmanager:save")
    notebook.restart_kernel()
    notebook.reload()
    shows_the_stills(notebook.page)

    notebook.run_cell(0)
    notebook.board().click(at((0, 3)))
    assert len(notebook.history()) == 1


@pytest.mark.parametrize("saves_state", [False, True])
def test_a_saved_notebook_exports_with_its_boards(browser, server, open_notebook, saves_state):
    name = f"saved-{saves_state}.ipynb"
    notebook = open_notebook(name, viewport={"width": 1366, "height": 3200})
    toggle = "@jupyter-widgets/jupyterlab-manager:saveWidgetState"
    if saves_state:
        notebook.command(toggle)
    try:
        notebook.show(*CELLS)
        notebook.board(5)
        notebook.command("docmanager:save")
    finally:
        if saves_state:
            notebook.command(toggle)
    (stored,) = nbformat.read(server.root / name, 4).metadata.widgets.values()
    assert (len(stored.state) > 1) == saves_state
    check_export(browser, server.root / name)

    if not saves_state:
        notebook.page.evaluate(
            f"() => {{ for (const c of {PANEL}.model.cells) c.outputs.clear() }}"
        )
        notebook.command("docmanager:save")
        assert "widgets" not in nbformat.read(server.root / name, 4).metadata


@pytest.mark.parametrize("in_one_go", [False, True])
def test_an_executed_notebook_exports_with_its_boards(browser, tmp_path, in_one_go):
    path = tmp_path / "lesson.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, CELLS)]), path)
    if in_one_go:
        check_export(browser, path, "--execute")
    else:
        nbconvert("--execute", "--inplace", path)
        check_export(browser, path)
