"""The worked examples of the rules."""

import pytest

from hexwidgets.games.stack.board import CELLS, fall_inward
from hexwidgets.games.stack.outcome import Fall
from hexwidgets.model.errors import IllegalMove
from tests.games.stack.boards import nines, start, tiles

# name: preset, before, tile, move, kind, the waves' tiles, after, points
EXAMPLES = {
    "plain stack": ("normal", "0,3=4", 3, "0,3", "stack", [], "0,3=7", 1),
    "stack to ten": ("normal", "0,3=6 2,1=8", 4, "0,3", "stack", ["0,3=10"], "2,1=8", 11),
    "ten inside a cluster": (
        "normal", "0,1=9 0,2=5 0,3=2", 3, "1,2", "place", ["0,2=5 0,3=2 1,2=3"], "0,3=9", 11,
    ),
    "two tens that pay for one": (
        "normal", "-1,3=7 1,2=7 2,1=9", 3, "0,3", "place", ["-1,3=7 0,3=3 1,2=7"], "2,1=9", 11,
    ),
    "three tens that pay for two": (
        "normal", "-1,3=9 0,2=9 1,2=9 2,1=8", 1, "0,3", "place",
        ["-1,3=9 0,2=9 0,3=1 1,2=9"], "2,1=8", 21,
    ),
    "cascade": (
        "normal", "-2,3=9 0,0=4 0,3=8 1,2=6", 2, "0,3", "stack",
        ["0,3=10", "0,3=4 1,2=6"], "-2,3=9", 31,
    ),
    "cap": ("easy", "0,3=8 2,1=9", 7, "0,3", "cap", ["0,3=10"], "2,1=9", 11),
    "discard": ("normal", "0,3=8", 7, "0,3", "discard", [], "0,3=8", -5),
    "wild": (
        "normal", "-1,3=8 1,2=8 2,1=9", "wild", "0,3 as 2", "place",
        ["-1,3=8 0,3=2 1,2=8"], "2,1=9", 11,
    ),
    "bomb": (
        "normal", "0,-1=5 0,1=9 0,2=8 0,3=7 1,1=6 2,1=9", "bomb", "0,2", "bomb",
        [], "0,3=5 2,1=9", 1,
    ),
    "board clear": ("classic", "0,3=6", 4, "0,2", "place", ["0,2=4 0,3=6"], "", 111),
}  # fmt: skip


def example(name, **overrides):
    preset, before, tile, move, *_ = EXAMPLES[name]
    return start(before, [tile], **{"preset": preset} | overrides), move


@pytest.mark.parametrize("name", EXAMPLES)
def test_worked_example(name):
    *_, kind, waves, after, points = EXAMPLES[name]
    state, move = example(name)
    outcome, following = state.outcome(move), state.after(move)
    assert outcome.placement.kind == kind
    assert [wave.removed for wave in outcome.waves] == [tiles(wave) for wave in waves]
    assert outcome.board == following.board == tiles(after)
    assert outcome.points == following.score == points
    assert state.rescues - following.rescues == (kind in ("cap", "discard"))
    assert state.preview(move) == outcome


def test_cascade_records_its_falls_and_combo_levels():
    state, move = example("cascade")
    first, second = state.preview(move).waves
    assert (first.combo, first.points, first.falls) == (1, 10, (Fall((0, 0), (0, 3), 4),))
    assert (second.combo, second.points, second.falls) == (2, 20, ())


def test_blast_records_its_tiles_and_falls():
    state, move = example("bomb")
    blast = state.preview(move).blast
    assert blast.removed == tiles("0,1=9 0,2=8 0,3=7 1,1=6")
    assert blast.falls == (Fall((0, -1), (0, 3), 5),)


def test_hard_refuses_an_overflow():
    state, move = example("discard", preset="hard")
    with pytest.raises(IllegalMove, match=r"8 \+ 7 makes 15, which is over 10\.$"):
        state.after(move)


@pytest.mark.parametrize("preset", ["easy", "normal", "hard"])
def test_six_drops_follow_a_board_clear(preset):
    state, move = example("board clear", preset=preset)
    outcome = state.outcome(move)
    assert (outcome.cleared, outcome.bonus, outcome.points) == (True, 100, 111)
    assert [drop.refill for drop in outcome.drops] == [True] * 6
    assert outcome.board == {drop.cell: drop.value for drop in outcome.drops}
    assert state.preview(move).board == {}


def test_game_over():
    def after_the_eight(preset, tile):
        return start(nines("0,-2=0 0,0=6"), [8, tile], preset).after("0,-2")

    end = after_the_eight("hard", 5)
    assert (end.over, end.score, end.legal_moves()) == (True, 1, ())
    assert end.board == nines("0,-2=8 0,0=6")
    with pytest.raises(IllegalMove, match="game is over"):
        end.after("0,0")
    assert after_the_eight("hard", 4).legal_moves() == ((0, 0),)
    assert after_the_eight("normal", 5).preview("0,0").placement.kind == "discard"


def test_inward_gravity():
    before = tiles("-2,0=9 0,-2=7 0,0=6 2,1=8")
    values = [before.get(cell, 0) for cell in CELLS]
    settled = {CELLS[target]: values[source] for source, target in fall_inward(values).items()}
    assert settled == tiles("-1,0=7 -1,1=9 0,0=6 0,1=8")
    state = start(before | {(0, 3): 5}, [5], gravity="inward")
    assert state.after("0,3").board == settled


def test_points_table_and_combo_step_are_options():
    state, move = example("cascade", place_points=2, ten_points=7, combo_step=3)
    assert state.preview(move).points == 2 + 7 + 7 * 4
    state, move = example("discard", discard_points=-50)
    assert state.preview(move).points == -50
    state, move = example("board clear", clear_points=0)
    assert (state.preview(move).cleared, state.preview(move).points) == (True, 11)
