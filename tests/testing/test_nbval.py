"""Changes that must fail a real nbval: in a user's notebook, and in our own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parents[2]
SETUP = """
import os
from dataclasses import dataclass
import ipywidgets
import hexwidgets as hw
from hexwidgets import lessons, testing
from hexwidgets.engine import GameView
from hexwidgets.games import unscramble

testing.strict()
BOARD = hw.hexagon(2)

def either(old, new):
    return new if os.environ["CHANGED"] == "yes" else old

def lights(color="gold", piece=(0, 0), reach=1, view=GameView):
    @dataclass(frozen=True)
    class Lights(hw.State):
        lit: frozenset = frozenset()
        turn: int = 0

        def legal_moves(self):
            return BOARD

        def after(self, cell):
            return Lights(self.lit ^ {c for c in BOARD if c.distance(cell) <= reach}, 1 - self.turn)

        def draw(self, picture):
            picture.cells(BOARD).cells(self.lit, fill=color)
            picture.circle(picture.layout.to_pixel(piece), 0.5, "navy")
            for name in {"ant", "bee", "cat", "dog"}:  # In another order on each hash seed.
                picture.text(picture.layout.to_pixel(BOARD[ord(name[0]) - 97]), name)

    game = hw.Game(Lights(), view=view)
    game.play((0, 0))
    return game

def view_dividing_by(number):
    class View(GameView):
        def move_at(self, pointer):
            return 1 / number and pointer.target
    return View

def quiz(cell):
    picture = hw.Picture().cells(BOARD).cells([cell], fill="gold")
    question = lessons.ShortAnswer("How far is the gold cell from the middle?", 1, picture)

    def far(dice):
        return question

    return lessons.Workbook([far], title="Homework").quiz
"""
# A cell with a gap, what fills it before and after the change, and what the failure must say.
CHANGES = {
    "a colour": ("lights(color={})", "'gold'", "'tomato'", "#ff6347"),
    "a piece": ("lights(piece={})", "(0, 0)", "(1, -2)", "radius 0.5 on (1, -2)"),
    "a puzzle's picture": (
        "unscramble.new({}, width=3, height=2, scramble=0)",
        "'balloons'",
        "'koi'",
        "6 images",
    ),
    "a rule, on the widget": ("lights(reach={}).widget", "1", "0", "1 hexagon #ffd700"),
    "a rule, on a seat's board": ("lights(reach={}).widget_for(1)", "1", "2", "19 hexagons #ffd7"),
    "a rule, in a box": ("ipywidgets.HBox([lights(reach={}).widget])", "1", "0", "1 hexagon #ffd7"),
    "an explorer's cells": (
        "lessons.explore(lambda cell: (cell + (0, {})).neighbors())",
        "0",
        "1",
        "6 hexagons",
    ),
    "a quiz's board": ("quiz({})", "(1, 0)", "(0, 1)", "on (0, 1)"),
    "a cell of a large board": (
        "hw.HexBoard(hw.hexagon(9), label=lambda cell: cell.q + (cell == {}))",
        "None",
        "(4, 5)",
        "The board changed at (4, 5).",
    ),
    "a picture": ("hw.Picture().circle((0, 0), 1, {})", "'red'", "'blue'", "1 circle #0000ff"),
    "a move_at that raises": (
        "lights(view=view_dividing_by({})).widget.click((1, 0))",
        "1",
        "0",
        "ZeroDivisionError",
    ),
}
MUTANTS = {
    "Vertex's colours swapped": (
        "vertex",
        "games/vertex/art.py",
        "channels(PLAYER_COLORS[player])",
        "channels(PLAYER_COLORS[1 - player])",
        "160x160",
    ),
    "a tile drawn turned the wrong way": (
        "unscramble",
        "games/unscramble/art.py",
        "60 * tile.rot",
        "-60 * tile.rot",
        "image",
    ),
    "two tiles of one colour": (
        "stack",
        "games/stack/art.py",
        '4: "#a4dcf0"',
        '4: "#58b0ef"',
        "#58b0ef",
    ),
}


def nbval(notebook, *options, **environment):
    """What nbval says of each cell that it runs; empty for one that passes."""
    report = notebook.with_suffix(".xml")
    command = [sys.executable, "-m", "pytest", "--nbval", "-vv", f"--junit-xml={report}", *options]
    command += ["-p", "nbval", "-p", "pytest_hexwidgets"]  # The other plugins are slow to load.
    environment |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    subprocess.run([*command, notebook], cwd=notebook.parent, env=os.environ | environment)
    return [case.findtext("failure", "") for case in ElementTree.parse(report).iter("testcase")]


@pytest.fixture(scope="module")
def failures(tmp_path_factory):
    """For each change, nbval's verdicts on a cell that has it and on a twin that does not."""
    sources = [SETUP]
    for cell, old, new, _ in CHANGES.values():
        sources += [cell.format(f"either({old}, {new})"), cell.format(old)]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
    NotebookClient(notebook).execute(env=os.environ | {"CHANGED": "no", "PYTHONHASHSEED": "1"})
    nbformat.write(notebook, path := tmp_path_factory.mktemp("user") / "mine.ipynb")
    verdicts = nbval(path, CHANGED="yes", PYTHONHASHSEED="2")
    return dict(zip(CHANGES, zip(verdicts[1::2], verdicts[2::2], strict=True), strict=True))


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_fails_a_users_notebook_and_is_named(failures, change):
    changed, unchanged = failures[change]
    assert CHANGES[change][-1] in changed
    assert unchanged == ""


@pytest.mark.integration
@pytest.mark.parametrize("mutant", MUTANTS)
def test_our_notebooks_alone_catch_a_mutant(tmp_path, mutant):
    name, file, right, wrong, sign = MUTANTS[mutant]
    for folder in "hexwidgets", "notebooks":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    path = tmp_path / "hexwidgets" / file
    assert right in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(right, wrong), "utf-8")
    notebook = tmp_path / "notebooks" / f"{name}.ipynb"
    verdicts = nbval(notebook, "-x", f"--rootdir={tmp_path}", PYTHONPATH=str(tmp_path))
    differences = [line for line in verdicts[-1].splitlines() if line.strip().startswith("- ")]
    assert any(sign in line for line in differences), verdicts[-1]
