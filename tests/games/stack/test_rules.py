import copy
import pickle
from collections import Counter
from dataclasses import replace

import pytest

from hexwidgets.games.stack.board import CELLS, cells_in_tens
from hexwidgets.games.stack.moves import Move
from hexwidgets.games.stack.options import PRESETS
from hexwidgets.games.stack.rules import MAX_METER_DROPS
from hexwidgets.model.errors import IllegalMove
from tests.games.stack.boards import nines, random_play, start, tiles


def replayed(board, outcome):
    """The board that an animation of `outcome` ends on."""
    board, placement = dict(board), outcome.placement
    if placement.value:
        board[placement.cell] = placement.value
    for step in filter(None, [outcome.blast, *outcome.waves]):
        assert {cell: board.pop(cell) for cell in step.removed} == step.removed
        landed = {fall.target: board.pop(fall.source) for fall in step.falls}
        assert list(landed.values()) == [fall.value for fall in step.falls]
        assert not landed.keys() & board.keys()
        board |= landed
    for drop in outcome.drops:
        if drop.cell:
            assert drop.cell not in board
            board[drop.cell] = drop.value
    return board


@pytest.mark.parametrize("gravity", ["down", "inward"])
@pytest.mark.parametrize("preset", PRESETS)
def test_random_games(preset, gravity):
    for seed in range(3):
        for state, move in random_play(start(preset=preset, gravity=gravity, seed=seed), seed):
            outcome, following = state.outcome(move), state.after(move)
            assert replayed(state.board, outcome) == outcome.board == following.board
            assert following.score == state.score + outcome.points
            assert following.queue[:-1] == state.queue[1:]
            assert following.over == (not following.legal_moves())
            assert not cells_in_tens(following.values)


@pytest.mark.parametrize("preset", ["easy", "hard"])
@pytest.mark.parametrize("tile", [1, 7, "wild", "bomb"])
def test_legal_moves_are_exactly_those_accepted(preset, tile):
    state, accepted = start("0,3=8 0,0=3 2,1=4", [tile], preset), []
    for move in (Move(cell, number) for cell in CELLS for number in (None, *range(1, 10))):
        try:
            accepted.append(state.read_move(move))
        except IllegalMove:
            continue
    assert state.legal_moves() == tuple(accepted)


def test_a_tile_stays_where_it_is_put():
    assert start(queue=[4]).after("0,-2").board == tiles("0,-2=4")


def test_a_bomb_that_misses_causes_no_gravity_and_no_bonus():
    assert start("0,-2=4", ["bomb"]).after("0,3").board == tiles("0,-2=4")
    assert start("", ["bomb"]).after("0,3").score == 1


def test_a_bomb_can_start_a_cascade_and_clear_the_board():
    outcome = start("0,-2=4 1,2=6 -2,0=9", ["bomb"]).preview("-2,0")
    assert ([wave.combo for wave in outcome.waves], outcome.points) == ([1], 111)


def test_a_wild_or_a_bomb_always_has_a_move():
    assert len(start(nines(), ["wild"], "hard").legal_moves()) == 24
    assert len(start(nines(), ["bomb"], "hard").legal_moves()) == 24


def test_rescues_run_out():
    state = start("0,3=8", [7, 7], rescues=1).after("0,3")
    assert (state.rescues, state.moves_played, state.meter) == (0, 1, 1)
    with pytest.raises(IllegalMove, match="no rescue is left"):
        state.after("0,3")
    assert start(overflow="invalid").rescues == 0


def test_the_meter_fills_by_the_level():
    game = list(random_play(start(bag=["bomb"], refill=0), seed=0, limit=44))
    assert [state.level for state, _ in game] == [1] * 20 + [2] * 20 + [3] * 4
    drops = [len(state.outcome(move).drops) for state, move in game]
    assert drops == [0, 0, 0, 1] * 5 + [0, 1] * 10 + [0, 1, 1, 1]
    assert drops == [state.drops_due for state, _ in game]


def test_a_drop_with_no_quiet_cell_is_lost():
    state = start(nines("0,0=0"), [7], meter_size=1, drop_bag=[1])
    outcome = state.outcome("0,3")
    assert [(drop.value, drop.cell) for drop in outcome.drops] == [(1, None)]
    assert state.after("0,3").hidden.drop_bag.chance.drawn == 1


def test_drops_are_bounded_at_any_level():
    state = replace(start(queue=[1], meter_size=1), moves_played=10**12)
    assert len(state.outcome("0,0").drops) == MAX_METER_DROPS


