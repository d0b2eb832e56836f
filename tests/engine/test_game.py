import random
import subprocess
import sys

import pytest
from PIL import Image

import hexwidgets as hw
from hexwidgets.engine import Chance, recording
from hexwidgets.games import stack, unscramble, vertex
from tests.engine.examples import Count, Lights


@pytest.mark.parametrize(
    "move", [(1, 0), [1, 0], hw.Hex(1, 0), "1,0", " ( 1 , 0 ) ", "１，０", "+1 0"]
)
def test_a_move_is_read_however_it_is_typed(move):
    game = hw.Game(Lights())
    game.play(move)
    assert game.history == (hw.Hex(1, 0),) and str(game.history[0]) == "1,0"


@pytest.mark.parametrize("move", [(9, 9), "1.0", "1,0,0", "", None, "1" * 5000])
def test_a_refused_move_changes_nothing(move):
    game = hw.Game(Lights())
    game.play((1, 0))
    game.undo()
    with pytest.raises(hw.IllegalMove):
        game.play(move)
    assert (game.state, game.history, game.undone) == (Lights(), (), ((1, 0),))


def test_play_undo_redo_and_seek_agree_with_a_plain_list_of_moves():
    rng, game = random.Random(1), hw.Game(Count(goal=10**6))
    moves, played = [], 0
    for _ in range(3000):
        action = rng.choices(["play", "undo", "redo", "seek"], [200, 30, 30, 1])[0]
        if action == "play":
            moves, played = [*moves[:played], rng.choice([1, 2])], played + 1
            game.play(moves[-1])
        elif action == "seek":
            game.seek(played := rng.randint(max(played - 140, 0), len(moves)))
        else:
            played = min(max(played + (1 if action == "redo" else -1), 0), len(moves))
            getattr(game, action)()
        assert (game.state.total, len(game.undone)) == (sum(moves[:played]), len(moves) - played)
    assert len(moves) > 300 and game.history == tuple(moves[:played])


def test_observers_hear_of_every_change_and_a_failing_one_stops_nothing(caplog):
    game, seen = hw.Game(Count()), []
    game.observe(lambda game: 1 / 0)
    game.observe(listener := lambda game: seen.append(game.state.total))
    for action in lambda: game.play(2), game.undo, game.undo, game.redo, game.restart:
        action()
    game.unobserve(listener)
    game.play(1)
    assert seen == [2, 0, 2, 0] and "ZeroDivisionError" in caplog.text


def test_an_observer_can_play_a_long_game():
    game = hw.Game(Count(goal=2000))
    game.observe(lambda game: game.over or game.play(1))
    game.play(1)
    assert len(game.history) == 2000


def test_no_move_follows_the_end_that_a_state_declares():
    class Short(Count):
        over = True

    with pytest.raises(hw.IllegalMove, match="over"):
        hw.Game(Short()).play(1)


def test_an_opponent_answers_and_undo_takes_back_the_pair():
    game = hw.Game(Count(), opponent=lambda state: 2, computer=0)
    assert game.history == (2,) and not game.can_undo
    game.play(1)
    game.undo()
    assert game.history == (2,)
    game.redo()
    assert game.history == (2, 1, 2)
    game.seek(2)
    with pytest.raises(hw.IllegalMove, match="computer's turn"):
        game.play(1)


def test_an_opponent_does_not_answer_a_winning_move():
    game = hw.Game(Count(goal=2), opponent=lambda state: 1 / 0)
    game.play(2)
    assert game.over and game.history == (2,)


def test_an_opponents_illegal_move_is_named_and_it_can_try_again():
    answers = iter([7, 1])
    game = hw.Game(Count(), opponent=lambda state: next(answers))
    with pytest.raises(ValueError, match="opponent chose 7"):
        game.play(1)
    assert "computer's turn" in game.widget.status
    game.redo()
    assert game.history == (1, 1)


def test_undo_and_hints_mark_a_game_as_assisted_until_a_new_game():
    game = hw.Game(Count(), adviser=lambda state: "2")
    assert not game.assisted
    assert game.hint(seconds=1) == 2 and game.history == () and game.assisted
    game.restart()
    assert game.assisted
    game.new_game()
    game.play(1)
    assert not game.assisted
    game.undo()
    assert game.assisted


@pytest.mark.parametrize("start", [Lights, None, "stack"])
def test_a_game_needs_a_state(start):
    with pytest.raises(TypeError, match="instance of a State"):
        hw.Game(start)


def test_a_students_game_prints_as_a_board():
    game = hw.Game(Lights())
    assert repr(game).count("#") == 7 and repr(game).count(".") == 12 + 1
    game.widget.click((0, 0))
    assert game.over and game.widget.error == ""


def test_chance_is_splitmix64():
    first, chance = Chance(0).below(2**64)
    assert (first, chance.below(2**64)[0]) == (0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4)


def test_scripted_play_never_loads_the_widget_libraries():
    script = (
        "import sys; from hexwidgets.games import stack, unscramble, vertex\n"
        "for module in stack, unscramble, vertex:\n"
        "    game = module.new(); game.play(game.legal_moves()[0]); repr(game); game.picture()\n"
        "print({'ipywidgets', 'ipycanvas', 'anywidget'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def gif_frames(path):
    with Image.open(path) as gif:
        return [gif.seek(n) or gif.convert("RGB") for n in range(gif.n_frames)]


@pytest.mark.parametrize("module", [stack, unscramble, vertex])
def test_a_recording_animates_from_the_start_to_the_present(module, tmp_path):
    game = module.new(seed=1)
    start = game.picture().to_image(96)
    game.play(game.legal_moves()[0])
    game.record(tmp_path / "replay.gif", width=96)
    first, *between, last = gif_frames(tmp_path / "replay.gif")

    def difference(frame, still):
        pairs = zip(frame.tobytes(), still.resize(frame.size).tobytes(), strict=True)
        return sum(abs(a - b) for a, b in pairs)

    end = game.picture().to_image(96)
    assert len(between) >= 3
    assert difference(first, start) < difference(first, end)
    assert difference(last, end) < difference(last, start)


def test_a_long_recording_is_thinned_and_shows_its_progress(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(recording, "MOST_FRAMES", 10)
    game = hw.Game(Count())
    for _ in range(40):
        game.play(1)
    game.record(tmp_path / "long.gif", width=64)
    assert len(gif_frames(tmp_path / "long.gif")) == 11 and "Recording" in capsys.readouterr().err
