import contextlib
import copy
import math
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexwidgets.games.vertex.lattice import LATTICES
from hexwidgets.games.vertex.rules import MAX_MARKERS, Options, Position
from hexwidgets.model.errors import IllegalMove
from tests.games.vertex.boards import drawn, played, random_game, with_x_to_move

both_lattices = pytest.mark.parametrize("lattice", LATTICES)
EVERY_AXIS = [(name, axis) for name, lattice in LATTICES.items() for axis in lattice.axes]


@pytest.mark.parametrize(("lattice", "count"), [("square", 8), ("hex", 6)])
def test_the_board_grows_from_one_node(lattice, count):
    start = played([], lattice=lattice)
    assert (start.nodes, start.legal_moves(), start.turn) == ({(0, 0)}, ((0, 0),), 0)
    state = start.after((0, 0))
    assert (state.markers, len(state.nodes), state.turn) == ({(0, 0): 0}, count, 1)
    assert not start.markers


@both_lattices
def test_a_point_near_a_cell_picks_it(lattice):
    lattice = LATTICES[lattice]
    for cell in (0, 0), (-3, 2), (7, -9):
        x, y = lattice.to_point(cell)
        apart = [math.dist((x, y), lattice.to_point(near)) for near in lattice.neighbors(cell)]
        assert min(apart) == pytest.approx(1)
        assert {
            lattice.cell_at(x + 0.49 * math.cos(a), y + 0.49 * math.sin(a)) for a in range(7)
        } == {cell}
    assert lattice.to_point((0, 1)) == pytest.approx((0, 1))


@pytest.mark.parametrize(("lattice", "axis"), EVERY_AXIS)
@pytest.mark.parametrize("row", [3, 5, 12])
def test_a_full_row_wins_on_every_axis(lattice, axis, row):
    line = [(i * axis[0], i * axis[1]) for i in range(row)]
    for last in line:
        state = with_x_to_move({c: 0 for c in line if c != last}, lattice=lattice, row=row)
        assert state.winner is None
        assert (state.after(last).winner, set(state.after(last).winning_line)) == (0, set(line))


def test_the_long_diagonal_is_no_row_on_hex():
    markers = {(i, i): 0 for i in range(5)}
    assert Position.start(Options("square"), markers).winner == 0
    assert Position.start(Options("hex"), markers).winner is None


def test_a_three_and_a_two_joined_into_six_win():
    assert drawn("XXX.XX").after((3, 0)).winning_line == tuple((q, 0) for q in range(6))


def test_the_winning_line_holds_every_completed_row():
    state = drawn(".XXXX X.... X.... X.... X....").after((0, 0))
    assert set(state.winning_line) == {(i, 0) for i in range(5)} | {(0, i) for i in range(5)}


def test_play_stops_after_a_five():
    state = drawn("XXXX").after((4, 0))
    assert (state.over, state.legal_moves(), state.describe()) == (True, (), "Amber wins!")
    with pytest.raises(IllegalMove, match="over"):
        state.after((5, 0))


def test_the_move_limit_draws_unless_the_last_move_wins():
    state = played(["0,0", "1,0"], move_limit=2)
    assert (state.over, state.winner, state.legal_moves()) == (True, None, ())
    assert "draw" in state.describe()
    assert drawn("XXXX", move_limit=9).after((4, 0)).describe() == "Amber wins!"


@both_lattices
@given(seed=st.integers(0, 999))
def test_a_position_depends_only_on_its_markers(lattice, seed):
    # Checked after the whole game, so later markers have left no trace on earlier positions.
    states = random_game(seed, 30, lattice=lattice, row=4)
    for count, state in list(enumerate(states))[:: -len(states) // 3]:
        rebuilt = Position.start(state.options, dict(reversed(state.markers.items())))
        assert (len(state.markers), state, hash(state)) == (count, rebuilt, hash(rebuilt))


def test_markers_keep_their_order_and_cannot_be_changed():
    state = played(["0,0", "1,0", "-1,0"])
    assert [str(cell) for cell in state.markers] == ["0,0", "1,0", "-1,0"]
    with pytest.raises(TypeError):
        state.markers[5, 5] = 0
    assert pickle.loads(pickle.dumps(state)) == copy.deepcopy(state) == state


def test_the_player_with_fewer_markers_starts_and_then_turns_alternate():
    state = Position.start(Options(), {(0, 0): 0, (50, 0): 0, "90, 0": 0})
    assert (state.turn, state.after((1, 0)).turn, len(state.nodes)) == (1, 0, 24)
    assert Position.start(Options(), {(0, 0): 1}).turn == 0


@pytest.mark.parametrize(
    ("markers", "error", "reason"),
    [
        ([(0, 0)], TypeError, "mapping"),
        ({(0, 0): 2}, ValueError, "player on 0,0"),
        ({(0, 0): "X"}, TypeError, "player on 0,0"),
        ({"here": 0}, ValueError, "not a cell"),
        ({(0, 0): 0, "0,0": 1}, ValueError, "twice"),
        ({(10**5000, 0): 0}, ValueError, "at most 1,000,000,000"),
        ({(q, 0): q % 2 for q in range(MAX_MARKERS + 1)}, ValueError, "at most 20,000"),
        ({(q, r): r for q in range(5) for r in (0, 1)}, ValueError, "both players"),
    ],
)
def test_a_bad_set_up_is_refused(markers, error, reason):
    with pytest.raises(error, match=reason):
        Position.start(Options(), markers)


@pytest.mark.parametrize("option", [{"lattice": "x"}, {"row": 2}, {"row": 13}, {"move_limit": 0}])
def test_a_bad_option_is_named(option):
    with pytest.raises(ValueError, match=next(iter(option))):
        Options(**option)


@pytest.mark.parametrize("move", ["1,-1", " (1, \u22121) ", "+1 -1", [1, -1], np.array([1, -1])])
def test_a_move_is_read_as_people_write_it(move):
    cell = played(["0,0"]).read_move(move)
    assert (cell, str(cell)) == ((1, -1), "1,-1")


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (["1,0"], "first marker"),
        (["0,0", "0,0"], "Amber already has 0,0"),
        (["0,0", "2,0"], "no node at 2,0"),
        (["0,0", (10**5000, 0)], "no node"),
        (["0,0", "1.0"], "not a cell"),
        (["0,0", "1,0,0"], "not a cell"),
    ],
)
def test_a_refused_move_comes_with_the_reason(moves, reason):
    with pytest.raises(IllegalMove, match=reason):
        played(moves)


@given(st.text() | st.text("01-+, ()\u2212\n", max_size=6))
def test_any_text_is_a_legal_move_or_is_refused(text):
    state = played(["0,0"])
    with contextlib.suppress(IllegalMove):
        assert state.read_move(text) in state.legal_moves()


def test_hex_text_puts_a_marker_among_its_six_neighbours():
    assert str(played(["0,0"], lattice="hex")).splitlines() == [
        "    -1   0   1",
        "  -1       .   .",
        "     0   .   X   .",
        "       1   .   .",
    ]


def test_text_of_a_far_flung_board_shows_the_last_marker():
    text = str(Position.start(Options(), {(0, 0): 0, (10**9, -(10**9)): 1}))
    assert (text.count("O"), text.count("X")) == (1, 0)
    assert "1 more marker beyond" in text
    assert len(str(Position.start(Options(), {(q, q): q % 2 for q in range(500)}))) < 4000
