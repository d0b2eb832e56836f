"""Interrupt frees a board, on whichever thread Jupyter delivers its clicks."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.pages import at, eventually, shows_the_model

pytestmark = pytest.mark.integration

STUCK = """
import pathlib, threading, time
from dataclasses import dataclass

@dataclass(frozen=True)
class Stuck(hw.State):
    lit: tuple = ()

    def legal_moves(self):
        return hw.hexagon(1)

    def after(self, cell):
        if cell.q:
            pathlib.Path("stuck").write_text(threading.current_thread().name)
        while cell.q == 1:
            pass
        if cell.q == -1:
            time.sleep(10**6)
        return Stuck((*self.lit, cell))

    def draw(self, picture):
        picture.cells(hw.hexagon(1)).cells(self.lit, fill="gold")

game = hw.Game(Stuck())
game
"""


@pytest.mark.parametrize("setting", ["disabled", "perCommTarget"])
def test_an_after_that_never_returns_can_be_interrupted(open_notebook, server, setting):
    file = (
        server.home / "settings/@jupyterlab/apputils-extension/kernels-settings.jupyterlab-settings"
    )
    file.write_text(json.dumps({"commsOverSubshells": setting}))
    try:
        notebook = open_notebook()
    finally:
        file.unlink()
    board, flag = notebook.show(STUCK), server.root / "stuck"
    for stuck, free in ((1, 0), (0, 0)), ((-1, 0), (0, 1)):
        flag.unlink(missing_ok=True)
        notebook.page.mouse.click(*board.on_screen(at(stuck)))
        thread = eventually(lambda: flag.exists() and flag.read_text())
        assert (thread == "MainThread") == (setting == "disabled")
        if setting != "disabled":
            assert notebook.value("game.state.lit == game.history")
        notebook.command("notebook:interrupt-kernel")
        expect(board.part("toast")).to_contain_text("interrupted")
        board.settle().click(at(free))
    assert notebook.history() == ["0,0", "0,1"] and shows_the_model(notebook, board)
