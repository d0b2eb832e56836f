"""nbval runs a notebook once, from the top. Readers skip, repeat, and play in between."""

import ast
import builtins
import symtable
from pathlib import Path

import nbformat
import pytest

import hexwidgets as hw

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
GAMES = ["unscramble", "stack", "vertex"]


def code_cells(name):
    cells = nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4).cells
    return [cell for cell in cells if cell.cell_type == "code"]


def run(cell, names):
    """The value of the cell's last line, as a notebook would show it."""
    tree = ast.parse(cell.source)
    last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, cell.id, "exec"), names)
    return last and eval(compile(ast.Expression(last.value), cell.id, "eval"), names)


def names_in(source):
    """The global names that some code sets, and those that it needs from elsewhere."""
    top = symtable.symtable(source, "cell", "exec")
    made = {each.get_name() for each in top.get_symbols() if each.is_local()}
    used, tables = set(), [top]
    for table in tables:
        tables += table.get_children()
        used |= {s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()}
    return made, used - made - set(vars(builtins))


def play_by_hand(shown):
    board = shown.widget
    for control in board._controls().values():
        if control.label in ("Start Game", "Triad"):
            board.press(control.label)
    for spot in shown.view.hotspots()[-1:]:
        board._click(spot.center, "left", shown.view.view_version)
    assert not board.error
    board.close()


@pytest.mark.parametrize("name", [*GAMES, "teacher"])
def test_a_cell_needs_only_the_first_and_never_the_game_that_people_play(name):
    first, *rest = code_cells(name)
    given = names_in(first.source)[0] - {"game"}
    for cell in rest:
        made, needed = names_in(cell.source)
        assert needed <= given and not made & given, cell.source


@pytest.mark.parametrize("name", GAMES)
def test_cells_say_the_same_backwards_twice_and_after_play(name, capsys):
    (first, *rest), names = code_cells(name), {"__name__": __name__}
    game = run(first, names)
    play_by_hand(game)
    assert game.history
    quick = [cell for cell in rest if "arena" not in cell.metadata.get("tags", ())]
    demos = [cell for cell in quick if "Demo(" in cell.source]
    for cell in [*reversed(quick), *demos]:
        value = run(cell, names)
        printed = "".join(output.get("text", "") for output in cell.outputs)
        assert capsys.readouterr().out == printed, cell.source
        if value is not None:  # Strict mode has added lines to the stored text.
            assert cell.outputs[-1].data["text/plain"].startswith(repr(value)), cell.source
        if isinstance(value, hw.Demo):
            play_by_hand(value)


def test_three_taps_in_any_order_win_the_first_puzzle_and_the_next_cell_says_so(capsys):
    puzzle, question = code_cells("start")
    for order in 1, -1:
        names = {}
        game = run(puzzle, names)
        run(question, names)
        assert capsys.readouterr().out == "18 tiles wrong.\n"  # Three rings of six
        for move in game.setup.scramble[::order]:
            game.widget.click(move.pivot[0])
        run(question, names)
        assert game.over and capsys.readouterr().out.startswith("Every tile is home.\nring ")
