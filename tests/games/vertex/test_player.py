import random
from functools import partial

import pytest

from hexwidgets.games.vertex.lattice import LATTICES
from hexwidgets.games.vertex.player import LEVELS, best_move, choose_move
from hexwidgets.games.vertex.rules import Options, Position
from tests.games.vertex.boards import drawn, played, random_game, with_x_to_move

both_lattices = pytest.mark.parametrize("lattice", LATTICES)
every_level = pytest.mark.parametrize("level", LEVELS)


def play_out(state, *players):
    while not state.over:
        state = state.after(players[state.turn](state))
    return state


def at_level(level, seed=0, work=300):
    return partial(choose_move, level=level, seed=seed, work=work)


@every_level
@both_lattices
@pytest.mark.parametrize(
    ("diagram", "move"),
    [
        ("OOOO.. ...... OXXXX.", (5, 2)),  # It wins when it could block.
        ("XOOOO. ...... .XXX..", (5, 0)),
        ("XXX.XX", (3, 0)),
        ("XOOO.OOX", (4, 0)),  # A three and a two would join into six.
    ],
)
def test_a_win_or_a_forced_block_needs_no_time(level, lattice, diagram, move):
    assert choose_move(drawn(diagram, lattice=lattice), level, 1, work=0) == move


@both_lattices
@pytest.mark.parametrize("row", [3, 4, 6, 12])
def test_open_rows_of_any_length_are_used_and_stopped(lattice, row):
    ends = {(-1, 0), (row - 2, 0)}
    for player in 0, 1:
        markers = {(q, 0): player for q in range(row - 2)}
        state = with_x_to_move(markers, lattice=lattice, row=row)
        if row == 3:  # The spare marker is an open row too, and whoever moves wins.
            assert play_out(state, at_level("hard"), at_level("hard")).winner == 0
        else:
            assert best_move(state, work=200) in ends


def test_a_win_by_fours_comes_before_stopping_an_open_three():
    state = drawn(
        """
        OXXX....
        .....X..
        .....X..
        .....X..
        .....O..
        ........
        .OOO....
        """,
        move_limit=20,
    )
    # The double four on 5,0 is legal because it touches 5,1.
    assert best_move(state, work=50) == (5, 0)
    assert play_out(state, at_level("hard"), at_level("hard")).winner == 0


def test_a_chain_of_five_fours_is_played_to_the_end():
    game = (
        "0,0 0,1 1,-1 1,1 -1,-1 -1,1 2,1 -2,-1 -1,0 -2,0 -2,1 0,2 -3,-1 "
        "1,3 2,4 -1,3 2,0 0,3 2,3 2,2 0,4 1,2 1,0 3,0 3,2"
    )
    state = played(game.split(), move_limit=25 + 11)
    assert play_out(state, at_level("hard", work=2000), at_level("hard", work=2000)).winner == 1


@both_lattices
def test_two_crossing_twos_win_for_the_mover_and_are_stopped_by_the_other(lattice):
    twos = [(1, 0), (2, 0), (0, 1), (0, 2)]
    hard = at_level("hard")
    attack = with_x_to_move(dict.fromkeys(twos, 0), lattice=lattice, move_limit=8 + 5)
    assert play_out(attack, hard, hard).winner == 0
    state = with_x_to_move(dict.fromkeys(twos, 1), lattice=lattice, move_limit=8 + 6)
    assert play_out(state, hard, hard).winner is None


def test_a_double_three_is_not_played_into_a_chain_of_plain_fours():
    state = drawn(
        """
        ..X..X........
        ..O..O........
        ..O..O......XX
        ..OXXO.....X..
        XO....X....X..
        X..OX.........
        ...O..........
        ...O..........
        ...X..........
        """,
        lattice="hex",
    )
    hard = at_level("hard", work=2000)
    assert play_out(state.after((11, 2)), hard, hard).winner == 1
    assert hard(state) in {(q, 4) for q in range(2, 6)}


@every_level
@both_lattices
def test_every_move_is_legal(level, lattice):
    for state in random_game(5, 30, lattice=lattice)[:-1:3]:
        assert choose_move(state, level, 2, work=50) in state.legal_moves()


@pytest.mark.parametrize("diagram", [".OOOO.", ".OOO. ..... ..... ..... ..... ..... .OOO."])
def test_a_lost_position_is_answered_without_using_the_budget(diagram):
    state = drawn(diagram)
    assert best_move(state, work=10**12) in state.legal_moves()


@pytest.mark.parametrize("player", [0, 1])
@pytest.mark.parametrize(("row", "ends"), [("#****.", {5}), ("..***.", {1, 5})])
def test_one_threat_is_found_among_thousands_of_markers(player, row, ends):
    markers = {(q, r): (q // 2 + r) % 2 for q in range(70) for r in range(70)}
    markers = {(3 * q, 3 * r): owner for (q, r), owner in markers.items()}
    owners = {"*": player, "#": 1 - player}
    markers |= {(q, -(10**9)): owners[sign] for q, sign in enumerate(row) if sign in owners}
    q, r = best_move(with_x_to_move(markers), work=50)
    assert (q in ends, r) == (True, -(10**9))


def test_a_far_win_comes_before_many_near_blocks():
    markers = {(q, 30 * r): 1 for q in range(4) for r in range(40)}
    markers |= {(500 + q, 0): 0 for q in (0, 1, 3, 4)}
    assert best_move(with_x_to_move(markers), work=0) == (502, 0)


@every_level
def test_play_varies_with_the_seed_and_with_nothing_else(level):
    state = played(["0,0", "1,0", "0,1"])
    reordered = Position.start(state.options, dict(reversed(state.markers.items())))
    moves = [choose_move(state, level, seed, work=100) for seed in range(8)]
    assert moves == [choose_move(reordered, level, seed, work=100) for seed in range(8)]
    assert len({choose_move(played(["0,0"]), level, seed, work=100) for seed in range(8)}) > 2


def test_a_work_budget_is_repeatable_without_a_seed():
    assert len({best_move(played(["0,0"]), work=50) for _ in range(8)}) == 1


@both_lattices
@pytest.mark.parametrize(("strong", "weak"), [("medium", "easy"), ("hard", "medium")])
def test_each_level_beats_the_one_below_from_the_second_seat(lattice, strong, weak):
    start = Position.start(Options(lattice, move_limit=150))
    assert play_out(start, at_level(weak), at_level(strong, work=800)).winner == 1


def test_easy_beats_random_play_but_often_overlooks_an_open_three():
    rng = random.Random(0)
    end = play_out(played([]), lambda state: rng.choice(state.legal_moves()), at_level("easy"))
    assert end.winner == 1
    blocks = [choose_move(drawn(".OOO."), "easy", seed) in {(0, 0), (4, 0)} for seed in range(20)]
    assert 4 <= sum(blocks) <= 16


@pytest.mark.parametrize(
    ("call", "error", "reason"),
    [
        (lambda: best_move(drawn("XXXXX")), ValueError, "over"),
        (lambda: best_move("0,0"), TypeError, "position"),
        (lambda: best_move(played([]), seconds=-1), ValueError, "seconds"),
        (lambda: best_move(played([]), seed=1.5), TypeError, "seed"),
        (lambda: choose_move(played([]), "expert", 0), ValueError, "level"),
    ],
)
def test_bad_arguments_are_named(call, error, reason):
    with pytest.raises(error, match=reason):
        call()
