import random
from functools import reduce
from operator import xor

import pytest

import hexwidgets as hw
from hexwidgets import players
from hexwidgets.engine import Chance, GameView
from hexwidgets.games import stack, unscramble, vertex
from tests.engine.cards import Cards
from tests.engine.examples import Lights
from tests.engine.test_seated import FIRST, Wiretap, finish
from tests.players.games import Guess, Nim
from tests.widget.page import Page

# Amber has an open three along r = 0, and it is Azure's move.
OPEN_THREE = {(0, 0): 0, (1, 0): 0, (2, 0): 0, (0, 1): 1, (2, 2): 1}


def played(game, *moves):
    for move in moves:
        game.play(move)
    return game


def careless_vertex():
    game = vertex.new(markers=OPEN_THREE)
    return played(game, (3, 3), (3, 0), (4, 0), (-1, 0))


def random_states(game, count):
    rng = random.Random(1)
    while len(game.history) < count and not game.over:
        yield game.state
        game.play(rng.choice(game.legal_moves()))


@pytest.mark.parametrize(
    ("module", "new"),
    [(vertex, vertex.new), (vertex, lambda: vertex.new("hex")), (stack, lambda: stack.new(seed=2))],
)
def test_an_analysis_ranks_every_move_once_and_leads_with_the_best_move(module, new):
    for state in random_states(new(), 14):
        moves, values = zip(*module.analyze(state, work=300), strict=True)
        assert sorted(map(str, moves)) == sorted(map(str, state.legal_moves()))
        assert list(values) == sorted(values, reverse=True)
        assert moves[0] == module.best_move(state, work=300)
        assert module is stack or 0 <= values[-1] <= values[0] <= 1


def test_only_the_blocks_of_an_open_three_keep_a_chance():
    chances = vertex.analyze(vertex.new(markers=OPEN_THREE).state, work=2000)
    assert {move for move, chance in chances if chance > 0.05} <= {(-1, 0), (3, 0)}
    assert chances[0][1] > 0.05


def test_vertex_blames_the_move_that_lost_and_nothing_after_it():
    game = careless_vertex()
    saved, notes = game.to_json(), game.review()
    assert [note.number for note in notes] == [1, 2, 3, 4] and game.to_json() == saved
    first, *rest = notes
    assert first.verdict in ("mistake", "blunder")
    assert {first.better, first.threat} <= {(-1, 0), (3, 0)}
    assert {note.verdict for note in rest} == {"good"} and notes[-1].value == 1


def test_a_winner_who_dawdles_is_not_blamed():
    game = vertex.new(
        markers={(q, 0): 0 for q in range(4)} | {(q, 5 + q % 2 * 4): 1 for q in range(4)}
    )
    assert played(game, (0, 1)).review()[0].verdict == "good"


def test_stack_counts_a_missed_clear_and_not_the_luck_of_the_drops():
    notes = [
        played(
            stack.new(seed=seed, board={(0, 3): 6}, queue=[4, 9, 8], meter_size=1), (2, 0)
        ).review()[0]
        for seed in range(3)
    ]
    assert len({(note.better, note.verdict, note.loss) for note in notes}) == 1
    assert notes[0].better.cell.distance((0, 3)) <= 1 and notes[0].verdict == "blunder"


def test_stacks_analysis_is_in_the_games_own_points():
    plain, doubled = (
        stack.analyze(
            stack.new(seed=1, ten_points=points, queue=[9, 9, 9], meter_size=None).state, work=0
        )
        for points in (10, 20)
    )
    assert doubled[0][1] == pytest.approx(2 * plain[0][1], rel=0.01) and plain[0][1] > 0


@pytest.mark.parametrize("operators", [("ring",), ("ring", "even", "odd", "triad")])
def test_unscramble_shows_where_the_way_home_grew(operators):
    game = unscramble.new(None, 7, 7, scramble=1, seed=1, operators=operators)
    [home] = (move.inverse for move in game.setup.scramble)
    notes = played(
        game, "ring 1,1 cw", "ring 5,5 cw", "ring 5,5 ccw", "ring 1,1 ccw", home
    ).review()
    assert [note.value for note in notes] == [2, 3, 2, 1, 0]
    assert [note.verdict for note in notes] == ["inaccuracy", "mistake", "good", "good", "good"]
    assert notes[0].better == home


