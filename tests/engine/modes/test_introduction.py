"""The three introductions, played through the messages that a browser sends."""

import html
import re

import pytest

from hexwidgets.engine.modes.introduction import Introduction
from hexwidgets.games import stack, unscramble, vertex
from hexwidgets.games.unscramble.art import pivot_point
from tests.widget.page import Page

GAMES = {"stack": stack, "unscramble": unscramble, "vertex": vertex}
# A way through each, unlike the hand's wherever the sentence allows another.
WAYS = {
    "stack": ["0,3", "0,2", "0,3", "0,2"],
    "unscramble": [
        "ring 1,1 cw",
        "ring 1,1 ccw",
        "ring 3,0 cw",
        "ring 1,1 cw",
        "triad 1,1 2,0 2,1 cw",
    ],
    "vertex": ["0,0", "5,1", "5,-1", "4,1", "5,1"],
}
each_game = pytest.mark.parametrize("name", GAMES)


def make(page, intro, move):
    """Choose the operator, if there is one to choose, and click."""
    move = intro.practice.state.read_move(move)
    if isinstance(move, unscramble.Move):
        page.key("1" if move.operator == "ring" else "4")
        page.click(pivot_point(move), "left" if move.clockwise else "right")
    else:
        page.click(intro.locate(getattr(move, "cell", move)))


def said(page):
    return html.unescape(re.sub("<.*?>", "", page.overlay.scene["prompt"]))


def wait(page):
    if page.overlay.scene["tick"] is not None:
        page.tick()


def play(page, intro, moves):
    for move in moves:
        make(page, intro, move)
        wait(page)
    assert not intro.widget.error


@each_game
def test_it_ends_in_the_real_game_which_it_has_not_touched(name):
    game, heard = GAMES[name].new(seed=5), []
    before = game.to_json()
    intro = GAMES[name].intro(game, heard.append)
    page = Page(intro.widget)
    play(page, intro, WAYS[name])
    page.store()
    assert intro.finished and intro.active and not heard
    assert page.records == {f"intro/{name}": "finished"}
    intro.widget.press("Free play" if name == "unscramble" else "Play")
    assert heard == [True] and not intro.active
    assert game.to_json() == before and intro.widget is game.widget
    assert repr(intro) == repr(game) and page.overlay.scene["status"] == game.view.status()


@each_game
def test_following_the_hand_takes_under_a_minute(name):
    """Reading at 200 words a minute, two seconds to aim, and every animation and pause in full."""
    intro, seconds = GAMES[name].intro(), 0
    page = Page(intro.widget)
    for task in intro.tasks:
        assert said(page) == task.say and page.overlay.scene["pulse"]
        game, played = intro.practice, len(intro.practice.history)
        make(page, intro, task.shown_move(game.state))
        motion = [each for step in game.steps(played) for each in game.view.animate(*step)]
        seconds += 0.3 * len(task.say.split()) + 2 + sum(each.seconds for each in motion)
        seconds += page.overlay.scene["tick"] or 0
        wait(page)
    assert intro.finished and seconds + 0.3 * len(intro.closing.split()) < 60


@pytest.mark.parametrize(
    ("name", "done", "wrong"),
    [
        ("stack", 0, "0,-2"),
        ("stack", 1, "-2,3"),
        ("stack", 2, "0,1"),
        ("stack", 3, "0,3"),
        ("unscramble", 0, "ring 1,1 ccw"),
        ("unscramble", 1, "ring 1,1 cw"),
        ("unscramble", 2, "ring 1,1 cw"),
        ("unscramble", 3, "ring 2,0 cw"),
        ("unscramble", 4, "ring 1,1 cw"),
        ("vertex", 1, "1,2"),
        ("vertex", 2, "2,3"),
        ("vertex", 3, "2,0"),
        ("vertex", 4, "2,0"),
    ],
)
def test_a_wrong_move_is_played_explained_and_taken_back(name, done, wrong):
    intro = GAMES[name].intro()
    page = Page(intro.widget)
    play(page, intro, WAYS[name][:done])
    before = intro.practice.state
    make(page, intro, wrong)
    assert intro.practice.state != before and said(page) == intro.tasks[done].slip
    wait(page)
    assert intro.practice.state == before and said(page) == intro.tasks[done].slip
    assert page.overlay.scene["marks"], "the hand is back"
    play(page, intro, WAYS[name][done:])
    assert intro.finished


def test_what_is_said_of_a_position_is_true():
    intro = vertex.intro()
    page = Page(intro.widget)
    play(page, intro, WAYS["vertex"][:2])
    make(page, intro, "2,3")
    assert intro.practice.state.winner == 1  # "Azure would win."
    combo = stack.intro().tasks[-1].start().state
    for cell in "0,2", "1,2", "2,1":
        assert [wave.points for wave in combo.preview(cell).waves] == [10, 20]


def test_a_click_that_is_no_move_is_answered_kindly_and_chooses_the_operator():
    intro = unscramble.intro()
    page = Page(intro.widget)
    play(page, intro, WAYS["unscramble"][:4])
    assert not page.overlay.scene["marks"], "no hand, while Ring is chosen"
    page.click((-9, -9))
    assert intro.widget.message == "Not quite. Follow the hand."
    assert intro.practice.view.operator == "triad" and page.overlay.scene["marks"]


def test_a_click_meant_for_the_last_position_is_not_played_in_the_next():
    intro = stack.intro()
    page = Page(intro.widget)
    make(page, intro, "0,2")
    old_render = page.render_id
    wait(page)
    page.send(
        type="Click",
        point=list(intro.locate("0,3")),
        button="left",
        render_id=old_render,
        backlog=0,
    )
    assert intro.practice.history == () and "step 2" in intro.widget.status


@each_game
def test_skipping_gives_a_game_to_play_at_once(name):
    heard = []
    intro = GAMES[name].intro(on_done=heard.append)
    page = Page(intro.widget)
    page.key("s")
    page.store()
    assert heard == [False] and page.records == {f"intro/{name}": "skipped"}
    assert page.overlay.scene["banner"] is None and page.overlay.hotspots["spots"]


def test_skipping_a_second_visit_leaves_it_finished():
    page = Page(stack.intro().widget, {"intro/stack": "finished"})
    page.key("s")
    page.store()
    assert page.records == {"intro/stack": "finished"}


def test_a_move_from_code_takes_the_board_back():
    heard = []
    intro = stack.intro(stack.new(seed=1, queue=[3]), heard.append)
    page = Page(intro.widget)
    intro.game.play("0,3")
    assert not intro.active and not heard and "How to play" not in page.overlay.scene["status"]


def test_it_can_be_had_twice_on_one_board():
    first = vertex.intro()
    page = Page(first.widget)
    play(page, first, WAYS["vertex"][:2])
    second = vertex.intro(first.game)
    assert isinstance(second, Introduction) and not first.active
    play(page, second, WAYS["vertex"])
    assert second.finished


@each_game
def test_a_notebook_shows_the_lesson_and_not_the_deal_behind_it(name):
    intro = GAMES[name].intro()
    text = intro._repr_mimebundle_()[0]["text/plain"]
    assert intro.tasks[0].say in text
    assert text == GAMES[name].intro()._repr_mimebundle_()[0]["text/plain"]


def test_bad_arguments_are_named():
    with pytest.raises(TypeError, match="game must be a game in progress, not 'easy'"):
        stack.intro("easy")
    with pytest.raises(TypeError, match="on_done must be a function"):
        stack.intro(on_done=True)
