"""The built wheel, in a clean environment with Binder's versions of Jupyter, and played."""

import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

import hexwidgets as hw
from tests.browser.pages import LAPTOP, PATIENCE, Board, Notebook, at, shows_the_model
from tests.browser.servers import Server, free_port, running

pytestmark = pytest.mark.integration

BINDER = ["jupyterlab==4.4.9", "ipykernel==7.0.1"]  # As in repo2docker 2026.4


@pytest.fixture(scope="module")
def command(browser, tmp_path_factory):
    folder, checkout = tmp_path_factory.mktemp("wheel"), Path(__file__).parents[2]

    def python(*arguments):
        subprocess.run([sys.executable, *map(str, arguments)], check=True)

    # `build` makes the wheel from the sdist, so both are tested.
    python("-m", "build", "--outdir", folder, checkout)
    python("-m", "venv", "--without-pip", folder / "env")
    [wheel] = folder.glob("*.whl")
    pip = "-m", "pip", "--python", folder / "env"
    python(*pip, "install", "-q", "--no-compile", f"{wheel}[app]", *BINDER)
    return str(folder / "env" / "bin" / "hexwidgets")


def test_the_wheel_has_the_pytest_plugin_that_it_declares(command, tmp_path):
    code = """from importlib import metadata, util
[plugin] = metadata.distribution("hexwidgets").entry_points.select(group="pytest11")
assert util.find_spec(plugin.module)"""
    subprocess.run([Path(command).with_name("python"), "-c", code], cwd=tmp_path, check=True)


def test_the_arcade_plays_and_saves_in_voila(command, browser, tmp_path):
    port = free_port()
    play = [command, "play", "stack", "--no-browser", "--port", str(port), "--token=sample"]
    with running(play, tmp_path, port), browser.new_context(**LAPTOP) as context:
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        page.goto(f"http://localhost:{port}/?token=sample")
        board = Board(page).settle().use("Skip")
        expect(board.root).to_be_in_viewport(ratio=1)
        assert board.root.bounding_box()["height"] > 600 and "import" not in page.inner_text("body")

        board.hover(at((0, 0))).press("3")
        empty = board.frame()
        shown = board.click(at((0, 0))).frame()
        saved = board.download()
        assert not shown.same_as(empty) and hw.load(saved).history[0].cell == (0, 0)
        board.use("Restart").upload("Open", saved)
        expect(board.root.get_by_label("History")).to_have_value("1")

        page.get_by_role("link", name="Arcade").click()
        page.get_by_role("link", name="Free play").click()
        expect(board.part("title")).to_have_text("Hex Tile Unscramble")
        assert board.settle().use("Skip").frame().opacity_at(at((1, 1))) == 255
        page.get_by_role("link", name="Arcade").click()
        page.get_by_role("link", name="Resume Stack 10").first.click()
        expect(board.part("title")).to_have_text("Hexa Stack 10")
        assert board.settle().frame().same_as(shown)


def test_lab_opens_a_notebook_that_is_playable_in_its_first_screen(command, browser, tmp_path):
    server = Server(tmp_path)
    with server.run(program=[command, "lab", str(server.root)]):
        with browser.new_context() as context:
            page = context.new_page()
            page.goto(server.url(""))
            expect(page.get_by_role("link", name="Hex Tile Unscramble")).to_be_visible()
        notebook = Notebook(browser, server, "unscramble.ipynb")
        assert "site-packages" in notebook.value("hw.__file__")
        notebook.page.locator(".jp-CodeCell .jp-InputPrompt").first.click()
        notebook.command("notebook:run-cell-and-select-next")
        board = Board(notebook.page)
        expect(board.stage).to_have_attribute("aria-busy", "false")
        expect(board.root).to_be_in_viewport(ratio=1)
        expect(notebook.page.get_by_role("heading", level=1).first).to_be_in_viewport()
        board.click(at((3, 4)))
        assert notebook.value("str(*Out[1].history)") == "ring 3,4 cw"
        play_the_other_games(notebook)
        notebook.close()
        assert not notebook.board_errors()


def play_the_other_games(notebook):
    """These versions deliver clicks on a thread of their own, and take number keys for commands."""
    assert notebook.value("__import__('ipykernel').__version__") == "7.0.1"
    board = notebook.show("game = stack.new('hard', board={(0, 3): 8}, queue=[2])\ngame")
    board.hover(at((0, 3))).press("2").click(at((0, 3)))
    assert notebook.value("game.state.score") >= 10 and shows_the_model(notebook, board)
    board = notebook.show("game = vertex.new(opponent='easy')\ngame").use("Start Game")
    board.click((0, 0))
    assert len(notebook.history()) == 2 and shows_the_model(notebook, board)
