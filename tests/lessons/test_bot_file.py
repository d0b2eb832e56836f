"""The file that a student hands in for a tournament."""

import subprocess
import sys

import pytest

import hexwidgets as hw
from hexwidgets import lessons
from tests.lessons.cells import run_cells


def test_a_bot_file_runs_by_itself_with_all_that_the_bot_uses(tmp_path):
    names = run_cells(
        "import functools, math as m\nfrom random import Random, choice\nimport hexwidgets as hw",
        "LIKED = {hw.Hex(2, 2): 1.5, (0, 0): 1}\nUNUSED = object()",
        "@functools.cache\ndef worth(cell, base=m.pi):\n    return base + LIKED.get(cell, 0)",
        "def greedy(state):\n    return choice([max(state.legal_moves(), key=lambda c: worth(c))])",
    )
    file = lessons.BotFile(names["greedy"], "Zoë <O'Neil>/..")
    file.save(path := tmp_path / file.filename)
    script = f"{file.text}\nfrom hexwidgets import lessons\nprint(bot(lessons.Connect()))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "2,2\n"
    assert path.name == "Zoë O'Neil.py" and "UNUSED" not in path.read_text("utf-8")


def test_what_a_file_cannot_hold_is_named():
    names = run_cells("import random\nDICE = random.Random()", "def bot(state):\n    return DICE")
    with pytest.raises(ValueError, match="uses DICE, a Random"):
        lessons.BotFile(names["bot"])
    with pytest.raises(TypeError, match="made with def"):
        lessons.BotFile(hw.players.Random())


def test_a_bots_code_stays_text_in_its_display():
    bot = run_cells("def bot(state):\n    return '</pre><script>'")["bot"]
    html = lessons.BotFile(bot, "O'Neil")._repr_html_()
    assert "&lt;/pre&gt;&lt;script&gt;" in html and "<script" not in html
