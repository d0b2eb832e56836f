import math
import random

import pytest

import hexwidgets as hw
from hexwidgets.drawing.shapes import turned
from hexwidgets.games import unscramble
from hexwidgets.games.unscramble.art import pivot_point

at = hw.Layout("flat", size=1).to_pixel


def explore(*arguments, **options):
    return unscramble.new(None, *arguments, scramble=0, **options)


@pytest.mark.parametrize(
    ("move", "arrivals", "rot"),
    [
        (
            "ring 3,4 cw",
            {
                (3, 5): (4, 4),
                (2, 5): (3, 5),
                (2, 4): (2, 5),
                (3, 3): (2, 4),
                (4, 3): (3, 3),
                (4, 4): (4, 3),
            },
            1,
        ),
        ("even 3,4 Counter-clockwise", {(4, 4): (2, 5), (2, 5): (3, 3), (3, 3): (4, 4)}, 4),
        ("odd 3,4 cw", {(2, 4): (3, 5), (4, 3): (2, 4), (3, 5): (4, 3)}, 2),
        ("Triad (3,5) (3,4) (4,4) CW", {(4, 4): (3, 4), (3, 5): (4, 4), (3, 4): (3, 5)}, 2),
    ],
)
def test_worked_examples(move, arrivals, rot):
    state = explore().state.after(move)
    moved = {cell: state.tiles[cell] for cell in state.wrong}
    assert moved == {cell: (home, rot) for cell, home in arrivals.items()}


@pytest.mark.parametrize("shape", ["parallelogram", "rectangle"])
def test_every_move_is_a_rigid_turn_that_its_inverse_takes_back(shape):
    goal = explore(5, 4, shape).state
    for move in goal.legal_moves():
        after = goal.after(str(move))
        assert set(after.wrong) == set(move.cells) and after.after(move.inverse) == goal
        for cell in move.cells:
            home, rot = after.tiles[cell]
            assert math.dist(turned(at(home), pivot_point(move), 60 * rot), at(cell)) < 1e-9


@pytest.mark.parametrize(("width", "height"), [(10, 10), (3, 7), (2, 2)])
def test_the_number_of_pivots(width, height):
    moves = explore(width, height).legal_moves()
    assert len(set(moves)) == 2 * (3 * (width - 2) * (height - 2) + 2 * (width - 1) * (height - 1))


def test_the_rots_always_sum_to_a_multiple_of_six():
    game, rng = explore(4, 4), random.Random(1)
    for _ in range(200):
        game.play(rng.choice(game.legal_moves()))
        assert sum(rot for _, rot in game.state.tiles.values()) % 6 == 0


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("ring 0,4 cw", "too near the edge"),
        ("ring 10,4 cw", "not on the board"),
        ("even 3,4 cw", "allows only ring, triad"),
        ("triad 0,0 1,0 2,0 cw", "do not meet at a corner"),
        ("triad 0,0 1,-1 1,0 cw", "1,-1 is not on the board"),
        ("ring 3,4", "not a move"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(move, reason):
    with pytest.raises(hw.IllegalMove, match=reason):
        explore(operators=["triad", "ring"]).play(move)


@pytest.mark.parametrize(
    ("side", "operators"), [(2, ["triad"]), (3, ["ring"]), (3, ["even", "odd"])]
)
def test_a_scramble_never_cancels_its_last_move_and_never_ends_solved(side, operators):
    for seed in range(40):
        game = unscramble.new(None, side, side, None, 1 + seed % 8, seed, operators)
        moves = game.setup.scramble
        assert not game.state.solved and len(moves) - (1 + seed % 8) in (0, 1)
        assert all(moves[i] != moves[i - 1].inverse for i in range(1, len(moves)))


def test_a_seed_gives_one_scramble_and_its_reverse_wins():
    game = unscramble.new(seed=7)
    assert game.state == unscramble.new(seed=7).state != unscramble.new(seed=8).state
    for move in reversed(game.setup.scramble):
        assert not game.over
        game.play(move.inverse)
    assert game.over and game.legal_moves() == ()
    with pytest.raises(hw.IllegalMove, match="solved"):
        game.play("ring 3,4 cw")


def test_the_win_is_strict_about_turned_tiles():
    game = unscramble.new(tiles={(0, 0): ((0, 0), 2), (1, 0): ((1, 0), 4)})
    assert not game.over and game.state.wrong == ((0, 0), (1, 0))


@pytest.mark.parametrize("shape", ["parallelogram", "rectangle"])
def test_tiles_brings_its_board_with_it(shape):
    state = unscramble.new(None, 5, 3, shape, seed=1).state
    assert unscramble.new(tiles=state.tiles).state == state


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"width": 1}, ValueError, "too small for any"),
        ({"width": 2, "operators": ["ring"]}, ValueError, "too small for any ring"),
        ({"width": 41}, ValueError, "at most 40"),
        ({"height": 2.5}, TypeError, "whole number"),
        ({"shape": "circle"}, ValueError, "shape must be one of"),
        ({"operators": []}, ValueError, "at least one"),
        ({"operators": ["spin"]}, ValueError, "'spin'"),
        ({"scramble": -1}, ValueError, "at least 0"),
        ({"scramble": "lots"}, ValueError, "'mixed'"),
        ({"seed": "seven"}, TypeError, "seed"),
        ({"level": 8}, ValueError, "at most 7"),
        ({"level": 1, "width": 5}, ValueError, "leave out"),
        ({"tile_size": 0}, ValueError, "tile_size"),
        ({"tiles": {(0, 0): ((1, 0), 0)}}, ValueError, "none has the home 0,0"),
        ({"tiles": {(0, 0): ((0, 0), 6)}}, ValueError, "rot must be at most 5"),
        ({"tiles": {(0, 99): ((0, 0), 0)}}, ValueError, "0,99"),
        ({"image": "no-such-photo.jpg"}, FileNotFoundError, "no-such-photo"),
    ],
)
def test_bad_options_name_their_cause(options, error, message):
    with pytest.raises(error, match=message):
        unscramble.new(**options)
