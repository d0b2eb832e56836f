"""A long save is replayed in one leap, which must be no different from move by move."""

import json

import pytest

import hexwidgets as hw
from hexwidgets.games import vertex
from hexwidgets.games.vertex.lattice import LATTICES
from hexwidgets.games.vertex.rules import Position
from tests.games.vertex.boards import random_game

LINE = [f"{q},0" for q in range(2000)]


def loaded(moves, undone=(), **options):
    save = json.loads(vertex.new(**options).to_json())
    return hw.load(json.dumps(save | {"moves": moves, "undone": list(undone)}).encode())


@pytest.mark.parametrize("lattice", LATTICES)
def test_every_position_is_as_it_was_played(lattice):
    states = random_game(0, 400, lattice=lattice, row=12)
    moves = list(map(str, states[-1].markers))
    game = loaded(moves[:300], moves[300:], lattice=lattice, row=12)
    assert game.state == states[300]
    for count in 400, 129, 0, 367, 368, 256, 200:
        game.seek(count)
        assert game.state == states[count]
        assert list(game.state.markers) == list(states[count].markers)
    other = next(move for move in game.legal_moves() if str(move) != moves[200])
    game.play(other)
    assert [step.after for step in game.steps()] == [*states[1:201], states[200].after(other)]


def test_the_board_is_not_copied_for_each_move(monkeypatch):
    copies, after = [], Position.after
    monkeypatch.setattr(Position, "after", lambda *args: copies.append(1) or after(*args))
    game = loaded(LINE)
    game.seek(1000)
    assert len(game.state.markers) == 1000
    assert len(copies) < 100


@pytest.mark.parametrize(
    ("move", "reason"),
    [("3,0", "already has"), ("9,9", "no node"), ("pass", "not a cell"), ([50, 0], "in quotes")],
)
def test_an_illegal_move_is_named(move, reason):
    with pytest.raises(hw.BadSave, match=f"move 51 .*{reason}"):
        loaded([*LINE[:50], move, *LINE[50:200]])


def test_no_move_follows_the_end():
    with pytest.raises(hw.BadSave, match=r"move 41 .*draw"):
        loaded(LINE[:200], move_limit=40)
    with pytest.raises(hw.BadSave, match=r"move 10 .*Amber wins"):
        loaded([f"{q},{r}" for q in range(100) for r in (0, 1)])
