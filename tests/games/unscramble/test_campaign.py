import re

import pytest

from hexwidgets.games import unscramble
from hexwidgets.games.unscramble.art import pivot_point
from hexwidgets.games.unscramble.campaign_levels import (
    COMMUTATOR_LEVELS,
    LEVELS,
    OPERATOR_LEVELS,
    solved_by,
)
from hexwidgets.games.unscramble.campaign_mode import campaign_summary
from hexwidgets.games.unscramble.moves import OPERATORS, Move
from hexwidgets.games.unscramble.rules import Board
from tests.engine.modes.test_introduction import WAYS, play, said
from tests.games.unscramble.pupil import attempts, fewest_moves
from tests.widget.page import Page

TURN = Move.parse("ring 3,0 cw")  # Twice, this solves level 1.


def start_of(level):
    return solved_by(level.solution, level.board, level.picture).state


def opened(number=None, records=None):
    campaign = unscramble.campaign()
    page = Page(campaign.widget, records)
    if number:
        page.click(campaign.locate(number))
    return campaign, page


def turn(page, *moves):
    for move in moves:
        page.key(str(OPERATORS.index(move.operator) + 1))
        page.click(pivot_point(move), "left" if move.clockwise else "right")
    page.store()
    assert not page.board.error


def name_of(level):
    return level.name


def test_the_search_finds_shortcuts():
    four_turns = solved_by("; ".join(["ring 1,1 cw"] * 4), Board("rectangle", 3, 3), "koi")
    assert fewest_moves(four_turns.state) == 2


@pytest.mark.parametrize("level", LEVELS, ids=name_of)
def test_no_solution_is_shorter_than_par(level):
    start = start_of(level)
    assert set(level.moves) <= set(level.board.moves) and start.turned(level.moves).solved
    assert fewest_moves(start) == level.par


def test_operators_come_in_one_at_a_time_each_in_a_level_that_uses_it_alone():
    known = set()
    for level in OPERATOR_LEVELS:
        if new := set(level.board.operators) - known:
            assert new == {move.operator for move in level.moves} == {level.name.lower()}
        known |= new
    assert known == set(OPERATORS)


@pytest.mark.parametrize("level", COMMUTATOR_LEVELS, ids=name_of)
def test_the_words_alone_solve_each_commutator_level_in_par(level):
    start = start_of(level)
    ways = attempts(start)
    assert ways and all(len(way) == level.par and start.turned(way).solved for way in ways)
    if level.advice:  # The coach knows one way, so the words must allow no other.
        assert ways == [list(level.moves)] and len(level.advice) == level.par


def test_help_is_taken_away_until_the_last_level_has_none():
    helps = []
    for number in range(8, 13):
        campaign, page = opened(number)
        helps.append((bool(page.overlay.scene["pulse"]), bool(page.overlay.scene["marks"])))
    assert helps == [(True, True), (False, True), (True, True), (False, True), (False, False)]
    turn(page, *attempts(campaign.practice.state)[-1])
    assert campaign_summary(page.records) == "3 of 36 stars"


@pytest.mark.parametrize(("wasted", "stars"), [(0, 3), (1, 2), (2, 1)])
def test_stars_go_by_par(wasted, stars):
    _, page = opened(1)
    turn(page, *[TURN.inverse, TURN] * wasted, TURN, TURN)
    assert page.overlay.scene["banner"]["stars"] == stars
    assert page.records == {"campaign/unscramble/Ring": stars}


@pytest.mark.parametrize("key", ["z", "h"])
def test_undo_or_a_hint_marks_the_result_until_it_is_earned_unaided(key):
    campaign, page = opened(1)
    turn(page, TURN)
    page.key(key)
    turn(page, *[TURN, TURN][len(campaign.practice.history) :])
    assert "(assisted)" in page.overlay.scene["banner"]["text"]
    assert campaign_summary(page.records) == "3 of 36 stars, 3 assisted"
    page.key("r")
    turn(page, TURN, TURN)
    assert campaign_summary(page.records) == "3 of 36 stars, 3 assisted"
    page.key("l")
    page.click(campaign.locate(1))
    turn(page, TURN, TURN)
    assert campaign_summary(page.records) == "3 of 36 stars"


