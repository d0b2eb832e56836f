import json
from itertools import product

import pytest

import hexwidgets as hw
from hexwidgets.engine import BadSave, IllegalMove
from hexwidgets.games import vertex
from hexwidgets.games.vertex.lattice import LATTICES
from hexwidgets.games.vertex.player.board import ShapeBoard
from hexwidgets.games.vertex.puzzles.prover import Prover
from hexwidgets.games.vertex.puzzles.rules import Puzzle, solution
from hexwidgets.grid import Hex
from hexwidgets.model.fingerprint import fingerprint
from tests.games.vertex.boards import drawn, random_game
from tests.games.vertex.brute_force import BruteForce, bit

KINDS = list(product(vertex.DIFFICULTIES, LATTICES))


def wrong_moves(game):
    return (
        move for move in game.legal_moves() if game.state.after(move).misses > game.state.misses
    )


def solve(game):
    while not game.over:
        game.play(solution(game.state))


@pytest.mark.parametrize("lattice", LATTICES)
def test_the_prover_agrees_with_brute_force(lattice):
    shortest_wins = set()
    for seed in range(12):
        for state in random_game(seed, 14, lattice=lattice, row=4)[4::3]:
            if not state.over:
                brute, board = BruteForce(state.options), ShapeBoard.of(state)
                expected = [brute.wins(*brute.sides(state), moves) for moves in (1, 2, 3)]
                assert [Prover().wins(board, moves) for moves in (1, 2, 3)] == expected, state
                shortest_wins.add(expected.count(False))
    assert shortest_wins == {0, 1, 2, 3}


def test_a_double_four_counts_only_on_a_node():
    apart = drawn(".....O .....X .....X .....X ...... OXXX..")
    touching = drawn(".....O .....X .....X .....X ...... OXXX.. ......O")
    assert Hex(5, 5) in touching.nodes - apart.nodes
    assert [Prover().wins(ShapeBoard.of(state), 2) for state in (apart, touching)] == [False, True]


@pytest.mark.parametrize("lattice", LATTICES)
@pytest.mark.parametrize(
    "difficulty", ["easy", "medium", "hard", pytest.param("expert", marks=pytest.mark.integration)]
)
def test_a_puzzle_is_won_against_every_defence(difficulty, lattice):
    """The prover chooses Amber's moves, and brute force plays the last two."""
    start = vertex.puzzle(difficulty, 1, lattice).state
    brute = BruteForce(start.options)

    def check(state):
        sides = brute.sides(state)
        if not brute.wins(*sides, min(state.moves_left, 2)):
            assert state.moves_left > 2
            placed = state.after(solution(state))
            assert placed.turn == 1
            other, own = brute.sides(placed)
            assert not brute.completing(other, own)
            blocks = brute.completing(own, other)
            for answer in placed.legal_moves():
                if not blocks or bit(answer) & blocks:
                    check(placed.after(answer))

    check(start)
    assert start.turn == 0
    assert not brute.wins(*brute.sides(start), min(start.moves_left - 1, 3))


@pytest.mark.parametrize(("difficulty", "lattice"), KINDS)
def test_the_defender_makes_amber_use_every_move(difficulty, lattice):
    game = vertex.puzzle(difficulty, 1, lattice)
    solve(game)
    assert game.state.tries == (True,) * vertex.DIFFICULTIES[difficulty]
    assert (game.state.solved, game.state.moves_left, game.assisted) == (True, 0, False)


@pytest.mark.parametrize("lattice", LATTICES)
def test_every_try_is_judged_as_brute_force_judges_it(lattice):
    state = vertex.puzzle("medium", 2, lattice).state
    brute = BruteForce(state.options)
    own, other = brute.sides(state)
    for move in state.legal_moves():
        after = state.after(move)
        assert after.tries == (brute.cannot_stop(own | bit(move), other, 2),)
        for _, answer in after.missed_here:
            assert not brute.wins(own | bit(move), other | bit(answer), 2)


