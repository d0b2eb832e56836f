"""The file that a student hands in for a tournament."""

import runpy

import pytest

import hexwidgets as hw
from hexwidgets import lessons
from hexwidgets.arena.entrants import enter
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
    assert runpy.run_path(path)["bot"](lessons.Connect()) == (2, 2)
    assert path.name == "Zoë O'Neil.py" and "UNUSED" not in path.read_text("utf-8")


CLASSES = """
@dataclass
class Entry:
    move: tuple

class Base:
    def pick(self, state):
        return memo[state].move if state in memo else dice.choice(state.legal_moves())

class Picker(Base):
    pass
"""


def test_the_file_plays_as_the_notebook_does_with_old_versions_classes_and_objects(tmp_path):
    names = run_cells(
        "import random\nfrom dataclasses import dataclass\nfrom hexwidgets import lessons",
        "class Entry:\n    pass",
        CLASSES,
        "memo, dice, picker = {}, random.Random(3), Picker()\ndice.random()",
        "memo[lessons.Connect()] = Entry((1, 3))",
        "def bot(state):\n    return picker.pick(state)",
        "old_bot = bot",
        "def bot(state):\n    return old_bot(state)",
        "def best(state):\n    return bot(state) if state.side == 5 else '</pre><script>'",
    )
    file = lessons.BotFile(names["best"])
    file.save(tmp_path / "bot.py")
    loaded = enter("sample", tmp_path / "bot.py").load()
    states = [lessons.Connect(), *[lessons.Connect(5, [(0, 0)])] * 5, lessons.Connect(3)]
    assert list(map(loaded, states)) == list(map(names["best"], states))
    html = file._repr_html_()
    assert "&lt;/pre&gt;&lt;script&gt;" in html and "<script" not in html


def test_a_bot_for_another_game_and_the_files_that_it_needs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "book.txt").write_text("0")
    cell = "def bot(state):\n    state.markers\n"
    cell += "    return state.legal_moves()[int(open('book.txt').read())]"
    bot = run_cells(cell)["bot"]
    assert "Hand in book.txt with it" in lessons.BotFile(bot, game="vertex")._repr_html_()
    with pytest.raises(ValueError, match=r"game of Connect, it raised AttributeError.*markers"):
        lessons.BotFile(bot)


def test_what_a_file_cannot_hold_is_named():
    names = run_cells("import threading\nLOCK = threading.Lock()", "def bot(s):\n    return LOCK")
    with pytest.raises(ValueError, match="uses LOCK, a lock"):
        lessons.BotFile(names["bot"])
    with pytest.raises(TypeError, match="made with def"):
        lessons.BotFile(hw.players.Random())
