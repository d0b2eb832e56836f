"""What the layers' contract and mypy's run over the source do not see."""

import graphlib
import re
from pathlib import Path

import grimp
import mypy.api

ROOT = Path(__file__).parent.parent
PROGRAM = """
import hexwidgets as hw
from hexwidgets.games import stack, unscramble, vertex

class Own(hw.State[str]):
    size = 3
    def legal_moves(self) -> list[str]: return ["go"]
    def after(self, move: str) -> "Own": return self

vertex.new().play((0, 0))
total: int = len(vertex.new().state.markers) + hw.Game(Own()).state.size + stack.new().state.score
vertex.new().state.no_such_thing  # wrong
vertex.new().history[0].no_such_thing  # wrong
vertex.new().setup.start.no_such_thing  # wrong
stack.new().hint().no_such_thing  # wrong
unscramble.new().legal_moves()[0].no_such_thing  # wrong
hw.Game(Own()).state.no_such_thing  # wrong
vertex.new().play(1.5)  # wrong
"""


def test_no_files_import_each_other():
    graph = grimp.build_graph("hexwidgets", cache_dir=None, exclude_type_checking_imports=True)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    # A view makes its board on demand, so that scripted play never loads ipywidgets.
    imports["hexwidgets.widget.view"].remove("hexwidgets.widget.board")
    graphlib.TopologicalSorter(imports).prepare()  # Raises, and names any circle.


def test_mypy_knows_each_games_state_and_move(monkeypatch, tmp_path):
    monkeypatch.chdir(ROOT)
    (file := tmp_path / "program.py").write_text(PROGRAM)
    report, _, _ = mypy.api.run([str(file)])
    wrong = [n for n, line in enumerate(PROGRAM.splitlines(), 1) if line.endswith("# wrong")]
    assert list(map(int, re.findall(r":(\d+): error", report))) == wrong, report
