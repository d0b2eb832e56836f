"""What a newcomer's board sends: a goal, few controls, cues, and a cursor that stays in sight."""

import pytest

from hexwidgets.games import stack, unscramble, vertex
from hexwidgets.games.stack.art import QUEUE_PLACES
from tests.widget.page import Page


def labels(page, extra):
    rows = [row for row in page.overlay.controls if row.get("extra", False) == extra]
    return {each.get("label") for row in rows for each in row.get("controls", [row])}


def cues(page):
    """Those of the frames sent so far, each with the number of its frame."""
    batches, frames = page.batches, []
    for end in range(1, len(batches) + 1):
        page.batches = batches[:end]
        frames += [timing for (timing,) in page.commands("sleep") if timing["left"]]
    page.batches = batches
    batches.clear()
    return [(*frame["cue"], number) for number, frame in enumerate(frames) if frame["cue"]]


@pytest.mark.parametrize(
    ("game", "word"),
    [(stack.new, "ten"), (unscramble.new, "picture"), (lambda: vertex.new(row=4), "4 in a row")],
)
def test_the_goal_is_on_the_board_but_not_in_what_the_game_prints(game, word):
    game = game()
    goal = Page(game.widget).overlay.scene["goal"]
    assert word in goal and goal not in repr(game)


def test_the_rarer_controls_are_extra_and_their_keys_still_work():
    game = stack.new(seed=1)
    page = Page(game.widget)
    assert labels(page, True) == {"Watch", "History", "Seed", "Download", "Open"}
    assert {"Undo", "Hint", "New game"} <= labels(page, False)
    page.key("w")
    assert game.watching


def test_each_wave_of_a_cascade_rings_higher_and_undo_rings_none():
    game = stack.new(board={(-2, 3): 9, (0, 0): 4, (0, 3): 8, (1, 2): 6}, queue=[2])
    page = Page(game.widget)
    page.click(game.view.locate((0, 3)))
    # At 60 frames a second: the tile lands after 0.11 s, and each wave takes 0.72 s from 0.28 s.
    assert cues(page) == [("place", 0, 6), ("ten", 0, 23), ("ten", 1, 67)]
    page.key("z")
    assert cues(page) == [("undo", 0, 0)]


def test_a_click_on_the_star_changes_its_number_and_goes_round():
    game = stack.new(queue=["wild", 3])
    page, (star, _) = Page(game.widget), QUEUE_PLACES[0]
    for _ in range(11):
        page.click(star)
    assert not game.widget.message
    page.click(game.view.locate((0, 3)))
    assert game.state.board[0, 3] == 3
    page.click(star)
    assert game.widget.message == "Click a cell of the board to play the tile in hand."


def test_after_restart_the_keyboards_cursor_is_on_the_board():
    game = vertex.new()
    page = Page(game.widget)
    for key in "Enter", "Enter", "Enter", *["ArrowRight", "Enter"] * 3:
        page.key(key)
    assert len(game.history) == 4 and page.overlay.aim != [0, 0]
    game.widget.press("Restart")
    assert page.overlay.aim == [0, 0]
    page.key("Enter")
    assert game.history == ((0, 0),)