def test_a_game_with_no_result_says_what_a_review_needs():
    game = played(hw.Game(Lights()), (0, 0))
    with pytest.raises(TypeError, match="give it a `winner`"):
        game.review()
    with pytest.raises(ValueError, match="not a key or a control"):
        game.widget.press("Review")


def test_a_review_of_nim_blames_just_the_moves_that_throw_a_win_away():
    def is_won(state):  # Bouton's rule
        return bool(reduce(xor, state.heaps))

    for seed in range(6):
        game = hw.Game(Nim((1, 2, 2)))
        while not game.over:
            game.play(random.Random(seed).choice(game.legal_moves()))
        notes = game.review(work=100)
        assert notes == game.review(work=100)
        for note, (before, _, after) in zip(notes, game.steps(), strict=True):
            threw_away = is_won(before) and is_won(after)
            assert note.verdict == ("blunder" if threw_away else "good") and note.margin == 0
            assert note.value == (is_won(after) == (after.turn == 0))
            assert not threw_away or not is_won(before.after(note.better))


def test_a_review_of_a_score_counts_the_odds_and_not_the_luck():
    # Calling the die is worth 6 / 6 on average, against 2 for certain.
    notes = [played(hw.Game(Guess(Chance(0))), call).review(work=300)[0] for call in range(6)]
    assert {note.better for note in notes} == {"safe"}
    assert all(note.margin > 0 and abs(note.loss - 1) < note.margin for note in notes)
    assert played(hw.Game(Guess(Chance(0))), 0).review(work=5)[0].verdict == "good"


def reviewed(board, page):
    """What the panel says of each move, once the board's review is complete."""
    board.press("Review")
    while page.overlay.scene["tick"] is not None:
        page.tick()
    for number in range(1, len(board.view_stack.top.notes) + 1):
        board.press("Move", number)
        yield next(
            each["text"] for each in page.controls() if "Move" in each.get("text", "").title()
        )
    assert board.error == ""


@pytest.mark.parametrize("seated", [False, True])
def test_a_review_keeps_the_other_seats_secrets(seated):
    game = hw.Game(Cards(), opponent=players.Random(1))
    page = Wiretap(game.widget_for(0) if seated else game.widget)
    game.play(("ox", (0, 0)))
    with pytest.raises(ValueError, match="waits until the game has ended"):
        game.review()
    finish(game, page.board)
    texts = list(reviewed(page.board, page))
    assert "Played ox 0,0" in texts[0] and "estimate" in texts[0] and "secret" in texts[1]
    assert page.heard() == FIRST


def test_a_view_whose_mark_is_only_for_hints_has_a_review_too():
    class Plain(GameView):
        def picture(self, state):
            return hw.Picture().cells([(0, 0)], label=state.heaps[0])

        def mark(self, move):
            return hw.Picture()

    game = played(hw.Game(Nim((2,)), view=Plain), (0, 1), (0, 1))
    first, _ = reviewed(game.widget, Page(game.widget))
    assert "Better was 0,2" in first and "100%" in first and "estimate" not in first


def test_the_review_takes_over_one_board_and_changes_nothing_until_try_again():
    game = careless_vertex()
    page, saved = Page(game.widget), game.to_json()
    game.widget.press("Review")
    assert game.widget.status == "Reviewing: 0 of 4 moves…"
    while page.overlay.scene["tick"] is not None:
        page.tick()
    page.key("ArrowRight")
    assert game.to_json() == saved and game.widget_for(None).status == "Amber wins!"
    game.widget.press("Close the review")
    assert game.widget.status == "Amber wins!"
    page.key("r")
    game.widget.press("Move", 3)
    game.widget.press("Try again from here")
    assert len(game.history) == 2 and game.widget.status == "Azure to move."
    assert game.widget.error == ""
