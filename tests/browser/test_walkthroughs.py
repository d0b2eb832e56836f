"""A walkthrough stepped through with Shift+Enter, and the start page on a phone."""

import shutil
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from hexwidgets.cli import lab as lab_command
from tests.browser.pages import PANEL, PHONE, Board, eventually

pytestmark = pytest.mark.integration

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


def test_each_demo_is_in_view_with_its_text_and_replays(server, open_notebook):
    walkthrough = nbformat.read(NOTEBOOKS / "vertex.ipynb", 4)
    walkthrough.cells = walkthrough.cells[:7]  # The game, and two rules
    nbformat.write(walkthrough, server.root / "walk.ipynb")
    notebook = open_notebook("walk.ipynb")
    page = notebook.page
    for cell in walkthrough.cells[:-1]:
        page.keyboard.press("Shift+Enter")
        if cell.cell_type == "code":
            board = Board(page, cell.execution_count - 1)
            expect(board.stage).to_have_attribute("aria-busy", "false")
            expect(board.root).to_be_in_viewport(ratio=0.99)
            text = page.locator(".jp-MarkdownCell").nth(cell.execution_count - 1)
            expect(text).to_be_in_viewport(ratio=0.99)
    at_rest = board.frame()
    board.click((-6, 5))
    expect(board.status).to_contain_text("Your try.")
    assert not board.frame().same_as(at_rest)
    with board.filming() as frames:
        board.use("Replay")
    assert len(frames) > 2 and board.frame().same_as(at_rest)


def test_the_game_is_whole_on_the_first_screen(server, open_notebook):
    walkthrough = nbformat.read(NOTEBOOKS / "stack.ipynb", 4)
    walkthrough.cells = walkthrough.cells[:2]
    nbformat.write(walkthrough, server.root / "first.ipynb")
    notebook = open_notebook("first.ipynb")
    notebook.command("notebook:run-all-cells")
    board = notebook.board()
    notebook.page.locator(".jp-WindowedPanel-outer").evaluate("pane => pane.scrollTo(0, 0)")
    expect(notebook.page.locator(".jp-MarkdownCell")).to_be_in_viewport(ratio=0.99)
    expect(board.root).to_be_in_viewport(ratio=0.999)


def test_the_start_page_fills_a_phone_and_leads_on(server, open_notebook):
    shutil.copy(NOTEBOOKS / "start.ipynb", server.root)
    shutil.copytree(NOTEBOOKS / "images", server.root / "images")
    route = lab_command._START_PAGE.partition("=/")[2].removesuffix("/start.ipynb")
    page = open_notebook("start.ipynb", app=route, **PHONE).page
    assert page.evaluate(f"{PANEL}.node.clientWidth") > 300
    for name in "Play a puzzle", "Start lesson 1", "Teach a class":
        expect(page.get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
    picture = page.locator(".jp-MarkdownCell img").first
    eventually(lambda: picture.evaluate("image => image.naturalWidth"))
    page.get_by_role("link", name="Play a puzzle").tap()
    still = page.locator(".jp-RenderedImage img")
    expect(still).to_be_in_viewport()
    still.tap()
    page.locator('.jp-Toolbar [data-command="notebook:run-cell-and-select-next"]').first.tap()
    board = Board(page)
    expect(board.status).to_contain_text("18 tiles wrong")
    expect(board.stage).to_be_in_viewport(ratio=0.99)