def test_any_move_that_wins_in_time_is_right():
    state = Puzzle.of(drawn("..XXX.."), 2)
    assert [move for move in state.legal_moves() if state.after(move).tries[0]] == [(1, 0), (5, 0)]


def test_a_try_that_lets_azure_win_says_so():
    state = Puzzle.of(drawn("XOOOO. ...... .XXX.."), 3).after((4, 2))
    assert state.describe() == "Not 4,2: Azure wins at 5,0. Try again to win in 3."


def test_a_seed_keeps_its_puzzle():
    """People have shared codes of these, so a change here is a broken promise."""
    puzzles = {kind: vertex.puzzle(kind[0], 1, kind[1]).state.markers for kind in KINDS}
    assert fingerprint(puzzles) == "73b12fc5"
    assert vertex.puzzle(seed=2).state.markers != vertex.puzzle(seed=1).state.markers


def test_a_wrong_try_is_counted_once_and_leaves_the_position():
    game = vertex.puzzle("easy", 1)
    markers, wrong = dict(game.state.markers), next(wrong_moves(game))
    game.widget.click(wrong)
    assert game.widget.status.startswith(f"Not {wrong}: Azure holds out at ")
    game.widget.click(wrong)
    assert "already" in game.widget.message
    with pytest.raises(IllegalMove, match="no node"):
        game.play((99, 99))
    with pytest.raises(ValueError, match="Undo is turned off"):
        game.undo()
    assert (game.state.markers, game.state.moves_left, game.state.misses) == (markers, 2, 1)
    solve(game)
    assert (game.state.tries, game.assisted) == ((False, True, True), False)
    assert game.view.banner().text == "in 2, with 1 wrong try"


def test_a_save_keeps_the_wrong_tries_and_the_hint():
    game = vertex.puzzle("medium", 1, "hex")
    game.play(next(wrong_moves(game)))
    game.play(game.hint())
    game.play(next(wrong_moves(game)))
    loaded = hw.load(game.to_json().encode())
    assert (loaded.state, loaded.assisted) == (game.state, True)
    assert loaded.state.tries == (False, True, False)
    solve(loaded)
    assert loaded.view.banner().text == "in 3, with 2 wrong tries, assisted"


@pytest.mark.parametrize(
    "damage",
    [{"start": {"seed": None}}, {"start": {}}, {"options": {"difficulty": 9, "lattice": "hex"}}],
)
def test_a_damaged_save_is_refused(damage):
    save = json.loads(vertex.puzzle("easy", 1).to_json())
    with pytest.raises(BadSave, match="damaged"):
        hw.load(json.dumps(save | damage).encode())


def test_the_supply_is_endless_unless_told_otherwise():
    game = vertex.puzzle("easy", 1, "hex")
    game.hint()
    solve(game)
    game.widget.press("Next puzzle")
    assert (game.setup.difficulty, game.state.lattice.name) == ("easy", "hex")
    assert (game.state.tries, game.assisted) == ((), False)

    daily = vertex.puzzle("easy", 1, endless=False)
    with pytest.raises(ValueError, match="Another puzzle"):
        daily.widget.press("Another puzzle")
    solve(daily)
    assert not daily.view.banner().controls


def test_a_daily_board_opens_no_other_puzzle_in_its_place():
    slots = {vertex.puzzle(*kind).setup.slot for kind in [("easy", 1), ("easy", 2), ("medium", 1)]}
    assert len(slots | {vertex.new().setup.slot}) == 4
    daily, earlier = vertex.puzzle("easy", 1, endless=False), vertex.puzzle("easy", 1)
    with pytest.raises(BadSave, match="another puzzle"):
        daily.view.resume(vertex.puzzle("easy", 2).to_json())
    earlier.play(next(wrong_moves(earlier)))
    daily.view.resume(earlier.to_json())
    assert (daily.seed, daily.state.misses) == (1, 1)


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="difficulty must be one of 'easy'"):
        vertex.puzzle("tricky")
    with pytest.raises(TypeError, match="seed must be a whole number"):
        vertex.puzzle(seed="today")