def test_the_next_visit_keeps_the_best_and_goes_on_from_the_first_gap():
    _, page = opened(1)
    turn(page, TURN, TURN)
    campaign, later = opened(1, page.records)
    turn(later, TURN.inverse, TURN, TURN, TURN)
    later.key("l")
    campaign.widget.hover(1)
    assert campaign.widget.caption == "Ring: par 2, ★★★"
    campaign.widget.press("Play level 2")
    assert campaign.level.name == "Two rings"


def test_a_reload_returns_to_the_level_in_play_and_does_not_forget_a_hint():
    _, page = opened(1)
    page.key("h")
    turn(page, TURN)
    campaign, later = opened(records=page.records)
    assert campaign.practice.history == (TURN,)
    turn(later, TURN)
    assert later.records == {"campaign/unscramble/Ring/assisted": 3}


def test_a_new_tab_and_the_map_both_find_a_level_as_it_was_left():
    _, page = opened(1)
    turn(page, TURN)
    shared = {name: value for name, value in page.records.items() if not name.startswith("tab/")}
    campaign, later = opened(records=shared)
    assert campaign.practice.history == (TURN,)
    for number, moves in (2, ()), (1, (TURN,)):
        later.key("l")
        later.click(campaign.locate(number))
        assert campaign.practice.history == moves


@pytest.mark.parametrize("kept", [7, {"level": 99}, {"level": 1, "moves": ["x"], "assisted": 0}])
def test_a_damaged_record_leaves_the_chooser(kept):
    campaign, _ = opened(records={"tab/campaign/unscramble": kept})
    assert campaign.level is None and not campaign.widget.error


def test_a_script_earns_no_stars():
    campaign, page = opened(1)
    campaign.widget.click((3, 0))
    campaign.widget.click((3, 0))
    page.store()
    assert campaign.practice.over and campaign_summary(page.records) == ""


def test_the_coach_notices_a_stray_turn_and_takes_up_again_after_undo():
    campaign, page = opened(9)
    first, second, *_ = campaign.level.moves
    turn(page, first, second.inverse)
    assert "Undo" in said(page)
    page.key("z")
    assert said(page).startswith("B:")


def test_hints_finish_the_last_level_in_par():
    campaign, page = opened(12)
    for _ in range(6):
        turn(page, campaign.practice.hint(work=0))
    assert campaign.practice.over


def test_the_introduction_leads_into_the_campaign_and_that_into_the_game():
    heard = []
    intro = unscramble.intro(on_done=heard.append)
    page = Page(intro.widget)
    play(page, intro, WAYS["unscramble"])
    page.key("Enter")
    assert heard == [True] and said(page).startswith("One ring")
    page.key("l")
    intro.widget.press("Free play")
    assert heard == [True] and page.overlay.scene["status"] == intro.game.view.status()


def test_a_level_that_does_not_exist_is_named():
    with pytest.raises(ValueError, match="level must be at most 12, not 13"):
        unscramble.campaign().start(13)


@pytest.mark.parametrize("level", [each for each in LEVELS if each.pointed], ids=name_of)
def test_pointed_advice_names_the_right_button_and_the_tiles_that_come_home(level):
    state, index = start_of(level), level.board.index
    for advice, move in zip(level.advice, level.moves, strict=True):
        assert ("Right-click" in advice) != move.clockwise
        after = state.turned([move])
        mended = {index[cell] + 1 for cell in set(state.wrong) - set(after.wrong)}
        said = re.findall(r"(\d+)(?= home| rides? home| is mended| and the \d+ ride)", advice)
        assert set(map(int, said)) <= mended
        state = after