def test_bags_are_emptied_before_they_are_refilled():
    game = list(random_play(start(rescues=1000), seed=0, limit=58))
    dealt = [state.queue[0] for state, _ in game]
    assert Counter(dealt[:29]) == Counter(dealt[29:]) == Counter(PRESETS["normal"].bag)
    dropped = [drop.value for state, move in game for drop in state.outcome(move).drops]
    assert sorted(dropped[:8]) == sorted(dropped[8:16]) == list(range(2, 10))


def test_classic_draws_independently():
    dealt = [state.queue[0] for state, _ in random_play(start(preset="classic"), 0, limit=9)]
    assert len(set(dealt)) < len(dealt) == 9


def test_one_seed_deals_every_player_the_same_queue():
    def dealt(seed, player):
        return [state.queue for state, _ in random_play(start(seed=seed), player, limit=30)]

    assert dealt(5, player=1) == dealt(5, player=2) != dealt(6, player=1)


def test_prepared_tiles_come_before_the_bag():
    state = start(queue=[1, "Wild", 3, 4])
    assert state.queue == (1, "wild", 3)
    assert state.after("0,0").after("2,1 as 5").queue == (3, 4, start().queue[0])


def test_preview_reveals_no_chance():
    states = [start("0,3=6", [4, 1, 2], seed=seed, meter_size=1) for seed in range(5)]
    assert all(state.preview("0,3") == states[0].preview("0,3") for state in states)
    assert states[0].preview("0,3").drops == ()
    assert len({state.after("0,3").values for state in states}) == 5


def test_positions_are_values():
    state = start("0,3=6", [4], seed=1).after("1,1")
    twins = [start({"(0, 3)": 6}, [4], seed=1).after((1, 1)), copy.deepcopy(state)]
    assert {*twins, pickle.loads(pickle.dumps(state))} == {state}
    assert start(queue=[1, 2, 3], seed=1) != start(queue=[1, 2, 3], seed=2)
    with pytest.raises(TypeError):
        state.board[0, 0] = 1


@pytest.mark.parametrize(
    ("given", "error", "words"),
    [
        ({"board": {(3, 3): 1}}, ValueError, "3,3, which is not one of the 24"),
        ({"board": {"middle": 1}}, ValueError, "not a cell"),
        ({"board": {(0, 3): 1, "0,3": 2}}, ValueError, "twice"),
        ({"board": {(0, 3): 0}}, ValueError, "the tile on 0,3 must be at least 1"),
        ({"board": {(0, 3): 10}}, ValueError, "at most 9"),
        ({"board": {(0, 3): "wild"}}, TypeError, "whole number"),
        ({"board": [1, 2]}, TypeError, "board must be a mapping"),
        ({"board": "0,2=4 0,3=6 2,1=9"}, ValueError, r"a ten.*: \(0,2\)=4 \(0,3\)=6$"),
        ({"board": dict.fromkeys(CELLS, 1)}, ValueError, "already holds a ten"),
        ({"queue": [0]}, ValueError, "a tile in queue"),
        ({"queue": "wild"}, TypeError, "list of tiles"),
        ({"queue": [1] * 1001}, ValueError, "at most 1,000"),
        ({"seed": -1}, ValueError, "seed"),
    ],
)
def test_bad_starts(given, error, words):
    with pytest.raises(error, match=words):
        start(**given)


def test_text_board():
    assert str(start("0,3=4 -2,0=9 1,-1=7", [3, "wild", 8])).splitlines() == [
        "                     0,-2 [ ]",
        "          -1,-1 [ ]            1,-2 [ ]",
        " -2,0 [9]            0,-1 [ ]            2,-2 [ ]",
        "           -1,0 [ ]            1,-1 [7]",
        " -2,1 [ ]             0,0 [ ]            2,-1 [ ]",
        "           -1,1 [ ]             1,0 [ ]",
        " -2,2 [ ]             0,1 [ ]             2,0 [ ]",
        "           -1,2 [ ]             1,1 [ ]",
        " -2,3 [ ]             0,2 [ ]             2,1 [ ]",
        "           -1,3 [ ]             1,2 [ ]",
        "                      0,3 [4]",
        "In hand: 3   Next: wild, 8",
        "Score: 0   Level: 1   Drop meter: 0/4 (0 due)   Rescues: 3 (discard)",
    ]
    assert str(start(queue=[3], preset="classic", visible=1)).endswith("In hand: 3\nScore: 0")


@pytest.mark.parametrize(
    ("preset", "tile", "words"),
    [
        ("normal", 1, "Place the 1."),
        ("normal", "wild", "Choose a number"),
        ("normal", "bomb", "Place the bomb"),
        ("normal", 5, "discard it"),
        ("easy", 5, "cap a tile"),
        ("hard", 5, "Game over: the 5 fits nowhere"),
    ],
)
def test_status(preset, tile, words):
    assert words in start(nines(), [tile], preset).describe()
