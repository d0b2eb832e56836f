"""The tables in each form, and replays."""

import csv
import io
from html.parser import HTMLParser

import pytest

import hexwidgets as hw
from hexwidgets import players
from hexwidgets.games import stack
from tests.arena import bots
from tests.arena.bots import Pile
from tests.arena.helpers import play

HOSTILE = '=1+1,"<img src=x onerror=alert(1)>'


@pytest.fixture(scope="module")
def result():
    def raises(state):
        raise ValueError("<script>\x1b[2J `<img>`")

    return play(Pile(), {"Bo": bots.one, HOSTILE: raises, "Ada": bots.perfect}, opening=0)


def test_the_text(result):
    lines = [line.replace(HOSTILE, "X").split() for line in repr(result).splitlines()]
    assert [line[:7] for line in lines[3:6]] == [
        ["1", "Ada", "4", "4", "0", "0", "0"],
        ["2", "Bo", "2", "2", "0", "2", "0"],
        ["3", "X", "0", "0", "0", "4", "4"],
    ]
    assert lines[9] == ["2", "Bo", "0", "-", "2"]
    assert " ".join(lines[13]).startswith("X, 4 games: raised ValueError: <script>?[2J")


def test_text_stays_text_in_csv_and_html(result):
    rows = list(csv.DictReader(io.StringIO(result.to_csv())))
    assert [(row["bot"], row["v Bo"]) for row in rows] == [
        ("Ada", "2"),
        ("Bo", ""),
        (f"'{HOSTILE}", "0"),
    ]
    tags, texts, parser = set(), [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.add(tag), texts.append
    parser.feed(result.to_html() + str(result.widget.children[0].html))
    parser.feed(str(result.replay(0).view.view_stack.top.prompt_html()))
    assert "code" in tags and not tags & {"img", "script"} and texts.count(HOSTILE) == 7


def run_to_the_end(view):
    while view.effects().tick:
        view.tick()


def test_a_replay_plays_the_game_and_stops_at_a_forfeit(result):
    game = result.replay(next(each for each in result.games if each.names == ("Bo", HOSTILE)))
    replay = game.view.view_stack.top
    run_to_the_end(replay)
    assert game.history == (1,) and replay.banner().title == "Bo wins by forfeit"
    game.widget.press("Redo")
    assert (game.widget.message, game.widget.error) == ("The game ended here.", "")
    game.widget.press("Restart")
    assert game.history == () and game.watching and replay.backup() is None


def test_the_final_goes_through_the_games_of_the_best_two(result):
    view = result.final().view.view_stack.top
    assert "0 – 0" in view.prompt_html()
    run_to_the_end(view)
    tally = view.prompt_html().partition("</style>")[2]
    assert tally.index("Ada") < tally.index("2 – 0") < tally.index("Bo")
    assert view.banner().title == "Ada wins the final!"


def test_a_final_for_one_seat_is_the_winners_best_deal():
    result = play(
        stack.new, {"a": players.Random(1), "b": players.Random(2)}, games=3, move_limit=9
    )
    best = max(
        (g for g in result.games if g.names == (result.standings[0].name,)), key=lambda g: g.scores
    )
    game = result.final()
    replay = game.view.view_stack.top
    run_to_the_end(replay)
    assert (game.seed, game.state.score) == (best.round, best.scores[0])
    assert hw.load(replay.controls()[-1].controls[0].text).state == game.state
